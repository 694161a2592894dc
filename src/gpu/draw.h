/* Frames and draws. */
#ifndef VITR_GPU_DRAW_H
#define VITR_GPU_DRAW_H

#include <vitrine/geometry.h>

#include "gpu/buffer.h"
#include "gpu/program.h"

typedef struct vitr_vertex_source {
	vitr_layout layout;
	const vitr_buffer *streams[VITR_STREAMS];
	const vitr_buffer *indices; /* 16-bit; NULL to take the vertices in order */
} vitr_vertex_source;

typedef struct vitr_draw_call {
	const vitr_program *program; /* in use, with its uniforms set */
	const vitr_vertex_source *source;
	vitr_pipeline pipeline;
	vitr_primitive primitive;
	uint32_t first, count;
	uint32_t strip_triangles;     /* not zero for a strip, which has so many with an area */
	uint32_t first_vertex;	      /* that index 0 stands for */
	const vitr_buffer *instances; /* of vitr_instance, for a program that reads them */
	uint32_t first_instance, instance_count;
} vitr_draw_call;

/*
 * Clears all of the target to the premultiplied `color`, or with NULL keeps its pixels and has no
 * depth. This is a pass's only clear: a second one would split a tiler's frame.
 */
void vitr_gpu_begin_pass(vitr_gpu *gpu, const vitr_target *target, const float color[4]);
/* Keeps the pass's next draws within an area of the target's buffer; NULL for all of it. */
void vitr_gpu_scissor(vitr_gpu *gpu, const vitr_area *area);
/* Says that the pass's next draws lie far from its last. The pass keeps its pixels. */
void vitr_gpu_move_far(const vitr_gpu *gpu);
void vitr_gpu_draw(vitr_gpu *gpu, const vitr_draw_call *call);
bool vitr_gpu_end_pass(vitr_gpu *gpu, vitr_error *error);

/* Sends the frame to the GPU, as a swap would. */
void vitr_gpu_flush(vitr_gpu *gpu);
void vitr_gpu_finish(vitr_gpu *gpu);

/* Whether the surface that is current has a buffer to draw to. */
bool vitr_gpu_has_surface(vitr_gpu *gpu);

/* The output whose surface is current, top row first. */
bool vitr_gpu_read_pixels(vitr_gpu *gpu, vitr_size size, uint8_t *rgba, vitr_error *error);

/* Some rows of a framebuffer with one sample a pixel, each to its place in `rgba`. Row 0 is on top.
 */
bool vitr_gpu_read_rows(vitr_gpu *gpu, unsigned framebuffer, vitr_size size, int first, int count,
			uint8_t *rgba, vitr_error *error);

#endif
