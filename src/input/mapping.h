/* From a place on the glass to a place in the picture, and back. */
#ifndef VITR_INPUT_MAPPING_H
#define VITR_INPUT_MAPPING_H

#include "gpu/target.h"

typedef struct vitr_spot {
	double x, y;
} vitr_spot;

/* A touch sensor is bonded to its panel, so both keep the axes of the mode however they hang. */
typedef struct vitr_mapping {
	vitr_size mode;
	vitr_area shown;   /* the part of the mode that the picture covers */
	int quarter_turns; /* of the picture, clockwise, the panel's own orientation included */
	vitr_size picture;
} vitr_mapping;

/* `glass` runs from 0 to 1 across the mode. */
vitr_spot vitr_mapping_to_picture(const vitr_mapping *mapping, vitr_spot glass);
vitr_spot vitr_mapping_to_mode(const vitr_mapping *mapping, vitr_spot picture);

/* The picture's pixels for each of the mode's. */
double vitr_mapping_scale(const vitr_mapping *mapping);

/* The picture's pixels in a millimetre, by the first believable width of the glass; 0 is unknown.
 */
double vitr_mapping_pixels_per_mm(const vitr_mapping *mapping, double sensor_mm, double panel_mm);

/* Turns a point of the unit square clockwise. */
vitr_spot vitr_spot_turn(vitr_spot spot, int quarter_turns);

#endif
