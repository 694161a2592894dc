/*
 * What hangs at a height hides the sky from about that far around. So the model's underside is cut
 * into four bands of height, one a channel, and each is blurred three times as widely as the one
 * below, at half its resolution. The model is drawn once; the rest is under two million fetches.
 */
#include "scene/ground_map.h"

#include "gpu/cover.h"

enum { BANDS = VITR_GROUND_BLURS + 1 };

#define WIDENING 3.0
#define HEIGHT_A_BLUR 4.0 /* where a band has faded out */
#define BLUR_A_STEP 1.35  /* as the shader's weights have it */

static double blur_of(const vitr_ground_patch *patch, int band)
{
	return patch->blur / pow(WIDENING, BANDS - 1 - band);
}

static vitr_size square_of(int side)
{
	return (vitr_size){ side, side };
}

static bool equip(vitr_ground_map *map, vitr_gpu *gpu, vitr_error *error)
{
	int side = gpu->quality == VITR_QUALITY_LOW ? 128 : 256;
	for (vitr_ground_step step = 0; step < VITR_GROUND_STEPS; step++) {
		vitr_program_desc variant = vitr_variant_ground_step(step);
		if (!vitr_program_ensure(gpu, &map->programs[step], &variant, error))
			return false;
	}
	for (int i = 0; i < VITR_GROUND_BLURS; i++) {
		int half = side >> (i + 1);
		if (!vitr_layer_ensure(gpu, &map->across[i], (vitr_size){ half, 2 * half }, false,
				       error) ||
		    !vitr_layer_ensure(gpu, &map->blurred[i], square_of(half), false, error))
			return false;
	}
	return vitr_cover_prepare(gpu, &map->triangle, error) &&
	       vitr_depth_map_ensure(gpu, &map->underside, square_of(2 * side), error) &&
	       vitr_layer_ensure(gpu, &map->bands, square_of(side), false, error) &&
	       vitr_layer_ensure(gpu, &map->shadow, square_of(side), false, error);
}

static void bind(vitr_gpu *gpu, const vitr_program *program, const char *name,
		 const vitr_sheet *sheet)
{
	vitr_uniform_bind_sheet(gpu, vitr_program_find(program, name), sheet);
}

static const vitr_program *begin(vitr_ground_map *map, vitr_gpu *gpu, vitr_ground_step step,
				 const vitr_sheet *from, const vitr_layer *to)
{
	const vitr_program *program = &map->programs[step];
	vitr_gpu_begin_pass(gpu, &to->target, (float[4]){ 0 });
	vitr_program_use(gpu, program);
	bind(gpu, program, "u_from", from);
	return program;
}

static void cover(vitr_ground_map *map, vitr_gpu *gpu, const vitr_program *program, double step_u,
		  double step_v)
{
	vitr_uniform_set(vitr_program_find(program, "u_step"),
			 (float[]){ (float)step_u, (float)step_v }, 2);
	vitr_cover_draw(gpu, &map->triangle, program, (vitr_pipeline){ .depth = VITR_DEPTH_OFF });
}

/* Seen from below the floor, so that what pokes through it counts as touching. */
static bool draw_bands(vitr_ground_map *map, vitr_gpu *gpu, vitr_casters *casters,
		       const vitr_ground_patch *patch, vitr_error *error)
{
	static const vitr_matrix from_below = { { [0] = 1, [6] = -1, [9] = 1, [15] = 1 } };
	double reach = HEIGHT_A_BLUR * patch->blur;
	const double eye[] = { patch->centre[0], patch->centre[2], reach - patch->centre[1] };
	const double sizes[] = { patch->half_sides[0], patch->half_sides[1], 2 * reach };
	vitr_casting casting = { vitr_view_parallel(&from_below, eye, sizes), map->underside.target,
				 .first = true };
	if (casters && !vitr_casters_draw(casters, gpu, &casting, error))
		return false;

	double span = -2 / casting.view.projection.m[10];
	float bands[2][BANDS];
	for (int band = 0; band < BANDS; band++) {
		double height = HEIGHT_A_BLUR * blur_of(patch, band);
		bands[0][band] = (float)(1 + reach / height);
		bands[1][band] = (float)(span / height);
	}
	const vitr_sheet *from = &map->underside.sheet;
	const vitr_program *program = begin(map, gpu, VITR_GROUND_BANDS, from, &map->bands);
	vitr_uniform_set(vitr_program_find(program, "u_bands"), bands[0], 2 * (size_t)BANDS);
	cover(map, gpu, program, 1.0 / from->size.width, 1.0 / from->size.height);
	return true;
}

bool vitr_ground_map_draw(vitr_ground_map *map, vitr_gpu *gpu, vitr_casters *casters,
			  const vitr_ground_patch *patch, vitr_error *error)
{
	if (!equip(map, gpu, error) || !draw_bands(map, gpu, casters, patch, error))
		return false;
	const vitr_sheet *from = &map->bands.sheet;
	for (int i = 0; i < VITR_GROUND_BLURS; i++) {
		double half_step = blur_of(patch, i + 1) / BLUR_A_STEP / 2;
		cover(map, gpu, begin(map, gpu, VITR_GROUND_BLUR, from, &map->across[i]),
		      half_step / patch->half_sides[0], 0);
		from = &map->across[i].sheet;
		cover(map, gpu, begin(map, gpu, VITR_GROUND_BLUR, from, &map->blurred[i]), 0,
		      half_step / patch->half_sides[1]);
		from = &map->blurred[i].sheet;
	}
	const vitr_program *join =
		begin(map, gpu, VITR_GROUND_JOIN, &map->bands.sheet, &map->shadow);
	bind(gpu, join, "u_near", &map->blurred[0].sheet);
	bind(gpu, join, "u_middle", &map->blurred[1].sheet);
	bind(gpu, join, "u_far", &map->blurred[2].sheet);
	cover(map, gpu, join, 0, 0);
	return vitr_gpu_check(gpu, "drawing shadows", error);
}

void vitr_ground_map_release(vitr_ground_map *map, vitr_gpu *gpu)
{
	for (int step = 0; step < VITR_GROUND_STEPS; step++)
		vitr_program_release(gpu, &map->programs[step]);
	for (int i = 0; i < VITR_GROUND_BLURS; i++) {
		vitr_layer_release(gpu, &map->across[i]);
		vitr_layer_release(gpu, &map->blurred[i]);
	}
	vitr_layer_release(gpu, &map->bands);
	vitr_layer_release(gpu, &map->shadow);
	vitr_depth_map_release(gpu, &map->underside);
	vitr_buffer_release(gpu, &map->triangle);
}
