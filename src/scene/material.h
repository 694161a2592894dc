/* Materials, and the shader that each needs for a batch of vertices. */
#ifndef VITR_SCENE_MATERIAL_H
#define VITR_SCENE_MATERIAL_H

#include "scene/material_features.h"
#include "scene/mesh.h"
#include "scene/settings.h"

struct vitr_material {
	vitr_workshop *workshop;
	unsigned references;
	uint64_t serial, revision;
	vitr_material_desc desc; /* its strings point into `text` */
	char *text[3];
	vitr_features features;		     /* wanted, whatever the vertices and the look */
	float map_uvs[VITR_MAP_COUNT][3][4]; /* u_map_uvs */
	vitr_shader *own_shaders;
	vitr_settings settings;
};

vitr_material *vitr_material_new(vitr_workshop *workshop, const vitr_material_desc *desc,
				 vitr_error *error);
vitr_material *vitr_material_retain(vitr_material *material);

static inline bool vitr_material_is_custom(const vitr_material *material)
{
	return material->desc.fragment_shader != NULL;
}

/* The map that tangents are made for. It has no texture if none needs them. */
static inline const vitr_map *vitr_material_normal_map(const vitr_material *material)
{
	const vitr_map *maps = material->desc.maps;
	return &maps[maps[VITR_MAP_NORMAL].texture ? VITR_MAP_NORMAL : VITR_MAP_CLEARCOAT_NORMAL];
}

/* Its thickness grows with its node, so nodes that have it never share a draw. */
static inline bool vitr_material_has_volume(const vitr_material *material)
{
	return material->features & VITR_FEATURE_VOLUME;
}

/* Its own, or that of a texture of its that has changed since. */
uint64_t vitr_material_revision(const vitr_material *material);

/* Brings its textures up to date. */
bool vitr_material_upload(const vitr_material *material, vitr_error *error);

/* Fails if the material cannot draw such vertices. Links its own shaders, if it has any. */
bool vitr_material_accept(vitr_material *material, const vitr_batch *batch, vitr_error *error);

/* `extra` holds the features that the look and the way of drawing add. */
vitr_shader *vitr_material_shader(vitr_material *material, const vitr_batch *batch,
				  vitr_features extra, vitr_error *error);

#endif
