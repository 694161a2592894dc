/*
 * Four lanes, on SSE2 or AArch64's NEON. Arithmetic and comparisons are the compiler's vector
 * operators; these are the rest. ARMv7's NEON has no exact division or square root, so it is not
 * used.
 */
#ifndef VITR_VERTEX_SIMD_H
#define VITR_VERTEX_SIMD_H

#include <stdint.h>

typedef float vitr_floats __attribute__((vector_size(16)));
typedef uint32_t vitr_words __attribute__((vector_size(16)));

#if defined __SSE2__ && defined __SSE2_MATH__
#define VITR_SIMD "SSE2"
#include <emmintrin.h>

static inline vitr_floats vitr_lanes_sqrt(vitr_floats v)
{
	return _mm_sqrt_ps(v);
}

static inline vitr_floats vitr_lanes_clamp(vitr_floats v, float low, float high)
{
	return _mm_min_ps(_mm_max_ps(v, _mm_set1_ps(low)), _mm_set1_ps(high));
}

/* To the nearest, and ties to even. */
static inline vitr_words vitr_lanes_round(vitr_floats v)
{
	return (vitr_words)_mm_cvtps_epi32(v);
}

/* a0 b0 a1 b1, and a2 b2 a3 b3. */
static inline void vitr_lanes_zip(vitr_words out[2], vitr_words a, vitr_words b)
{
	out[0] = (vitr_words)_mm_unpacklo_epi32((__m128i)a, (__m128i)b);
	out[1] = (vitr_words)_mm_unpackhi_epi32((__m128i)a, (__m128i)b);
}

/* Two halves of `a`, `b` and `c` each, as a0 b0, c0 a1, b1 c1. */
static inline void vitr_lanes_store_halves(void *out, vitr_words a, vitr_words b, vitr_words c)
{
	__m128i *to = out;
	_mm_storeu_si128(to, _mm_unpacklo_epi64((__m128i)a, (__m128i)b));
	_mm_storeu_si128(to + 1, (__m128i)_mm_move_sd((__m128d)a, (__m128d)c));
	_mm_storeu_si128(to + 2, _mm_unpackhi_epi64((__m128i)b, (__m128i)c));
}

#elif defined __aarch64__ && defined __AARCH64EL__
#define VITR_SIMD "NEON"
#include <arm_neon.h>

static inline vitr_floats vitr_lanes_sqrt(vitr_floats v)
{
	return vsqrtq_f32(v);
}

static inline vitr_floats vitr_lanes_clamp(vitr_floats v, float low, float high)
{
	return vminq_f32(vmaxq_f32(v, vdupq_n_f32(low)), vdupq_n_f32(high));
}

static inline vitr_words vitr_lanes_round(vitr_floats v)
{
	return (vitr_words)vcvtnq_s32_f32(v);
}

static inline void vitr_lanes_zip(vitr_words out[2], vitr_words a, vitr_words b)
{
	out[0] = vzip1q_u32(a, b);
	out[1] = vzip2q_u32(a, b);
}

static inline void vitr_lanes_store_halves(void *out, vitr_words a, vitr_words b, vitr_words c)
{
	uint32_t *to = out;
	vst1q_u32(to, vcombine_u32(vget_low_u32(a), vget_low_u32(b)));
	vst1q_u32(to + 4, vcombine_u32(vget_low_u32(c), vget_high_u32(a)));
	vst1q_u32(to + 8, vcombine_u32(vget_high_u32(b), vget_high_u32(c)));
}

#endif
#endif
