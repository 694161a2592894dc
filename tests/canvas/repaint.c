/* After any sequence of changes, the partly repainted picture equals a full repaint. */
#include <stdio.h>

#include "canvas/canvas.h"
#include "canvas/easel.h"
#include "gpu/texture.h"
#include "support/random.h"

enum { WIDTH = 480, HEIGHT = 360 };
enum { THINGS = 40, KINDS = 11, STEPS = 40, PANELS = 9, ON_A_PANEL = 4 };

/*
 * Against another atlas, a turned glyph that a clip cuts has its UVs rounded to other steps: 1/64
 * and 1/128 of a texel here, which is 2 + 1 levels, and the filter rounds one more.
 */
enum { FILTER_LEVELS = 4 };

static vitr_texture *texture;

static bool is_llvmpipe(void)
{
	return strncmp(vitr_renderer_get_info(renderer).gpu, "llvmpipe", 8) == 0;
}

/*
 * softpipe blends in floats, and rounds a tile to bytes only when another takes its place in a
 * cache, so its last bit follows the order of all the draws. Up to 320 pixels wide, none does.
 */
static vitr_size picture_size(void)
{
	return is_llvmpipe() ? (vitr_size){ WIDTH, HEIGHT } : (vitr_size){ 320, 304 };
}

/*
 * llvmpipe must give equal bytes. softpipe blends over a wipe's float, which can be a last bit away
 * from a clear's, and so tip a value that lies halfway between two levels.
 */
static void assert_same_but_for_ties(picture repainted, picture whole, int step)
{
	int most_ties = is_llvmpipe() ? 0 : 8;
	int ties = 0, distance = picture_distance(repainted, whole);
	for (int i = 0; distance > 0 && i < whole.width * whole.height; i++)
		ties += pixel_distance(repainted.pixels[i], whole.pixels[i]) > 0;
	ck_assert_msg(distance <= 1 && ties <= most_ties, "step %d: %d pixels are off by up to %d",
		      step, ties, distance);
}

static float between(uint64_t *seed, float low, float high)
{
	return (float)random_between(seed, low, high);
}

static void draw_figure(vitr_canvas *on, uint64_t *seed)
{
	vitr_color color = vitr_rgba((uint32_t)random_bits(seed), random_bits(seed) & 1 ? 1 : 0.6F);
	const vitr_stop stops[] = { { 0, color },
				    { 1, vitr_rgba((uint32_t)random_bits(seed), 0.8F) } };
	vitr_gradient gradient = { 0, 0, 30, 20, random_bits(seed) & 1 ? 30.0F : 0, stops, 2 };
	vitr_paint paint = { color, random_bits(seed) % 4 ? NULL : &gradient };
	vitr_rect rect = { -10, -10, (float)(5 + random_bits(seed) % 50), between(seed, 5, 40) };
	float points[5][2];
	for (int i = 0; i < 10; i++)
		points[i / 2][i % 2] = between(seed, -25, 25);
	char text[16];
	snprintf(text, sizeof(text), "jÅ%.1f", between(seed, 0, 99));
	const vitr_canvas_vertex corners[] = { { { 0, 0, 1 }, .color = { 200, 0, 0, 255 } },
					       { { 60, 10, 2 }, .color = { 0, 90, 0, 90 } },
					       { { 5, 30, 1 }, .color = { 0, 0, 255, 255 } } };

	switch (random_bits(seed) % KINDS) {
	case 0:
		vitr_canvas_rect(on, rect, paint);
		break;
	case 1:
		vitr_canvas_box(
			on, rect,
			&(vitr_box){ paint, 6, .border_width = 2, .border = SOLID(0xffffff) });
		break;
	case 2:
		vitr_canvas_box(on, rect,
				&(vitr_box){ .radius = 8,
					     .shadow = { 2, 3, between(seed, 0, 14), 1, color } });
		break;
	case 3:
		vitr_canvas_circle(on, 0, 0, rect.height, paint);
		break;
	case 4:
		vitr_canvas_polyline(on, (vitr_array){ .data = points, .count = 5 },
				     &(vitr_stroke){ .width = between(seed, 0.3F, 6) }, paint);
		break;
	case 5:
		vitr_canvas_arc(on, 0, 0, 20, 1, rect.height / 8,
				&(vitr_stroke){ .width = 5, .cap = VITR_CAP_ROUND }, paint);
		break;
	case 6:
		vitr_canvas_texture(
			on, rect, texture,
			&(vitr_image_style){ .radius = (float)(random_bits(seed) % 2 * 5) });
		break;
	case 7:
		vitr_canvas_triangles(
			on, &(vitr_canvas_mesh){ .vertices = corners, .vertex_count = 3 });
		break;
	default:
		vitr_canvas_label(on, 0, 0, text,
				  &(vitr_text_style){ .size = between(seed, 9, 40) }, color);
	}
}

/* A thing is a place, a way of drawing and one or two figures, each from a seed of its own. */
typedef struct thing {
	uint64_t place, manner, figure;
} thing;

static void draw_thing(vitr_canvas *on, thing seeds)
{
	uint64_t manner = random_bits(&seeds.manner) % 12;
	vitr_size size = picture_size();
	float x = between(&seeds.place, -20, (float)size.width + 20),
	      y = between(&seeds.place, -20, (float)size.height + 20);
	vitr_canvas_group(on, manner < 2 ? between(&seeds.manner, 0, 1) : 1);
	vitr_canvas_translate(on, manner % 2 ? x : (float)(int)x, manner % 2 ? y : (float)(int)y);
	if (manner == 2)
		vitr_canvas_rotate(on, between(&seeds.manner, 0, 6));
	if (manner == 3)
		vitr_canvas_scale(on, between(&seeds.manner, 0.4F, 2),
				  between(&seeds.manner, -2, 2));
	if (manner == 4)
		vitr_canvas_tilt(on, between(&seeds.manner, -1, 1), between(&seeds.manner, -1, 1),
				 120);
	if (manner == 5 || manner == 6)
		vitr_canvas_clip(on, RECT(-8, -12, 40, 30), manner == 5 ? 12 : 0);
	draw_figure(on, &seeds.figure);
	vitr_canvas_group(on, manner == 0 ? 0.5F : 1);
	if (manner < 4)
		draw_figure(on, &seeds.figure);
	vitr_canvas_restore(on);
	vitr_canvas_restore(on);
}

static void describe(vitr_canvas *on, const thing *things, size_t count, vitr_color background)
{
	vitr_canvas_begin(on, background);
	for (size_t i = 0; i < count; i++)
		draw_thing(on, things[i]);
	assert_ok(vitr_canvas_end(on, &last_error));
}

static void change(thing *things, size_t *count, uint64_t *seed)
{
	thing *one = &things[random_bits(seed) % *count],
	      *other = &things[random_bits(seed) % *count];
	thing old = *one;
	switch (random_bits(seed) % 7) {
	case 0:
		one->place++;
		break;
	case 1:
		one->manner++;
		break;
	case 2:
		*one = *other, *other = old;
		break;
	case 3:
		memmove(one, one + 1, (size_t)(things + --*count - one) * sizeof(thing));
		break;
	case 4:
		memmove(one + 1, one, (size_t)(things + (*count)++ - one) * sizeof(thing));
		one->figure += random_bits(seed) % 2;
		break;
	case 5:
		assert_ok(vitr_texture_update(
			texture, &(vitr_texture_patch){ (uint8_t *)seed, .width = 2, .height = 1 },
			&last_error));
		break;
	default:
		one->figure++;
	}
}

START_TEST(a_partial_repaint_equals_a_full_one)
{
	uint64_t seed = (uint64_t)_i + 1;
	int turn = _i % 4 * 90;
	vitr_size size = picture_size();
	vitr_renderer_desc desc = { .output = { .width = turn % 180 ? size.height : size.width,
						.height = turn % 180 ? size.width : size.height,
						.rotation_degrees = turn } };
	/* A second reference is made anew for each picture, and so shares no cache. */
	vitr_canvas_desc canvas_desc = { .atlas_limit = _i % 2 ? 512 : 0 };
	open_easel_as(desc, &canvas_desc);
	canvas_desc.fonts = vitr_canvas_get_fonts(canvas);
	desc.output.headless = true;
	desc.gles2_only = gles2_only;
	desc.quality = VITR_QUALITY_LOW;
	vitr_renderer *other = vitr_renderer_create(&desc, &last_error);
	assert_ok(other);
	uint8_t texels[4 * 4];
	memset(texels, 200, sizeof(texels));
	vitr_texture_desc texture_desc = { .pixels = texels, .width = 2, .height = 2 };
	vitr_texture *own = texture =
		keep_texture(vitr_texture_create(renderer, &texture_desc, &last_error));
	static pixel full[WIDTH * HEIGHT];

	thing things[THINGS + 3 * STEPS];
	size_t count = THINGS, partial_frames = 0;
	for (size_t i = 0; i < count; i++)
		things[i] = (thing){ random_bits(&seed), random_bits(&seed), random_bits(&seed) };
	vitr_color background = vitr_rgba(0x203040, _i % 3 ? 1 : 0.5F);
	for (int step = 0; step < STEPS; step++) {
		/* Several frames may be described for one that is drawn. */
		for (uint64_t changes = 1 + random_bits(&seed) % 3; changes > 0; changes--) {
			change(things, &count, &seed);
			describe(canvas, things, count, background);
		}
		unsigned builds = canvas->build.painter.atlas.builds;
		picture repainted = redraw();
		partial_frames += !canvas->build.plan.clears;
		/* Showing the scene in between leaves nothing of the canvas to keep. */
		assert_ok(vitr_renderer_draw(renderer, scene, &last_error));
		picture whole = redraw();
		ck_assert(canvas->build.plan.clears);
		bool evicted = canvas->build.painter.atlas.builds <= builds + 1;
		if (evicted)
			ck_assert_int_le(picture_distance(repainted, whole), FILTER_LEVELS);
		else
			assert_same_but_for_ties(repainted, whole, step);

		texture_desc.pixels = own->source;
		texture = vitr_texture_create(other, &texture_desc, &last_error);
		assert_ok(vitr_texture_update(
			texture, &(vitr_texture_patch){ .pixels = own->source }, &last_error));
		vitr_canvas *fresh = vitr_canvas_create(other, &canvas_desc, &last_error);
		describe(fresh, things, count, background);
		assert_ok(vitr_renderer_draw_canvas(other, fresh, &last_error));
		assert_ok(vitr_renderer_read_pixels(other, (uint8_t *)full, &last_error));
		vitr_canvas_destroy(fresh);
		vitr_texture_destroy(texture);
		texture = own;

		keep_for_viewing(repainted, "repaint");
		int distance = picture_distance(
			repainted, (picture){ repainted.width, repainted.height, full });
		ck_assert_msg(distance <= FILTER_LEVELS, "step %d is off by %d", step, distance);
	}
	ck_assert_uint_gt(partial_frames, STEPS * 3 / 4);
	vitr_renderer_destroy(other);
	close_easel();
}
END_TEST

/* Panels of every kind that a patch may lie in, across or beside, each with small things on it. */
static void describe_panels(const thing *things, vitr_color background)
{
	vitr_canvas_begin(canvas, background);
	for (uint64_t i = 0; i < PANELS; i++) {
		uint64_t seed = things[PANELS * ON_A_PANEL].manner + i, column = i % 3, row = i / 3;
		vitr_rect rect = { 2, 2, 100, 96 };
		vitr_box box = { vitr_solid(vitr_rgba(0x405060 + 0x1000 * (uint32_t)i,
						      i % 4 ? 1 : 0.6F)),
				 (float)(i % 3 * 14), .border_width = (float)(i % 2 * i),
				 .border = SOLID(0x8090a0) };
		vitr_canvas_save(canvas);
		vitr_canvas_translate(canvas, 106 * (float)column + (i > 5 ? 0.4F : 0),
				      100 * (float)row);
		if (i == 4 || i == 5)
			vitr_canvas_clip(canvas, RECT(10, 10, 80, 80), i == 4 ? 20 : 0);
		vitr_canvas_box(canvas, rect, &box);
		vitr_canvas_rect(canvas, RECT(0, 50, 104, 1),
				 vitr_solid(vitr_rgba(0xffffff, 0.3F)));
		for (const thing *t = things + i * ON_A_PANEL; t < things + (i + 1) * ON_A_PANEL;
		     t++) {
			uint64_t figure = t->figure;
			float x = between(&seed, 5, 95), y = between(&seed, 5, 95);
			vitr_canvas_group(canvas, t->manner % 8 ? 1 : 0.7F);
			vitr_canvas_translate(canvas, x, y);
			vitr_canvas_scale(canvas, 0.25F, 0.25F);
			draw_figure(canvas, &figure);
			vitr_canvas_restore(canvas);
		}
		vitr_canvas_restore(canvas);
	}
}

START_TEST(many_small_changes_are_patched_with_no_seam)
{
	uint64_t seed = (uint64_t)_i + 1;
	open_easel(picture_size().width, picture_size().height);
	texture = keep_texture(vitr_texture_create(
		renderer,
		&(vitr_texture_desc){
			.pixels = (uint8_t[]){ 9, 99, 200, 255 }, .width = 1, .height = 1 },
		&last_error));
	thing things[PANELS * ON_A_PANEL + 1];
	for (size_t i = 0; i < VITR_COUNT(things); i++)
		things[i] = (thing){ 0, random_bits(&seed), random_bits(&seed) };
	vitr_color background = vitr_rgba(0x203040, _i ? 1 : 0.5F);
	const vitr_repaint_plan *plan = &canvas->build.plan;
	int patched_frames = 0;
	for (int step = 0; step < STEPS / 2; step++) {
		for (int i = 0; i < 12; i++)
			things[random_bits(&seed) % (VITR_COUNT(things) - 1)].figure++;
		describe_panels(things, background);
		picture repainted = finish_frame();
		patched_frames += plan->zones[plan->zone_count - 1].end > plan->zone_count;
		vitr_canvas_repaint(canvas);
		keep_for_viewing(repainted, "patches");
		assert_same_but_for_ties(repainted, redraw(), step);
	}
	ck_assert_int_gt(patched_frames, STEPS / 4);
	close_easel();
}
END_TEST

static void describe_reading(const char *text, int manner, int shift)
{
	vitr_text_style style = { .size = manner == 1 ? 130 : 30, .italic = manner == 2 };
	vitr_canvas_begin(canvas, vitr_rgb(0x203040));
	vitr_canvas_save(canvas);
	if (manner == 2)
		vitr_canvas_scale(canvas, 1.7F, 0.6F);
	if (manner == 3)
		vitr_canvas_clip(canvas, RECT(0, 0, (float)(40 + 9 * shift), HEIGHT), 0);
	vitr_canvas_label(canvas, 10.3F, 150, text, &style,
			  manner == 4 && shift % 2 ? BLACK : WHITE);
	vitr_canvas_restore(canvas);
}

START_TEST(a_text_repaints_the_glyphs_that_change)
{
	static const char *const texts[] = { "12:00:08",  "12:00:09", "12:00:1",   "12:00:1fj",
					     "Å2:00:1fj", "Å2 00:1f", "Å2 00:1f ", "AVA" };
	open_easel(picture_size().width, picture_size().height);
	for (int manner = 0; manner < 5; manner++) {
		for (int i = 0; i < (int)VITR_COUNT(texts); i++) {
			describe_reading(texts[i], manner, i);
			picture repainted = finish_frame();
			if (manner == 0 && i == 1)
				ck_assert_int_lt(canvas->build.plan.zones[0].area.width, 35);
			vitr_canvas_repaint(canvas);
			assert_same_but_for_ties(repainted, redraw(), 10 * manner + i);
		}
	}
	close_easel();
}
END_TEST

/* Returns the pixels that were repainted. The frame is then checked against a full repaint. */
static int change_cells(int every, int step)
{
	enum { COLUMNS = 19, CELLS = 380 };
	vitr_canvas_begin(canvas, vitr_rgb(0x203040));
	for (int i = 0; i < CELLS; i++) {
		int column = i % COLUMNS, row = i / COLUMNS;
		vitr_canvas_circle(canvas, (float)(20 + 40 * column), (float)(20 + 40 * row), 4,
				   i % every == 0 && step % 2 ? SOLID(0xffffff) : SOLID(0xff8000));
	}
	picture repainted = finish_frame();
	const vitr_repaint_plan *plan = &canvas->build.plan;
	int pixels = 0;
	for (unsigned i = 0; i < plan->zones[plan->zone_count - 1].end; i++)
		pixels += vitr_area_pixels(plan->patches[i].area);
	vitr_canvas_repaint(canvas);
	ck_assert_int_le(picture_distance(repainted, redraw()), is_llvmpipe() ? 0 : 1);
	return pixels;
}

START_TEST(hundreds_of_changes_stay_apart_and_more_are_joined)
{
	open_easel(800, 800);
	change_cells(1, 0);
	ck_assert_int_le(change_cells(2, 1), 190 * 12 * 12);
	change_cells(1, 2);
	change_cells(1, 3);
	close_easel();
}
END_TEST

/* Draws the frame in hand with no scissor, and then takes it away by a partial repaint. */
static void assert_it_leaves_nothing(void)
{
	finish_frame();
	vitr_canvas_repaint(canvas);
	ck_assert_int_gt(covered_pixels(redraw()), 0);
	vitr_canvas_begin(canvas, vitr_rgba(0, 0));
	ck_assert_int_eq(covered_pixels(finish_frame()), 0);
}

START_TEST(a_sharply_skewed_clip_leaves_nothing_behind)
{
	open_easel(400, 300);
	vitr_canvas_begin(canvas, vitr_rgba(0, 0));
	vitr_canvas_transform(canvas, (float[]){ 1, 20, 100, 0, 1, 100.3F, 0, 0, 1 });
	vitr_canvas_clip(canvas, RECT(0, 0, 50, 6), 0);
	vitr_canvas_rect(canvas, RECT(-40, -2, 130, 10), SOLID(0xffffff));
	assert_it_leaves_nothing();
	close_easel();
}
END_TEST

START_TEST(a_stretched_glyph_leaves_nothing_behind)
{
	open_easel_as((vitr_renderer_desc){ .output = { .width = 600, .height = 600 } },
		      &(vitr_canvas_desc){ .atlas_limit = 256 });
	for (int size = 1200; size < 2000; size += 170) {
		vitr_canvas_begin(canvas, vitr_rgba(0, 0));
		vitr_canvas_label(canvas, 20, 450, ".", &(vitr_text_style){ .size = (float)size },
				  WHITE);
		assert_it_leaves_nothing();
	}
	close_easel();
}
END_TEST

START_TEST(an_old_buffer_catches_up_or_is_repainted_whole)
{
	vitr_damage_log history = { .next = 0 };
	vitr_size size = { 1000, 1000 };
	for (int i = 1; i <= 20; i++)
		vitr_damage_log_add(&history, (uint64_t)i,
				    &(vitr_areas){ { { 40 * i, 0, 10, 10 } }, .count = 1 });
	ck_assert_uint_eq(vitr_damage_log_since(&history, 20, size).count, 0);
	vitr_areas two = vitr_damage_log_since(&history, 18, size);
	ck_assert_uint_eq(two.count, 2);
	vitr_area both = vitr_area_join(two.list[0], two.list[1]);
	ck_assert_mem_eq(&both, (&(vitr_area){ 760, 0, 50, 10 }), sizeof(vitr_area));
	ck_assert_int_eq(vitr_damage_log_since(&history, 4, size).list[0].height, 10);
	ck_assert_int_eq(vitr_damage_log_since(&history, 3, size).list[0].height, 1000);
	ck_assert_int_eq(vitr_damage_log_since(&history, 0, size).list[0].height, 1000);
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = picture_suite("canvas repaint");
	if (runs_natively(a_partial_repaint_equals_a_full_one, "a driver other than virgl"))
		add_picture_loop(a_partial_repaint_equals_a_full_one, 4);
	add_picture_loop(many_small_changes_are_patched_with_no_seam, 2);
	add_picture_test(a_text_repaints_the_glyphs_that_change);
	add_picture_test(hundreds_of_changes_stay_apart_and_more_are_joined);
	add_picture_test(a_sharply_skewed_clip_leaves_nothing_behind);
	add_picture_test(a_stretched_glyph_leaves_nothing_behind);
	add_picture_test(an_old_buffer_catches_up_or_is_repainted_whole);
	return suite;
}
