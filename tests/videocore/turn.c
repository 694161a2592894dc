/*
 * usage: turn MODEL low|medium [staged]
 * Turns a model for a few frames, before the sky. On a stage, it also rises, so its shadows change.
 */
#include <stdio.h>
#include <string.h>
#include <vitrine/vitrine.h>

enum { FRAMES = 5 };

static bool add_light(vitr_scene *scene, vitr_light_kind kind, vitr_error *error)
{
	vitr_node *node = vitr_node_create(scene, &(vitr_node_desc){ 0 }, error);
	vitr_light light = vitr_light_defaults(kind);
	return node && vitr_node_set_light(node, &light, error);
}

static bool add_glass(vitr_renderer *renderer, vitr_scene *scene, vitr_error *error)
{
	static const float corners[] = { 0, 0, 0, 0.1F, 0, 0, 0, 0.1F, 0.1F };
	vitr_mesh_desc mesh = { .positions = { corners, VITR_TYPE_FLOAT, 3, 0 } };
	vitr_material_desc glass = vitr_material_defaults();
	glass.transmission = glass.thickness = glass.clearcoat = 1;
	vitr_node_desc desc = { .mesh = vitr_mesh_create(renderer, &mesh, error),
				.material = vitr_material_create(renderer, &glass, error) };
	bool ok = desc.mesh && desc.material && vitr_node_create(scene, &desc, error);
	vitr_mesh_destroy(desc.mesh);
	vitr_material_destroy(desc.material);
	return ok;
}

/* All that takes a pass or a texture of its own. */
static bool stage(vitr_renderer *renderer, vitr_scene *scene, vitr_error *error)
{
	vitr_shadows shadows = { .sun = true, .cascades = VITR_MAX_CASCADES, .ground = true };
	return vitr_scene_set_shadows(scene, &shadows, error) &&
	       add_light(scene, VITR_LIGHT_DIRECTIONAL, error) &&
	       add_light(scene, VITR_LIGHT_POINT, error) && add_glass(renderer, scene, error);
}

int main(int argc, char **argv)
{
	if (argc < 3)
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
	vitr_model *model = scene ? vitr_model_load(scene, argv[1], &error) : NULL;
	bool staged = argc > 3;
	bool ok = model && vitr_scene_set_look(scene, &look, &error) &&
		  (!staged || stage(renderer, scene, &error));
	for (int frame = 0; ok && frame < FRAMES; frame++) {
		if (staged)
			vitr_node_set_translation(vitr_model_get_root(model),
						  (double[]){ 0, frame / 1000.0, 0 });
		ok = vitr_scene_set_turntable(
			     scene, &(vitr_turntable){ .turn_degrees = 70 * frame }, &error) &&
		     vitr_renderer_draw(renderer, scene, &error);
	}
	if (!ok)
		fprintf(stderr, "%s\n", error.message);
	vitr_scene_destroy(scene);
	vitr_renderer_destroy(renderer);
	return !ok;
}
