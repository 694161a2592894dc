/* Public files, against their reference pictures and ImageMagick. */
#include <glob.h>
#include <math.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "samples.h"

static glob_t files;

static void find_files(const char *pattern, size_t count)
{
	ck_assert_int_eq(glob(shared_path("data/images/%s", pattern), 0, NULL, &files), 0);
	ck_assert_uint_eq(files.gl_pathc, count);
}

static bool convert(const char *const *arguments)
{
	pid_t pid;
	int status;
	return posix_spawnp(&pid, "convert", NULL, NULL, (char *const *)(uintptr_t)arguments,
			    environ) == 0 &&
	       waitpid(pid, &status, 0) == pid && status == 0;
}

/* Every frame's RGBA, one after another. */
static vitr_bytes magick(const char *path, const char *depth, const char *const *options)
{
	const char *arguments[16] = { "convert", "-quiet", path, "-depth", depth },
		   **end = arguments + 5;
	while (*options)
		*end++ = *options++;
	*end = scratch_path("reference.rgba");
	vitr_bytes pixels;
	ck_assert_msg(convert(arguments), "ImageMagick cannot read %s", path);
	assert_ok(vitr_file_read(*end, SIZE_MAX, &pixels, &last_error));
	return pixels;
}

static void assert_close(const char *name, vitr_image image, const vitr_image *expected,
			 double mean, int largest)
{
	ck_assert_msg(mean_difference(&image, expected) <= mean &&
			      largest_difference(&image, expected) <= largest,
		      "%s differs by %.2f, and at most %d", name, mean_difference(&image, expected),
		      largest_difference(&image, expected));
	free(image.pixels);
}

static vitr_image decode_path(const char *path, vitr_size size)
{
	return decode_picture((vitr_picture_desc){ .path = path }, size);
}

/* As browsers do. */
static void keep_high_bytes(vitr_bytes *pixels)
{
	pixels->size /= 2;
	for (size_t i = 0; i < pixels->size; i++)
		pixels->data[i] = pixels->data[2 * i];
}

/* Where these files give primaries, they are sRGB's. */
static void apply_gamma(const char *path, vitr_bytes pixels)
{
	vitr_bytes file;
	assert_ok(vitr_file_read(path, SIZE_MAX, &file, &last_error));
	const uint8_t *chunk = memmem(file.data, file.size, "gAMA", 4);
	double exponent = chunk ? 1e5 / png_get_uint_32(chunk + 4) : 2.2;
	for (size_t i = 0; i < pixels.size && fabs(exponent - 2.2) > 0.03; i++)
		if (i % 4 != 3)
			pixels.data[i] = srgb_byte(pow(pixels.data[i] / 255.0, exponent));
	free(file.data);
}

START_TEST(pngsuite_is_right)
{
	find_files("pngsuite/[!x]*.png", 161);
	for (size_t i = 0; i < files.gl_pathc; i++) {
		const char *path = files.gl_pathv[i];
		vitr_image image = decode_path(path, (vitr_size){ 0 });
		vitr_bytes pixels = magick(
			path, "16",
			(const char *[]){ "-set", "colorspace", "sRGB", "-endian", "MSB", NULL });
		keep_high_bytes(&pixels);
		ck_assert_uint_eq(pixels.size, image_bytes(image.size));
		vitr_image expected = { pixels.data, image.size };
		apply_gamma(path, pixels);
		premultiply(&expected);
		assert_close(path, image, &expected, 0.3, 1);
		free(pixels.data);
	}
}
END_TEST

START_TEST(pngsuites_corrupt_files_are_refused)
{
	find_files("pngsuite/x*.png", 14);
	for (size_t i = 0; i < files.gl_pathc; i++)
		assert_refused(vitr_picture_check(&(vitr_picture_desc){ .path = files.gl_pathv[i] },
						  NULL, &last_error),
			       "PNG");
}
END_TEST

START_TEST(jpegs_are_right)
{
	find_files("jpeg/*.jpg", 9);
	const char *path = files.gl_pathv[_i], *srgb = scratch_path("srgb.icc");
	cmsHPROFILE profile = cmsCreate_sRGBProfile();
	ck_assert(cmsSaveProfileToFile(profile, srgb));
	cmsCloseProfile(profile);
	bool large = strstr(path, "large");
	vitr_image image = decode_path(path, large ? (vitr_size){ 960, 540 } : (vitr_size){ 0 });
	vitr_bytes pixels = magick(path, "8",
				   large ? (const char *[]){ "-scale", "960x540", NULL }
					 : (const char *[]){ "-auto-orient", "-profile", srgb,
							     "-colorspace", "sRGB", NULL });
	ck_assert_uint_eq(pixels.size, image_bytes(image.size));
	assert_close(path, image, &(vitr_image){ pixels.data, image.size }, 0.6, large ? 40 : 12);
	free(pixels.data);
}
END_TEST

START_TEST(photos_are_upright_and_finely_shrunk)
{
	const char *path = shared_path("data/images/orientation/Portrait_%d.jpg", _i);
	vitr_size size = { 400, 600 };
	vitr_bytes pixels = magick(path, "8",
				   (const char *[]){ "-auto-orient", "-filter", "Catrom", "-resize",
						     "400x600", NULL });
	ck_assert_uint_eq(pixels.size, image_bytes(size));
	assert_close(path, decode_path(path, size), &(vitr_image){ pixels.data, size }, 0.8, 40);
	free(pixels.data);
}
END_TEST

START_TEST(every_frame_of_gif_and_webp_is_right)
{
	find_files("[gw]*/*", 15);
	vitr_picture_desc desc = { .path = files.gl_pathv[_i] };
	vitr_picture_file file;
	vitr_player *player = NULL;
	assert_ok(vitr_picture_file_open(&file, &desc, &last_error));
	vitr_size size = { file.info.width, file.info.height };
	vitr_bytes pixels = magick(
		desc.path, "8",
		(const char *[]){ "-alpha", "set", "-background", "none", "-coalesce", NULL });
	ck_assert_uint_eq(pixels.size, image_bytes(size) * (size_t)file.info.frames);
	for (int frame = 0; frame < file.info.frames; frame++) {
		vitr_image expected = { pixels.data + image_bytes(size) * (size_t)frame, size };
		premultiply(&expected);
		assert_close(desc.path, decode_frame(&file, size, frame, &player), &expected, 0, 0);
	}
	vitr_player_release(&player);
	vitr_picture_file_close(&file);
	free(pixels.data);
}
END_TEST

START_TEST(swapped_profiles_give_the_expected_picture)
{
	find_files("icc/swapped.*", 3);
	const char *path = files.gl_pathv[_i];
	vitr_image expected =
		decode_path(shared_path("data/images/icc/expected.png"), (vitr_size){ 0 });
	bool lossy = strstr(path, ".jpg");
	assert_close(path, decode_path(path, expected.size), &expected, lossy ? 1.5 : 0.1,
		     lossy ? 20 : 1);
	free(expected.pixels);
}
END_TEST

#ifdef HAVE_SVG
START_TEST(drawings_match_their_references)
{
	find_files("svg/*.svg", 16);
	char *path = files.gl_pathv[_i];
	const char *reference = shared_path("data/images/svg/%.*s.png",
					    (int)strcspn(basename(path), "."), basename(path));
	vitr_image expected = decode_path(reference, (vitr_size){ 0 });
	/* The two renderers smooth edges differently. */
	assert_close(path, decode_path(path, expected.size), &expected, 0.35, 192);
	free(expected.pixels);
}
END_TEST
#endif

Suite *test_suite(void)
{
	require_shared_data();
	TCase *tests;
	Suite *suite = suite_with_case("picture corpus", &tests);
	tcase_add_test(tests, pngsuites_corrupt_files_are_refused);
	tcase_add_loop_test(tests, swapped_profiles_give_the_expected_picture, 0, 3);
#ifdef HAVE_SVG
	tcase_add_loop_test(tests, drawings_match_their_references, 0, 16);
#endif
	if (!convert((const char *[]){ "convert", "xc:", "null:", NULL })) {
		puts("skipped: the comparisons with ImageMagick, which is not installed");
		return suite;
	}
	tcase_add_test(tests, pngsuite_is_right);
	tcase_add_loop_test(tests, jpegs_are_right, 0, 9);
	tcase_add_loop_test(tests, photos_are_upright_and_finely_shrunk, 0, 9);
	tcase_add_loop_test(tests, every_frame_of_gif_and_webp_is_right, 0, 15);
	return suite;
}
