#include "asset/developer.h"

#include <vitrine/support.h>

#include "asset/image.h"
#include "asset/resampler.h"

struct vitr_developer {
	vitr_resampler *resampler; /* NULL if nothing shrinks */
	const vitr_profile *profile;
	vitr_row_alpha alpha;
	size_t width;
	uint8_t *pixels;
	ptrdiff_t row_start, step_across, step_down; /* in the plate, for a row as it arrives */
	uint8_t row[];
};

static void orient(vitr_developer *developer, const vitr_plate *plate)
{
	static const struct {
		bool from_right, from_bottom;
	} corners[9] = {
		[2] = { true, false }, [3] = { true, true }, [4] = { false, true },
		[6] = { true, false }, [7] = { true, true }, [8] = { false, true },
	};
	ptrdiff_t x = 4, y = (ptrdiff_t)plate->stride;
	if (corners[plate->orientation].from_right) {
		developer->row_start += x * (plate->size.width - 1);
		x = -x;
	}
	if (corners[plate->orientation].from_bottom) {
		developer->row_start += y * (plate->size.height - 1);
		y = -y;
	}
	bool transposed = plate->orientation >= 5;
	developer->step_across = transposed ? y : x;
	developer->step_down = transposed ? x : y;
}

vitr_developer *vitr_developer_create(vitr_size source, int block, vitr_row_alpha alpha,
				      const vitr_profile *profile, const vitr_plate *plate,
				      vitr_error *error)
{
	size_t given_width = (size_t)((source.width + block - 1) / block);
	vitr_developer *developer = vitr_alloc(1, sizeof(*developer) + 4 * given_width, error);
	if (!developer)
		return NULL;
	vitr_size target = vitr_oriented_size(plate->size, plate->orientation);
	developer->profile = profile;
	developer->alpha = alpha;
	developer->width = (size_t)target.width;
	developer->pixels = plate->pixels;
	orient(developer, plate);
	if (target.width * block == source.width && target.height * block == source.height)
		return developer;
	developer->resampler =
		vitr_resampler_create(source, block, target, alpha == VITR_ROW_STRAIGHT, error);
	if (developer->resampler)
		return developer;
	free(developer);
	return NULL;
}

void vitr_developer_destroy(vitr_developer *developer)
{
	if (developer)
		vitr_resampler_destroy(developer->resampler);
	free(developer);
}

uint8_t *vitr_developer_next_row(vitr_developer *developer)
{
	return developer->row;
}

static void finish_row(vitr_developer *developer)
{
	uint8_t *row = developer->row, *out = developer->pixels + developer->row_start;
	size_t width = developer->width;
	ptrdiff_t step = developer->step_across;
	if (developer->profile)
		vitr_profile_apply(developer->profile, row, width);
	if (developer->alpha == VITR_ROW_STRAIGHT)
		vitr_pixels_premultiply(row, width);
	if (step == 4)
		memcpy(out, row, 4 * width);
	else
		for (size_t x = 0; x < width; x++)
			memcpy(out + (ptrdiff_t)x * step, row + 4 * x, 4);
	developer->row_start += developer->step_down;
}

void vitr_developer_add_row(vitr_developer *developer, const uint8_t *row)
{
	if (developer->resampler) {
		vitr_resampler_add_row(developer->resampler, row);
		while (vitr_resampler_take_row(developer->resampler, developer->row))
			finish_row(developer);
		return;
	}
	if (row != developer->row)
		memcpy(developer->row, row, 4 * developer->width);
	finish_row(developer);
}
