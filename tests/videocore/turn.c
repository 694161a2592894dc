/* usage: turn MODEL low|medium. Turns a model for a few frames, before the sky. */
#include <stdio.h>
#include <string.h>
#include <vitrine/vitrine.h>

enum { FRAMES = 5 };

int main(int argc, char **argv)
{
	if (argc != 3)
		return 2;
	vitr_renderer_desc desc = {
		.output.headless = true,
		.quality = strcmp(argv[2], "low") == 0 ? VITR_QUALITY_LOW : VITR_QUALITY_MEDIUM,
	};
	vitr_look look = vitr_look_defaults();
	look.background = VITR_BACKGROUND_ENVIRONMENT;

	vitr_error error;
	vitr_renderer *renderer = vitr_renderer_create(&desc, &error);
	vitr_scene *scene = renderer ? vitr_scene_create(renderer, &error) : NULL;
	bool ok = scene && vitr_scene_set_look(scene, &look, &error) &&
		  vitr_model_load(scene, argv[1], &error);
	for (int frame = 0; ok && frame < FRAMES; frame++)
		ok = vitr_scene_set_turntable(
			     scene, &(vitr_turntable){ .turn_degrees = 70 * frame }, &error) &&
		     vitr_renderer_draw(renderer, scene, &error);
	if (!ok)
		fprintf(stderr, "%s\n", error.message);
	vitr_scene_destroy(scene);
	vitr_renderer_destroy(renderer);
	return !ok;
}
