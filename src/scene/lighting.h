/* An environment's light, worked out on the CPU into 8-bit pictures that any GLES 2 can read. */
#ifndef VITR_SCENE_LIGHTING_H
#define VITR_SCENE_LIGHTING_H

#include "asset/image.h"

/*
 * RGBA that shaders/lighting.glsl decodes. Sample it with linear filters, clamped, with no
 * mipmaps. No side is longer than 2048.
 */
typedef struct vitr_light_map {
	const uint8_t *pixels;
	vitr_size size;
	float scale;	/* the `scale` argument of the GLSL functions */
	uint8_t *owned; /* for the holder to free; NULL if `pixels` is built in */
} vitr_light_map;

/* The reflections at every roughness, and the diffuse light. */
vitr_light_map vitr_lighting_studio(void);

/* The studio as the eye sees it, for a background. */
bool vitr_lighting_studio_sky(vitr_light_map *sky, vitr_error *error);

/* Both, from a Radiance .hdr file; `sky` may be NULL. Errors begin with `path`. */
bool vitr_lighting_load(const char *path, vitr_light_map *lighting, vitr_light_map *sky,
			vitr_error *error);

#endif
