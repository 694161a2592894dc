/* The layers that a canvas keeps from frame to frame, for its groups and its 3D views. */
#ifndef VITR_CANVAS_LAYERS_H
#define VITR_CANVAS_LAYERS_H

#include "canvas/frame.h"
#include "gpu/draft.h"

typedef struct vitr_kept_layer {
	struct vitr_kept_layer *next; /* view */
	vitr_layer layer;
	vitr_content *content; /* that a view shows, held; NULL for a group or a spare */
	uint64_t picture;      /* a hash of what a group's layer holds; zero if unknown */
	vitr_size view_size;
	vitr_draft draft; /* of a view */
	bool used;

	/* A group's pass, where the build in hand has one. */
	struct vitr_kept_layer *next_pass;
	uint64_t next_picture;
	size_t first_run, end_run;
	vitr_area area;
} vitr_kept_layer;

typedef struct vitr_layers {
	vitr_kept_layer *views;
	vitr_kept_layer **groups; /* by their ordinals; NULL until one is drawn */
	size_t group_count, group_capacity;
} vitr_layers;

/* Finds one or adds it. Its sheet may be missing or stale. */
vitr_kept_layer *vitr_layers_for_group(vitr_layers *layers, size_t ordinal, vitr_error *error);

/* Draws a 3D view if it has changed, and returns its picture, or NULL on failure. */
const vitr_sheet *vitr_layers_show_view(vitr_layers *layers, const vitr_command *view,
					vitr_error *error);

/* Frees those that `frame` has no use for, but for a few spares while the budget is half free. */
void vitr_layers_sweep(vitr_layers *layers, vitr_gpu *gpu, const vitr_frame *frame);
void vitr_layers_release(vitr_layers *layers, vitr_gpu *gpu);

#endif
