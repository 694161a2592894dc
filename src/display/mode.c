#include "display/mode.h"

#include <math.h>
#include <vitrine/support.h>

#include "display/names.h"

#define USUAL_HZ 60.0
#define SMOOTH_HZ 49.0	      /* 50 Hz, with room for an inexact clock */
#define TOLERANCE_HZ 1.0      /* "60" also means 59.94 */
#define ASPECT_TOLERANCE 0.07 /* 4096x2160 counts as 16:9; 16:10 does not */

/* The kernel's own `vrefresh` is rounded to whole hertz. */
static double refresh_hz(const drmModeModeInfo *mode)
{
	double pixels = (double)mode->htotal * mode->vtotal * VITR_MAX(mode->vscan, 1);
	if (mode->flags & DRM_MODE_FLAG_INTERLACE)
		pixels /= 2;
	if (mode->flags & DRM_MODE_FLAG_DBLSCAN)
		pixels *= 2;
	return pixels > 0 ? mode->clock * 1000.0 / pixels : 0;
}

vitr_mode_info vitr_mode_describe(const drmModeModeInfo *mode)
{
	return (vitr_mode_info){
		.width = mode->hdisplay,
		.height = mode->vdisplay,
		.refresh_hz = refresh_hz(mode),
		.interlaced = mode->flags & DRM_MODE_FLAG_INTERLACE,
		.preferred = mode->type & DRM_MODE_TYPE_PREFERRED,
	};
}

bool vitr_modes_agree(const drmModeModeInfo *a, const drmModeModeInfo *b)
{
	return vitr_same_bytes(a, b, offsetof(drmModeModeInfo, vrefresh)) && a->flags == b->flags;
}

const drmModeModeInfo *vitr_mode_keep_if_alike(const drmModeConnector *connector, size_t index,
					       const drmModeModeInfo *present)
{
	vitr_mode_info a = vitr_mode_describe(&connector->modes[index]);
	vitr_mode_info b = vitr_mode_describe(present);
	bool alike = a.width == b.width && a.height == b.height && a.interlaced == b.interlaced &&
		     fabs(a.refresh_hz - b.refresh_hz) < TOLERANCE_HZ;
	for (int i = 0; alike && i < connector->count_modes; i++)
		if (vitr_modes_agree(&connector->modes[i], present))
			return &connector->modes[i];
	return &connector->modes[index];
}

static bool size_fits(int width, int height, int max_size)
{
	return !max_size || VITR_MAX(width, height) <= max_size;
}

static bool size_matches(const vitr_mode_info *mode, const vitr_output_desc *wanted, int max_size)
{
	return size_fits(mode->width, mode->height, max_size) &&
	       (!wanted->width || (mode->width == wanted->width && mode->height == wanted->height));
}

static bool rate_matches(const vitr_mode_info *mode, const vitr_output_desc *wanted)
{
	return wanted->refresh_hz == 0 ||
	       fabs(mode->refresh_hz - wanted->refresh_hz) < TOLERANCE_HZ;
}

static bool same_shape(const vitr_mode_info *a, const vitr_mode_info *b)
{
	double ratio = ((double)a->width * b->height) / ((double)a->height * b->width);
	return fabs(log(ratio)) < ASPECT_TOLERANCE;
}

/* Compared in order; more is better. */
typedef struct merit {
	double keys[7];
} merit;

static merit merit_of(const vitr_mode_info *mode, const vitr_mode_info *native, double wanted_hz)
{
	return (merit){ {
		!native || same_shape(mode, native),
		!mode->interlaced && mode->refresh_hz >= SMOOTH_HZ,
		!native || (mode->width <= native->width && mode->height <= native->height),
		(double)mode->width * mode->height,
		!mode->interlaced,
		mode->preferred && wanted_hz == 0,
		-fabs(mode->refresh_hz - (wanted_hz > 0 ? wanted_hz : USUAL_HZ)),
	} };
}

static bool is_better(merit a, merit b)
{
	for (size_t i = 0; i < VITR_COUNT(a.keys); i++)
		if (a.keys[i] != b.keys[i])
			return a.keys[i] > b.keys[i];
	return false;
}

static const vitr_mode_info *find_preferred(const vitr_connector_info *connector)
{
	for (size_t i = 0; i < connector->mode_count; i++)
		if (connector->modes[i].preferred)
			return &connector->modes[i];
	return NULL;
}

static bool explain(const vitr_connector_info *connector, const vitr_output_desc *wanted,
		    int max_size, vitr_error *error)
{
	vitr_names sizes = { 0 }, rates = { 0 };
	for (size_t i = 0; i < connector->mode_count; i++) {
		const vitr_mode_info *mode = &connector->modes[i];
		if (size_fits(mode->width, mode->height, max_size))
			vitr_names_add(&sizes, "%dx%d", mode->width, mode->height);
		if (size_matches(mode, wanted, max_size))
			vitr_names_add(&rates, "%dx%d@%g", mode->width, mode->height,
				       round(mode->refresh_hz * 100) / 100);
	}

	if (!sizes.text[0])
		return vitr_fail(error, VITR_ERROR_NO_DISPLAY,
				 "no mode is within this GPU's limit of %d pixels a side; add one "
				 "with video=%s:1920x1080@60 on the kernel's command line",
				 max_size, connector->name);
	if (rates.text[0])
		return vitr_fail(error, VITR_ERROR_INPUT, "no mode at %g Hz; choose from %s",
				 wanted->refresh_hz, rates.text);
	if (!size_fits(wanted->width, wanted->height, max_size))
		return vitr_fail(
			error, VITR_ERROR_INPUT,
			"%dx%d is past this GPU's limit of %d pixels a side; choose from %s",
			wanted->width, wanted->height, max_size, sizes.text);
	return vitr_fail(error, VITR_ERROR_INPUT, "no %dx%d mode; choose from %s", wanted->width,
			 wanted->height, sizes.text);
}

static bool find_best(const vitr_connector_info *connector, const vitr_output_desc *wanted,
		      int max_size, double pixel_rate_limit, size_t *index)
{
	const vitr_mode_info *native = find_preferred(connector);
	merit best = { { -1 } };
	for (size_t i = 0; i < connector->mode_count; i++) {
		const vitr_mode_info *mode = &connector->modes[i];
		merit candidate = merit_of(mode, native, wanted->refresh_hz);
		if (size_matches(mode, wanted, max_size) && rate_matches(mode, wanted) &&
		    vitr_mode_pixel_rate(mode) < pixel_rate_limit && is_better(candidate, best)) {
			best = candidate;
			*index = i;
		}
	}
	return best.keys[0] >= 0;
}

bool vitr_mode_choose(const vitr_connector_info *connector, const vitr_output_desc *wanted,
		      int max_size, size_t *index, vitr_error *error)
{
	if (find_best(connector, wanted, max_size, INFINITY, index))
		return true;
	explain(connector, wanted, max_size, error);
	return vitr_fail_in(error, "%s", connector->name);
}

bool vitr_mode_choose_slower(const vitr_connector_info *connector, double rate, int max_size,
			     size_t *index)
{
	return find_best(connector, &(vitr_output_desc){ 0 }, max_size, 0.9 * rate, index);
}
