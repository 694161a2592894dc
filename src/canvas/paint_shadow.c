/*
 * A shadow is one blurred corner in the atlas, mirrored four ways and stretched between.
 * Where its radii differ, each quarter is cut from the shadow that its own radius gives.
 */
#include "canvas/painter.h"

enum { STEPS = 8 }; /* to a texel, of the lengths in a key */

/* In texels. Past `half`, a box's side is too far to change the corner, so larger boxes share it.
 */
struct corner {
	float half[2], radius, sigma;
};

static float normal_share(float deviations)
{
	return 0.5F * erfcf(-deviations * (float)M_SQRT1_2);
}

/* The blur is exact along each row of the box, and summed over the rows. */
static float darkness(const struct corner *corner, float x, float y)
{
	enum { ROWS = 16 };
	float sigma = corner->sigma, radius = corner->radius, sum = 0;
	float top = fmaxf(y - 3.5F * sigma, -corner->half[1]),
	      bottom = fminf(y + 3.5F * sigma, corner->half[1]);
	float height = (bottom - top) / ROWS, before = normal_share((top - y) / sigma);
	for (int i = 0; i < ROWS && height > 0; i++) {
		float row = top + ((float)i + 0.5F) * height;
		float after = normal_share((row + height / 2 - y) / sigma);
		float into = fmaxf(fabsf(row) - (corner->half[1] - radius), 0);
		float reach =
			corner->half[0] - radius + sqrtf(fmaxf(radius * radius - into * into, 0));
		sum += (after - before) *
		       (normal_share((reach - x) / sigma) - normal_share((-reach - x) / sigma));
		before = after;
	}
	return fminf(sum * 1.0005F, 1);
}

/* Texel i is i from the middle of the box, and the last is blank. */
static const vitr_tile *make_tile(vitr_painter *painter, const struct corner *corner,
				  vitr_tile_key key)
{
	vitr_size size = { (int)ceilf(corner->half[0] + 3 * corner->sigma) + 1,
			   (int)ceilf(corner->half[1] + 3 * corner->sigma) + 1 };
	uint8_t *pixels = vitr_atlas_pixels(&painter->atlas, size, painter->error);
	const vitr_tile *tile =
		pixels ? vitr_atlas_add(&painter->atlas, key, size, painter->error) : NULL;
	if (!tile)
		return NULL;
	for (int y = 0; y < size.height - 1; y++)
		for (int x = 0; x < size.width - 1; x++)
			memset(pixels + 4 * (size_t)(y * size.width + x),
			       vitr_byte(255 * darkness(corner, (float)x, (float)y)), 4);
	vitr_atlas_upload(&painter->atlas, tile);
	return tile;
}

/* Rounds it for the key, so that a key always means the same pixels. */
static uint64_t key_field(float *length)
{
	float steps = rintf(*length * STEPS);
	*length = steps / STEPS;
	return (uint64_t)steps;
}

/* Four lines across each axis, with the UV at each. */
struct grid {
	float middle[2], stops[2][4];
	uint16_t uvs[2][4];
};

static void fill_grid(vitr_room *room, const struct grid *grid, vitr_rgba8 color)
{
	static const uint8_t cell[] = { 0, 1, 4, 4, 1, 5 };
	for (unsigned i = 0; i < 16; i++) {
		room->vertices[i] =
			(vitr_canvas_vertex){ { grid->stops[0][i % 4], grid->stops[1][i / 4], 1 },
					      { grid->uvs[0][i % 4], grid->uvs[1][i / 4] },
					      .shape = { 0, 0, 255 } };
		memcpy(room->vertices[i].color, color.bytes, sizeof(color));
		for (unsigned k = 0; i % 4 < 3 && i / 4 < 3 && k < 6; k++)
			*room->indices++ = (uint16_t)(room->base + i + cell[k]);
	}
}

static bool make_grid(vitr_painter *painter, const vitr_appearance *figure, float radius,
		      struct grid *grid)
{
	const vitr_path_box *box = &figure->box;
	const float low[] = { box->left, box->top }, high[] = { box->right, box->bottom };
	const float half[] = { (box->right - box->left) / 2, (box->bottom - box->top) / 2 };
	/* No sharper than an edge is smoothed, and no finer than the blur needs. */
	float pixel = 1 / fmaxf(vitr_transform_scale(&figure->transform, *box), 1e-3F);
	float sigma = fmaxf(figure->shadow.sigma, 0.3F * pixel);
	float texel = fmaxf(fmaxf(pixel / 2, sigma / 5),
			    (radius + 6 * sigma) / (painter->tile_limit / 4));

	struct corner corner = { .radius = radius / texel, .sigma = fmaxf(sigma / texel, 0.25F) };
	uint64_t fields = key_field(&corner.radius) << 16 | key_field(&corner.sigma);
	for (int axis = 0; axis < 2; axis++) {
		corner.half[axis] = fminf(half[axis] / texel, corner.radius + 3 * corner.sigma);
		fields = fields << 16 | key_field(&corner.half[axis]);
	}
	vitr_tile_key key = { { fields, (uint64_t)VITR_TILE_SHADOW << 56 } };
	const vitr_tile *tile = vitr_atlas_find(&painter->atlas, key);
	tile = tile ? tile : make_tile(painter, &corner, key);
	if (!tile)
		return false;

	unsigned step = vitr_atlas_uv_step(&painter->atlas);
	for (int axis = 0; axis < 2; axis++) {
		unsigned first = axis ? tile->y : tile->x,
			 length = (axis ? tile->height : tile->width) - 1U;
		/* From the edges: the middle of a very long box is too coarse to measure from. */
		float inner = fminf(corner.half[axis] * texel, half[axis]),
		      outer = inner - (float)length * texel;
		float middle = grid->middle[axis] = low[axis] + half[axis];
		for (int i = 0; i < 4; i++) {
			bool outside = i == 0 || i == 3;
			float inset = outside ? outer : inner;
			grid->stops[axis][i] = inset == half[axis] ? middle
					       : i < 2		   ? low[axis] + inset
								   : high[axis] - inset;
			grid->uvs[axis][i] =
				(uint16_t)((first + (outside ? length : 0)) * step + step / 2);
		}
	}
	return true;
}

/* Folds the lines of the other half onto the middle. */
static void keep_half(struct grid *grid, int axis, bool second)
{
	int inner = second ? 1 : 2, outer = second ? 0 : 3;
	grid->stops[axis][inner] = grid->stops[axis][outer] = grid->middle[axis];
	grid->uvs[axis][outer] = grid->uvs[axis][inner];
}

bool vitr_paint_shadow(vitr_painter *painter, const vitr_command *command)
{
	const vitr_appearance *figure = &command->figure;
	const float *radii = figure->shadow.radii;
	bool even = vitr_same_bytes(radii, radii + 1, 3 * sizeof(float));
	vitr_batches_use(&painter->batches, &painter->atlas.sheet);
	if (!vitr_brush_load(&painter->brush, painter->frame, command, &figure->transform, NULL))
		return false;
	for (int corner = 0; corner < (even ? 1 : 4); corner++) {
		struct grid grid;
		vitr_room room;
		if (!make_grid(painter, figure, radii[corner], &grid) ||
		    !vitr_brush_open(&painter->brush, 16, 54, &room))
			return false;
		if (!even) {
			keep_half(&grid, 0, corner == 1 || corner == 2);
			keep_half(&grid, 1, corner >= 2);
		}
		fill_grid(&room, &grid, figure->color);
		if (!vitr_brush_close(&painter->brush))
			return false;
	}
	return true;
}
