#include "input/mapping.h"

/* From a wall of televisions to a telephone. Firmware often claims 16 by 9 mm, or 4 metres. */
#define MIN_PIXELS_PER_MM 0.5
#define MAX_PIXELS_PER_MM 25.0
#define USUAL_PIXELS_PER_MM (96 / 25.4)

vitr_spot vitr_spot_turn(vitr_spot spot, int quarter_turns)
{
	for (int i = 0; i < quarter_turns; i++)
		spot = (vitr_spot){ 1 - spot.y, spot.x };
	return spot;
}

vitr_spot vitr_mapping_to_picture(const vitr_mapping *mapping, vitr_spot glass)
{
	const vitr_area *shown = &mapping->shown;
	vitr_spot unit = { (glass.x * mapping->mode.width - shown->x) / shown->width,
			   (glass.y * mapping->mode.height - shown->y) / shown->height };
	unit = vitr_spot_turn(unit, (4 - mapping->quarter_turns) % 4);
	return (vitr_spot){ unit.x * mapping->picture.width, unit.y * mapping->picture.height };
}

vitr_spot vitr_mapping_to_mode(const vitr_mapping *mapping, vitr_spot picture)
{
	const vitr_area *shown = &mapping->shown;
	vitr_spot unit = { picture.x / mapping->picture.width,
			   picture.y / mapping->picture.height };
	unit = vitr_spot_turn(unit, mapping->quarter_turns);
	return (vitr_spot){ shown->x + unit.x * shown->width, shown->y + unit.y * shown->height };
}

double vitr_mapping_scale(const vitr_mapping *mapping)
{
	return (double)(mapping->picture.width + mapping->picture.height) /
	       (mapping->shown.width + mapping->shown.height);
}

static double density_or(const vitr_mapping *mapping, double width_mm, double otherwise)
{
	double density = width_mm > 0 ? mapping->mode.width / width_mm : 0;
	return density >= MIN_PIXELS_PER_MM && density <= MAX_PIXELS_PER_MM ? density : otherwise;
}

double vitr_mapping_pixels_per_mm(const vitr_mapping *mapping, double sensor_mm, double panel_mm)
{
	double by_panel = density_or(mapping, panel_mm, USUAL_PIXELS_PER_MM);
	return density_or(mapping, sensor_mm, by_panel) * vitr_mapping_scale(mapping);
}
