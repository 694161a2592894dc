/* Emitters, beside places, sizes and colours that the test works out. */
#include "scene/props.h"
#include "support/allocations.h"
#include "support/random.h"

#define PIXEL (2.0 / SIDE) /* in the straight view */

static vitr_node *holder;

/* A white square of 8 pixels, born each 100 s: so one at a time, whose age is the time. */
static vitr_emitter_desc tile(void)
{
	return (vitr_emitter_desc){ .rate = 0.01,
				    .life_seconds = 4,
				    .sizes = { 8 * PIXEL },
				    .size_count = 1,
				    .texture = texture_of(&WHITE, 1, 1) };
}

static vitr_emitter_desc fountain(double rate)
{
	return (vitr_emitter_desc){ rate,
				    2,
				    0.5,
				    { 0, -0.8, 0 },
				    .radius = 0.1,
				    .velocity = { 0, 1.8, 0 },
				    .spread_degrees = 30,
				    .gravity = { 0, -1.2, 0 },
				    .sway = 0.2,
				    .sizes = { 0.1 },
				    .size_count = 1,
				    .colors = { { 1, 0, 0, 1 }, { 0, 0, 1, 1 } },
				    .color_count = 2,
				    .spin_degrees = 90 };
}

static vitr_node *hidden_node(vitr_mesh_desc shape, vitr_matrix transform)
{
	vitr_node *node = add_node(mesh_of(shape), paint(1, 1, 1), transform);
	vitr_node_set_visible(node, false);
	return node;
}

static vitr_emitter *emit(vitr_emitter_desc desc)
{
	look_straight();
	holder = add_node(NULL, NULL, VITR_IDENTITY);
	vitr_emitter *emitter = vitr_emitter_create(holder, &desc, &last_error);
	assert_ok(emitter);
	return emitter;
}

static picture picture_at(vitr_emitter *emitter, double now)
{
	vitr_emitter_animate(emitter, now);
	return take_picture();
}

/* In pixels right of and above the middle. */
static void assert_tile(picture image, int right, int up, int side, pixel color)
{
	int x = SIDE / 2 + right, y = SIDE / 2 - up;
	assert_only_box(image, x - side / 2, y - side / 2, x + side / 2, y + side / 2, color);
}

START_TEST(it_flies_and_falls_as_computed_even_after_months)
{
	vitr_emitter_desc desc = tile();
	double born = _i ? 2e7 : 0;
	desc.origin[0] = -16 * PIXEL;
	desc.velocity[0] = 12 * PIXEL;
	desc.velocity[1] = 16 * PIXEL;
	desc.gravity[1] = -8 * PIXEL;
	vitr_emitter *emitter = emit(desc);
	for (int t = 0; t < 4; t++)
		assert_tile(picture_at(emitter, born + t), -16 + 12 * t, 16 * t - 4 * t * t, 8,
			    WHITE);
	ck_assert_int_eq(covered_pixels(picture_at(emitter, born + 4)), 0);

	vitr_emitter_destroy(emitter);
	desc.drag = 0.5;
	assert_tile(picture_at(emit(desc), born + 2), -16 + 12, 8, 8, WHITE);
}
END_TEST

START_TEST(colour_and_size_follow_its_life)
{
	vitr_emitter_desc desc = tile();
	desc.size_count = 3;
	desc.sizes[1] = 24 * PIXEL;
	desc.sizes[2] = 16 * PIXEL;
	desc.fade_out = 0.5;
	vitr_emitter *emitter = emit(desc);
	vitr_emitter_set_colors(emitter, (float[]){ 1, 0, 0, 1, 0, 0, 1, 1 }, 2);
	assert_tile(picture_at(emitter, 0), 0, 0, 8, RED);
	picture image = picture_at(emitter, 1);
	ck_assert_int_eq(covered_pixels(image), 16 * 16);
	assert_pixel(image, 32, 32, srgb_pixel(0.75, 0, 0.25), 1);
	image = picture_at(emitter, 3);
	ck_assert_int_eq(covered_pixels(image), 20 * 20);
	assert_pixel(image, 32, 32, ((pixel){ srgb_byte(0.25) / 2, 0, srgb_byte(0.75) / 2, 128 }),
		     1);
}
END_TEST

START_TEST(a_picture_stands_upright_and_follows_its_texture)
{
	vitr_emitter_desc desc = tile();
	desc.texture = texture_of((pixel[]){ RED, GREEN, BLUE, NOTHING }, 2, 2);
	emit(desc);
	picture image = take_picture();
	assert_pixel(image, 29, 29, RED, 0);
	assert_pixel(image, 34, 29, GREEN, 0);
	assert_pixel(image, 29, 34, BLUE, 0);
	assert_pixel(image, 34, 34, NOTHING, 0);
	vitr_texture_patch patch = { (const uint8_t *)&WHITE, .width = 1, .height = 1 };
	assert_ok(vitr_texture_update(desc.texture, &patch, &last_error));
	assert_pixel(take_picture(), 29, 29, WHITE, 0);
}
END_TEST

START_TEST(a_path_is_run_evenly_either_way_and_shows_through_a_wall)
{
	vitr_emitter_desc desc = tile();
	desc.path =
		(vitr_course){ { { -0.5, -0.5 }, { -0.4, -0.5 }, { 0.5, -0.5 }, { 0.5, 0.5 } }, 4 };
	desc.lift = 0.3;
	vitr_emitter *emitter = emit(desc);
	assert_tile(picture_at(emitter, 1), 0, -16, 8, WHITE);
	assert_tile(picture_at(emitter, 3), 16, 0, 8, WHITE);
	vitr_emitter_set_speed(emitter, -2, 3);
	assert_tile(picture_at(emitter, 3.25), -8, -16, 8, WHITE);

	vitr_node *wall = add_node(mesh_of(square()), paint(1, 0, 0), placed(0, 0, 0.25, 1));
	assert_pixel(take_picture(), 24, 48, WHITE, 0);
	vitr_node_set_translation(wall, (double[]){ 0, 0, 0.1 });
	assert_pixel(take_picture(), 24, 48, RED, 0);
}
END_TEST

START_TEST(it_goes_with_its_node_but_gravity_does_not)
{
	vitr_emitter_desc desc = tile();
	desc.velocity[0] = 4 * PIXEL;
	desc.gravity[1] = -2 * PIXEL;
	vitr_emitter *emitter = emit(desc);
	vitr_node_set_translation(holder, (double[]){ 8 * PIXEL, 0, 0 });
	vitr_node_set_rotation(holder, (double[]){ 0, 0, 90 });
	vitr_node_set_scale(holder, (double[]){ 2, 2, 2 });
	vitr_node_set_color(holder, (float[]){ 0, 1, 0 });
	assert_tile(picture_at(emitter, 2), 8, 16 - 4, 16, GREEN);
	vitr_node_set_greyed(holder, true);
	assert_pixel(take_picture(), 40, 20, srgb_pixel(0.2, 0.2, 0.2), 1);
	vitr_node_set_visible(holder, false);
	ck_assert(isinf(vitr_emitter_animate(emitter, 2.5)));
	ck_assert_uint_eq(draw_frame().draws, 0);
	vitr_node_set_visible(holder, true);
	vitr_node_destroy(holder);
	ck_assert_uint_eq(draw_frame().draws, 0);
}
END_TEST

/* The lamp beside the camera meets a face that looks at it with a cosine of 0.811. */
START_TEST(a_mesh_keeps_its_shape_and_colour_and_is_lit)
{
	vitr_emitter_desc desc = tile();
	desc.texture = NULL;
	desc.sizes[0] = 16 * PIXEL;
	desc.mesh = add_node(mesh_of(cube()), paint(0.25F, 1, 0),
			     product(placed(70, 0, 0, 1), stretched(_i ? -6 : 6, 3, 1)));
	vitr_node_set_visible(desc.mesh, false);
	set_look((vitr_look){ VITR_ENVIRONMENT_NONE, .tonemap = VITR_TONEMAP_NONE, .exposure = 1 });
	vitr_emitter *emitter = emit(desc);
	vitr_node_destroy(desc.mesh);
	picture image = picture_at(emitter, 1);
	assert_pixel(image, 32, 32, srgb_pixel(0.25 * 0.811, 0.811, 0), 1);
	assert_only_box(image, 24, 28, 40, 36, pixel_at(image, 32, 32));
}
END_TEST

/* The steps cross an epoch, and go round the ring many times. */
START_TEST(the_same_time_gives_the_same_picture)
{
	vitr_emitter_desc desc = fountain(40);
	desc.mesh = _i ? hidden_node(cube(), VITR_IDENTITY) : NULL;
	vitr_emitter *emitter = emit(desc);
	picture direct = picture_at(emitter, 256.7);
	ck_assert_int_gt(covered_pixels(direct), 150);
	ck_assert_int_gt(picture_distance(direct, picture_at(emitter, 999)), 100);
	ck_assert_int_eq(picture_distance(direct, picture_at(emitter, 256.7)), 0);
	vitr_emitter_destroy(emitter);
	emitter = emit(desc);
	uint64_t seed = 1;
	for (uint64_t ms = 248000; ms < 256700; ms += random_bits(&seed) % 640)
		picture_at(emitter, (double)ms / 1000);
	ck_assert_int_eq(picture_distance(direct, picture_at(emitter, 256.7)), 0);
}
END_TEST

/* They rise a pixel in 0.05 s, so all above the lowest rows were born before the change. */
START_TEST(a_new_rate_moves_no_live_particle)
{
	const double rates[] = { 0, 3, 500, 9000 };
	vitr_emitter_desc desc = fountain(30);
	desc.variety = desc.gravity[1] = desc.sway = desc.spread_degrees = 0;
	desc.velocity[1] = 20 * PIXEL;
	vitr_emitter *emitter = emit(desc);
	picture later = picture_at(emitter, 10.25), before = picture_at(emitter, 10);
	assert_ok(vitr_emitter_set_rate(emitter, rates[_i], 9.99, &last_error));
	ck_assert_int_eq(picture_distance(before, picture_at(emitter, 10)), 0);
	picture changed = picture_at(emitter, 10.25);
	ck_assert_int_gt(picture_distance(later, changed), 30);
	later.height = changed.height = 44;
	ck_assert_int_gt(covered_pixels(later), 80);
	ck_assert_int_eq(picture_distance(later, changed), 0);
	vitr_emitter_animate(emitter, 13);
	ck_assert_double_eq_tol((double)vitr_emitter_count_particles(emitter), 2 * rates[_i], 1.1);
}
END_TEST

START_TEST(the_live_count_is_the_sum_of_any_run_of_rates)
{
	enum { STEPS = 400, IN_A_LIFE = 20 };
	vitr_emitter *emitter = emit(fountain(0));
	uint64_t seed = 7;
	double rates[STEPS], sum = 0;
	for (int i = 0; i < STEPS; i++) {
		rates[i] = random_bits(&seed) % 3 ? (double)(random_bits(&seed) % (uint64_t)(9 + i))
						  : 0;
		assert_ok(vitr_emitter_set_rate(emitter, rates[i], i / 10.0, &last_error));
		vitr_emitter_animate(emitter, (i + 1) / 10.0);
		sum += rates[i] - (i >= IN_A_LIFE ? rates[i - IN_A_LIFE] : 0);
		ck_assert_double_eq_tol((double)vitr_emitter_count_particles(emitter), sum / 10,
					1.01);
	}
}
END_TEST

START_TEST(a_new_speed_moves_no_particle_and_zero_holds_them)
{
	vitr_emitter *emitter = emit(fountain(40));
	picture at_8 = picture_at(emitter, 8), at_5 = picture_at(emitter, 5);
	vitr_emitter_set_speed(emitter, 0, 5);
	ck_assert(isinf(vitr_emitter_animate(emitter, 20)));
	ck_assert_int_eq(picture_distance(at_5, take_picture()), 0);
	vitr_emitter_set_speed(emitter, 3, 30);
	ck_assert_int_eq(picture_distance(at_8, picture_at(emitter, 31)), 0);
}
END_TEST

/* The second and the third have more vertices than 16-bit indices reach. */
START_TEST(thousands_take_one_draw_and_no_allocation)
{
	const size_t counts[] = { 10000, 20000, 3000 }, triangles[] = { 2, 2, 12 };
	const size_t vertices[] = { 4, 6, 36 };
	vitr_emitter_desc desc = fountain((double)counts[_i] / 2);
	desc.sizes[0] = PIXEL;
	desc.mesh = _i == 2 ? hidden_node(cube(), VITR_IDENTITY) : NULL;
	vitr_emitter *emitter = emit(desc);
	draw_frame();
	allocations = 0;
	for (int frame = 1; frame <= 3; frame++) {
		assert_ok(vitr_emitter_set_rate(emitter, desc.rate - frame % 2, frame / 50.0,
						&last_error));
		vitr_frame_stats stats = draw_frame();
		ck_assert_uint_eq(stats.draws, 1);
		ck_assert_uint_ge(stats.triangles, (counts[_i] - 1) * triangles[_i]);
		ck_assert_uint_le(stats.uploaded_bytes, (counts[_i] / 100 + 1) * vertices[_i] * 24);
	}
	ck_assert_int_eq(allocations, 0);
	ck_assert_int_gt(covered_pixels(take_picture()), 300);
}
END_TEST

/* A narrow view that misses the emitter's bounds would show a blank where the wide one does not. */
START_TEST(no_particle_is_culled_or_clipped)
{
	vitr_emitter_desc desc = fountain(150);
	desc.streak_seconds = 0.2;
	vitr_emitter *emitter = emit(desc);
	set_camera((vitr_camera){ .eye = { 0, 0, 10 }, .orthographic_height = 6 });
	picture wide = picture_at(emitter, 1);
	for (int side = 0; side < 4; side++) {
		int reach = 0;
		for (int i = 0; i < SIDE * SIDE; i++) {
			int place = side % 2 ? SIDE - 1 - i / SIDE : i % SIDE;
			if (wide.pixels[i].a > 64)
				reach = VITR_MAX(reach, side < 2 ? place : SIDE - 1 - place);
		}
		vitr_camera camera = { .eye = { 0, 0, 10 }, .orthographic_height = 6 };
		camera.eye[side % 2] = camera.target[side % 2] =
			reach * (side < 2 ? 6.0 : -6.0) / SIDE;
		set_camera(camera);
		ck_assert_int_gt(covered_pixels(take_picture()), 0);
	}
	set_camera((vitr_camera){ .eye = { 50, 0, 10 }, .target = { 50 } });
	ck_assert_uint_eq(draw_frame().draws, 0);
}
END_TEST

START_TEST(the_nearer_emitter_lies_over_the_farther)
{
	vitr_emitter_desc desc = tile();
	desc.origin[2] = 1;
	emit(desc);
	vitr_node_set_color(holder, (float[]){ 1, 0, 0 });
	emit(tile());
	assert_tile(take_picture(), 0, 0, 8, RED);
	vitr_node_set_translation(holder, (double[]){ 0, 0, 2 });
	assert_tile(take_picture(), 0, 0, 8, WHITE);
}
END_TEST

#define assert_refused_with(change, words) \
	do { \
		vitr_emitter_desc desc = tile(); \
		(change); \
		assert_refused(vitr_emitter_create(holder, &desc, &last_error), words); \
	} while (0)

START_TEST(faults_are_named_and_change_nothing)
{
	vitr_emitter *emitter = emit(tile());
	assert_refused_with(desc.life_seconds = 0, "life_seconds: 0 is not from 0.001 to 3600");
	assert_refused_with(desc.gravity[2] = NAN, "gravity: nan");
	assert_refused_with(desc.size_count = 0, "size_count: 0 is not from 1 to 4");
	assert_refused_with(desc.color_count = 5, "color_count: 5");
	assert_refused_with(desc.path.count = 129, "path.count: 129");
	assert_refused_with(desc.rate = -1, "rate: -1");
	assert_refused_with(desc.mesh = holder, "mesh: takes no texture");
	assert_refused_with((desc.texture = NULL, desc.mesh = holder), "has no triangles");
	assert_refused(
		vitr_emitter_set_rate(emitter, 1e6, 0, &last_error),
		"rate: 1e+06 a second for 4 s is 4e+06 particles, and the limit for these is "
		"100000");
	assert_refused(vitr_emitter_set_rate(emitter, NAN, 0, &last_error), "rate: nan");
	vitr_emitter_set_speed(emitter, NAN, 0);
	vitr_emitter_set_colors(emitter, (float[]){ 2, 0, 0, 1 }, 1);
	ck_assert(isinf(vitr_emitter_animate(emitter, NAN)));
	vitr_emitter_animate(emitter, 1e300);
	assert_tile(picture_at(emitter, 1), 0, 0, 8, WHITE);
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = picture_suite("emitters");
	add_picture_loop(it_flies_and_falls_as_computed_even_after_months, 2);
	add_picture_test(colour_and_size_follow_its_life);
	add_picture_test(a_picture_stands_upright_and_follows_its_texture);
	add_picture_test(a_path_is_run_evenly_either_way_and_shows_through_a_wall);
	add_picture_test(it_goes_with_its_node_but_gravity_does_not);
	add_picture_loop(a_mesh_keeps_its_shape_and_colour_and_is_lit, 2);
	add_picture_loop(the_same_time_gives_the_same_picture, 2);
	add_picture_loop(a_new_rate_moves_no_live_particle, 4);
	add_picture_test(the_live_count_is_the_sum_of_any_run_of_rates);
	add_picture_test(a_new_speed_moves_no_particle_and_zero_holds_them);
	add_picture_loop(thousands_take_one_draw_and_no_allocation, 3);
	add_picture_test(no_particle_is_culled_or_clipped);
	add_picture_test(the_nearer_emitter_lies_over_the_farther);
	add_picture_test(faults_are_named_and_change_nothing);
	return suite;
}
