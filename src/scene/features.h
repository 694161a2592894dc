/* One table of shader features gives the variant's key, its macros and the list that tests draw. */
#ifndef VITR_SCENE_FEATURES_H
#define VITR_SCENE_FEATURES_H

#include <stdint.h>

#include "scene/lamp_inputs.h"
#include "scene/pose_inputs.h"

/* clang-format off */
/* Name, the features that it needs, and those that it gives way to. Both name only earlier rows. */
#define VITR_FEATURES(X, F) \
	X(CASTER,              0,                       0) \
	X(LIT,                 0,                       F(CASTER)) \
	X(COLOR,               0,                       0) \
	X(UV,                  0,                       0) \
	X(SPLIT_UVS,           F(UV),                   0) \
	X(UV2,                 F(SPLIT_UVS),            0) \
	X(MORE_UVS,            F(SPLIT_UVS),            0) \
	X(MOVED_UV,            F(UV),                   F(SPLIT_UVS)) \
	X(SKIN,                0,                       0) \
	VITR_POSE_FEATURES(X, F) \
	X(INSTANCED,           0,                       F(SKIN)) \
	X(POINTS,              0,                       0) \
	X(BLEND,               0,                       0) \
	X(MASK,                0,                       F(BLEND)) \
	X(TWO_SIDED,           F(LIT),                  F(POINTS)) \
	X(LAMP,                F(LIT),                  0) \
	X(NEUTRAL,             F(LIT),                  0) \
	X(ACES,                F(LIT),                  F(NEUTRAL)) \
	X(DECODE_SRGB,         F(UV),                   F(INSTANCED)) \
	X(BASE_MAP,            F(UV),                   0) \
	X(METAL_MAP,           F(UV) | F(LIT),          0) \
	X(NORMAL_MAP,          F(UV) | F(LIT),          0) \
	X(OCCLUSION_MAP,       F(UV) | F(LIT),          F(LAMP)) \
	X(EMISSIVE_MAP,        F(UV) | F(LIT),          0) \
	X(PACKED_OCCLUSION,    F(METAL_MAP),            F(LAMP) | F(OCCLUSION_MAP)) \
	X(GLOSS,               F(LIT),                  F(METAL_MAP)) \
	X(GLOSS_MAP,           F(UV) | F(GLOSS),        0) \
	X(SPECULAR,            F(LIT),                  F(GLOSS)) \
	X(SPECULAR_MAP,        F(UV) | F(SPECULAR),     0) \
	X(SPECULAR_COLOR_MAP,  F(UV) | F(SPECULAR),     0) \
	X(COAT,                F(LIT),                  F(GLOSS)) \
	X(COAT_MAP,            F(UV) | F(COAT),         0) \
	X(COAT_ROUGHNESS_MAP,  F(UV) | F(COAT),         0) \
	X(COAT_NORMAL_MAP,     F(UV) | F(COAT),         0) \
	X(SHEEN,               F(LIT),                  F(GLOSS)) \
	X(SHEEN_COLOR_MAP,     F(UV) | F(SHEEN),        0) \
	X(SHEEN_ROUGHNESS_MAP, F(UV) | F(SHEEN),        0) \
	X(TRANSMISSION,        F(LIT),                  F(GLOSS)) \
	X(TRANSMISSION_MAP,    F(UV) | F(TRANSMISSION), 0) \
	X(VOLUME,              F(TRANSMISSION),         0) \
	X(THICKNESS_MAP,       F(UV) | F(VOLUME),       0) \
	VITR_LAMP_FEATURES(X, F) \
	X(PLAIN_HIGHLIGHTS,    F(LIT),                  0)
/* clang-format on */

typedef uint64_t vitr_features;

/* Not an enum, which holds only 32 bits. */
#define VITR_AS_FEATURE_BIT(name, needs, yields_to) VITR_FEATURE_BIT_##name,
#define VITR_AS_FEATURE(name, needs, yields_to) \
	static const vitr_features VITR_FEATURE_##name = 1ULL << VITR_FEATURE_BIT_##name;
enum { VITR_FEATURES(VITR_AS_FEATURE_BIT, unused) VITR_FEATURE_COUNT };
VITR_FEATURES(VITR_AS_FEATURE, unused)
_Static_assert(VITR_FEATURE_COUNT <= 64, "a variant's key has 64 bits");

extern const char *const vitr_feature_macros[VITR_FEATURE_COUNT];

/* Drops each feature that lacks what it needs, or gives way to another. */
vitr_features vitr_features_settle(vitr_features wanted);

/* Adds all that the features need, then settles. */
vitr_features vitr_features_complete(vitr_features wanted);

/* Of those that depend on vertices, the ones that these vitr_vertex_content bits allow. */
vitr_features vitr_features_of_vertices(unsigned contents);

/* All that depend on vertices. */
#define VITR_VERTEX_FEATURES vitr_features_of_vertices(~0U)

/* The longest shader that any material asks of such vertices, before it is fitted to a GPU. */
vitr_features vitr_features_largest(vitr_features of_vertices);

#endif
