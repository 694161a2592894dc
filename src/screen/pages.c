#include "screen/pages.h"

#include <stdio.h>

bool vitr_page_is_hidden(const vitr_part *page)
{
	return vitr_spec_bool(page->spec, "hidden");
}

const vitr_part_array *vitr_pages(const vitr_kiosk *k)
{
	return &k->edition->pages.present;
}

size_t vitr_page_position(const vitr_kiosk *k, const vitr_part *page)
{
	size_t i = 0;
	while (i < vitr_pages(k)->count && vitr_pages(k)->at[i] != page)
		i++;
	return i;
}

void vitr_page_name(const vitr_kiosk *k, const vitr_part *page, char name[VITR_MAX_PAGE_NAME])
{
	const vitr_caption *captions = page->captions;
	const char *text = captions[captions[VITR_NAME].text ? VITR_NAME : VITR_TITLE].text;
	if (text)
		snprintf(name, VITR_MAX_PAGE_NAME, "%s", text);
	else
		snprintf(name, VITR_MAX_PAGE_NAME, "%zu", vitr_page_position(k, page) + 1);
}

vitr_part *vitr_page_find(const vitr_kiosk *k, vitr_suggestion *name)
{
	const vitr_part_array *pages = vitr_pages(k);
	for (int caption = VITR_NAME; caption <= VITR_TITLE; caption++)
		for (size_t i = 0; i < pages->count; i++) {
			const char *text = pages->at[i]->captions[caption].text;
			if (text && strncmp(text, name->word, VITR_MAX_PAGE_NAME - 1) == 0)
				return pages->at[i];
			if (text)
				vitr_suggest(name, text);
		}
	char *end;
	unsigned long number = strtoul(name->word, &end, 10);
	return !*end && number >= 1 && number <= pages->count ? pages->at[number - 1] : NULL;
}

vitr_part *vitr_page_neighbour(const vitr_kiosk *k, vitr_part *page, bool forward)
{
	size_t count = vitr_pages(k)->count, start = vitr_page_position(k, page);
	for (size_t step = 1; step < count; step++) {
		vitr_part *next =
			vitr_pages(k)->at[(start + (forward ? step : count - step)) % count];
		if (!vitr_page_is_hidden(next))
			return next;
	}
	return page;
}

vitr_part *vitr_page_home(const vitr_kiosk *k)
{
	vitr_part *first = NULL;
	for (size_t i = 0; i < vitr_pages(k)->count; i++) {
		vitr_part *page = vitr_pages(k)->at[i];
		if (page->called)
			return page;
		if (!first && !vitr_page_is_hidden(page))
			first = page;
	}
	return first;
}

vitr_part *vitr_page_behind(const vitr_kiosk *k, size_t *length)
{
	for (*length = k->pager.trail_length; *length > 0;) {
		vitr_part *page =
			vitr_page_find(k, &(vitr_suggestion){ .word = k->pager.trail[--*length] });
		if (page && page != k->pager.page)
			return page;
	}
	return vitr_page_home(k);
}

static size_t count_widgets(const vitr_part *owner)
{
	size_t count = owner->children.present.count;
	for (size_t i = 0; i < owner->children.present.count; i++)
		count += count_widgets(owner->children.present.at[i]);
	return count;
}

bool vitr_kiosk_get_page(const vitr_kiosk *k, size_t index, vitr_kiosk_page *page)
{
	if (index >= vitr_pages(k)->count)
		return false;
	const vitr_part *part = vitr_pages(k)->at[index];
	vitr_page_name(k, part, page->name);
	page->hidden = vitr_page_is_hidden(part);
	page->widgets = count_widgets(part);
	return true;
}
