/* The tree of nodes, and where each stands in the world. */
#ifndef VITR_SCENE_NODE_H
#define VITR_SCENE_NODE_H

#include <vitrine/node.h>

#include "scene/material.h"

/* One span that a node draws. */
typedef struct vitr_node_part {
	const vitr_span *span;
	vitr_material *material;
	bool baked; /* the node's rest pose is already in the vertices */
	/* Of a model's part; each may be NULL. */
	struct vitr_skin *skin;
	const struct vitr_reach *sweep; /* if some clip moves it */
	const size_t *choices;		/* as in vitr_asset_primitive */
} vitr_node_part;

enum { VITR_FLOATS_A_JOINT = 12 };

typedef struct vitr_skin {
	vitr_matrix placement; /* of a model's part, which its own node does not move */
	vitr_bounds bounds;    /* as posed, if `posed` */
	bool posed;
	unsigned joint_count;
	float rows[]; /* three of four floats for each joint */
} vitr_skin;

/* Each joint starts as the identity. The caller frees it. */
vitr_skin *vitr_skin_create(unsigned joint_count, vitr_error *error);
void vitr_skin_set_joint(vitr_skin *skin, size_t joint, const vitr_matrix *matrix);

struct vitr_node {
	vitr_scene *scene;
	vitr_node *parent, *first_child, *last_child, *previous, *next;
	vitr_node_part *parts;
	size_t part_count;
	vitr_matrix local;
	struct vitr_offset {
		double translation[3], degrees[3], scale[3];
	} offset; /* from `local` */
	bool offset_used;
	float color[3], own_paint[4];
	bool hidden, own_greyed;
	uint32_t lamp; /* 1 + its place among the scene's lamps, or 0 */

	/* What a node owns if a program made it. */
	vitr_mesh *mesh;
	vitr_material *material;
	vitr_skin *skin;

	/* Of a model's node. */
	struct vitr_model *model;
	const char *name;
	size_t stored_parts; /* with those that the variant hides */
	struct vitr_morphs *morphs;
	vitr_matrix rest_inverse; /* undoes what was baked */
	bool at_rest;		  /* not moved against its parent since */

	/* Its children that are dirty or above one that is, so that an update visits no others. */
	vitr_node *first_changed, *next_changed;
	vitr_node **changed_link; /* that points to it; NULL if it is not listed */

	/* Worked out by vitr_nodes_update(). */
	bool dirty, shown;
	uint64_t updated; /* the scene's count of updates when this last changed */
	float tint[3];
	float paint[4]; /* linear; its alpha is how much of the base colour it replaces */
	bool greyed;
	vitr_matrix world, own_placement;
	/* Takes baked vertices to the world. Nodes that share this pointer can share a draw. */
	const vitr_matrix *placement;
};

/* These two touch no scene. `node` is zeroed, and becomes the last child of `parent`, if any. */
void vitr_node_init(vitr_node *node, vitr_node *parent, const vitr_matrix *local);
void vitr_node_link(vitr_node *node, vitr_node *parent);

/* Says that it, and so all below it, has changed. */
void vitr_node_touch(vitr_node *node);

/* Takes `top` out of its tree, and frees the nodes from there down that no model owns. */
void vitr_node_remove(vitr_node *top);

/* Parents before children. Returns NULL after the last node under `top`. */
vitr_node *vitr_node_walk(const vitr_node *node, const vitr_node *top);

/* Brings the worked-out fields of a scene's nodes up to date. */
void vitr_nodes_update(vitr_scene *scene);

static inline const vitr_matrix *vitr_node_part_matrix(const vitr_node *node,
						       const vitr_node_part *part)
{
	if (part->skin)
		return &part->skin->placement;
	return part->baked ? node->placement : &node->world;
}

/* The joints that pose the part, or NULL. */
static inline const vitr_skin *vitr_node_part_skin(const vitr_node *node,
						   const vitr_node_part *part)
{
	return part->skin ? part->skin : node->skin;
}

/* In the world. */
vitr_bounds vitr_node_part_bounds(const vitr_node *node, const vitr_node_part *part);

/*
 * The box in the world that the clips played so far keep the part within, which holds still while
 * they play. Returns false, and leaves `bounds` alone, for a part that no clip has moved.
 */
bool vitr_node_part_sweep(const vitr_node *node, const vitr_node_part *part, vitr_bounds *bounds);
/* How far such a part then reaches from the upright axis through that box's middle, at most. */
double vitr_node_part_sweep_radius(const vitr_node *node, const vitr_node_part *part);

/* The length of the longest of its three axes. */
static inline double vitr_matrix_stretch(const vitr_matrix *matrix)
{
	const double *m = matrix->m;
	return sqrt(fmax(fmax(vitr_dot(m, m), vitr_dot(m + 4, m + 4)), vitr_dot(m + 8, m + 8)));
}

#endif
