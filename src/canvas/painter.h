/* Turns commands into triangles. */
#ifndef VITR_CANVAS_PAINTER_H
#define VITR_CANVAS_PAINTER_H

#include "canvas/atlas.h"
#include "canvas/brush.h"

typedef struct vitr_painter {
	vitr_batches batches;
	vitr_brush brush;
	vitr_atlas atlas;
	vitr_tessellator *tessellator;
	vitr_path *path;

	/* Of the build in hand. */
	const vitr_frame *frame;
	vitr_area picture;
	vitr_area wanted; /* what lies outside may be left out */
	float tile_limit; /* in pixels: larger glyphs and shadows are made smaller and stretched */
	vitr_error *error;
} vitr_painter;

/* Pixels to map onto a box: the part `uv` of `sheet`, which may run upward. */
typedef struct vitr_paint_source {
	const vitr_sheet *sheet;
	vitr_path_box uv;
} vitr_paint_source;

/* A rectangle, a fill or a stroke. */
bool vitr_paint_shape(vitr_painter *painter, const vitr_command *command);
/* An image's box. */
bool vitr_paint_mapped(vitr_painter *painter, const vitr_command *command,
		       const vitr_paint_source *source);
/* Whole pixels of the picture, with no clip. `source` may be NULL. */
bool vitr_paint_area(vitr_painter *painter, vitr_area area, vitr_rgba8 color,
		     const vitr_paint_source *source);
/* The same, in place of what is there, and with the cheapest shader. */
bool vitr_paint_wipe(vitr_painter *painter, vitr_area area, vitr_rgba8 color);

bool vitr_paint_shadow(vitr_painter *painter, const vitr_command *command);
bool vitr_paint_text(vitr_painter *painter, const vitr_command *command);

/* A picture or a texture. */
bool vitr_paint_image(vitr_painter *painter, const vitr_command *command);
/* The part of `whole` that the command's crop picks. */
bool vitr_paint_cropped(vitr_painter *painter, const vitr_command *command,
			vitr_paint_source whole);
bool vitr_paint_triangles(vitr_painter *painter, const vitr_command *command);

#endif
