/*
 * A cut: the clusters that one view of a draw list takes from its items that have levels. Their
 * indices are copied together, so that a material takes about a draw a page however they scatter.
 */
#ifndef VITR_SCENE_CLUSTER_CUT_H
#define VITR_SCENE_CLUSTER_CUT_H

#include "scene/view.h"

struct vitr_draw;
struct vitr_draw_list;

typedef struct vitr_cut_view {
	const vitr_view *view;
	double height_pixels, error_pixels;
	bool for_shadow; /* both sides are drawn, and the frame's own cut must stay on the GPU */
} vitr_cut_view;

/* One chosen cluster. */
typedef struct vitr_pick {
	vitr_batch *batch;
	uint32_t first_index, index_count;
} vitr_pick;

/* Picks that are drawn with one state. */
typedef struct vitr_bundle {
	const struct vitr_item *item; /* the first */
	uint32_t first_pick, pick_count, instance_count;
	uint32_t original;		 /* itself, or an earlier one with the same picks */
	uint32_t first_draw, draw_count; /* once written */
	bool fronts_only;
	double farthest;
} vitr_bundle;

/* It starts zeroed. Its arrays grow, and are kept from frame to frame. */
typedef struct vitr_cut {
	vitr_pick *picks;
	vitr_bundle *bundles;
	vitr_batch **batches;	 /* that the picks come from */
	struct vitr_draw *draws; /* in the order of their items */
	uint16_t *indices;
	size_t pick_count, bundle_count, batch_count, draw_count, index_count;
	size_t pick_capacity, bundle_capacity, batch_capacity, draw_capacity, index_capacity;
	vitr_buffer buffer;
	uint64_t hash;	     /* of what the buffer holds */
	bool made;	     /* until then, those items count as drawn in full */
	double error_pixels; /* more than was asked for, if the budget was short */
	double error_length; /* what that comes to in the world, at the farthest item */
} vitr_cut;

/* After culling: chooses the clusters, puts them on the GPU, and merges all the list's draws. */
bool vitr_draw_list_cut(struct vitr_draw_list *list, vitr_workshop *workshop,
			const vitr_cut_view *view, vitr_error *error);
void vitr_cut_release(vitr_cut *cut, vitr_gpu *gpu);

/* cluster_choice.c: fills in the picks and the bundles, for the cut's `error_pixels`. */
bool vitr_cut_choose(struct vitr_draw_list *list, const vitr_cut_view *view, vitr_error *error);

#endif
