/* When the packer leaves the grid, and that seams stay shut either way. */
#include <vitrine/support.h>

#include "support/random.h"
#include "support/suite.h"
#include "vertex/unpack.h"
#include "vertex/vector.h"

static const vitr_geometry_needs plain = { 0 };

static bool mesh_goes_wide(vitr_mesh_desc desc, vitr_neighbours neighbours)
{
	vitr_pack pack = pack_mesh(desc, plain, neighbours);
	bool wide = is_wide(&pack);
	vitr_pack_release(&pack);
	return wide;
}

static void shift(test_vertex *vertices, size_t count, const double offset[3])
{
	for (size_t i = 0; i < count; i++)
		for (int axis = 0; axis < 3; axis++)
			vertices[i].position[axis] += offset[axis];
}

/* In a hall of 100 m, whose grid has a step of 2 mm. */
static const struct {
	const char *name;
	double size[3], place[3];
	bool wide;
} fittings[] = {
	{ "a machine", { 3, 2, 1.7 }, { 31.3, 1.1, 17.7 }, false },
	{ "a bolt", { 0.01, 0.04, 0.01 }, { 31.3, 1.1, 17.7 }, true },
	{ "a handle", { 0.1, 0.1, 0.1 }, { 31.3, 1.1, 17.7 }, true },
	{ "a speck", { 1e-6, 1e-6, 1e-6 }, { 31.3, 1.1, 17.7 }, true },
	{ "a cable", { 60, 0.008, 0.008 }, { 11.3, 5.1, 17.7 }, true },
	{ "a small block on the grid", { 0x1p-6, 0x1p-6, 0x1p-6 }, { 31, 1, 17 }, false },
	{ "a crate on the floor", { 3, 2, 1.7 }, { 31.3, 0, 17.7 }, false },
	{ "a crate half a millimetre above it", { 3, 2, 1.7 }, { 31.3, 0.0005, 17.7 }, true },
};

START_TEST(a_hall_goes_wide_for_what_the_grid_would_harm)
{
	test_vertex both[72];
	const double *size = fittings[_i].size, *place = fittings[_i].place;
	make_box(both, 100, 12, 60);
	make_box(both + 36, size[0], size[1], size[2]);
	vitr_geometry *hall = geometry_of(describe(both, 36, 0));
	vitr_geometry *fitting = geometry_of(describe(both + 36, 36, 0));
	vitr_piece pieces[] = { piece_at(hall, 0, 0, 0),
				piece_at(fitting, place[0], place[1], place[2]) };
	pieces[1].group = 1;
	vitr_pack pack = pack_of(pieces, 2, VITR_MEETS_ITSELF);
	ck_assert_msg(is_wide(&pack) == fittings[_i].wide, "%s", fittings[_i].name);

	shift(both + 36, 36, place);
	ck_assert_msg(mesh_goes_wide(describe(both, 72, 0), VITR_MEETS_ITSELF) == fittings[_i].wide,
		      "%s, in one mesh with the hall", fittings[_i].name);
	vitr_pack_release(&pack);
	vitr_geometry_destroy(hall);
	vitr_geometry_destroy(fitting);
}
END_TEST

START_TEST(fine_detail_joined_to_a_large_surface_goes_wide)
{
	enum { SIDE = 12, COUNT = 6 * SIDE * SIDE };
	test_vertex *sheet = make_sheet(SIDE);
	for (int i = 0; i < COUNT; i++)
		for (int axis = 0; axis < 2; axis++)
			sheet[i].position[axis] =
				50 * pow(2 * sheet[i].position[axis] - 1, _i ? 7 : 1);
	ck_assert_int_eq(mesh_goes_wide(describe(sheet, COUNT, 0), VITR_MEETS_ITSELF), _i);
	free(sheet);
}
END_TEST

static const struct {
	double gap, along;
	bool wide;
} decals[] = {
	{ 1e-4, 7, true }, { -2e-3, 7, true },	 { 0.02, 7, false },
	{ 0, 7, false },   { 1e-4, 101, false }, /* beside the wall */
};

START_TEST(a_decal_keeps_off_its_wall)
{
	vitr_geometry *geometries[2];
	vitr_piece pieces[2];
	double turn[4] = { 0.1, 0.3, 0.3, 0.9 };
	vitr_matrix slant = vitr_matrix_compose((double[3]){ 0 }, turn, (double[]){ 1, 1, 1 });
	for (size_t k = 0; k < 2; k++) {
		size_t side = k ? 1 : 60;
		test_vertex *sheet = make_sheet(side);
		geometries[k] = geometry_of(describe(sheet, 6 * side * side, 0));
		pieces[k] = piece_at(geometries[k], k ? decals[_i].along : 0, 3.3,
				     k ? decals[_i].gap : 0);
		pieces[k].transform.m[0] = pieces[k].transform.m[5] = k ? 2 : 100;
		pieces[k].transform = vitr_matrix_multiply(&slant, &pieces[k].transform);
		free(sheet);
	}
	vitr_pack pack = pack_of(pieces, 2, VITR_MEETS_ITSELF);
	ck_assert_int_eq(is_wide(&pack), decals[_i].wide);
	vitr_pack_release(&pack);
	vitr_geometry_destroy(geometries[0]);
	vitr_geometry_destroy(geometries[1]);
}
END_TEST

START_TEST(a_stray_point_does_not_coarsen_a_cloud)
{
	enum { COUNT = 5000 };
	static test_vertex cloud[COUNT];
	uint64_t seed = 7;
	for (int i = 0; i < 3 * COUNT; i++)
		cloud[i / 3].position[i % 3] = random_between(&seed, 0, 1);
	cloud[0].position[0] = _i ? 2000 : 0;
	vitr_mesh_desc desc = describe(cloud, COUNT, 0);
	desc.primitive = VITR_POINTS;
	ck_assert_int_eq(mesh_goes_wide(desc, VITR_MEETS_ITSELF), _i);
}
END_TEST

START_TEST(a_lone_mesh_goes_wide_only_if_its_open_border_would_move)
{
	test_vertex box[36];
	make_box(box, 0.3, 0.7, 1.1);
	ck_assert(!mesh_goes_wide(describe(box, 36, 0), VITR_MEETS_AT_BORDER));
	ck_assert(mesh_goes_wide(describe(box, 30, 0), VITR_MEETS_AT_BORDER));
	ck_assert(!mesh_goes_wide(describe(box, 30, 0), VITR_MEETS_ITSELF));
	ck_assert(mesh_goes_wide(describe(box, 36, 0), VITR_MEETS_ANYWHERE));
	vitr_mesh_desc line = describe(box, 2, 0);
	line.primitive = VITR_LINES;
	ck_assert(mesh_goes_wide(line, VITR_MEETS_AT_BORDER));
	make_box(box, 0.25, 3, 1);
	ck_assert(!mesh_goes_wide(describe(box, 30, 0), VITR_MEETS_AT_BORDER));
}
END_TEST

/* How far the nearest stored vertex of a range is from `point`. */
static double distance_to(const vitr_pack *pack, const vitr_range *range, const double point[3])
{
	double nearest = INFINITY;
	for (size_t i = 0; i < range->index_count; i++)
		nearest =
			fmin(nearest,
			     vitr_distance_squared(unpack_corner(pack, range, i).position, point));
	return sqrt(nearest);
}

START_TEST(lone_meshes_keep_their_float_borders_to_the_bit)
{
	uint64_t seed = 8;
	for (int trial = 0; trial < 200; trial++) {
		float corners[3][3];
		double offset = pow(10, random_between(&seed, -1, 6));
		for (int i = 0; i < 9; i++)
			corners[i / 3][i % 3] = (float)(offset + random_between(&seed, -5, 5));
		vitr_pack pack = pack_mesh((vitr_mesh_desc){ .positions = { corners, .count = 3 } },
					   plain, VITR_MEETS_AT_BORDER);
		ck_assert_double_eq(vitr_dot(pack.chunks[0].anchor, pack.chunks[0].anchor), 0);
		for (int k = 0; k < 3; k++) {
			double point[3];
			vitr_from_floats(point, corners[k]);
			ck_assert_double_eq(distance_to(&pack, pack.ranges, point), 0);
		}
		vitr_pack_release(&pack);
	}
}
END_TEST

START_TEST(doubles_far_from_the_origin_keep_their_precision)
{
	test_vertex box[36];
	make_box(box, 0.3, 0.7, 1.1);
	shift(box, 36, (double[]){ 512345.678, 5412345.678, 312.345 });
	vitr_pack pack = pack_mesh(describe(box, 30, 0), plain, (vitr_neighbours)_i);
	for (int i = 0; i < 30; i++)
		ck_assert_double_lt(distance_to(&pack, pack.ranges, box[i].position),
				    _i == VITR_MEETS_ITSELF ? 3e-5 : 2e-6);
	vitr_pack_release(&pack);
}
END_TEST

/* Tiles of unequal size, placed by floats as a file places them, meet only to within rounding. */
START_TEST(no_crack_opens_between_pieces_that_touch)
{
	test_vertex *sheet = make_sheet(1);
	vitr_geometry *tile = geometry_of(describe(sheet, 6, 0));
	uint64_t seed = 9;
	int on_grid = 0;
	for (int trial = 0; trial < 2000; trial++) {
		double seam = random_between(&seed, 1, 2), width = random_between(&seed, 1, 2);
		if (trial % 2) /* just by a tie */
			seam = (floor(seam * 0x1p14) + 0.5) * 0x1p-14 +
			       random_between(&seed, -1e-7, 1e-7);
		vitr_piece pieces[] = { piece_at(tile, (float)(seam - width), 0, 0),
					piece_at(tile, (float)seam, 0, 0) };
		pieces[0].transform.m[0] = (float)width;
		pieces[1].group = 1;
		vitr_pack pack = pack_of(pieces, 2, VITR_MEETS_ITSELF);
		double gap = fabs(pack.ranges[1].bounds.min[0] - pack.ranges[0].bounds.max[0]);
		ck_assert_double_le(gap, is_wide(&pack) ? 0x1p-22 : 0);
		on_grid += trial % 2 == 0 && !is_wide(&pack);
		vitr_pack_release(&pack);
	}
	ck_assert_int_gt(on_grid, 990);
	vitr_geometry_destroy(tile);
	free(sheet);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("widening", &tests);
	tcase_add_loop_test(tests, a_hall_goes_wide_for_what_the_grid_would_harm, 0,
			    VITR_COUNT(fittings));
	tcase_add_loop_test(tests, fine_detail_joined_to_a_large_surface_goes_wide, 0, 2);
	tcase_add_loop_test(tests, a_decal_keeps_off_its_wall, 0, VITR_COUNT(decals));
	tcase_add_loop_test(tests, a_stray_point_does_not_coarsen_a_cloud, 0, 2);
	tcase_add_test(tests, a_lone_mesh_goes_wide_only_if_its_open_border_would_move);
	tcase_add_test(tests, lone_meshes_keep_their_float_borders_to_the_bit);
	tcase_add_loop_test(tests, doubles_far_from_the_origin_keep_their_precision, 0, 3);
	tcase_add_test(tests, no_crack_opens_between_pieces_that_touch);
	return suite;
}
