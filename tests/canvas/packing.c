/* What is uploaded describes the same triangles as what was built. */
#include "canvas/packing.h"

#include <vitrine/support.h>

#include "support/random.h"
#include "support/suite.h"

enum { MOST_INDICES = 3 * 40 };

/* Sorted corners, or zero if two are the same. */
static uint64_t key_of(const uint16_t *t)
{
	uint64_t low = VITR_MIN(VITR_MIN(t[0], t[1]), t[2]), high = VITR_MAX(t[0], t[1]);
	high = VITR_MAX(high, t[2]);
	uint64_t middle = (uint64_t)t[0] + t[1] + t[2] - low - high;
	return low < middle && middle < high ? low << 32 | middle << 16 | high : 0;
}

static size_t list_keys(uint64_t *keys, const uint16_t *indices, size_t count, size_t step)
{
	size_t found = 0;
	for (size_t i = 0; i + 3 <= count; i += step)
		if (key_of(indices + i))
			keys[found++] = key_of(indices + i);
	return found;
}

START_TEST(a_strip_has_each_triangle_once_and_in_order)
{
	uint64_t seed = 1;
	for (unsigned round = 0; round < 2000; round++) {
		uint16_t triangles[MOST_INDICES], strip[2 * MOST_INDICES];
		uint64_t wanted[MOST_INDICES], found[2 * MOST_INDICES];
		size_t count = 3 * (size_t)(random_bits(&seed) % (MOST_INDICES / 3 + 1));
		/* Among few vertices, triangles share edges in every way. */
		for (size_t i = 0; i < count; i++)
			triangles[i] =
				(uint16_t)(random_bits(&seed) % (4 + round % 8 * (round % 8)));
		size_t length = vitr_pack_strip(strip, triangles, count);
		size_t keys = list_keys(wanted, triangles, count, 3);
		ck_assert(length <= 2 * count && list_keys(found, strip, length, 1) == keys &&
			  memcmp(found, wanted, keys * sizeof(*found)) == 0);
	}
}
END_TEST

START_TEST(a_band_takes_one_index_a_triangle_and_a_fan_two)
{
	uint16_t band[MOST_INDICES], fan[MOST_INDICES], strip[2 * MOST_INDICES];
	for (unsigned i = 0; i < MOST_INDICES; i++) {
		band[i] = (uint16_t)(i / 3 + i % 3);
		fan[i] = i % 3 ? band[i] : 0;
	}
	ck_assert_uint_eq(vitr_pack_strip(strip, band, MOST_INDICES), MOST_INDICES / 3 + 2);
	ck_assert_uint_le(vitr_pack_strip(strip, fan, MOST_INDICES), 2 * MOST_INDICES / 3);
}
END_TEST

START_TEST(only_a_w_or_a_shaped_texture_needs_the_second_stream)
{
	const vitr_canvas_vertex vertices[] = { { { 1, 2, 1 }, .uv = { 32768, 32768 } },
						{ { 1, 2, 1 }, .shape = { 7, 8, 255, 1 } },
						{ { 1, 2, 3 }, .uv = { 0, 0 } },
						{ { 1, 2, 1 }, { 0, 1 }, .shape = { 0, 0, 1 } } };
	vitr_canvas_core cores[2];
	ck_assert(vitr_pack_cores(cores, vertices, 2));
	ck_assert_mem_eq(cores[0].uv_or_shape, "\0\x80\0\x80", 4);
	ck_assert_mem_eq(cores[1].uv_or_shape, "\7\10\xff\xff", 4);
	ck_assert(!vitr_pack_cores(cores, &vertices[2], 1));
	ck_assert(!vitr_pack_cores(cores, &vertices[3], 1));
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = suite_create("canvas packing");
	TCase *tests = tcase_create("packing");
	tcase_add_test(tests, a_strip_has_each_triangle_once_and_in_order);
	tcase_add_test(tests, a_band_takes_one_index_a_triangle_and_a_fan_two);
	tcase_add_test(tests, only_a_w_or_a_shaped_texture_needs_the_second_stream);
	suite_add_tcase(suite, tests);
	return suite;
}
