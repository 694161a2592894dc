/* A model file as plain data: its scene, and how that moves. */
#ifndef VITR_ASSET_ASSET_H
#define VITR_ASSET_ASSET_H

#include <vitrine/camera.h>
#include <vitrine/geometry.h>
#include <vitrine/material.h>

#include "asset/request.h"
#include "base/matrix.h"
#include "vertex/offsets.h"

#define VITR_NONE SIZE_MAX /* an index that refers to nothing */

/* One for each distinct pair of image and sampler that the scene uses. */
typedef struct vitr_asset_texture {
	const char *place; /* for errors: "images[2] (wood.png)" */
	const uint8_t *encoded;
	size_t encoded_size;
	vitr_sampler sampler;
} vitr_asset_texture;

/* No two are equal. */
typedef struct vitr_asset_material {
	vitr_material_desc desc; /* with no pointer set */
	size_t textures[VITR_MAP_COUNT];
} vitr_asset_material;

/*
 * Lists of triangles, lines or points. One that has joints is shown only by nodes with a skin.
 * `uvs` to `uvs4` are the sets that the material's maps name as 0 to 3; unread ones are absent.
 */
typedef struct vitr_asset_primitive {
	const char *place; /* for errors: "meshes[0].primitives[1]" */
	vitr_mesh_desc mesh;
	size_t material; /* never VITR_NONE */
	/* Or NULL: its material with no variant, then in each. VITR_NONE hides it. */
	const size_t *choices;
	const vitr_offsets *offsets;
	size_t offset_count;
} vitr_asset_primitive;

typedef struct vitr_asset_skin {
	size_t index, joint_count; /* in the file */
	size_t *nodes;
	vitr_matrix *inverse_binds;
} vitr_asset_skin;

/* Parents come before their children. Nodes that show one mesh share its primitives. */
typedef struct vitr_asset_node {
	const char *name; /* or NULL */
	size_t parent;
	vitr_matrix transform; /* relative to the parent; finite */
	size_t first_primitive, primitive_count;
	const struct vitr_light *light; /* or NULL */
	const vitr_asset_skin *skin;	/* or NULL */
	size_t target_count;		/* of its mesh's morph */
	const float *weights;
	const char *const *target_names; /* each may be NULL */
	bool instance;			 /* its parent holds its skin and its weights */
} vitr_asset_node;

/* In the file's order, placed in the model's space by the first node that holds each. */
typedef struct vitr_asset_camera {
	const char *name, *node_name; /* or NULL */
	vitr_camera camera;	      /* its target is one unit ahead of the eye */
	size_t node;		      /* or VITR_NONE */
} vitr_asset_camera;

typedef struct vitr_asset {
	vitr_asset_node *nodes;
	vitr_asset_primitive *primitives;
	vitr_asset_material *materials;
	vitr_asset_texture *textures;
	vitr_asset_camera *cameras;
	size_t node_count, primitive_count, material_count, texture_count, camera_count;
	struct vitr_motion *motion;	    /* may be NULL; a model takes it over */
	struct vitr_asset_storage *storage; /* owns all else that the above point to */
} vitr_asset;

/*
 * Errors and warnings begin with `path`. `request` and `warn` may be NULL. Images are measured, not
 * decoded.
 */
bool vitr_asset_load(vitr_asset *asset, const char *path, const vitr_request *request,
		     vitr_report_fn *warn, void *warn_user, vitr_error *error);
void vitr_asset_release(vitr_asset *asset);

#endif
