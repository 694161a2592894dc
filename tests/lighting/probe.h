/* Runs shaders/lighting.glsl on the GPU, and reads its results back as floats. */
#ifndef TESTS_LIGHTING_PROBE_H
#define TESTS_LIGHTING_PROBE_H

#include "scene/lighting.h"

#define PROBE_REFLECTION "lighting_reflection(map, scale, direction, roughness)"
#define PROBE_DIFFUSE "lighting_diffuse(map, scale, direction)"
#define PROBE_SKY "lighting_sky(map, scale, direction)"

typedef struct probe_point {
	double direction[3];
	double rgb[3]; /* the result */
} probe_point;

/* A Check fixture. */
void probe_open(void);
void probe_close(void);

/* `call` is one of the PROBE_ texts. At most 2048 points. */
void probe(const vitr_light_map *map, const char *call, double roughness, probe_point *points,
	   int count);

#endif
