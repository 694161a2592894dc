/* A part with levels looks like the same mesh on a node of its own, which has none. */
#include "clusters/shop.h"

enum { WIDTH = 128, CELLS = 100, CORNERS = (CELLS + 1) * (CELLS + 1) };

static void assert_alike(picture image, picture exact, double decibels)
{
	ck_assert_double_ge(picture_psnr(image, exact), decibels);
}

/* Returns the share of the triangles that was drawn. */
static double compare(const vitr_mesh_desc *mesh, vitr_material *material, double decibels)
{
	look_from(2.5, 3, 3.5);
	vitr_node *lone = add_node(mesh_of(*mesh), material, VITR_IDENTITY);
	picture exact = take_picture();
	double all = (double)vitr_renderer_get_stats(renderer).triangles;
	vitr_node_destroy(lone);
	add_large_model(&(vitr_part_desc){ .mesh = mesh, material }, 1);
	assert_alike(take_picture(), exact, decibels);
	return (double)vitr_renderer_get_stats(renderer).triangles / all;
}

static vitr_material *plastic(void)
{
	vitr_material_desc desc = vitr_material_defaults();
	desc.base_color[0] = 0.1F;
	desc.metallic = 0;
	desc.roughness = 0.5F;
	return material_of(desc);
}

/* Its fillets are too small to see, and their normals must not spread over the faces. */
static const vitr_mesh_desc *stepped_shaft(void)
{
	static const station outline[] = {
		{ 0, -1, 0 },	   { 1, -1, 0 },      { 1, -0.002, 90 }, { 0.998, 0, 0 },
		{ 0.502, 0, -90 }, { 0.5, 0.002, 0 }, { 0.5, 1, 0 },	 { 0, 1, 0 },
	};
	return keep_solid(solid_turn((turning){ outline, VITR_COUNT(outline), .segments = 128 }));
}

START_TEST(hard_edges_stay_hard)
{
	open_studio(WIDTH);
	ck_assert_double_lt(compare(stepped_shaft(), plastic(), 38), 0.2);
}
END_TEST

START_TEST(facets_without_normals_simplify)
{
	open_studio(WIDTH);
	vitr_mesh_desc mesh = *drum(160);
	mesh.normals = (vitr_array){ 0 };
	ck_assert_double_lt(compare(&mesh, plastic(), 35), 0.3);
}
END_TEST

START_TEST(textures_keep_their_seams)
{
	enum { TEXELS = 16 };
	pixel texels[TEXELS * TEXELS];
	for (int i = 0; i < TEXELS * TEXELS; i++)
		texels[i] =
			(pixel){ (uint8_t)(i % TEXELS * 16), (uint8_t)(i / TEXELS * 16), 0, 255 };
	open_studio(WIDTH);
	vitr_material_desc desc = unlit(1, 1, 1);
	desc.maps[VITR_MAP_BASE_COLOR].texture = texture_of(texels, TEXELS, TEXELS);
	ck_assert_double_lt(compare(drum(200), material_of(desc), 35), 0.5);
}
END_TEST

/* A flat sheet, which by its shape alone would need only its border. */
static vitr_mesh_desc sheet(float (*positions)[3])
{
	static float normals[CORNERS][3];
	static uint32_t indices[6 * CELLS * CELLS];
	for (uint32_t i = 0, *at = indices; i < CORNERS; i++) {
		uint32_t column = i % (CELLS + 1), row = i / (CELLS + 1), next = i + CELLS + 1;
		positions[i][0] = 2.0F * (float)column / CELLS - 1;
		positions[i][2] = 2.0F * (float)row / CELLS - 1;
		normals[i][1] = 1;
		const uint32_t cell[] = { i, next, next + 1, i, next + 1, i + 1 };
		if (column < CELLS && row < CELLS)
			at = mempcpy(at, cell, sizeof(cell));
	}
	return (vitr_mesh_desc){ { positions, VITR_TYPE_FLOAT, CORNERS, sizeof(*positions) },
				 { normals, VITR_TYPE_FLOAT, CORNERS, sizeof(*normals) },
				 .indices = ARRAY_OF(indices, VITR_TYPE_UINT32) };
}

static float hump(const float position[3])
{
	return expf(-12 * (position[0] * position[0] + position[2] * position[2]));
}

START_TEST(a_hot_spot_on_a_flat_sheet_stays)
{
	static float positions[CORNERS][3], colors[CORNERS][4];
	vitr_mesh_desc mesh = sheet(positions);
	for (int i = 0; i < CORNERS; i++)
		memcpy(colors[i], (float[]){ hump(positions[i]), 0.1F, 0.2F, 1 }, sizeof(*colors));
	mesh.colors = (vitr_array){ colors, VITR_TYPE_FLOAT, CORNERS, 0 };
	open_studio(WIDTH);
	ck_assert_double_lt(compare(&mesh, material_of(unlit(1, 1, 1)), 38), 0.3);
}
END_TEST

START_TEST(a_flat_sheet_still_morphs)
{
	static float positions[CORNERS][3], offsets[CORNERS][3];
	vitr_mesh_desc mesh = sheet(positions);
	for (int i = 0; i < CORNERS; i++)
		offsets[i][1] = hump(positions[i]);
	open_studio(WIDTH);
	look_from(3, 0.8, 3);
	vitr_model *model =
		vitr_model_load(scene, write_large_model(&mesh, offsets[0]), &last_error);
	assert_ok(model);
	draw_frame();
	vitr_node_set_morph_weight(vitr_model_find_node(model, "Part"), 0, 1);
	picture image = take_picture();
	ck_assert_uint_lt(vitr_renderer_get_stats(renderer).triangles, 2 * CELLS * CELLS / 2);

	vitr_model_destroy(model);
	for (int i = 0; i < CORNERS; i++)
		positions[i][1] = offsets[i][1];
	add_node(mesh_of(mesh), NULL, VITR_IDENTITY);
	assert_alike(image, take_picture(), 35);
}
END_TEST

/* The caster and the receiver are different cuts, and the one must not shade the other. */
START_TEST(shadows_are_cast_by_levels_and_leave_no_marks)
{
	open_studio(WIDTH);
	vitr_matrix slant = turned(0, -70);
	vitr_light sun = vitr_light_defaults(VITR_LIGHT_DIRECTIONAL);
	sun.intensity = 3;
	assert_ok(vitr_node_set_light(add_node(NULL, NULL, slant), &sun, &last_error));
	assert_ok(
		vitr_scene_set_shadows(scene, &(vitr_shadows){ true, .cascades = 1 }, &last_error));
	ck_assert_double_lt(compare(drum(200), plastic(), 35), 0.5);
	ck_assert_uint_eq(vitr_renderer_get_stats(renderer).shadow_maps, 1);
}
END_TEST

/* A green coat on a red ball, or a band of it. The gap is under a tenth of a pixel. */
START_TEST(a_close_layer_hides_what_is_under_it)
{
	vitr_mesh_desc coat = *keep_solid(solid_ball(90));
	coat.indices.count = _i ? coat.indices.count / 9 * 3 : coat.indices.count;
	vitr_matrix over = product(turned(0, -70), stretched(_i ? -1.003 : 1.003, 1.003, 1.003));
	vitr_part_desc parts[] = { { .mesh = keep_solid(solid_ball(140)), paint(1, 0, 0) },
				   { NULL, &coat, paint(0, 1, 0), over.m } };
	add_large_model(parts, 2);
	for (int distance = 4; distance <= 16; distance *= 2) {
		look_from(1, 0.5, distance);
		set_error_pixels(0);
		picture exact = take_picture();
		size_t all = vitr_renderer_get_stats(renderer).triangles;
		set_error_pixels(vitr_detail_defaults().moving_pixels);
		picture image = take_picture();
		int coated = 0, shown = 0;
		for (int i = 0; i < SIDE * SIDE; i++) {
			coated += exact.pixels[i].g > 0;
			shown += exact.pixels[i].g > 0 && image.pixels[i].r > 0;
		}
		ck_assert_int_gt(coated, 20);
		ck_assert_int_eq(shown, 0);
		ck_assert_uint_lt(vitr_renderer_get_stats(renderer).triangles, all * 3 / 4);
	}
}
END_TEST

enum { CUT_OPEN, BLENDED, MASKED, GLASS, WAYS_IN };

START_TEST(the_inside_of_a_closed_part_shows_where_it_should)
{
	vitr_material_desc desc = _i == GLASS ? vitr_material_defaults() : unlit(0, 1, 0);
	desc.cull = VITR_CULL_NONE;
	desc.metallic = 0;
	desc.transmission = _i == GLASS;
	desc.alpha = _i == BLENDED ? VITR_ALPHA_BLEND : _i == MASKED ? VITR_ALPHA_MASK : desc.alpha;
	desc.base_color[3] = _i == BLENDED ? 0.5F : 1;
	if (_i == MASKED)
		desc.maps[VITR_MAP_BASE_COLOR].texture =
			texture_of((pixel[]){ WHITE, NOTHING, WHITE }, 3, 1);
	const vitr_mesh_desc *mesh = keep_solid(solid_ball(80));
	add_large_model(&(vitr_part_desc){ .mesh = mesh, material_of(desc) }, 1);
	look_from(-4, 1, 1);
	if (_i == CUT_OPEN) {
		/* Something far away pushes the near plane into the ball. */
		add_node(mesh_of(square()), paint(1, 0, 0), placed(0, 0, -2000, 1));
		set_camera((vitr_camera){ { 0, 0, 1.02 }, .target = { 0, 0, -100 } });
	}
	set_error_pixels(0);
	picture exact = take_picture();
	set_error_pixels(1e-6);
	assert_alike(take_picture(), exact, 50);
	if (_i != CUT_OPEN)
		ck_assert_uint_ge(vitr_renderer_get_stats(renderer).triangles,
				  mesh->indices.count / 3);
}
END_TEST

enum { ZOOM_STEPS = 70 };

/*
 * Gives the PSNR between each frame and the next, as the camera backs off to twice as far. Returns
 * how often the level changed.
 */
static int zoom_out(vitr_detail detail, double decibels[ZOOM_STEPS])
{
	assert_ok(vitr_scene_set_detail(scene, &detail, &last_error));
	picture before = { 0 };
	size_t drawn = 0;
	int changes = 0;
	for (int step = -3; step < ZOOM_STEPS; step++) {
		double far = exp2((step + 1.0) / ZOOM_STEPS);
		look_from(2 * far, 2.4 * far, 2.8 * far);
		picture image = take_picture();
		size_t triangles = vitr_renderer_get_stats(renderer).triangles;
		if (step >= 0) {
			decibels[step] = picture_psnr(image, before);
			changes += triangles < drawn - drawn / 10;
		}
		before = image;
		drawn = triangles;
	}
	return changes;
}

START_TEST(a_change_of_level_is_lost_in_a_slow_zoom)
{
	open_studio(WIDTH);
	add_large_model(&(vitr_part_desc){ .mesh = drum(64), plastic() }, 1);
	double exact[ZOOM_STEPS], levelled[ZOOM_STEPS];
	ck_assert_int_eq(zoom_out((vitr_detail){ 0 }, exact), 0);
	ck_assert_int_ge(zoom_out(vitr_detail_defaults(), levelled), 2);
	for (int step = 0; step < ZOOM_STEPS; step++)
		ck_assert_double_gt(levelled[step], exact[step] - 2);
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = picture_suite("looks");
	add_picture_test(hard_edges_stay_hard);
	add_picture_test(facets_without_normals_simplify);
	add_picture_test(textures_keep_their_seams);
	add_picture_test(a_hot_spot_on_a_flat_sheet_stays);
	add_picture_test(a_flat_sheet_still_morphs);
	add_picture_test(shadows_are_cast_by_levels_and_leave_no_marks);
	add_picture_loop(a_close_layer_hides_what_is_under_it, 2);
	add_picture_loop(the_inside_of_a_closed_part_shows_where_it_should, WAYS_IN);
	add_picture_test(a_change_of_level_is_lost_in_a_slow_zoom);
	return suite;
}
