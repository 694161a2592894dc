/* From a frame and its damage to passes of triangles. */
#ifndef VITR_CANVAS_BUILD_H
#define VITR_CANVAS_BUILD_H

#include "canvas/layers.h"
#include "canvas/painter.h"

typedef struct vitr_build {
	vitr_painter painter;
	vitr_layers layers;
	vitr_kept_layer *passes; /* inner groups first */
	bool clears;		 /* the target's own pass repaints all of it */
	size_t first_run;	 /* of that pass, which has the rest */
} vitr_build;

/* Release it even on failure. */
bool vitr_build_init(vitr_build *build, vitr_gpu *gpu, int atlas_limit, vitr_error *error);
void vitr_build_release(vitr_build *build);

/* Brings 3D views and the atlas up to date, and makes the vertices, but uploads none. */
bool vitr_build_frame(vitr_build *build, const vitr_frame *frame, vitr_size size,
		      const vitr_damage *damage, vitr_error *error);

/* Uploads the vertices, and draws the groups' layers. */
bool vitr_build_draw_layers(vitr_build *build, vitr_error *error);

void vitr_build_draw(vitr_build *build, const vitr_target *target);

#endif
