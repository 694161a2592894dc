/* Textures that a scene is drawn into. */
#include "shadows/set.h"

#define ORANGE ((pixel){ 255, 137, 0, 255 })

static vitr_node *mark;

/* Of a scene with an orange mark over its top left quarter, on half-clear blue. */
static vitr_texture *drawn_texture(void)
{
	vitr_look look = plain_look();
	memcpy(look.background_color, (float[]){ 0, 0, 1, 0.4F }, sizeof(look.background_color));
	set_look(look);
	mark = add_node(mesh_of(square()), paint(1, 0.25F, 0), placed(-1, 1, 0, 1));
	look_straight();
	vitr_texture_desc desc = { .scene = scene, .width = SIDE, .height = SIDE };
	vitr_texture *texture = keep_texture(vitr_texture_create(renderer, &desc, &last_error));
	clear_scene();
	return texture;
}

static vitr_material *material_with(vitr_texture *texture)
{
	vitr_material_desc desc = unlit(1, 1, 1);
	desc.alpha = VITR_ALPHA_BLEND;
	desc.maps[VITR_MAP_BASE_COLOR].texture = texture;
	return material_of(desc);
}

static void assert_mark_at(picture image, int left)
{
	for (int y = 0; y < SIDE; y++) {
		for (int x = 0; x < SIDE; x++) {
			bool marked = x >= left && x < left + SIDE / 2 && y < SIDE / 2;
			assert_pixel(image, x, y, marked ? ORANGE : ((pixel){ 0, 0, 102, 102 }), 1);
		}
	}
}

static picture dispatched_picture(void)
{
	static pixel pixels[SIDE * SIDE];
	assert_ok(vitr_renderer_dispatch(renderer, 0, &last_error));
	assert_ok(vitr_renderer_read_pixels(renderer, (uint8_t *)pixels, &last_error));
	return (picture){ SIDE, SIDE, pixels };
}

START_TEST(a_material_shows_it_and_follows_it)
{
	vitr_texture *texture = drawn_texture();
	add_node(mesh_of(square()), material_with(texture), VITR_IDENTITY);
	look_straight();
	assert_mark_at(take_picture(), 0);
	ck_assert_uint_eq(draw_frame().draws, 1);

	assert_ok(vitr_output_show_scene(vitr_renderer_get_output(renderer), scene, &last_error));
	vitr_node_set_transform(mark, placed(1, 1, 0, 1).m);
	assert_mark_at(dispatched_picture(), SIDE / 2);

	/* From afar, its mipmaps give the mean. */
	set_camera((vitr_camera){ { 1, 1, 10 }, { 1, 1, 0 }, .orthographic_height = 2 * SIDE });
	pixel middle = pixel_at(take_picture(), SIDE / 2 - 1, SIDE / 2);
	ck_assert_double_eq_tol(middle.a, (255 + 3 * 102) / 4.0, 2);
}
END_TEST

START_TEST(a_canvas_shows_it_and_follows_it)
{
	vitr_texture *texture = drawn_texture();
	vitr_canvas *canvas = vitr_canvas_create(renderer, NULL, &last_error);
	assert_ok(canvas);
	vitr_canvas_begin(canvas, (vitr_color){ 0 });
	vitr_canvas_texture(canvas, (vitr_rect){ 0, 0, SIDE, SIDE }, texture, NULL);
	assert_ok(vitr_canvas_end(canvas, &last_error));
	assert_ok(vitr_output_show_canvas(vitr_renderer_get_output(renderer), canvas, &last_error));
	vitr_canvas_destroy(canvas);
	assert_mark_at(dispatched_picture(), 0);
	vitr_node_set_transform(mark, placed(1, 1, 0, 1).m);
	assert_mark_at(dispatched_picture(), SIDE / 2);
}
END_TEST

START_TEST(a_scene_cannot_show_its_own)
{
	vitr_texture_desc desc = { .scene = scene, .width = 8, .height = 8 };
	vitr_texture *texture = keep_texture(vitr_texture_create(renderer, &desc, &last_error));
	vitr_node *screen = add_node(mesh_of(square()), material_with(texture), VITR_IDENTITY);
	assert_refused(vitr_renderer_draw(renderer, scene, &last_error),
		       "a scene shows a texture that is drawn from that same scene");
	vitr_node_destroy(screen);
	draw_frame();

	desc.height = 0;
	assert_refused(vitr_texture_create(renderer, &desc, &last_error), "the size is 8x0");
	assert_refused(vitr_texture_update(texture,
					   &(vitr_texture_patch){ .pixels = (uint8_t[256]){ 0 } },
					   &last_error),
		       "made from pixels");
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = set_suite("drawn");
	add_picture_test(a_material_shows_it_and_follows_it);
	add_picture_test(a_canvas_shows_it_and_follows_it);
	add_picture_test(a_scene_cannot_show_its_own);
	return suite;
}
