/*
 * Which pixels to repaint. Each scissor costs a draw, so there are few *zones*. Within a zone only
 * *patches* are painted, and nothing cuts their triangles: a patch grows until it holds all that
 * the zone shows of every shape in it.
 */
#ifndef VITR_CANVAS_PLAN_H
#define VITR_CANVAS_PLAN_H

#include "canvas/damage.h"
#include "canvas/finder.h"

enum { VITR_ZONES = 4 };

typedef struct vitr_repaint_patch {
	vitr_area area;
	/* The first command that shows. If it is not 0, the one before it hides the background. */
	size_t first;
} vitr_repaint_patch;

typedef struct vitr_zone {
	vitr_area area;
	unsigned first, end; /* of its patches */
} vitr_zone;

typedef struct vitr_repaint_plan {
	bool clears;	  /* its one patch is the whole picture */
	bool wipes_apart; /* each zone takes one more draw, for what lies behind its patches */
	vitr_zone zones[VITR_ZONES];
	vitr_repaint_patch patches[VITR_MOST_AREAS];
	unsigned zone_count;
	vitr_finder finder; /* unless it clears */
} vitr_repaint_plan;

/* `damage` lies within the picture. */
void vitr_repaint_plan_make(vitr_repaint_plan *plan, const vitr_frame *frame, vitr_size size,
			    const vitr_areas *damage, bool plain_wipes_pay);

#endif
