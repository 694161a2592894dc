/* quantize.c, four vertices at a time. A vertex is built as six words of 32 bits. */
#include <string.h>

#include "vertex/quantize.h"
#include "vertex/simd.h"

#ifdef VITR_SIMD

#define SIGN_BIT 0x80000000U
#define KERNEL static inline __attribute__((always_inline))

typedef vitr_floats floats;
typedef vitr_words words;
typedef uint64_t pairs __attribute__((vector_size(16)));

KERNEL floats load(const float *from)
{
	floats v;
	memcpy(&v, from, sizeof(v));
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

KERNEL words on_grid(const float *values, vitr_scale grid)
{
	return vitr_lanes_round(load(values) * grid.scale) - (uint32_t)grid.origin;
}

KERNEL words with_handedness(floats value, const float *handedness)
{
	words negative = (words)(load(handedness) < 0);
	words stored = vitr_lanes_round(vitr_lanes_clamp(value * 0.5F, 16383)) + 16384;
	return (stored ^ negative) - negative;
}

/* The four formulas differ only in signs and order, so one serves, with its results swapped. */
KERNEL void quaternion(floats q[4], const vitr_block *block, size_t i)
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
	swap_where(back ^ turned, &q[0], &q[1]);
	swap_where(back ^ turned, &q[2], &q[3]);
	swap_where(back, &q[0], &q[2]);
	swap_where(back, &q[1], &q[3]);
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

KERNEL words uv_word(const vitr_block *block, size_t i, int set, const vitr_scales *scales)
{
	return shorts(on_grid(&block->uv[set][0][i], scales->uv[set][0]),
		      on_grid(&block->uv[set][1][i], scales->uv[set][1]));
}

KERNEL words root_byte(const float *channel)
{
	return vitr_lanes_round(vitr_lanes_sqrt(load(channel)) * 255);
}

KERNEL words color_word(const vitr_block *block, size_t i)
{
	return root_byte(&block->color[0][i]) | root_byte(&block->color[1][i]) << 8 |
	       root_byte(&block->color[2][i]) << 16 |
	       vitr_lanes_round(load(&block->color[3][i]) * 255) << 24;
}

/* Each argument holds eight bytes of the first vertex, then eight of the second. */
KERNEL void store_two(uint8_t *out, words head, words middle, words tail)
{
	pairs a = (pairs)head, b = (pairs)middle, c = (pairs)tail;
	pairs first = { a[0], b[0] }, second = { c[0], a[1] }, third = { b[1], c[1] };
	memcpy(out, &first, 16);
	memcpy(out + 16, &second, 16);
	memcpy(out + 32, &third, 16);
}

KERNEL void store_four(void *out, const words word[6])
{
	words head[2], middle[2], tail[2];
	vitr_lanes_zip(head, word[0], word[1]);
	vitr_lanes_zip(middle, word[2], word[3]);
	vitr_lanes_zip(tail, word[4], word[5]);
	store_two(out, head[0], middle[0], tail[0]);
	store_two((uint8_t *)out + (size_t)2 * VITR_VERTEX_BYTES, head[1], middle[1], tail[1]);
}

static void surface(vitr_surface_vertex *restrict out, const vitr_block *block, size_t count,
		    const vitr_scales *scales)
{
	for (size_t i = 0; i < count; i += 4) {
		floats q[4];
		quaternion(q, block, i);
		floats length =
			vitr_lanes_sqrt((q[0] * q[0] + q[1] * q[1]) + (q[2] * q[2] + q[3] * q[3]));
		floats scale = 32767 / (q[3] + negate_where((words)q[3], length));
		const words word[6] = {
			shorts(on_grid(&block->position[0][i], scales->position[0]),
			       on_grid(&block->position[1][i], scales->position[1])),
			shorts(on_grid(&block->position[2][i], scales->position[2]),
			       with_handedness(q[2] * scale, &block->tangent[3][i])),
			shorts(vitr_lanes_round(q[0] * scale), vitr_lanes_round(q[1] * scale)),
			uv_word(block, i, 0, scales),
			color_word(block, i),
			uv_word(block, i, 1, scales),
		};
		store_four(&out[i], word);
	}
}

static void wide(vitr_wide_vertex *restrict out, const vitr_block *block, size_t count,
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

static void paint(vitr_paint_stream *restrict out, const vitr_block *block, size_t count,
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
