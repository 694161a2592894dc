#include "asset/profile.h"

#include <lcms2.h>
#include <math.h>
#include <vitrine/support.h>

#include "late/library.h"

/* clang-format off */
#define FUNCTIONS(X) \
	X(cms, BuildGamma) X(cms, CloseProfile) X(cms, CreateContext) \
	X(cms, CreateRGBProfileTHR) X(cms, CreateTransformTHR) X(cms, Create_sRGBProfileTHR) \
	X(cms, DeleteContext) X(cms, DeleteTransform) X(cms, DoTransform) X(cms, FreeToneCurve) \
	X(cms, GetColorSpace) X(cms, OpenProfileFromMemTHR)
/* clang-format on */

static struct {
	FUNCTIONS(VITR_LIBRARY_POINTER)
} cms;
static vitr_library library = VITR_LIBRARY("liblcms2.so.2", "liblcms2-2", FUNCTIONS, &cms, NULL);

static const vitr_primaries srgb_primaries = {
	{ 0.3127, 0.329 }, { 0.64, 0.33 }, { 0.3, 0.6 }, { 0.15, 0.06 }
};

struct vitr_profile {
	vitr_color_model model;
	cmsContext context;
	cmsHTRANSFORM transform; /* NULL if `levels` says it all */
	uint8_t levels[256];
};

void vitr_profile_destroy(vitr_profile *profile)
{
	if (!profile)
		return;
	if (profile->transform)
		cms.DeleteTransform(profile->transform);
	if (profile->context)
		cms.DeleteContext(profile->context);
	free(profile);
}

static vitr_profile *create(vitr_color_model model, vitr_error *error)
{
	if (!vitr_library_load(&library, error))
		return NULL;
	vitr_profile *profile = vitr_alloc(1, sizeof(*profile), error);
	if (!profile)
		return NULL;
	profile->model = model;
	profile->context = cms.CreateContext(NULL, NULL);
	if (profile->context)
		return profile;
	free(profile);
	vitr_error_set(error, VITR_ERROR_MEMORY, "out of memory: Little CMS could not start");
	return NULL;
}

void vitr_profile_apply(const vitr_profile *profile, uint8_t *pixels, size_t count)
{
	uint8_t *end = pixels + 4 * count;
	if (!profile->transform) {
		for (; pixels < end; pixels += 4)
			for (int i = 0; i < 3; i++)
				pixels[i] = profile->levels[pixels[i]];
		return;
	}
	cms.DoTransform(profile->transform, pixels, pixels, (cmsUInt32Number)count);
	if (profile->model != VITR_MODEL_RGB)
		for (; pixels < end; pixels += 4)
			pixels[3] = 0xff;
}

/* Most profiles are one of the many copies of sRGB, and converting would only cost time. */
static bool changes_colors(const vitr_profile *profile)
{
	static const uint8_t probes[] = { 0, 12, 40, 100, 180, 255 };
	size_t count = VITR_COUNT(probes);
	for (size_t i = 0; i < count * count * count; i++) {
		uint8_t before[4] = { probes[i % count], probes[i / count % count],
				      probes[i / count / count] };
		uint8_t after[4];
		vitr_profile_apply(profile, memcpy(after, before, sizeof(after)), 1);
		for (int channel = 0; channel < 3; channel++)
			if (abs(after[channel] - before[channel]) > 1)
				return true;
	}
	return false;
}

static void tabulate_greys(vitr_profile *profile)
{
	for (int level = 0; level < 256; level++) {
		uint8_t grey = (uint8_t)level, rgba[4];
		cms.DoTransform(profile->transform, &grey, rgba, 1);
		profile->levels[level] = rgba[1];
	}
	cms.DeleteTransform(profile->transform);
	profile->transform = NULL;
}

/* Closes `source`. Returns whether the profile is of any use. */
static bool link_to_srgb(vitr_profile *profile, cmsHPROFILE source)
{
	static const cmsUInt32Number formats[] = {
		[VITR_MODEL_RGB] = TYPE_RGBA_8,
		[VITR_MODEL_GREY] = TYPE_GRAY_8,
		[VITR_MODEL_CMYK] = TYPE_CMYK_8,
		[VITR_MODEL_INVERTED_CMYK] = TYPE_CMYK_8_REV,
	};
	if (!source)
		return false;
	if (profile->model == VITR_MODEL_GREY && cms.GetColorSpace(source) == cmsSigRgbData)
		profile->model = VITR_MODEL_RGB;
	/* For 256 greys, the optimizer's coarse table costs more than it saves. */
	cmsUInt32Number flags = profile->model == VITR_MODEL_GREY ? cmsFLAGS_NOOPTIMIZE : 0;
	cmsHPROFILE srgb = cms.Create_sRGBProfileTHR(profile->context);
	if (srgb) {
		profile->transform =
			cms.CreateTransformTHR(profile->context, source, formats[profile->model],
					       srgb, TYPE_RGBA_8, INTENT_PERCEPTUAL, flags);
		cms.CloseProfile(srgb);
	}
	cms.CloseProfile(source);
	if (!profile->transform)
		return false;
	if (profile->model == VITR_MODEL_GREY)
		tabulate_greys(profile);
	return profile->model >= VITR_MODEL_CMYK || changes_colors(profile);
}

static void keep_if(bool useful, vitr_profile **profile)
{
	if (useful)
		return;
	vitr_profile_destroy(*profile);
	*profile = NULL;
}

bool vitr_profile_from_icc(vitr_profile **profile, const void *icc, size_t size,
			   vitr_color_model model, vitr_error *error)
{
	*profile = create(model, error);
	if (!*profile)
		return false;
	cmsHPROFILE source =
		cms.OpenProfileFromMemTHR((*profile)->context, icc, (cmsUInt32Number)size);
	keep_if(link_to_srgb(*profile, source), profile);
	return true;
}

static cmsCIExyY chromaticity(const double xy[2])
{
	return (cmsCIExyY){ xy[0], xy[1], 1 };
}

static cmsHPROFILE describe(cmsContext context, double exponent, const vitr_primaries *primaries)
{
	cmsToneCurve *curve = cms.BuildGamma(context, exponent);
	if (!curve)
		return NULL;
	cmsCIExyY white = chromaticity(primaries->white);
	cmsCIExyYTRIPLE colors = { chromaticity(primaries->red), chromaticity(primaries->green),
				   chromaticity(primaries->blue) };
	cmsHPROFILE source = cms.CreateRGBProfileTHR(context, &white, &colors,
						     (cmsToneCurve *[]){ curve, curve, curve });
	cms.FreeToneCurve(curve);
	return source;
}

bool vitr_profile_from_gamma(vitr_profile **profile, double exponent,
			     const vitr_primaries *primaries, vitr_error *error)
{
	/* Browsers take this power, given alone, to mean sRGB. */
	*profile = NULL;
	if (fabs(exponent - 2.2) < 0.03 && !primaries)
		return true;
	primaries = primaries ?: &srgb_primaries;
	*profile = create(VITR_MODEL_RGB, error);
	if (!*profile)
		return false;
	keep_if(link_to_srgb(*profile, describe((*profile)->context, exponent, primaries)),
		profile);
	return true;
}
