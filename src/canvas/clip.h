/* Clips are convex, so each is a list of lines that triangles are cut along on the CPU. */
#ifndef VITR_CANVAS_CLIP_H
#define VITR_CANVAS_CLIP_H

#include "canvas/frame.h"

/* a x + b y + c is the distance inside it, in pixels. */
typedef struct vitr_edge {
	float a, b, c;
	float fade; /* half the width that it is smoothed over: zero if it runs between pixels */
} vitr_edge;

typedef struct vitr_clip {
	uint64_t hash;	  /* with its parents' */
	vitr_area bounds; /* within its parents' */
	uint32_t parent;  /* an offset into the frame's data, or VITR_NO_DATA */
	uint32_t edge_count;
	vitr_edge edges[];
} vitr_clip;

static inline const vitr_clip *vitr_frame_clip(const vitr_frame *frame, uint32_t offset)
{
	return offset == VITR_NO_DATA ? NULL : (const vitr_clip *)(frame->data + offset);
}

/* Makes a clip within the one at `*offset`, and puts its own offset there. */
bool vitr_clip_add(vitr_frame *frame, uint32_t *offset, const vitr_transform *transform,
		   vitr_rect rect, float radius, vitr_error *error);

/* Whether some of `area` is not wholly inside the edge. */
static inline bool vitr_edge_cuts(const vitr_edge *edge, vitr_area area)
{
	float x = (float)(edge->a > 0 ? area.x : area.x + area.width);
	float y = (float)(edge->b > 0 ? area.y : area.y + area.height);
	return edge->a * x + edge->b * y + edge->c < edge->fade;
}

#endif
