/* Floats to packed vertices. Every quantizer gives the same bytes. */
#ifndef VITR_VERTEX_QUANTIZE_H
#define VITR_VERTEX_QUANTIZE_H

#include "vertex/layout.h"

enum { VITR_BLOCK_VERTICES = 64 };

/* By component, so that four vertices load at once. */
typedef struct vitr_vertex_block {
	_Alignas(16) float position[3][VITR_BLOCK_VERTICES];
	float normal[3][VITR_BLOCK_VERTICES];  /* of unit length */
	float tangent[4][VITR_BLOCK_VERTICES]; /* likewise, at right angles; then 1 or -1 */
	float uv[2][2][VITR_BLOCK_VERTICES];
	float color[4][VITR_BLOCK_VERTICES]; /* from 0 to 1 */
} vitr_vertex_block;

/*
 * A value is stored as round(value * scale) - origin, which must fit its field. The scale is a
 * power of two, so only the rounding is inexact. The origin is even, and within 2^22 of zero.
 */
typedef struct vitr_scale {
	float scale;
	int32_t origin;
} vitr_scale;

typedef struct vitr_scales {
	vitr_scale position[3], uv[2][2];
} vitr_scales;

/* Each fills `out` from a block, and may write on up to a multiple of four vertices. */
typedef struct vitr_quantizer {
	const char *name;
	void (*surface)(vitr_surface_vertex *out, const vitr_vertex_block *block, size_t count,
			const vitr_scales *scales);
	void (*wide)(vitr_wide_vertex *out, const vitr_vertex_block *block, size_t count,
		     const vitr_scales *scales);
	void (*paint)(vitr_paint_stream *out, const vitr_vertex_block *block, size_t count,
		      const vitr_scales *scales);
} vitr_quantizer;

extern const vitr_quantizer vitr_scalar_quantizer;

/* SSE2 or NEON; elsewhere the scalar one. */
const vitr_quantizer *vitr_fastest_quantizer(void);

#endif
