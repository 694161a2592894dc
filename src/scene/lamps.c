#include "scene/lamps.h"

#include <vitrine/support.h>

#include "scene/casters.h"

/* Less light than this leaves white paper within a byte's step of black. */
#define FAINTEST_LUX 0.001

/* The lengths that lamps.glsl may give its array, and the vectors that all else may take. */
enum { FEW = 16, MANY = 128, VECTORS_A_LAMP = 3, OTHER_VECTORS = 96 };

static size_t most_lamps(const vitr_gpu *gpu)
{
	int room = (gpu->max_fragment_vectors - OTHER_VECTORS) / VECTORS_A_LAMP;
	return room >= VITR_MAX_LIGHTS ? VITR_MAX_LIGHTS : room >= MANY ? MANY : FEW;
}

vitr_features vitr_lamps_features(const vitr_lamps *lamps, const vitr_gpu *gpu)
{
	size_t others = VITR_MIN(lamps->count - (lamps->directional_count > 0), most_lamps(gpu));
	return (lamps->count > 0 ? VITR_FEATURE_LAMPS : 0) |
	       (lamps->directional_count > 0 ? VITR_FEATURE_SUN : 0) |
	       (others > 0 ? VITR_FEATURE_NEAR_LAMPS : 0) |
	       (others > MANY  ? VITR_FEATURE_LAMPS_1024
		: others > FEW ? VITR_FEATURE_LAMPS_128
			       : 0);
}

static double brightness(const vitr_beam *beam)
{
	return fmax(fmax(beam->light[0], beam->light[1]), beam->light[2]);
}

static vitr_beam beam_of(const vitr_lamp *lamp, double exposure)
{
	const vitr_node *node = lamp->node;
	const vitr_light *light = &lamp->light;
	vitr_beam beam = { .reach = INFINITY, .cos_inner = -2, .cos_outer = -3 };
	for (int i = 0; i < 3; i++)
		beam.axis[i] = -node->world.m[8 + i];
	bool aimed = vitr_normalize(beam.axis) > 0 || light->kind == VITR_LIGHT_POINT;
	if (!node->shown || !aimed || !vitr_matrix_finite(&node->world))
		return (vitr_beam){ 0 };
	for (int i = 0; i < 3; i++)
		beam.light[i] =
			exposure * light->intensity * light->color[i] * fmax(node->tint[i], 0);
	if (light->kind == VITR_LIGHT_DIRECTIONAL)
		return beam;

	memcpy(beam.position, &node->world.m[12], sizeof(beam.position));
	beam.reach = sqrt(brightness(&beam) / FAINTEST_LUX);
	if (light->range > 0)
		beam.reach = fmin(beam.reach, light->range);
	if (light->kind == VITR_LIGHT_SPOT) {
		beam.cos_inner = cos(light->inner_degrees * (M_PI / 180));
		beam.cos_outer = cos(light->outer_degrees * (M_PI / 180));
	}
	return beam;
}

/* The grid does not care for a lamp's colour. */
static bool same_shape(const vitr_beam *a, const vitr_beam *b)
{
	return vitr_same_bytes(a->position, b->position, sizeof(a->position)) &&
	       a->reach == b->reach && a->cos_outer == b->cos_outer &&
	       (a->cos_outer < -1 || vitr_same_bytes(a->axis, b->axis, sizeof(a->axis)));
}

/* How large its reach looks, from 0 to 1; less one if none of that is in view. */
static float prominence(const vitr_beam *beam, const vitr_view *view)
{
	if (isinf(beam->reach))
		return 1;
	vitr_bounds box;
	double way[3];
	for (int i = 0; i < 3; i++) {
		box.min[i] = beam->position[i] - beam->reach;
		box.max[i] = beam->position[i] + beam->reach;
		way[i] = beam->position[i] - view->eye[i];
	}
	double size = beam->reach / (beam->reach + sqrt(vitr_dot(way, way)));
	return (float)(vitr_view_sees(view, &box, &(vitr_depth_range){ 0 }) ? size : size - 1);
}

/* Keeps their order, so that the grid is rebuilt only when the choice changes. */
static void keep_most_prominent(vitr_beam *beams, size_t count, size_t most, const vitr_view *view)
{
	float scores[VITR_MAX_LIGHTS];
	for (size_t i = 0; i < count; i++)
		scores[i] = prominence(&beams[i], view);
	for (size_t i = 0, kept = 0; i < count && kept < most; i++) {
		size_t ahead = 0;
		for (size_t k = 0; k < count && ahead < most; k++)
			ahead += scores[k] > scores[i] || (scores[k] == scores[i] && k < i);
		if (ahead < most)
			beams[kept++] = beams[i];
	}
}

static void warn_once(vitr_lamps *lamps, size_t most)
{
	const vitr_workshop *workshop = lamps->workshop;
	vitr_error warning;
	if (lamps->warned || !workshop->warn)
		return;
	lamps->warned = true;
	vitr_error_set(&warning, VITR_ERROR_SYSTEM,
		       "this GPU holds %zu lamps at once, so those that matter least to the view "
		       "stay dark",
		       most);
	workshop->warn(workshop->warn_user, warning.message);
}

/* They are gathered after the last frame's, with which they are then compared. */
static void gather_beams(vitr_lamps *lamps, const vitr_pass *pass)
{
	size_t count = 0, most = most_lamps(pass->gpu);
	vitr_beam *found = lamps->count > 0 ? lamps->beams + lamps->beam_count : NULL;
	lamps->sun = (vitr_beam){ 0 };
	for (size_t i = 0; i < lamps->count; i++) {
		vitr_beam beam = beam_of(&lamps->all[i], pass->light->exposure);
		if (isinf(beam.reach) && brightness(&beam) > brightness(&lamps->sun)) {
			vitr_beam dimmer = lamps->sun;
			lamps->sun = beam;
			beam = dimmer;
		}
		if (vitr_beam_shines(&beam))
			found[count++] = beam;
	}
	if (count > most) {
		keep_most_prominent(found, count, most, pass->view);
		warn_once(lamps, most);
		count = most;
	}
	lamps->lists_are_stale |= count != lamps->beam_count;
	for (size_t i = 0; i < count; i++) {
		lamps->lists_are_stale |= !same_shape(&found[i], &lamps->beams[i]);
		lamps->beams[i] = found[i];
	}
	lamps->beam_count = count;
}

static vitr_lamp_uniforms uniforms_of(const vitr_beam *beam, const vitr_view *view)
{
	bool directional = isinf(beam->reach), spot = beam->cos_outer >= -1;
	double position[3], axis[3];
	for (int i = 0; i < 3; i++)
		position[i] = directional ? -beam->axis[i] : beam->position[i] - view->eye[i];
	vitr_matrix_direction(position, &view->to_light, position);
	vitr_matrix_direction(axis, &view->to_light, beam->axis);
	double slope = spot ? 1 / fmax(beam->cos_inner - beam->cos_outer, 0.001) : 0;
	vitr_lamp_uniforms uniforms = {
		.position[3] = directional ? 0 : 1,
		.cone[3] = spot ? (float)(-beam->cos_outer * slope) : 1,
		.light[3] = (float)(1 / (beam->reach * beam->reach)),
	};
	for (int i = 0; i < 3; i++) {
		uniforms.position[i] = (float)position[i];
		uniforms.cone[i] = (float)(-axis[i] * slope);
		uniforms.light[i] = (float)beam->light[i];
	}
	return uniforms;
}

static bool upload_lists(vitr_lamps *lamps, vitr_gpu *gpu, vitr_error *error)
{
	enum { SIDE = VITR_LAMP_GRID_SIDE };
	vitr_sheet_desc desc = { { SIDE, SIDE }, .sampler = VITR_CLAMPED };
	desc.sampler.magnify = desc.sampler.minify = VITR_FILTER_NEAREST;
	if (!vitr_lamp_grid_build(&lamps->grid, lamps->beams, lamps->beam_count, &lamps->lit,
				  error) ||
	    (!vitr_sheet_is_live(gpu, &lamps->lists) &&
	     !vitr_sheet_create(gpu, &lamps->lists, &desc, error)))
		return false;
	int rows = (int)((lamps->grid.entry_count + SIDE - 1) / SIDE);
	vitr_sheet_write(gpu, &lamps->lists, (vitr_area){ 0, 0, SIDE, rows },
			 (const uint8_t *)lamps->grid.entries);
	lamps->lists_are_stale = false;
	return true;
}

bool vitr_lamps_prepare(vitr_lamps *lamps, const vitr_pass *pass, vitr_error *error)
{
	if (lamps->count > 0 &&
	    !(vitr_reserve(&lamps->beams, &lamps->beam_capacity,
			   lamps->count + VITR_MAX(lamps->count, lamps->beam_count),
			   sizeof(*lamps->beams), error) &&
	      vitr_reserve(&lamps->uniforms, &lamps->uniform_capacity, lamps->count,
			   sizeof(*lamps->uniforms), error)))
		return false;
	gather_beams(lamps, pass);
	if (!(vitr_lamps_features(lamps, pass->gpu) & VITR_FEATURE_NEAR_LAMPS)) {
		vitr_sheet_release(pass->gpu, &lamps->lists);
		vitr_lamp_grid_release(&lamps->grid);
		return true;
	}
	for (size_t i = 0; i < lamps->beam_count; i++)
		lamps->uniforms[i] = uniforms_of(&lamps->beams[i], pass->view);
	vitr_bounds lit = vitr_steady_bounds(pass->list, &VITR_IDENTITY);
	lamps->lists_are_stale |= !vitr_same_bytes(&lit, &lamps->lit, sizeof(lit)) ||
				  !vitr_sheet_is_live(pass->gpu, &lamps->lists);
	lamps->lit = lit;
	return !lamps->lists_are_stale || upload_lists(lamps, pass->gpu, error);
}

void vitr_lamps_release(vitr_lamps *lamps, vitr_gpu *gpu)
{
	vitr_sheet_release(gpu, &lamps->lists);
	vitr_lamp_grid_release(&lamps->grid);
	free(lamps->all);
	free(lamps->beams);
	free(lamps->uniforms);
}
