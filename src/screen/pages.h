/* Finding one's way among the pages that are there now. Those that give a page may give NULL. */
#ifndef SCREEN_PAGES_H
#define SCREEN_PAGES_H

#include "data/suggest.h"
#include "screen/state.h"

const vitr_part_array *vitr_pages(const vitr_kiosk *k);

bool vitr_page_is_hidden(const vitr_part *page);
size_t vitr_page_position(const vitr_kiosk *k, const vitr_part *page);
void vitr_page_name(const vitr_kiosk *k, const vitr_part *page, char name[VITR_MAX_PAGE_NAME]);

/* By name, title or number. */
vitr_part *vitr_page_find(const vitr_kiosk *k, vitr_suggestion *name);

/* The nearest that is not hidden, round the end; `page` itself if there is no other. */
vitr_part *vitr_page_neighbour(const vitr_kiosk *k, vitr_part *page, bool forward);

/* The first that data or a schedule calls for, or else the first that is not hidden. */
vitr_part *vitr_page_home(const vitr_kiosk *k);

/* Where "back" leads, and how long the trail is from there. */
vitr_part *vitr_page_behind(const vitr_kiosk *k, size_t *length);

#endif
