/* What is decided about a model's primitives before any is packed. */
#ifndef VITR_SCENE_MODEL_PLAN_H
#define VITR_SCENE_MODEL_PLAN_H

#include "scene/model.h"

/* One for each of the asset's primitives. */
typedef struct vitr_shape {
	vitr_geometry *geometry;
	size_t uses, vertices;
	float uv_texels[2];
	bool wants_levels; /* if it is not tiny */
	bool shared;	   /* not baked, but placed at run time. So is every shape that morphs. */
	/* Where its vertices went last, if shared. Baked ones have a piece for each use. */
	size_t mesh, piece;
} vitr_shape;

/* What clips may do to one of the model's nodes. */
typedef struct vitr_role {
	size_t family; /* the nearest node, from this one up, that a clip moves; or zero */
	bool swells, morphs;
} vitr_role;

/* One for each of the file's skins that is in use. */
typedef struct vitr_binding_pose {
	bool known;
	bool driven;		  /* by a clip */
	bool uneven;		  /* its joints differ so in size that no one grid serves them */
	vitr_matrix bake, unbake; /* into the model's space, as the first joint does it */
} vitr_binding_pose;

typedef struct vitr_model_plan {
	const vitr_asset *asset;
	vitr_shape *shapes;
	vitr_role *roles;
	vitr_binding_pose *skins;
	size_t uses;
	bool is_large;
} vitr_model_plan;

/* Release it even on failure. */
bool vitr_model_plan_init(vitr_model_plan *plan, vitr_model *model, const vitr_asset *asset,
			  vitr_error *error);
/* The slow part: gives the shapes their geometry and levels, and settles which are shared. */
bool vitr_model_plan_make_shapes(vitr_model_plan *plan, vitr_model *model, vitr_model_job *job,
				 vitr_error *error);
void vitr_model_plan_release(vitr_model_plan *plan);

/* model_levels.c: the first once uses are counted, the second once geometries are made. */
void vitr_model_plan_choose_levels(vitr_model_plan *plan);
bool vitr_model_plan_get_levels(vitr_model_plan *plan, vitr_model *model, vitr_model_job *job,
				vitr_error *error);

/* model_faces.c */
bool vitr_model_plan_join_faces(vitr_model_plan *plan, vitr_error *error);

/* model_layers.c: once geometries have their levels. It changes errors, after levels are stored. */
bool vitr_model_plan_part_layers(const vitr_model_plan *plan, vitr_model *model, vitr_error *error);

/* The node that holds the skin and the weights of the asset's node `index`. */
static inline size_t vitr_holder_of(const vitr_asset *asset, size_t index)
{
	return asset->nodes[index].instance ? asset->nodes[index].parent : index;
}

/* The skin that poses a primitive on a node, or NULL. */
static inline const vitr_asset_skin *vitr_skin_of(const vitr_asset *asset, size_t node,
						  size_t primitive)
{
	return asset->primitives[primitive].mesh.joints.data
		       ? asset->nodes[vitr_holder_of(asset, node)].skin
		       : NULL;
}

#endif
