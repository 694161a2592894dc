/*
 * One sheet for glyphs, shadows and small pictures, so that all of them share a draw. UV 0, 0 is
 * white, for shapes. When it fills, everything is evicted and the frame is built again.
 */
#ifndef VITR_CANVAS_ATLAS_H
#define VITR_CANVAS_ATLAS_H

#include "canvas/area.h"
#include "gpu/sheet.h"

enum { VITR_UV_ONE = 32768, VITR_ATLAS_SHELVES = 256 };

/* The first word is never zero. */
typedef struct vitr_tile_key {
	uint64_t words[2];
} vitr_tile_key;

/* The top byte of the second word. */
enum { VITR_TILE_GLYPH, VITR_TILE_SHADOW, VITR_TILE_IMAGE };

typedef struct vitr_tile {
	vitr_tile_key key;
	uint16_t x, y, width, height;
	int16_t left, top; /* a glyph's, from its origin */
	bool color;	   /* a glyph has its own */
} vitr_tile;

typedef struct vitr_atlas {
	vitr_gpu *gpu;
	vitr_sheet sheet;
	int side, limit;
	bool full;
	unsigned builds; /* since it was last emptied */
	struct vitr_shelf {
		int y, height, used;
	} shelves[VITR_ATLAS_SHELVES];
	int shelf_count;
	vitr_tile *tiles; /* a hash table */
	size_t tile_count, tile_capacity;
	uint8_t *pixels; /* for the tile being made */
	size_t pixel_capacity;
} vitr_atlas;

void vitr_atlas_release(vitr_atlas *atlas);

/* Before each build. Makes the sheet if there is none. */
bool vitr_atlas_begin(vitr_atlas *atlas, vitr_error *error);

/*
 * After a build that found it full: evicts all, and grows if it fills often. Returns whether that
 * makes more room than the failed build had.
 */
bool vitr_atlas_evict(vitr_atlas *atlas);

/* The slot that holds `key`, or the empty one where it would go. */
static inline vitr_tile *vitr_atlas_slot(const vitr_atlas *atlas, vitr_tile_key key)
{
	uint64_t mixed = (key.words[0] ^ key.words[1] * 0xff51afd7ed558ccdU) * 0x9e3779b97f4a7c15U;
	for (size_t i = (size_t)(mixed >> 40);; i++) {
		vitr_tile *tile = &atlas->tiles[i & (atlas->tile_capacity - 1)];
		if (tile->key.words[0] == 0 ||
		    (tile->key.words[0] == key.words[0] && tile->key.words[1] == key.words[1]))
			return tile;
	}
}

/* Tiles last until the next is added. */
static inline const vitr_tile *vitr_atlas_find(const vitr_atlas *atlas, vitr_tile_key key)
{
	const vitr_tile *tile = vitr_atlas_slot(atlas, key);
	return tile->key.words[0] ? tile : NULL;
}

/* NULL if memory ran out, or if the atlas is now `full`. Its pixels are undefined. */
vitr_tile *vitr_atlas_add(vitr_atlas *atlas, vitr_tile_key key, vitr_size size, vitr_error *error);

/* Zeroed RGBA for a tile of this size; fill it in, add the tile, then upload. */
uint8_t *vitr_atlas_pixels(vitr_atlas *atlas, vitr_size size, vitr_error *error);
void vitr_atlas_upload(vitr_atlas *atlas, const vitr_tile *tile);

/* For one texel. */
static inline unsigned vitr_atlas_uv_step(const vitr_atlas *atlas)
{
	return VITR_UV_ONE / (unsigned)atlas->side;
}

#endif
