#include "support/picture.h"

#include <math.h>
#include <vitrine/support.h>

vitr_renderer *renderer;
vitr_scene *scene;
vitr_error last_error;
bool gles2_only;

static TCase *cases[2];
static picture output_size;

static struct kept {
	vitr_mesh *mesh;
	vitr_material *material;
	vitr_texture *texture;
	pixel *pixels;
} kept[4096];
static size_t kept_count;

static struct kept keep(struct kept thing)
{
	assert_ok(thing.mesh || thing.material || thing.texture || thing.pixels);
	ck_assert_uint_lt(kept_count, VITR_COUNT(kept));
	return kept[kept_count++] = thing;
}

vitr_mesh *keep_mesh(vitr_mesh *mesh)
{
	return keep((struct kept){ .mesh = mesh }).mesh;
}

vitr_material *keep_material(vitr_material *material)
{
	return keep((struct kept){ .material = material }).material;
}

vitr_texture *keep_texture(vitr_texture *texture)
{
	return keep((struct kept){ .texture = texture }).texture;
}

vitr_look plain_look(void)
{
	return (vitr_look){ .tonemap = VITR_TONEMAP_NONE, .exposure = 1 };
}

void clear_scene(void)
{
	vitr_scene_destroy(scene);
	scene = vitr_scene_create(renderer, &last_error);
	assert_ok(scene);
	vitr_look look = plain_look();
	assert_ok(vitr_scene_set_look(scene, &look, &last_error));
}

void close_renderer(void)
{
	vitr_scene_destroy(scene);
	while (kept_count > 0) {
		const struct kept *thing = &kept[--kept_count];
		vitr_mesh_destroy(thing->mesh);
		vitr_material_destroy(thing->material);
		vitr_texture_destroy(thing->texture);
		free(thing->pixels);
	}
	vitr_renderer_destroy(renderer);
	scene = NULL;
	renderer = NULL;
}

void open_renderer(vitr_renderer_desc desc)
{
	close_renderer();
	desc.output.headless = true;
	if (desc.output.width == 0)
		desc.output.width = desc.output.height = SIDE;
	if (desc.quality == VITR_QUALITY_AUTO)
		desc.quality = VITR_QUALITY_LOW;
	desc.gles2_only |= gles2_only;
	renderer = vitr_renderer_create(&desc, &last_error);
	assert_ok(renderer);
	clear_scene();
	output_size = (picture){ desc.output.width, desc.output.height, NULL };
}

static void open_gles3(void)
{
	gles2_only = false;
	open_renderer((vitr_renderer_desc){ 0 });
}

static void open_gles2(void)
{
	gles2_only = true;
	open_renderer((vitr_renderer_desc){ 0 });
}

Suite *picture_suite(const char *name)
{
	Suite *suite = suite_create(name);
	for (int i = 0; i < 2; i++) {
		cases[i] = tcase_create(i ? "gles2" : "gles3");
		tcase_set_timeout(cases[i], 240);
		tcase_add_checked_fixture(cases[i], i ? open_gles2 : open_gles3, close_renderer);
		/* `make check-drivers` takes GLES 3 away. */
		if (i || !getenv("MESA_GLES_VERSION_OVERRIDE"))
			suite_add_tcase(suite, cases[i]);
	}
	return suite;
}

void add_picture_loop(const TTest *test, int count)
{
	for (int i = 0; i < 2; i++)
		tcase_add_loop_test(cases[i], test, 0, count);
}

static size_t area(picture image)
{
	return (size_t)image.width * (size_t)image.height;
}

picture take_picture(void)
{
	picture image = output_size;
	image.pixels = keep((struct kept){ .pixels = malloc(area(image) * sizeof(pixel)) }).pixels;
	assert_ok(vitr_renderer_draw(renderer, scene, &last_error));
	assert_ok(vitr_renderer_read_pixels(renderer, (uint8_t *)image.pixels, &last_error));
	return image;
}

pixel pixel_at(picture image, int x, int y)
{
	if (x < 0 || x >= image.width || y < 0 || y >= image.height)
		ck_abort_msg("(%d, %d) is outside the picture", x, y);
	return image.pixels[y * image.width + x];
}

int pixel_distance(pixel a, pixel b)
{
	return VITR_MAX(VITR_MAX(abs(a.r - b.r), abs(a.g - b.g)),
			VITR_MAX(abs(a.b - b.b), abs(a.a - b.a)));
}

int picture_distance(picture a, picture b)
{
	ck_assert(a.width == b.width && a.height == b.height);
	int most = 0;
	for (size_t i = 0; i < area(a); i++)
		most = VITR_MAX(most, pixel_distance(a.pixels[i], b.pixels[i]));
	return most;
}

int covered_pixels(picture image)
{
	int count = 0;
	for (size_t i = 0; i < area(image); i++)
		count += image.pixels[i].a > 0;
	return count;
}

double picture_psnr(picture a, picture b)
{
	ck_assert(a.width == b.width && a.height == b.height);
	double squares = 0, samples = 0;
	for (size_t i = 0; i < area(a); i++) {
		pixel p = a.pixels[i], q = b.pixels[i];
		squares += pow(p.r - q.r, 2) + pow(p.g - q.g, 2) + pow(p.b - q.b, 2);
		samples += p.a || q.a ? 3 : 0;
	}
	ck_assert_msg(samples > 0, "both pictures are empty");
	return 10 * log10(255 * 255 * samples / squares);
}

uint8_t srgb_byte(double linear)
{
	linear = fmin(fmax(linear, 0), 1);
	return (uint8_t)lround(255 * (linear <= 0.0031308 ? 12.92 * linear
							  : 1.055 * pow(linear, 1 / 2.4) - 0.055));
}

pixel srgb_pixel(double red, double green, double blue)
{
	return (pixel){ srgb_byte(red), srgb_byte(green), srgb_byte(blue), 255 };
}
