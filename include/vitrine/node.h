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

/*
 * A move away from where the file, a clip or vitr_node_set_transform() puts a node. Turning and
 * scaling are about the node's own origin and axes. Zeros, zeros and ones put it back.
 */
VITR_API void vitr_node_set_translation(vitr_node *node,
					const double offset[3]); /* parent's axes */
VITR_API void vitr_node_set_rotation(vitr_node *node,
				     const double degrees[3]); /* X, then Y, then Z */
VITR_API void vitr_node_set_scale(vitr_node *node, const double factors[3]);

/*
 * Replaces the base colour, with its texture, from this node down; a lower node's own paint wins.
 * The colour is linear, and its alpha is how much it covers. NULL takes the paint off.
 */
VITR_API void vitr_node_set_paint(vitr_node *node, const float color[4]);

/* Turns all from this node down a matt grey, to show that what drives it is out of date. */
VITR_API void vitr_node_set_greyed(vitr_node *node, bool greyed);

/* Without the translation, rotation and scale set above. */
VITR_API void vitr_node_get_transform(const vitr_node *node, double transform[16]);
/* From the node's space to the world, with everything counted. */
VITR_API void vitr_node_get_world_transform(vitr_node *node, double transform[16]);

VITR_API const char *vitr_node_get_name(const vitr_node *node);	 /* NULL if it has none */
VITR_API vitr_node *vitr_node_get_parent(const vitr_node *node); /* NULL at the top */

/* The morph targets of a model's node. The name is NULL if the file gives none. */
VITR_API size_t vitr_node_count_morphs(const vitr_node *node);
VITR_API const char *vitr_node_get_morph_name(const vitr_node *node, size_t target);

/* By name, or by index in digits. The error lists the node's targets. */
VITR_API bool vitr_node_find_morph(const vitr_node *node, const char *name, size_t *target,
				   vitr_error *error);

/* Overrules the file's weight and any clip's; NAN gives it back to them. Ignores a bad `target`. */
VITR_API void vitr_node_set_morph_weight(vitr_node *node, size_t target, double weight);
VITR_API double vitr_node_get_morph_weight(const vitr_node *node, size_t target);

/* Poses a mesh that has joints, with one matrix a joint. Each starts as the identity. */
VITR_API bool vitr_node_set_joints(vitr_node *node, const double *matrices, size_t count,
				   vitr_error *error);

#endif
