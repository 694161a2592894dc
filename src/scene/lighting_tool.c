/* Runs during the build: writes the studio's light map as C, so that no start-up pays for it. */
#include <stdio.h>
#include <vitrine/support.h>

#include "scene/lighting_bake.h"
#include "scene/lighting_studio.h"

enum { PANORAMA_HEIGHT = 512 };

static void print_map(const vitr_light_map *map)
{
	size_t count = (size_t)map->size.width * (size_t)map->size.height * 4;
	printf("/* Made by src/scene/lighting_tool.c. */\n#include \"scene/lighting.h\"\n\n");
	/* Compilers read a string many times as fast as a list of numbers. */
	printf("static const uint8_t pixels[] =\n\t\"");
	for (size_t i = 0; i < count; i++)
		printf("\\%o%s", map->pixels[i], i % 24 == 23 ? "\"\n\t\"" : "");
	printf("\";\n\nvitr_light_map vitr_lighting_studio(void)\n{\n");
	printf("\treturn (vitr_light_map){ pixels, { %d, %d }, %aF, NULL };\n}\n", map->size.width,
	       map->size.height, map->scale);
}

int main(void)
{
	vitr_error error;
	vitr_hdr_image panorama;
	vitr_light_map map = { 0 };
	bool ok = vitr_studio_paint(PANORAMA_HEIGHT, &panorama, &error) &&
		  vitr_lighting_bake(&panorama, VITR_TILE_UNIT, &map, &error);
	if (ok)
		print_map(&map);
	else
		(void)fprintf(stderr, "%s\n", error.message);
	free(map.owned);
	free(panorama.rgb);
	return ok && fflush(stdout) == 0 && !ferror(stdout) ? EXIT_SUCCESS : EXIT_FAILURE;
}
