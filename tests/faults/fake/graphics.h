/* What the fake GBM and EGL share. */
#ifndef TESTS_FAULTS_GRAPHICS_H
#define TESTS_FAULTS_GRAPHICS_H

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>
#include <gbm.h>

#include "faults/fake/kernel.h"

/* The function of that name in the shared libraries. */
#define REAL(function) ((typeof(&function))dlsym(RTLD_NEXT, #function))

enum { SURFACE_BUFFERS = 4 }; /* as in Mesa */

/* Also serves as its own EGLDisplay. */
struct gbm_device {
	int fd;
	bool initialized, software;
	int children;
};

struct gbm_bo {
	struct gbm_device *device;
	memory *memory;
	uint32_t handle;
	void *user;
	void (*destroy_user)(struct gbm_bo *buffer, void *user);
};

/* Also serves as its own EGLSurface. Each buffer is drawn as a pbuffer, and copied at the swap. */
struct gbm_surface {
	struct gbm_device *device;
	uint32_t width, height, format;
	uint64_t modifier;
	EGLConfig config; /* while it has an EGLSurface */
	struct slot {
		struct gbm_bo *buffer;
		EGLSurface pbuffer;
		bool locked;
		int age;
	} slots[SURFACE_BUFFERS], *back, *front;
};

struct gbm_bo *buffer_create(struct gbm_device *gbm, uint32_t width, uint32_t height,
			     uint64_t modifier);

typedef struct context {
	EGLContext real; /* NULL: a free slot */
	EGLDisplay display;
	bool videocore_iv, lost;
	fake_loss loss;
} context;

/* NULL if none is. */
const context *current_context(void);

/* Of framebuffer 0. */
void read_drawn_pixels(memory *to);

#endif
