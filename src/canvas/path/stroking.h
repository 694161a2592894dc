/*
 * A stroke's description, brought to the space where its pen is round. That is the device's, unless
 * the transform skews or stretches; then it is the path's own, enlarged until no unit is larger
 * than a pixel.
 */
#ifndef VITR_CANVAS_PATH_STROKING_H
#define VITR_CANVAS_PATH_STROKING_H

#include "canvas/path/flatten.h"
#include "canvas/path/pen.h"

typedef struct vitr_stroking {
	float opacity; /* at zero, the rest may be unset */
	vitr_flattening flattening;
	vitr_path_transform to_device;
	bool on_device;
	double scale;
	vitr_path_box clip;
	vitr_nib pen;
	vitr_dashes dashes;
} vitr_stroking;

bool vitr_stroking_plan(vitr_stroking *s, const vitr_stroke *stroke,
			const vitr_path_transform *transform, vitr_path_box clip,
			vitr_error *error);

/* The most that a transform stretches any direction, and the least. */
void vitr_measure_stretch(const vitr_path_transform *t, double *most, double *least);

#endif
