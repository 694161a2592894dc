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

Suite *test_suite(void)
{
	Suite *suite = picture_suite("looks");
	add_picture_test(hard_edges_stay_hard);
	add_picture_test(facets_without_normals_simplify);
	add_picture_test(textures_keep_their_seams);
	add_picture_test(a_hot_spot_on_a_flat_sheet_stays);
	add_picture_test(a_flat_sheet_still_morphs);
	add_picture_test(shadows_are_cast_by_levels_and_leave_no_marks);
	return suite;
}
