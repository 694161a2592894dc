#include "scene/material_features.h"

#include <vitrine/support.h>

#define F(name) (1ULL << VITR_FEATURE_BIT_##name)

/* clang-format off */
const vitr_map_kind vitr_map_kinds[VITR_MAP_COUNT] = {
	{ "base colour",         "u_base_map",            F(BASE_MAP),            VITR_USE_COLOR },
	{ "metallic-roughness",  "u_metal_map",           F(METAL_MAP),           VITR_USE_DATA },
	{ "normal",              "u_normal_map",          F(NORMAL_MAP),          VITR_USE_DATA },
	{ "occlusion",           "u_occlusion_map",       F(OCCLUSION_MAP),       VITR_USE_DATA },
	{ "emissive",            "u_emissive_map",        F(EMISSIVE_MAP),        VITR_USE_COLOR },
	{ "specular",            "u_specular_map",        F(SPECULAR_MAP),        VITR_USE_DATA },
	{ "specular colour",     "u_specular_color_map",  F(SPECULAR_COLOR_MAP) |
	                                                  F(GLOSS_MAP),           VITR_USE_COLOR },
	{ "clearcoat",           "u_coat_map",            F(COAT_MAP),            VITR_USE_DATA },
	{ "clearcoat roughness", "u_coat_roughness_map",  F(COAT_ROUGHNESS_MAP),  VITR_USE_DATA },
	{ "clearcoat normal",    "u_coat_normal_map",     F(COAT_NORMAL_MAP),     VITR_USE_DATA },
	{ "sheen colour",        "u_sheen_color_map",     F(SHEEN_COLOR_MAP),     VITR_USE_COLOR },
	{ "sheen roughness",     "u_sheen_roughness_map", F(SHEEN_ROUGHNESS_MAP), VITR_USE_DATA },
	{ "transmission",        "u_transmission_map",    F(TRANSMISSION_MAP),    VITR_USE_DATA },
	{ "thickness",           "u_thickness_map",       F(THICKNESS_MAP),       VITR_USE_DATA },
};
/* clang-format on */

static bool same_uvs(const vitr_map *a, const vitr_map *b)
{
	for (int i = 0; i < 6; i++)
		if (a->transform[i / 3][i % 3] != b->transform[i / 3][i % 3])
			return false;
	return a->uv_set == b->uv_set;
}

static bool is_all(const float color[3], float value)
{
	return color[0] == value && color[1] == value && color[2] == value;
}

static vitr_features lobe_features(const vitr_material_desc *desc)
{
	bool specular = desc->specular != 1 || !is_all(desc->specular_color, 1) ||
			desc->maps[VITR_MAP_SPECULAR].texture ||
			desc->maps[VITR_MAP_SPECULAR_COLOR].texture;
	return (desc->unlit ? 0U : F(LIT)) | (desc->specular_glossiness ? F(GLOSS) : 0U) |
	       (specular ? F(SPECULAR) : 0U) | (desc->clearcoat > 0 ? F(COAT) : 0U) |
	       (is_all(desc->sheen_color, 0) ? 0U : F(SHEEN)) |
	       (desc->transmission > 0 ? F(TRANSMISSION) : 0U) |
	       (desc->thickness > 0 ? F(VOLUME) : 0U);
}

static vitr_features map_features(const vitr_material_desc *desc)
{
	vitr_features features = 0;
	for (int slot = 0; slot < VITR_MAP_COUNT; slot++)
		if (desc->maps[slot].texture)
			features |= vitr_map_kinds[slot].features;
	const vitr_map *metal = &desc->maps[VITR_MAP_METALLIC_ROUGHNESS];
	const vitr_map *occlusion = &desc->maps[VITR_MAP_OCCLUSION];
	if (desc->specular_glossiness)
		features &= ~F(METAL_MAP);
	else if (metal->texture && metal->texture == occlusion->texture &&
		 same_uvs(metal, occlusion))
		features ^= F(OCCLUSION_MAP) | F(PACKED_OCCLUSION);
	return features;
}

/* What the maps that `features` read need of the vertices and of the sampler. */
static vitr_features uv_features(const vitr_material_desc *desc, vitr_features features)
{
	static const vitr_map plain = { .transform = { { 1, 0, 0 }, { 0, 1, 0 } } };
	const vitr_map *first = NULL;
	vitr_features needed = 0;
	for (int slot = 0; slot < VITR_MAP_COUNT; slot++) {
		const vitr_map *map = &desc->maps[slot];
		if (!(features & vitr_map_kinds[slot].features))
			continue;
		first = first ? first : map;
		needed |= F(UV) | (same_uvs(map, &plain) ? 0U : F(MOVED_UV)) |
			  (same_uvs(map, first) ? 0U : F(SPLIT_UVS)) |
			  (map->uv_set == 1 ? F(SPLIT_UVS) | F(UV2) : 0U) |
			  (map->uv_set > 1 ? F(SPLIT_UVS) | F(MORE_UVS) : 0U) |
			  (vitr_map_kinds[slot].use == VITR_USE_COLOR ? F(DECODE_SRGB) : 0U);
	}
	return needed;
}

vitr_features vitr_material_features(const vitr_material_desc *desc)
{
	vitr_features features = vitr_features_settle(
		F(COLOR) | F(SKIN) | F(UV) | lobe_features(desc) | map_features(desc) |
		(desc->alpha == VITR_ALPHA_MASK ? F(MASK) : 0U) |
		(desc->alpha == VITR_ALPHA_BLEND ? F(BLEND) : 0U) |
		(desc->cull != VITR_CULL_BACK ? F(TWO_SIDED) : 0U));
	return (features & ~F(UV)) | uv_features(desc, features);
}

static int count_samplers(vitr_features features)
{
	vitr_features sampling = F(TRANSMISSION) | VITR_LAMP_SAMPLERS(F);
	for (int slot = 0; slot < VITR_MAP_COUNT; slot++)
		sampling |= vitr_map_kinds[slot].features;
	bool light_map = (features & F(LIT)) && !(features & F(LAMP));
	return __builtin_popcountll(features & sampling) + light_map;
}

/* A map that goes leaves its factor. Without all of these, no shader has more than 8 samplers. */
static const vitr_features least_visible_first[] = {
	F(THICKNESS_MAP),      F(SHEEN_ROUGHNESS_MAP), F(COAT_ROUGHNESS_MAP), F(SPECULAR_MAP),
	F(SPECULAR_COLOR_MAP), F(COAT_NORMAL_MAP),     F(OCCLUSION_MAP),      F(COAT_MAP),
	F(SHEEN_COLOR_MAP),    F(TRANSMISSION_MAP),
};

typedef struct limits {
	int samplers;
	/* Of coat, sheen and glass, how many may have highlights: of one light, and of many. */
	int layers, layers_under_lamps;
} limits;

/* Found with tests/videocore: vc4 cannot spill registers, and v3d is slow if it does. */
static const limits tiers[] = {
	[VITR_QUALITY_LOW] = { 8, 1, 0 },
	[VITR_QUALITY_MEDIUM] = { 12, 3, 1 },
	[VITR_QUALITY_HIGH] = { 16, 3, 3 },
};

vitr_features vitr_features_fit(vitr_features wanted, const vitr_gpu *gpu)
{
	const limits *most = &tiers[gpu->gles3 ? gpu->quality : VITR_QUALITY_LOW];
	vitr_features kept =
		vitr_features_settle(wanted & ~(gpu->gles3 ? F(DECODE_SRGB) : F(INSTANCED)));
	for (size_t i = 0;
	     i < VITR_COUNT(least_visible_first) && count_samplers(kept) > most->samplers; i++)
		kept = vitr_features_settle(kept & ~least_visible_first[i]);

	int layers = __builtin_popcountll(kept & (F(COAT) | F(SHEEN) | F(TRANSMISSION)));
	bool crowded = layers > (kept & F(NEAR_LAMPS) ? most->layers_under_lamps : most->layers);
	return crowded && (kept & (F(LAMP) | F(LAMPS))) ? kept | F(PLAIN_HIGHLIGHTS) : kept;
}

vitr_features vitr_features_simpler(vitr_features features)
{
	/* Few steps, since each failed compile takes a Pi seconds. */
	static const vitr_features steps[] = {
		F(COAT) | F(SHEEN) | F(SPECULAR) | F(VOLUME),
		F(NEAR_LAMPS) | F(NORMAL_MAP) | F(OCCLUSION_MAP) | F(SOFT_SHADOW),
		F(LAMPS) | F(TRANSMISSION) | F(METAL_MAP) | F(GLOSS_MAP) | F(EMISSIVE_MAP),
	};
	for (size_t i = 0; i < VITR_COUNT(steps); i++)
		if (features & steps[i])
			return vitr_features_settle(features & ~steps[i]);
	return features;
}

bool vitr_map_is_read(const vitr_gpu *gpu, const vitr_material_desc *desc, vitr_map_slot slot)
{
	vitr_features features = vitr_features_fit(vitr_material_features(desc), gpu);
	if (slot == VITR_MAP_OCCLUSION && (features & F(PACKED_OCCLUSION)))
		return !desc->fragment_shader;
	return !desc->fragment_shader && (features & vitr_map_kinds[slot].features);
}
