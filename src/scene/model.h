/* Models: nodes whose rest pose is baked into vertices that are packed together. */
#ifndef VITR_SCENE_MODEL_H
#define VITR_SCENE_MODEL_H

#include <vitrine/model.h>

#include "asset/asset.h"
#include "scene/scene.h"

enum { VITR_MODEL_BAKED, VITR_MODEL_SHARED, VITR_MODEL_MESHES };

struct vitr_model {
	vitr_scene *scene;
	vitr_model *next;
	vitr_node *nodes; /* the root, then the asset's in their order */
	size_t node_count;
	vitr_part *parts;
	vitr_mesh *meshes[VITR_MODEL_MESHES];
	double shared_scale; /* the most that a node enlarges the shared mesh, and so its error */
	vitr_material **materials;
	vitr_texture **textures;
	vitr_asset_camera *cameras;
	size_t material_count, texture_count, camera_count;
	char *names; /* of the nodes and the cameras */
};

/*
 * Packs the asset's primitives, and gives the model's nodes their parts. The model has its
 * materials, and each node's `world` is its rest pose.
 */
bool vitr_model_bake(vitr_model *model, const vitr_asset *asset, vitr_error *error);

/* An empty model with room for the asset's materials and textures. */
vitr_model *vitr_model_new(vitr_scene *scene, const vitr_asset *asset, vitr_error *error);

/* Once it has its materials: makes the nodes, and puts them in the scene. */
bool vitr_model_finish(vitr_model *model, const vitr_asset *asset, vitr_error *error);

#endif
