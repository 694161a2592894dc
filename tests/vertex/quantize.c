#include "vertex/quantize.h"

#include "support/random.h"
#include "support/suite.h"
#include "vertex/unpack.h"
#include "vertex/vector.h"

enum { N = VITR_BLOCK_VERTICES, BLOCKS = 3000 };

static const vitr_scales scales = {
	.position = { { 1024, 0 }, { 1024, 1 << 22 }, { 1024, -70000 } },
	.uv = { { { 32768, 0 }, { 8192, -8192 } }, { { 64, -(1 << 22) }, { 65536, 0 } } },
};

/* Every fourth lies exactly between two steps. */
static float random_on(vitr_scale grid, double low, double high, uint64_t *seed)
{
	double steps = random_between(seed, low, high);
	if (random_bits(seed) % 4 == 0)
		steps = floor(steps) + 0.5;
	return (float)((steps + grid.origin) / grid.scale);
}

/* Axes, diagonals and half turns, exact or slightly off: where formulas change or cancel. */
static void special_frame(test_vertex *vertex, uint64_t *seed)
{
	static const double nudges[] = { 0, 0, 1e-7, 1e-4 };
	double normal[3], tangent[3], nudge = nudges[random_bits(seed) % 4];
	do {
		for (int axis = 0; axis < 3; axis++) {
			normal[axis] = (double)(random_bits(seed) % 3) - 1 +
				       random_between(seed, -nudge, nudge);
			tangent[axis] = (double)(random_bits(seed) % 3) - 1;
		}
	} while (vitr_normalize(normal) < 0.5 || !vitr_orthogonalize(tangent, normal) ||
		 !vitr_orthogonalize(tangent, normal));
	float sign = random_bits(seed) & 1 ? 1 : -1; /* for negative zeros */
	for (int axis = 0; axis < 3; axis++) {
		vertex->normal[axis] = (float)normal[axis] * sign;
		vertex->tangent[axis] = (float)tangent[axis] * sign;
	}
}

static void fill(vitr_vertex_block *block, test_vertex frames[N], uint64_t *seed)
{
	for (int i = 0; i < N; i++) {
		random_frame(&frames[i], seed);
		if (i % 3 == 0)
			special_frame(&frames[i], seed);
		for (int k = 0; k < 3; k++) {
			block->position[k][i] = random_on(scales.position[k], -32768, 32767, seed);
			block->normal[k][i] = frames[i].normal[k];
		}
		for (int k = 0; k < 4; k++) {
			block->tangent[k][i] = frames[i].tangent[k];
			block->uv[k / 2][k % 2][i] =
				random_on(scales.uv[k / 2][k % 2], 0, 65535, seed);
			block->color[k][i] =
				(float)fmin(fmax(random_between(seed, -0.1, 1.1), 0), 1);
		}
	}
}

START_TEST(simd_gives_the_bytes_of_the_scalar_reference)
{
	const vitr_quantizer *both[2] = { &vitr_scalar_quantizer, vitr_fastest_quantizer() };
#if defined __x86_64__ || defined __aarch64__
	ck_assert_ptr_ne(both[0], both[1]);
#endif
	uint64_t seed = 1;
	for (size_t round = 0; round < BLOCKS; round++) {
		vitr_vertex_block block;
		test_vertex frames[N];
		vitr_surface_vertex surface[2][N];
		vitr_wide_vertex wide[2][N];
		vitr_paint_stream paint[2][N];
		size_t count = round % 2 ? N : 1 + round / 2 % N;
		fill(&block, frames, &seed);
		for (int k = 0; k < 2; k++) {
			both[k]->surface(surface[k], &block, count, &scales);
			both[k]->wide(wide[k], &block, count, &scales);
			both[k]->paint(paint[k], &block, count, &scales);
		}
		ck_assert_mem_eq(surface[0], surface[1], count * sizeof(surface[0][0]));
		ck_assert_mem_eq(wide[0], wide[1], count * sizeof(wide[0][0]));
		ck_assert_mem_eq(paint[0], paint[1], count * sizeof(paint[0][0]));
	}
}
END_TEST

START_TEST(frames_keep_a_hundredth_of_a_degree_and_their_handedness)
{
	vitr_surface_vertex surface[N];
	vitr_wide_vertex wide[N];
	const vitr_chunk chunks[] = {
		{ .layout = &vitr_layouts[VITR_LAYOUT_SURFACE], .streams = { surface } },
		{ .layout = &vitr_layouts[VITR_LAYOUT_WIDE], .streams = { wide } },
	};
	uint64_t seed = 2;
	double worst = 0;
	int flipped = 0;
	for (int round = 0; round < BLOCKS; round++) {
		vitr_vertex_block block;
		test_vertex frames[N];
		fill(&block, frames, &seed);
		vitr_fastest_quantizer()->surface(surface, &block, N, &scales);
		vitr_fastest_quantizer()->wide(wide, &block, N, &scales);
		for (size_t i = 0; i < N; i++) {
			test_vertex got = unpack_vertex(&chunks[_i], i);
			worst = fmax(worst, degrees_between(got.normal, frames[i].normal));
			worst = fmax(worst, degrees_between(got.tangent, frames[i].tangent));
			flipped += got.tangent[3] != frames[i].tangent[3];
		}
	}
	ck_assert_double_lt(worst, 0.01);
	ck_assert_int_eq(flipped, 0);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("quantize", &tests);
	tcase_add_test(tests, simd_gives_the_bytes_of_the_scalar_reference);
	tcase_add_loop_test(tests, frames_keep_a_hundredth_of_a_degree_and_their_handedness, 0, 2);
	return suite;
}
