#include <vitrine/support.h>

#include "display/mode.h"
#include "support/suite.h"

#define MODE(w, h, hz, ...) \
	{ \
		.width = w, .height = h, .refresh_hz = hz, __VA_ARGS__ \
	}
#define PREFERRED .preferred = true
#define INTERLACED .interlaced = true
#define TELEVISION \
	{ \
		MODE(3840, 2160, 30, PREFERRED), MODE(4096, 2160, 24), MODE(1920, 1080, 120), \
			MODE(1920, 1080, 60, INTERLACED), MODE(1920, 1080, 60), \
			MODE(1920, 1080, 59.94), MODE(1920, 1080, 50), MODE(1280, 720, 60) \
	}

enum { MAX_MODES = 8 };

typedef struct example {
	vitr_mode_info modes[MAX_MODES];
	vitr_output_desc wanted;
	int max_size;
	size_t index;
	const char *message; /* if it is refused */
} example;

static const example examples[] = {
	{ TELEVISION, .index = 4 },
	{ TELEVISION, { .width = 3840, .height = 2160 }, .index = 0 },
	{ TELEVISION, { .width = 1920, .height = 1080 }, .index = 4 },
	{ TELEVISION, { .width = 1920, .height = 1080, .refresh_hz = 59.94 }, .index = 5 },
	{ TELEVISION, { .refresh_hz = 50 }, .index = 6 },
	/* The preferred mode beats a larger one, and one nearer to 60 Hz. */
	{ { MODE(5120, 2880, 60), MODE(1920, 1080, 60), MODE(1920, 1080, 75, PREFERRED) },
	  .index = 2 },
	/* A slow panel is not given up for a mode of another shape. */
	{ { MODE(640, 480, 60), MODE(1920, 1080, 30, PREFERRED) }, .index = 1 },
	{ { MODE(1920, 1080, 60, PREFERRED, INTERLACED), MODE(1280, 720, 60) }, .index = 1 },
	/* Composite video. */
	{ { MODE(720, 240, 60), MODE(720, 480, 59.94, PREFERRED, INTERLACED) }, .index = 1 },
	/* No mode is preferred. */
	{ { MODE(320, 1480, 59.3) }, .index = 0 },
	{ { MODE(640, 480, 60), MODE(1024, 768, 60), MODE(800, 600, 60) }, .index = 1 },
	{ { MODE(2560, 1600, 60, PREFERRED), MODE(2048, 1152, 60), MODE(1920, 1200, 60) },
	  .max_size = 2048,
	  .index = 2 },

	{ TELEVISION,
	  { .width = 800, .height = 600 },
	  .message = "HDMI-A-1: no 800x600 mode; choose from 3840x2160, 4096x2160, 1920x1080, "
		     "1280x720" },
	{ TELEVISION,
	  { .width = 1920, .height = 1080, .refresh_hz = 75 },
	  .message = "HDMI-A-1: no mode at 75 Hz; choose from 1920x1080@120, 1920x1080@60, "
		     "1920x1080@59.94, 1920x1080@50" },
	{ TELEVISION,
	  { .width = 3840, .height = 2160 },
	  .max_size = 2048,
	  .message = "HDMI-A-1: 3840x2160 is past this GPU's limit of 2048 pixels a side; choose "
		     "from 1920x1080, 1280x720" },
	{ { MODE(1600, 2560, 60) },
	  .max_size = 2048,
	  .message = "HDMI-A-1: no mode is within this GPU's limit of 2048 pixels a side; add one "
		     "with video=HDMI-A-1:1920x1080@60 on the kernel's command line" },
};

/* Drivers list modes in no agreed order, so each example is tried in every rotation. */
START_TEST(the_best_mode_is_chosen_or_the_choices_are_listed)
{
	const example *given = &examples[_i];
	size_t count = 1;
	while (count < MAX_MODES && given->modes[count].width)
		count++;

	for (size_t shift = 0; shift < (given->message ? 1 : count); shift++) {
		vitr_mode_info modes[MAX_MODES];
		for (size_t i = 0; i < count; i++)
			modes[i] = given->modes[(i + shift) % count];
		vitr_connector_info connector = { "HDMI-A-1", .modes = modes, .mode_count = count };
		vitr_error error;
		size_t index;
		bool ok = vitr_mode_choose(&connector, &given->wanted, given->max_size, &index,
					   &error);
		ck_assert_int_eq(ok, !given->message);
		if (given->message)
			ck_assert_str_eq(error.message, given->message);
		else
			ck_assert_uint_eq((index + shift) % count, given->index);
	}
}
END_TEST

START_TEST(a_long_list_of_modes_is_cut_between_two)
{
	vitr_mode_info modes[100];
	for (int i = 0; i < 100; i++)
		modes[i] = (vitr_mode_info)MODE(1000 + i, 700, 60);
	vitr_connector_info connector = { "DP-1", .modes = modes, .mode_count = 100 };
	vitr_error error;
	size_t index;
	ck_assert(!vitr_mode_choose(&connector, &(vitr_output_desc){ .width = 1, .height = 1 }, 0,
				    &index, &error));
	ck_assert_str_eq(strrchr(error.message, 'x'), "x700, ...");
}
END_TEST

/* CTA-861's timings for 1080p59.94 and 1080i60. */
START_TEST(the_rate_comes_from_the_pixel_clock)
{
	drmModeModeInfo mode = { .clock = 148352, .htotal = 2200, .vtotal = 1125 };
	ck_assert_double_eq_tol(vitr_mode_describe(&mode).refresh_hz, 60000.0 / 1001, 1e-3);
	mode.clock = 74250;
	mode.flags = DRM_MODE_FLAG_INTERLACE;
	ck_assert_double_eq_tol(vitr_mode_describe(&mode).refresh_hz, 60, 1e-9);
	ck_assert_double_eq(vitr_mode_describe(&(drmModeModeInfo){ 0 }).refresh_hz, 0);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("mode", &tests);
	tcase_add_loop_test(tests, the_best_mode_is_chosen_or_the_choices_are_listed, 0,
			    VITR_COUNT(examples));
	tcase_add_test(tests, a_long_list_of_modes_is_cut_between_two);
	tcase_add_test(tests, the_rate_comes_from_the_pixel_clock);
	return suite;
}
