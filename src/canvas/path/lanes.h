/* Four floats at once. The compiler makes SSE2, NEON or plain code of these. */
#ifndef VITR_CANVAS_PATH_LANES_H
#define VITR_CANVAS_PATH_LANES_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

/* Aligned as malloc() aligns on a 32-bit machine. */
typedef float vitr_four __attribute__((vector_size(16), aligned(8)));
typedef int32_t vitr_four_flags __attribute__((vector_size(16)));

static inline vitr_four vitr_four_of(float value)
{
	return (vitr_four){ value, value, value, value };
}

static inline vitr_four vitr_four_pick(vitr_four_flags first, vitr_four a, vitr_four b)
{
	return (vitr_four)((first & (vitr_four_flags)a) | (~first & (vitr_four_flags)b));
}

static inline vitr_four vitr_four_abs(vitr_four v)
{
	return (vitr_four)((vitr_four_flags)v & INT32_MAX);
}

static inline void vitr_four_transpose(vitr_four out[4], vitr_four a, vitr_four b, vitr_four c,
				       vitr_four d)
{
	vitr_four ab_low = { a[0], b[0], a[1], b[1] }, ab_high = { a[2], b[2], a[3], b[3] };
	vitr_four cd_low = { c[0], d[0], c[1], d[1] }, cd_high = { c[2], d[2], c[3], d[3] };
	out[0] = (vitr_four){ ab_low[0], ab_low[1], cd_low[0], cd_low[1] };
	out[1] = (vitr_four){ ab_low[2], ab_low[3], cd_low[2], cd_low[3] };
	out[2] = (vitr_four){ ab_high[0], ab_high[1], cd_high[0], cd_high[1] };
	out[3] = (vitr_four){ ab_high[2], ab_high[3], cd_high[2], cd_high[3] };
}

#if defined __SSE2__
#include <emmintrin.h>
#define vitr_four_min _mm_min_ps
#define vitr_four_max _mm_max_ps
#define vitr_four_sqrt _mm_sqrt_ps
#define vitr_four_all(flags) (_mm_movemask_ps((__m128)(flags)) == 15)
#elif defined __aarch64__
#include <arm_neon.h>
#define vitr_four_min vminq_f32
#define vitr_four_max vmaxq_f32
#define vitr_four_sqrt vsqrtq_f32
#define vitr_four_all(flags) (vminvq_u32((uint32x4_t)(flags)) != 0)
#else
static inline vitr_four vitr_four_min(vitr_four a, vitr_four b)
{
	return vitr_four_pick(a < b, a, b);
}

static inline vitr_four vitr_four_max(vitr_four a, vitr_four b)
{
	return vitr_four_pick(a > b, a, b);
}

static inline vitr_four vitr_four_sqrt(vitr_four v)
{
	return (vitr_four){ sqrtf(v[0]), sqrtf(v[1]), sqrtf(v[2]), sqrtf(v[3]) };
}

static inline bool vitr_four_all(vitr_four_flags flags)
{
	return flags[0] & flags[1] & flags[2] & flags[3];
}
#endif

#endif
