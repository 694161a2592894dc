/* Public image files. */
#include <glob.h>
#include <vitrine/support.h>

#include "sample_image.h"
#include "support/suite.h"

static bool decode_file(const char *path, vitr_image *image)
{
	vitr_bytes file;
	vitr_size size;
	ck_assert_msg(vitr_file_read(path, VITR_MAX_IMAGE_FILE_BYTES, &file, NULL), "%s", path);
	*image = (vitr_image){ 0 };
	bool ok = vitr_image_measure(file.data, file.size, &size, NULL) &&
		  vitr_image_decode(file.data, file.size, size, true, image, NULL);
	free(file.data);
	return ok;
}

START_TEST(pngsuite_decodes_but_for_its_corrupt_files)
{
	glob_t files;
	ck_assert_int_eq(glob(shared_path("data/images/pngsuite/*.png"), 0, NULL, &files), 0);
	ck_assert_uint_gt(files.gl_pathc, 170);
	for (size_t i = 0; i < files.gl_pathc; i++) {
		char *path = files.gl_pathv[i], *name = strrchr(path, '/') + 1;
		vitr_image image, twin;
		ck_assert_msg(decode_file(path, &image) == (name[0] != 'x'), "%s", name);
		/* Each interlaced file has a twin that is not. */
		if (name[3] == 'i' && (name[0] == 's' || strncmp(name, "bas", 3) == 0)) {
			name[3] = 'n';
			ck_assert(decode_file(path, &twin));
			ck_assert_msg(largest_difference(&image, &twin) == 0, "%s", name);
			free(twin.pixels);
		}
		free(image.pixels);
	}
	globfree(&files);
}
END_TEST

START_TEST(a_colour_key_makes_pixels_clear)
{
	const char *names[] = { "tbbn0g04", "tbwn0g16", "tbrn2c08", "tbbn2c16", "tbbn3p08" };
	for (size_t i = 0; i < VITR_COUNT(names); i++) {
		vitr_image image;
		ck_assert(
			decode_file(shared_path("data/images/pngsuite/%s.png", names[i]), &image));
		ck_assert_int_eq(image.pixels[3], 0);
		ck_assert_int_eq(image.pixels[4 * (16 * 32 + 16) + 3], 255);
		free(image.pixels);
	}
}
END_TEST

/* The means are those of Pillow 9.4's conversion to RGB. */
static const struct {
	const char *name;
	vitr_size size;
	double mean[3];
} jpegs[] = {
	{ "cat", { 320, 240 }, { 137.48, 143.2, 128.04 } },
	{ "cymk", { 600, 397 }, { 46.81, 131.54, 217.4 } },
	{ "down_sampled_grayscale_prog", { 900, 675 }, { 160.92, 160.92, 160.92 } },
	{ "four_components", { 1318, 611 }, { 209.41, 55.56, 18.0 } },
	{ "large_vertical_samp_7680_4320", { 7680, 4320 }, { 196.14, 194.84, 190.85 } },
	{ "pil_sample_cmyk", { 100, 100 }, { 30.23, 5.44, 7.39 } },
	{ "pil_sample_rgb", { 100, 100 }, { 28.0, 4.49, 3.5 } },
	{ "portrait_2", { 113, 150 }, { 99.91, 102.83, 83.01 } },
	{ "sampling_factors", { 400, 225 }, { 141.86, 137.36, 126.62 } },
};

START_TEST(jpegs_have_the_size_and_colour_that_pillow_finds)
{
	vitr_bytes file;
	vitr_size size;
	ck_assert(vitr_file_read(shared_path("data/images/jpeg/%s.jpg", jpegs[_i].name),
				 VITR_MAX_IMAGE_FILE_BYTES, &file, NULL));
	ck_assert(vitr_image_measure(file.data, file.size, &size, NULL));
	ck_assert(size.width == jpegs[_i].size.width && size.height == jpegs[_i].size.height);
	vitr_image image = decode(file, (vitr_size){ 100, 100 }, false);
	for (size_t channel = 0; channel < 3; channel++) {
		double sum = 0;
		for (size_t i = channel; i < image_bytes(image.size); i += 4)
			sum += image.pixels[i];
		ck_assert_double_eq_tol(sum / (100 * 100), jpegs[_i].mean[channel], 1);
	}
	free(image.pixels);
	free(file.data);
}
END_TEST

Suite *test_suite(void)
{
	require_shared_data();
	TCase *tests;
	Suite *suite = suite_with_case("image corpus", &tests);
	tcase_add_loop_test(tests, jpegs_have_the_size_and_colour_that_pillow_finds, 0,
			    VITR_COUNT(jpegs));
	tcase_add_test(tests, pngsuite_decodes_but_for_its_corrupt_files);
	tcase_add_test(tests, a_colour_key_makes_pixels_clear);
	return suite;
}
