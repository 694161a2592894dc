#include "screen/grid.h"

#include <math.h>
#include <vitrine/support.h>

#include "support/random.h"
#include "support/suite.h"

static vitr_grid_cell cells[64];

static void place(vitr_grid grid, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		cells[i].span = VITR_MAX(cells[i].span, 1);
		cells[i].row_span = VITR_MAX(cells[i].row_span, 1);
		cells[i].weight = cells[i].weight > 0 ? cells[i].weight : 1;
	}
	ck_assert(vitr_grid_place(&grid, cells, count, NULL));
}

static void assert_rect(size_t index, float x, float y, float width, float height)
{
	vitr_rect r = cells[index].rect;
	ck_assert_msg(r.x == x && r.y == y && r.width == width && r.height == height,
		      "cell %zu is %gx%g at %g, %g", index, r.width, r.height, r.x, r.y);
}

/* The places are those of the reference dashboard's description. */
START_TEST(spans_and_heights_give_the_reference_dashboard)
{
	for (int i = 0; i < 18; i++)
		cells[i].span = i < 12 ? 2 : i < 16 ? 3 : 6;
	place((vitr_grid){ { 16, 64, 1248, 640 }, 12, 12, 0, (float[]){ 92, 92, 188, 232 }, 4 },
	      18);
	assert_rect(7, 226, 168, 198, 92);
	assert_rect(14, 646, 272, 303, 188);
	assert_rect(17, 646, 472, 618, 232);
}
END_TEST

START_TEST(a_short_row_is_shared_evenly)
{
	place((vitr_grid){ { 0, 0, 1200, 600 }, .columns = 4 }, 7);
	assert_rect(3, 900, 0, 300, 300);
	assert_rect(5, 400, 300, 400, 300);
}
END_TEST

START_TEST(cells_grow_down_beside_a_tall_one)
{
	cells[0].row_span = 3;
	place((vitr_grid){ { 0, 0, 900, 600 }, .columns = 3 }, 3);
	assert_rect(0, 0, 0, 300, 600);
	assert_rect(2, 600, 0, 300, 600);
}
END_TEST

START_TEST(a_row_takes_no_more_than_it_needs_unless_it_is_alone)
{
	cells[0].max_height = 50;
	cells[2].weight = 3;
	place((vitr_grid){ { 0, 0, 100, 450 }, .columns = 1 }, 3);
	assert_rect(0, 0, 0, 100, 50);
	assert_rect(2, 0, 150, 100, 300);
	place((vitr_grid){ { 0, 0, 100, 450 }, .columns = 1 }, 1);
	assert_rect(0, 0, 0, 100, 450);
}
END_TEST

START_TEST(columns_suit_the_screen_when_not_given)
{
	place((vitr_grid){ .area = { 0, 0, 1200, 700 } }, 6);
	assert_rect(5, 800, 350, 400, 350);
	place((vitr_grid){ .area = { 0, 0, 700, 1200 } }, 6);
	assert_rect(5, 350, 800, 350, 400);
	place((vitr_grid){ .area = { 0, 0, 320, 1500 } }, 6);
	assert_rect(5, 0, 1250, 320, 250);
}
END_TEST

START_TEST(a_wide_page_folds_on_a_narrow_screen)
{
	place((vitr_grid){ { 0, 0, 700, 1200 }, .columns = 4, .min_width = 200 }, 4);
	assert_rect(3, 350, 600, 350, 600);
	place((vitr_grid){ { 0, 0, 600, 1200 }, .columns = 3, .min_width = 200 }, 3);
	assert_rect(2, 400, 0, 200, 1200);
}
END_TEST

static float overlap(vitr_rect a, vitr_rect b)
{
	return fmaxf(fminf(a.x + a.width, b.x + b.width) - fmaxf(a.x, b.x), 0) *
	       fmaxf(fminf(a.y + a.height, b.y + b.height) - fmaxf(a.y, b.y), 0);
}

/* With cells of many heights a hole can be walled in, so that nothing can grow into it. */
START_TEST(random_pages_fill_the_area_and_never_overlap)
{
	uint64_t seed = 6;
	int holed = 0;
	for (int page = 0; page < 2000; page++) {
		size_t count = 1 + (size_t)(random_bits(&seed) % 14);
		bool tall = page % 2;
		for (size_t i = 0; i < count; i++)
			cells[i] = (vitr_grid_cell){
				random_bits(&seed) % 3 ? 1 : 1 + (int)(random_bits(&seed) % 4),
				tall && random_bits(&seed) % 5 == 0 ? 2 : 1,
				.weight = (float)random_between(&seed, 0.4, 1.5)
			};
		vitr_rect area = { 5, 7, rintf((float)random_between(&seed, 240, 2000)),
				   rintf((float)random_between(&seed, 240, 2000)) };
		place((vitr_grid){ area, .columns = (int)(random_bits(&seed) % 7) }, count);
		float covered = 0;
		for (size_t i = 0; i < count; i++) {
			vitr_rect r = cells[i].rect;
			covered += r.width * r.height;
			if (r.width < 1 || r.height < 1 || overlap(r, area) != r.width * r.height)
				ck_abort_msg("page %d: cell %zu is empty or outside", page, i);
			for (size_t j = 0; j < i; j++)
				if (overlap(r, cells[j].rect) > 0)
					ck_abort_msg("page %d: %zu overlaps %zu", page, i, j);
		}
		bool hole = covered != area.width * area.height;
		ck_assert_msg(tall || !hole, "page %d has a hole", page);
		holed += hole;
	}
	ck_assert_int_le(holed, 10);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("grid", &tests);
	tcase_add_test(tests, spans_and_heights_give_the_reference_dashboard);
	tcase_add_test(tests, a_short_row_is_shared_evenly);
	tcase_add_test(tests, cells_grow_down_beside_a_tall_one);
	tcase_add_test(tests, a_row_takes_no_more_than_it_needs_unless_it_is_alone);
	tcase_add_test(tests, columns_suit_the_screen_when_not_given);
	tcase_add_test(tests, a_wide_page_folds_on_a_narrow_screen);
	tcase_add_test(tests, random_pages_fill_the_area_and_never_overlap);
	return suite;
}
