#include "asset/resampler.h"

#include <math.h>
#include <vitrine/support.h>

#include "asset/channels.h"

/* The filter reaches two target pixels each way, so few target rows are ever unfinished. */
enum { RADIUS = 2, OPEN_ROWS = 2 * RADIUS + 1 };

/* The given pixels that make one target pixel. */
typedef struct filter_span {
	int first, count;
	float *weights;
} filter_span;

typedef struct filter_axis {
	int given, length;
	filter_span *spans;
	float *weights;
} filter_axis;

struct vitr_resampler {
	filter_axis across, down;
	bool by_alpha;
	int rows_given, rows_taken;
	float4 *given;	  /* the row in hand */
	float4 *narrowed; /* the same, at the target's width */
	float4 *sums;	  /* a ring of unfinished target rows */
};

static float catmull_rom(float distance)
{
	float x = fabsf(distance);
	return x < 1 ? (1.5F * x - 2.5F) * x * x + 1 : ((-0.5F * x + 2.5F) * x - 4) * x + 2;
}

static void weigh(filter_span *span, double center, double scale, int given)
{
	span->first = VITR_MAX((int)floor(center - RADIUS * scale) + 1, 0);
	span->count = VITR_MIN((int)ceil(center + RADIUS * scale), given) - span->first;
	float total = 0;
	for (int i = 0; i < span->count; i++) {
		span->weights[i] = catmull_rom((float)((span->first + i - center) / scale));
		total += span->weights[i];
	}
	for (int i = 0; i < span->count; i++)
		span->weights[i] /= total;
}

static bool plan(filter_axis *axis, int source, int block, int length, vitr_error *error)
{
	double scale = (double)source / block / length;
	size_t most = (size_t)(2 * RADIUS * scale) + 2;
	axis->given = (source + block - 1) / block;
	axis->length = length;
	axis->spans = vitr_alloc((size_t)length, sizeof(filter_span), error);
	axis->weights = vitr_alloc((size_t)length * most, sizeof(float), error);
	if (!axis->spans || !axis->weights)
		return false;
	for (int i = 0; i < length; i++) {
		axis->spans[i].weights = axis->weights + (size_t)i * most;
		weigh(&axis->spans[i], (i + 0.5) * scale - 0.5, scale, axis->given);
	}
	return true;
}

vitr_resampler *vitr_resampler_create(vitr_size source, int block, vitr_size target, bool by_alpha,
				      vitr_error *error)
{
	vitr_resampler *resampler = vitr_alloc(1, sizeof(*resampler), error);
	if (!resampler)
		return NULL;
	resampler->by_alpha = by_alpha;
	if (plan(&resampler->across, source.width, block, target.width, error) &&
	    plan(&resampler->down, source.height, block, target.height, error)) {
		size_t given = (size_t)resampler->across.given, width = (size_t)target.width;
		resampler->given =
			vitr_alloc(given + (1 + OPEN_ROWS) * width, sizeof(float4), error);
	}
	if (!resampler->given) {
		vitr_resampler_destroy(resampler);
		return NULL;
	}
	resampler->narrowed = resampler->given + resampler->across.given;
	resampler->sums = resampler->narrowed + target.width;
	return resampler;
}

void vitr_resampler_destroy(vitr_resampler *resampler)
{
	if (!resampler)
		return;
	free(resampler->across.spans);
	free(resampler->across.weights);
	free(resampler->down.spans);
	free(resampler->down.weights);
	free(resampler->given);
	free(resampler);
}

static void load(vitr_resampler *resampler, const uint8_t *pixel)
{
	float4 *out = resampler->given, *end = out + resampler->across.given;
	if (!resampler->by_alpha) {
		for (; out < end; out++, pixel += 4)
			*out = vitr_unscaled_channels(pixel);
		return;
	}
	for (; out < end; out++, pixel += 4) {
		uint32_t bits;
		memcpy(&bits, pixel, sizeof(bits));
		bits = (bits & 0xffffff) | 0x1000000;
		*out = vitr_unscaled_channels((const uint8_t *)&bits) * (float)pixel[3];
	}
}

static void narrow(vitr_resampler *resampler)
{
	const filter_span *span = resampler->across.spans;
	float4 *out = resampler->narrowed, *end = out + resampler->across.length;
	for (; out < end; out++, span++) {
		const float4 *in = resampler->given + span->first;
		const float *weight = span->weights, *last = weight + span->count - 1;
		/* Two sums, so that each addition need not wait for the one before. */
		float4 even = { 0 }, odd = { 0 };
		for (; weight < last; weight += 2, in += 2) {
			even += in[0] * weight[0];
			odd += in[1] * weight[1];
		}
		if (weight == last)
			even += in[0] * weight[0];
		*out = even + odd;
	}
}

static float4 *sums_of(const vitr_resampler *resampler, int y)
{
	return resampler->sums + y % OPEN_ROWS * resampler->across.length;
}

void vitr_resampler_add_row(vitr_resampler *resampler, const uint8_t *row)
{
	load(resampler, row);
	narrow(resampler);
	const filter_axis *down = &resampler->down;
	const float4 *narrowed = resampler->narrowed;
	int given = resampler->rows_given++, width = resampler->across.length;
	for (int y = resampler->rows_taken; y < down->length && down->spans[y].first <= given;
	     y++) {
		float weight = down->spans[y].weights[given - down->spans[y].first];
		float4 *sums = sums_of(resampler, y);
#pragma GCC unroll 4
		for (int x = 0; x < width; x++)
			sums[x] += narrowed[x] * weight;
	}
}

/* The filter overshoots at sharp edges. */
static void store(float4 mean, uint8_t *pixel)
{
	int4 levels = __builtin_convertvector(mean + 0.5F, int4);
	levels = ((levels & (levels > 0)) | (levels > 255)) & 255;
	uint32_t bits = (uint32_t)levels[0] | (uint32_t)levels[1] << 8 | (uint32_t)levels[2] << 16 |
			(uint32_t)levels[3] << 24;
	memcpy(pixel, &bits, sizeof(bits));
}

bool vitr_resampler_take_row(vitr_resampler *resampler, uint8_t *row)
{
	int y = resampler->rows_taken, width = resampler->across.length;
	const filter_span *spans = resampler->down.spans;
	if (y == resampler->down.length || resampler->rows_given < spans[y].first + spans[y].count)
		return false;
	float4 *sums = sums_of(resampler, y);
	bool by_alpha = resampler->by_alpha;
	for (int x = 0; x < width; x++, row += 4) {
		float4 mean = sums[x] * VITR_CHANNEL_SCALE;
		if (by_alpha) {
			float share = 1 / VITR_MAX(mean[3], 0.5F);
			mean *= (float4){ share, share, share, 1 };
		}
		store(mean, row);
	}
	memset(sums, 0, (size_t)width * sizeof(float4));
	resampler->rows_taken++;
	return true;
}
