/* Turns a model on the screen: cc model.c $(pkg-config --cflags --libs vitrine) */
#include <stdio.h>
#include <vitrine/vitrine.h>

int main(int argc, char **argv)
{
	vitr_error error;
	vitr_renderer *renderer = vitr_renderer_create(NULL, &error);
	vitr_scene *scene = renderer ? vitr_scene_create(renderer, &error) : NULL;
	bool ok = scene && vitr_model_load(scene, argc > 1 ? argv[1] : "demo.glb", &error);

	vitr_turntable table = { .turn_degrees = 0 };
	while (ok && table.turn_degrees < 360) {
		table.turn_degrees = 30 * vitr_renderer_get_time(renderer);
		ok = vitr_scene_set_turntable(scene, &table, &error) &&
		     vitr_renderer_draw(renderer, scene, &error);
	}

	if (!ok)
		fprintf(stderr, "%s\n", error.message);
	vitr_scene_destroy(scene);
	vitr_renderer_destroy(renderer);
	return !ok;
}
