/* Draws a few frames of each kind of emitter at once, in each look that changes their shaders. */
#include <stdio.h>
#include <vitrine/vitrine.h>

enum { KINDS = 5 };

static vitr_emitter *add(vitr_node *node, int kind, vitr_error *error)
{
	vitr_preset_desc preset = { kind % 2 ? VITR_PRESET_FLOW : VITR_PRESET_SPARKS,
				    .mesh = kind >= 2 ? node : NULL };
	vitr_emitter_desc desc;
	if (!vitr_emitter_preset(node, &preset, &desc, error))
		return NULL;
	/* The last has more vertices than indices can reach. */
	desc.rate = kind == KINDS - 1 ? 30000 : 100;
	return vitr_emitter_create(node, &desc, error);
}

int main(void)
{
	vitr_error error;
	vitr_renderer_desc desc = { .output.headless = true, .quality = VITR_QUALITY_LOW };
	vitr_renderer *renderer = vitr_renderer_create(&desc, &error);
	vitr_scene *scene = renderer ? vitr_scene_create(renderer, &error) : NULL;
	vitr_mesh_desc wedge = { .positions = { (float[]){ 0, 0, 0, 9, 0, 0, 0, 1, 0 },
						.count = 3 } };
	vitr_part_desc part = { .mesh = &wedge };
	vitr_model *model = scene ? vitr_model_create(scene, &part, 1, &error) : NULL;
	vitr_emitter *emitters[KINDS];
	bool ok = model;
	for (int kind = 0; ok && kind < KINDS; kind++) {
		emitters[kind] = add(vitr_model_get_root(model), kind, &error);
		ok = emitters[kind];
	}
	for (int frame = 0; ok && frame < 6; frame++) {
		vitr_look look = vitr_look_defaults();
		look.tonemap = (vitr_tonemap)(frame % 3);
		look.environment = frame < 3 ? VITR_ENVIRONMENT_STUDIO : VITR_ENVIRONMENT_NONE;
		for (int kind = 0; kind < KINDS; kind++)
			vitr_emitter_animate(emitters[kind], frame / 60.0);
		ok = vitr_scene_set_look(scene, &look, &error) &&
		     vitr_renderer_draw(renderer, scene, &error) &&
		     (vitr_renderer_get_stats(renderer).draws == 1 + KINDS ||
		      vitr_fail(&error, VITR_ERROR_SYSTEM, "not one draw for each emitter"));
	}
	if (!ok)
		fprintf(stderr, "%s\n", error.message);
	vitr_scene_destroy(scene);
	vitr_renderer_destroy(renderer);
	return !ok;
}
