/*
 * A geometry's levels of detail. Its triangles are cut into clusters. Neighbouring clusters form a
 * group, which is simplified with its border held and cut into clusters again, and so on up.
 *
 * A group is open when its error would show. A cluster is drawn if the group that it is a member of
 * is open, and the group that made it is not. A group's error and sphere take in those of the
 * groups below it, so an open group's ancestors are open too, and the clusters drawn always meet.
 */
#ifndef VITR_VERTEX_CLUSTERS_HIERARCHY_H
#define VITR_VERTEX_CLUSTERS_HIERARCHY_H

#include <stdatomic.h>
#include <vitrine/support.h>

#include "base/digest.h"
#include "vertex/geometry.h"
#include "vertex/offsets.h"

enum { VITR_CLUSTER_INDICES = 3 * 128 };

#define VITR_NO_GROUP UINT32_MAX

/* Every field of these four is 32 bits, as the file has them. */
typedef struct vitr_sphere {
	float centre[3], radius;
} vitr_sphere;

typedef struct vitr_cluster {
	vitr_sphere sphere;
	float axis[3], spread; /* the sine of the widest angle to a face's normal; 1 if too wide */
	uint32_t first_index, index_count;
	uint32_t maker; /* a group, or none for the geometry's own triangles */
} vitr_cluster;

typedef struct vitr_cluster_group {
	vitr_sphere sphere;
	float error; /* of the clusters that it made, as a length */
	uint32_t first_member, member_count;
} vitr_cluster_group;

/* One of the geometry's vertices, as a coarse level needs it: a little moved, or turned. */
typedef struct vitr_extra_vertex {
	uint32_t source;
	float normal[3], shift[3];
} vitr_extra_vertex;

typedef struct vitr_hierarchy {
	vitr_digest key; /* of what it was built from */
	/* Lengths are in units of `scale`, and places are from `origin`. */
	double origin[3], scale;
	vitr_cluster_group *groups; /* by falling error; the first is always open */
	vitr_cluster *clusters;	    /* those with no maker come first, in their indices' order */
	uint32_t *members;	    /* each cluster once */
	uint32_t group_count, cluster_count;
	bool solid; /* closed and facing out, so that no back face can be seen from outside */

	/* Needed only until the geometry has adopted them. */
	uint32_t *indices;	   /* all of the geometry's triangles, and then the coarser ones */
	vitr_extra_vertex *extras; /* numbered on from the geometry's vertices */
	uint32_t index_count, extra_count;
} vitr_hierarchy;

/* Triangles with no skin, and what is seen of them. */
typedef struct vitr_subject {
	const vitr_geometry *geometry;
	bool reads_uvs[2];
	const vitr_offsets *offsets;
	size_t offset_count;
} vitr_subject;

typedef struct vitr_build_watch {
	const atomic_bool *cancelled;		       /* may be NULL */
	void (*advance)(void *user, double triangles); /* adds up to the subject's count */
	void *user;
} vitr_build_watch;

/* Whether it was built, read or neither, this comes first: it sets the key, origin and scale. */
void vitr_hierarchy_init(vitr_hierarchy *hierarchy, const vitr_subject *subject);
void vitr_hierarchy_release(vitr_hierarchy *hierarchy);
/* Frees the indices and the extra vertices. */
void vitr_hierarchy_trim(vitr_hierarchy *hierarchy);

bool vitr_hierarchy_sort_groups(vitr_hierarchy *hierarchy, vitr_error *error);

/* Changes with the results of building. Zero if this library cannot build. */
unsigned vitr_hierarchy_builder_version(void);
bool vitr_hierarchy_build(vitr_hierarchy *hierarchy, const vitr_subject *subject,
			  const vitr_build_watch *watch, vitr_error *error);

/* False if nothing could be simplified. */
static inline bool vitr_hierarchy_has_levels(const vitr_hierarchy *hierarchy)
{
	return hierarchy->group_count > 0;
}

/* Gives a geometry of the same key the hierarchy's order, and its levels, which are borrowed. */
bool vitr_geometry_adopt(vitr_geometry *geometry, const vitr_hierarchy *hierarchy,
			 vitr_error *error);

#endif
