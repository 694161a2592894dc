/* What the screen itself says, which may follow a variable for the language. */
#include "screen/state.h"

/* Lasts until that key is next worked out. */
static const char *work_out(vitr_edition *e, const vitr_spec *spec)
{
	const vitr_binding *binding = vitr_spec_binding(spec, NULL);
	if (vitr_binding_is_constant(binding))
		return vitr_spec_text(spec, NULL);
	vitr_reading reading = vitr_binding_evaluate(binding, &e->scope);
	char *text = vitr_reading_text(reading);
	const char *old = json_string_value(json_object_get(e->words, vitr_spec_name(spec)));
	if (text && (!old || strcmp(old, text) != 0)) {
		json_object_set_new(e->words, vitr_spec_name(spec), json_string(text));
		e->kiosk->dirty = true;
	}
	free(text);
	vitr_reading_release(&reading);
	const char *kept = json_string_value(json_object_get(e->words, vitr_spec_name(spec)));
	return kept ? kept : VITR_MISSING_TEXT;
}

void vitr_words_update(vitr_edition *e)
{
	const vitr_spec *theme = vitr_spec_child(e->root, "theme");
	if (vitr_spec_has(theme, "stale_text"))
		e->theme.stale_text = work_out(e, vitr_spec_child(theme, "stale_text"));
	if (vitr_spec_has(theme, "missing_text"))
		e->theme.missing_text = work_out(e, vitr_spec_child(theme, "missing_text"));
	for (size_t i = 0; i < vitr_spec_count(e->root, "words"); i++)
		work_out(e, vitr_spec_item(e->root, "words", i));
}

const char *vitr_kiosk_word(const vitr_kiosk *k, const char *key)
{
	const char *word = json_string_value(json_object_get(k->edition->words, key));
	return word ? word : vitr_spec_text(vitr_spec_child(k->edition->root, "words"), key);
}
