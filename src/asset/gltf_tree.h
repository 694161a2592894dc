/* The hierarchy of all a glTF file's nodes, whether the scene shows them or not. */
#ifndef VITR_ASSET_GLTF_TREE_H
#define VITR_ASSET_GLTF_TREE_H

#include "asset/gltf.h"

typedef struct vitr_gltf_node {
	size_t parent, first_child, next_sibling; /* or VITR_NONE */
	vitr_matrix local, world;
	size_t in_asset; /* its index there, or VITR_NONE */
	enum { VITR_NODE_UNSEEN, VITR_NODE_CLIMBED, VITR_NODE_PLACED } state;
} vitr_gltf_node;

/* Sets `gltf->tree`. A faulty link is left out, so the result is always a forest. */
bool vitr_gltf_read_tree(vitr_gltf *gltf);

/* The node after this one in a walk of `root` and all below it, parents first; or VITR_NONE. */
size_t vitr_gltf_next_node(const vitr_gltf *gltf, size_t node, size_t root);

/* A node's own transform in parts. If it is a matrix, any shear is lost. */
void vitr_gltf_split_transform(const vitr_gltf *gltf, size_t node, double translation[3],
			       double rotation[4], double scale[3]);

/* Normalizes the rotation, which files give with few digits. */
vitr_matrix vitr_gltf_compose(const double translation[3], double rotation[4],
			      const double scale[3]);

#endif
