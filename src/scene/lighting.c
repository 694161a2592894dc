#include "scene/lighting.h"

#include <vitrine/light.h>
#include <vitrine/support.h>

#include "scene/lighting_bake.h"
#include "scene/lighting_studio.h"

enum {
	/* The studio has no fine detail. */
	STUDIO_SKY_HEIGHT = 600,
	/* A picture this small is a wash of colour, whatever its shape. */
	SWATCH_SIDE = 64,
};

static const vitr_size largest_panorama = { 2048, 1024 };

bool vitr_lighting_studio_sky(vitr_light_map *sky, vitr_error *error)
{
	*sky = (vitr_light_map){ 0 };
	vitr_hdr_image panorama;
	bool ok = vitr_studio_paint(STUDIO_SKY_HEIGHT, &panorama, error) &&
		  vitr_lighting_bake_sky(&panorama, sky, error);
	free(panorama.rgb);
	return ok;
}

/* Mirror balls and unfolded cubes are saved as .hdr too, and would light from the wrong places. */
static bool check_shape(vitr_size size, vitr_error *error)
{
	double ratio = (double)size.width / size.height;
	if (VITR_MAX(size.width, size.height) <= SWATCH_SIDE || (ratio >= 1.6 && ratio <= 2.5))
		return true;
	return vitr_fail(error, VITR_ERROR_INPUT,
			 "is not an equirectangular panorama: its width is %.3g times its height, "
			 "and should be 2 times",
			 ratio);
}

bool vitr_environment_check(const char *path, vitr_error *error)
{
	vitr_hdr_image panorama;
	bool ok = vitr_radiance_read(path, largest_panorama, &panorama, error) &&
		  check_shape(panorama.size, error);
	free(panorama.rgb);
	return ok || vitr_fail_in(error, "%s", path);
}

bool vitr_lighting_load(const char *path, vitr_light_map *lighting, vitr_light_map *sky,
			vitr_error *error)
{
	*lighting = (vitr_light_map){ 0 };
	if (sky)
		*sky = (vitr_light_map){ 0 };
	vitr_hdr_image panorama;
	bool ok = vitr_radiance_read(path, largest_panorama, &panorama, error) &&
		  check_shape(panorama.size, error) &&
		  vitr_lighting_bake(&panorama, 2 * VITR_TILE_UNIT, lighting, error) &&
		  (!sky || vitr_lighting_bake_sky(&panorama, sky, error));
	free(panorama.rgb);
	if (ok)
		return true;
	free(lighting->owned);
	*lighting = (vitr_light_map){ 0 };
	return vitr_fail_in(error, "%s", path);
}
