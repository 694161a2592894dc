/* One frame's camera, as planes and matrices. */
#ifndef VITR_SCENE_VIEW_H
#define VITR_SCENE_VIEW_H

#include "scene/viewer.h"

/* Distances ahead of the eye. Empty if `nearest` exceeds `farthest`. */
typedef struct vitr_depth_range {
	double nearest, farthest;
	double detail; /* a near plane beyond this could cut away a whole small part */
} vitr_depth_range;

#define VITR_NO_DEPTHS ((vitr_depth_range){ INFINITY, -INFINITY, INFINITY })

typedef struct vitr_view {
	vitr_size size; /* of the picture, before it is turned */
	bool orthographic;
	double eye[3], right[3], up[3], ahead[3];
	double half_width, half_height; /* one unit ahead, or anywhere if orthographic */
	double focus;			/* the distance to the target */
	double sides[4][4];		/* planes about the eye, facing inward */
	vitr_matrix to_light;

	/* Set by vitr_view_project(). */
	vitr_matrix rotation; /* from the world's axes to the camera's */
	vitr_matrix projection, eye_to_clip, clip_to_light;
} vitr_view;

void vitr_view_aim(vitr_view *view, vitr_viewer *viewer, const vitr_node *root, vitr_size size);

/* Whether any of the box may be in view. Gives its depths either way. */
bool vitr_view_sees(const vitr_view *view, const vitr_bounds *box, vitr_depth_range *depths);

/* Fits the near and far planes to `depths`. */
void vitr_view_project(vitr_view *view, vitr_depth_range depths, int quarter_turns);

/*
 * A projected view with no perspective, as a light has. `turn` takes the world's axes to the
 * view's, along which `eye` is given. `sizes` holds half the width, half the height, and the depth.
 */
vitr_view vitr_view_parallel(const vitr_matrix *turn, const double eye[3], const double sizes[3]);

/* Takes a place in the light's space, which is measured from the eye, to the world. */
vitr_matrix vitr_view_from_light(const vitr_view *view);

#endif
