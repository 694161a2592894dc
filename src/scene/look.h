/* A scene's look, made ready to draw with. */
#ifndef VITR_SCENE_LOOK_H
#define VITR_SCENE_LOOK_H

#include <vitrine/scene.h>

#include "gpu/draw.h"
#include "gpu/pyramid.h"
#include "scene/features.h"
#include "scene/workshop.h"

typedef struct vitr_light_texture {
	vitr_texture *texture; /* or NULL */
	float scale;
} vitr_light_texture;

typedef struct vitr_stagelight {
	vitr_environment environment;
	char *path;
	vitr_features features; /* that it adds to lit materials */
	float exposure;
	float clear_color[4];
	vitr_light_texture lighting, sky;
	vitr_shader *sky_shader;
	vitr_buffer sky_triangle;
	vitr_pyramid backdrop;
} vitr_stagelight;

/* On failure `light` is unchanged. */
bool vitr_stagelight_set(vitr_stagelight *light, vitr_workshop *workshop, const vitr_look *look,
			 vitr_error *error);

/* Uploads what is missing. */
bool vitr_stagelight_prepare(vitr_stagelight *light, vitr_workshop *workshop, vitr_error *error);

void vitr_stagelight_release(vitr_stagelight *light, vitr_gpu *gpu);

#endif
