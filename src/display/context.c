#include "display/context.h"

#include <gbm.h>
#include <vitrine/support.h>

bool vitr_context_fail(vitr_context *context, const char *action, vitr_error *error)
{
	EGLint code = eglGetError();
	context->lost |= code == EGL_CONTEXT_LOST;
	if (code == EGL_BAD_ALLOC)
		return vitr_fail(error, VITR_ERROR_MEMORY, "EGL: cannot %s: out of GPU memory",
				 action);
	return vitr_fail(error, VITR_ERROR_SYSTEM, "EGL: cannot %s: error 0x%x", action,
			 (unsigned)code);
}

static bool has_extension(const vitr_context *context, const char *name)
{
	size_t length = strlen(name);
	const char *list = eglQueryString(context->display, EGL_EXTENSIONS);
	for (; list && (list = strstr(list, name)); list += length)
		if (list[length] == ' ' || list[length] == '\0')
			return true;
	return false;
}

static bool require_extension(const vitr_context *context, const char *name, vitr_error *error)
{
	return has_extension(context, name) ||
	       vitr_fail(error, VITR_ERROR_SYSTEM, "EGL: the driver lacks %s", name);
}

void (*vitr_context_find_function(const char *name))(void)
{
	return eglGetProcAddress(name);
}

bool vitr_context_make_current(const vitr_context *context)
{
	if (eglGetCurrentContext() == context->context &&
	    eglGetCurrentSurface(EGL_DRAW) == context->surface)
		return true;
	return eglMakeCurrent(context->display, context->surface, context->surface,
			      context->context);
}

static void destroy_gl_context(vitr_context *context)
{
	if (!context->context)
		return;
	/* EGL keeps what is current alive, even once it is destroyed. */
	if (eglGetCurrentContext() == context->context)
		eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
	eglDestroyContext(context->display, context->context);
	context->context = EGL_NO_CONTEXT;
	context->surface = EGL_NO_SURFACE;
}

static EGLContext create_gl_context(const vitr_context *context, EGLint version, bool hears_resets)
{
	const EGLint attributes[] = {
		EGL_CONTEXT_CLIENT_VERSION,
		version,
		hears_resets ? EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_EXT : EGL_NONE,
		EGL_LOSE_CONTEXT_ON_RESET_EXT,
		EGL_NONE,
	};
	return eglCreateContext(context->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
}

bool vitr_context_renew(vitr_context *context, vitr_error *error)
{
	destroy_gl_context(context);
	context->lost = true;
	if (!eglBindAPI(EGL_OPENGL_ES_API))
		return vitr_context_fail(context, "use OpenGL ES", error);
	bool robust = has_extension(context, "EGL_EXT_create_context_robustness");
	for (EGLint version = 3; version >= 2 && !context->context; version--) {
		if (robust)
			context->context = create_gl_context(context, version, true);
		if (!context->context)
			context->context = create_gl_context(context, version, false);
	}
	if (!context->context || !vitr_context_make_current(context))
		return vitr_context_fail(context, "make an OpenGL ES context", error);
	context->lost = false;
	return true;
}

static bool open_platform(vitr_context *context, EGLenum platform, void *native, vitr_error *error)
{
	context->display = eglGetPlatformDisplay(platform, native, NULL);
	if (!context->display || !eglInitialize(context->display, NULL, NULL))
		return vitr_fail(
			error, VITR_ERROR_SYSTEM,
			"EGL: no driver would start; install libegl-mesa0 and libgl1-mesa-dri");
	context->has_buffer_age = has_extension(context, "EGL_EXT_buffer_age");
	if (has_extension(context, "EGL_KHR_swap_buffers_with_damage"))
		context->swap_with_damage = (PFNEGLSWAPBUFFERSWITHDAMAGEKHRPROC)eglGetProcAddress(
			"eglSwapBuffersWithDamageKHR");
	return require_extension(context, "EGL_KHR_no_config_context", error) &&
	       require_extension(context, "EGL_KHR_surfaceless_context", error) &&
	       vitr_context_renew(context, error);
}

/* For drivers with no surfaceless platform, such as NVIDIA's. */
static bool open_any_device(vitr_context *context)
{
	PFNEGLQUERYDEVICESEXTPROC query_devices =
		(PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
	EGLDeviceEXT devices[16];
	EGLint count = 0;
	if (!query_devices || !query_devices(VITR_COUNT(devices), devices, &count))
		return false;
	for (EGLint i = 0; i < count; i++) {
		vitr_context_close(context);
		if (open_platform(context, EGL_PLATFORM_DEVICE_EXT, devices[i], NULL))
			return true;
	}
	return false;
}

static bool open_without_card(vitr_context *context, vitr_error *error)
{
	vitr_error cause;
	return open_platform(context, EGL_PLATFORM_SURFACELESS_MESA, NULL, &cause) ||
	       open_any_device(context) || vitr_fail(error, cause.code, "%s", cause.message);
}

static bool open_on_card(vitr_context *context, int fd, vitr_error *error)
{
	/* Where the GPU is another device, as on a Pi 4 or 5, Mesa finds it from the display's. */
	context->gbm = gbm_create_device(fd);
	if (!context->gbm)
		return vitr_fail(error, VITR_ERROR_SYSTEM,
				 "GBM: no driver would start; install libgl1-mesa-dri");
	return open_platform(context, EGL_PLATFORM_GBM_KHR, context->gbm, error);
}

bool vitr_context_open(vitr_context *context, int card_fd, vitr_error *error)
{
	*context = (vitr_context){ 0 };
	if (card_fd < 0 ? open_without_card(context, error) : open_on_card(context, card_fd, error))
		return true;
	vitr_context_close(context);
	return false;
}

void vitr_context_close(vitr_context *context)
{
	destroy_gl_context(context);
	/* Any other EGLDisplay is the whole process's, and eglTerminate() would end it for all. */
	if (context->gbm && context->display)
		eglTerminate(context->display);
	if (context->gbm)
		gbm_device_destroy(context->gbm);
	*context = (vitr_context){ 0 };
}

bool vitr_context_is_software(const vitr_context *context)
{
	if (!has_extension(context, "EGL_MESA_query_driver"))
		return false;
	PFNEGLGETDISPLAYDRIVERNAMEPROC get_name =
		(PFNEGLGETDISPLAYDRIVERNAMEPROC)eglGetProcAddress("eglGetDisplayDriverName");
	const char *name = get_name ? get_name(context->display) : NULL;
	/* A virtio card with no 3D keeps its own name, although llvmpipe draws for it. */
	return name && (strstr(name, "swrast") || strcmp(name, "virtio_gpu") == 0);
}
