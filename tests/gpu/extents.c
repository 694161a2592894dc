/* The allocator of runs, against a map of every unit. */
#include "gpu/extents.h"

#include "support/random.h"
#include "support/suite.h"

enum { CAPACITY = 500, OWNERS = 40 };

static uint32_t longest_gap(const bool taken[CAPACITY])
{
	uint32_t longest = 0;
	for (uint32_t i = 0, run = 0; i < CAPACITY; i++) {
		run = taken[i] ? 0 : run + 1;
		longest = run > longest ? run : longest;
	}
	return longest;
}

static void mark(bool taken[CAPACITY], const vitr_extent *extent, bool value)
{
	ck_assert_uint_le(extent->first + extent->count, CAPACITY);
	ck_assert_ptr_null(memchr(taken + extent->first, value, extent->count));
	memset(taken + extent->first, value, extent->count);
}

START_TEST(runs_never_overlap_and_are_refused_only_if_no_gap_fits)
{
	uint64_t seed = (uint64_t)_i;
	vitr_extents extents;
	vitr_extent runs[OWNERS];
	bool taken[CAPACITY] = { 0 }, held[OWNERS] = { 0 };
	vitr_extents_init(&extents, CAPACITY);
	int refusals = 0;
	for (int step = 0; step < 2000; step++) {
		size_t owner = (size_t)(random_bits(&seed) % OWNERS);
		uint32_t count = 1 + (uint32_t)(random_bits(&seed) % 60);
		if (held[owner]) {
			mark(taken, &runs[owner], false);
			vitr_extents_give_back(&extents, &runs[owner]);
			held[owner] = false;
			continue;
		}
		held[owner] = vitr_extents_take(&extents, &runs[owner], count);
		ck_assert_int_eq(held[owner], count <= longest_gap(taken));
		refusals += !held[owner];
		if (held[owner]) {
			ck_assert_uint_eq(runs[owner].count, count);
			mark(taken, &runs[owner], true);
		}
	}
	ck_assert_int_gt(refusals, 50);
	for (int owner = 0; owner < OWNERS; owner++)
		if (held[owner])
			vitr_extents_give_back(&extents, &runs[owner]);
	ck_assert(vitr_extents_take(&extents, runs, CAPACITY));
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("extents", &tests);
	tcase_add_loop_test(tests, runs_never_overlap_and_are_refused_only_if_no_gap_fits, 0, 4);
	return suite;
}
