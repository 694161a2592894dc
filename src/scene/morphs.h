/* The morph weights of a model's node, and the meshes that they shape. */
#ifndef VITR_SCENE_MORPHS_H
#define VITR_SCENE_MORPHS_H

#include "asset/asset.h"
#include "scene/node.h"

typedef struct vitr_morphs {
	vitr_node *node;
	size_t count;
	const char *const *names;
	float *weights; /* in force. This block also holds the next two. */
	float *posed;	/* by the file or a clip */
	float *set;	/* by the program, or NaN */
	bool changed;
	vitr_mesh **meshes;
	size_t mesh_count;
} vitr_morphs;

bool vitr_morphs_init(vitr_morphs *morphs, vitr_node *node, const vitr_asset_node *source,
		      vitr_error *error);

/* Takes a clip's weights. */
void vitr_morphs_pose(vitr_morphs *morphs, const double *weights);

/* Blends the meshes if a weight has changed. */
void vitr_morphs_blend(vitr_morphs *morphs);

#endif
