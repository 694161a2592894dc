#include "display/egl.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"

bool vitr_egl_fail(const char *action, vitr_error *error)
{
	EGLint code = eglGetError();
	if (code == EGL_BAD_ALLOC)
		return vitr_fail(error, VITR_ERROR_MEMORY, "EGL: cannot %s: out of GPU memory",
				 action);
	return vitr_fail(error, VITR_ERROR_SYSTEM, "EGL: cannot %s: error 0x%x", action,
			 (unsigned)code);
}

static bool require_extension(EGLDisplay display, const char *name, vitr_error *error)
{
	size_t length = strlen(name);
	const char *list = eglQueryString(display, EGL_EXTENSIONS);
	for (; list && (list = strstr(list, name)); list += length)
		if (list[length] == ' ' || list[length] == '\0')
			return true;
	return vitr_fail(error, VITR_ERROR_SYSTEM, "EGL: the driver lacks %s", name);
}

bool vitr_egl_open(vitr_egl *egl, EGLenum platform, void *native, vitr_error *error)
{
	egl->display = eglGetPlatformDisplay(platform, native, NULL);
	if (!egl->display || !eglInitialize(egl->display, NULL, NULL))
		return vitr_fail(
			error, VITR_ERROR_SYSTEM,
			"EGL: no driver would start; install libegl-mesa0 and libgl1-mesa-dri");
	if (!require_extension(egl->display, "EGL_KHR_no_config_context", error) ||
	    !require_extension(egl->display, "EGL_KHR_surfaceless_context", error))
		return false;
	if (!eglBindAPI(EGL_OPENGL_ES_API))
		return vitr_egl_fail("use OpenGL ES", error);

	for (EGLint version = 3; version >= 2 && !egl->context; version--) {
		const EGLint attributes[] = { EGL_CONTEXT_CLIENT_VERSION, version, EGL_NONE };
		egl->context = eglCreateContext(egl->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT,
						attributes);
	}
	if (!egl->context || !vitr_egl_make_current(egl))
		return vitr_egl_fail("make an OpenGL ES context", error);
	return true;
}

void vitr_egl_close(vitr_egl *egl)
{
	/* EGL keeps what is current alive, even once it is destroyed. */
	if (egl->context && eglGetCurrentContext() == egl->context)
		eglMakeCurrent(egl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
	if (egl->surface)
		eglDestroySurface(egl->display, egl->surface);
	if (egl->context)
		eglDestroyContext(egl->display, egl->context);
	*egl = (vitr_egl){ 0 };
}

bool vitr_egl_make_current(const vitr_egl *egl)
{
	if (eglGetCurrentContext() == egl->context &&
	    eglGetCurrentSurface(EGL_DRAW) == egl->surface)
		return true;
	return eglMakeCurrent(egl->display, egl->surface, egl->surface, egl->context);
}

bool vitr_egl_use_surface(vitr_egl *egl, EGLSurface surface, vitr_error *error)
{
	egl->surface = surface;
	if (!surface || !vitr_egl_make_current(egl))
		return vitr_egl_fail("make a surface", error);
	return true;
}

static EGLint config_value(const vitr_egl *egl, EGLConfig config, EGLint attribute)
{
	EGLint value = 0;
	eglGetConfigAttrib(egl->display, config, attribute, &value);
	return value;
}

/* eglChooseConfig() takes sizes as minimums, puts deeper colour first, and ignores the visual. */
static bool config_fits(const vitr_egl *egl, EGLConfig config, const vitr_config_desc *desc)
{
	return config_value(egl, config, EGL_RED_SIZE) == 8 &&
	       config_value(egl, config, EGL_ALPHA_SIZE) == desc->alpha_bits &&
	       (!desc->visual || config_value(egl, config, EGL_NATIVE_VISUAL_ID) == desc->visual);
}

EGLConfig vitr_egl_choose_config(vitr_egl *egl, const vitr_config_desc *desc, vitr_error *error)
{
	/* clang-format off */
	const EGLint attributes[] = {
		EGL_SURFACE_TYPE, desc->surface_type,
		EGL_RENDERABLE_TYPE, EGL_OPENGL_ES2_BIT,
		EGL_RED_SIZE, 8, EGL_GREEN_SIZE, 8, EGL_BLUE_SIZE, 8,
		EGL_ALPHA_SIZE, desc->alpha_bits,
		EGL_DEPTH_SIZE, 24,
		EGL_NONE,
	};
	/* clang-format on */
	EGLConfig configs[512], best = NULL;
	EGLint count = 0;
	eglChooseConfig(egl->display, attributes, configs, VITR_COUNT(configs), &count);

	egl->samples = 0;
	for (EGLint i = 0; i < count; i++) {
		int samples = VITR_MAX(config_value(egl, configs[i], EGL_SAMPLES), 1);
		if (samples > egl->samples && samples <= VITR_MAX(desc->samples, 1) &&
		    config_fits(egl, configs[i], desc)) {
			best = configs[i];
			egl->samples = samples;
		}
	}
	if (!best)
		vitr_error_set(error, VITR_ERROR_SYSTEM,
			       "EGL: the driver has no surface with 8-bit colour and 24-bit depth");
	return best;
}
