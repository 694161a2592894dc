#include <string.h>

#include "scene/bind.h"

/* Takes decoded positions to the world, or for instances, those that their rows have placed. */
static vitr_matrix world_matrix(const vitr_item *item)
{
	const vitr_matrix *placed = item->matrix;
	vitr_matrix world = item->instanced ? VITR_IDENTITY : *placed;
	vitr_matrix_point(&world.m[12], placed, item->batch->decoding->anchor);
	return world;
}

static void set_lit_placement(const vitr_view *view, const vitr_item *item,
			      const vitr_matrix *from_eye)
{
	const vitr_shader *shader = item->shader;
	vitr_matrix to_eye = { { 0 } }, normals = vitr_matrix_for_normals(from_eye);
	/* A shader that needs the point's place gets the way to the eye itself, and bends it. */
	bool parallel = view->orthographic && !shader->u_lens;
	if (shader->u_lens) {
		double ahead[3];
		vitr_matrix_direction(ahead, &view->to_light, view->ahead);
		float lens[4] = { [3] = view->orthographic ? 0 : 1 };
		for (int i = 0; i < 3 && view->orthographic; i++)
			lens[i] = (float)-ahead[i];
		vitr_uniform_set(shader->u_lens, lens, 4);
	}
	if (parallel)
		memcpy(&to_eye.m[12], view->ahead, sizeof(view->ahead));
	for (int i = 0; i < 15; i++) {
		to_eye.m[i] = parallel ? -to_eye.m[i] : -from_eye->m[i];
		/* The shader's cofactors turn a mirrored instance's normals inward. */
		if (item->instanced && item->mirrored)
			normals.m[i] = -normals.m[i];
	}
	vitr_uniform_set_product(shader->u_to_eye, &view->to_light, &to_eye);
	vitr_uniform_set_product(shader->u_normal_to_light, &view->to_light, &normals);
	vitr_uniform_set_product(shader->u_tangent_to_light, &view->to_light, from_eye);
	vitr_uniform_set_float(shader->u_handedness, item->mirrored ? -1 : 1);
}

void vitr_bind_placement(const vitr_view *view, const vitr_item *item)
{
	const vitr_shader *shader = item->shader;
	const vitr_chunk *decoding = item->batch->decoding;
	vitr_uniform_set(shader->vitr_grid, decoding->grid, 4);
	vitr_uniform_set(shader->vitr_uv_grid, decoding->uv_grid[0], 4);
	vitr_uniform_set(shader->vitr_uv2_grid, decoding->uv_grid[1], 4);

	vitr_matrix matrix = world_matrix(item);
	vitr_uniform_set_matrix(shader->vitr_to_world, &matrix);
	if (shader->vitr_normal_to_world) {
		vitr_matrix normals = vitr_matrix_for_normals(&matrix);
		vitr_uniform_set_matrix(shader->vitr_normal_to_world, &normals);
	}
	/* In doubles, so that floats only ever hold distances from the eye. */
	for (int axis = 0; axis < 3; axis++)
		matrix.m[12 + axis] -= view->eye[axis];
	vitr_uniform_set_product(shader->vitr_to_clip, &view->eye_to_clip, &matrix);
	if (!vitr_material_is_custom(item->material) && (shader->features & VITR_FEATURE_LIT))
		set_lit_placement(view, item, &matrix);
}
