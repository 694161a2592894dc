#include "display/surface.h"

#include <gbm.h>
#include <vitrine/support.h>

static EGLint config_value(const vitr_context *context, EGLConfig config, EGLint attribute)
{
	EGLint value = 0;
	eglGetConfigAttrib(context->display, config, attribute, &value);
	return value;
}

static int samples_of(const vitr_context *context, EGLConfig config)
{
	EGLint samples = config_value(context, config, EGL_SAMPLES);
	return VITR_MAX(samples, 1);
}

/* eglChooseConfig() takes sizes as minimums, puts deeper colour first, and ignores the visual. */
static bool config_fits(const vitr_context *context, EGLConfig config, bool alpha)
{
	EGLint visual = alpha ? GBM_FORMAT_ARGB8888 : GBM_FORMAT_XRGB8888;
	return config_value(context, config, EGL_RED_SIZE) == 8 &&
	       config_value(context, config, EGL_ALPHA_SIZE) == (alpha ? 8 : 0) &&
	       (!context->gbm || config_value(context, config, EGL_NATIVE_VISUAL_ID) == visual);
}

/* Of equal ones EGL lists that with the least depth first. */
static EGLConfig choose_config(const vitr_context *context, const vitr_surface_desc *desc,
			       bool alpha)
{
	/* clang-format off */
	const EGLint attributes[] = {
		EGL_SURFACE_TYPE, context->gbm ? EGL_WINDOW_BIT : EGL_PBUFFER_BIT,
		EGL_RENDERABLE_TYPE, EGL_OPENGL_ES2_BIT,
		EGL_RED_SIZE, 8, EGL_GREEN_SIZE, 8, EGL_BLUE_SIZE, 8,
		EGL_ALPHA_SIZE, alpha ? 8 : 0,
		EGL_DEPTH_SIZE, desc->depth ? 24 : 0,
		EGL_NONE,
	};
	/* clang-format on */
	EGLConfig configs[512], best = NULL;
	EGLint count = 0;
	eglChooseConfig(context->display, attributes, configs, VITR_COUNT(configs), &count);

	int most = 0;
	for (EGLint i = 0; i < count; i++) {
		int samples = samples_of(context, configs[i]);
		if (samples > most && samples <= VITR_MAX(desc->samples, 1) &&
		    config_fits(context, configs[i], alpha)) {
			best = configs[i];
			most = samples;
		}
	}
	return best;
}

int vitr_surface_samples(const vitr_context *context, int wanted)
{
	const vitr_surface_desc desc = { .depth = true, .samples = wanted };
	EGLConfig config = choose_config(context, &desc, !context->gbm);
	return config ? samples_of(context, config) : 1;
}

static bool create_egl_surface(vitr_surface *surface, bool alpha, vitr_error *error)
{
	vitr_context *context = surface->context;
	EGLConfig config = choose_config(context, &surface->desc, alpha);
	if (!config)
		return vitr_fail(
			error, VITR_ERROR_SYSTEM,
			"EGL: the driver has no surface with 8-bit colour and 24-bit depth");
	vitr_size size = surface->desc.size;
	const EGLint sides[] = { EGL_WIDTH, size.width, EGL_HEIGHT, size.height, EGL_NONE };
	surface->egl = surface->gbm ? eglCreatePlatformWindowSurface(context->display, config,
								     surface->gbm, NULL)
				    : eglCreatePbufferSurface(context->display, config, sides);
	return surface->egl || vitr_context_fail(context, "make a surface", error);
}

static vitr_surface *create(vitr_context *context, const vitr_surface_desc *desc,
			    struct gbm_surface *buffers, bool alpha, vitr_error *error)
{
	vitr_surface *surface = vitr_alloc(1, sizeof(*surface), error);
	if (surface) {
		*surface = (vitr_surface){ context, *desc, buffers, .references = 1 };
		if (create_egl_surface(surface, alpha, error))
			return surface;
	}
	if (buffers)
		gbm_surface_destroy(buffers);
	free(surface);
	return NULL;
}

vitr_surface *vitr_surface_create_window(vitr_context *context, const vitr_surface_desc *desc,
					 struct gbm_surface *buffers, vitr_error *error)
{
	return create(context, desc, buffers, false, error);
}

vitr_surface *vitr_surface_create_in_memory(vitr_context *context, const vitr_surface_desc *desc,
					    vitr_error *error)
{
	if (!context->gbm)
		return create(context, desc, NULL, true, error);
	/* The GBM platform has no pbuffers. */
	struct gbm_surface *buffers = gbm_surface_create(context->gbm, (uint32_t)desc->size.width,
							 (uint32_t)desc->size.height,
							 GBM_FORMAT_ARGB8888, GBM_BO_USE_RENDERING);
	if (!buffers)
		vitr_error_set(error, VITR_ERROR_MEMORY, "GBM: cannot make a surface: %m");
	return buffers ? create(context, desc, buffers, true, error) : NULL;
}

static void destroy_egl_surface(vitr_surface *surface)
{
	vitr_context *context = surface->context;
	if (context->surface == surface->egl)
		context->surface = EGL_NO_SURFACE;
	/* EGL would keep it alive, and then use its buffers after they have gone. */
	if (eglGetCurrentSurface(EGL_DRAW) == surface->egl && !vitr_context_make_current(context))
		eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
	eglDestroySurface(context->display, surface->egl);
}

void vitr_surface_release(vitr_surface *surface)
{
	if (!surface || --surface->references > 0)
		return;
	destroy_egl_surface(surface);
	if (surface->gbm)
		gbm_surface_destroy(surface->gbm);
	free(surface);
}

bool vitr_surface_use(vitr_surface *surface, vitr_error *error)
{
	surface->context->surface = surface->egl;
	return vitr_context_make_current(surface->context) ||
	       vitr_context_fail(surface->context, "use a surface", error);
}

int vitr_surface_age(const vitr_surface *surface)
{
	const vitr_context *context = surface->context;
	EGLint age = 0;
	bool known = context->has_buffer_age &&
		     eglQuerySurface(context->display, surface->egl, EGL_BUFFER_AGE_EXT, &age);
	return known ? age : 0;
}

static bool swap(const vitr_surface *surface, const vitr_damage *damage)
{
	const vitr_context *context = surface->context;
	if (!context->swap_with_damage || damage->count == 0)
		return eglSwapBuffers(context->display, surface->egl);
	vitr_area from_bottom[VITR_DAMAGE_AREAS];
	for (unsigned i = 0; i < damage->count; i++) {
		vitr_area *area = &from_bottom[i];
		*area = damage->areas[i];
		area->y = surface->desc.size.height - area->y - area->height;
	}
	return context->swap_with_damage(context->display, surface->egl, (EGLint *)from_bottom,
					 (EGLint)damage->count);
}

struct gbm_bo *vitr_surface_swap(vitr_surface *surface, const vitr_damage *damage,
				 vitr_error *error)
{
	if (!swap(surface, damage)) {
		vitr_context_fail(surface->context, "finish the frame", error);
		return NULL;
	}
	struct gbm_bo *buffer = gbm_surface_lock_front_buffer(surface->gbm);
	if (!buffer)
		vitr_error_set(error, VITR_ERROR_SYSTEM, "GBM: the frame has no buffer");
	return buffer;
}
