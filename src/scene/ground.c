#include "scene/ground.h"

#include <vitrine/support.h>

#include "scene/scene.h"

#define DEFAULT_OPACITY 0.85F
#define MARGIN_IN_BLURS 2.8
#define FADED_EDGE 0.12F /* of half the picture */

/* A shadow spreads with the height of a flat thing, but with the width of a tall one. */
static vitr_ground_patch patch_under(const vitr_bounds *box, double floor, float softness)
{
	double width = box->max[0] - box->min[0], depth = box->max[2] - box->min[2];
	double radius = fmax(width, depth) / 2, height = box->max[1] - box->min[1];
	double size = sqrt(radius * fmin(fmax(height / 2, radius / 8), 1.5 * radius));
	double blur = 0.36 * size * (softness > 0 ? softness : 1), margin = MARGIN_IN_BLURS * blur;
	return (vitr_ground_patch){ { box->min[0] + width / 2, floor, box->min[2] + depth / 2 },
				    { width / 2 + margin, depth / 2 + margin },
				    blur };
}

static bool equip(vitr_ground *ground, vitr_gpu *gpu, vitr_error *error)
{
	static const vitr_cover_vertex corners[] = { { { -1, -1 } }, { { 1, -1 } }, { { 1, 1 } },
						     { { -1, -1 } }, { { 1, 1 } },  { { -1, 1 } } };
	vitr_program_desc variant = vitr_variant_ground();
	return vitr_program_ensure(gpu, &ground->program, &variant, error) &&
	       (ground->square.name ? vitr_buffer_restore(gpu, &ground->square, corners, error)
				    : vitr_buffer_create(gpu, &ground->square, VITR_BUFFER_VERTICES,
							 sizeof(corners), corners, error));
}

bool vitr_ground_prepare(vitr_ground *ground, vitr_scene *scene, vitr_error *error)
{
	vitr_gpu *gpu = scene->content.gpu;
	if (ground->has_floor && ground->shape == scene->casters.shape &&
	    vitr_sheet_is_live(gpu, &ground->map.shadow.sheet))
		return true;
	ground->shape = 0;
	const vitr_shadows *settings = &scene->shadows;
	vitr_bounds box = vitr_framed_bounds(scene->root);
	if (vitr_bounds_empty(&box))
		return true;
	ground->floor = settings->has_ground_height ? settings->ground_height
			: ground->has_floor	    ? fmin(ground->floor, box.min[1])
						    : box.min[1];
	ground->has_floor = true;
	ground->patch = patch_under(&box, ground->floor, settings->ground_softness);
	if (!(ground->patch.blur > 0))
		return true;
	if (!equip(ground, gpu, error) ||
	    !vitr_ground_map_draw(&ground->map, gpu, &scene->casters, &ground->patch, error))
		return vitr_fail_in(error, "the ground's shadow");
	ground->shape = scene->casters.shape;
	return true;
}

bool vitr_ground_warm_up(vitr_ground *ground, vitr_gpu *gpu, vitr_error *error)
{
	static const vitr_ground_patch any = { .half_sides = { 1, 1 }, .blur = 1 };
	if (vitr_sheet_is_live(gpu, &ground->map.shadow.sheet))
		return true;
	ground->shape = 0;
	return equip(ground, gpu, error) &&
	       vitr_ground_map_draw(&ground->map, gpu, NULL, &any, error);
}

/* Its program is in use. */
static void draw_square(const vitr_ground *ground, vitr_pass *pass, vitr_depth depth)
{
	const vitr_program *program = &ground->program;
	vitr_uniform_bind_sheet(pass->gpu, vitr_program_find(program, "u_shadow"),
				&ground->map.shadow.sheet);
	vitr_vertex_source source = { vitr_cover_layout, { &ground->square }, NULL };
	vitr_pipeline pipeline = { VITR_CULL_NONE, .blend = true, .depth = depth };
	vitr_gpu_draw(pass->gpu, &(vitr_draw_call){ program, &source, pipeline, .count = 6 });
	pass->last = NULL;
}

void vitr_ground_rehearse(vitr_ground *ground, vitr_pass *pass)
{
	if (!vitr_sheet_is_live(pass->gpu, &ground->map.shadow.sheet) ||
	    !vitr_program_debut(&ground->program, vitr_pass_venue(pass)))
		return;
	vitr_program_use(pass->gpu, &ground->program);
	draw_square(ground, pass, VITR_DEPTH_FAIL);
}

void vitr_ground_draw(const vitr_ground *ground, const vitr_scene *scene, vitr_pass *pass)
{
	const vitr_view *view = pass->view;
	const vitr_ground_patch *patch = &ground->patch;
	bool from_above = view->orthographic ? view->ahead[1] < 0 : view->eye[1] > ground->floor;
	if (!ground->shape || !from_above)
		return;
	vitr_matrix from_eye = {
		{ [0] = patch->half_sides[0], [6] = patch->half_sides[1], [15] = 1 }
	};
	for (int i = 0; i < 3; i++)
		from_eye.m[12 + i] = patch->centre[i] - view->eye[i];
	/* A turntable frames the model and not its shadow, which the picture's edge would cut. */
	float opacity = scene->shadows.ground_opacity;
	const float fade[] = { opacity > 0 ? opacity : DEFAULT_OPACITY, 1 / FADED_EDGE,
			       scene->viewer.fixed ? 1 : 0 };

	const vitr_program *program = &ground->program;
	vitr_program_use(pass->gpu, program);
	vitr_uniform_set_product(vitr_program_find(program, "u_to_clip"), &view->eye_to_clip,
				 &from_eye);
	vitr_uniform_set(vitr_program_find(program, "u_fade"), fade, 3);
	draw_square(ground, pass, VITR_DEPTH_TEST);
}

void vitr_ground_release(vitr_ground *ground, vitr_gpu *gpu)
{
	vitr_ground_map_release(&ground->map, gpu);
	vitr_program_release(gpu, &ground->program);
	vitr_buffer_release(gpu, &ground->square);
	*ground = (vitr_ground){ 0 };
}
