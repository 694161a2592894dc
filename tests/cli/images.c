/* Every command, given an image. */
#include <jansson.h>
#include <unistd.h>

#include "cli/program.h"
#include "image/samples.h"

static const pixel red = { 255, 0, 0, 255 }, white = { 255, 255, 255, 255 };

static void put_file(const char *name, vitr_bytes file)
{
	ck_assert_int_eq(rename(save_file("new", file), name), 0);
	free(file.data);
}

static void put_animation(void)
{
	const sample_frame frames[] = { { 0, 0, 8, 8, 1, 50, 0 },
					{ 0, 0, 8, 8, 2, 200, 0 },
					{ 0, 0, 8, 8, 3, 250, 0 } };
	put_file("a.gif", encode_gif((vitr_size){ 8, 8 }, frames, 3, 0));
}

/* The result lasts until the next call. */
static picture render(const char *arguments)
{
	static vitr_image image;
	char words[256];
	snprintf(words, sizeof(words), "render -o out.png %s", arguments);
	run_vitrine_cleanly(words);
	free(image.pixels);
	image = decode_picture((vitr_picture_desc){ .path = "out.png" }, (vitr_size){ 0 });
	return as_picture(image);
}

static json_t *run_for_json(const char *arguments)
{
	json_t *value = json_loads(run_vitrine_cleanly(arguments)->out, 0, NULL);
	ck_assert_ptr_nonnull(value);
	return value;
}

static double number_in(json_t *object, const char *key)
{
	ck_assert_msg(json_is_number(json_object_get(object, key)), "%s is missing", key);
	return json_number_value(json_object_get(object, key));
}

START_TEST(it_is_fitted_whole_and_upright)
{
	vitr_bytes file = plain_png(flat_image((vitr_size){ 20, 10 }, red), PNG_COLOR_TYPE_RGB);
	put_file("photo", with_exif(file, 6));
	picture p = render("photo --background white");
	ck_assert(p.width == 1280 && p.height == 720);
	assert_pixel(p, 459, 0, white, 0);
	assert_pixel(p, 460, 0, red, 0);
	assert_pixel(p, 819, 719, red, 0);
	assert_pixel(p, 820, 719, white, 0);
	ck_assert_int_eq(covered_pixels(render("photo --size 30x100 --background transparent")),
			 30 * 60);
}
END_TEST

/* Small ones take another way through the canvas. */
START_TEST(the_decoded_pixels_reach_the_output_unchanged)
{
	vitr_size size = _i ? (vitr_size){ 301, 199 } : (vitr_size){ 31, 19 };
	put_file("a.png", plain_png(noise_image((vitr_size){ 2 * size.width, 2 * size.height }, 1),
				    PNG_COLOR_TYPE_RGB));
	vitr_image expected = decode_picture((vitr_picture_desc){ .path = "a.png" }, size);
	picture p = render(_i ? "a.png --size 301x199" : "a.png --size 31x19");
	ck_assert_int_le(picture_distance(p, as_picture(expected)), 2);
	free(expected.pixels);
}
END_TEST

START_TEST(the_time_picks_the_frame)
{
	put_animation();
	assert_pixel(render("a.gif --size 8x8"), 4, 4, sample_colors[1], 0);
	assert_pixel(render("a.gif --size 8x8 --time 0.05"), 4, 4, sample_colors[2], 0);
	assert_pixel(render("a.gif --size 8x8 --time 100.3"), 4, 4, sample_colors[3], 0);
}
END_TEST

#ifdef HAVE_SVG
START_TEST(a_drawing_is_enlarged_with_sharp_edges)
{
	write_text("a.svg", "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'>"
			    "<rect width='1' height='1'/></svg>");
	ck_assert_int_eq(covered_pixels(render("a.svg --size 300x200 --background transparent")),
			 100 * 100);
}
END_TEST
#endif

START_TEST(it_is_checked_inspected_and_timed)
{
	put_animation();
	ck_assert_str_eq(run_vitrine_cleanly("check a.gif")->out, "a.gif: ok\n");
	assert_contains(run_vitrine_cleanly("inspect a.gif")->out, "3, in 0.5 s");
	json_t *info = run_for_json("inspect a.gif --json");
	ck_assert_str_eq(json_string_value(json_object_get(info, "format")), "GIF");
	ck_assert(number_in(info, "width") == 8 && number_in(info, "duration_seconds") == 0.5);
	json_decref(info);

	put_file("a.jpg", sample_file(2));
	json_t *results = run_for_json("bench a.jpg --size 200x200 --frames 4 --json");
	ck_assert_double_eq(number_in(results, "draws"), 1);
	ck_assert_double_lt(number_in(results, "uploaded_bytes_per_frame"), 1000);
	json_decref(results);
}
END_TEST

START_TEST(damage_is_named_by_every_command)
{
	static const char *const commands[] = { "check a.jpg", "inspect a.jpg", "bench a.jpg",
						"render a.jpg -o out.png" };
	vitr_bytes file = sample_file(1);
	file.size -= 100;
	put_file("a.jpg", file);
	const outcome *result = run_vitrine(commands[_i]);
	ck_assert_int_eq(result->status, 1);
	ck_assert_str_eq(result->err, "a.jpg: damaged JPEG: the file is cut short\n");
	ck_assert_int_ne(access("out.png", F_OK), 0);
}
END_TEST

START_TEST(a_failed_download_is_not_taken_for_a_model)
{
	write_text("a.PNG", "<html>Not found</html>");
	ck_assert_str_eq(run_vitrine("check a.PNG")->err,
			 "a.PNG: not a PNG, JPEG, WebP, GIF or SVG image: it is an HTML page; "
			 "download the raw file\n");
}
END_TEST

START_TEST(options_for_a_model_draw_a_warning)
{
	put_animation();
	const outcome *result = run_vitrine("render a.gif -o out.png --size 8x8 --eye 1,2,3");
	ck_assert_int_eq(result->status, 0);
	assert_contains(result->err, "warning: a.gif: is an image");
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("images on the command line", &tests);
	tcase_add_checked_fixture(tests, enter_new_folder, NULL);
	tcase_add_test(tests, it_is_fitted_whole_and_upright);
	tcase_add_loop_test(tests, the_decoded_pixels_reach_the_output_unchanged, 0, 2);
	tcase_add_test(tests, the_time_picks_the_frame);
#ifdef HAVE_SVG
	tcase_add_test(tests, a_drawing_is_enlarged_with_sharp_edges);
#endif
	tcase_add_test(tests, it_is_checked_inspected_and_timed);
	tcase_add_loop_test(tests, damage_is_named_by_every_command, 0, 4);
	tcase_add_test(tests, a_failed_download_is_not_taken_for_a_model);
	tcase_add_test(tests, options_for_a_model_draw_a_warning);
	return suite;
}
