#include <vitrine/support.h>

#include "support/random.h"
#include "support/suite.h"
#include "vertex/unpack.h"
#include "vertex/vector.h"

enum { FRAME = VITR_HAS_NORMAL | VITR_HAS_TANGENT, PAINT = VITR_HAS_COLOR | VITR_HAS_UV2 };

static void random_vertex(test_vertex *v, double uv_reach, uint64_t *seed)
{
	random_frame(v, seed);
	for (int k = 0; k < 3; k++)
		v->position[k] = random_between(seed, -3, 5);
	for (int k = 0; k < 4; k++) {
		v->uv[k / 2][k % 2] = (float)random_between(seed, -uv_reach, uv_reach);
		v->color[k] = (float)random_between(seed, 0, 1);
		v->weights[k] = (float)random_between(seed, 0.1, 3);
		v->joints[k] = (uint16_t)(random_bits(seed) % 200);
	}
}

static void compare_skins(const test_vertex *got, const test_vertex *given)
{
	float total = given->weights[0] + given->weights[1] + given->weights[2] + given->weights[3];
	long sum = 0;
	for (int k = 0; k < 4; k++) {
		ck_assert_uint_eq(got->joints[k], given->joints[k]);
		ck_assert_float_eq_tol(got->weights[k], given->weights[k] / total, 0.76F / 255);
		sum += lrintf(got->weights[k] * 255);
	}
	ck_assert_int_eq(sum, 255);
}

static void compare_surfaces(const test_vertex *got, const test_vertex *given, unsigned contents)
{
	ck_assert_double_lt(degrees_between(got->normal, given->normal), 0.01);
	ck_assert_double_lt(degrees_between(got->tangent, given->tangent), 0.01);
	ck_assert_float_eq(got->tangent[3], given->tangent[3]);
	for (int k = 0; k < (contents & VITR_HAS_UV2 ? 4 : 2); k++)
		ck_assert_float_le(fabsf(got->uv[k / 2][k % 2] - given->uv[k / 2][k % 2]),
				   1.0F / 8 / 1024);
	for (int k = 0; k < 4; k++) {
		float a = got->color[k], b = contents & VITR_HAS_COLOR ? given->color[k] : 1;
		ck_assert_float_eq_tol(k < 3 ? sqrtf(a) : a, k < 3 ? sqrtf(b) : b, 0.501F / 255);
	}
	if (contents & VITR_HAS_SKIN)
		compare_skins(got, given);
}

static const struct {
	unsigned contents;
	double uv_reach;
} layout_cases[VITR_LAYOUT_COUNT] = {
	[VITR_LAYOUT_SURFACE] = { PAINT, 7.9 },
	[VITR_LAYOUT_SURFACE_ONE_FLOAT_UV] = { VITR_HAS_COLOR, 8.5 },
	[VITR_LAYOUT_SURFACE_FLOAT_UVS] = { PAINT, 8.5 },
	[VITR_LAYOUT_SURFACE_MORE_UVS] = { VITR_HAS_SKIN | VITR_HAS_MORE_UVS | PAINT, 1 },
	[VITR_LAYOUT_SKINNED] = { VITR_HAS_SKIN, 1 },
	[VITR_LAYOUT_SKINNED_PAINT] = { VITR_HAS_SKIN | PAINT, 1 },
	[VITR_LAYOUT_SKINNED_FLOAT_UVS] = { VITR_HAS_SKIN | PAINT, 1e5 },
	[VITR_LAYOUT_WIDE] = { 0, 1 },
	[VITR_LAYOUT_WIDE_PAINT] = { PAINT, 1 },
	[VITR_LAYOUT_WIDE_PAINT_SKIN] = { VITR_HAS_SKIN, 1 },
	[VITR_LAYOUT_WIDE_ONE_FLOAT_UV] = { 0, 100 },
	[VITR_LAYOUT_WIDE_FLOAT_UVS] = { VITR_HAS_SKIN | PAINT, 100 },
	[VITR_LAYOUT_WIDE_MORE_UVS] = { VITR_HAS_MORE_UVS, 1 },
};

/* As points, which keep their order. */
START_TEST(every_layout_is_chosen_and_holds_its_bounds)
{
	enum { COUNT = 301 };
	test_vertex given[COUNT];
	uint64_t seed = 3;
	for (int i = 0; i < COUNT; i++)
		random_vertex(&given[i], layout_cases[_i].uv_reach, &seed);
	unsigned contents = layout_cases[_i].contents | FRAME | VITR_HAS_UV;
	bool wide = _i >= VITR_LAYOUT_WIDE;
	vitr_mesh_desc desc = describe(given, COUNT, contents);
	desc.primitive = VITR_POINTS;
	if (contents & VITR_HAS_MORE_UVS)
		desc.uvs4 = desc.uvs;
	vitr_pack pack = pack_mesh(desc, (vitr_geometry_needs){ 0 },
				   wide ? VITR_MEETS_ANYWHERE : VITR_MEETS_ITSELF);

	ck_assert_ptr_eq(pack.chunks[0].layout, &vitr_layouts[_i]);
	ck_assert_uint_eq(pack.chunks[0].contents, contents);
	ck_assert_uint_eq(pack.joint_count, contents & VITR_HAS_SKIN ? 200 : 0);
	double moved = 0, turned = 0;
	for (size_t i = 0; i < COUNT; i++) {
		test_vertex got = unpack_corner(&pack, pack.ranges, i);
		compare_surfaces(&got, &given[i], contents);
		moved = fmax(moved, sqrt(vitr_distance_squared(got.position, given[i].position)));
		turned = fmax(turned, degrees_between(got.normal, given[i].normal));
	}
	ck_assert_double_lt(moved, wide ? 5e-7 : 0x1p-12);
	ck_assert_double_eq_tol(pack.max_position_error, moved, 1e-12);
	ck_assert_double_eq_tol(pack.max_normal_error_degrees, turned, 1e-4);
	vitr_pack_release(&pack);
}
END_TEST

START_TEST(positions_stay_within_half_a_step_at_any_size_and_place)
{
	enum { COUNT = 500 };
	uint64_t seed = 4;
	for (int trial = 0; trial < 200; trial++) {
		test_vertex given[COUNT] = { 0 };
		double size = pow(10, random_between(&seed, -6, 9)), worst = 0;
		double offset = size * pow(10, random_between(&seed, -2, 7)) * (trial % 3 - 1);
		if (trial % 4 == 0) /* just fits the finer of two grids */
			size = exp2(round(log2(size))) * 65531.99 / 65536;
		for (int i = 0; i < 3 * COUNT; i++)
			given[i / 3].position[i % 3] =
				offset + size * (i < 6 ? i >= 3 : random_between(&seed, 0, 1));
		vitr_mesh_desc desc = describe(given, COUNT, 0);
		desc.primitive = VITR_POINTS;
		vitr_pack pack = pack_mesh(desc, (vitr_geometry_needs){ 0 }, VITR_MEETS_ITSELF);

		ck_assert(!is_wide(&pack));
		int exponent;
		double step = pack.chunks[0].grid[3];
		ck_assert_double_eq(frexp(step, &exponent), 0.5);
		ck_assert_double_lt(step, size / 32766);
		for (size_t i = 0; i < COUNT; i++) {
			test_vertex got = unpack_corner(&pack, pack.ranges, i);
			for (int k = 0; k < 3; k++)
				worst = fmax(worst, fabs(got.position[k] - given[i].position[k]));
		}
		ck_assert_double_le(worst, step / 2);
		vitr_pack_release(&pack);
	}
}
END_TEST

START_TEST(a_transform_is_baked_and_a_mirror_turns_winding_and_handedness)
{
	test_vertex *sheet = make_sheet(1);
	for (int i = 0; i < 6; i++)
		sheet[i].tangent[0] = sheet[i].tangent[3] = 1;
	vitr_geometry *geometry = geometry_of(describe(sheet, 6, FRAME));
	vitr_piece piece = piece_at(geometry, 10, 0, 0);
	float side = _i ? -1 : 1;
	piece.transform.m[0] = 2 * side;
	piece.transform.m[2] = 2; /* a shear: z rises with x */
	vitr_pack pack = pack_of(&piece, 1, VITR_MEETS_ITSELF);

	test_vertex got[3];
	for (size_t k = 0; k < 3; k++)
		got[k] = unpack_corner(&pack, pack.ranges, k);
	double face[3];
	vitr_face_normal(face, got[0].position, got[1].position, got[2].position);
	ck_assert_double_gt(face[2], 0);
	ck_assert_double_lt(degrees_between(got[0].normal, (float[]){ -side, 0, 1 }), 0.01);
	ck_assert_double_lt(degrees_between(got[0].tangent, (float[]){ side, 0, 1 }), 0.01);
	ck_assert_float_eq(got[0].tangent[3], side);
	ck_assert_double_eq(pack.ranges[0].bounds.min[0], _i ? 8 : 10);
	ck_assert_double_eq(pack.ranges[0].bounds.max[2], 2);
	ck_assert_double_eq_tol(pack.ranges[0].radius, M_SQRT2, 1e-12);
	vitr_pack_release(&pack);
	vitr_geometry_destroy(geometry);
	free(sheet);
}
END_TEST

static void check_ranges_tile_the_chunks(const vitr_pack *pack)
{
	const vitr_range *range = pack->ranges, *end = range + pack->range_count;
	size_t faults = 0;
	for (size_t c = 0; c < pack->chunk_count; c++) {
		const vitr_chunk *chunk = &pack->chunks[c];
		uint32_t next = 0;
		for (; range < end && range->chunk == c; range++) {
			faults += range->first_index != next;
			next += range->index_count;
		}
		faults += next != chunk->index_count || next > VITR_CHUNK_INDICES;
		faults += chunk->vertex_count > VITR_CHUNK_VERTICES;
		for (uint32_t i = 0; i < chunk->index_count; i++)
			faults += chunk->indices[i] >= chunk->vertex_count;
	}
	ck_assert_uint_eq(faults, 0);
	ck_assert_ptr_eq(range, end);
}

START_TEST(splitting_keeps_every_triangle)
{
	enum { SIDE = 280, TRIANGLES = 2 * SIDE * SIDE };
	test_vertex *sheet = make_sheet(SIDE);
	vitr_pack pack = pack_mesh(describe(sheet, (size_t)3 * TRIANGLES, VITR_HAS_NORMAL),
				   (vitr_geometry_needs){ 0 }, VITR_MEETS_ITSELF);
	ck_assert_uint_eq(pack.chunk_count, 2);
	ck_assert_uint_lt(pack.chunks[0].vertex_count + pack.chunks[1].vertex_count,
			  (SIDE + 1) * (SIDE + 1) * 21 / 20);
	check_ranges_tile_the_chunks(&pack);

	static uint8_t seen[SIDE][SIDE][2];
	size_t good = 0, corners = 0;
	for (const vitr_range *range = pack.ranges; range < pack.ranges + 2; range++) {
		for (size_t i = 0; i < range->index_count; i += 3, corners += 3) {
			test_vertex v[3];
			double face[3], x = 0, y = 0;
			for (size_t k = 0; k < 3; k++) {
				v[k] = unpack_corner(&pack, range, i + k);
				x += v[k].position[0] * SIDE / 3;
				y += v[k].position[1] * SIDE / 3;
			}
			vitr_face_normal(face, v[0].position, v[1].position, v[2].position);
			good += fabs(face[2] * SIDE * SIDE - 1) < 0.05 &&
				seen[(int)y][(int)x][x - floor(x) > 0.5]++ == 0;
		}
	}
	ck_assert_uint_eq(good, TRIANGLES);
	ck_assert_uint_eq(corners, (size_t)3 * TRIANGLES);
	vitr_pack_release(&pack);
	free(sheet);
}
END_TEST

START_TEST(many_pieces_fill_few_chunks_and_lie_near_their_neighbours)
{
	enum { COUNT = 20000, GROUPS = 4 };
	vitr_geometry *box = box_geometry(1, 1, 1);
	vitr_piece *pieces = vitr_alloc(COUNT, sizeof(*pieces), NULL);
	uint64_t seed = 5;
	for (size_t i = 0; i < COUNT; i++) {
		double x = random_between(&seed, 0, 1000), z = random_between(&seed, 0, 1000);
		pieces[i] = piece_at(box, x, 0, z);
		pieces[i].group = i % GROUPS;
	}
	vitr_pack pack = pack_of(pieces, COUNT, VITR_MEETS_ITSELF);

	ck_assert_uint_eq(pack.chunk_count, (size_t)2 * GROUPS); /* 120,000 vertices each */
	ck_assert_uint_eq(pack.range_count, COUNT);
	check_ranges_tile_the_chunks(&pack);
	double path = 0;
	size_t misplaced = 0;
	for (size_t i = 1; i < COUNT; i++) {
		const vitr_range *range = &pack.ranges[i];
		const vitr_piece *piece = &pieces[range->piece];
		path += sqrt(vitr_distance_squared(range->bounds.min, range[-1].bounds.min));
		misplaced +=
			pack.chunks[range->chunk].group != piece->group ||
			piece->group != range->chunk / 2 ||
			vitr_distance_squared(range->bounds.min, &piece->transform.m[12]) > 1e-3;
	}
	ck_assert_uint_eq(misplaced, 0);
	ck_assert_double_lt(path / COUNT, 30); /* 521 in the order given */
	vitr_pack_release(&pack);
	vitr_geometry_destroy(box);
	free(pieces);
}
END_TEST

START_TEST(plain_and_coloured_pieces_share_a_chunk_where_that_is_free)
{
	test_vertex *sheet = make_sheet(1);
	for (int i = 0; i < 6; i++)
		sheet[i].color[1] = 0;
	vitr_geometry *plain = geometry_of(describe(sheet, 6, 0));
	vitr_geometry *coloured = geometry_of(describe(sheet, 6, VITR_HAS_COLOR));
	vitr_piece pieces[] = { piece_at(plain, 0, 0, 0), piece_at(coloured, 1, 0, 0),
				piece_at(plain, 2, 0, 0) };

	vitr_pack pack = pack_of(pieces, 3, VITR_MEETS_ITSELF);
	ck_assert_uint_eq(pack.chunk_count, 1);
	ck_assert_uint_eq(pack.chunks[0].contents, VITR_HAS_NORMAL | VITR_HAS_COLOR);
	for (size_t i = 0; i < 3; i++)
		ck_assert_float_eq(unpack_corner(&pack, &pack.ranges[i], 0).color[1],
				   pack.ranges[i].piece != 1);
	vitr_pack_release(&pack);

	pack = pack_of(pieces, 3, VITR_MEETS_ANYWHERE);
	ck_assert_uint_eq(pack.chunk_count, 2);
	ck_assert_ptr_null(pack.chunks[0].streams[1]);
	ck_assert_uint_eq(pack.chunks[0].vertex_count, 8);
	vitr_pack_release(&pack);
	vitr_geometry_destroy(plain);
	vitr_geometry_destroy(coloured);
	free(sheet);
}
END_TEST

static const struct {
	double spacing, first_scale;
	size_t chunks, float_vertices;
} uv_cases[] = {
	{ 0.1, 1, 1, 0 },   /* all on one grid */
	{ 0.1, 3e5, 2, 4 }, /* one wild piece */
	{ 1, 1, 3, 0 },	    /* three grids */
	{ 20, 1, 17, 96 },  /* too many grids */
};

START_TEST(uvs_keep_an_eighth_of_a_texel_however_far_they_range)
{
	enum { COUNT = 40 };
	vitr_geometry *geometries[COUNT];
	vitr_piece pieces[COUNT];
	double scales[COUNT];
	for (int i = 0; i < COUNT; i++) {
		test_vertex *sheet = make_sheet(1);
		scales[i] = i == 0 ? uv_cases[_i].first_scale : 0.7;
		for (int k = 0; k < 6; k++)
			sheet[k].uv[0][0] = (float)(sheet[k].position[0] * scales[i] +
						    i * uv_cases[_i].spacing);
		geometries[i] = geometry_of(describe(sheet, 6, VITR_HAS_UV));
		pieces[i] = piece_at(geometries[i], i, 0, 0);
		free(sheet);
	}
	vitr_pack pack = pack_of(pieces, COUNT, VITR_MEETS_ITSELF);

	size_t float_vertices = 0;
	for (const vitr_range *range = pack.ranges; range < pack.ranges + COUNT; range++) {
		double i = (double)range->piece;
		float_vertices += pack.chunks[range->chunk].streams[1] ? 4 : 0;
		for (size_t k = 0; k < 6; k++) {
			test_vertex got = unpack_corner(&pack, range, k);
			float given = (float)((got.position[0] - i) * scales[range->piece] +
					      i * uv_cases[_i].spacing);
			ck_assert_float_le(fabsf(got.uv[0][0] - given), 1.0F / 8 / 1024);
		}
	}
	ck_assert_uint_eq(pack.chunk_count, uv_cases[_i].chunks);
	ck_assert_uint_eq(float_vertices, uv_cases[_i].float_vertices);
	vitr_pack_release(&pack);
	for (int i = 0; i < COUNT; i++)
		vitr_geometry_destroy(geometries[i]);
}
END_TEST

START_TEST(uvs_that_nothing_reads_cost_nothing)
{
	test_vertex *sheet = make_sheet(1);
	sheet[0].uv[0][0] = 1e20F;
	vitr_geometry *geometry = geometry_of(describe(sheet, 6, VITR_HAS_UV | VITR_HAS_UV2));
	vitr_piece piece = { .geometry = geometry, .transform = VITR_IDENTITY };
	vitr_pack pack = pack_of(&piece, 1, VITR_MEETS_ANYWHERE);
	ck_assert_ptr_eq(pack.chunks[0].layout, &vitr_layouts[VITR_LAYOUT_WIDE]);
	ck_assert_uint_eq(pack.chunks[0].contents, VITR_HAS_NORMAL);
	vitr_pack_release(&pack);
	vitr_geometry_destroy(geometry);
	free(sheet);
}
END_TEST

START_TEST(nothing_packs_to_nothing)
{
	test_vertex unused = { 0 };
	vitr_pack none = pack_of(NULL, 0, VITR_MEETS_ITSELF);
	vitr_pack empty =
		pack_mesh(describe(&unused, 0, 0), (vitr_geometry_needs){ 0 }, VITR_MEETS_ITSELF);
	ck_assert_uint_eq(none.chunk_count + none.range_count, 0);
	ck_assert_uint_eq(empty.chunk_count + empty.range_count, 0);
}
END_TEST

START_TEST(packs_past_a_limit_are_refused)
{
	enum { SIDE = 64, COPIES = (1 << 26) / (2 * SIDE * SIDE) + 1 };
	test_vertex *sheet = make_sheet(SIDE);
	vitr_geometry *geometry = geometry_of(describe(sheet, (size_t)6 * SIDE * SIDE, 0));
	vitr_piece *pieces = vitr_alloc(COPIES, sizeof(*pieces), NULL);
	for (int i = 0; i < COPIES; i++)
		pieces[i] = piece_at(geometry, 1e31, 0, 0);
	vitr_pack pack;
	vitr_error error;
	ck_assert(!vitr_pack_create(&pack, pieces, COPIES, VITR_MEETS_ITSELF, &error));
	ck_assert_str_eq(error.message,
			 "the meshes together are past the limit of 67108864 triangles");
	ck_assert(!vitr_pack_create(&pack, pieces, 1, VITR_MEETS_ITSELF, &error));
	ck_assert_str_eq(error.message, "a transform takes a position beyond 1e30");
	ck_assert_ptr_null(pack.chunks);
	vitr_geometry_destroy(geometry);
	free(pieces);
	free(sheet);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("pack", &tests);
	tcase_add_loop_test(tests, every_layout_is_chosen_and_holds_its_bounds, 0,
			    VITR_LAYOUT_COUNT);
	tcase_add_test(tests, positions_stay_within_half_a_step_at_any_size_and_place);
	tcase_add_loop_test(tests, a_transform_is_baked_and_a_mirror_turns_winding_and_handedness,
			    0, 2);
	tcase_add_test(tests, splitting_keeps_every_triangle);
	tcase_add_test(tests, many_pieces_fill_few_chunks_and_lie_near_their_neighbours);
	tcase_add_test(tests, plain_and_coloured_pieces_share_a_chunk_where_that_is_free);
	tcase_add_loop_test(tests, uvs_keep_an_eighth_of_a_texel_however_far_they_range, 0,
			    VITR_COUNT(uv_cases));
	tcase_add_test(tests, uvs_that_nothing_reads_cost_nothing);
	tcase_add_test(tests, nothing_packs_to_nothing);
	tcase_add_test(tests, packs_past_a_limit_are_refused);
	return suite;
}
