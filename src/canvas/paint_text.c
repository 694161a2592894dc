#include "canvas/painter.h"
#include "canvas/path/plane.h"

enum {
	PHASES = 4,	  /* places for a glyph within a pixel */
	PHASED_SIZE = 96, /* larger glyphs are put on whole pixels, and so drawn once */
	SIZE_STEPS = 16,  /* to a pixel, of the sizes that bitmaps are made at */
	GLYPHS_AT_ONCE = 256,
};

/* How one command's glyphs get to the picture. */
struct setting {
	bool upright; /* only moved and evenly scaled, so bitmaps can lie on pixels */
	float scale;  /* pixels for one of the layout's */
	float x, y;   /* of the layout, in those pixels */
	vitr_rgba8 ink, alpha;
	int uv_step;
};

struct quads {
	struct quad {
		vitr_path_box box;
		uint16_t uv[4];
		vitr_rgba8 color;
	} list[GLYPHS_AT_ONCE];
	size_t count;
};

/* With a blank border, so that filtering never reaches a neighbour. */
static const vitr_tile *make_tile(vitr_painter *painter, const vitr_glyph_layout *layout,
				  const vitr_glyph *glyph, vitr_tile_key key, float scale,
				  unsigned phase)
{
	vitr_glyph_bitmap bitmap;
	if (!vitr_glyph_render(layout->fonts, glyph->font, glyph->id, scale, (float)phase / PHASES,
			       &bitmap, painter->error))
		return NULL;
	vitr_size size = { bitmap.width + 2, bitmap.height + 2 };
	uint8_t *pixels = vitr_atlas_pixels(&painter->atlas, size, painter->error);
	vitr_tile *tile =
		pixels ? vitr_atlas_add(&painter->atlas, key, size, painter->error) : NULL;
	if (!tile)
		return NULL;
	size_t width = (size_t)bitmap.width;
	for (size_t y = 0; width > 0 && y < (size_t)bitmap.height; y++) {
		uint8_t *row = pixels + 4 * ((y + 1) * (width + 2) + 1);
		if (bitmap.color)
			memcpy(row, bitmap.pixels + 4 * y * width, 4 * width);
		for (size_t x = 0; !bitmap.color && x < width; x++)
			memset(row + 4 * x, bitmap.pixels[y * width + x], 4);
	}
	tile->left = (int16_t)(bitmap.left - 1);
	tile->top = (int16_t)(bitmap.top - 1);
	tile->color = bitmap.color;
	vitr_atlas_upload(&painter->atlas, tile);
	return tile;
}

/*
 * A bitmap on whole pixels can be cut to those that are wanted, and looks no different there,
 * unless a clip cuts it again and rounds its UVs.
 */
static void add_cut(struct quads *quads, vitr_area wanted, const vitr_tile *tile, int x, int y,
		    const struct setting *setting)
{
	vitr_area area = vitr_area_meet(
		(vitr_area){ x + 1, y + 1, tile->width - 2, tile->height - 2 }, wanted);
	if (vitr_area_empty(area))
		return;
	int step = setting->uv_step;
	int u = (tile->x + area.x - x) * step, v = (tile->y + area.y - y) * step;
	quads->list[quads->count++] =
		(struct quad){ vitr_area_box(area),
			       { (uint16_t)u, (uint16_t)v, (uint16_t)(u + area.width * step),
				 (uint16_t)(v + area.height * step) },
			       tile->color ? setting->alpha : setting->ink };
}

/* Half of the tile's border is enough to filter into. */
static void add_filtered(struct quads *quads, const vitr_tile *tile, float x, float y, float texel,
			 const struct setting *setting)
{
	int width = tile->width - 1, height = tile->height - 1, step = setting->uv_step;
	int u = tile->x * step + step / 2, v = tile->y * step + step / 2;
	x += ((float)tile->left + 0.5F) * texel;
	y += ((float)tile->top + 0.5F) * texel;
	quads->list[quads->count++] =
		(struct quad){ { x, y, x + (float)width * texel, y + (float)height * texel },
			       { (uint16_t)u, (uint16_t)v, (uint16_t)(u + width * step),
				 (uint16_t)(v + height * step) },
			       tile->color ? setting->alpha : setting->ink };
}

static bool add_glyph(vitr_painter *painter, const vitr_glyph_layout *layout,
		      const vitr_glyph *glyph, const struct setting *setting, struct quads *quads)
{
	float size = vitr_font_size(glyph->font), pixels = size * setting->scale;
	bool stretched = pixels > painter->tile_limit, snaps = setting->upright && !stretched;
	unsigned steps =
		(unsigned)vitr_floor(VITR_MIN(pixels, painter->tile_limit) * SIZE_STEPS + 0.5F);
	steps = VITR_MAX(steps, 1);
	float x = setting->x + glyph->x * setting->scale,
	      y = setting->y + glyph->y * setting->scale;
	unsigned phase = 0;
	if (snaps) {
		int places = pixels < PHASED_SIZE ? vitr_floor(x * PHASES + 0.5F)
						  : PHASES * vitr_floor(x + 0.5F);
		phase = (unsigned)places % PHASES;
		x = (float)(places - (int)phase) / PHASES;
		y = (float)vitr_floor(y + 0.5F);
	}

	vitr_tile_key key = { { glyph->font | (uint64_t)glyph->id << 32,
				(uint64_t)VITR_TILE_GLYPH << 56 | steps << 2 | phase } };
	const vitr_tile *tile = vitr_atlas_find(&painter->atlas, key);
	if (!tile)
		tile = make_tile(painter, layout, glyph, key, (float)steps / SIZE_STEPS / size,
				 phase);
	if (!tile)
		return false;
	if (snaps)
		add_cut(quads, painter->brush.direct ? painter->wanted : VITR_EVERYWHERE, tile,
			(int)x + tile->left, (int)y + tile->top, setting);
	else
		add_filtered(quads, tile, x, y, stretched ? pixels * SIZE_STEPS / (float)steps : 1,
			     setting);
	return true;
}

static bool paint_quads(vitr_brush *brush, const struct quads *quads)
{
	vitr_room room;
	if (quads->count == 0)
		return true;
	if (!vitr_brush_open(brush, 4 * quads->count, 6 * quads->count, &room))
		return false;
	for (const struct quad *quad = quads->list; quad < quads->list + quads->count; quad++)
		vitr_room_quad(&room, quad->box, quad->uv, quad->color);
	return vitr_brush_close(brush);
}

/* Also gives the transform that is left for the brush. */
static struct setting setting_for(const vitr_appearance *figure, vitr_transform *rest)
{
	const float *m = figure->transform.m;
	uint8_t alpha = figure->color.bytes[3];
	struct setting setting = {
		.upright = vitr_transform_is_upright(&figure->transform) && m[0] == m[4],
		.scale = m[0],
		.x = m[0] * figure->text.x + m[2],
		.y = m[4] * figure->text.y + m[5],
		.ink = figure->color,
		.alpha = { { alpha, alpha, alpha, alpha } },
	};
	*rest = VITR_UNMOVED;
	if (setting.upright)
		return setting;
	/* A few sizes serve a whole animation; a little too large keeps turned text sharp. */
	float scale = fmaxf(vitr_transform_scale(&figure->transform, figure->box), 1e-3F);
	setting.scale = exp2f(ceilf(2 * log2f(scale) + 0.25F) / 2);
	setting.x = setting.y = 0;
	float back = 1 / setting.scale;
	*rest = vitr_transform_multiply(
		&figure->transform,
		&(vitr_transform){ { back, 0, figure->text.x, 0, back, figure->text.y, 0, 0, 1 } });
	return setting;
}

/* A long text that scrolls is mostly out of sight, and would flood the atlas. */
static bool is_wanted(const vitr_glyph *glyph, const struct setting *setting,
		      const vitr_transform *rest, vitr_area wanted)
{
	float scale = setting->scale;
	vitr_path_box box = { setting->x + glyph->ink.left * scale,
			      setting->y + glyph->ink.top * scale,
			      setting->x + glyph->ink.right * scale,
			      setting->y + glyph->ink.bottom * scale };
	box = vitr_box_grow(box, VITR_INK_MARGIN + 2 +
					 VITR_STRETCH_MARGIN * vitr_font_size(glyph->font) * scale);
	if (!setting->upright)
		return vitr_areas_overlap(vitr_transform_bounds(rest, box), wanted);
	vitr_path_box seen = vitr_area_box(wanted);
	return box.left < seen.right && box.right > seen.left && box.top < seen.bottom &&
	       box.bottom > seen.top;
}

bool vitr_paint_text(vitr_painter *painter, const vitr_command *command)
{
	const vitr_glyph_layout *layout = command->layout;
	vitr_transform rest;
	struct setting setting = setting_for(&command->figure, &rest);
	setting.uv_step = (int)vitr_atlas_uv_step(&painter->atlas);
	vitr_area wanted = vitr_area_meet(command->bounds, painter->wanted);
	/* Bounds that were cut short, by a clip or by the picture, say nothing of the rest. */
	bool whole = command->clip == VITR_NO_DATA && wanted.x > 0 && wanted.y > 0 &&
		     vitr_same_bytes(&wanted, &command->bounds, sizeof(wanted));
	vitr_batches_use(&painter->batches, &painter->atlas.sheet);
	if (!vitr_brush_load(&painter->brush, painter->frame, command, &rest, NULL))
		return false;

	for (size_t next = 0; next < layout->glyph_count;) {
		struct quads quads;
		quads.count = 0;
		for (; next < layout->glyph_count && quads.count < GLYPHS_AT_ONCE; next++) {
			const vitr_glyph *glyph = &layout->glyphs[next];
			if ((whole || is_wanted(glyph, &setting, &rest, wanted)) &&
			    !add_glyph(painter, layout, glyph, &setting, &quads))
				return false;
		}
		if (!paint_quads(&painter->brush, &quads))
			return false;
	}
	return true;
}
