/* Models: nodes whose rest pose is baked into vertices that are packed together. */
#ifndef VITR_SCENE_MODEL_H
#define VITR_SCENE_MODEL_H

#include <vitrine/model.h>

#include "scene/animator.h"
#include "scene/morphs.h"
#include "scene/rig.h"
#include "scene/scene.h"
#include "vertex/clusters/hierarchy.h"

/* The first of a model's meshes. Each further one is a primitive that morphs. */
enum { VITR_MODEL_BAKED, VITR_MODEL_SHARED, VITR_MODEL_MORPHED };

struct vitr_model {
	vitr_scene *scene; /* NULL until it is attached */
	vitr_model *next;
	vitr_node *nodes; /* the root, then the asset's in their order */
	size_t node_count;
	vitr_node_part *parts;
	vitr_mesh **meshes;
	size_t mesh_count, uploaded_meshes;
	vitr_hierarchy *hierarchies; /* that the meshes borrow; by key */
	size_t hierarchy_count;
	double unbaked_scale; /* the most that a node enlarges a mesh, and so its error */
	vitr_material **materials;
	vitr_texture **textures;
	vitr_asset_camera *cameras;
	size_t material_count, texture_count, camera_count;
	struct vitr_model_light {
		vitr_node *node;
		vitr_light light;
	} * lights; /* waiting for a scene */
	size_t light_count;
	char *names; /* of the nodes and the cameras */

	vitr_motion *motion;
	vitr_animator animator;
	vitr_rig *rigs;
	vitr_morphs *morphs;
	size_t rig_count, morphs_count;
	size_t choice; /* the variant in use, plus one */
};

/* How a model is to be prepared. Any pointer may be NULL. */
typedef struct vitr_model_job {
	bool gles3;
	const atomic_bool *cancelled;
	const char *path; /* of its file, beside which its levels may be */
	const vitr_disk_cache *cache;
	vitr_bytes *archive; /* to build the levels anew and get them as a file, if it needs any */
	void (*building)(void *user, double fraction); /* only if levels have to be built */
	void *user;
	vitr_error warning; /* comes back with a code, if there is one */
} vitr_model_job;

/*
 * The long part of making a model, for any thread. It takes the asset's motion, and needs the rest
 * no further. The caller fills in `materials` and `textures`.
 */
vitr_model *vitr_model_prepare(vitr_asset *asset, vitr_model_job *job, vitr_error *error);

/*
 * Uploads one more chunk, of 65,535 vertices at most. Once none is left it sets `done`, and gives
 * the nodes' parts their materials.
 */
bool vitr_model_upload(vitr_model *model, vitr_workshop *workshop, bool *done, vitr_error *error);

/* Once it has its materials: uploads whatever is left, and puts it in the scene. */
bool vitr_model_attach(vitr_model *model, vitr_scene *scene, vitr_error *error);

/* Packs the primitives, and gives the nodes their parts. Each node's `world` is its rest pose. */
bool vitr_model_bake(vitr_model *model, const vitr_asset *asset, vitr_model_job *job,
		     vitr_error *error);

/* Gives the parts the materials of the variant in use. */
void vitr_model_dress(vitr_model *model);

/* The name of one of a kind of thing, or NULL. */
typedef const char *vitr_name_fn(const void *owner, size_t index);

/* By name, or by index in digits. The error is: no KIND "name": the WHOSE has 0 (a), 1 (b). */
bool vitr_find_named(const void *owner, vitr_name_fn *name_of, size_t count, const char *kind,
		     const char *whose, const char *name, size_t *index, vitr_error *error);

#endif
