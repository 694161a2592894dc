/* Describing a kiosk's frame. */
#ifndef SCREEN_VIEW_H
#define SCREEN_VIEW_H

#include "screen/state.h"
#include "screen/widgets/glyph.h"

bool vitr_view_describe(vitr_kiosk *k, vitr_error *error);

/* Lays out the widgets of a page, an alert or a group, if need be, and draws them. */
void vitr_layout_draw(vitr_kiosk *k, vitr_part *owner, vitr_rect area);

void vitr_alert_draw(vitr_kiosk *k, vitr_rect area);
/* Takes the room for them from the top of `area`. */
void vitr_banners_draw(vitr_kiosk *k, vitr_rect *area);
void vitr_dialog_draw(vitr_kiosk *k);
void vitr_notice_draw(vitr_kiosk *k);

/* A card that floats over the page. */
void vitr_view_sheet(const vitr_host *host, vitr_rect rect, float radius, vitr_color fill);

#endif
