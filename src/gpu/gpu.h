/* One GL context: what it can do, what it holds, and the state that it is in. */
#ifndef VITR_GPU_GPU_H
#define VITR_GPU_GPU_H

#include <vitrine/material.h>
#include <vitrine/renderer.h>

#include "gpu/preamble.h"

enum { VITR_TEXTURE_UNITS = 16 };

typedef void vitr_function(void);

/* What the context's owner does for it. */
typedef struct vitr_gpu_host {
	void (*make_current)(void *user);
	vitr_function *(*find_function)(const char *name);
	void *user;
} vitr_gpu_host;

typedef enum vitr_depth {
	VITR_DEPTH_WRITE, /* test and write */
	VITR_DEPTH_TEST,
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
} vitr_pointer;

/* A copy of GL's state, so that nothing is set twice. Only gpu/ touches it. */
typedef struct vitr_gl_state {
	unsigned program, vertex_buffer, index_buffer;
	unsigned active_unit, textures[VITR_TEXTURE_UNITS];
	unsigned enabled_locations;
	vitr_pointer pointers[VITR_ALL_LOCATIONS];
	bool cull, blend, depth_write;
	unsigned cull_face, front_face, depth_function;
	int width, height;
	float clear_color[4];
} vitr_gl_state;

typedef struct vitr_gpu {
	vitr_gpu_host host;
	const char *name;
	vitr_quality quality; /* never auto */
	bool gles3;
	int max_texture_size; /* for images, by the quality */
	int max_target_size;
	float anisotropy;
	unsigned half_float_type; /* zero if there is none */
	vitr_function *discard;

	size_t budget_bytes, held_bytes;
	vitr_frame_stats stats; /* of the frame in the making */
	struct vitr_page *pages;
	vitr_gl_state state;
} vitr_gpu;

/* Needs the context current, but no surface. */
void vitr_gpu_init(vitr_gpu *gpu, const vitr_gpu_host *host, const vitr_renderer_desc *desc);

/* Call before any GL outside a frame: the thread may own another renderer too. */
void vitr_gpu_enter(vitr_gpu *gpu);

/* Counts memory against the budget, before it is asked of GL. */
bool vitr_gpu_claim(vitr_gpu *gpu, size_t bytes, vitr_error *error);
void vitr_gpu_unclaim(vitr_gpu *gpu, size_t bytes);

/* Fails if GL has refused anything since the last check. */
bool vitr_gpu_check(const char *action, vitr_error *error);

#endif
