#include "scene/sun_shadow.h"

#include <vitrine/support.h>

#include "scene/scene.h"

enum { TILE_SIDE = 1024, FILTER_TEXELS = 5, MOST_EXTRA_TEXELS = 12 };

/* A turntable has all of the scene in view, so one large map serves it best. */
static int cascade_count(const vitr_scene *scene)
{
	static const int by_quality[] = {
		[VITR_QUALITY_LOW] = 2,
		[VITR_QUALITY_MEDIUM] = 3,
		[VITR_QUALITY_HIGH] = 4,
	};
	if (scene->shadows.cascades > 0)
		return scene->shadows.cascades;
	return scene->viewer.fixed ? by_quality[scene->content.gpu->quality] : 1;
}

vitr_features vitr_sun_shadow_features(const vitr_scene *scene)
{
	if (!scene->shadows.sun || scene->lamps.directional_count == 0)
		return 0;
	int count = cascade_count(scene);
	return VITR_FEATURE_SHADOW | (count > 1 ? VITR_FEATURE_CASCADES : 0) |
	       (count > 2 ? VITR_FEATURE_MORE_CASCADES : 0) |
	       (scene->content.gpu->quality > VITR_QUALITY_LOW ? VITR_FEATURE_SOFT_SHADOW : 0);
}

static double nearest_in_view(const vitr_draw_list *list, const double eye[3])
{
	double least = INFINITY;
	for (const vitr_item *item = list->items; item < list->items + list->item_count; item++) {
		if (!item->in_view)
			continue;
		double gap[3];
		for (int i = 0; i < 3; i++) {
			gap[i] = VITR_MAX(item->bounds.min[i] - eye[i],
					  eye[i] - item->bounds.max[i]);
			gap[i] = VITR_MAX(gap[i], 0);
		}
		least = VITR_MIN(least, vitr_dot(gap, gap));
	}
	return sqrt(least);
}

static vitr_view view_of(const vitr_sun_shadow *shadow, const vitr_cascade *square)
{
	const double eye[] = { square->centre[0], square->centre[1], shadow->plan.top };
	return vitr_view_parallel(&shadow->to_sun, eye,
				  (double[]){ square->half_side, square->half_side,
					      shadow->plan.top - shadow->plan.bottom });
}

static bool draw_maps(vitr_sun_shadow *shadow, vitr_scene *scene, vitr_error *error)
{
	int side = shadow->tile_side;
	for (int i = 0; i < VITR_MAX_CASCADES && shadow->plan.squares[i].half_side > 0; i++) {
		vitr_casting casting = { view_of(shadow, &shadow->plan.squares[i]),
					 shadow->map.target, .first = i == 0, .sun = true };
		/* Two to a row, from the bottom. */
		casting.target.viewport =
			(vitr_area){ i % 2 * side, casting.target.size.height - (i / 2 + 1) * side,
				     side, side };
		if (!vitr_casters_draw(&scene->casters, scene->content.gpu, &casting, error))
			return false;
	}
	return true;
}

static bool ensure_map(vitr_sun_shadow *shadow, vitr_gpu *gpu, int count, vitr_error *error)
{
	int side = count == 1 && gpu->quality > VITR_QUALITY_LOW ? 2 * TILE_SIDE : TILE_SIDE;
	vitr_size size = { count > 1 ? 2 * side : side, count > 2 ? 2 * side : side };
	if (!vitr_depth_map_is(gpu, &shadow->map, size) || side != shadow->tile_side)
		shadow->shape = 0;
	shadow->tile_side = side;
	return vitr_depth_map_ensure(gpu, &shadow->map, size, error) ||
	       vitr_fail_in(error, "the sun's shadow");
}

bool vitr_sun_shadow_prepare(vitr_sun_shadow *shadow, vitr_scene *scene, vitr_error *error)
{
	vitr_cascade_job job = {
		.bounds = shadow->bounds,
		.view = &scene->view,
		.nearest = nearest_in_view(&scene->list, scene->view.eye),
		.distance = scene->shadows.distance,
		.count = cascade_count(scene),
	};
	if (!ensure_map(shadow, scene->content.gpu, job.count, error))
		return false;
	if (!vitr_beam_shines(&scene->lamps.sun) || isinf(job.nearest))
		return true;
	job.texels_a_side = shadow->tile_side;
	job.to_sun = vitr_cascades_turn(scene->lamps.sun.axis);
	bool changed = shadow->shape != scene->casters.shape ||
		       !vitr_same_bytes(&job.to_sun, &shadow->to_sun, sizeof(job.to_sun));
	if (changed)
		job.bounds = vitr_steady_bounds(&scene->list, &job.to_sun);
	if (vitr_bounds_empty(&job.bounds))
		return true;
	vitr_cascades plan = vitr_cascades_plan(&job);
	if (!changed && vitr_same_bytes(&plan, &shadow->plan, sizeof(plan)))
		return true;

	shadow->to_sun = job.to_sun;
	shadow->bounds = job.bounds;
	shadow->plan = plan;
	bool ok = draw_maps(shadow, scene, error);
	shadow->shape = ok ? scene->casters.shape : 0;
	return ok;
}

static void bind_inner_squares(const vitr_sun_shadow *shadow, const vitr_shader *shader)
{
	const vitr_cascade *widest = shadow->plan.squares;
	float squares[VITR_MAX_CASCADES - 1][4];
	for (int i = 0; i < VITR_MAX_CASCADES - 1; i++) {
		const vitr_cascade *square = &widest[i + 1];
		for (int axis = 0; axis < 2; axis++)
			squares[i][axis] = (float)((square->centre[axis] - widest->centre[axis]) /
						   widest->half_side);
		squares[i][3] = (float)(square->half_side / widest->half_side);
		squares[i][2] =
			squares[i][3] * (1 - 2.0F * FILTER_TEXELS / (float)shadow->tile_side);
	}
	vitr_uniform_set(shader->u_cascades, squares[0], sizeof(squares) / sizeof(float));
}

void vitr_sun_shadow_bind(const vitr_sun_shadow *shadow, const vitr_pass *pass,
			  const vitr_shader *shader)
{
	vitr_uniform_bind_sheet(pass->gpu, shader->u_shadow_map, &shadow->map.sheet);
	if (!shadow->shape) {
		/* A rim with no slope never rises into shadow. */
		vitr_uniform_set(shader->u_shadow_sizes, (float[4]){ 0 }, 4);
		return;
	}
	vitr_view sun = view_of(shadow, shadow->plan.squares);
	vitr_matrix from_light = vitr_view_from_light(pass->view);
	for (int i = 0; i < 3; i++)
		from_light.m[12 + i] -= sun.eye[i];
	vitr_matrix to_shadow = vitr_matrix_multiply(&sun.eye_to_clip, &from_light), lift;
	/*
	 * A point is looked up from as far off its surface as the filter reaches. Unlike a bias
	 * along the light, that does not part a shadow from the foot of what casts it.
	 */
	double texels = shader->features & VITR_FEATURE_SOFT_SHADOW ? 2 : 1.4;
	double half_tile = shadow->tile_side / 2.0;
	/* A coarse level may lie that far inside the finer one that casts its shadow. */
	texels +=
		fmin(pass->list->cut.error_length * half_tile / sun.half_width, MOST_EXTRA_TEXELS);
	for (int i = 0; i < 16; i++) {
		bool depth = i % 4 == 2;
		if (depth)
			to_shadow.m[i] = (to_shadow.m[i] + (i == 14)) / 2;
		lift.m[i] = to_shadow.m[i] * texels * sun.half_width / (depth ? half_tile : 1);
	}
	vitr_size size = shadow->map.sheet.size;
	const float sizes[] = { 1 / (float)size.width, 1 / (float)size.height, (float)half_tile,
				(float)(1 / shadow->plan.fade) };
	vitr_uniform_set_matrix(shader->u_to_shadow, &to_shadow);
	vitr_uniform_set_matrix(shader->u_shadow_axes, &lift);
	vitr_uniform_set(shader->u_shadow_sizes, sizes, 4);
	bind_inner_squares(shadow, shader);
}

void vitr_sun_shadow_release(vitr_sun_shadow *shadow, vitr_gpu *gpu)
{
	vitr_depth_map_release(gpu, &shadow->map);
	shadow->shape = 0;
}
