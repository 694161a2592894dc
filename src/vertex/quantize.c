/* The reference quantizer. quantize_simd.c does the same operations in the same order. */
#include "vertex/quantize.h"

#include <math.h>
#include <vitrine/support.h>

static inline int32_t on_grid(float value, vitr_scale grid)
{
	return (int32_t)lrintf(value * grid.scale) - grid.origin;
}

/* Fifteen bits of a value within 32767 of zero, under the sign of the handedness. */
static inline int16_t with_handedness(float value, float handedness)
{
	float magnitude = value * 0.5F + 16384;
	return (int16_t)lrintf(VITR_MIN(VITR_MAX(magnitude, 1.0F), 32767.0F) * handedness);
}

/* The frame's quaternion, by whichever of four formulas cancels least. Returns its length. */
static inline float quaternion(float q[4], const vitr_vertex_block *block, size_t i)
{
	float nx = block->normal[0][i], ny = block->normal[1][i], nz = block->normal[2][i];
	float tx = block->tangent[0][i], ty = block->tangent[1][i], tz = block->tangent[2][i];
	float bx = ny * tz - nz * ty, by = nz * tx - nx * tz, bz = nx * ty - ny * tx;
	float diagonal = nz < 0 ? tx - by : tx + by, largest = (1 + fabsf(nz)) + fabsf(diagonal);
	if (nz < 0 && diagonal >= 0)
		q[0] = largest, q[1] = ty + bx, q[2] = nx + tz, q[3] = bz - ny;
	else if (nz < 0)
		q[0] = ty + bx, q[1] = largest, q[2] = bz + ny, q[3] = nx - tz;
	else if (diagonal < 0)
		q[0] = nx + tz, q[1] = bz + ny, q[2] = largest, q[3] = ty - bx;
	else
		q[0] = bz - ny, q[1] = nx - tz, q[2] = ty - bx, q[3] = largest;
	return 2 * sqrtf(largest);
}

static inline void octahedral(float out[2], float x, float y, float z)
{
	float scale = 32767 / (fabsf(x) + fabsf(y) + fabsf(z));
	x *= scale;
	y *= scale;
	out[0] = z < 0 ? copysignf(32767 - fabsf(y), x) : x;
	out[1] = z < 0 ? copysignf(32767 - fabsf(x), y) : y;
}

static inline void put_uv(uint16_t out[2], const vitr_vertex_block *block, size_t i, int set,
			  const vitr_scales *scales)
{
	out[0] = (uint16_t)on_grid(block->uv[set][0][i], scales->uv[set][0]);
	out[1] = (uint16_t)on_grid(block->uv[set][1][i], scales->uv[set][1]);
}

static inline void put_color(uint8_t out[4], const vitr_vertex_block *block, size_t i)
{
	out[0] = (uint8_t)lrintf(sqrtf(block->color[0][i]) * 255);
	out[1] = (uint8_t)lrintf(sqrtf(block->color[1][i]) * 255);
	out[2] = (uint8_t)lrintf(sqrtf(block->color[2][i]) * 255);
	out[3] = (uint8_t)lrintf(block->color[3][i] * 255);
}

static void surface(vitr_surface_vertex *restrict out, const vitr_vertex_block *block, size_t count,
		    const vitr_scales *scales)
{
	for (size_t i = 0; i < count; i++, out++) {
		out->grid_position[0] =
			(int16_t)on_grid(block->position[0][i], scales->position[0]);
		out->grid_position[1] =
			(int16_t)on_grid(block->position[1][i], scales->position[1]);
		out->grid_position[2] =
			(int16_t)on_grid(block->position[2][i], scales->position[2]);

		float q[4], length = quaternion(q, block, i);
		float scale = 32767 / (q[3] + copysignf(length, q[3]));
		out->rotation[0] = (int16_t)lrintf(q[0] * scale);
		out->rotation[1] = (int16_t)lrintf(q[1] * scale);
		out->grid_position[3] = with_handedness(q[2] * scale, block->tangent[3][i]);

		put_uv(out->grid_uv, block, i, 0, scales);
		put_color(out->root_color, block, i);
		put_uv(out->grid_uv2, block, i, 1, scales);
	}
}

static void wide(vitr_wide_vertex *restrict out, const vitr_vertex_block *block, size_t count,
		 const vitr_scales *scales)
{
	for (size_t i = 0; i < count; i++, out++) {
		for (int axis = 0; axis < 3; axis++)
			out->position[axis] = block->position[axis][i];

		float normal[2], tangent[2];
		octahedral(normal, block->normal[0][i], block->normal[1][i], block->normal[2][i]);
		octahedral(tangent, block->tangent[0][i], block->tangent[1][i],
			   block->tangent[2][i]);
		out->octahedral[0] = (int16_t)lrintf(normal[0]);
		out->octahedral[1] = (int16_t)lrintf(normal[1]);
		out->octahedral[2] = (int16_t)lrintf(tangent[0]);
		out->octahedral[3] = with_handedness(tangent[1], block->tangent[3][i]);

		put_uv(out->grid_uv, block, i, 0, scales);
	}
}

static void paint(vitr_paint_stream *restrict out, const vitr_vertex_block *block, size_t count,
		  const vitr_scales *scales)
{
	for (size_t i = 0; i < count; i++, out++) {
		put_color(out->root_color, block, i);
		put_uv(out->grid_uv2, block, i, 1, scales);
	}
}

const vitr_quantizer vitr_scalar_quantizer = { "scalar", surface, wide, paint };
