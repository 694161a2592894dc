#include "scene/features.h"

#include "vertex/layout.h"

#define FEATURE(name) (1ULL << VITR_FEATURE_BIT_##name)
#define AS_MACRO(name, needs, yields_to) "VITR_" #name,
#define AS_RULE(name, needs, yields_to) { needs, yields_to },

const char *const vitr_feature_macros[] = { VITR_FEATURES(AS_MACRO, FEATURE) };

static const struct {
	vitr_features needs, yields_to;
} rules[] = { VITR_FEATURES(AS_RULE, FEATURE) };

vitr_features vitr_features_settle(vitr_features wanted)
{
	vitr_features kept = 0;
	for (int bit = 0; bit < VITR_FEATURE_COUNT; bit++)
		if ((kept & rules[bit].needs) == rules[bit].needs && !(kept & rules[bit].yields_to))
			kept |= wanted & 1ULL << bit;
	return kept;
}

vitr_features vitr_features_complete(vitr_features wanted)
{
	for (int bit = VITR_FEATURE_COUNT - 1; bit >= 0; bit--)
		if (wanted >> bit & 1)
			wanted |= rules[bit].needs;
	return vitr_features_settle(wanted);
}

vitr_features vitr_features_of_vertices(unsigned contents)
{
	return (contents & VITR_HAS_NORMAL ? VITR_FEATURE_LIT : 0U) |
	       (contents & VITR_HAS_TANGENT ? VITR_FEATURE_NORMAL_MAP | VITR_FEATURE_COAT_NORMAL_MAP
					    : 0U) |
	       (contents & VITR_HAS_UV ? VITR_FEATURE_UV : 0U) |
	       (contents & VITR_HAS_UV2 ? VITR_FEATURE_UV2 : 0U) |
	       (contents & VITR_HAS_MORE_UVS ? VITR_FEATURE_MORE_UVS : 0U) |
	       (contents & VITR_HAS_COLOR ? VITR_FEATURE_COLOR : 0U) |
	       (contents & VITR_HAS_SKIN ? VITR_FEATURE_SKIN : 0U);
}

vitr_features vitr_features_largest(vitr_features of_vertices)
{
	/* Each of these would put out a costlier one. */
	vitr_features cheaper = VITR_FEATURE_INSTANCED | VITR_FEATURE_POINTS | VITR_FEATURE_LAMP |
				VITR_FEATURE_NEUTRAL | VITR_FEATURE_CASTER | VITR_FEATURE_GLOSS |
				VITR_FEATURE_PLAIN_HIGHLIGHTS;
	return vitr_features_settle((~VITR_VERTEX_FEATURES | of_vertices) & ~cheaper);
}
