/* Picking and projecting agree with the picture. */
#include "motion/cast.h"

static vitr_hit hit_at(double x, double y)
{
	vitr_hit hit = { 0 };
	vitr_scene_pick(scene, (vitr_pixel){ x, y, SIDE, SIDE }, &hit);
	return hit;
}

/* Each pixel's colour says which node shows there. A few at the edges are the rasterizer's call. */
static void assert_picks_what_shows(vitr_node *const nodes[3], const pixel colors[3])
{
	picture image = take_picture();
	int wrong = 0;
	for (int y = 0; y < SIDE; y++) {
		for (int x = 0; x < SIDE; x++) {
			vitr_hit hit = hit_at(x + 0.5, y + 0.5);
			pixel meant = NOTHING;
			for (int i = 0; i < 3; i++)
				meant = hit.node && hit.node == nodes[i] ? colors[i] : meant;
			wrong += pixel_distance(pixel_at(image, x, y), meant) > 1;
			vitr_projection back = { 0 };
			if (hit.node && (!vitr_scene_project(scene, SIDE, SIDE, hit.point, &back) ||
					 hypot(back.x - x - 0.5, back.y - y - 0.5) > 1e-6 ||
					 fabs(back.depth - hit.depth) > 1e-6))
				ck_abort_msg("(%d, %d) projects to %g, %g", x, y, back.x, back.y);
		}
	}
	ck_assert_int_gt(covered_pixels(image), 200);
	ck_assert_int_le(wrong, 2);
}

START_TEST(the_nearest_face_that_is_drawn_is_picked)
{
	vitr_mesh_desc round = ball(), boxy = cube(), card = square();
	vitr_matrix places[] = { placed(-0.3, 0, 0, 0.6),
				 product(placed(0.3, 0, 0, 0.4), stretched(-1, 1, 1)),
				 product(placed(0, 0, 1, 0.5), turned(1, 180)) };
	const vitr_part_desc parts[] = { { "ball", &round, paint(1, 0, 0), places[0].m },
					 { "box", &boxy, paint(0, 1, 0), places[1].m },
					 { "card", &card, paint(0, 0, 1), places[2].m } };
	vitr_model *model = add_model(parts, 3);
	vitr_node *nodes[] = { node_named(model, "ball"), node_named(model, "box"),
			       node_named(model, "card") };
	const pixel colors[] = { RED, GREEN, BLUE };
	set_camera((vitr_camera){ .eye = { 1, 2, 4 }, .orthographic_height = _i ? 2.5 : 0 });
	assert_picks_what_shows(nodes, colors);
	vitr_node_set_rotation(nodes[2], (double[]){ 20, 170, 0 });
	vitr_node_set_scale(nodes[0], (double[]){ -1, 1.5, 1 });
	vitr_node_set_visible(nodes[1], false);
	assert_picks_what_shows(nodes, colors);
}
END_TEST

START_TEST(a_skinned_and_morphed_model_is_picked_as_posed)
{
	vitr_model *model = enter(write_tube(
		(tube){ 300, .morphs = true, .mirrored = _i, .length = 1.5, .radius = 0.12 }));
	vitr_node *skin = node_named(model, "tube");
	play(model, (vitr_playback){ .from_seconds = 0.8 }, 0);
	picture image = take_picture();
	int wrong = 0, hits = 0;
	for (int i = 0; i < SIDE * SIDE; i += 7) {
		int x = i % SIDE, y = i / SIDE;
		bool hit = hit_at(x + 0.5, y + 0.5).node == skin;
		hits += hit;
		wrong += hit != (image.pixels[i].a > 0);
	}
	ck_assert_int_gt(hits, 25);
	ck_assert_int_le(wrong, 1);
}
END_TEST

START_TEST(lines_and_points_are_hit_from_four_pixels_away)
{
	static const float ends[][3] = { { -0.5F, 0, 0 }, { 0.5F, 0, 0 } };
	vitr_mesh_desc desc = { FLOATS(ends), .primitive = _i ? VITR_POINTS : VITR_LINES };
	vitr_node *node = add_node(mesh_of(desc), NULL, VITR_IDENTITY);
	look_straight();
	ck_assert_ptr_eq(hit_at(16, 35.9).node, node);
	ck_assert_ptr_eq(hit_at(51.9, 32).node, node);
	ck_assert_ptr_eq(hit_at(32, 30).node, _i ? NULL : node);
	ck_assert_ptr_null(hit_at(16, 36.1).node);
	ck_assert_ptr_null(hit_at(NAN, 32).node);
}
END_TEST

START_TEST(points_and_nodes_project_to_their_pixels)
{
	vitr_node *group = add_node(NULL, NULL, placed(1, 0, 0, 1));
	vitr_node *card = vitr_node_create(
		scene,
		&(vitr_node_desc){ group, mesh_of(square()), .transform = placed(0, 1, 0, 0.5).m },
		NULL);
	set_camera((vitr_camera){ .eye = { 0, 0, 4 }, .fov_degrees = 90 });
	vitr_bounds box = vitr_node_get_bounds(group);
	assert_point(box.min, 0.5, 0.5, 0);
	assert_point(box.max, 1.5, 1.5, 0);
	vitr_projection at;
	ck_assert(vitr_node_project(group, 400, 200, &at));
	assert_point((double[]){ at.x, at.y, at.depth }, 225, 75, 4);
	vitr_node_set_visible(card, false);
	ck_assert(vitr_node_project(group, 400, 200, &at));
	assert_point((double[]){ at.x, at.y, at.depth }, 225, 100, 4);
	ck_assert(!vitr_scene_project(scene, 400, 200, (double[]){ 0, 0, 5 }, &at));
	ck_assert(vitr_node_get_parent(card) == group && !vitr_node_get_parent(group));
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = picture_suite("picking");
	add_picture_loop(the_nearest_face_that_is_drawn_is_picked, 2);
	add_picture_loop(a_skinned_and_morphed_model_is_picked_as_posed, 2);
	add_picture_loop(lines_and_points_are_hit_from_four_pixels_away, 2);
	add_picture_test(points_and_nodes_project_to_their_pixels);
	return suite;
}
