#include "canvas/atlas.h"

#include <vitrine/support.h>

enum {
	FIRST_SIDE = 256,
	FIRST_TILES = 512,
	WHITE_SIDE = 4,
	RESTFUL_BUILDS = 300, /* filling sooner than this is thrashing */
};

void vitr_atlas_release(vitr_atlas *atlas)
{
	vitr_sheet_release(atlas->gpu, &atlas->sheet);
	free(atlas->tiles);
	free(atlas->pixels);
}

static void empty(vitr_atlas *atlas)
{
	memset(atlas->tiles, 0, atlas->tile_capacity * sizeof(vitr_tile));
	atlas->tile_count = 0;
	atlas->shelves[0] = (struct vitr_shelf){ 0, WHITE_SIDE, WHITE_SIDE };
	atlas->shelf_count = 1;
	atlas->full = false;
	atlas->builds = 0;
}

static bool grow_table(vitr_atlas *atlas, vitr_error *error)
{
	vitr_tile *old = atlas->tiles;
	size_t old_capacity = atlas->tile_capacity,
	       capacity = VITR_MAX(2 * old_capacity, FIRST_TILES);
	vitr_tile *tiles = vitr_alloc(capacity, sizeof(*tiles), error);
	if (!tiles)
		return false;
	atlas->tiles = tiles;
	atlas->tile_capacity = capacity;
	for (size_t i = 0; i < old_capacity; i++)
		if (old[i].key.words[0])
			*vitr_atlas_slot(atlas, old[i].key) = old[i];
	free(old);
	return true;
}

bool vitr_atlas_begin(vitr_atlas *atlas, vitr_error *error)
{
	if (!atlas->tiles && !grow_table(atlas, error))
		return false;
	atlas->side = VITR_MAX(atlas->side, FIRST_SIDE);
	if (!vitr_sheet_is_live(atlas->gpu, &atlas->sheet) ||
	    atlas->sheet.size.width != atlas->side) {
		vitr_sheet_desc desc = { { atlas->side, atlas->side }, .sampler = VITR_CLAMPED };
		if (!vitr_sheet_create(atlas->gpu, &atlas->sheet, &desc, error))
			return false;
		uint8_t white[4 * WHITE_SIDE * WHITE_SIDE];
		memset(white, 255, sizeof(white));
		vitr_sheet_write(atlas->gpu, &atlas->sheet,
				 (vitr_area){ 0, 0, WHITE_SIDE, WHITE_SIDE }, white);
		empty(atlas);
	}
	atlas->builds += atlas->builds < RESTFUL_BUILDS;
	return true;
}

bool vitr_atlas_evict(vitr_atlas *atlas)
{
	bool grows = atlas->builds < RESTFUL_BUILDS && 2 * atlas->side <= atlas->limit;
	bool held_others = atlas->builds > 1;
	atlas->side *= grows ? 2 : 1;
	empty(atlas);
	return grows || held_others;
}

static struct vitr_shelf *find_shelf(vitr_atlas *atlas, vitr_size size)
{
	int height = (size.height + 3) & ~3;
	struct vitr_shelf *best = NULL, *end = atlas->shelves + atlas->shelf_count;
	for (struct vitr_shelf *shelf = atlas->shelves; shelf < end; shelf++)
		if (shelf->height >= height && shelf->used + size.width <= atlas->side &&
		    (!best || shelf->height < best->height))
			best = shelf;
	int y = end[-1].y + end[-1].height;
	bool can_open = atlas->shelf_count < VITR_ATLAS_SHELVES && y + height <= atlas->side &&
			size.width <= atlas->side;
	if (!can_open || (best && best->height <= height + height / 2))
		return best;
	*end = (struct vitr_shelf){ y, height, 0 };
	atlas->shelf_count++;
	return end;
}

vitr_tile *vitr_atlas_add(vitr_atlas *atlas, vitr_tile_key key, vitr_size size, vitr_error *error)
{
	struct vitr_shelf *shelf = find_shelf(atlas, size);
	if (!shelf) {
		atlas->full = true;
		vitr_error_set(
			error, VITR_ERROR_INPUT,
			"the frame has more glyphs and shadows than an atlas of %d pixels holds",
			atlas->side);
		return NULL;
	}
	if (2 * (atlas->tile_count + 1) > atlas->tile_capacity && !grow_table(atlas, error))
		return NULL;
	vitr_tile *tile = vitr_atlas_slot(atlas, key);
	*tile = (vitr_tile){ key, (uint16_t)shelf->used, (uint16_t)shelf->y,
			     .width = (uint16_t)size.width, .height = (uint16_t)size.height };
	shelf->used += size.width;
	atlas->tile_count++;
	return tile;
}

uint8_t *vitr_atlas_pixels(vitr_atlas *atlas, vitr_size size, vitr_error *error)
{
	size_t count = (size_t)size.width * (size_t)size.height;
	if (!vitr_reserve(&atlas->pixels, &atlas->pixel_capacity, count, 4, error))
		return NULL;
	return memset(atlas->pixels, 0, 4 * count);
}

void vitr_atlas_upload(vitr_atlas *atlas, const vitr_tile *tile)
{
	vitr_sheet_write(atlas->gpu, &atlas->sheet,
			 (vitr_area){ tile->x, tile->y, tile->width, tile->height }, atlas->pixels);
}
