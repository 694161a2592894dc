/* Morph targets, skins and clips. What the model keeps goes in the motion's storage. */
#ifndef VITR_ASSET_GLTF_POSE_H
#define VITR_ASSET_GLTF_POSE_H

#include "asset/gltf_accessor.h"
#include "asset/gltf_topology.h"
#include "asset/motion.h"

/* Appends to `list` what each of the primitive's targets adds to one of its attributes. */
void vitr_gltf_read_targets(vitr_gltf *gltf, const vitr_json *primitive, const char *attribute,
			    vitr_morphed quantity, const vitr_gltf_selection *selection,
			    vitr_gltf_table *list);

/* One for each of the mesh's targets. */
const char *const *vitr_gltf_read_target_names(vitr_gltf *gltf, const vitr_json *mesh,
					       size_t count);
/* The node's, else its mesh's. `shown` has its primitives and its count of targets. */
const float *vitr_gltf_read_weights(vitr_gltf *gltf, const vitr_json *node, const vitr_json *mesh,
				    const vitr_asset_node *shown);

/* Its joints are the file's nodes, until the scene has given those their places. */
const vitr_asset_skin *vitr_gltf_follow_skin(vitr_gltf *gltf, vitr_json reference);

/* Sets the mesh's joints and weights: the four heaviest of each vertex. */
void vitr_gltf_read_joints(vitr_gltf *gltf, const vitr_json *attributes, size_t joint_count,
			   const vitr_gltf_selection *selection, vitr_mesh_desc *mesh);

/* Once the scene is read. */
void vitr_gltf_read_clips(vitr_gltf *gltf);

#endif
