/* A model's textures: their size, their mipmaps and their samplers. */
#include <math.h>
#include <png.h>
#include <webp/encode.h>

#include "gpu/texture_levels.h"
#include "scene/model.h"

#include "cards.h"

static int side_of(const vitr_model *model, size_t texture)
{
	return model->textures[texture]->sheets[VITR_USE_COLOR].size.width;
}

START_TEST(the_largest_are_halved_until_the_budget_holds)
{
	/* A side of 64 takes 21,844 bytes with its mipmaps, and one of 128 takes 87,380. */
	static const struct {
		size_t budget;
		int sides[3];
	} cases[] = {
		{ 0, { 64, 256, 100 } },     { 200000, { 64, 128, 100 } },
		{ 150000, { 64, 64, 100 } }, { 60000, { 64, 64, 50 } },
		{ 1, { 16, 16, 12 } },
	};
	const char *path = write_cards((int[]){ 64, 256, 100 }, 3);
	face_the_cards();
	for (size_t i = 0; i < VITR_COUNT(cases); i++) {
		vitr_load_desc desc = { path, .texture_budget_bytes = cases[i].budget };
		vitr_model *model = vitr_model_load_with(scene, &desc, &last_error);
		assert_ok(model);
		for (size_t k = 0; k < 3; k++)
			ck_assert_int_eq(side_of(model, k), cases[i].sides[k]);
		if (cases[i].budget > 1)
			ck_assert_uint_le(vitr_model_get_info(model).texture_bytes,
					  cases[i].budget);
		assert_pixel(take_picture(), 37, 30, ((pixel){ 0, 255, 1, 255 }), 1);
		vitr_model_destroy(model);
	}
}
END_TEST

START_TEST(a_limit_on_gpu_memory_shrinks_textures_before_it_refuses_them)
{
	open_renderer((vitr_renderer_desc){ .gpu_budget_bytes = 5 << 20 });
	vitr_model *model = vitr_model_load(scene, write_cards((int[]){ 1024 }, 1), &last_error);
	assert_ok(model);
	ck_assert_int_eq(side_of(model, 0), 512);
	ck_assert_int_gt(covered_pixels(take_picture()), 0);
}
END_TEST

START_TEST(an_upload_goes_in_pieces_of_the_size_asked)
{
	vitr_image noise = noise_image((vitr_size){ 100, 200 }, 1);
	vitr_texture_desc desc = { .pixels = noise.pixels, .width = 100, .height = 200 };
	vitr_texture *texture = keep_texture(vitr_texture_create(renderer, &desc, &last_error));
	free(noise.pixels);
	vitr_levels levels = vitr_levels_plan(texture, VITR_USE_COLOR);
	assert_ok(vitr_levels_make(&levels, NULL, &last_error));
	const size_t piece = (size_t)4 * 100 * 32, *sent = &texture->gpu->stats.uploaded_bytes;
	size_t start = *sent;
	while (!vitr_levels_are_sent(&levels)) {
		size_t before = *sent;
		assert_ok(vitr_levels_send(&levels, piece, &last_error));
		ck_assert_uint_lt(*sent - before, 2 * piece);
	}
	ck_assert_uint_eq(*sent - start, gles2_only ? vitr_texture_bytes(texture) : 80000);
	vitr_levels_release(&levels);
}
END_TEST

/* One card whose u runs from `from` to `to`. `texture` holds that object's members. */
static picture show_card(const char *image, const char *texture, const char *sampler, float from,
			 float to)
{
	clear_scene();
	face_the_cards();
	int places = ADD_FLOATS("VEC3", -1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0);
	int uvs = ADD_FLOATS("VEC2", from, to, to, to, from, from, to, from);
	const char *path = write_model(
		ONE_PRIMITIVE(
			"'mode':5,'material':0,'attributes':{'POSITION':%d,'TEXCOORD_0':%d}") ",'materials':[{'extensions':{'KHR_materials_unlit':{}},'pbrMetallicRoughness':"
											      "{'baseColorTexture':{'index':0}}}],'textures':[{'sampler':0,%s}],'samplers':[{%s}],"
											      "'images':[{'uri':'%s'},{'uri':'absent.png'}]",
		places, uvs, texture, sampler, image);
	assert_ok(vitr_model_load(scene, path, &last_error));
	return take_picture();
}

static void write_image(const vitr_image *image)
{
	vitr_bytes png = encode_png(image, PNG_COLOR_TYPE_RGB, 8, false);
	write_file("image.png", png.data, png.size);
	free(png.data);
}

START_TEST(black_and_white_lines_blur_to_half_the_light)
{
	pixel lines[24][24];
	for (int i = 0; i < 24 * 24; i++)
		lines[i / 24][i % 24] = i % 2 ? (pixel){ 255, 255, 255, 255 } : (pixel){ .a = 255 };
	write_image(&(vitr_image){ (uint8_t *)lines, { 24, 24 } });
	static const char *const samplers[] = { "'minFilter':9984", "'minFilter':9985",
						"'minFilter':9986", "'minFilter':9987" };
	for (size_t i = 0; i < VITR_COUNT(samplers); i++)
		assert_pixel(show_card("image.png", "'source':0", samplers[i], 0, 14), 30, 30,
			     srgb_pixel(0.5, 0.5, 0.5), 2);
}
END_TEST

/* From the definitions in the GLES specification. */
static int wrapped(int mode, double coordinate, int size)
{
	int texel = (int)floor(coordinate * size), phase = (texel + 4 * size) % (2 * size);
	if (mode == 33071)
		return VITR_MIN(VITR_MAX(texel, 0), size - 1);
	return mode == 33648 && phase >= size ? 2 * size - 1 - phase : phase % size;
}

START_TEST(each_wrap_mode_works_on_a_size_that_is_no_power_of_two)
{
	static const int modes[] = { 10497, 33071, 33648 };
	vitr_image noise = noise_image((vitr_size){ 3, 5 }, 7);
	write_image(&noise);
	for (int pair = 0; pair < 9; pair++) {
		int across = modes[pair % 3], down = modes[pair / 3];
		char sampler[96];
		sprintf(sampler, "'wrapS':%d,'wrapT':%d,'magFilter':9728,'minFilter':%d", across,
			down, pair % 2 ? 9728 : 9984);
		picture shown = show_card("image.png", "'source':0", sampler, -2, 2);
		for (int i = 0; i < SIDE * SIDE; i++) {
			int x = i % SIDE, y = i / SIDE;
			pixel texel =
				((const pixel *)
					 noise.pixels)[3 * wrapped(down, (y + 0.5) / 16 - 2, 5) +
						       wrapped(across, (x + 0.5) / 16 - 2, 3)];
			texel.a = 255;
			assert_pixel(shown, x, y, texel, 2);
		}
	}
	free(noise.pixels);
}
END_TEST

START_TEST(a_webp_is_taken_in_place_of_its_fallback)
{
	uint8_t *webp;
	size_t size = WebPEncodeLosslessRGB((uint8_t[]){ 200, 100, 50 }, 1, 1, 3, &webp);
	write_file("image.webp", webp, size);
	WebPFree(webp);
	assert_pixel(show_card("image.webp",
			       "'source':1,'extensions':{'EXT_texture_webp':{'source':0}}", "", 0,
			       1),
		     30, 30, ((pixel){ 200, 100, 50, 255 }), 1);
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = picture_suite("textures");
	add_picture_test(the_largest_are_halved_until_the_budget_holds);
	add_picture_test(a_limit_on_gpu_memory_shrinks_textures_before_it_refuses_them);
	add_picture_test(an_upload_goes_in_pieces_of_the_size_asked);
	add_picture_test(black_and_white_lines_blur_to_half_the_light);
	add_picture_test(each_wrap_mode_works_on_a_size_that_is_no_power_of_two);
	add_picture_test(a_webp_is_taken_in_place_of_its_fallback);
	return suite;
}
