/* EGL's GBM platform, on top of the real surfaceless one. */
#include "faults/fake/graphics.h"

static context contexts[8];
static EGLDisplay surfaceless;
static struct gbm_surface *bound; /* NULL if no surface is current, or a real pbuffer is */
static EGLint pending_error;

static void *fail_with(EGLint code)
{
	pending_error = code;
	return NULL;
}

static bool fails(const char *name)
{
	pending_error = 0;
	return call_fails(name) && !fail_with(EGL_BAD_ALLOC);
}

static bool is_gbm(EGLDisplay display)
{
	return display && display != surfaceless;
}

static context *find_context(EGLContext real)
{
	for (size_t i = 0; i < VITR_COUNT(contexts); i++)
		if (contexts[i].real == real)
			return &contexts[i];
	ck_abort_msg("no such context, or too many");
}

const context *current_context(void)
{
	EGLContext real = eglGetCurrentContext();
	return real ? find_context(real) : NULL;
}

void fake_lose_contexts(fake_loss how)
{
	for (size_t i = 0; i < VITR_COUNT(contexts); i++) {
		contexts[i].lost = true;
		contexts[i].loss = how;
	}
}

static bool reports_loss(const context *gl)
{
	return gl && gl->lost && gl->loss == LOSS_SEEN_BY_EGL && !fail_with(EGL_CONTEXT_LOST);
}

static EGLint real_value(EGLConfig config, EGLint attribute)
{
	EGLint value = 0;
	REAL(eglGetConfigAttrib)(surfaceless, config, attribute, &value);
	return value;
}

static EGLint visual_of(EGLConfig config)
{
	if (real_value(config, EGL_RED_SIZE) != 8)
		return GBM_FORMAT_XRGB2101010;
	return real_value(config, EGL_ALPHA_SIZE) ? GBM_FORMAT_ARGB8888 : GBM_FORMAT_XRGB8888;
}

/* Mesa takes the oldest that is free. `machine.buffers` makes it start with more of them. */
static void choose_back(struct gbm_surface *surface)
{
	struct slot *best = NULL;
	for (int i = 0; i < SURFACE_BUFFERS; i++) {
		struct slot *each = &surface->slots[i];
		if (each->locked || each == surface->front)
			continue;
		if (!best || each->age > best->age || (each->age == 0 && i < machine.buffers))
			best = each;
		if (best->age == 0 && best - surface->slots < machine.buffers)
			break;
	}
	if (!best)
		ck_abort_msg("all of a surface's buffers are locked");
	const EGLint size[] = { EGL_WIDTH, (EGLint)surface->width, EGL_HEIGHT,
				(EGLint)surface->height, EGL_NONE };
	if (!best->pbuffer)
		best->pbuffer = REAL(eglCreatePbufferSurface)(surfaceless, surface->config, size);
	surface->back = best;
	if (bound == surface)
		REAL(eglMakeCurrent)
	(surfaceless, best->pbuffer, best->pbuffer, eglGetCurrentContext());
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): EGL's are terse */
EGLint eglGetError(void)
{
	EGLint real = REAL(eglGetError)(), code = pending_error;
	pending_error = 0;
	return code ? code : real;
}

EGLDisplay eglGetPlatformDisplay(EGLenum platform, void *native, const EGLAttrib *attributes)
{
	if (!surfaceless) {
		surfaceless = REAL(eglGetPlatformDisplay)(EGL_PLATFORM_SURFACELESS_MESA, NULL,
							  attributes);
		ck_assert(REAL(eglInitialize)(surfaceless, NULL, NULL));
	}
	if (fails(__func__))
		return EGL_NO_DISPLAY;
	return platform == EGL_PLATFORM_GBM_KHR ? native : surfaceless;
}

EGLBoolean eglInitialize(EGLDisplay display, EGLint *major, EGLint *minor)
{
	struct gbm_device *gbm = display;
	if (fails(__func__))
		return EGL_FALSE;
	if (is_gbm(display) && !gbm->initialized) {
		gbm->initialized = true;
		held.displays++;
	}
	return REAL(eglInitialize)(surfaceless, major, minor);
}

EGLBoolean eglTerminate(EGLDisplay display)
{
	struct gbm_device *gbm = display;
	ck_assert_msg(is_gbm(display), "the display that the whole process shares was ended");
	held.displays -= gbm->initialized;
	gbm->initialized = false;
	return EGL_TRUE;
}

const char *eglQueryString(EGLDisplay display, EGLint name)
{
	if (fails(__func__))
		return NULL;
	if (!is_gbm(display) || name != EGL_EXTENSIONS)
		return REAL(eglQueryString)(display ? surfaceless : NULL, name);
	return "EGL_EXT_buffer_age EGL_KHR_no_config_context EGL_KHR_surfaceless_context "
	       "EGL_MESA_query_driver";
}

static const char *driver_name(EGLDisplay display)
{
	return !is_gbm(display) || ((struct gbm_device *)display)->software ? "kms_swrast" : "vc4";
}

__eglMustCastToProperFunctionPointerType eglGetProcAddress(const char *name)
{
	if (strcmp(name, "eglGetDisplayDriverName") == 0)
		return (__eglMustCastToProperFunctionPointerType)driver_name;
	return REAL(eglGetProcAddress)(name);
}

EGLBoolean eglBindAPI(EGLenum api)
{
	return !fails(__func__) && REAL(eglBindAPI)(api);
}

/* Only the first for each format and number of samples, which keeps the calls few. */
EGLBoolean eglChooseConfig(EGLDisplay display, const EGLint *attributes, EGLConfig *configs,
			   EGLint room, EGLint *count)
{
	EGLint wanted[64], all = 0;
	size_t i = 0;
	for (; attributes[i] != EGL_NONE; i += 2) {
		bool is_type = attributes[i] == EGL_SURFACE_TYPE;
		if (is_type && is_gbm(display) != (attributes[i + 1] == EGL_WINDOW_BIT))
			room = 0;
		wanted[i] = attributes[i];
		wanted[i + 1] = is_type ? EGL_PBUFFER_BIT : attributes[i + 1];
	}
	wanted[i] = EGL_NONE;
	if (fails(__func__) || !REAL(eglChooseConfig)(surfaceless, wanted, configs, room, &all))
		return EGL_FALSE;
	*count = 0;
	for (EGLint next = 0; next < all; next++) {
		bool known = false;
		for (EGLint k = 0; k < *count && !known; k++)
			known = visual_of(configs[k]) == visual_of(configs[next]) &&
				real_value(configs[k], EGL_SAMPLES) ==
					real_value(configs[next], EGL_SAMPLES);
		if (!known)
			configs[(*count)++] = configs[next];
	}
	return EGL_TRUE;
}

EGLBoolean eglGetConfigAttrib(EGLDisplay display, EGLConfig config, EGLint name, EGLint *value)
{
	if (fails(__func__))
		return EGL_FALSE;
	bool is_visual = is_gbm(display) && name == EGL_NATIVE_VISUAL_ID;
	*value = is_visual ? visual_of(config) : real_value(config, name);
	return EGL_TRUE;
}

EGLContext eglCreateContext(EGLDisplay display, EGLConfig config, EGLContext share,
			    const EGLint *attributes)
{
	if (fails(__func__))
		return EGL_NO_CONTEXT;
	bool videocore_iv = machine.videocore_iv && is_gbm(display);
	for (const EGLint *each = attributes; videocore_iv && *each != EGL_NONE; each += 2)
		if (each[0] == EGL_CONTEXT_CLIENT_VERSION && each[1] > 2)
			return fail_with(EGL_BAD_MATCH);
	EGLContext real = REAL(eglCreateContext)(surfaceless, config, share, attributes);
	if (real) {
		*find_context(NULL) = (context){ real, display, .videocore_iv = videocore_iv };
		held.contexts++;
	}
	return real;
}

EGLBoolean eglDestroyContext(EGLDisplay display, EGLContext gl)
{
	ck_assert_ptr_eq(find_context(gl)->display, display);
	ck_assert_msg(gl != eglGetCurrentContext(), "a context is current, and so stays alive");
	find_context(gl)->real = NULL;
	held.contexts--;
	return REAL(eglDestroyContext)(surfaceless, gl);
}

EGLSurface eglCreatePbufferSurface(EGLDisplay display, EGLConfig config, const EGLint *attributes)
{
	if (is_gbm(display))
		return fail_with(EGL_BAD_MATCH);
	EGLSurface surface =
		fails(__func__) ? NULL : REAL(eglCreatePbufferSurface)(display, config, attributes);
	held.surfaces += surface != NULL;
	return surface;
}

EGLSurface eglCreatePlatformWindowSurface(EGLDisplay display, EGLConfig config, void *window,
					  const EGLAttrib *attributes)
{
	(void)attributes;
	struct gbm_surface *surface = window;
	ck_assert_ptr_eq(surface->device, display);
	if (fails(__func__))
		return EGL_NO_SURFACE;
	if (visual_of(config) != (EGLint)surface->format)
		return fail_with(EGL_BAD_MATCH);
	surface->config = config;
	choose_back(surface);
	held.surfaces++;
	return surface;
}

EGLBoolean eglDestroySurface(EGLDisplay display, EGLSurface handle)
{
	struct gbm_surface *surface = handle;
	ck_assert_msg(handle != eglGetCurrentSurface(EGL_DRAW),
		      "a surface is current, and so stays alive (failed call: %d)",
		      machine.failing_call);
	held.surfaces--;
	if (!is_gbm(display))
		return REAL(eglDestroySurface)(display, handle);
	for (struct slot *each = surface->slots; each < surface->slots + SURFACE_BUFFERS; each++) {
		if (each->buffer)
			gbm_bo_destroy(each->buffer);
		if (each->pbuffer)
			REAL(eglDestroySurface)(surfaceless, each->pbuffer);
		*each = (struct slot){ 0 };
	}
	surface->config = NULL;
	return EGL_TRUE;
}

/* Letting go of a context allocates nothing, and so never fails. */
EGLBoolean eglMakeCurrent(EGLDisplay display, EGLSurface draw, EGLSurface read, EGLContext gl)
{
	if (gl && (fails(__func__) || reports_loss(find_context(gl))))
		return EGL_FALSE;
	if (gl && find_context(gl)->display != display)
		ck_abort_msg("a context was used with another's display");
	bound = is_gbm(display) ? draw : NULL;
	if (bound)
		draw = read = bound->back->pbuffer;
	return REAL(eglMakeCurrent)(surfaceless, draw, read, gl);
}

EGLSurface eglGetCurrentSurface(EGLint which)
{
	return bound ? bound : REAL(eglGetCurrentSurface)(which);
}

/* Mesa settles on a buffer when it is first needed, which for the library is here. */
EGLBoolean eglQuerySurface(EGLDisplay display, EGLSurface handle, EGLint name, EGLint *value)
{
	if (fails(__func__))
		return EGL_FALSE;
	if (!is_gbm(display))
		return REAL(eglQuerySurface)(display, handle, name, value);
	ck_assert(name == EGL_BUFFER_AGE_EXT && handle == bound);
	choose_back(bound);
	*value = machine.last_buffer_age = bound->back->age;
	return EGL_TRUE;
}

EGLBoolean eglSwapBuffers(EGLDisplay display, EGLSurface handle)
{
	if (fails(__func__) || reports_loss(current_context()))
		return EGL_FALSE;
	if (!is_gbm(display))
		return REAL(eglSwapBuffers)(display, handle);
	if (handle != bound)
		return fail_with(EGL_BAD_SURFACE) != NULL;
	struct slot *back = bound->back;
	if (!back->buffer)
		back->buffer = buffer_create(display, bound->width, bound->height, bound->modifier);
	if (!back->buffer)
		return fail_with(EGL_BAD_ALLOC) != NULL;
	if (scanout_uses(back->buffer->memory))
		ck_abort_msg("tearing: a buffer was drawn to while it was on the screen");
	read_drawn_pixels(back->buffer->memory);
	for (int i = 0; i < SURFACE_BUFFERS; i++)
		bound->slots[i].age += bound->slots[i].age > 0;
	back->age = 1;
	bound->front = back;
	choose_back(bound);
	return EGL_TRUE;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
