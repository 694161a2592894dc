/* Nodes place meshes in a scene. Matrices are 4x4 and affine, stored by columns, as in glTF. */
#ifndef VITRINE_NODE_H
#define VITRINE_NODE_H

#include <vitrine/material.h>
#include <vitrine/mesh.h>
#include <vitrine/scene.h>

typedef struct vitr_node vitr_node;

/* A field left at zero takes its default. */
typedef struct vitr_node_desc {
	vitr_node *parent;
	vitr_mesh *mesh;	 /* default: none, for a node that only groups others */
	vitr_material *material; /* default: vitr_material_defaults() */
	const double *transform; /* relative to the parent; default: the identity */
} vitr_node_desc;

/*
 * Returns NULL on failure. The material's own shaders are linked here, so this is the call that
 * names an attribute that they read and the mesh's format lacks.
 */
VITR_API vitr_node *vitr_node_create(vitr_scene *scene, const vitr_node_desc *desc,
				     vitr_error *error);

/* Also destroys the nodes below it. A model's nodes go only with their model. Accepts NULL. */
VITR_API void vitr_node_destroy(vitr_node *node);

/* These three also affect the nodes below, upload no vertex, and ignore what is not finite. */
VITR_API void vitr_node_set_transform(vitr_node *node, const double transform[16]);
VITR_API void vitr_node_set_visible(vitr_node *node, bool visible);
/* Multiplies the material's base colour; linear. */
VITR_API void vitr_node_set_color(vitr_node *node, const float color[3]);

VITR_API void vitr_node_get_transform(const vitr_node *node, double transform[16]);

/* Poses a mesh that has joints, with one matrix a joint. Each starts as the identity. */
VITR_API bool vitr_node_set_joints(vitr_node *node, const double *matrices, size_t count,
				   vitr_error *error);

#endif
