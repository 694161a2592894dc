/* Moves content that is taller than its view: by finger, by wheel, and a page at a time by itself.
 */
#ifndef SCREEN_WIDGETS_SCROLLER_H
#define SCREEN_WIDGETS_SCROLLER_H

#include "screen/widgets/class.h"

typedef struct vitr_scroller {
	double period; /* of each page; 0: it does not turn by itself */
	double offset, limit;
	bool held;

	/* A glide slows evenly on its way from `from` to `to`. */
	double from, to, start, duration;
	bool scheduled;
	double turn_at;
} vitr_scroller;

#define VITR_PAGE_EVERY_KEY \
	{ \
		"page_every", VITR_KEY_DURATION, 0, "10s", \
			.help = "How long each screenful stays, if not all fits; 0s holds it still." \
	}

/* Sets `offset` for now, and returns when it next changes. `page` is what one turn moves. */
double vitr_scroller_advance(vitr_scroller *scroller, const vitr_host *host, double content,
			     double view, double page);

vitr_response vitr_scroller_handle(vitr_scroller *scroller, const vitr_host *host,
				   const vitr_event *event);
void vitr_scroller_reset(vitr_scroller *scroller);

/* A thin bar along the right of `view`, if there is more than it shows. */
void vitr_scroller_draw(const vitr_scroller *scroller, const vitr_widget *widget, vitr_rect view);

#endif
