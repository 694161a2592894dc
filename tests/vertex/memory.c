/* Each allocation fails in turn. */
#include <stdlib.h>

#include "support/allocations.h"
#include "support/suite.h"
#include "vertex/unpack.h"

static bool prepare_and_pack(const vitr_mesh_desc *desc, vitr_error *error)
{
	vitr_geometry *geometry =
		vitr_geometry_create(desc, (vitr_geometry_needs){ .tangents = true }, error);
	vitr_piece piece = piece_at(geometry, 0, 0, 0);
	vitr_pack pack = { 0 };
	bool ok = geometry && vitr_pack_create(&pack, &piece, 1, VITR_MEETS_ITSELF, error);
	if (ok)
		vitr_pack_release(&pack);
	vitr_geometry_destroy(geometry);
	return ok;
}

START_TEST(every_failed_allocation_is_reported)
{
	test_vertex box[36];
	make_box(box, 1, 2, 3);
	box[0].normal[0] = 1;
	vitr_mesh_desc desc = describe(box, 36, _i ? ~0U : VITR_HAS_UV);
	desc.primitive = _i == 2 ? VITR_POINTS : VITR_TRIANGLES;
	int failures = 0;
	for (;; failures++) {
		vitr_error error = { 0 };
		allocations_left = failures;
		bool ok = prepare_and_pack(&desc, &error), reached = allocations_left < 0;
		allocations_left = -1;
		ck_assert_int_eq(ok, !reached);
		if (ok)
			break;
		ck_assert_int_eq(error.code, VITR_ERROR_MEMORY);
	}
	ck_assert_int_gt(failures, 20);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("memory", &tests);
	tcase_add_loop_test(tests, every_failed_allocation_is_reported, 0, 3);
	return suite;
}
