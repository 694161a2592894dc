/* A pixel's four channels in one vector register. */
#ifndef VITR_ASSET_CHANNELS_H
#define VITR_ASSET_CHANNELS_H

#include <stdint.h>
#include <string.h>

/* malloc aligns to only 8 bytes on 32-bit ARM. */
typedef float float4 __attribute__((vector_size(16), aligned(4)));
typedef int32_t int4 __attribute__((vector_size(16)));

/* Masks part the channels more cheaply than shifts. This factor undoes their places. */
#define VITR_CHANNEL_SCALE ((float4){ 1, 0x1p-8F, 0x1p-16F, 0x1p-16F })

static inline float4 vitr_unscaled_channels(const uint8_t *pixel)
{
	uint32_t bits;
	memcpy(&bits, pixel, sizeof(bits));
	int4 lanes = { (int32_t)bits, (int32_t)bits, (int32_t)bits, (int32_t)(bits >> 8) };
	lanes &= (int4){ 0xff, 0xff00, 0xff0000, 0xff0000 };
	return __builtin_convertvector(lanes, float4);
}

#endif
