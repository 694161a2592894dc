/* A model's skinning: the joints of one part, as the rows that the shader reads. */
#ifndef VITR_SCENE_RIG_H
#define VITR_SCENE_RIG_H

#include "asset/asset.h"
#include "scene/node.h"

typedef struct vitr_bone {
	const vitr_node *node;
	vitr_matrix bind; /* from stored positions to that node's space */
	vitr_bounds box;  /* around the stored positions that it pulls on */
} vitr_bone;

typedef struct vitr_rig {
	vitr_node *node; /* that draws the part */
	bool instance;
	const vitr_span *span;
	vitr_skin *skin;
	vitr_bone *bones; /* one for each of the skin's joints */
} vitr_rig;

/*
 * Completes a rig that has its node and span. `nodes` are the asset's, and `unbake` undoes what was
 * baked into the vertices. Release it even on failure.
 */
bool vitr_rig_init(vitr_rig *rig, const vitr_asset_skin *skin, const vitr_node *nodes,
		   const vitr_matrix *unbake, vitr_error *error);
void vitr_rig_release(vitr_rig *rig);

/* Follows the joints that the scene's last update moved, and marks the nodes that this changes. */
void vitr_rigs_update(struct vitr_model *model);

/* Where one of the part's stored vertices is now, before vitr_node_part_matrix(). */
void vitr_part_vertex(double out[3], const vitr_node *node, const vitr_node_part *part,
		      size_t vertex);

#endif
