/* What a pixel pays for lamps: the length of its cell's list, walked as the shader walks it. */
#include <stdio.h>
#include <vitrine/light.h>
#include <vitrine/support.h>

#include "scene/lamp_grid.h"
#include "support/random.h"
#include "support/suite.h"

enum { POINTS = 2000 };

static vitr_beam beams[VITR_MAX_LIGHTS];
static uint64_t seed = 5;

typedef struct cost {
	double listed, reaching; /* lamps a point, on average */
	int longest;
} cost;

static double between(double low, double high)
{
	return random_between(&seed, low, high);
}

static bool shines_on(const vitr_beam *beam, const double point[3])
{
	double way[3];
	for (int i = 0; i < 3; i++)
		way[i] = point[i] - beam->position[i];
	return vitr_normalize(way) < beam->reach && vitr_dot(way, beam->axis) > beam->cos_outer;
}

static int walk(const vitr_lamp_grid *grid, const double point[3], bool *listed)
{
	int index = 0, length = 0;
	for (int i = 2; i >= 0; i--) {
		double cell = floor((point[i] - grid->corner[i]) / grid->cell_size);
		index = index * grid->counts[i] + (int)fmin(fmax(cell, 0), grid->counts[i] - 1);
	}
	for (vitr_lamp_entry entry = grid->entries[1 + index]; entry.lamp[0] || entry.lamp[1];
	     entry = grid->entries[entry.next[0] + 256 * entry.next[1]]) {
		listed[entry.lamp[0] + 256 * entry.lamp[1] - 1] = true;
		length++;
	}
	return length;
}

/* Also fails if a list lacks a lamp that reaches a point. */
static cost measure(size_t count, vitr_bounds room, vitr_bounds probed)
{
	vitr_lamp_grid grid = { 0 };
	ck_assert(vitr_lamp_grid_build(&grid, beams, count, &room, NULL));
	cost found = { 0 };
	for (int n = 0; n < POINTS; n++) {
		double point[3];
		for (int i = 0; i < 3; i++)
			point[i] = between(probed.min[i], probed.max[i]);
		bool listed[VITR_MAX_LIGHTS] = { false };
		int length = walk(&grid, point, listed);
		found.listed += (double)length / POINTS;
		found.longest = VITR_MAX(found.longest, length);
		for (size_t i = 0; i < count; i++) {
			bool reaches = shines_on(&beams[i], point);
			if (reaches && !listed[i])
				ck_abort_msg("lamp %zu is missing at point %d", i, n);
			found.reaching += (double)reaches / POINTS;
		}
	}
	vitr_lamp_grid_release(&grid);
	return found;
}

/* One in three is a spot, aimed anywhere. */
static void scatter(size_t count, const vitr_bounds *room, double reach)
{
	for (size_t n = 0; n < count; n++) {
		beams[n] =
			(vitr_beam){ .reach = reach, .cos_outer = n % 3 ? -3 : between(0, 0.99) };
		for (int i = 0; i < 3; i++) {
			beams[n].position[i] = between(room->min[i], room->max[i]);
			beams[n].axis[i] = between(-1, 1);
		}
		vitr_normalize(beams[n].axis);
	}
}

START_TEST(the_cost_follows_how_dense_lamps_are_and_not_how_many)
{
	size_t count = (size_t)16 << 2 * _i;
	double side = 3 * sqrt((double)count);
	vitr_bounds hall = { { 1e6, 0, 0 }, { 1e6 + side, 4, side } };
	scatter(count, &hall, 3);
	cost found = measure(count, hall, hall);
	printf("%zu lamps: %.2f reach a point; %.2f are listed, and %d at most\n", count,
	       found.reaching, found.listed, found.longest);
	ck_assert_double_gt(found.reaching, 0.8);
	ck_assert_double_lt(found.listed, 4);
	ck_assert_int_le(found.longest, 16);
}
END_TEST

START_TEST(what_no_lamp_is_near_pays_for_none)
{
	vitr_bounds site = { { -500, 0, -500 }, { 500, 20, 500 } };
	scatter(300, &(vitr_bounds){ { 0, 0, 0 }, { 30, 4, 30 } }, 3);
	ck_assert_int_eq(measure(300, site, (vitr_bounds){ { 40, 0, 0 }, { 500, 4, 30 } }).longest,
			 0);
}
END_TEST

START_TEST(lists_too_many_for_the_texture_lose_no_lamp)
{
	vitr_bounds room = { { 0, 0, 0 }, { 10, 10, 10 } };
	scatter(VITR_MAX_LIGHTS, &room, 6);
	beams[7] = (vitr_beam){ .reach = INFINITY, .cos_outer = -3 };
	ck_assert_double_gt(measure(VITR_MAX_LIGHTS, room, room).reaching, 200);
}
END_TEST

START_TEST(a_scene_with_no_size_or_out_of_reach_has_a_grid)
{
	vitr_bounds point = { { 1, 1, 1 }, { 1, 1, 1 } }, far = { { 90, 0, 0 }, { 99, 1, 1 } };
	beams[0] = (vitr_beam){ .reach = 2, .cos_outer = -3 };
	ck_assert_int_eq(measure(1, point, point).longest, 1);
	ck_assert_int_eq(measure(1, far, far).longest, 0);
	ck_assert_int_eq(measure(0, far, far).longest, 0);
	ck_assert_int_eq(measure(0, VITR_NO_BOUNDS, far).longest, 0);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("grid", &tests);
	tcase_add_loop_test(tests, the_cost_follows_how_dense_lamps_are_and_not_how_many, 0, 4);
	tcase_add_test(tests, what_no_lamp_is_near_pays_for_none);
	tcase_add_test(tests, lists_too_many_for_the_texture_lose_no_lamp);
	tcase_add_test(tests, a_scene_with_no_size_or_out_of_reach_has_a_grid);
	return suite;
}
