#include "scene/lighting_bake.h"

#include "scene/lighting_lobe.h"
#include "scene/lighting_sphere.h"

/* One tile of a map. */
typedef struct tile {
	uint8_t *pixels;
	int side;
	float scale;
} tile;

/* Up to `scale`, rgb alone gives the value; above it, a falls as little as it can. */
static void encode(const tile *out, int x, int y, const float rgb[3])
{
	float root[3];
	float largest = 1;
	for (int c = 0; c < 3; c++) {
		root[c] = sqrtf(rgb[c] / out->scale);
		largest = VITR_MAX(largest, root[c]);
	}
	int divisor = VITR_MAX((int)(255 / largest), 1);
	/* Light beyond the range keeps its hue. */
	float factor = VITR_MIN((float)divisor, 255 / largest);
	uint8_t *texel = out->pixels + (ptrdiff_t)(y * out->side + x) * 4;
	for (int c = 0; c < 3; c++)
		texel[c] = (uint8_t)lrintf(root[c] * factor);
	texel[3] = (uint8_t)divisor;
}

/* `x` and `y` are in texels from the tile's corner. */
static vitr_octahedral place_in_tile(const tile *out, float x, float y)
{
	float half = 0.5F * (float)out->side;
	float stretch = (float)VITR_TILE_UNIT / (VITR_TILE_UNIT - 2) / half;
	return vitr_octahedral_wrap(
		(vitr_octahedral){ (x - half) * stretch, (y - half) * stretch });
}

/* Within 0.001 degrees, and several times as fast as libm's. */
static float quick_atan2(float y, float x)
{
	float small = VITR_MIN(fabsf(x), fabsf(y));
	float large = VITR_MAX(fabsf(x), fabsf(y));
	float t = large > 0 ? small / large : 0;
	float s = t * t;
	/* Abramowitz and Stegun, 4.4.47. */
	float angle =
		t * (0.9998660F +
		     s * (-0.3302995F + s * (0.1801410F + s * (-0.0851330F + s * 0.0208351F))));
	angle = fabsf(y) > fabsf(x) ? 0.5F * VITR_PI_F - angle : angle;
	return copysignf(x < 0 ? VITR_PI_F - angle : angle, y);
}

static void look_at_panorama(const vitr_hdr_image *panorama, vitr_octahedral at, float rgb[3])
{
	float d[3];
	vitr_octahedral_direction(at, d);
	float u = 0.5F + quick_atan2(d[2], d[0]) * (0.5F / VITR_PI_F);
	float v = quick_atan2(sqrtf(d[0] * d[0] + d[2] * d[2]), d[1]) * (1 / VITR_PI_F);
	vitr_hdr_sample(panorama, u * (float)panorama->size.width - 0.5F,
			v * (float)panorama->size.height - 0.5F, rgb);
}

static void average_texel(const vitr_hdr_image *panorama, const tile *out, int x, int y,
			  int samples)
{
	float step = 1 / (float)samples;
	float mean[3] = { 0 };
	for (int down = 0; down < samples; down++) {
		for (int across = 0; across < samples; across++) {
			float rgb[3];
			look_at_panorama(panorama,
					 place_in_tile(out,
						       (float)x + ((float)across + 0.5F) * step,
						       (float)y + ((float)down + 0.5F) * step),
					 rgb);
			for (int c = 0; c < 3; c++)
				mean[c] += rgb[c] * step * step;
		}
	}
	encode(out, x, y, mean);
}

static void fill_sharp_tile(const vitr_hdr_image *panorama, const tile *out)
{
	int samples = (panorama->size.height - 1) / out->side + 1;
	for (int y = 0; y < out->side; y++)
		for (int x = 0; x < out->side; x++)
			average_texel(panorama, out, x, y, samples);
}

/* The inverse of the shader's choice of level. */
static float roughness_of_level(int level)
{
	return 1.5F - sqrtf(2.25F - 2 * (float)level / (VITR_ROUGHNESS_LEVELS - 1));
}

static void gather_at(vitr_light_tree *tree, vitr_octahedral at, float roughness, float rgb[3])
{
	float axis[3];
	vitr_octahedral_direction(at, axis);
	vitr_light_tree_gather(tree, axis, roughness, rgb);
}

static void fill_tile_by_texel(vitr_light_tree *tree, float roughness, const tile *out)
{
	for (int y = 0; y < out->side; y++) {
		for (int x = 0; x < out->side; x++) {
			float rgb[3];
			gather_at(tree, place_in_tile(out, (float)x + 0.5F, (float)y + 0.5F),
				  roughness, rgb);
			encode(out, x, y, rgb);
		}
	}
}

/* A wide lobe is worked out on a coarser grid, whose outer points lie on the square's edge. */
static bool fill_tile_by_grid(vitr_light_tree *tree, float roughness, int cells, const tile *out,
			      vitr_error *error)
{
	size_t side = (size_t)cells + 1;
	float half = 0.5F * (float)cells;
	vitr_hdr_image grid = { vitr_alloc(side * side, 3 * sizeof(float), error),
				{ cells + 1, cells + 1 } };
	if (!grid.rgb)
		return false;
	for (size_t y = 0; y < side; y++)
		for (size_t x = 0; x < side; x++)
			gather_at(tree,
				  (vitr_octahedral){ (float)x / half - 1, (float)y / half - 1 },
				  roughness, grid.rgb + (y * side + x) * 3);

	for (int y = 0; y < out->side; y++) {
		for (int x = 0; x < out->side; x++) {
			vitr_octahedral at = place_in_tile(out, (float)x + 0.5F, (float)y + 0.5F);
			float rgb[3];
			vitr_hdr_sample(&grid, (at.x + 1) * half, (at.y + 1) * half, rgb);
			encode(out, x, y, rgb);
		}
	}
	free(grid.rgb);
	return true;
}

static bool fill_rough_tile(vitr_light_tree *tree, int level, const tile *out, vitr_error *error)
{
	/* The last level is also the diffuse light, where a sun draws a sharp terminator. */
	static const int cells_needed[VITR_ROUGHNESS_LEVELS] = { 0, 256, 160, 112, 56, 48, 48, 64 };
	float roughness = roughness_of_level(level);
	if (cells_needed[level] < out->side)
		return fill_tile_by_grid(tree, roughness, cells_needed[level], out, error);
	fill_tile_by_texel(tree, roughness, out);
	return true;
}

static bool allocate_map(vitr_light_map *map, int side, int tiles, float scale, vitr_error *error)
{
	uint8_t *pixels = vitr_alloc((size_t)side * (size_t)side, (size_t)tiles * 4, error);
	*map = (vitr_light_map){ pixels, { side, side * tiles }, scale, pixels };
	return pixels;
}

/* The code is finest around its scale, and reaches 65,025 times as high. */
static float scale_for(float mean_radiance)
{
	return VITR_MAX(1.5F * mean_radiance, 1e-10F);
}

bool vitr_lighting_bake(const vitr_hdr_image *panorama, int tile_side, vitr_light_map *map,
			vitr_error *error)
{
	*map = (vitr_light_map){ 0 };
	vitr_light_tree *tree = vitr_light_tree_create(panorama, error);
	bool ok = tree && allocate_map(map, tile_side, VITR_ROUGHNESS_LEVELS,
				       scale_for(vitr_light_tree_mean(tree)), error);
	tile out = { map->owned, tile_side, map->scale };
	if (ok)
		fill_sharp_tile(panorama, &out);
	for (int level = 1; ok && level < VITR_ROUGHNESS_LEVELS; level++) {
		out.pixels += (ptrdiff_t)tile_side * tile_side * 4;
		ok = fill_rough_tile(tree, level, &out, error);
	}
	free(tree);
	if (!ok) {
		free(map->owned);
		*map = (vitr_light_map){ 0 };
	}
	return ok;
}

/* A mean of square roots, which a sun hardly moves: the sky's own tones get the finest steps. */
static float typical_radiance(const vitr_hdr_image *panorama)
{
	size_t count = (size_t)panorama->size.width * (size_t)panorama->size.height;
	double sum = 0;
	for (const float *rgb = panorama->rgb; rgb < panorama->rgb + count * 3; rgb += 3)
		sum += sqrtf((rgb[0] + rgb[1] + rgb[2]) / 3);
	return (float)pow(sum / (double)count, 2);
}

bool vitr_lighting_bake_sky(const vitr_hdr_image *panorama, vitr_light_map *sky, vitr_error *error)
{
	/* An octahedron 1.25 times as high has texels about as large as the panorama's. */
	int units = (panorama->size.height * 5 / 4 + VITR_TILE_UNIT - 1) / VITR_TILE_UNIT;
	int side = VITR_MAX(units, 2) * VITR_TILE_UNIT;
	if (!allocate_map(sky, side, 1, scale_for(typical_radiance(panorama)), error))
		return false;
	fill_sharp_tile(panorama, &(tile){ sky->owned, side, sky->scale });
	return true;
}
