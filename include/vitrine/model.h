/* Models: many nodes, packed together on one grid so that they draw in a few calls. */
#ifndef VITRINE_MODEL_H
#define VITRINE_MODEL_H

#include <vitrine/node.h>

typedef struct vitr_model vitr_model;

/* One node of a model that a program builds. */
typedef struct vitr_part_desc {
	const char *name;
	const vitr_mesh_desc *mesh; /* required; parts may share one */
	vitr_material *material;    /* default: vitr_material_defaults() */
	const double *transform;    /* default: the identity */
} vitr_part_desc;

typedef struct vitr_model_info {
	vitr_mesh_info geometry; /* `triangles` counts every instance */
	size_t nodes, materials, textures, cameras;
	size_t texture_bytes; /* on the GPU, with mipmaps */
	size_t draws; /* at rest and at full detail, all in view; SIZE_MAX if memory ran out */
	size_t level_bytes; /* of coarser levels, which `geometry` leaves out */
} vitr_model_info;

/* Adds a model file's scene, in its rest pose. On failure, `scene` is unchanged. */
VITR_API vitr_model *vitr_model_load(vitr_scene *scene, const char *path, vitr_error *error);

/* Adds `count` parts. No crack opens where they touch. */
VITR_API vitr_model *vitr_model_create(vitr_scene *scene, const vitr_part_desc *parts, size_t count,
				       vitr_error *error);

/* Takes it out of its scene and frees it, with any nodes hung from it. Accepts NULL. */
VITR_API void vitr_model_destroy(vitr_model *model);

/* The node that moves the whole model. */
VITR_API vitr_node *vitr_model_get_root(vitr_model *model);

/* The first node of that name, or NULL. */
VITR_API vitr_node *vitr_model_find_node(vitr_model *model, const char *name);

/*
 * One of the file's cameras, by its name, its node's name, or its index written in digits. It is
 * where its node stands now, so ask again after a clip has moved that.
 */
VITR_API bool vitr_model_find_camera(vitr_model *model, const char *name, vitr_camera *camera,
				     vitr_error *error);

/* Material variants (KHR_materials_variants). The name is NULL if there is no such variant. */
VITR_API size_t vitr_model_count_variants(const vitr_model *model);
VITR_API const char *vitr_model_get_variant_name(const vitr_model *model, size_t variant);

/* By name, or by index in digits; NULL for the file's own materials. The error lists the names. */
VITR_API bool vitr_model_set_variant(vitr_model *model, const char *name, vitr_error *error);

VITR_API vitr_model_info vitr_model_get_info(vitr_model *model);

/*
 * Reads all of a model file with no GPU, and returns whether it would load. Either callback may
 * be NULL.
 */
VITR_API bool vitr_model_check(const char *path, vitr_report_fn *fault, vitr_report_fn *warn,
			       void *user);

#endif
