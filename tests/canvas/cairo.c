/* Each scene is drawn by the canvas and by Cairo with Pango, call beside call. */
#include <math.h>
#include <pango/pangocairo.h>
#include <stdlib.h>

#include "canvas/easel.h"
#include "support/pango_leaks.h"

enum { WIDTH = 320, HEIGHT = 240, BLOCK = 16 };

static cairo_t *cr;

static void source(vitr_paint paint)
{
	const vitr_gradient *g = paint.gradient;
	if (!g) {
		cairo_set_source_rgba(cr, paint.color.red, paint.color.green, paint.color.blue,
				      paint.color.alpha);
		return;
	}
	cairo_pattern_t *pattern =
		g->radius > 0 ? cairo_pattern_create_radial(g->x, g->y, 0, g->x, g->y, g->radius)
			      : cairo_pattern_create_linear(g->x, g->y, g->end_x, g->end_y);
	for (const vitr_stop *stop = g->stops; stop < g->stops + g->stop_count; stop++)
		cairo_pattern_add_color_stop_rgba(pattern, stop->offset, stop->color.red,
						  stop->color.green, stop->color.blue,
						  stop->color.alpha);
	cairo_set_source(cr, pattern);
	cairo_pattern_destroy(pattern);
}

static void trace(vitr_rect r, const float radii[4], float inset)
{
	cairo_new_sub_path(cr);
	for (int i = 0; i < 4; i++) {
		double radius = fmax(radii[i] - inset, 0), in = radius + inset;
		cairo_arc(cr, i == 0 || i == 3 ? r.x + in : r.x + r.width - in,
			  i < 2 ? r.y + in : r.y + r.height - in, radius, M_PI_2 * (i + 2),
			  M_PI_2 * (i + 3));
	}
	cairo_close_path(cr);
}

static void box(vitr_rect rect, vitr_box style)
{
	vitr_canvas_box(canvas, rect, &style);
	for (int i = 0; i < 4 && style.radius > 0; i++)
		style.radii[i] = style.radius;
	trace(rect, style.radii, 0);
	source(style.fill);
	cairo_fill(cr);
	trace(rect, style.radii, 0);
	trace(rect, style.radii, style.border_width);
	source(style.border);
	cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
	cairo_fill(cr);
}

static void circle(float x, float y, float radius, vitr_paint paint)
{
	vitr_canvas_circle(canvas, x, y, radius, paint);
	cairo_arc(cr, x, y, radius, 0, 2 * M_PI);
	source(paint);
	cairo_fill(cr);
}

static void stroke_with(const vitr_stroke *stroke, vitr_paint paint)
{
	double dashes[] = { stroke->dashes[0], stroke->dashes[1] };
	cairo_set_line_width(cr, stroke->width);
	cairo_set_line_cap(cr, (cairo_line_cap_t)stroke->cap);
	cairo_set_line_join(cr, (cairo_line_join_t)stroke->join);
	cairo_set_dash(cr, dashes, (int)stroke->dash_count, 0);
	source(paint);
	cairo_stroke(cr);
}

static void label(float x, float y, const char *text, float size, vitr_color color)
{
	vitr_canvas_label(canvas, x, y, text,
			  &(vitr_text_style){ .family = "DejaVu Sans", .size = size }, color);
	PangoLayout *layout = pango_cairo_create_layout(cr);
	PangoFontDescription *font = pango_font_description_from_string("DejaVu Sans");
	cairo_font_options_t *options = cairo_font_options_create();
	cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
	cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
	cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
	pango_cairo_context_set_font_options(pango_layout_get_context(layout), options);
	pango_context_set_round_glyph_positions(pango_layout_get_context(layout), FALSE);
	pango_font_description_set_absolute_size(font, size * PANGO_SCALE);
	pango_layout_set_font_description(layout, font);
	pango_layout_set_text(layout, text, -1);
	source(vitr_solid(color));
	cairo_move_to(cr, x, y);
	/* As outlines, since Cairo 1.16 puts its own glyphs on whole pixels. */
	pango_cairo_layout_line_path(cr, pango_layout_get_line_readonly(layout, 0));
	cairo_set_fill_rule(cr, CAIRO_FILL_RULE_WINDING);
	cairo_fill(cr);
	cairo_font_options_destroy(options);
	pango_font_description_free(font);
	g_object_unref(layout);
}

static void save(float x, float y, float radians, float scale)
{
	vitr_canvas_save(canvas);
	vitr_canvas_translate(canvas, x, y);
	vitr_canvas_rotate(canvas, radians);
	vitr_canvas_scale(canvas, scale, scale);
	cairo_save(cr);
	cairo_translate(cr, x, y);
	cairo_rotate(cr, radians);
	cairo_scale(cr, scale, scale);
}

static void restore(void)
{
	vitr_canvas_restore(canvas);
	cairo_restore(cr);
}

static void clip(vitr_rect rect, float radius)
{
	vitr_canvas_clip(canvas, rect, radius);
	trace(rect, (float[]){ radius, radius, radius, radius }, 0);
	cairo_clip(cr);
}

static void group(float opacity)
{
	vitr_canvas_group(canvas, opacity);
	cairo_push_group(cr);
}

static void end_group(float opacity)
{
	vitr_canvas_restore(canvas);
	cairo_pop_group_to_source(cr);
	cairo_paint_with_alpha(cr, opacity);
}

static void boxes(void)
{
	box(RECT(10, 10, 90, 60), (vitr_box){ .fill = SOLID(0x4cc2ff) });
	box(RECT(110.3F, 10.6F, 90.2F, 60.1F), (vitr_box){ .fill = SOLID(0x3ddc97) });
	box(RECT(215, 10, 90, 60), (vitr_box){ .fill = SOLID(0xffb454), .radius = 30 });
	box(RECT(10, 85, 90, 60),
	    (vitr_box){ SOLID(0x30405a), 12, .border_width = 1, .border = SOLID(0xffffff) });
	box(RECT(110, 85, 90, 60), (vitr_box){ SOLID(0xff6b8b), 6, .border_width = 10,
					       .border = vitr_solid(vitr_rgba(0xffffff, 0.5F)) });
	box(RECT(215, 85, 90, 60),
	    (vitr_box){ SOLID(0x8b98ab), .radii = { 0, 30, 8, 20 }, 3, SOLID(0x4cc2ff) });
	save(160, 195, 0.2F, 1.5F);
	box(RECT(-60, -14, 120, 28),
	    (vitr_box){ .radius = 8, .border_width = 2, .border = SOLID(0xffb454) });
	restore();
	circle(40, 195, 28.4F, SOLID(0xe8edf4));
	circle(290, 195, 2.5F, SOLID(0xe8edf4));
}

static void lines(void)
{
	const float points[][2] = { { 20, 100 }, { 60, 20 }, { 100, 90 }, { 140, 50 } };
	for (int i = 0; i < 3; i++) {
		vitr_stroke stroke = { 9, (vitr_cap)i, (vitr_join)i, .dashes = { 22, 14 },
				       .dash_count = i == 1 ? 2 : 0 };
		vitr_paint paint = vitr_solid(vitr_rgba(0x4cc2ff, i == 2 ? 0.6F : 1));
		save(i == 1 ? 160 : 0, i == 2 ? 120 : 0, 0, 1);
		vitr_canvas_polyline(canvas, (vitr_array){ .data = points, .count = 4 }, &stroke,
				     paint);
		for (int k = 0; k < 4; k++)
			cairo_line_to(cr, points[k][0], points[k][1]);
		stroke_with(&stroke, paint);
		restore();
	}
	vitr_stroke round = { .width = 12, .cap = VITR_CAP_ROUND };
	vitr_canvas_arc(canvas, 240, 175, 50, 2.4F, 4.5F, &round, SOLID(0x3ddc97));
	cairo_arc(cr, 240, 175, 50, 2.4, 6.9);
	stroke_with(&round, SOLID(0x3ddc97));

	vitr_path *star = vitr_path_create(NULL);
	for (int i = 0; i < 5; i++) {
		float x = 240 + 36 * sinf(2.5133F * (float)i),
		      y = 175 - 36 * cosf(2.5133F * (float)i);
		vitr_path_line_to(star, x, y);
		cairo_line_to(cr, x, y);
	}
	vitr_canvas_fill(canvas, star, VITR_FILL_EVEN_ODD, SOLID(0xffb454));
	vitr_path_destroy(star);
	cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
	source(SOLID(0xffb454));
	cairo_fill(cr);
}

static void gradients(void)
{
	const vitr_stop stops[] = { { 0, vitr_rgb(0xff6b8b) },
				    { 0.3F, vitr_rgb(0xffb454) },
				    { 1, vitr_rgb(0x4cc2ff) } };
	const vitr_stop fade[] = { { 0, WHITE }, { 1, vitr_rgba(0xffffff, 0) } };
	vitr_gradient slant = { 30, 20, 130, 90, 0, stops, 3 },
		      round = { 230, 50, 0, 0, 70, stops, 3 };
	vitr_gradient glow = { .radius = 40, .stops = fade, .stop_count = 2 },
		      across = { -50, 0, 50, 0, 0, stops, 3 };
	box(RECT(10, 10, 140, 100), (vitr_box){ .fill.gradient = &slant, .radius = 16 });
	box(RECT(170, 10, 140, 100), (vitr_box){ .fill.gradient = &round });
	save(80, 175, 0, 1.2F);
	circle(0, 0, 45, (vitr_paint){ .gradient = &glow });
	restore();
	save(235, 175, -0.5F, 1);
	box(RECT(-55, -28, 110, 56),
	    (vitr_box){ .radius = 20, .border_width = 8, .border.gradient = &across });
	restore();
}

static void clips(void)
{
	save(0, 0, 0, 1);
	clip(RECT(10, 10, 140, 220), 40);
	for (int i = 0; i < 12; i++)
		box(RECT(0, 20 * (float)i, 200, 14), (vitr_box){ .fill = SOLID(0x4cc2ff) });
	save(110, 120, 0.6F, 1);
	clip(RECT(-50, -70, 100, 140), 0);
	circle(0, 0, 75, vitr_solid(vitr_rgba(0xff6b8b, 0.8F)));
	restore();
	restore();
	save(0, 0, 0, 1);
	clip(RECT(180, 20, 120.5F, 90), 0);
	circle(240, 65, 66, SOLID(0x3ddc97));
	restore();
	save(0, 0, 0, 1);
	clip(RECT(190, 125, 100, 100), 50);
	box(RECT(0, 0, WIDTH, HEIGHT), (vitr_box){ .fill = SOLID(0xffb454) });
	label(180, 190, "Clipped", 40, BLACK);
	restore();
}

static void groups(void)
{
	box(RECT(0, 100, WIDTH, 30), (vitr_box){ .fill = SOLID(0xe8edf4) });
	group(0.6F);
	circle(90, 110, 70, SOLID(0xff6b8b));
	circle(160, 110, 70, SOLID(0x4cc2ff));
	group(0.5F);
	box(RECT(150, 60, 120, 120), (vitr_box){ .fill = SOLID(0xffb454), .radius = 10 });
	circle(260, 170, 45, SOLID(0x3ddc97));
	end_group(0.5F);
	end_group(0.6F);
}

static void small_text(void)
{
	label(10, 20, "The quick brown fox, 0123456789 at ten pixels", 10, WHITE);
	label(10.5F, 44, "AVATAR office: kerning, ligatures", 14, WHITE);
	label(10, 80, "Boiler 71.3 °C", 28, vitr_rgb(0xffb454));
	label(10, 120, "שלום 42 עולם", 24, vitr_rgb(0x4cc2ff));
	save(10, 200, 0, 2);
	label(0, 0, "Scaled", 30, vitr_rgba(0x3ddc97, 0.8F));
	restore();
}

static void large_text(void)
{
	label(-40, 330, "g", 600, WHITE);
}

static const struct {
	const char *name;
	void (*draw)(void);
	double tolerance; /* for the worst block's mean difference, in levels */
} scenes[] = {
	{ "boxes", boxes, 3 },		 { "lines", lines, 2 },	  { "gradients", gradients, 2 },
	{ "clips", clips, 5 },		 { "groups", groups, 2 }, { "text", small_text, 10 },
	{ "large-text", large_text, 6 },
};

static double worst_block(picture ours, picture theirs, int shift_x, int shift_y)
{
	double worst = 0;
	for (int top = 0; top + BLOCK < HEIGHT; top += BLOCK / 2) {
		for (int left = 0; left + BLOCK < WIDTH; left += BLOCK / 2) {
			int sum = 0;
			for (int i = 0; i < BLOCK * BLOCK; i++) {
				int at = (top + i / BLOCK) * WIDTH + left + i % BLOCK;
				sum += pixel_distance(ours.pixels[at + shift_y * WIDTH + shift_x],
						      theirs.pixels[at]);
			}
			worst = fmax(worst, (double)sum / (BLOCK * BLOCK));
		}
	}
	return worst;
}

START_TEST(the_canvas_agrees_with_cairo_and_a_shifted_picture_does_not)
{
	open_easel(WIDTH, HEIGHT);
	cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
	cr = cairo_create(surface);
	vitr_canvas_begin(canvas, vitr_rgb(0x0e131b));
	source(SOLID(0x0e131b));
	cairo_paint(cr);
	scenes[_i].draw();
	picture ours = finish_frame();
	cairo_surface_flush(surface);
	picture theirs = { WIDTH, HEIGHT, (pixel *)cairo_image_surface_get_data(surface) };
	for (pixel *p = theirs.pixels; p < theirs.pixels + (size_t)WIDTH * HEIGHT; p++)
		*p = (pixel){ p->b, p->g, p->r, p->a };
	keep_for_viewing(ours, scenes[_i].name);
	char name[32];
	snprintf(name, sizeof(name), "%s-cairo", scenes[_i].name);
	keep_for_viewing(theirs, name);

	double tolerance = scenes[_i].tolerance, error = worst_block(ours, theirs, 0, 0);
	ck_assert_msg(error <= tolerance, "%s is off by %.2f", scenes[_i].name, error);
	ck_assert_double_gt(worst_block(ours, theirs, 1, 0), 2 * tolerance);
	ck_assert_double_gt(worst_block(ours, theirs, 0, 1), 2 * tolerance);
	cairo_destroy(cr);
	cairo_surface_destroy(surface);
	close_easel();
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = picture_suite("canvas and Cairo");
	add_picture_loop(the_canvas_agrees_with_cairo_and_a_shifted_picture_does_not,
			 sizeof(scenes) / sizeof(scenes[0]));
	return suite;
}
