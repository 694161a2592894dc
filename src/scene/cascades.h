/*
 * Where the sun's shadow maps lie: nested squares, as the sun sees them. Their sizes do not depend
 * on the camera, and they move by whole texels, so no shadow's edge ever crawls. No GL here.
 */
#ifndef VITR_SCENE_CASCADES_H
#define VITR_SCENE_CASCADES_H

#include <vitrine/light.h>

#include "scene/view.h"

typedef struct vitr_cascade {
	double centre[2], half_side; /* all zero if it is not needed */
} vitr_cascade;

/* Has no padding, so plans can be compared as bytes. */
typedef struct vitr_cascades {
	vitr_cascade squares[VITR_MAX_CASCADES]; /* the widest first */
	double top, bottom;			 /* along Z, which points at the sun */
	double fade;				 /* the share of the widest that is its faded rim */
} vitr_cascades;

typedef struct vitr_cascade_job {
	vitr_matrix to_sun; /* from the world */
	vitr_bounds bounds; /* of the scene, as the sun sees it; not empty */
	const vitr_view *view;
	double nearest;	 /* from the eye to what is in view */
	double distance; /* as in vitr_shadows */
	int count, texels_a_side;
} vitr_cascade_job;

/* A rotation that takes the way that the sun shines to -Z. */
vitr_matrix vitr_cascades_turn(const double axis[3]);

vitr_cascades vitr_cascades_plan(const vitr_cascade_job *job);

#endif
