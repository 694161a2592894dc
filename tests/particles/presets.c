/* Presets on nodes of any size and place, and the line that a flow finds through a pipe. */
#include "scene/props.h"
#include "support/allocations.h"
#include "vertex/vector.h"

enum { SIDES = 12, MOST_RINGS = 100 };

#define BORE 0.05

/* The middle of a pipe, from `share` 0 to 1. */
typedef void course(double spot[3], double share);

static void straight(double spot[3], double share)
{
	memcpy(spot, (double[]){ 2 * share, 1.2 * share, -0.7 * share }, sizeof(double[3]));
}

static void elbow(double spot[3], double share)
{
	double turn = fmin(fmax(share * 10 - 4.5, 0), 1) * M_PI_2;
	spot[0] = 2 * fmin(share, 0.45) + 0.15 * sin(turn);
	spot[1] = 0.15 * (1 - cos(turn)) + 1.5 * fmax(share - 0.55, 0);
	spot[2] = 0;
}

static void coil(double spot[3], double share)
{
	memcpy(spot, (double[]){ 0.5 * cos(15 * share), 1.5 * share, 0.5 * sin(15 * share) },
	       sizeof(double[3]));
}

static const struct {
	course *middle;
	int rings;
} pipes[] = { { straight, 2 }, { elbow, 61 }, { coil, MOST_RINGS } };

static vitr_node *add_pipe(course *middle, int rings, vitr_matrix transform)
{
	static double points[MOST_RINGS * SIDES][3];
	static uint16_t indices[MOST_RINGS * SIDES * 6];
	size_t count = 0;
	for (int i = 0; i < rings * SIDES; i++) {
		int ring = i / SIDES, next = ring * SIDES + (i + 1) % SIDES;
		double share = ring / (rings - 1.0), round = 2 * M_PI * i / SIDES;
		double ahead[3], across[3], up[3];
		middle(points[i], share);
		middle(ahead, share + 1e-6);
		vitr_subtract(ahead, ahead, points[i]);
		vitr_normalize(ahead);
		vitr_cross(across, ahead,
			   middle == elbow ? (double[]){ 0, 0, 1 } : (double[]){ 0, 1, 0 });
		vitr_normalize(across);
		vitr_cross(up, ahead, across);
		for (int axis = 0; axis < 3; axis++)
			points[i][axis] +=
				BORE * (cos(round) * across[axis] + sin(round) * up[axis]);
		const int quad[] = { i, next, next + SIDES, i, next + SIDES, i + SIDES };
		for (int k = 0; k < 6 && ring + 1 < rings; k++)
			indices[count++] = (uint16_t)quad[k];
	}
	vitr_mesh_desc desc = { .positions = { points, VITR_TYPE_DOUBLE, (size_t)rings * SIDES },
				.indices = { indices, VITR_TYPE_UINT16, count } };
	return add_node(mesh_of(desc), paint(1, 0, 0), transform);
}

static vitr_emitter_desc preset_for(vitr_node *node, vitr_preset preset)
{
	vitr_emitter_desc desc;
	assert_ok(vitr_emitter_preset(node, &(vitr_preset_desc){ .preset = preset }, &desc,
				      &last_error));
	return desc;
}

static double distance_to(course *middle, const double spot[3], double from, double to)
{
	double least = INFINITY, on[3];
	for (int i = 0; i <= 1000; i++) {
		middle(on, from + (to - from) * i / 1000);
		least = fmin(least, vitr_distance_squared(on, spot));
	}
	return sqrt(least);
}

START_TEST(a_flow_keeps_to_the_middle_of_its_pipe_from_end_to_end)
{
	course *middle = pipes[_i].middle;
	vitr_emitter_desc desc =
		preset_for(add_pipe(middle, pipes[_i].rings, VITR_IDENTITY), VITR_PRESET_FLOW);
	double worst = 0;
	for (size_t i = 0; i < desc.path.count; i++)
		worst = fmax(worst, distance_to(middle, desc.path.points[i], 0, 1));
	ck_assert_double_lt(worst, 0.6 * BORE);
	ck_assert_double_lt(distance_to(middle, desc.path.points[0], 0, 0), 4 * BORE);
	ck_assert_double_lt(distance_to(middle, desc.path.points[desc.path.count - 1], 1, 1),
			    4 * BORE);
	ck_assert_double_eq_tol(desc.sizes[0], 2.7 * BORE, 0.7 * BORE);
}
END_TEST

START_TEST(a_flow_passes_a_branch_and_a_loose_part_by)
{
	vitr_node *pipe = add_pipe(straight, 2, VITR_IDENTITY);
	const vitr_matrix others[] = { product(placed(1, 1, -0.35, 1), stretched(0.04, 0.4, 0.04)),
				       placed(0, 1, 0, 0.1) };
	for (size_t i = 0; i < VITR_COUNT(others); i++) {
		vitr_node_desc part = { pipe, mesh_of(cube()), .transform = others[i].m };
		assert_ok(vitr_node_create(scene, &part, &last_error));
	}
	vitr_emitter_desc desc = preset_for(pipe, VITR_PRESET_FLOW);
	for (size_t i = 0; i < desc.path.count; i++)
		ck_assert_double_lt(distance_to(straight, desc.path.points[i], 0, 1), BORE);
	ck_assert_double_gt(desc.path.points[desc.path.count - 1][0] - desc.path.points[0][0], 1.7);
}
END_TEST

/* The turntable has room for it, and it shows as much in millimetres, or far off, as in metres. */
START_TEST(a_preset_shows_whatever_the_units)
{
	const vitr_matrix places[] = { VITR_IDENTITY, placed(0, 0, 0, 1000),
				       placed(1e6, 0, 0, 0.1) };
	double first = 0;
	for (size_t i = 0; i < VITR_COUNT(places); i++) {
		clear_scene();
		vitr_node *node = add_pipe(elbow, 61, places[i]);
		vitr_emitter_desc desc = preset_for(node, (vitr_preset)_i);
		assert_ok(vitr_emitter_create(node, &desc, &last_error));
		picture image = take_picture();
		double amount = 0;
		for (int k = 0; k < SIDE * SIDE; k++)
			amount += image.pixels[k].g / 255.0;
		first = i == 0 ? amount : first;
		ck_assert_double_gt(amount, 5);
		ck_assert_double_eq_tol(amount / first, 1, 0.35);
		for (int x = 0; x < SIDE; x++)
			assert_pixel(image, x, 0, NOTHING, 24);
	}
}
END_TEST

START_TEST(steam_leaves_the_top_of_its_node_or_else_its_origin)
{
	double top[3];
	elbow(top, 1);
	vitr_emitter_desc desc = preset_for(add_pipe(elbow, 61, VITR_IDENTITY), VITR_PRESET_STEAM);
	ck_assert_double_lt(vitr_distance_squared(desc.origin, top), 1e-4);
	desc = preset_for(add_node(NULL, NULL, placed(3, 4, 5, 1)), VITR_PRESET_STEAM);
	ck_assert_double_eq(vitr_distance_squared(desc.origin, (double[]){ 3, 4, 5 }), 0);
}
END_TEST

START_TEST(each_failed_allocation_is_reported_and_holds_no_memory)
{
	vitr_node *pipe = add_pipe(straight, 2, VITR_IDENTITY);
	vitr_preset_desc preset = { VITR_PRESET_FLOW, .mesh = _i ? pipe : NULL };
	draw_frame();
	size_t bytes = gpu_bytes();
	bool ok = false;
	for (long allowed = 0; !ok; allowed++) {
		vitr_emitter_desc desc;
		vitr_emitter *emitter = NULL;
		allocations_left = allowed;
		if (vitr_emitter_preset(pipe, &preset, &desc, &last_error))
			emitter = vitr_emitter_create(pipe, &desc, &last_error);
		ok = emitter && vitr_emitter_set_rate(emitter, 30, 0, &last_error);
		ck_assert(ok == (allocations_left >= 0));
		ck_assert(ok || last_error.code == VITR_ERROR_MEMORY);
		allocations_left = -1;
		vitr_emitter_destroy(emitter);
		ck_assert_uint_eq(gpu_bytes(), bytes);
	}
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = picture_suite("presets");
	add_picture_loop(a_flow_keeps_to_the_middle_of_its_pipe_from_end_to_end, VITR_COUNT(pipes));
	add_picture_test(a_flow_passes_a_branch_and_a_loose_part_by);
	add_picture_loop(a_preset_shows_whatever_the_units, 3);
	add_picture_test(steam_leaves_the_top_of_its_node_or_else_its_origin);
	add_picture_loop(each_failed_allocation_is_reported_and_holds_no_memory, 2);
	return suite;
}
