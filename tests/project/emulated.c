/* The cross-built program draws what the native one does. `make check-emulated` runs this. */
#include <math.h>
#include <png.h>
#include <stdint.h>

#include "support/suite.h"

enum { WIDTH = 160, HEIGHT = 120, BYTES = WIDTH * HEIGHT * 4 };

static void read_picture(const char *path, uint8_t *rgba)
{
	png_image image = { .version = PNG_IMAGE_VERSION };
	ck_assert_msg(png_image_begin_read_from_file(&image, path), "%s: %s", path, image.message);
	ck_assert(image.width == WIDTH && image.height == HEIGHT);
	image.format = PNG_FORMAT_RGBA;
	ck_assert(png_image_finish_read(&image, NULL, rgba, 0, NULL));
}

START_TEST(demo_matches_the_native_picture)
{
	static uint8_t native[BYTES], emulated[BYTES];
	read_picture("demo-native.png", native);
	read_picture("demo-emulated.png", emulated);

	/* The background is transparent, and must not flatter the mean. */
	double squares = 0;
	int covered = 0;
	for (int pixel = 0; pixel < BYTES; pixel += 4) {
		covered += native[pixel + 3] > 0;
		for (int i = pixel; i < pixel + 4; i++)
			squares += (native[i] - emulated[i]) * (native[i] - emulated[i]);
	}
	ck_assert_int_gt(covered, WIDTH * HEIGHT / 20);
	double psnr_db = 20 * log10(255 / sqrt(squares / (covered * 3)));
	ck_assert_double_ge(psnr_db, 45);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("emulated", &tests);
	tcase_add_test(tests, demo_matches_the_native_picture);
	return suite;
}
