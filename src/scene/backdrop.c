#include "scene/backdrop.h"

#include <vitrine/support.h>

static bool sees_glass(const vitr_draw_list *list)
{
	for (size_t i = 0; i < list->draw_count; i++)
		if (vitr_item_is_glass(list->draws[i].item))
			return true;
	return false;
}

/* Then the pass is made at once, so that nothing is compiled when the glass comes into view. */
static bool awaits_glass(const vitr_pass *pass)
{
	const vitr_draw_list *list = pass->list;
	if (!pass->gpu->videocore || list->rehearsed)
		return false;
	for (size_t i = 0; i < list->item_count; i++)
		if (vitr_item_is_glass(&list->items[i]))
			return true;
	return false;
}

static int choose_side(const vitr_gpu *gpu, vitr_size picture)
{
	static const int limits[] = {
		[VITR_QUALITY_LOW] = 512,
		[VITR_QUALITY_MEDIUM] = 1024,
		[VITR_QUALITY_HIGH] = 2048,
	};
	int side = 64;
	while (side < VITR_MAX(picture.width, picture.height) && side < limits[gpu->quality])
		side *= 2;
	return side;
}

bool vitr_backdrop_draw(vitr_pyramid *backdrop, vitr_pass pass, vitr_pass_fn *draw, void *user,
			vitr_error *error)
{
	if (!sees_glass(pass.list) && !awaits_glass(&pass))
		return true;
	if (!vitr_pyramid_ensure(pass.gpu, backdrop, choose_side(pass.gpu, pass.view->size), error))
		return false;
	pass.behind_glass = true;
	vitr_gpu_begin_pass(pass.gpu, &backdrop->target, pass.light->clear_color);
	draw(&pass, user);
	return vitr_pyramid_end_pass(pass.gpu, backdrop, error);
}
