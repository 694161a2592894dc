/* The extensions' maps, and what a node puts over its material. */
#include "shading/rig.h"

static const pixel texel = { 51, 102, 153, 77 };

/* The second UV set is all (0.25, 0.25), and the first varies. */
static vitr_mesh *two_set_square(void)
{
	static const float uvs2[][2] = {
		{ 0.25F, 0.25F }, { 0.25F, 0.25F }, { 0.25F, 0.25F }, { 0.25F, 0.25F }
	};
	vitr_mesh_desc desc = square();
	desc.uvs2 = FLOATS(uvs2);
	return mesh_of(desc);
}

/* Only the second set, moved right, finds `texel`. */
static vitr_map moved_map(void)
{
	const pixel texels[] = { WHITE, texel, WHITE, WHITE };
	return (vitr_map){ texture_of(texels, 2, 2), 1, { { 1, 0, 0.5F }, { 0, 1, 0 } } };
}

static void scale_color(float color[3])
{
	color[0] *= (float)decoded(texel.r);
	color[1] *= (float)decoded(texel.g);
	color[2] *= (float)decoded(texel.b);
}

static vitr_material_desc layered(void)
{
	vitr_material_desc desc = surface(0.2F, 0, 0.6F);
	desc.ior = 3;
	desc.clearcoat = desc.sheen_roughness = desc.transmission = 0.9F;
	desc.clearcoat_roughness = desc.thickness = desc.attenuation_distance = 0.8F;
	for (int i = 0; i < 3; i++) {
		desc.sheen_color[i] = 0.8F;
		desc.attenuation_color[i] = 0.3F;
	}
	return desc;
}

/* Does to the factors what `texel` in the slot should. */
static vitr_material_desc scaled(vitr_material_desc desc, vitr_map_slot slot)
{
	float r = texel.r / 255.0F, g = texel.g / 255.0F, a = texel.a / 255.0F;
	desc.specular *= slot == VITR_MAP_SPECULAR ? a : 1;
	desc.clearcoat *= slot == VITR_MAP_CLEARCOAT ? r : 1;
	desc.clearcoat_roughness *= slot == VITR_MAP_CLEARCOAT_ROUGHNESS ? g : 1;
	desc.sheen_roughness *= slot == VITR_MAP_SHEEN_ROUGHNESS ? a : 1;
	desc.transmission *= slot == VITR_MAP_TRANSMISSION ? r : 1;
	desc.thickness *= slot == VITR_MAP_THICKNESS ? g : 1;
	if (slot == VITR_MAP_SPECULAR_COLOR)
		scale_color(desc.specular_color);
	if (slot == VITR_MAP_SHEEN_COLOR)
		scale_color(desc.sheen_color);
	if (desc.specular_glossiness)
		desc.roughness = 1 - (1 - desc.roughness) * a;
	return desc;
}

static void assert_map_scales(vitr_material_desc plain, vitr_map_slot slot)
{
	vitr_mesh *mesh = two_set_square();
	vitr_matrix tilt = turned(1, -65);
	vitr_material_desc mapped = plain;
	mapped.maps[slot] = moved_map();
	picture image = picture_with(mesh, mapped, tilt);
	ck_assert_int_le(picture_distance(image, picture_with(mesh, scaled(plain, slot), tilt)), 1);
	ck_assert_msg(picture_distance(image, picture_with(mesh, plain, tilt)) > 2,
		      "map %d changes nothing", slot);
}

START_TEST(each_map_scales_its_factor_from_its_own_channel_and_place)
{
	vitr_look look = plain_look();
	for (int i = 0; i < 4; i++)
		look.background_color[i] = 1;
	set_look(look);
	look_straight();
	for (vitr_map_slot slot = VITR_MAP_SPECULAR; slot < VITR_MAP_COUNT; slot++)
		if (slot != VITR_MAP_CLEARCOAT_NORMAL)
			assert_map_scales(layered(), slot);

	vitr_material_desc glossy = surface(0.3F, 0, 0.1F);
	glossy.specular_glossiness = true;
	assert_map_scales(glossy, VITR_MAP_SPECULAR_COLOR);
}
END_TEST

START_TEST(maps_that_move_alike_need_no_base_map)
{
	set_look((vitr_look){ VITR_ENVIRONMENT_NONE, NULL, VITR_TONEMAP_NONE, .exposure = 1 });
	look_straight();
	vitr_material_desc desc = surface(0, 1, 1);
	desc.emissive[0] = desc.emissive[1] = 1;
	desc.maps[VITR_MAP_EMISSIVE] = (vitr_map){ texture_of((pixel[]){ RED, GREEN }, 2, 1),
						   0,
						   { { 0, -1, 1 }, { 1, 0, 0 } } };
	picture image = picture_with(mesh_of(square()), desc, VITR_IDENTITY);
	assert_pixel(image, 10, 10, GREEN, 1);
	assert_pixel(image, 10, 50, RED, 1);
}
END_TEST

/* Each set points at its own texel, and the maps are moved one texel on. */
START_TEST(each_map_reads_any_of_four_uv_sets)
{
	float uvs[4][4][2];
	for (int i = 0; i < 4 * 4; i++) {
		int set = i / 4;
		uvs[set][i % 4][0] = ((float)set + 0.5F) / 8;
		uvs[set][i % 4][1] = 0.5F;
	}
	vitr_mesh_desc corners = square();
	corners.uvs = FLOATS(uvs[0]);
	corners.uvs2 = FLOATS(uvs[1]);
	corners.uvs3 = FLOATS(uvs[2]);
	corners.uvs4 = FLOATS(uvs[3]);
	vitr_mesh *mesh = mesh_of(corners);
	pixel greys[8];
	for (uint8_t i = 0, level = 0; i < 8; i++, level += 30)
		greys[i] = (pixel){ level, level, level, 255 };
	vitr_map map = { texture_of(greys, 8, 1), 0, { { 1, 0, 0.125F }, { 0, 1, 0 } } };
	set_look(look_in(furnace));
	look_straight();

	for (int i = 0; i < 4 * 4; i++) {
		vitr_material_desc desc = surface(0, 0, 1);
		desc.specular = 0;
		desc.base_color[0] = desc.emissive[1] = 1;
		desc.maps[VITR_MAP_BASE_COLOR] = desc.maps[VITR_MAP_EMISSIVE] = map;
		desc.maps[VITR_MAP_BASE_COLOR].uv_set = i % 4;
		desc.maps[VITR_MAP_EMISSIVE].uv_set = i / 4;
		assert_pixel(picture_with(mesh, desc, VITR_IDENTITY), 30, 30,
			     srgb_pixel(0.5 * decoded(greys[i % 4 + 1].r),
					decoded(greys[i / 4 + 1].g), 0),
			     2);
	}
}
END_TEST

START_TEST(paint_covers_the_base_colour_and_its_map)
{
	look_straight();
	vitr_material_desc desc = unlit(0.8F, 0.5F, 0);
	if (_i)
		desc.maps[VITR_MAP_BASE_COLOR].texture = texture_of(&RED, 1, 1);
	vitr_node *node = add_node(mesh_of(square()), material_of(desc), VITR_IDENTITY);
	vitr_node_set_paint(node, (float[]){ 0, 0.2F, 1, 1 });
	assert_pixel(take_picture(), 30, 30, srgb_pixel(0, 0.2, 1), 1);
	vitr_node_set_paint(node, (float[]){ 0, 0, 1, 0.25F });
	assert_pixel(take_picture(), 30, 30, srgb_pixel(0.6, _i ? 0 : 0.375, 0.25), 1);
}
END_TEST

START_TEST(a_greyed_node_shows_no_colour_glow_or_glass)
{
	set_look(look_in(furnace));
	look_straight();
	vitr_material_desc desc = layered();
	desc.emissive[0] = desc.metallic = 1;
	desc.maps[VITR_MAP_BASE_COLOR].texture = texture_of(&RED, 1, 1);
	vitr_node *node = add_node(mesh_of(square()), material_of(desc), VITR_IDENTITY);
	vitr_node_set_paint(node, (float[]){ 0, 1, 0, 1 });
	picture fresh = take_picture();
	vitr_node_set_greyed(node, true);
	assert_pixel(take_picture(), 30, 30, srgb_pixel(0.1, 0.1, 0.1), 1);
	vitr_node_set_greyed(node, false);
	ck_assert_int_eq(picture_distance(take_picture(), fresh), 0);
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = picture_suite("maps");
	add_picture_test(each_map_scales_its_factor_from_its_own_channel_and_place);
	add_picture_test(maps_that_move_alike_need_no_base_map);
	add_picture_test(each_map_reads_any_of_four_uv_sets);
	add_picture_loop(paint_covers_the_base_colour_and_its_map, 2);
	add_picture_test(a_greyed_node_shows_no_colour_glow_or_glass);
	return suite;
}
