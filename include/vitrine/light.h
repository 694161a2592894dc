/* Lamps, and the shadows of the sun and on the ground. */
#ifndef VITRINE_LIGHT_H
#define VITRINE_LIGHT_H

#include <vitrine/model.h>

enum { VITR_MAX_LIGHTS = 1024, VITR_MAX_CASCADES = 4 }; /* in one scene */

typedef enum vitr_light_kind {
	VITR_LIGHT_POINT,
	VITR_LIGHT_SPOT,
	VITR_LIGHT_DIRECTIONAL, /* the brightest that is visible is the scene's sun */
} vitr_light_kind;

/*
 * As in glTF's KHR_lights_punctual. A light stands at its node's origin and shines down its -Z,
 * whatever the node's scale. Zero is meaningful here, so start from vitr_light_defaults().
 */
typedef struct vitr_light {
	vitr_light_kind kind;
	float color[3];	 /* linear */
	float intensity; /* candela, or lux if directional: pi lux shows white paper as white */
	float range;	 /* where it has faded to nothing; zero for no limit */
	float inner_degrees, outer_degrees; /* a spot fades between these angles from its axis */
} vitr_light;

/* White, of intensity 1, with no limit to its range, and a cone from 0 to 45 degrees. */
VITR_API vitr_light vitr_light_defaults(vitr_light_kind kind);

/*
 * Gives a node a light, changes it, or with NULL takes it away. It moves and hides with the node,
 * and takes its colour. On failure the old light stays.
 */
VITR_API bool vitr_node_set_light(vitr_node *node, const vitr_light *light, vitr_error *error);

/* Returns whether the node has one. */
VITR_API bool vitr_node_get_light(const vitr_node *node, vitr_light *light);

/* Reads all of a look's .hdr file with no GPU, and returns whether it would load. Any thread. */
VITR_API bool vitr_environment_check(const char *path, vitr_error *error);

/* A field left at zero takes its default. All zeros, as in a new scene, is no shadow at all. */
typedef struct vitr_shadows {
	bool sun;	 /* costs nothing while the scene has no directional light */
	int cascades;	 /* 1 to 4; default: 1 on a turntable, else by the quality */
	double distance; /* how far from the camera the sun's shadows reach; default: no limit */

	bool ground;	       /* a soft shadow on an unseen floor, over any background */
	float ground_opacity;  /* where the model touches the floor, up to 1; default: 0.85 */
	float ground_softness; /* multiplies the blur, up to 4; default: 1 */
	bool has_ground_height;
	double ground_height; /* the floor's Y; default: the scene's lowest point */
} vitr_shadows;

/* On failure the old settings stay. */
VITR_API bool vitr_scene_set_shadows(vitr_scene *scene, const vitr_shadows *shadows,
				     vitr_error *error);

#endif
