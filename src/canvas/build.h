/* From a frame and its damage to passes of triangles. */
#ifndef VITR_CANVAS_BUILD_H
#define VITR_CANVAS_BUILD_H

#include "canvas/layers.h"
#include "canvas/painter.h"
#include "canvas/plan.h"

typedef struct vitr_build {
	vitr_painter painter;
	vitr_layers layers;
	vitr_kept_layer *passes;	   /* inner groups first */
	vitr_repaint_plan plan;		   /* of the target's own pass */
	size_t first_runs[VITR_ZONES + 1]; /* of each of its zones, and then the end */
} vitr_build;

/* Release it even on failure. */
bool vitr_build_init(vitr_build *build, vitr_gpu *gpu, int atlas_limit, vitr_error *error);
void vitr_build_release(vitr_build *build);

/* Brings 3D views and the atlas up to date, and makes the vertices, but uploads none. */
bool vitr_build_frame(vitr_build *build, const vitr_frame *frame, vitr_size size,
		      const vitr_areas *damage, vitr_error *error);

/* Uploads the vertices, and draws the groups' layers. */
bool vitr_build_draw_layers(vitr_build *build, vitr_error *error);

void vitr_build_draw(vitr_build *build, const vitr_target *target);

#endif
