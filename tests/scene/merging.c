/* Culling, and how many draws and uploads a scene takes. */
#include <stdio.h>

#include "scene/props.h"
#include "support/random.h"

enum { NODES = 1000, CELL = SIDE / GRID };
enum source { DISTINCT_PARTS, REPEATED_PARTS, DISTINCT_FILE, REPEATED_FILE, SOURCES };

static vitr_material *material_for(int index)
{
	pixel color = grid_color(index);
	return paint(color.r > 0, color.g > 0, color.b > 0);
}

static vitr_model *build_grid(bool distinct, vitr_mesh_desc shape)
{
	static vitr_mesh_desc meshes[NODES];
	static vitr_matrix cells[NODES];
	static vitr_part_desc parts[NODES];
	static char names[NODES][12];
	for (int i = 0; i < NODES; i++) {
		meshes[i] = shape;
		cells[i] = grid_cell(i);
		snprintf(names[i], sizeof(names[i]), "%d", i);
		parts[i] = (vitr_part_desc){ names[i], &meshes[distinct ? i : 0],
					     i < 4 ? material_for(i) : parts[i % 4].material,
					     cells[i].m };
	}
	return add_model(parts, NODES);
}

static vitr_model *add_grid(int source)
{
	look_straight();
	if (source < DISTINCT_FILE)
		return build_grid(source == DISTINCT_PARTS, cube());
	const char *path = write_grid_model(NODES, source == DISTINCT_FILE ? NODES : 4);
	vitr_model *model = vitr_model_load(scene, path, &last_error);
	assert_ok(model);
	return model;
}

static vitr_node *grid_node(vitr_model *model, int index)
{
	char name[12];
	snprintf(name, sizeof(name), "%d", index);
	return vitr_model_find_node(model, name);
}

static void fill_cells(pixel cells[GRID * GRID])
{
	for (int i = 0; i < GRID * GRID; i++)
		cells[i] = i < NODES ? grid_color(i) : NOTHING;
}

/* With the camera `right` and `down` cells from the middle. */
static vitr_frame_stats assert_cells(const pixel cells[GRID * GRID], int right, int down)
{
	double x = 2.0 * right / GRID, y = -2.0 * down / GRID;
	set_camera((vitr_camera){ { x, y, 10 }, { x, y, 0 }, .orthographic_height = 2 });
	picture image = take_picture();
	for (int i = 0; i < SIDE * SIDE; i++) {
		int column = i % SIDE / CELL + right, row = i / SIDE / CELL + down;
		bool inside = column >= 0 && column < GRID && row >= 0 && row < GRID;
		assert_pixel(image, i % SIDE, i / SIDE,
			     inside ? cells[GRID * row + column] : NOTHING, 0);
	}
	return vitr_renderer_get_stats(renderer);
}

START_TEST(a_thousand_nodes_with_four_materials_take_at_most_eight_draws)
{
	pixel cells[GRID * GRID];
	fill_cells(cells);
	vitr_model *model = add_grid(_i);
	ck_assert_uint_eq(assert_cells(cells, 0, 0).draws, 4);
	ck_assert_uint_eq(vitr_model_get_info(model).draws, 4);
	size_t triangles = vitr_model_get_info(model).geometry.triangles;
	ck_assert_uint_eq(vitr_renderer_get_stats(renderer).triangles, triangles);
	for (int down = -27; down <= 27; down += 9) {
		for (int right = -27; right <= 27; right += 9) {
			vitr_frame_stats stats = assert_cells(cells, right, down);
			ck_assert_uint_le(stats.draws, 8);
			ck_assert_uint_eq(stats.uploaded_bytes, 0);
		}
	}
	ck_assert_uint_lt(assert_cells(cells, 28, 28).triangles, triangles / 4);
	ck_assert_uint_eq(assert_cells(cells, 40, 0).draws, 0);
}
END_TEST

START_TEST(a_moved_hidden_or_recoloured_node_uploads_nothing)
{
	pixel cells[GRID * GRID];
	fill_cells(cells);
	vitr_model *model = add_grid(_i);
	draw_frame();
	uint64_t seed = 7;
	for (int change = 0; change < 21; change++) {
		int index = 47 * change + (int)(random_bits(&seed) % 47);
		vitr_node *node = grid_node(model, index);
		if (change % 3 == 0) {
			vitr_node_set_transform(node, grid_cell(NODES + change).m);
			cells[NODES + change] = cells[index];
			cells[index] = NOTHING;
		} else if (change % 3 == 1) {
			vitr_node_set_visible(node, false);
			cells[index] = NOTHING;
		} else {
			vitr_node_set_color(node, (float[]){ 0, 0, 1 });
			cells[index].r = cells[index].g = 0;
		}
		vitr_frame_stats stats = assert_cells(cells, change % 2 * 9, 0);
		ck_assert_uint_eq(stats.uploaded_bytes, 0);
		ck_assert_uint_le(stats.draws, 8 + 2 * (size_t)(change + 1));
	}
}
END_TEST

START_TEST(changes_that_move_nothing_apart_keep_the_draws_merged)
{
	vitr_model *model = add_grid(REPEATED_FILE);
	for (int i = 0; i < NODES; i += 3) {
		double transform[16];
		vitr_node_get_transform(grid_node(model, i), transform);
		vitr_node_set_transform(grid_node(model, i), transform);
	}
	vitr_node_set_transform(vitr_model_get_root(model), placed(1, 0, 0, 1).m);
	vitr_node_set_color(vitr_model_get_root(model), (float[]){ 1, 0, 1 });
	set_camera((vitr_camera){ { 1, 0, 10 }, { 1, 0, 0 }, .orthographic_height = 2 });
	picture image = take_picture();
	assert_pixel(image, 3 * CELL, 0, ((pixel){ 255, 0, 255, 255 }), 0);
	ck_assert_uint_eq(vitr_renderer_get_stats(renderer).draws, 4);
}
END_TEST

START_TEST(nodes_that_repeat_a_mesh_are_instanced_on_gles3)
{
	enum { INSTANCE_BYTES = 48 };
	pixel cells[GRID * GRID];
	fill_cells(cells);
	vitr_mesh *mesh = mesh_of(square());
	vitr_material *materials[4];
	vitr_node *nodes[NODES];
	for (int i = 0; i < NODES; i++) {
		if (i < 4)
			materials[i] = material_for(i);
		nodes[i] = add_node(mesh, materials[i % 4], grid_cell(i));
	}
	ck_assert_uint_eq(assert_cells(cells, 0, 0).draws, gles2_only ? NODES : 4);
	ck_assert_uint_eq(assert_cells(cells, 0, 0).uploaded_bytes, 0);

	vitr_node_set_transform(nodes[500], grid_cell(NODES).m);
	cells[NODES] = cells[500];
	cells[500] = NOTHING;
	ck_assert_uint_eq(assert_cells(cells, 0, 0).uploaded_bytes,
			  gles2_only ? 0 : INSTANCE_BYTES);

	/* The others are placed relative to the first. */
	vitr_node_set_transform(nodes[0], grid_cell(NODES + 1).m);
	cells[NODES + 1] = cells[0];
	cells[0] = NOTHING;
	assert_cells(cells, 0, 0);

	vitr_node_set_color(nodes[403], (float[]){ 1, 0, 0 });
	cells[403] = RED;
	vitr_node_set_transform(nodes[77], product(grid_cell(77), stretched(-1, 1, 1)).m);
	vitr_node_set_visible(nodes[2], false);
	vitr_node_destroy(nodes[998]);
	cells[2] = cells[998] = NOTHING;
	for (int shift = -20; shift <= 20; shift += 10)
		ck_assert_uint_le(assert_cells(cells, shift, shift / 2).draws,
				  gles2_only ? NODES : 8);
}
END_TEST

/* As large as the ball, but all of it is border, so it gets no levels. */
static vitr_mesh_desc stack_of_squares(void)
{
	enum { SQUARES = 150 };
	static float positions[4 * SQUARES][3];
	static uint32_t indices[6 * SQUARES];
	for (uint32_t i = 0; i < 4 * SQUARES; i++) {
		uint32_t level = i / 4;
		positions[i][0] = i & 1 ? 1 : -1;
		positions[i][1] = i & 2 ? 1 : -1;
		positions[i][2] = (float)level / SQUARES;
	}
	for (uint32_t i = 0; i < 6 * SQUARES; i++)
		indices[i] = i / 6 * 4 + (uint32_t[]){ 0, 1, 3, 0, 3, 2 }[i % 6];
	return (vitr_mesh_desc){ .positions = FLOATS(positions),
				 .indices = ARRAY_OF(indices, VITR_TYPE_UINT32) };
}

START_TEST(a_large_repeated_mesh_is_instanced_or_copied_within_a_budget)
{
	vitr_model *model = build_grid(false, _i ? ball() : stack_of_squares());
	look_straight();
	vitr_model_info info = vitr_model_get_info(model);
	ck_assert_uint_le(info.geometry.vertex_bytes, gles2_only ? 9 << 20 : 64 << 10);
	picture image = take_picture();
	for (int i = 0; i < NODES; i++)
		assert_pixel(image, i % GRID * CELL, i / GRID * CELL, grid_color(i), 0);
	/* Copies with levels take a draw a page, and the figure counts one a chunk. */
	ck_assert_int_eq(info.level_bytes > 0, _i);
	if (_i && gles2_only)
		ck_assert_uint_le(draw_frame().draws, info.draws);
	else
		ck_assert_uint_eq(draw_frame().draws, info.draws);
	ck_assert_uint_le(info.draws, gles2_only ? 2 * NODES / 3 : 4);
}
END_TEST

START_TEST(copies_of_a_small_mesh_stop_at_a_mebibyte_on_gles3)
{
	vitr_model *model = vitr_model_load(scene, write_grid_model(12 * NODES, 4), &last_error);
	assert_ok(model);
	vitr_model_info info = vitr_model_get_info(model);
	ck_assert_uint_eq(info.draws, 4);
	ck_assert_int_eq(info.geometry.vertex_bytes > 1 << 20, gles2_only);
}
END_TEST

/* Only what has changed is visited, whatever else has come, gone or changed since the last time. */
START_TEST(each_change_in_a_tree_reaches_all_below_it)
{
	enum { COUNT = 60 };
	struct {
		vitr_node *node;
		int parent;
		double x;
	} tree[COUNT] = { 0 };
	uint64_t seed = 3;
	for (int step = 0; step < 3000; step++) {
		int at = (int)(random_bits(&seed) % COUNT),
		    above = (int)(random_bits(&seed) % COUNT);
		if (!tree[at].node) {
			above = above < at && tree[above].node ? above : -1;
			vitr_node_desc desc = { .parent = above < 0 ? NULL : tree[above].node };
			tree[at].node = vitr_node_create(scene, &desc, &last_error);
			assert_ok(tree[at].node);
			tree[at].parent = above;
			tree[at].x = 0;
		} else if (above < COUNT / 10) {
			vitr_node_destroy(tree[at].node);
			for (int i = at; i < COUNT; i++)
				if (i == at || (tree[i].parent >= 0 && !tree[tree[i].parent].node))
					tree[i].node = NULL;
		} else {
			tree[at].x = step;
			vitr_node_set_translation(tree[at].node, (double[]){ step, 0, 0 });
		}
		for (int i = 0; step % 13 == 0 && i < COUNT; i++) {
			double world[16], x = 0;
			if (!tree[i].node)
				continue;
			for (int k = i; k >= 0; k = tree[k].parent)
				x += tree[k].x;
			vitr_node_get_world_transform(tree[i].node, world);
			ck_assert_double_eq(world[12], x);
		}
	}
}
END_TEST

START_TEST(only_what_is_out_of_view_is_culled)
{
	vitr_node *node = add_node(mesh_of(cube()), paint(1, 0, 0), VITR_IDENTITY);
	set_camera((vitr_camera){ .target = { 0, 0, -1 }, .fov_degrees = 90 });
	draw_frame();
	for (int i = 0; i < 8; i++) {
		/* Its far face is at a depth of 9, where the view reaches 9 to each side. */
		double aside = (i & 1 ? -1 : 1) * (i & 4 ? 10.01 : 9.5);
		vitr_node_set_transform(node,
					placed(i & 2 ? aside : 0, i & 2 ? 0 : aside, -8, 1).m);
		ck_assert_int_eq(covered_pixels(take_picture()) > 0, i < 4);
		ck_assert_uint_eq(vitr_renderer_get_stats(renderer).draws, i < 4);
	}
	vitr_node_set_transform(node, placed(0, 0, 1.01, 1).m);
	ck_assert_uint_eq(draw_frame().draws, 0);
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = picture_suite("merging");
	add_picture_loop(a_thousand_nodes_with_four_materials_take_at_most_eight_draws, SOURCES);
	add_picture_loop(a_moved_hidden_or_recoloured_node_uploads_nothing, SOURCES);
	add_picture_test(changes_that_move_nothing_apart_keep_the_draws_merged);
	add_picture_test(nodes_that_repeat_a_mesh_are_instanced_on_gles3);
	add_picture_loop(a_large_repeated_mesh_is_instanced_or_copied_within_a_budget, 2);
	add_picture_test(copies_of_a_small_mesh_stop_at_a_mebibyte_on_gles3);
	add_picture_test(each_change_in_a_tree_reaches_all_below_it);
	add_picture_test(only_what_is_out_of_view_is_culled);
	return suite;
}
