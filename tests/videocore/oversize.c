/*
 * Draws a material whose shader VideoCore IV cannot hold, as if the tier's limits had let it
 * through, and one of the caller's own. Prints the warnings, and "swap" after each frame.
 */
#include <stdio.h>
#include <vitrine/vitrine.h>

#include "renderer/renderer.h"
#include "scene/scene.h"
#include "scene/variant.h"
#include "videocore/easel.h"

static vitr_error error;

static void need(bool ok)
{
	if (ok)
		return;
	fprintf(stderr, "%s\n", error.message);
	exit(EXIT_FAILURE);
}

static void print_warning(void *user, const char *message)
{
	(void)user;
	printf("warning: %s\n", message);
}

static void draw(vitr_renderer *renderer, vitr_scene *scene)
{
	need(vitr_renderer_draw(renderer, scene, &error) && vitr_renderer_finish(renderer, &error));
	puts("swap");
}

static vitr_scene *show_triangle(vitr_renderer *renderer, const vitr_material_desc *material)
{
	static const float corners[] = { 0, 0, 0, 1, 0, 0, 0, 1, 0 };
	vitr_mesh_desc mesh = { .positions = { corners, VITR_TYPE_FLOAT, 3, 0 } };
	vitr_scene *scene = vitr_scene_create(renderer, &error);
	vitr_node_desc desc = { .mesh = vitr_mesh_create(renderer, &mesh, &error),
				.material = vitr_material_create(renderer, material, &error) };
	need(scene && desc.mesh && desc.material && vitr_node_create(scene, &desc, &error));
	vitr_mesh_destroy(desc.mesh);
	vitr_material_destroy(desc.material);
	return scene;
}

static void add_lights(vitr_scene *scene)
{
	for (vitr_light_kind kind = VITR_LIGHT_POINT; kind <= VITR_LIGHT_DIRECTIONAL; kind++) {
		vitr_node *node = vitr_node_create(scene, &(vitr_node_desc){ 0 }, &error);
		vitr_light light = vitr_light_defaults(kind);
		need(node && vitr_node_set_light(node, &light, &error));
	}
}

static void draw_built_in(vitr_renderer *renderer)
{
	vitr_material_desc material = vitr_material_defaults();
	material.name = "crowded";
	vitr_scene *scene = show_triangle(renderer, &material);
	add_lights(scene);
	draw(renderer, scene);

	vitr_item *item = scene->list.items;
	const vitr_layout *layout = &item->shader->layout;
	vitr_features largest =
		vitr_features_largest(vitr_features_of_vertices(vitr_layout_contents(layout)));
	static const vitr_gpu roomy = { .gles3 = true, .quality = VITR_QUALITY_HIGH };
	vitr_program_desc unfitted = vitr_variant_surface(
		layout, vitr_features_fit(largest & ~VITR_FEATURE_SHADOW, &roomy));
	item->shader =
		vitr_shader_get(&renderer->gpu, &renderer->workshop.shaders, &unfitted, &error);
	need(item->shader);
	for (int frame = 0; frame < 2; frame++) {
		need(vitr_scene_set_turntable(scene, &(vitr_turntable){ .zoom = 2 + frame },
					      &error));
		draw(renderer, scene);
	}
	vitr_scene_destroy(scene);
}

static void draw_own(vitr_renderer *renderer)
{
	vitr_material_desc material = vitr_material_defaults();
	material.name = "own";
	material.fragment_shader = easel_too_big;
	vitr_scene *scene = show_triangle(renderer, &material);
	draw(renderer, scene);
	vitr_scene_destroy(scene);
}

int main(void)
{
	setvbuf(stdout, NULL, _IOLBF, 0);
	vitr_renderer_desc desc = { { .headless = true, .width = 64, .height = 64 },
				    .warn = print_warning };
	vitr_renderer *renderer = vitr_renderer_create(&desc, &error);
	need(renderer);
	draw_built_in(renderer);
	draw_own(renderer);
	vitr_renderer_destroy(renderer);
	return EXIT_SUCCESS;
}
