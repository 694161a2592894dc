#include <math.h>
#include <png.h>
#include <vitrine/support.h>

#include "sample_image.h"
#include "support/random.h"
#include "support/suite.h"

static const struct {
	int color_type, depth;
} png_kinds[] = {
	{ PNG_COLOR_TYPE_GRAY, 1 },    { PNG_COLOR_TYPE_GRAY, 2 },    { PNG_COLOR_TYPE_GRAY, 4 },
	{ PNG_COLOR_TYPE_GRAY, 8 },    { PNG_COLOR_TYPE_GRAY, 16 },   { PNG_COLOR_TYPE_GA, 8 },
	{ PNG_COLOR_TYPE_GA, 16 },     { PNG_COLOR_TYPE_RGB, 8 },     { PNG_COLOR_TYPE_RGB, 16 },
	{ PNG_COLOR_TYPE_RGBA, 8 },    { PNG_COLOR_TYPE_RGBA, 16 },   { PNG_COLOR_TYPE_PALETTE, 1 },
	{ PNG_COLOR_TYPE_PALETTE, 2 }, { PNG_COLOR_TYPE_PALETTE, 4 }, { PNG_COLOR_TYPE_PALETTE, 8 },
};

static void reduce_as_png_does(vitr_image *image, int color_type, int depth)
{
	int bits = VITR_MIN(depth, 8);
	for (size_t i = 0; i < image_bytes(image->size); i += 4) {
		uint8_t *pixel = image->pixels + i;
		int red = pixel[0] >> (8 - bits);
		if (!(color_type & PNG_COLOR_MASK_COLOR))
			memset(pixel, red * 255 / ((1 << bits) - 1), 3);
		if (!(color_type & PNG_COLOR_MASK_ALPHA))
			pixel[3] = 255;
		if (color_type == PNG_COLOR_TYPE_PALETTE)
			palette_color((unsigned)red, pixel);
	}
}

static vitr_image shrink(const vitr_image *source, vitr_size size, bool srgb)
{
	vitr_image image;
	ck_assert(vitr_image_shrink(source, size, srgb, &image, NULL));
	return image;
}

static void assert_decodes_like(vitr_bytes file, const vitr_image *source, vitr_size size,
				int tolerance)
{
	vitr_image decoded = decode(file, size, true), expected = shrink(source, size, true);
	ck_assert_int_le(largest_difference(&decoded, &expected), tolerance);
	free(decoded.pixels);
	free(expected.pixels);
}

START_TEST(every_kind_of_png_is_exact)
{
	int color_type = png_kinds[_i / 2].color_type, depth = png_kinds[_i / 2].depth;
	vitr_image image = noise_image((vitr_size){ 37, 21 }, 1);
	vitr_bytes file = encode_png(&image, color_type, depth, _i % 2);
	reduce_as_png_does(&image, color_type, depth);
	vitr_size size;
	ck_assert(vitr_image_measure(file.data, file.size, &size, NULL));
	ck_assert(size.width == 37 && size.height == 21);
	vitr_image decoded = decode(file, size, true);
	ck_assert_int_eq(largest_difference(&decoded, &image), 0);
	assert_decodes_like(file, &image, (vitr_size){ 16, 8 }, 0);
	free(decoded.pixels);
	free(file.data);
	free(image.pixels);
}
END_TEST

/* The odd size leaves part of a block at each edge, and the targets take every DCT scale. */
START_TEST(every_kind_of_jpeg_is_close_at_every_scale)
{
	vitr_image image = ramp_image((vitr_size){ 257, 193 });
	vitr_bytes file = encode_jpeg(&image, (jpeg_kind)_i);
	if (_i == JPEG_GREY)
		reduce_as_png_does(&image, PNG_COLOR_TYPE_GRAY, 8);
	const vitr_size sizes[] = { { 257, 193 }, { 200, 193 }, { 128, 96 },
				    { 64, 32 },	  { 32, 24 },	{ 7, 5 } };
	for (size_t i = 0; i < VITR_COUNT(sizes); i++)
		assert_decodes_like(file, &image, sizes[i], 4);
	free(file.data);
	free(image.pixels);
}
END_TEST

static double overlap(int source_pixel, int source_count, int pixel, int count)
{
	double scale = (double)source_count / count;
	return fmax(0, fmin(source_pixel + 1, (pixel + 1) * scale) -
			       fmax(source_pixel, pixel * scale));
}

static double exact_mean(const vitr_image *source, vitr_size size, int pixel, int channel,
			 bool light)
{
	double sum = 0, total = 0;
	int width = source->size.width, height = source->size.height;
	for (int i = 0; i < width * height; i++) {
		double weight = overlap(i % width, width, pixel % size.width, size.width) *
				overlap(i / width, height, pixel / size.width, size.height);
		double value = source->pixels[4 * i + channel] / 255.0;
		if (light && weight > 0) {
			value = value <= 0.04045 ? value / 12.92
						 : pow((value + 0.055) / 1.055, 2.4);
			weight *= source->pixels[4 * i + 3] + 1 / 256.0;
		}
		sum += weight * value;
		total += weight;
	}
	double mean = sum / total;
	if (light)
		mean = mean <= 0.0031308 ? 12.92 * mean : 1.055 * pow(mean, 1 / 2.4) - 0.055;
	return 255 * mean;
}

START_TEST(shrinking_is_the_mean_by_area)
{
	uint64_t seed = (uint64_t)_i;
	bool srgb = _i % 2;
	vitr_size from = { (int)random_between(&seed, 1, 24), (int)random_between(&seed, 1, 24) };
	vitr_size to = { (int)random_between(&seed, 1, from.width + 1),
			 (int)random_between(&seed, 1, from.height + 1) };
	vitr_image source = noise_image(from, seed), image = shrink(&source, to, srgb);
	double worst = 0;
	for (int i = 0; i < 4 * to.width * to.height; i++)
		worst = fmax(worst, fabs(image.pixels[i] -
					 exact_mean(&source, to, i / 4, i % 4, srgb && i % 4 < 3)));
	ck_assert_double_lt(worst, 0.61); /* rounding, and a tenth of a level in the darkest */
	free(source.pixels);
	free(image.pixels);
}
END_TEST

START_TEST(flat_colours_survive_even_when_clear)
{
	uint8_t pixels[7 * 5 * 4];
	for (int level = 0; level < 256; level++) {
		const uint8_t color[4] = { (uint8_t)level, (uint8_t)(255 - level), 1,
					   level % 2 ? 255 : 0 };
		for (size_t i = 0; i < sizeof(pixels); i++)
			pixels[i] = color[i % 4];
		vitr_image image =
			shrink(&(vitr_image){ pixels, { 7, 5 } }, (vitr_size){ 3, 2 }, true);
		ck_assert_mem_eq(image.pixels, pixels, 3 * 2 * 4);
		free(image.pixels);
	}
}
END_TEST

START_TEST(black_and_white_average_as_light)
{
	vitr_image source = { (uint8_t[]){ 0, 0, 0, 255, 255, 255, 255, 255 }, { 2, 1 } };
	vitr_image light = shrink(&source, (vitr_size){ 1, 1 }, true);
	vitr_image plain = shrink(&source, (vitr_size){ 1, 1 }, false);
	ck_assert_int_eq(light.pixels[0], 188);
	ck_assert_int_eq(plain.pixels[0], 128);
	free(light.pixels);
	free(plain.pixels);
}
END_TEST

START_TEST(growing_is_refused)
{
	vitr_image source = { (uint8_t[8]){ 0 }, { 2, 1 } }, image;
	vitr_error error;
	ck_assert(!vitr_image_shrink(&source, (vitr_size){ 2, 2 }, false, &image, &error));
	ck_assert_str_eq(error.message, "cannot shrink 2x1 pixels to 2x2");
}
END_TEST

static vitr_bytes small_file(int kind)
{
	vitr_image image = noise_image((vitr_size){ 18, 10 }, 2);
	vitr_bytes file = kind < 2 ? encode_png(&image, PNG_COLOR_TYPE_RGB, 8, kind)
				   : encode_jpeg(&image, kind == 2 ? JPEG_COLOR : JPEG_PROGRESSIVE);
	free(image.pixels);
	return file;
}

START_TEST(every_truncation_is_an_error)
{
	vitr_bytes file = small_file(_i);
	for (size_t size = 4; size < file.size; size++) {
		vitr_image image;
		vitr_error error;
		ck_assert_msg(!vitr_image_decode(file.data, size, (vitr_size){ 9, 5 }, true, &image,
						 &error),
			      "%zu of %zu bytes", size, file.size);
		assert_contains(error.message, "the file is cut short");
	}
	free(file.data);
}
END_TEST

START_TEST(damaged_files_decode_or_are_named)
{
	vitr_bytes file = small_file(_i);
	uint64_t seed = 3;
	size_t refused = 0;
	for (int round = 0; round < 500; round++) {
		uint8_t *byte = file.data + random_bits(&seed) % file.size, original = *byte;
		*byte = (uint8_t)random_bits(&seed);
		vitr_image image;
		vitr_error error = { 0 };
		if (!vitr_image_decode(file.data, file.size, (vitr_size){ 1, 1 }, true, &image,
				       &error)) {
			ck_assert(error.code == VITR_ERROR_INPUT && error.message[0]);
			refused++;
		}
		free(image.pixels);
		*byte = original;
	}
	ck_assert_uint_gt(refused, _i < 2 ? 450 : 50); /* only PNG has checksums */
	free(file.data);
}
END_TEST

static void assert_unmeasured(vitr_bytes file, const char *cause)
{
	vitr_size size;
	vitr_error error;
	ck_assert(!vitr_image_measure(file.data, file.size, &size, &error));
	assert_contains(error.message, cause);
}

START_TEST(huge_pngs_are_refused_by_their_header)
{
	vitr_bytes plain = small_file(0), interlaced = small_file(1);
	resize_png_header(plain, 16384, 16384);
	ck_assert(vitr_image_measure(plain.data, plain.size, &(vitr_size){ 0 }, NULL));
	resize_png_header(plain, 16385, 16384);
	assert_unmeasured(plain, "16385x16384 pixels is past the limit");
	resize_png_header(plain, 1 << 28, 16);
	assert_unmeasured(plain, "268435456x16 pixels is past the limit");
	resize_png_header(interlaced, 10000, 10000);
	assert_unmeasured(interlaced, "would pass the limit of 320 MiB");
	free(plain.data);
	free(interlaced.data);
}
END_TEST

START_TEST(a_huge_progressive_jpeg_is_refused_by_its_header)
{
	vitr_bytes file = small_file(3);
	uint8_t *frame = memmem(file.data, file.size, "\xff\xc2", 2);
	frame[5] = frame[7] = 0x30;
	assert_unmeasured(file, "would pass the limit of 320 MiB");
	free(file.data);
}
END_TEST

START_TEST(endless_jpeg_scans_are_refused)
{
	/* 8 by 8 grey pixels. The one Huffman code says that a block is as the one before. */
	static const char head[] = "\xff\xd8\xff\xc2\0\x0b\x08\0\x08\0\x08\x01\x01\x11\0"
				   "\xff\xc4\0\x14\0\x01\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
				   "\xff\xdb\0\x43\0";
	static const char scan[] = "\xff\xda\0\x08\x01\x01\0\0\0\0\x7f";
	uint8_t file[2048], *end = mempcpy(file, head, sizeof(head) - 1);
	end = (uint8_t *)memset(end, 1, 64) + 64;
	for (int i = 0; i < 120; i++)
		end = mempcpy(end, scan, sizeof(scan) - 1);
	vitr_image image;
	vitr_error error;
	ck_assert(!vitr_image_decode(file, (size_t)(end - file), (vitr_size){ 8, 8 }, false, &image,
				     &error));
	ck_assert_str_eq(error.message, "the JPEG has more than the limit of 100 scans");
}
END_TEST

START_TEST(other_formats_are_named)
{
	uint8_t gif[] = "GIF89a", pointer[] = "version https://git-lfs.github.com/spec/v1";
	assert_unmeasured((vitr_bytes){ gif, sizeof(gif) },
			  "not a PNG, JPEG or WebP image: it is a GIF");
	assert_unmeasured((vitr_bytes){ pointer, sizeof(pointer) }, "git lfs pull");
	assert_unmeasured((vitr_bytes){ gif, 0 }, "it is empty");
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("image", &tests);
	tcase_add_loop_test(tests, every_kind_of_png_is_exact, 0, 2 * VITR_COUNT(png_kinds));
	tcase_add_loop_test(tests, every_kind_of_jpeg_is_close_at_every_scale, 0, JPEG_YCCK + 1);
	tcase_add_loop_test(tests, shrinking_is_the_mean_by_area, 0, 40);
	tcase_add_loop_test(tests, every_truncation_is_an_error, 0, 4);
	tcase_add_loop_test(tests, damaged_files_decode_or_are_named, 0, 4);
	tcase_add_test(tests, flat_colours_survive_even_when_clear);
	tcase_add_test(tests, black_and_white_average_as_light);
	tcase_add_test(tests, growing_is_refused);
	tcase_add_test(tests, huge_pngs_are_refused_by_their_header);
	tcase_add_test(tests, a_huge_progressive_jpeg_is_refused_by_its_header);
	tcase_add_test(tests, endless_jpeg_scans_are_refused);
	tcase_add_test(tests, other_formats_are_named);
	return suite;
}
