/* A scene: nodes, the light that they stand in, and the camera that sees them. */
#ifndef VITRINE_SCENE_H
#define VITRINE_SCENE_H

#include <vitrine/camera.h>
#include <vitrine/geometry.h>
#include <vitrine/renderer.h>

typedef enum vitr_tonemap {
	VITR_TONEMAP_NEUTRAL, /* Khronos PBR Neutral */
	VITR_TONEMAP_ACES,
	VITR_TONEMAP_NONE,
} vitr_tonemap;

typedef enum vitr_environment {
	VITR_ENVIRONMENT_STUDIO,
	VITR_ENVIRONMENT_NONE, /* only a lamp beside the camera */
	VITR_ENVIRONMENT_FILE, /* an equirectangular Radiance .hdr picture */
} vitr_environment;

typedef enum vitr_background {
	VITR_BACKGROUND_COLOR,
	VITR_BACKGROUND_ENVIRONMENT,
} vitr_background;

/* Zero is meaningful here, so start from vitr_look_defaults(). */
typedef struct vitr_look {
	vitr_environment environment;
	const char *environment_path; /* for VITR_ENVIRONMENT_FILE */
	vitr_tonemap tonemap;
	float exposure; /* multiplies the light */
	vitr_background background;
	float background_color[4]; /* sRGB-encoded, 0 to 1, alpha not premultiplied */
} vitr_look;

VITR_API vitr_look vitr_look_defaults(void);

/* An empty scene with the default look, on a turntable. Returns NULL on failure. */
VITR_API vitr_scene *vitr_scene_create(vitr_renderer *renderer, vitr_error *error);

/* Also destroys its nodes and models. Accepts NULL. */
VITR_API void vitr_scene_destroy(vitr_scene *scene);

/* Reads the environment's file if that has changed. On failure the old look stays. */
VITR_API bool vitr_scene_set_look(vitr_scene *scene, const vitr_look *look, vitr_error *error);

/* Each replaces the other. They refuse numbers that give no picture, and keep the old view. */
VITR_API bool vitr_scene_set_camera(vitr_scene *scene, const vitr_camera *camera,
				    vitr_error *error);
VITR_API bool vitr_scene_set_turntable(vitr_scene *scene, const vitr_turntable *turntable,
				       vitr_error *error);

/* The camera in use, for a picture whose width over height is `aspect`. */
VITR_API vitr_camera vitr_scene_get_camera(vitr_scene *scene, double aspect);

/* The box around all that is visible. */
VITR_API vitr_bounds vitr_scene_get_bounds(vitr_scene *scene);

#endif
