/* A headless renderer for each test, and ways to judge what it draws. */
#ifndef TESTS_SUPPORT_PICTURE_H
#define TESTS_SUPPORT_PICTURE_H

#include <vitrine/vitrine.h>

#include "support/suite.h"

enum { SIDE = 64 }; /* of the fixture's picture */

typedef struct pixel {
	uint8_t r, g, b, a;
} pixel;

/* Top row first. */
typedef struct picture {
	int width, height;
	pixel *pixels;
} picture;

/* The fixture: one sample a pixel, a transparent background, and no tone mapping. */
extern vitr_renderer *renderer;
extern vitr_scene *scene;
extern vitr_error last_error;
extern bool gles2_only;

/* Fails the test with the message in `last_error`. */
#define assert_ok(call) ck_assert_msg((call), "%s: %s", #call, last_error.message)

#define assert_refused(call, words) \
	do { \
		last_error = (vitr_error){ 0 }; \
		ck_assert_msg(!(call), "%s was not refused", #call); \
		assert_contains(last_error.message, words); \
	} while (0)

/* Each test that is added to this suite runs in the fixture, on GLES 3 and then on GLES 2. */
Suite *picture_suite(const char *name);
void add_picture_loop(const TTest *test, int count);
#define add_picture_test(test) add_picture_loop(test, 1)

/* Replaces the renderer and the scene. Zeros take the fixture's size, quality and GLES. */
void open_renderer(vitr_renderer_desc desc);
/* Also frees the pictures, and all that was given to keep_*(). */
void close_renderer(void);
/* Replaces only the scene. */
void clear_scene(void);
vitr_look plain_look(void);

/* These fail the test if given NULL. */
vitr_mesh *keep_mesh(vitr_mesh *mesh);
vitr_material *keep_material(vitr_material *material);
vitr_texture *keep_texture(vitr_texture *texture);

/* Draws the scene. The pixels last until the renderer closes. */
picture take_picture(void);

pixel pixel_at(picture image, int x, int y);
/* The largest difference in any channel. */
int pixel_distance(pixel a, pixel b);
int picture_distance(picture a, picture b);
/* Pixels whose alpha is above zero. */
int covered_pixels(picture image);
/* In dB, over the pixels that either covers. Infinite if they are the same. */
double picture_psnr(picture a, picture b);

/* From linear light, by the sRGB standard. */
uint8_t srgb_byte(double linear);
pixel srgb_pixel(double red, double green, double blue);

/* Silent when it holds: Check logs each passed assertion, which is slow for a whole picture. */
#define assert_pixel(image, x, y, expected, tolerance) \
	do { \
		pixel got_ = pixel_at(image, x, y), want_ = (expected); \
		if (pixel_distance(got_, want_) > (tolerance)) \
			ck_abort_msg("(%d, %d) is %d %d %d %d, not %d %d %d %d", x, y, got_.r, \
				     got_.g, got_.b, got_.a, want_.r, want_.g, want_.b, want_.a); \
	} while (0)

#endif
