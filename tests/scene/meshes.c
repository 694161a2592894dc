/* Static meshes and nodes: where they are drawn, and which way they face. */
#include "scene/props.h"
#include "support/random.h"

START_TEST(floats_and_doubles_cover_the_same_pixels)
{
	static const float floats[][3] = { { -.5F, 0 }, { .75F, 0 },	{ .75F, .25F },
					   { -.5F, 0 }, { .75F, .25F }, { -.5F, .25F } };
	double doubles[6][3];
	for (int i = 0; i < 18; i++)
		doubles[i / 3][i % 3] = floats[i / 3][i % 3];
	vitr_mesh_desc desc = { .positions =
					_i ? ARRAY_OF(doubles, VITR_TYPE_DOUBLE) : FLOATS(floats) };
	add_node(mesh_of(desc), paint(1, 0, 0), VITR_IDENTITY);
	look_straight();
	assert_only_box(take_picture(), 16, 24, 56, 32, RED);
}
END_TEST

/* A float holds these coordinates to half a metre, and the square is two centimetres wide. */
START_TEST(survey_coordinates_keep_their_precision)
{
	const double x = 4512345.678, y = -5812345.321, z = 1234.5, r = 0.01;
	const double corners[][3] = {
		{ x - r, y - r, z }, { x + r, y - r, z }, { x + r, y + r, z }, { x - r, y + r, z }
	};
	vitr_mesh_desc far = square(), near = square();
	far.positions = ARRAY_OF(corners, VITR_TYPE_DOUBLE);
	vitr_matrix there = placed(x, y, z, r), aside = placed(x + 9 * r, y, z, r);
	vitr_material *red = paint(1, 0, 0);
	for (int way = 0; way < 4; way++) {
		clear_scene();
		if (way == 0) {
			add_node(mesh_of(far), red, VITR_IDENTITY);
		} else if (way == 1) {
			add_model(&(vitr_part_desc){ NULL, &near, red, there.m }, 1);
		} else {
			vitr_mesh *mesh = mesh_of(near);
			add_node(mesh, red, there);
			if (way == 3)
				add_node(mesh, red, aside);
		}
		set_camera((vitr_camera){
			.eye = { x, y, z + 4 * r }, .target = { x, y, z }, .fov_degrees = 90 });
		assert_only_box(take_picture(), 24, 24, 40, 40, RED);
	}
}
END_TEST

START_TEST(winding_cull_mode_and_mirrors_decide_what_shows)
{
	for (int i = 0; i < 48; i++) {
		bool clockwise = i & 1, mirrored = i & 2, from_behind = i & 4, baked = i & 8;
		vitr_mesh_desc desc = square();
		desc.front_face = clockwise ? VITR_WINDING_CW : VITR_WINDING_CCW;
		vitr_material_desc material = unlit(1, 0, 0);
		material.cull = (vitr_cull)(i / 16);
		vitr_matrix transform = product(turned(1, from_behind ? 180 : 0),
						stretched(mirrored ? -1 : 1, 1, 1));
		clear_scene();
		look_straight();
		if (baked)
			add_model(&(vitr_part_desc){ NULL, &desc, material_of(material),
						     transform.m },
				  1);
		else
			add_node(mesh_of(desc), material_of(material), transform);
		bool front = clockwise == from_behind;
		bool shows = material.cull == VITR_CULL_NONE ||
			     front == (material.cull == VITR_CULL_BACK);
		ck_assert_msg(covered_pixels(take_picture()) == (shows ? SIDE * SIDE : 0),
			      "case %d", i);
	}
}
END_TEST

START_TEST(transforms_colours_and_hiding_pass_down_the_tree)
{
	vitr_node *parent = add_node(NULL, NULL, product(placed(0.5, 0, 0, 0.5), turned(2, 90)));
	vitr_matrix local = placed(1, 0, 0, 0.5);
	vitr_node_desc desc = { parent, mesh_of(square()), paint(1, 1, 1), local.m };
	vitr_node *child = vitr_node_create(scene, &desc, NULL);
	look_straight();
	assert_only_box(take_picture(), 40, 8, 56, 24, WHITE);
	vitr_bounds bounds = vitr_scene_get_bounds(scene);
	ck_assert_double_eq_tol(bounds.min[0], 0.25, 1e-12);
	ck_assert_double_eq_tol(bounds.max[1], 0.75, 1e-12);

	vitr_node_set_color(parent, (float[]){ 1, 1, 0 });
	vitr_node_set_color(child, (float[]){ 0, 1, 1 });
	vitr_node_set_transform(parent, placed(-1, 0, 0, 1).m);
	assert_only_box(take_picture(), 16, 16, 48, 48, GREEN);

	vitr_node_set_transform(parent, placed(NAN, 0, 0, 1).m);
	vitr_node_set_color(child, (float[]){ INFINITY, 0, 0 });
	assert_only_box(take_picture(), 16, 16, 48, 48, GREEN);

	vitr_node_set_visible(parent, false);
	ck_assert_int_eq(covered_pixels(take_picture()), 0);
	vitr_node_set_visible(parent, true);
	assert_only_box(take_picture(), 16, 16, 48, 48, GREEN);
	vitr_node_destroy(parent);
	ck_assert_int_eq(covered_pixels(take_picture()), 0);
}
END_TEST

START_TEST(a_part_that_starts_flat_can_be_given_a_size)
{
	vitr_mesh_desc desc = square();
	vitr_matrix flat = placed(0, 0, 0, 0);
	vitr_model *model =
		add_model(&(vitr_part_desc){ "part", &desc, paint(1, 0, 0), flat.m }, 1);
	look_straight();
	ck_assert_int_eq(covered_pixels(take_picture()), 0);
	vitr_node_set_transform(vitr_model_find_node(model, "part"), placed(0, 0, 0, 0.5).m);
	assert_only_box(take_picture(), 16, 16, 48, 48, RED);
}
END_TEST

START_TEST(joints_pose_a_mesh_and_its_bounds)
{
	static vitr_matrix pose[201];
	vitr_node *node =
		add_node(mesh_of(jointed_square()), paint(1, 0, 0), placed(0, 0, 0, 0.25));
	look_straight();
	assert_only_box(take_picture(), 24, 24, 40, 40, RED);

	/* At rest it is now far out of view. */
	vitr_node_set_transform(node, placed(-25, 0, 0, 0.25).m);
	for (size_t i = 0; i < VITR_COUNT(pose); i++)
		pose[i] = placed(i == 0 ? 99 : i == 1 ? 101 : 103, 1, 0, 1);
	assert_ok(vitr_node_set_joints(node, pose->m, 201, &last_error));
	assert_only_box(take_picture(), 16, 16, 56, 32, RED);

	assert_refused(vitr_node_set_joints(node, pose->m, 200, &last_error),
		       "200 for a mesh with 201 joints");
	pose[0] = VITR_IDENTITY;
	pose[7].m[3] = NAN;
	assert_refused(vitr_node_set_joints(node, pose->m, 201, &last_error), "matrices[7]");
	assert_only_box(take_picture(), 16, 16, 56, 32, RED);
}
END_TEST

START_TEST(a_posed_mesh_is_lit_as_a_placed_one)
{
	static vitr_matrix pose[201];
	vitr_matrix tilt = product(turned(0, -40), product(turned(1, 30), placed(0, 0, 0, 0.6)));
	for (size_t i = 0; i < VITR_COUNT(pose); i++)
		pose[i] = tilt;
	look_straight();
	vitr_node *node = add_node(mesh_of(square()), NULL, tilt);
	picture rigid = take_picture();
	vitr_node_destroy(node);
	node = add_node(mesh_of(jointed_square()), NULL, VITR_IDENTITY);
	assert_ok(vitr_node_set_joints(node, pose->m, 201, &last_error));
	ck_assert_int_le(picture_distance(take_picture(), rigid), 1);
}
END_TEST

START_TEST(a_mesh_past_65535_vertices_is_drawn_whole)
{
	enum { ROW = 300, CELLS = ROW - 1 };
	static float positions[ROW * ROW][3], colors[ROW * ROW][4];
	static uint32_t indices[6 * CELLS * CELLS];
	uint32_t *next = indices;
	for (uint32_t i = 0; i < ROW * ROW; i++) {
		uint32_t column = i % ROW, row = i / ROW;
		colors[i][0] = (float)column / CELLS;
		colors[i][1] = (float)row / CELLS;
		positions[i][0] = 2 * colors[i][0] - 1;
		positions[i][1] = 1 - 2 * colors[i][1];
		const uint32_t corners[] = { i, i + ROW, i + ROW + 1, i, i + ROW + 1, i + 1 };
		for (int k = 0; column < CELLS && row < CELLS && k < 6; k++)
			*next++ = corners[k];
	}
	vitr_mesh *mesh =
		mesh_of((vitr_mesh_desc){ .positions = FLOATS(positions),
					  .colors = FLOATS(colors),
					  .indices = ARRAY_OF(indices, VITR_TYPE_UINT32) });
	add_node(mesh, paint(1, 1, 1), VITR_IDENTITY);
	look_straight();
	picture image = take_picture();
	for (int y = 0; y < SIDE; y++)
		for (int x = 0; x < SIDE; x++)
			assert_pixel(image, x, y, srgb_pixel((x + 0.5) / SIDE, (y + 0.5) / SIDE, 0),
				     1);
	ck_assert_uint_eq(vitr_renderer_get_stats(renderer).triangles, 2 * CELLS * CELLS);
	ck_assert_uint_eq(vitr_renderer_get_stats(renderer).draws, 2);
}
END_TEST

enum side_kind { LONE, SKINNED, DYNAMIC, SIDE_KINDS };

/* A triangle with an edge from `a` to `b`, whose reach sets the size of its grid. */
static void add_side(enum side_kind kind, const float a[3], const float b[3], float reach,
		     vitr_material *material)
{
	static const uint8_t joints[3][4];
	static const float weights[3][4] = { { 1 }, { 1 }, { 1 } };
	const float corners[][3] = { { a[0], a[1], a[2] }, { b[0], b[1], b[2] }, { reach, 0, 0 } };
	vitr_mesh_desc desc = { .positions = FLOATS(corners) };
	if (kind == SKINNED) {
		desc.joints = ARRAY_OF(joints, VITR_TYPE_UINT8);
		desc.weights = FLOATS(weights);
	}
	vitr_dynamic_mesh_desc dynamic = { &point_format, 3, .vertices = corners };
	add_node(kind == DYNAMIC ? dynamic_mesh_of(dynamic) : mesh_of(desc), material,
		 VITR_IDENTITY);
}

/* The view is so close that a step of either side's grid would be several pixels. */
static void assert_no_crack(const float a[3], const float b[3])
{
	vitr_camera camera = { .fov_degrees = 30 };
	for (int axis = 0; axis < 3; axis++)
		camera.eye[axis] = camera.target[axis] = ((double)a[axis] + b[axis]) / 2;
	camera.eye[2] += 0.02;
	set_camera(camera);
	picture image = take_picture();
	assert_pixel(image, 0, SIDE / 2, RED, 0);
	assert_pixel(image, SIDE - 1, SIDE / 2, GREEN, 0);
	for (int i = 0; i < SIDE * SIDE; i++)
		if (image.pixels[i].a != 255)
			ck_abort_msg("the background shows at (%d, %d)", i % SIDE, i / SIDE);
}

START_TEST(no_background_shows_through_a_seam)
{
	open_renderer((vitr_renderer_desc){ .quality = VITR_QUALITY_MEDIUM });
	vitr_material *red = paint(1, 0, 0), *green = paint(0, 1, 0);
	uint64_t seed = 5;
	for (int i = 0; i < 2 * SIDE_KINDS * SIDE_KINDS; i++) {
		float a[3] = { 0, -0.25F, 0 }, b[3] = { 0, 0.25F, 0 };
		/* A seam on the grid leaves both sides in 16 bits; one off it does not. */
		for (int axis = 0; i % 2 && axis < 3; axis++) {
			a[axis] += (float)random_between(&seed, -0.03, 0.03);
			b[axis] += (float)random_between(&seed, -0.03, 0.03);
		}
		enum side_kind left = (enum side_kind)(i / 2 % SIDE_KINDS);
		enum side_kind right = (enum side_kind)(i / 2 / SIDE_KINDS);
		clear_scene();
		add_side(left, a, b, -32, red);
		add_side(right, b, a, 3, green);
		assert_no_crack(a, b);
	}
}
END_TEST

START_TEST(no_background_shows_between_a_models_parts)
{
	open_renderer((vitr_renderer_desc){ .quality = VITR_QUALITY_MEDIUM });
	const float a[3] = { 0.0123F, -0.2571F, 0.0031F }, b[3] = { -0.0219F, 0.2468F, 0.0172F };
	const float left[][3] = { { a[0], a[1], a[2] }, { b[0], b[1], b[2] }, { -9, 0, 0 } };
	const float right[][3] = { { b[0], b[1], b[2] }, { a[0], a[1], a[2] }, { 3, 0, 0 } };
	vitr_mesh_desc sides[] = { { .positions = FLOATS(left) }, { .positions = FLOATS(right) } };
	/* The last part is flat, so it is placed at run time, and the model is packed otherwise. */
	vitr_mesh_desc other = cube();
	vitr_matrix flat = placed(5, 5, 0, 0);
	const vitr_part_desc parts[] = { { NULL, &sides[0], paint(1, 0, 0), NULL },
					 { NULL, &sides[1], paint(0, 1, 0), NULL },
					 { NULL, &other, NULL, flat.m } };
	add_model(parts, 2 + (size_t)_i);
	assert_no_crack(a, b);
}
END_TEST

START_TEST(faults_in_meshes_nodes_and_parts_are_named)
{
	vitr_mesh_desc good = square(), bad = square(), skinned = jointed_square();
	bad.indices = (vitr_array){ .data = (uint32_t[]){ 0, 1, 7 }, .count = 3 };
	assert_refused(vitr_mesh_create(renderer, &bad, &last_error), "indices[2]: 7 is out of");
	vitr_part_desc parts[] = { { .mesh = &good }, { .mesh = &bad } };
	assert_refused(vitr_model_create(scene, parts, 2, &last_error), "parts[1]: indices[2]");
	parts[1].mesh = NULL;
	assert_refused(vitr_model_create(scene, parts, 2, &last_error), "parts[1]: mesh");
	parts[1].mesh = &skinned;
	assert_refused(vitr_model_create(scene, parts, 2, &last_error), "parts[1]: joints");
	vitr_matrix infinite = placed(0, INFINITY, 0, 1);
	assert_refused(
		vitr_node_create(scene, &(vitr_node_desc){ .transform = infinite.m }, &last_error),
		"transform: is not finite");
	ck_assert_uint_eq(draw_frame().draws, 0);
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = picture_suite("meshes");
	add_picture_loop(floats_and_doubles_cover_the_same_pixels, 2);
	add_picture_test(survey_coordinates_keep_their_precision);
	add_picture_test(winding_cull_mode_and_mirrors_decide_what_shows);
	add_picture_test(transforms_colours_and_hiding_pass_down_the_tree);
	add_picture_test(a_part_that_starts_flat_can_be_given_a_size);
	add_picture_test(joints_pose_a_mesh_and_its_bounds);
	add_picture_test(a_posed_mesh_is_lit_as_a_placed_one);
	add_picture_test(a_mesh_past_65535_vertices_is_drawn_whole);
	add_picture_test(no_background_shows_through_a_seam);
	add_picture_loop(no_background_shows_between_a_models_parts, 2);
	add_picture_test(faults_in_meshes_nodes_and_parts_are_named);
	return suite;
}
