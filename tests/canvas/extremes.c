/* Numbers that are finite but absurd, as a faulty sensor gives. Best run under UBSan. */
#include <float.h>
#include <math.h>

#include "canvas/easel.h"
#include "support/random.h"

enum { FRAMES = 400 };

static uint64_t seed;

static float wild(void)
{
	static const float sizes[] = { 0,     1e-40F, 1e-20F, 1e-7F, 0.01F, 1,	   3000,
				       16384, 7e4F,   3e9F,   1e13F, 1e19F, 1e30F, FLT_MAX / 4 };
	if (random_bits(&seed) % 4)
		return (float)random_between(&seed, 0, 64);
	float size = sizes[random_bits(&seed) % (sizeof(sizes) / sizeof(sizes[0]))];
	return random_bits(&seed) % 3 ? size : -size;
}

static void move_wildly(const float *n)
{
	switch (random_bits(&seed) % 8) {
	case 0:
		vitr_canvas_translate(canvas, n[0], n[1]);
		break;
	case 1:
		vitr_canvas_scale(canvas, n[0], n[random_bits(&seed) % 2]);
		break;
	case 2:
		vitr_canvas_rotate(canvas, n[0]);
		break;
	case 3:
		vitr_canvas_tilt(canvas, n[0], n[1], n[2]);
		break;
	case 4:
		vitr_canvas_transform(canvas, n);
		break;
	case 5:
		vitr_canvas_clip(canvas, RECT(n[0], n[1], n[2], n[3]), n[4]);
		break;
	default:
		break;
	}
}

static void draw_wildly(const float *n, vitr_texture *texture)
{
	const vitr_stop stops[] = { { 0, WHITE }, { 1, vitr_rgba(0xff0000, 0.5F) } };
	vitr_gradient gradient = { n[4], n[5], n[6], n[7], n[8] - 32, stops, 2 };
	vitr_paint paint = { WHITE, random_bits(&seed) % 3 ? NULL : &gradient };
	vitr_rect rect = { n[0], n[1], n[2], n[3] };
	const vitr_canvas_vertex corners[] = { { { n[0], n[1], n[2] }, .color = { 9, 9, 9, 9 } },
					       { { n[3], n[4], n[5] }, .color = { 0, 0, 0, 255 } },
					       { { n[6], n[7], n[8] }, .color = { 0 } } };
	switch (random_bits(&seed) % 8) {
	case 0:
		vitr_canvas_box(
			canvas, rect,
			&(vitr_box){ paint, n[4], .shadow = { n[5], n[6], n[7], n[8], WHITE } });
		break;
	case 1:
		vitr_canvas_box(canvas, rect,
				&(vitr_box){ .radii = { n[4], n[5], n[6], n[7] }, n[8], paint });
		break;
	case 2:
		vitr_canvas_circle(canvas, n[0], n[1], n[2], paint);
		break;
	case 3:
		vitr_canvas_arc(canvas, n[0], n[1], n[2], n[3], n[4],
				&(vitr_stroke){ .width = n[5], .cap = VITR_CAP_ROUND }, paint);
		break;
	case 4:
		vitr_canvas_polyline(canvas, (vitr_array){ .data = n, .count = 4 },
				     &(vitr_stroke){ .width = n[8] }, paint);
		break;
	case 5:
		vitr_canvas_label(canvas, n[0], n[1], "8g",
				  &(vitr_text_style){ .size = fminf(fabsf(n[2]), 900) }, WHITE);
		break;
	case 6:
		vitr_canvas_texture(canvas, rect, texture, &(vitr_image_style){ .radius = n[4] });
		break;
	default:
		vitr_canvas_triangles(
			canvas, &(vitr_canvas_mesh){ .vertices = corners, .vertex_count = 3 });
	}
}

static void describe_wildly(vitr_texture *texture)
{
	vitr_canvas_begin(canvas, vitr_rgba(0, 0));
	float numbers[3][9];
	for (int i = 0; i < 27; i++)
		numbers[i / 9][i % 9] = wild();
	vitr_canvas_group(canvas, random_bits(&seed) % 8 ? 1 : 0.5F);
	move_wildly(numbers[0]);
	move_wildly(numbers[1]);
	draw_wildly(numbers[2], texture);
	vitr_canvas_restore(canvas);
}

START_TEST(an_absurd_frame_is_refused_or_drawn_and_leaves_no_trace)
{
	open_easel_as((vitr_renderer_desc){ .output = { .width = 200, .height = 200 } },
		      &(vitr_canvas_desc){ .atlas_limit = 256 });
	vitr_texture_desc desc = { .pixels = (uint8_t[]){ 1, 2, 3, 255 }, .width = 1, .height = 1 };
	vitr_texture *texture = keep_texture(vitr_texture_create(renderer, &desc, &last_error));
	int drawn = 0;
	for (int frame = 0; frame < FRAMES; frame++) {
		seed = (uint64_t)frame + (gles2_only ? 1000000 : 1);
		describe_wildly(texture);
		if (!vitr_canvas_end(canvas, &last_error)) {
			ck_assert_int_eq(last_error.code, VITR_ERROR_INPUT);
			continue;
		}
		/* With no scissor, so that ink outside the bounds is drawn, and then stays. */
		vitr_canvas_repaint(canvas);
		redraw();
		drawn++;
		vitr_canvas_begin(canvas, vitr_rgba(0, 0));
		int left = covered_pixels(finish_frame());
		ck_assert_msg(left == 0, "frame %d left %d pixels", frame, left);
	}
	ck_assert_int_gt(drawn, FRAMES / 2);
	close_easel();
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = picture_suite("canvas extremes");
	add_picture_test(an_absurd_frame_is_refused_or_drawn_and_leaves_no_trace);
	return suite;
}
