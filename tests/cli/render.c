/* vitrine render: the picture, and the file that it goes to. */
#include <png.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include "cli/program.h"

enum { WIDTH = 96, HEIGHT = 64 };

typedef struct frame {
	uint8_t pixels[HEIGHT][WIDTH][4];
} frame;

typedef struct box {
	int left, top, right, bottom; /* right and bottom are just outside */
} box;

static frame render_square(const char *options)
{
	char arguments[256];
	snprintf(arguments, sizeof(arguments), "render --size %dx%d square.gltf -o out.png %s",
		 WIDTH, HEIGHT, options);
	run_vitrine_cleanly(arguments);

	frame result;
	png_image image = { .version = PNG_IMAGE_VERSION };
	ck_assert(png_image_begin_read_from_file(&image, "out.png"));
	ck_assert(image.width == WIDTH && image.height == HEIGHT);
	image.format = PNG_FORMAT_RGBA;
	ck_assert(png_image_finish_read(&image, NULL, result.pixels, 0, NULL));
	return result;
}

static box find_square(const char *view)
{
	char options[128];
	snprintf(options, sizeof(options), "--background transparent %s", view);
	frame f = render_square(options);
	box b = { WIDTH, HEIGHT, 0, 0 };
	for (int y = 0; y < HEIGHT; y++) {
		for (int x = 0; x < WIDTH; x++) {
			if (f.pixels[y][x][3] < 128)
				continue;
			b = (box){ x < b.left ? x : b.left, y < b.top ? y : b.top,
				   x < b.right ? b.right : x + 1, y + 1 };
		}
	}
	return b;
}

static bool look_alike(const char *first, const char *second)
{
	frame a = render_square(first), b = render_square(second);
	return memcmp(&a, &b, sizeof(a)) == 0;
}

static void assert_color(const uint8_t *pixel, const uint8_t *expected, int tolerance)
{
	for (int i = 0; i < 4; i++)
		ck_assert_msg(abs(pixel[i] - expected[i]) <= tolerance, "channel %d is %d, not %d",
			      i, pixel[i], expected[i]);
}

/* With 90 degrees in 64 rows, one unit at a distance of d is 32 / d pixels. */
static const struct {
	const char *view;
	box square;
} views[] = {
	{ "--eye 0,0,4 --target 0,0,0 --fov 90", { 40, 24, 56, 40 } },
	{ "--eye -1,-1,2 --target=-1,-1,0 --fov 90", { 48, 0, 80, 32 } },
	{ "--eye '0, 0, -2' --fov 9e1", { 32, 16, 64, 48 } },
	{ "--camera Side", { 32, 24, 48, 40 } },
	{ "--camera 0 --animation none --time 5", { 32, 24, 48, 40 } },
	{ "--camera Side --fov 53.130102", { 16, 16, 48, 48 } },
	{ "--camera Side --eye 0,0,2 --target 0,0,0", { 32, 16, 64, 48 } },
};

START_TEST(camera_projects_as_computed)
{
	box found = find_square(views[_i].view), expected = views[_i].square;
	ck_assert_int_eq(found.left, expected.left);
	ck_assert_int_eq(found.top, expected.top);
	ck_assert_int_eq(found.right, expected.right);
	ck_assert_int_eq(found.bottom, expected.bottom);
}
END_TEST

START_TEST(model_is_framed_by_default)
{
	box b = find_square("");
	ck_assert(b.left > 0 && b.top > 0 && b.right < WIDTH && b.bottom < HEIGHT);
	ck_assert_int_gt(b.bottom - b.top, HEIGHT / 2);
}
END_TEST

START_TEST(turntable_goes_round_in_24_seconds)
{
	ck_assert(look_alike("--time 3", "--time 27"));
	ck_assert(!look_alike("--time 3", "--time 4"));
}
END_TEST

START_TEST(fov_alone_keeps_the_turntable)
{
	ck_assert(!look_alike("--fov 70", ""));
	ck_assert(!look_alike("--fov 70", "--fov 70 --time 2"));
}
END_TEST

START_TEST(target_alone_holds_still)
{
	ck_assert(look_alike("--target 0,0,0", "--target 0,0,0 --time 2"));
}
END_TEST

static const struct {
	const char *option;
	uint8_t color[4];
} backgrounds[] = {
	{ "--background '#1a2B3c'", { 0x1a, 0x2b, 0x3c, 255 } },
	{ "--background 1a2b3c", { 0x1a, 0x2b, 0x3c, 255 } },
	{ "--background '#f80'", { 255, 0x88, 0, 255 } },
	{ "--background '#c86432cc'", { 200, 100, 50, 204 } },
	{ "--background SteelBlue", { 70, 130, 180, 255 } },
	{ "--background environment --background white", { 255, 255, 255, 255 } },
	{ "--background transparent", { 0, 0, 0, 0 } },
};

START_TEST(background_is_the_colour_given)
{
	frame f = render_square(backgrounds[_i].option);
	assert_color(f.pixels[0][0], backgrounds[_i].color, 0);
}
END_TEST

START_TEST(soft_edges_keep_their_colour)
{
	frame f = render_square("--background transparent --tonemap none --quality high");
	int soft = 0;
	for (int y = 0; y < HEIGHT; y++) {
		for (int x = 0; x < WIDTH; x++) {
			uint8_t alpha = f.pixels[y][x][3];
			if (alpha > 0)
				assert_color(f.pixels[y][x], (uint8_t[]){ 255, 0, 0, alpha }, 0);
			soft += alpha > 0 && alpha < 255;
		}
	}
	ck_assert_int_gt(soft, 20);
}
END_TEST

#define DEMO "render \"$VITRINE_SOURCE/examples/demo.glb\" --size 96x64 "

START_TEST(each_look_option_changes_the_picture)
{
	static const char *const looks[] = {
		DEMO "-o b.png --tonemap aces",	    DEMO "-o b.png --tonemap none",
		DEMO "-o b.png --environment none", DEMO "-o b.png --background environment",
		DEMO "-o b.png --quality low",
	};
	run_vitrine_cleanly(DEMO "-o a.png");
	for (size_t i = 0; i < sizeof(looks) / sizeof(*looks); i++) {
		run_vitrine_cleanly(looks[i]);
		ck_assert_msg(run_shell("cmp -s a.png b.png") == 1, "%s changes nothing", looks[i]);
	}
}
END_TEST

START_TEST(same_arguments_give_the_same_bytes)
{
	run_vitrine_cleanly(DEMO "-o a.png --time 1.5");
	run_vitrine_cleanly(DEMO "-o b.png --time 1.5");
	ck_assert_int_eq(run_shell("cmp a.png b.png"), 0);
}
END_TEST

START_TEST(default_size_is_720p)
{
	run_vitrine_cleanly("render square.gltf -o out.png");
	png_image image = { .version = PNG_IMAGE_VERSION };
	ck_assert(png_image_begin_read_from_file(&image, "out.png"));
	ck_assert(image.width == 1280 && image.height == 720);
	png_image_free(&image);
}
END_TEST

START_TEST(failed_write_keeps_the_old_file)
{
	write_text("out.png", "old");
	setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
	struct rlimit before;
	getrlimit(RLIMIT_FSIZE, &before);
	setrlimit(RLIMIT_FSIZE, &(struct rlimit){ 4096, before.rlim_max });
	const outcome *result = run_vitrine("render square.gltf -o out.png");
	setrlimit(RLIMIT_FSIZE, &before);

	ck_assert_int_eq(result->status, 1);
	ck_assert_str_eq(result->err, "out.png: cannot write: File too large\n");
	ck_assert_int_eq(run_shell("test \"$(cat out.png)\" = old"), 0);
	ck_assert_int_eq(run_shell("test $(ls -A | wc -l) = 3"), 0);
}
END_TEST

START_TEST(model_is_not_overwritten)
{
	const outcome *result = run_vitrine("render square.gltf -o ./square.gltf");
	ck_assert_int_eq(result->status, 1);
	assert_contains(result->err, "./square.gltf: is an input");
	run_vitrine_cleanly("check square.gltf");
}
END_TEST

START_TEST(links_and_modes_are_kept)
{
	struct stat status;
	umask(027);
	run_vitrine_cleanly("render square.gltf --size 8x8 -o real.png");
	ck_assert_int_eq(stat("real.png", &status), 0);
	ck_assert_uint_eq(status.st_mode & 0777, 0640);

	ck_assert_int_eq(run_shell("chmod 604 real.png && ln -s real.png out.png"), 0);
	render_square("");
	ck_assert_int_eq(run_shell("test -L out.png"), 0);
	ck_assert_int_eq(stat("real.png", &status), 0);
	ck_assert_uint_eq(status.st_mode & 0777, 0604);
}
END_TEST

START_TEST(picture_can_go_down_a_pipe)
{
	render_square("");
	ck_assert_int_eq(run_shell("\"$VITRINE_BUILD/vitrine\" render square.gltf --size 96x64 "
				   "-o /dev/fd/1 | cmp - out.png"),
			 0);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("render", &tests);
	tcase_add_checked_fixture(tests, enter_new_folder, NULL);
	tcase_add_loop_test(tests, camera_projects_as_computed, 0, sizeof(views) / sizeof(*views));
	tcase_add_test(tests, model_is_framed_by_default);
	tcase_add_test(tests, turntable_goes_round_in_24_seconds);
	tcase_add_test(tests, fov_alone_keeps_the_turntable);
	tcase_add_test(tests, target_alone_holds_still);
	tcase_add_loop_test(tests, background_is_the_colour_given, 0,
			    sizeof(backgrounds) / sizeof(*backgrounds));
	tcase_add_test(tests, soft_edges_keep_their_colour);
	tcase_add_test(tests, each_look_option_changes_the_picture);
	tcase_add_test(tests, same_arguments_give_the_same_bytes);
	tcase_add_test(tests, default_size_is_720p);
	tcase_add_test(tests, failed_write_keeps_the_old_file);
	tcase_add_test(tests, model_is_not_overwritten);
	tcase_add_test(tests, links_and_modes_are_kept);
	tcase_add_test(tests, picture_can_go_down_a_pipe);
	return suite;
}
