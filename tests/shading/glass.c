/* Transmission and volume, against Snell, Fresnel and Beer. */
#include "shading/rig.h"

/* It reflects nothing, so all of its colour has come through it. */
static vitr_material_desc clear_glass(void)
{
	vitr_material_desc desc = surface(1, 0, 0);
	desc.transmission = 1;
	desc.specular = 0;
	return desc;
}

static vitr_node *add_wall(vitr_material_desc material)
{
	look_straight();
	return add_node(mesh_of(square()), material_of(material), placed(0, 0, -3, 1));
}

/* Black on the left, and white on the right. */
static void add_edge(void)
{
	vitr_material_desc wall = unlit(1, 1, 1);
	wall.maps[VITR_MAP_BASE_COLOR].texture =
		texture_of((pixel[]){ { 0, 0, 0, 255 }, WHITE }, 2, 1);
	add_wall(wall);
}

static picture picture_through(vitr_material_desc glass, vitr_matrix transform)
{
	return picture_with(mesh_of(square()), glass, transform);
}

START_TEST(clear_glass_changes_no_colour_under_any_tone_map)
{
	static const float lights[][3] = { { 0.02F, 0.03F, 0.05F },
					   { 0.6F, 0.3F, 0.1F },
					   { 0.9F, 1.4F, 2 } };
	set_look((vitr_look){ .tonemap = (vitr_tonemap)_i, .exposure = 1 });
	for (size_t i = 0; i < VITR_COUNT(lights); i++) {
		vitr_material_desc glow = surface(0, 0, 1);
		glow.specular = 0;
		for (int k = 0; k < 3; k++)
			glow.emissive[k] = lights[i][k];
		vitr_node *wall = add_wall(glow);
		/* The wall is dithered, and so is the glass. */
		ck_assert_int_le(picture_distance(picture_through(clear_glass(), VITR_IDENTITY),
						  take_picture()),
				 2);
		vitr_node_destroy(wall);
	}
}
END_TEST

START_TEST(glass_tints_what_it_passes_and_scatters_the_rest)
{
	set_look(look_in(furnace));
	add_wall(unlit(0.8F, 0.8F, 0.8F));
	vitr_material_desc glass = clear_glass();
	glass.specular = 1;
	glass.transmission = 0.75F;
	glass.base_color[1] = 0.5F;
	glass.base_color[2] = 0;
	double reflected = 0.04 * 0.5, body = 0.96 * (0.75 * 0.8 + 0.25 * 0.5);
	assert_pixel(picture_through(glass, VITR_IDENTITY), 30, 30,
		     srgb_pixel(reflected + body, reflected + body / 2, reflected), 2);

	glass.metallic = 1;
	assert_pixel(picture_through(glass, VITR_IDENTITY), 30, 30, srgb_pixel(0.5, 0.25, 0), 2);
}
END_TEST

START_TEST(a_volume_absorbs_by_its_thickness_in_the_world)
{
	add_wall(unlit(1, 1, 1));
	vitr_material_desc glass = clear_glass();
	glass.thickness = 6;
	glass.attenuation_distance = 1.5F;
	glass.attenuation_color[0] = 0.5F;
	glass.attenuation_color[2] = 0;
	vitr_mesh *mesh = mesh_of(square());
	vitr_material *material = material_of(glass);
	add_node(mesh, material, placed(-0.5, 0, 0, 0.5));
	add_node(mesh, material, placed(0.5, 0, 0, 0.25));
	picture image = take_picture();
	assert_pixel(image, 16, 32, srgb_pixel(0.25, 1, 0), 1);
	assert_pixel(image, 48, 32, srgb_pixel(0.5, 1, 0), 1);
}
END_TEST

/* The width of the black in the middle row, in the world's units. */
static double black_width(picture image)
{
	double width = 0;
	for (int x = 0, y = SIDE / 2; x < SIDE; x++)
		width += (1 - pixel_at(image, x, y).g / 255.0) * 2 / SIDE;
	return width;
}

START_TEST(a_volume_bends_light_by_snells_law_and_a_sheet_does_not)
{
	add_edge();
	vitr_material_desc glass = clear_glass();
	vitr_matrix tilt = product(turned(1, 45), placed(0, 0, 0, 2));
	ck_assert_double_eq_tol(black_width(picture_through(glass, tilt)), 1, 0.02);

	glass.thickness = 0.5F;
	double bend = M_PI / 4 - asin(sin(M_PI / 4) / 1.5);
	ck_assert_double_eq_tol(black_width(picture_through(glass, tilt)), 1 + sin(bend), 0.02);
}
END_TEST

static int grey_columns(picture image)
{
	int count = 0;
	for (int x = 0; x < SIDE; x++)
		count += abs(pixel_at(image, x, SIDE / 2).g - 128) < 120;
	return count;
}

START_TEST(roughness_blurs_unless_the_glass_is_like_air)
{
	add_edge();
	vitr_material_desc glass = clear_glass();
	ck_assert_int_eq(grey_columns(picture_through(glass, VITR_IDENTITY)), 0);
	/* The blur spans 2 ^ (10 * (roughness - 1)) of the picture. */
	for (int tenths = 6; tenths <= 8; tenths++) {
		glass.roughness = (float)tenths / 10;
		int width = SIDE >> (10 - tenths);
		ck_assert_int_le(abs(grey_columns(picture_through(glass, VITR_IDENTITY)) - width),
				 2);
	}
	glass.ior = 1;
	ck_assert_int_eq(grey_columns(picture_through(glass, VITR_IDENTITY)), 0);
}
END_TEST

START_TEST(glass_before_nothing_is_transparent)
{
	look_straight();
	vitr_material_desc smoked = clear_glass();
	for (int i = 0; i < 3; i++)
		smoked.base_color[i] = 0.6F;
	assert_pixel(picture_through(smoked, VITR_IDENTITY), 30, 30, ((pixel){ 0, 0, 0, 102 }), 1);
}
END_TEST

START_TEST(glass_shows_what_is_behind_it_on_a_turned_screen)
{
	open_renderer((vitr_renderer_desc){ .output.rotation_degrees = 90 });
	add_edge();
	ck_assert_int_le(
		picture_distance(picture_through(clear_glass(), VITR_IDENTITY), take_picture()), 1);
}
END_TEST

START_TEST(only_glass_in_view_costs_a_second_pass)
{
	add_edge();
	vitr_node *pane =
		add_node(mesh_of(square()), material_of(clear_glass()), placed(9, 0, 0, 1));
	ck_assert_uint_le(draw_frame().draws, 2); /* one compiles its shader */
	size_t bytes = gpu_bytes();
	vitr_node_set_transform(pane, placed(8, 0, 0, 1).m);
	ck_assert_uint_eq(draw_frame().draws, 1);

	vitr_node_set_transform(pane, VITR_IDENTITY.m);
	ck_assert_uint_eq(draw_frame().draws, 3);
	ck_assert_uint_gt(gpu_bytes(), bytes);
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = picture_suite("glass");
	add_picture_loop(clear_glass_changes_no_colour_under_any_tone_map, 3);
	add_picture_test(glass_tints_what_it_passes_and_scatters_the_rest);
	add_picture_test(a_volume_absorbs_by_its_thickness_in_the_world);
	add_picture_test(a_volume_bends_light_by_snells_law_and_a_sheet_does_not);
	add_picture_test(roughness_blurs_unless_the_glass_is_like_air);
	add_picture_test(glass_before_nothing_is_transparent);
	add_picture_test(glass_shows_what_is_behind_it_on_a_turned_screen);
	add_picture_test(only_glass_in_view_costs_a_second_pass);
	return suite;
}
