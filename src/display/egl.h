/* The EGL objects that every backend needs. */
#ifndef VITR_DISPLAY_EGL_H
#define VITR_DISPLAY_EGL_H

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <vitrine/error.h>

/* All zero is closed. */
typedef struct vitr_egl {
	EGLDisplay display;
	EGLContext context;
	EGLSurface surface;
	int samples; /* of the surface */
} vitr_egl;

/* Has 8 bits a colour and at least 24 of depth. */
typedef struct vitr_config_desc {
	EGLint surface_type;
	EGLint alpha_bits;
	EGLint visual; /* a DRM format; 0 for any */
	int samples;   /* the most that is wanted */
} vitr_config_desc;

/* Makes a context current with no surface. On failure there is still `egl->display` to end. */
bool vitr_egl_open(vitr_egl *egl, EGLenum platform, void *native, vitr_error *error);

/* Leaves the EGLDisplay initialized, as others may share it. */
void vitr_egl_close(vitr_egl *egl);

/* Sets `egl->samples`. Returns NULL on failure. */
EGLConfig vitr_egl_choose_config(vitr_egl *egl, const vitr_config_desc *desc, vitr_error *error);

/* Takes what an eglCreate...Surface() call has just returned, and makes it current. */
bool vitr_egl_use_surface(vitr_egl *egl, EGLSurface surface, vitr_error *error);

bool vitr_egl_make_current(const vitr_egl *egl);

/* Reports that the last EGL call could not do `action`. Returns false. */
bool vitr_egl_fail(const char *action, vitr_error *error);

#endif
