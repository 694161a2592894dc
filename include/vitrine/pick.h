/*
 * Between a scene and its picture. Pixels count from the top left corner of a picture that is
 * `width` by `height`. These see the present pose and camera, need no frame, and call no GL.
 */
#ifndef VITRINE_PICK_H
#define VITRINE_PICK_H

#include <vitrine/model.h>

typedef struct vitr_pixel {
	double x, y;
	int width, height;
} vitr_pixel;

typedef struct vitr_hit {
	vitr_node *node;
	double point[3]; /* in the world */
	double depth;	 /* ahead of the eye */
} vitr_hit;

typedef struct vitr_projection {
	double x, y;  /* may lie outside the picture */
	double depth; /* ahead of the eye, as in vitr_hit */
} vitr_projection;

/*
 * Finds the nearest visible node under a pixel, or returns false. Lines and points are hit from
 * four pixels away. Textures and alpha are not looked at, nor are dynamic meshes.
 */
VITR_API bool vitr_scene_pick(vitr_scene *scene, vitr_pixel pixel, vitr_hit *hit);

/* Where a point of the world shows. False if it is behind the eye. */
VITR_API bool vitr_scene_project(vitr_scene *scene, int width, int height, const double point[3],
				 vitr_projection *projection);

/* The same, for the middle of a node's bounds, or for its origin if it shows nothing. */
VITR_API bool vitr_node_project(vitr_node *node, int width, int height,
				vitr_projection *projection);

/* The box in the world around all that is visible from `node` down. */
VITR_API vitr_bounds vitr_node_get_bounds(vitr_node *node);

#endif
