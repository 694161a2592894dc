/* One GL context: what it can do, what it holds, and the state that it is in. */
#ifndef VITR_GPU_GPU_H
#define VITR_GPU_GPU_H

#include <vitrine/material.h>
#include <vitrine/renderer.h>

#include "base/worker.h"
#include "gpu/preamble.h"
#include "gpu/target.h"

enum { VITR_TEXTURE_UNITS = 16 };

typedef void vitr_function(void);

/* What the context's owner does for it. */
typedef struct vitr_gpu_host {
	void (*make_current)(void *user);
	vitr_function *(*find_function)(const char *name);
	void (*wake)(void *user); /* something that may be on show has changed */
	void *user;
	vitr_loop *loop;
	vitr_workers *workers;
	void *(*import_image)(const vitr_dmabuf *buffer, vitr_error *error);
	void (*release_image)(void *image);
} vitr_gpu_host;

/* Those whose ways are allowed for. */
typedef enum vitr_driver {
	VITR_DRIVER_OTHER,
	VITR_DRIVER_VC4,
	VITR_DRIVER_V3D,
	VITR_DRIVER_LLVMPIPE,
	VITR_DRIVER_SOFTPIPE,
} vitr_driver;

typedef enum vitr_depth {
	VITR_DEPTH_WRITE, /* test and write */
	VITR_DEPTH_TEST,
	VITR_DEPTH_OFF,
	VITR_DEPTH_FAIL, /* nothing is drawn, but the driver compiles what a real draw needs */
} vitr_depth;

typedef struct vitr_pipeline {
	vitr_cull cull;
	bool clockwise;
	bool blend; /* premultiplied */
	vitr_depth depth;
} vitr_pipeline;

typedef struct vitr_pointer {
	const vitr_field *field;
	unsigned buffer;
	size_t offset;
	unsigned stride;
} vitr_pointer;

/* A copy of GL's state, so that nothing is set twice. Only gpu/ touches it. */
typedef struct vitr_gl_state {
	unsigned framebuffer, program, vertex_buffer, index_buffer;
	unsigned active_unit, textures[VITR_TEXTURE_UNITS];
	unsigned enabled_locations;
	vitr_pointer pointers[VITR_ALL_LOCATIONS];
	bool cull, blend, depth_test, depth_write, scissor;
	unsigned cull_face, front_face, depth_function;
	vitr_area viewport, scissor_box; /* from the bottom left, as GL has them */
	float clear_color[4];
	unsigned forerunner, forerunner_texture; /* see leftovers.h */
	bool leftovers_settled;
} vitr_gl_state;

typedef struct vitr_gpu {
	vitr_gpu_host host;
	vitr_quality wanted_quality;
	bool gles2_only;
	size_t budget_bytes;
	uint64_t clock; /* counts changes to what is drawn */
	uint64_t sheet_writes;
	struct vitr_page *pages;
	struct vitr_pace *pace; /* of the frame in the making, if its views may be drafts */

	/* The rest is of the present context. GL names from an earlier generation are void. */
	unsigned generation;
	bool lost; /* GL has said so */
	char name[128];
	vitr_driver driver;
	vitr_quality quality; /* never auto */
	bool gles3;
	bool videocore;	      /* whose slow CPU makes each compile a visible stall */
	int max_texture_size; /* for images, by the quality */
	int max_target_size;
	int max_samples; /* of a renderbuffer, even if the GPU is held to GLES 2 */
	int max_fragment_vectors;
	float anisotropy;
	unsigned half_float_type; /* zero if there is none */
	vitr_function *discard;

	size_t held_bytes;
	vitr_frame_stats stats; /* of the frame in the making */
	vitr_target target;	/* of the last pass */
	vitr_gl_state state;
} vitr_gpu;

/* Needs the context current, but no surface. */
void vitr_gpu_init(vitr_gpu *gpu, const vitr_gpu_host *host, const vitr_renderer_desc *desc);

/* Takes up a new context, which is current and may be another GPU's, in place of a lost one. */
void vitr_gpu_restart(vitr_gpu *gpu);

/* Notes a change to something that may be on show, and returns its revision. Calls no GL. */
uint64_t vitr_gpu_touch(vitr_gpu *gpu);

/* For each pixel of a 3D picture. */
static inline int vitr_gpu_samples(const vitr_gpu *gpu)
{
	return gpu->quality == VITR_QUALITY_LOW ? 1 : 4;
}

/* Call before any GL outside a frame: the thread may own another renderer too. */
void vitr_gpu_enter(vitr_gpu *gpu);

/* Counts memory against the budget, before it is asked of GL. */
bool vitr_gpu_claim(vitr_gpu *gpu, size_t bytes, vitr_error *error);
void vitr_gpu_unclaim(vitr_gpu *gpu, unsigned generation, size_t bytes);

/* Fails if GL has refused anything since the last check. */
bool vitr_gpu_check(vitr_gpu *gpu, const char *action, vitr_error *error);

#endif
