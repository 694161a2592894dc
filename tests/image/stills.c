/* Orientation, colour and shrinking, against computed values. */
#include <math.h>

#include "samples.h"
#include "support/random.h"

static vitr_image decode_and_free(vitr_bytes file, vitr_size size)
{
	vitr_image image = decode_picture(desc_of(file), size);
	free(file.data);
	return image;
}

static void assert_color(vitr_bytes file, pixel expected, int tolerance)
{
	vitr_image image = decode_and_free(file, (vitr_size){ 5, 5 });
	assert_pixel(as_picture(image), 2, 2, expected, tolerance);
	free(image.pixels);
}

static vitr_bytes flat_png(pixel color, int color_type)
{
	return plain_png(flat_image((vitr_size){ 16, 16 }, color), color_type);
}

static vitr_bytes flat_jpeg(pixel color, jpeg_kind kind)
{
	vitr_image image = flat_image((vitr_size){ 16, 16 }, color);
	vitr_bytes file = encode_jpeg(&image, kind);
	free(image.pixels);
	return file;
}

static vitr_bytes with_gamma(vitr_bytes file, uint32_t gamma)
{
	uint8_t data[4];
	png_save_uint_32(data, gamma);
	return with_png_chunk(file, "gAMA", data, sizeof(data));
}

/* EXIF names the sides on which the stored first row and first column belong. */
START_TEST(each_orientation_comes_out_upright)
{
	static const char *const sides[] = { "TL", "TL", "TR", "BR", "BL",
					     "LT", "RT", "RB", "LB", "TL" };
	const char *side = sides[_i];
	vitr_size size = { 5, 3 };
	vitr_image stored = noise_image(size, 1);
	vitr_bytes file = with_exif(plain_png(noise_image(size, 1), PNG_COLOR_TYPE_RGBA), _i);
	picture upright = as_picture(decode_and_free(file, (vitr_size){ 0 }));
	premultiply(&stored);
	bool turned = side[0] == 'L' || side[0] == 'R';
	ck_assert_int_eq(upright.width, turned ? 3 : 5);
	for (int row = 0; row < 3; row++) {
		for (int column = 0; column < 5; column++) {
			int a = strchr("TL", side[0]) ? row : 2 - row;
			int b = strchr("TL", side[1]) ? column : 4 - column;
			assert_pixel(upright, turned ? a : b, turned ? b : a,
				     pixel_at(as_picture(stored), column, row), 0);
		}
	}
	free(stored.pixels);
	free(upright.pixels);
}
END_TEST

START_TEST(a_turned_jpeg_shrinks_upright)
{
	vitr_image ramp = ramp_image((vitr_size){ 400, 200 });
	vitr_image image = decode_and_free(with_exif(encode_jpeg(&ramp, JPEG_COLOR), 6),
					   (vitr_size){ 20, 40 });
	assert_pixel(as_picture(image), 15, 30, pixel_at(as_picture(ramp), 305, 45), 3);
	free(ramp.pixels);
	free(image.pixels);
}
END_TEST

START_TEST(profiles_are_applied)
{
	pixel stored = { 200, 100, 30, 255 },
	      seen = srgb_pixel(30 / 255.0, 100 / 255.0, 200 / 255.0);
	assert_color(with_icc(flat_png(stored, PNG_COLOR_TYPE_RGB), swapped_linear_profile()), seen,
		     1);
	assert_color(with_icc(flat_jpeg(stored, JPEG_COLOR), swapped_linear_profile()), seen, 3);

	cmsToneCurve *line = cmsBuildGamma(NULL, 1);
	assert_color(with_icc(flat_png(stored, PNG_COLOR_TYPE_GRAY),
			      cmsCreateGrayProfile(cmsD50_xyY(), line)),
		     (pixel){ seen.b, seen.b, seen.b, 255 }, 1);
	cmsFreeToneCurve(line);

	stored.a = 51;
	assert_color(with_icc(flat_png(stored, PNG_COLOR_TYPE_RGBA), swapped_linear_profile()),
		     (pixel){ seen.r / 5, seen.g / 5, seen.b / 5, 51 }, 1);
}
END_TEST

START_TEST(srgb_and_unusable_profiles_change_nothing)
{
	pixel color = { 200, 100, 10, 255 };
	assert_color(with_icc(flat_png(color, PNG_COLOR_TYPE_RGB), cmsCreate_sRGBProfile()), color,
		     0);
	assert_color(with_icc(flat_jpeg(color, JPEG_CMYK), swapped_linear_profile()), color, 1);
	assert_color(with_icc(flat_jpeg(color, JPEG_COLOR), cmsCreateLab4Profile(NULL)), color, 2);
	assert_color(with_png_chunk(flat_png(color, PNG_COLOR_TYPE_RGB), "iCCP", "p\0\0junk", 7),
		     color, 0);
}
END_TEST

START_TEST(png_gamma_and_primaries_are_applied)
{
	pixel color = { 200, 100, 10, 255 };
	assert_color(with_gamma(flat_png(color, PNG_COLOR_TYPE_RGB), 100000),
		     srgb_pixel(200 / 255.0, 100 / 255.0, 10 / 255.0), 1);
	assert_color(with_gamma(flat_png(color, PNG_COLOR_TYPE_RGB), 45455), color, 0);
	assert_color(with_gamma(with_png_chunk(flat_png(color, PNG_COLOR_TYPE_RGB), "sRGB", "", 1),
				100000),
		     color, 0);

	static const uint32_t swapped[] = { 31270, 32900, 15000, 6000, 30000, 60000, 64000, 33000 };
	uint8_t chunk[sizeof(swapped)];
	for (size_t i = 0; i < VITR_COUNT(swapped); i++)
		png_save_uint_32(chunk + 4 * i, swapped[i]);
	vitr_bytes file =
		with_png_chunk(flat_png(color, PNG_COLOR_TYPE_RGB), "cHRM", chunk, sizeof(chunk));
	assert_color(with_gamma(file, 50000),
		     srgb_pixel(pow(10 / 255.0, 2), pow(100 / 255.0, 2), pow(200 / 255.0, 2)), 1);
}
END_TEST

START_TEST(webp_is_exact_if_lossless_and_close_if_lossy)
{
	vitr_size size = { 33, 21 };
	vitr_image source = _i ? noise_image(size, 2) : ramp_image(size);
	vitr_image image = decode_and_free(encode_webp(&source, _i), size);
	premultiply(&source);
	ck_assert_int_le(largest_difference(&image, &source), _i ? 0 : 9);
	free(source.pixels);
	free(image.pixels);
}
END_TEST

START_TEST(a_large_webp_shrinks_as_it_decodes)
{
	vitr_image source = ramp_image((vitr_size){ 2200, 2000 });
	vitr_image image = decode_and_free(encode_webp(&source, false), (vitr_size){ 110, 100 });
	assert_pixel(as_picture(image), 30, 70, pixel_at(as_picture(source), 610, 1410), 3);
	free(source.pixels);
	free(image.pixels);
}
END_TEST

/* Keys' cubic, with a = -1/2. */
static double cubic(double x)
{
	x = fabs(x);
	if (x >= 2)
		return 0;
	return x < 1 ? 1.5 * pow(x, 3) - 2.5 * x * x + 1
		     : -0.5 * pow(x, 3) + 2.5 * x * x - 4 * x + 2;
}

static uint8_t filtered(const vitr_image *source, vitr_size size, int x, int y, int channel)
{
	double sum = 0, total = 0;
	for (int v = 0; v < source->size.height; v++) {
		for (int u = 0; u < source->size.width; u++) {
			double weight =
				cubic((u + 0.5) * size.width / source->size.width - x - 0.5) *
				cubic((v + 0.5) * size.height / source->size.height - y - 0.5);
			sum += weight * source->pixels[4 * (v * source->size.width + u) + channel];
			total += weight;
		}
	}
	return (uint8_t)lround(fmin(fmax(sum / total, 0), 255));
}

START_TEST(shrinking_is_a_cubic_filter)
{
	uint64_t seed = (uint64_t)_i;
	vitr_size from = { (int)random_between(&seed, 1, 40), (int)random_between(&seed, 1, 40) };
	vitr_size to = { (int)random_between(&seed, 1, from.width + 1),
			 (int)random_between(&seed, 1, from.height + 1) };
	vitr_image source = noise_image(from, seed), expected = flat_image(to, (pixel){ .a = 255 });
	vitr_image image =
		decode_and_free(plain_png(noise_image(from, seed), PNG_COLOR_TYPE_RGB), to);
	for (int i = 0; i < 4 * to.width * to.height; i++)
		if (i % 4 != 3)
			expected.pixels[i] =
				filtered(&source, to, i / 4 % to.width, i / 4 / to.width, i % 4);
	ck_assert_int_le(largest_difference(&image, &expected), 1);
	free(source.pixels);
	free(expected.pixels);
	free(image.pixels);
}
END_TEST

START_TEST(hidden_colours_leave_no_fringe)
{
	vitr_image source = flat_image((vitr_size){ 30, 30 }, (pixel){ 0, 255, 0, 0 });
	for (size_t i = 0; i < image_bytes(source.size); i += 4)
		if (i / 4 % 30 < 14)
			memcpy(source.pixels + i, &sample_colors[1], 4);
	picture image = as_picture(
		decode_and_free(plain_png(source, PNG_COLOR_TYPE_RGBA), (vitr_size){ 11, 11 }));
	for (int x = 0; x < 11; x++) {
		uint8_t alpha = pixel_at(image, x, 5).a;
		assert_pixel(image, x, 5, ((pixel){ alpha, 0, 0, alpha }), 0);
	}
	ck_assert_int_gt(pixel_at(image, 5, 5).a, 0);
	ck_assert_int_lt(pixel_at(image, 5, 5).a, 128);
	free(image.pixels);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("still pictures", &tests);
	tcase_add_loop_test(tests, each_orientation_comes_out_upright, 0, 10);
	tcase_add_loop_test(tests, webp_is_exact_if_lossless_and_close_if_lossy, 0, 2);
	tcase_add_loop_test(tests, shrinking_is_a_cubic_filter, 0, 40);
	tcase_add_test(tests, a_turned_jpeg_shrinks_upright);
	tcase_add_test(tests, profiles_are_applied);
	tcase_add_test(tests, srgb_and_unusable_profiles_change_nothing);
	tcase_add_test(tests, png_gamma_and_primaries_are_applied);
	tcase_add_test(tests, a_large_webp_shrinks_as_it_decodes);
	tcase_add_test(tests, hidden_colours_leave_no_fringe);
	return suite;
}
