#include "canvas/gradient.h"

struct job {
	const vitr_shading *shading;
	vitr_polygon_fn *next;
	void *user;
};

/* The line whose value is a (x - ramp's x) + b (y - ramp's y), in the user's space. */
static void pull_back(float line[3], const vitr_ramp *ramp, const vitr_transform *to_user, float a,
		      float b)
{
	for (int i = 0; i < 3; i++)
		line[i] = a * to_user->m[i] + b * to_user->m[3 + i];
	line[2] -= a * ramp->x + b * ramp->y;
}

vitr_shading vitr_shading_make(const vitr_ramp *ramp, const vitr_transform *to_user)
{
	vitr_shading shading = { .ramp = ramp };
	float dx = ramp->end_x - ramp->x, dy = ramp->end_y - ramp->y, squared = dx * dx + dy * dy;
	if (ramp->radius > 1e-6F) {
		pull_back(shading.across, ramp, to_user, 1 / ramp->radius, 0);
		pull_back(shading.down, ramp, to_user, 0, 1 / ramp->radius);
	} else if (squared > 1e-12F) {
		pull_back(shading.across, ramp, to_user, dx / squared, dy / squared);
	} else {
		shading.across[2] = 2; /* of no length: all is past its end */
	}
	return shading;
}

/* Band i lies between stops i - 1 and i. */
static bool shade_band(const struct job *job, vitr_polygon *polygon, const float offset[3],
		       uint32_t band)
{
	const vitr_ramp *ramp = job->shading->ramp;
	uint32_t from = band > 0 ? band - 1 : 0, to = VITR_MIN(band, ramp->stop_count - 1);
	float start = ramp->stops[from].offset, length = ramp->stops[to].offset - start;
	for (unsigned i = 0; i < polygon->count; i++) {
		vitr_polygon_corner *corner = &polygon->corners[i];
		float share = length > 0
				      ? (vitr_line_side(offset, corner->position) - start) / length
				      : 0;
		share = share > 0 ? VITR_MIN(share, 1) : 0;
		for (int k = 0; k < 4; k++) {
			float first = ramp->stops[from].color[k];
			corner->color[k] *=
				(first + (ramp->stops[to].color[k] - first) * share) / 255;
		}
		corner->shape[2] = length > 0 ? 255 : 0;
	}
	return polygon->count < 3 || job->next(job->user, polygon);
}

static bool shade_bands(const struct job *job, vitr_polygon *polygon, const float offset[3])
{
	const vitr_ramp *ramp = job->shading->ramp;
	vitr_polygon before;
	for (uint32_t stop = 0; stop < ramp->stop_count && polygon->count > 0; stop++) {
		const float line[] = { offset[0], offset[1], offset[2] - ramp->stops[stop].offset };
		vitr_polygon_cut(polygon, line, &before);
		if (!shade_band(job, &before, offset, stop))
			return false;
	}
	return shade_band(job, polygon, offset, ramp->stop_count);
}

/*
 * The distance in radii along the direction that is `sector` sectors round. They start half a
 * sector off the axis: an edge that ran through a row of pixel centres could leave holes there.
 */
static void along(float line[3], const vitr_shading *shading, float sector, float scale)
{
	float angle = (sector + 0.5F) * (2 * (float)M_PI / VITR_SECTORS);
	float c = cosf(angle) * scale, s = sinf(angle) * scale;
	for (int i = 0; i < 3; i++)
		line[i] = c * shading->across[i] + s * shading->down[i];
}

/* NOLINTNEXTLINE(misc-no-recursion): it halves `count` */
static bool shade_sectors(const struct job *job, vitr_polygon *polygon, int first, int count)
{
	float line[3];
	if (polygon->count < 3)
		return true;
	if (count == 1) {
		/* Scaled so that a chord errs as far outside its circle as inside. */
		along(line, job->shading, (float)first + 0.5F,
		      2 / (1 + cosf((float)M_PI / VITR_SECTORS)));
		return shade_bands(job, polygon, line);
	}
	int half = count / 2, square_to_middle = first + half + VITR_SECTORS / 4;
	vitr_polygon before;
	along(line, job->shading, (float)square_to_middle, 1);
	vitr_polygon_cut(polygon, line, &before);
	return shade_sectors(job, &before, first, half) &&
	       shade_sectors(job, polygon, first + half, half);
}

bool vitr_shading_apply(const vitr_shading *shading, vitr_polygon *polygon, vitr_polygon_fn *next,
			void *user)
{
	const struct job job = { shading, next, user };
	return shading->ramp->radius > 1e-6F ? shade_sectors(&job, polygon, 0, VITR_SECTORS)
					     : shade_bands(&job, polygon, shading->across);
}
