/* The rest pose: morph targets and skins, applied to a primitive's vertices. */
#ifndef VITR_ASSET_GLTF_POSE_H
#define VITR_ASSET_GLTF_POSE_H

#include "asset/gltf_accessor.h"
#include "asset/gltf_topology.h"

typedef struct vitr_gltf_skin {
	size_t joint_count;
	vitr_matrix *joints; /* from the mesh as bound to the model's space */
} vitr_gltf_skin;

/* Tightly packed. Normals and tangents may be NULL. */
typedef struct vitr_gltf_skinned {
	float *positions, *normals, *tangents;
	vitr_winding front_face; /* clockwise if the joints mirror the mesh */
} vitr_gltf_skinned;

/* Whether any of the primitive's morph targets has a weight and moves this attribute. */
bool vitr_gltf_is_morphed(vitr_gltf *gltf, const vitr_json *primitive, vitr_json weights,
			  const char *attribute);
/* Adds those targets to `values`, which has `width` numbers a vertex. */
void vitr_gltf_morph(vitr_gltf *gltf, const vitr_json *primitive, vitr_json weights,
		     const char *attribute, const vitr_gltf_selection *selection, float *values,
		     size_t width);

const vitr_gltf_skin *vitr_gltf_follow_skin(vitr_gltf *gltf, vitr_json reference);
/* Moves the vertices into the model's space. With no skin or positions, only looks for faults. */
void vitr_gltf_apply_skin(vitr_gltf *gltf, const vitr_json *attributes, const vitr_gltf_skin *skin,
			  const vitr_gltf_selection *selection, vitr_gltf_skinned *vertices);

#endif
