/* The triangles from a node down, shown or not, as they stand in the world. */
#ifndef VITR_SCENE_PARTICLE_SURFACE_H
#define VITR_SCENE_PARTICLE_SURFACE_H

#include "scene/node.h"

typedef struct vitr_emitting_face {
	const vitr_node_part *part;
	uint32_t vertices[3]; /* counted over all the parts; counter-clockwise */
	double points[3][3];
} vitr_emitting_face;

typedef struct vitr_surface_size {
	size_t vertices, facets;
	vitr_bounds bounds;
} vitr_surface_size;

typedef void vitr_emitting_face_fn(void *user, const vitr_emitting_face *facet);

/* The nodes are up to date. Dynamic meshes are left out. With no `visit`, it is quick. */
vitr_surface_size vitr_facets_visit(const vitr_node *top, vitr_emitting_face_fn *visit, void *user);

/* Zero for an empty box. */
static inline double vitr_bounds_longest_side(const vitr_bounds *box)
{
	double longest = 0;
	for (int axis = 0; axis < 3; axis++)
		longest = fmax(longest, box->max[axis] - box->min[axis]);
	return longest;
}

#endif
