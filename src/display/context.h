/* The one EGL context: on a card, whose planes can then show what it draws, or on none. */
#ifndef VITR_DISPLAY_CONTEXT_H
#define VITR_DISPLAY_CONTEXT_H

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <vitrine/error.h>

/* All zero is closed. */
typedef struct vitr_context {
	struct gbm_device *gbm; /* NULL on no card */
	EGLDisplay display;
	EGLContext context;
	EGLSurface surface; /* that is drawn to; there may be none */
	bool lost;	    /* EGL has said so */
	bool has_buffer_age;
	PFNEGLSWAPBUFFERSWITHDAMAGEKHRPROC swap_with_damage;
} vitr_context;

/* Makes a GLES 3 or 2 context current. `card_fd` is borrowed, or -1. On failure it is closed. */
bool vitr_context_open(vitr_context *context, int card_fd, vitr_error *error);

/* Release its surfaces first. */
void vitr_context_close(vitr_context *context);

/* Replaces a lost context. Surfaces stay, so a screen keeps its last picture meanwhile. */
bool vitr_context_renew(vitr_context *context, vitr_error *error);

/* Cheap if it already is: a thread may own several. */
bool vitr_context_make_current(const vitr_context *context);

bool vitr_context_is_software(const vitr_context *context);

/* A GL extension's function, or NULL. */
void (*vitr_context_find_function(const char *name))(void);

/* Reports that the last EGL call could not do `action`. Returns false. */
bool vitr_context_fail(vitr_context *context, const char *action, vitr_error *error);

#endif
