/* A material asks only for the features that it uses, and gets those that the GPU can hold. */
#include <vitrine/support.h>

#include "scene/material_features.h"
#include "support/suite.h"

#define F(name) VITR_FEATURE_##name

static const vitr_gpu high = { .gles3 = true, .quality = VITR_QUALITY_HIGH };
static const vitr_gpu medium = { .gles3 = true, .quality = VITR_QUALITY_MEDIUM };
static const vitr_gpu vc4 = { .quality = VITR_QUALITY_HIGH };
static vitr_texture textures[VITR_MAP_COUNT];

static vitr_material_desc with_all_maps(void)
{
	vitr_material_desc desc = vitr_material_defaults();
	for (int slot = 0; slot < VITR_MAP_COUNT; slot++)
		desc.maps[slot].texture = &textures[slot];
	return desc;
}

static unsigned slots_read(const vitr_material_desc *desc, const vitr_gpu *gpu)
{
	unsigned slots = 0;
	for (vitr_map_slot slot = 0; slot < VITR_MAP_COUNT; slot++)
		slots |= (unsigned)vitr_map_is_read(gpu, desc, slot) << slot;
	return slots;
}

#define SLOT(name) (1U << VITR_MAP_##name)
#define CORE_SLOTS ((SLOT(EMISSIVE) << 1) - 1)

START_TEST(what_changes_nothing_costs_nothing)
{
	vitr_material_desc desc = vitr_material_defaults();
	desc.ior = 2;
	desc.thickness = desc.clearcoat_roughness = desc.sheen_roughness = 1;
	desc.maps[VITR_MAP_CLEARCOAT] = (vitr_map){ textures, 1, { { 2 } } };
	ck_assert_uint_eq(vitr_material_features(&desc), F(LIT) | F(COLOR) | F(SKIN));

	desc = with_all_maps();
	ck_assert_uint_eq(slots_read(&desc, &high),
			  CORE_SLOTS | SLOT(SPECULAR) | SLOT(SPECULAR_COLOR));
	desc.unlit = true;
	ck_assert_uint_eq(slots_read(&desc, &high), SLOT(BASE_COLOR));
}
END_TEST

START_TEST(maps_that_move_alike_share_one_uv)
{
	vitr_material_desc desc = with_all_maps();
	const vitr_features ways = F(MOVED_UV) | F(SPLIT_UVS) | F(UV2);
	for (int slot = 0; slot < VITR_MAP_COUNT; slot++)
		desc.maps[slot].transform[0][0] = 4;
	ck_assert_uint_eq(vitr_features_fit(vitr_material_features(&desc), &high) & ways,
			  F(MOVED_UV));
	desc.maps[VITR_MAP_SPECULAR].transform[1][2] = 1;
	ck_assert_uint_eq(vitr_features_fit(vitr_material_features(&desc), &high) & ways,
			  F(SPLIT_UVS));
}
END_TEST

START_TEST(lower_tiers_drop_the_least_visible_maps)
{
	vitr_material_desc desc = with_all_maps();
	desc.clearcoat = desc.sheen_color[0] = desc.transmission = desc.thickness = 1;
	ck_assert_uint_eq(slots_read(&desc, &high), (1U << VITR_MAP_COUNT) - 1);
	ck_assert_uint_eq(slots_read(&desc, &high) ^ slots_read(&desc, &medium),
			  SLOT(THICKNESS) | SLOT(SHEEN_ROUGHNESS) | SLOT(CLEARCOAT_ROUGHNESS) |
				  SLOT(SPECULAR));
	/* With the light map and the backdrop, eight. */
	ck_assert_uint_eq(slots_read(&desc, &vc4),
			  (CORE_SLOTS & ~SLOT(OCCLUSION)) | SLOT(SHEEN_COLOR) | SLOT(TRANSMISSION));
}
END_TEST

static bool is_plain(vitr_features features, const vitr_gpu *gpu)
{
	return vitr_features_fit(vitr_features_complete(features), gpu) & F(PLAIN_HIGHLIGHTS);
}

START_TEST(layers_keep_their_highlights_where_there_is_room)
{
	ck_assert(!is_plain(F(COAT) | F(SHADOW), &vc4));
	ck_assert(is_plain(F(COAT) | F(SHEEN) | F(SUN), &vc4));
	ck_assert(is_plain(F(COAT) | F(NEAR_LAMPS), &vc4));
	ck_assert(!is_plain(F(COAT) | F(NEAR_LAMPS), &medium));
	ck_assert(is_plain(F(COAT) | F(VOLUME) | F(NEAR_LAMPS), &medium));
	ck_assert(!is_plain(F(COAT) | F(SHEEN) | F(VOLUME) | F(NEAR_LAMPS), &high));
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = suite_create("fit");
	TCase *tests = tcase_create("all");
	tcase_add_test(tests, what_changes_nothing_costs_nothing);
	tcase_add_test(tests, maps_that_move_alike_share_one_uv);
	tcase_add_test(tests, lower_tiers_drop_the_least_visible_maps);
	tcase_add_test(tests, layers_keep_their_highlights_where_there_is_room);
	suite_add_tcase(suite, tests);
	return suite;
}
