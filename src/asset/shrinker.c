#include "asset/shrinker.h"

#include <math.h>
#include <string.h>
#include <vitrine/support.h>

#include "asset/channels.h"

/* The darkest sRGB levels lie 1/3295 apart in light, so this many steps tell all of them apart. */
enum { LIGHT_STEPS = 16383 };

/*
 * Colours count by their alpha, so that hidden ones leave no fringe. This is added to it, so that
 * a wholly clear area keeps its colour: an opaque material shows it.
 */
static const float least_weight = 1.0F / 256;

/*
 * Along each axis, a target pixel is `source` units long and a given one `block * target`, so that
 * all overlaps are whole numbers.
 */
struct vitr_shrinker {
	vitr_size source;
	vitr_image target;
	int block, given_width, rows_given, rows_done;
	bool srgb;
	uint8_t *row;
	float4 *sums; /* of each column, over the target row in hand; NULL if nothing shrinks */
	float to_light[256], to_weight[256];
	uint8_t from_light[LIGHT_STEPS + 1];
};

static float light_of_level(float level)
{
	float encoded = level / 255;
	return encoded <= 0.04045F ? encoded / 12.92F : powf((encoded + 0.055F) / 1.055F, 2.4F);
}

static void fill_tables(vitr_shrinker *shrinker)
{
	size_t step = 0;
	for (int level = 0; level < 256; level++) {
		shrinker->to_light[level] = light_of_level((float)level);
		shrinker->to_weight[level] = (float)level + least_weight;
		size_t end = (size_t)(light_of_level((float)level + 0.5F) * LIGHT_STEPS) + 1;
		end = VITR_MIN(end, sizeof(shrinker->from_light));
		memset(shrinker->from_light + step, level, end - step);
		step = end;
	}
}

static bool allocate(vitr_shrinker *shrinker, vitr_error *error)
{
	vitr_size source = shrinker->source, target = shrinker->target.size;
	shrinker->target.pixels =
		vitr_alloc((size_t)target.width * (size_t)target.height, 4, error);
	if (!shrinker->target.pixels)
		return false;
	if (target.width * shrinker->block == source.width &&
	    target.height * shrinker->block == source.height)
		return true;
	if (shrinker->srgb)
		fill_tables(shrinker);
	shrinker->row = vitr_alloc((size_t)shrinker->given_width, 4, error);
	shrinker->sums = vitr_alloc((size_t)shrinker->given_width, sizeof(float4), error);
	return shrinker->row && shrinker->sums;
}

bool vitr_shrinker_admit(vitr_size source, int block, vitr_size target, vitr_error *error)
{
	if (target.width < 1 || target.width > source.width / block || target.height < 1 ||
	    target.height > source.height / block)
		return vitr_fail(error, VITR_ERROR_INPUT, "cannot shrink %dx%d pixels to %dx%d",
				 source.width, source.height, target.width, target.height);
	return true;
}

vitr_shrinker *vitr_shrinker_create(vitr_size source, int block, vitr_size target, bool srgb,
				    vitr_error *error)
{
	if (!vitr_shrinker_admit(source, block, target, error))
		return NULL;
	vitr_shrinker *shrinker = vitr_alloc(1, sizeof(*shrinker), error);
	if (!shrinker)
		return NULL;
	shrinker->source = source;
	shrinker->target.size = target;
	shrinker->block = block;
	shrinker->given_width = (source.width + block - 1) / block;
	shrinker->srgb = srgb;
	if (allocate(shrinker, error))
		return shrinker;
	vitr_shrinker_destroy(shrinker);
	return NULL;
}

void vitr_shrinker_destroy(vitr_shrinker *shrinker)
{
	if (!shrinker)
		return;
	free(shrinker->target.pixels);
	free(shrinker->row);
	free(shrinker->sums);
	free(shrinker);
}

static uint8_t *target_row(const vitr_shrinker *shrinker)
{
	return shrinker->target.pixels +
	       4 * (size_t)shrinker->target.size.width * (size_t)shrinker->rows_done;
}

uint8_t *vitr_shrinker_next_row(vitr_shrinker *shrinker)
{
	return shrinker->sums ? shrinker->row : target_row(shrinker);
}

static void accumulate(vitr_shrinker *shrinker, const uint8_t *pixel, int overlap)
{
	float share = (float)overlap / (float)shrinker->source.height;
	float4 *sum = shrinker->sums, *end = sum + shrinker->given_width;
	const float *light = shrinker->to_light;
	if (shrinker->srgb) {
		for (; sum < end; sum++, pixel += 4)
			*sum += (float4){ light[pixel[0]], light[pixel[1]], light[pixel[2]], 1 } *
				(shrinker->to_weight[pixel[3]] * share);
		return;
	}
	const float4 scale = VITR_CHANNEL_SCALE * share;
	for (; sum < end; sum++, pixel += 4)
		*sum += vitr_unscaled_channels(pixel) * scale;
}

static void store(const vitr_shrinker *shrinker, float4 mean, uint8_t *pixel)
{
	int4 levels = __builtin_convertvector(mean + 0.5F, int4);
	if (shrinker->srgb) {
		int4 steps = __builtin_convertvector(mean * (LIGHT_STEPS / mean[3]) + 0.5F, int4);
		for (int i = 0; i < 3; i++)
			pixel[i] = shrinker->from_light[VITR_MIN(steps[i], LIGHT_STEPS)];
	} else {
		for (int i = 0; i < 3; i++)
			pixel[i] = (uint8_t)levels[i];
	}
	pixel[3] = (uint8_t)levels[3];
}

static void finish_row(vitr_shrinker *shrinker)
{
	int width = shrinker->target.size.width, length = shrinker->source.width;
	int given_length = shrinker->block * width, unused = given_length;
	float unit = 1 / (float)length;
	const float4 *column = shrinker->sums;
	uint8_t *pixel = target_row(shrinker);
	for (int x = 0; x < width; x++, pixel += 4) {
		float4 sum = { 0 };
		int wanted = length;
		for (; wanted > unused; wanted -= unused, unused = given_length)
			sum += *column++ * (float)unused;
		sum += *column * (float)wanted;
		unused -= wanted;
		store(shrinker, sum * unit, pixel);
	}
	memset(shrinker->sums, 0, (size_t)shrinker->given_width * sizeof(float4));
	shrinker->rows_done++;
}

void vitr_shrinker_add_row(vitr_shrinker *shrinker, const uint8_t *row)
{
	if (!shrinker->sums) {
		if (row != target_row(shrinker))
			memcpy(target_row(shrinker), row, 4 * (size_t)shrinker->given_width);
		shrinker->rows_done++;
		return;
	}
	int height = shrinker->target.size.height, length = shrinker->block * height;
	int64_t top = (int64_t)shrinker->rows_given++ * length;
	int room = (int)((int64_t)(shrinker->rows_done + 1) * shrinker->source.height - top);
	accumulate(shrinker, row, VITR_MIN(length, room));
	if (length >= room)
		finish_row(shrinker);
	if (length > room && shrinker->rows_done < height)
		accumulate(shrinker, row, length - room);
}

vitr_image vitr_shrinker_take(vitr_shrinker *shrinker)
{
	vitr_image image = shrinker->target;
	shrinker->target.pixels = NULL;
	return image;
}
