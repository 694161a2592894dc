#include "text/resample.h"

#include <math.h>
#include <string.h>
#include <vitrine/support.h>

/* The source pixels that one target pixel reads along an axis. */
typedef struct window {
	int first, last;
	float center, step, total;
} window;

/* Catmull-Rom, widened when shrinking so that every source pixel counts. */
static float weight_at(const window *taps, int index)
{
	float x = fabsf((float)index - taps->center) * taps->step;
	if (x >= 2)
		return 0;
	float weight = x < 1 ? (1.5F * x - 2.5F) * x * x + 1 : ((2.5F - 0.5F * x) * x - 4) * x + 2;
	return weight / taps->total;
}

/* Beyond the source, all is transparent. */
static window window_for(int pixel, float origin, float scale, int length)
{
	window taps = { .center = ((float)pixel + 0.5F - origin) / scale - 0.5F,
			.step = VITR_MIN(scale, 1),
			.total = 1 };
	int first = (int)ceilf(taps.center - 2 / taps.step);
	int last = (int)floorf(taps.center + 2 / taps.step);
	float total = 0;
	for (int i = first; i <= last; i++)
		total += weight_at(&taps, i);
	taps.total = total;
	taps.first = VITR_MAX(first, 0);
	taps.last = VITR_MIN(last, length - 1);
	return taps;
}

/* The filter overshoots, and no colour may exceed its alpha. */
static void store_pixel(uint8_t *rgba, const float bgra[4])
{
	float alpha = VITR_MIN(VITR_MAX(bgra[3], 0), 255);
	for (int c = 0; c < 3; c++)
		rgba[c] = (uint8_t)(VITR_MIN(VITR_MAX(bgra[2 - c], 0), alpha) + 0.5F);
	rgba[3] = (uint8_t)(alpha + 0.5F);
}

static void blend_rows(float *row, const vitr_strike *source, const window *taps)
{
	memset(row, 0, (size_t)source->width * 4 * sizeof(*row));
	for (int y = taps->first; y <= taps->last; y++) {
		const uint8_t *in = source->pixels + (ptrdiff_t)y * source->pitch;
		float weight = weight_at(taps, y);
		for (int i = 0; i < source->width * 4; i++)
			row[i] += weight * (float)in[i];
	}
}

static void blend_columns(uint8_t *rgba, const float *row, const window *taps)
{
	float sum[4] = { 0 };
	for (int x = taps->first; x <= taps->last; x++) {
		float weight = weight_at(taps, x);
		for (int c = 0; c < 4; c++)
			sum[c] += weight * row[x * 4 + c];
	}
	store_pixel(rgba, sum);
}

bool vitr_resample(uint8_t *rgba, const vitr_glyph_bitmap *target, const vitr_strike *source,
		   vitr_error *error)
{
	float *row = vitr_alloc((size_t)source->width, 4 * sizeof(*row), error);
	window *columns = vitr_alloc((size_t)target->width, sizeof(*columns), error);
	bool ok = row && columns;
	for (int x = 0; ok && x < target->width; x++)
		columns[x] =
			window_for(target->left + x, source->left, source->scale, source->width);
	for (int y = 0; ok && y < target->height; y++) {
		window rows =
			window_for(target->top + y, source->top, source->scale, source->height);
		blend_rows(row, source, &rows);
		for (int x = 0; x < target->width; x++, rgba += 4)
			blend_columns(rgba, row, &columns[x]);
	}
	free(row);
	free(columns);
	return ok;
}
