/* quantize.c, four vertices at a time. A vertex is built as six words of 32 bits. */
#include <string.h>

#include "vertex/quantize.h"
#include "vertex/simd.h"

#ifdef VITR_SIMD

#define SIGN_BIT 0x80000000U
/* Adding this rounds a float to a whole number, and leaves that in the low bits. */
#define ROUNDER 0xc00000
#define ROUNDER_HIGH_BITS 0x4b40
#define KERNEL static inline __attribute__((always_inline))

typedef vitr_floats floats;
typedef vitr_words words;

KERNEL floats load(const float *from)
{
	floats v;
	memcpy(&v, __builtin_assume_aligned(from, 16), sizeof(v));
	return v;
}

KERNEL floats magnitude(floats v)
{
	return (floats)((words)v & ~SIGN_BIT);
}

KERNEL floats negate_where(words signs, floats v)
{
	return (floats)((words)v ^ (signs & SIGN_BIT));
}

KERNEL floats choose(words mask, floats yes, floats no)
{
	return (floats)(((words)yes & mask) | ((words)no & ~mask));
}

KERNEL void swap_where(words mask, floats *a, floats *b)
{
	words difference = ((words)*a ^ (words)*b) & mask;
	*a = (floats)((words)*a ^ difference);
	*b = (floats)((words)*b ^ difference);
}

KERNEL words shorts(words low, words high)
{
	return (low & 0xffff) | high << 16;
}

/* Only the low 16 bits are the result. */
KERNEL words on_grid(const float *values, vitr_scale grid, int32_t bias)
{
	return (words)(load(values) * grid.scale + (float)(ROUNDER + bias - grid.origin));
}

KERNEL words with_handedness(floats value, const float *handedness)
{
	return vitr_lanes_round(vitr_lanes_clamp(value * 0.5F + 16384, 1, 32767) *
				load(handedness));
}

/* The four formulas differ only in signs and order, so one serves, with its results swapped. */
KERNEL floats quaternion(floats *restrict q, const vitr_vertex_block *block, size_t i)
{
	floats nx = load(&block->normal[0][i]), tx = load(&block->tangent[0][i]);
	floats ny = load(&block->normal[1][i]), ty = load(&block->tangent[1][i]);
	floats nz = load(&block->normal[2][i]), tz = load(&block->tangent[2][i]);
	floats bx = ny * tz - nz * ty, by = nz * tx - nx * tz, bz = nx * ty - ny * tx;

	words back = (words)(nz < 0);
	floats diagonal = tx + negate_where(back, by);
	words turned = (words)(diagonal < 0);
	q[0] = bz - negate_where(turned, ny);
	q[1] = nx - negate_where(back ^ turned, tz);
	q[2] = ty - negate_where(back, bx);
	q[3] = (1 + magnitude(nz)) + magnitude(diagonal);
	floats root = vitr_lanes_sqrt(q[3]);
	swap_where(back ^ turned, &q[0], &q[1]);
	swap_where(back ^ turned, &q[2], &q[3]);
	swap_where(back, &q[0], &q[2]);
	swap_where(back, &q[1], &q[3]);
	return root + root;
}

KERNEL void octahedral(floats out[2], const float (*vector)[VITR_BLOCK_VERTICES], size_t i)
{
	floats x = load(&vector[0][i]), y = load(&vector[1][i]), z = load(&vector[2][i]);
	floats scale = 32767 / (magnitude(x) + magnitude(y) + magnitude(z));
	x *= scale;
	y *= scale;
	words back = (words)(z < 0);
	out[0] = choose(back, negate_where((words)x, magnitude(32767 - magnitude(y))), x);
	out[1] = choose(back, negate_where((words)y, magnitude(32767 - magnitude(x))), y);
}

/* The bias of v cancels the high bits of u, which saves masking them. */
KERNEL words uv_word(const vitr_vertex_block *block, size_t i, int set, const vitr_scales *scales)
{
	return on_grid(&block->uv[set][0][i], scales->uv[set][0], 0) +
	       (on_grid(&block->uv[set][1][i], scales->uv[set][1], -ROUNDER_HIGH_BITS) << 16);
}

KERNEL words root_byte(const float *channel)
{
	return vitr_lanes_round(vitr_lanes_sqrt(load(channel)) * 255);
}

KERNEL words color_word(const vitr_vertex_block *block, size_t i)
{
	return root_byte(&block->color[0][i]) | root_byte(&block->color[1][i]) << 8 |
	       root_byte(&block->color[2][i]) << 16 |
	       vitr_lanes_round(load(&block->color[3][i]) * 255) << 24;
}

KERNEL void store_four(void *out, const words word[6])
{
	words head[2], middle[2], tail[2];
	vitr_lanes_zip(head, word[0], word[1]);
	vitr_lanes_zip(middle, word[2], word[3]);
	vitr_lanes_zip(tail, word[4], word[5]);
	vitr_lanes_store_halves(out, head[0], middle[0], tail[0]);
	vitr_lanes_store_halves((uint8_t *)out + (size_t)2 * VITR_VERTEX_BYTES, head[1], middle[1],
				tail[1]);
}

/* Four vertices, between the loops of surface(). */
typedef struct half_done {
	floats q[4], length, scale;
	words xy, uv, uv2;
} half_done;

/* Three loops beat one: their constants fit the registers, and their long chains overlap. */
static void surface(vitr_surface_vertex *restrict out, const vitr_vertex_block *block, size_t count,
		    const vitr_scales *scales)
{
	half_done groups[VITR_BLOCK_VERTICES / 4], *g = groups;
	for (size_t i = 0; i < count; i += 4, g++)
		g->length = quaternion(g->q, block, i);
	g = groups;
	for (size_t i = 0; i < count; i += 4, g++) {
		g->scale = 32767 / (g->q[3] + negate_where((words)g->q[3], g->length));
		g->xy = shorts(on_grid(&block->position[0][i], scales->position[0], 0),
			       on_grid(&block->position[1][i], scales->position[1], 0));
		g->uv = uv_word(block, i, 0, scales);
		g->uv2 = uv_word(block, i, 1, scales);
	}
	g = groups;
	for (size_t i = 0; i < count; i += 4, g++) {
		words zw = shorts(on_grid(&block->position[2][i], scales->position[2], 0),
				  with_handedness(g->q[2] * g->scale, &block->tangent[3][i]));
		words rotation = shorts(vitr_lanes_round(g->q[0] * g->scale),
					vitr_lanes_round(g->q[1] * g->scale));
		store_four(&out[i],
			   (words[]){ g->xy, zw, rotation, g->uv, color_word(block, i), g->uv2 });
	}
}

static void wide(vitr_wide_vertex *restrict out, const vitr_vertex_block *block, size_t count,
		 const vitr_scales *scales)
{
	for (size_t i = 0; i < count; i += 4) {
		floats normal[2], tangent[2];
		octahedral(normal, block->normal, i);
		octahedral(tangent, block->tangent, i);
		const words word[6] = {
			(words)load(&block->position[0][i]),
			(words)load(&block->position[1][i]),
			(words)load(&block->position[2][i]),
			shorts(vitr_lanes_round(normal[0]), vitr_lanes_round(normal[1])),
			shorts(vitr_lanes_round(tangent[0]),
			       with_handedness(tangent[1], &block->tangent[3][i])),
			uv_word(block, i, 0, scales),
		};
		store_four(&out[i], word);
	}
}

static void paint(vitr_paint_stream *restrict out, const vitr_vertex_block *block, size_t count,
		  const vitr_scales *scales)
{
	for (size_t i = 0; i < count; i += 4) {
		words zipped[2];
		vitr_lanes_zip(zipped, color_word(block, i), uv_word(block, i, 1, scales));
		memcpy(&out[i], zipped, sizeof(zipped));
	}
}

const vitr_quantizer *vitr_fastest_quantizer(void)
{
	static const vitr_quantizer quantizer = { VITR_SIMD, surface, wide, paint };
	return &quantizer;
}

#else

const vitr_quantizer *vitr_fastest_quantizer(void)
{
	return &vitr_scalar_quantizer;
}

#endif
