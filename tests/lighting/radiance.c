#include <math.h>
#include <stdio.h>
#include <sys/stat.h>
#include <vitrine/support.h>

#include "asset/radiance.h"
#include "scene/lighting.h"
#include "support/random.h"
#include "support/suite.h"

#define HEADER "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n"
#define BYTES(text) text, sizeof(text) - 1

/* With an exponent of 136, a mantissa m means m + 0.5. */
#define PIXEL(mantissa) mantissa mantissa mantissa "\x88"
#define SIX_PIXELS PIXEL("\12") PIXEL("\13") PIXEL("\14") PIXEL("\15") PIXEL("\16") PIXEL("\17")
/* Eight pixels: reds written out, greens as two runs, blues as both, exponents as one run. */
#define PACKED_ROW \
	"\2\2\0\10" \
	"\10\0\1\2\3\4\5\6\7" \
	"\204\20\204\21" \
	"\206\40\2\41\42" \
	"\210\x88"

static const vitr_size any_size = { 4096, 4096 };

static const char *write_file(const void *bytes, size_t size)
{
	const char *path = scratch_path("sky.hdr");
	FILE *file = fopen(path, "wb");
	ck_assert(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
	return path;
}

static vitr_hdr_image read_bytes(const void *bytes, size_t size, vitr_size largest)
{
	vitr_hdr_image image;
	vitr_error error;
	ck_assert_msg(vitr_radiance_read(write_file(bytes, size), largest, &image, &error), "%s",
		      error.message);
	return image;
}

/* Its pixels are random, or all the same if `seed` is NULL. Returns their mean red. */
static double write_large_file(vitr_size size, uint64_t *seed)
{
	FILE *file = fopen(scratch_path("large.hdr"), "wb");
	ck_assert_ptr_nonnull(file);
	fprintf(file, HEADER "-Y %d +X %d\n", size.height, size.width);
	double sum = 0;
	for (int i = 0; i < size.width * size.height; i++) {
		int red = seed ? 128 + (int)(random_bits(seed) % 128) : 128;
		int exponent = seed ? 120 + (int)(random_bits(seed) % 24) : 129;
		fprintf(file, "%c%c%c%c", red, 0, 0, exponent);
		sum += ldexp(red + 0.5, exponent - 136);
	}
	ck_assert_int_eq(fclose(file), 0);
	return sum / (size.width * size.height);
}

static const struct {
	const char *bytes;
	size_t size;
	int order[6];
} layouts[] = {
	{ BYTES(HEADER "-Y 2 +X 3\n" SIX_PIXELS), { 0, 1, 2, 3, 4, 5 } },
	{ BYTES(HEADER "+Y 2 +X 3\n" SIX_PIXELS), { 3, 4, 5, 0, 1, 2 } },
	{ BYTES(HEADER "-Y 2 -X 3\n" SIX_PIXELS), { 2, 1, 0, 5, 4, 3 } },
	{ BYTES(HEADER "+X 3 -Y 2\n" SIX_PIXELS), { 0, 2, 4, 1, 3, 5 } },
	{ BYTES(HEADER "-X 3 +Y 2\n" SIX_PIXELS), { 5, 3, 1, 4, 2, 0 } },
	{ BYTES("#?RGBE\n\n-Y 2 +X 3\n" SIX_PIXELS "and more"), { 0, 1, 2, 3, 4, 5 } },
	{ BYTES("#?RADIANCE\r\nFORMAT= 32-bit_rle_rgbe \r\n\r\n-Y  2\t+X 3 \r\n" SIX_PIXELS),
	  { 0, 1, 2, 3, 4, 5 } },
	{ BYTES("#?RADIANCE\n#?RADIANCE\n# caf\xc3\xa9\nGAMMA=1\nPRIMARIES=0 0 0 0 0 0 0 0\n"
		"EXPOSURE= 2.0\npfilt -x 3\n\n-Y 2 +X 3\n" SIX_PIXELS),
	  { 0, 1, 2, 3, 4, 5 } },
	{ BYTES(HEADER "-Y 2 +X 3\n" PIXEL("\12") "\1\1\1\2" PIXEL("\13") "\1\1\1\1" PIXEL("\14")),
	  { 0, 0, 0, 1, 1, 2 } },
};

START_TEST(headers_and_scan_orders_are_understood)
{
	vitr_hdr_image image = read_bytes(layouts[_i].bytes, layouts[_i].size, any_size);
	ck_assert_int_eq(image.size.width, 3);
	ck_assert_int_eq(image.size.height, 2);
	for (int i = 0; i < 6; i++)
		for (int c = 0; c < 3; c++)
			ck_assert_float_eq(image.rgb[3 * i + c],
					   10.5F + (float)layouts[_i].order[i]);
	free(image.rgb);
}
END_TEST

START_TEST(packed_rows_are_unpacked)
{
	vitr_hdr_image image = read_bytes(BYTES(HEADER "-Y 1 +X 8\n" PACKED_ROW), any_size);
	for (int x = 0; x < 8; x++) {
		ck_assert_float_eq(image.rgb[3 * x], (float)x + 0.5F);
		ck_assert_float_eq(image.rgb[3 * x + 1], x < 4 ? 16.5F : 17.5F);
		ck_assert_float_eq(image.rgb[3 * x + 2], 32.5F + (float)VITR_MAX(x - 5, 0));
	}
	free(image.rgb);
}
END_TEST

START_TEST(a_second_repeat_counts_in_256s)
{
	vitr_hdr_image image = read_bytes(
		BYTES(HEADER "-Y 1 +X 517\n" PIXEL("\12") "\1\1\1\3\1\1\1\2" PIXEL("\13")),
		any_size);
	ck_assert_float_eq(image.rgb[3 * 515], 10.5F);
	ck_assert_float_eq(image.rgb[3 * 516], 11.5F);
	free(image.rgb);
}
END_TEST

START_TEST(the_extreme_exponents_are_black_and_finite)
{
	vitr_hdr_image image =
		read_bytes(BYTES(HEADER "-Y 1 +X 2\n\7\7\7\0\xff\xff\xff\xff"), any_size);
	ck_assert_float_eq(image.rgb[0], 0);
	ck_assert(image.rgb[3] > 1e12F && image.rgb[3] < 1e16F);
	free(image.rgb);
}
END_TEST

START_TEST(shrinking_shares_a_pixel_by_area)
{
	vitr_hdr_image image =
		read_bytes(BYTES(HEADER "-Y 2 +X 3\n" SIX_PIXELS), (vitr_size){ 2, 2 });
	ck_assert_int_eq(image.size.width, 2);
	ck_assert_int_eq(image.size.height, 1);
	ck_assert_float_eq_tol(image.rgb[0], (2 * (10.5F + 13.5F) + 11.5F + 14.5F) / 6, 1e-5F);
	ck_assert_float_eq_tol(image.rgb[3], (2 * (12.5F + 15.5F) + 11.5F + 14.5F) / 6, 1e-5F);
	free(image.rgb);
}
END_TEST

START_TEST(shrinking_keeps_the_total_light)
{
	double expected = write_large_file((vitr_size){ 301, 150 }, &(uint64_t){ 1 });
	vitr_hdr_image image;
	ck_assert(vitr_radiance_read(scratch_path("large.hdr"), (vitr_size){ 128, 64 }, &image,
				     NULL));
	ck_assert(image.size.width == 128 && image.size.height == 64);
	double mean = 0;
	for (int i = 0; i < 128 * 64; i++)
		mean += image.rgb[3 * i] / (128 * 64);
	ck_assert_double_eq_tol(mean / expected, 1, 1e-5);
	free(image.rgb);
}
END_TEST

static void assert_refused(const char *path, const char *cause)
{
	vitr_light_map lighting;
	vitr_light_map sky;
	vitr_error error;
	ck_assert(!vitr_lighting_load(path, &lighting, &sky, &error));
	ck_assert(!lighting.owned && !sky.owned);
	ck_assert_int_eq(error.code, VITR_ERROR_INPUT);
	ck_assert_int_eq(strncmp(error.message, path, strlen(path)), 0);
	assert_contains(error.message, cause);
}

static const struct {
	const char *bytes;
	size_t size;
	const char *cause;
} faults[] = {
	{ BYTES(""), ": is empty" },
	{ BYTES("\x89PNG\r\n"), ": is not a Radiance .hdr picture" },
	{ BYTES("v/1\1"), ": is an OpenEXR picture; save it as Radiance .hdr" },
	{ BYTES("#?RADIANCE\nFORMAT=32-bit_rle_xyze\n"), "the format is \"32-bit_rle_xyze\"" },
	{ BYTES(HEADER), ": header: the file ends early" },
	{ BYTES(HEADER "8 4\n"), ": header: \"8 4\" is not a size" },
	{ BYTES(HEADER "-Y 0 +X 8\n"), "is not a size" },
	{ BYTES(HEADER "-Y 4 +Y 8\n"), "is not a size" },
	{ BYTES(HEADER "-Y 4 +X 8.5\n"), "is not a size" },
	{ BYTES(HEADER "-Y 1 +X 99999999999999999999\n"), "larger than the limit of 32768x16384" },
	{ BYTES(HEADER "-Y 32768 +X 32768\n"), "larger than the limit" },
	{ BYTES(HEADER "-Y 16384 +X 32768\n"), ": row 1 of 16384: the file ends early" },
	{ BYTES(HEADER "-Y 1 +X 9\n" PACKED_ROW),
	  ": row 1 of 1: has 8 pixels, but the header says 9" },
	{ BYTES(HEADER "-Y 2 +X 8\n" PACKED_ROW "\2\2\0\10\211\1"),
	  ": row 2 of 2: a run does not fit" },
	{ BYTES(HEADER "-Y 1 +X 8\n\2\2\0\10\0\0"), "a run does not fit" },
	{ BYTES(HEADER "-Y 1 +X 3\n\1\1\1\1"), "a repeat does not fit" },
	{ BYTES(HEADER "-Y 1 +X 3\n" PIXEL("\12") "\1\1\1\3"), "a repeat does not fit" },
};

START_TEST(a_fault_is_named)
{
	assert_refused(write_file(faults[_i].bytes, faults[_i].size), faults[_i].cause);
}
END_TEST

START_TEST(every_truncation_is_refused)
{
	static const char whole[] = HEADER "-Y 2 +X 8\n" PACKED_ROW PACKED_ROW;
	for (size_t size = 2; size < sizeof(whole) - 1; size++)
		assert_refused(write_file(whole, size), "the file ends early");
}
END_TEST

START_TEST(an_endless_header_is_refused)
{
	static char bytes[2 << 20] = "#?";
	assert_refused(write_file(bytes, sizeof(bytes)), "header: longer than the limit of 1 MiB");
}
END_TEST

START_TEST(what_is_not_a_file_is_refused)
{
	assert_refused(scratch_path("absent.hdr"), "No such file");
	assert_refused(scratch_path("."), "is a folder");
	ck_assert_int_eq(mkfifo(scratch_path("pipe"), 0600), 0);
	assert_refused(scratch_path("pipe"), "is not a regular file");
}
END_TEST

START_TEST(a_mirror_ball_is_refused)
{
	write_large_file((vitr_size){ 100, 100 }, NULL);
	assert_refused(scratch_path("large.hdr"), "is not an equirectangular panorama");
}
END_TEST

START_TEST(a_loaded_file_keeps_its_brightness)
{
	double expected = write_large_file((vitr_size){ 2500, 1250 }, NULL);
	vitr_light_map maps[2];
	ck_assert(vitr_lighting_load(scratch_path("large.hdr"), &maps[0], &maps[1], NULL));
	for (const vitr_light_map *map = maps; map < maps + 2; map++) {
		ck_assert_int_le(VITR_MAX(map->size.width, map->size.height), 2048);
		const uint8_t *last = map->pixels + 4 * (map->size.width * map->size.height - 1);
		ck_assert_double_eq_tol(map->scale * pow((double)last[0] / last[3], 2), expected,
					0.005);
		free(map->owned);
	}
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("radiance", &tests);
	tcase_add_loop_test(tests, headers_and_scan_orders_are_understood, 0, VITR_COUNT(layouts));
	tcase_add_test(tests, packed_rows_are_unpacked);
	tcase_add_test(tests, a_second_repeat_counts_in_256s);
	tcase_add_test(tests, the_extreme_exponents_are_black_and_finite);
	tcase_add_test(tests, shrinking_shares_a_pixel_by_area);
	tcase_add_test(tests, shrinking_keeps_the_total_light);
	tcase_add_loop_test(tests, a_fault_is_named, 0, VITR_COUNT(faults));
	tcase_add_test(tests, every_truncation_is_refused);
	tcase_add_test(tests, an_endless_header_is_refused);
	tcase_add_test(tests, what_is_not_a_file_is_refused);
	tcase_add_test(tests, a_mirror_ball_is_refused);
	tcase_add_test(tests, a_loaded_file_keeps_its_brightness);
	return suite;
}
