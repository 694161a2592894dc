/* Which of a model's textures go to the GPU, and how large. */
#include <vitrine/support.h>

#include "scene/load.h"
#include "scene/material_features.h"

enum { LEAST_PIXELS = 16 * 16 }; /* below this, shrinking saves nothing worth having */

static const size_t budgets_mib[] = {
	[VITR_QUALITY_LOW] = 32, /* half of what VideoCore IV has by default */
	[VITR_QUALITY_MEDIUM] = 192,
	[VITR_QUALITY_HIGH] = 768,
};

vitr_material_desc vitr_load_material(const vitr_load *load, size_t index)
{
	const vitr_asset_material *source = &load->materials[index];
	vitr_material_desc desc = source->desc;
	for (int slot = 0; slot < VITR_MAP_COUNT; slot++)
		if (source->textures[slot] != VITR_NONE)
			desc.maps[slot].texture = load->textures[source->textures[slot]];
	return desc;
}

/* Returns how many it marks. */
static size_t mark_uses(const vitr_load *load, bool (*used)[VITR_USES])
{
	size_t count = 0;
	for (size_t i = 0; i < load->material_count; i++) {
		vitr_material_desc desc = vitr_load_material(load, i);
		for (vitr_map_slot slot = 0; slot < VITR_MAP_COUNT; slot++) {
			if (!desc.maps[slot].texture || !vitr_map_is_read(load->gpu, &desc, slot))
				continue;
			bool *mark = &used[load->materials[i].textures[slot]][vitr_map_use(slot)];
			count += !*mark;
			*mark = true;
		}
	}
	return count;
}

static size_t pixels_of(const vitr_levels *levels)
{
	return (size_t)levels->size.width * (size_t)levels->size.height;
}

static size_t bytes_of(const vitr_levels *levels)
{
	bool mipmapped = levels->texture->sampler.mipmaps != VITR_MIPMAPS_NONE;
	return vitr_sheet_bytes(&(vitr_sheet){ .size = levels->size, .mipmapped = mipmapped });
}

/* The largest first. Among equals, a softer colour map shows more, so those come last. */
static int compare_maps(const void *left, const void *right)
{
	const vitr_levels *a = *(const vitr_levels *const *)left;
	const vitr_levels *b = *(const vitr_levels *const *)right;
	if (pixels_of(a) != pixels_of(b))
		return pixels_of(a) > pixels_of(b) ? -1 : 1;
	if (a->use != b->use)
		return a->use == VITR_USE_DATA ? -1 : 1;
	return a < b ? -1 : a > b;
}

static void shrink_to_fit(vitr_levels **all, size_t count, uint64_t budget)
{
	uint64_t total = 0;
	for (size_t i = 0; i < count; i++)
		total += bytes_of(all[i]);
	while (total > budget) {
		qsort(all, count, sizeof(vitr_levels *), compare_maps);
		size_t largest = pixels_of(all[0]);
		if (largest <= LEAST_PIXELS)
			return;
		/* Those that are still larger than any that this round has halved. */
		for (size_t i = 0; i < count && total > budget && pixels_of(all[i]) > largest / 2;
		     i++) {
			vitr_levels *levels = all[i];
			total -= bytes_of(levels);
			levels->texture->halvings[levels->use]++;
			*levels = vitr_levels_plan(levels->texture, levels->use);
			total += bytes_of(levels);
		}
	}
}

/* Under a limit on all GPU memory, half of what is left stays for geometry and targets. */
static size_t budget_of(const vitr_load *load)
{
	const vitr_gpu *gpu = load->gpu;
	if (load->desc.texture_budget_bytes)
		return load->desc.texture_budget_bytes;
	return VITR_MIN(budgets_mib[gpu->quality] << 20, (gpu->budget_bytes - gpu->held_bytes) / 2);
}

bool vitr_load_plan_maps(vitr_load *load, vitr_error *error)
{
	bool(*used)[VITR_USES] = vitr_alloc(load->texture_count, sizeof(*used), error);
	size_t count = used ? mark_uses(load, used) : 0;
	vitr_levels **all = vitr_alloc(count, sizeof(vitr_levels *), error);
	load->maps = vitr_alloc(count, sizeof(*load->maps), error);
	bool ok = used && all && load->maps;
	for (size_t i = 0; ok && i < load->texture_count; i++) {
		for (vitr_texture_use use = 0; use < VITR_USES; use++) {
			if (!used[i][use])
				continue;
			vitr_levels *levels = &load->maps[load->map_count].levels;
			*levels = vitr_levels_plan(load->textures[i], use);
			all[load->map_count++] = levels;
		}
	}
	if (ok && load->map_count > 0)
		shrink_to_fit(all, load->map_count, budget_of(load));
	free(used);
	free(all);
	return ok;
}
