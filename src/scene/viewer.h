/* Where the camera stands: where it was put, or where it frames the scene. */
#ifndef VITR_SCENE_VIEWER_H
#define VITR_SCENE_VIEWER_H

#include "scene/node.h"

enum { VITR_RINGS = 33 };

/* All zeros is the default turntable. */
typedef struct vitr_viewer {
	bool fixed;
	vitr_camera camera; /* if fixed; with its defaults filled in */
	vitr_turntable turntable;

	/* The turntable frames a stack of level rings. It is kept while nodes only move. */
	bool stale;
	double target[3]; /* on their axis */
	double floor, ring_gap, radii[VITR_RINGS];
} vitr_viewer;

bool vitr_viewer_set_camera(vitr_viewer *viewer, const vitr_camera *camera, vitr_error *error);
bool vitr_viewer_set_turntable(vitr_viewer *viewer, const vitr_turntable *turntable,
			       vitr_error *error);

bool vitr_viewers_agree(const vitr_viewer *a, const vitr_viewer *b);

/* These need the nodes up to date. */
vitr_camera vitr_viewer_camera(vitr_viewer *viewer, const vitr_node *root, double aspect);
vitr_bounds vitr_nodes_bounds(const vitr_node *root);
vitr_bounds vitr_framed_bounds(const vitr_node *root); /* with all that clips sweep */

/* From the world to the light's space, which goes round with a turntable's camera. */
vitr_matrix vitr_viewer_to_light(const vitr_viewer *viewer);

#endif
