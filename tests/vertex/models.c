/* Real models: our tangents beside those that their makers baked, and the choice of format. */
#include <vitrine/support.h>

#include "asset/asset.h"
#include "support/suite.h"
#include "vertex/columns.h"
#include "vertex/unpack.h"

static const char *const files[] = {
	"NormalTangentMirrorTest/NormalTangentMirrorTest.glb",
	"WaterBottle/WaterBottle.gltf",
	"CesiumMan/CesiumMan.glb",
	"Fox/Fox.glb",
};
enum { WITH_BAKED_TANGENTS = 2, FIRST_SKINNED = 2 };

static vitr_asset load(int file)
{
	vitr_asset asset;
	vitr_error error;
	ck_assert_msg(vitr_asset_load(&asset, shared_path("data/gltf/%s", files[file]), NULL, NULL,
				      NULL, &error),
		      "%s", error.message);
	return asset;
}

/* Short of reordering, so that two geometries can be compared corner by corner. */
static vitr_geometry *with_tangents(const vitr_mesh_desc *desc)
{
	vitr_geometry *geometry = calloc(1, sizeof(*geometry));
	ck_assert(
		geometry && vitr_columns_read(geometry, desc, NULL) &&
		vitr_tangents_complete(geometry, (vitr_geometry_needs){ .tangents = true }, NULL));
	return geometry;
}

/* Where there is none, no tangent is right, and bakers put anything. */
static bool has_uv_area(const vitr_geometry *geometry, uint32_t corner)
{
	const float *a = geometry->uvs[0][geometry->indices[corner]];
	const float *b = geometry->uvs[0][geometry->indices[vitr_corner_after(corner, 1)]];
	const float *c = geometry->uvs[0][geometry->indices[vitr_corner_after(corner, 2)]];
	return (b[0] - a[0]) * (c[1] - a[1]) != (c[0] - a[0]) * (b[1] - a[1]);
}

START_TEST(made_tangents_match_baked_ones)
{
	vitr_asset asset = load(_i);
	vitr_mesh_desc desc = asset.primitives[0].mesh;
	ck_assert_ptr_nonnull(desc.tangents.data);
	vitr_geometry *baked = with_tangents(&desc);
	desc.tangents.data = NULL;
	vitr_geometry *made = with_tangents(&desc);

	double worst = 0;
	uint32_t alike_in_handedness = 0;
	for (uint32_t i = 0; i < baked->index_count; i++) {
		const float *a = baked->tangents[baked->indices[i]],
			    *b = made->tangents[made->indices[i]];
		alike_in_handedness += a[3] == b[3];
		if (has_uv_area(baked, i))
			worst = fmax(worst, degrees_between(a, b));
	}
	ck_assert_double_lt(worst, 0.1);
	ck_assert_uint_eq(alike_in_handedness, baked->index_count);
	vitr_geometry_destroy(baked);
	vitr_geometry_destroy(made);
	vitr_asset_release(&asset);
}
END_TEST

START_TEST(an_ordinary_model_stays_on_the_grid)
{
	vitr_asset asset = load(_i);
	vitr_pack pack = pack_mesh(asset.primitives[0].mesh,
				   (vitr_geometry_needs){ .tangents = true }, VITR_MEETS_ITSELF);
	ck_assert_uint_eq(pack.chunk_count, 1);
	ck_assert_ptr_eq(
		pack.chunks[0].layout,
		&vitr_layouts[_i < FIRST_SKINNED ? VITR_LAYOUT_SURFACE : VITR_LAYOUT_SKINNED]);
	vitr_pack_release(&pack);
	vitr_asset_release(&asset);
}
END_TEST

Suite *test_suite(void)
{
	require_shared_data();
	TCase *tests;
	Suite *suite = suite_with_case("models", &tests);
	tcase_add_loop_test(tests, made_tangents_match_baked_ones, 0, WITH_BAKED_TANGENTS);
	tcase_add_loop_test(tests, an_ordinary_model_stays_on_the_grid, 0, VITR_COUNT(files));
	return suite;
}
