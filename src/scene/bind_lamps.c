#include "scene/bind.h"
#include "scene/lamps.h"
#include "scene/sun_shadow.h"

static void bind_sun(const vitr_pass *pass, const vitr_shader *shader)
{
	const vitr_beam *sun = &pass->lamps->sun;
	/* One that is hidden still needs a direction, or its BRDF would not be a number. */
	double axis[3] = { 0, -1, 0 };
	if (vitr_beam_shines(sun))
		vitr_matrix_direction(axis, &pass->view->to_light, sun->axis);
	float values[6];
	for (int i = 0; i < 3; i++) {
		values[i] = (float)-axis[i];
		values[3 + i] = (float)sun->light[i];
	}
	vitr_uniform_set(shader->u_sun, values, 6);
}

static void bind_grid(const vitr_pass *pass, const vitr_shader *shader)
{
	const vitr_lamps *lamps = pass->lamps;
	const vitr_lamp_grid *grid = &lamps->grid;
	vitr_matrix to_cell = VITR_IDENTITY, to_world = vitr_view_from_light(pass->view);
	float cells[6], stride = 1;
	for (size_t axis = 0; axis < 3; axis++) {
		to_cell.m[5 * axis] = 1 / grid->cell_size;
		to_cell.m[12 + axis] = -grid->corner[axis] / grid->cell_size;
		cells[axis] = (float)grid->counts[axis] - 0.5F;
		cells[3 + axis] = stride;
		stride *= (float)grid->counts[axis];
	}
	vitr_uniform_set_product(shader->u_to_lamp_cell, &to_cell, &to_world);
	vitr_uniform_set(shader->u_lamp_cells, cells, 6);
	if (lamps->beam_count > 0)
		vitr_uniform_set(shader->u_lamps, (const float *)lamps->uniforms,
				 lamps->beam_count * (sizeof(*lamps->uniforms) / sizeof(float)));
	vitr_uniform_bind_sheet(pass->gpu, shader->u_lamp_lists, &lamps->lists);
}

void vitr_bind_lamps(const vitr_pass *pass, const vitr_item *item)
{
	const vitr_shader *shader = item->shader;
	if (pass->last && pass->last->shader == shader)
		return;
	if (shader->u_sun)
		bind_sun(pass, shader);
	if (shader->u_shadow_map)
		vitr_sun_shadow_bind(pass->lamps->shadow, pass, shader);
	if (shader->u_lamps)
		bind_grid(pass, shader);
}
