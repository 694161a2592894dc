#include "remote/barred.h"

#include "screen/grammar.h"
#include "screen/pages.h"

static void follow_actions(const vitr_kiosk *k, const vitr_spec *spec, bool admitted, bool *barred);

static bool is_direction(const char *name)
{
	return strcmp(name, "home") == 0 || strcmp(name, "back") == 0 ||
	       strcmp(name, "next") == 0 || strcmp(name, "previous") == 0;
}

/* A name with {{ }}, or of a page that is not there now, could lead to any hidden page. */
static void bar(const vitr_kiosk *k, const char *name, bool *barred)
{
	const vitr_part *named = vitr_page_find(k, &(vitr_suggestion){ .word = name });
	if (!named && is_direction(name))
		return;
	for (size_t i = 0; i < vitr_pages(k)->count; i++) {
		const vitr_part *page = vitr_pages(k)->at[i];
		if (barred[i] || !vitr_page_is_hidden(page) || (named && page != named))
			continue;
		barred[i] = true;
		follow_actions(k, page->spec, true, barred);
	}
}

static void follow_actions(const vitr_kiosk *k, const vitr_spec *spec, bool admitted, bool *barred)
{
	const vitr_spec *child;
	for (size_t i = 0; (child = vitr_spec_item(spec, NULL, i)); i++) {
		if (vitr_spec_table(child) != vitr_screen_grammar.action) {
			follow_actions(k, child, admitted, barred);
			continue;
		}
		admitted |= vitr_spec_has(child, "pin");
		if (admitted && vitr_spec_text(child, "page"))
			bar(k, vitr_spec_text(child, "page"), barred);
	}
}

bool vitr_check_not_barred(const vitr_kiosk *k, const char *page, vitr_error *error)
{
	const vitr_part *wanted = vitr_page_find(k, &(vitr_suggestion){ .word = page });
	if (!wanted || !vitr_page_is_hidden(wanted))
		return true;
	bool barred[VITR_MAX_PARTS] = { false };
	follow_actions(k, vitr_kiosk_get_spec(k), false, barred);
	return !barred[vitr_page_position(k, wanted)] ||
	       vitr_fail(error, VITR_ERROR_INPUT, "that page is behind a PIN");
}
