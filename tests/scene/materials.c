/* The built-in materials, where light plays no part. */
#include "scene/props.h"

static const pixel texels[] = {
	{ 200, 30, 2, 255 }, { 9, 180, 77, 200 }, { 60, 0, 255, 100 }, { 128, 128, 128, 0 }
};

static pixel opaque(pixel color)
{
	color.a = 255;
	return color;
}

static picture picture_of(vitr_mesh_desc mesh, vitr_material_desc material)
{
	clear_scene();
	look_straight();
	add_node(mesh_of(mesh), material_of(material), VITR_IDENTITY);
	return take_picture();
}

START_TEST(unlit_colours_are_exact_under_any_look)
{
	vitr_node *node = add_node(mesh_of(square()), paint(1, 1, 1), VITR_IDENTITY);
	look_straight();
	set_look((vitr_look){ .tonemap = VITR_TONEMAP_ACES, .exposure = 3 });
	for (int level = 0; level < 256; level += 3) {
		float color[3];
		for (int i = 0; i < 3; i++) {
			double value = VITR_MIN(level + i, 255) / 255.0;
			color[i] = (float)(value <= 0.04045 ? value / 12.92
							    : pow((value + 0.055) / 1.055, 2.4));
		}
		vitr_node_set_color(node, color);
		assert_pixel(take_picture(), 9, 9, srgb_pixel(color[0], color[1], color[2]), 0);
	}
}
END_TEST

START_TEST(an_unlit_part_is_not_split_for_normals)
{
	vitr_mesh_desc shape = cube();
	vitr_part_desc part = { .mesh = &shape, .material = paint(1, 0, 0) };
	ck_assert_uint_eq(vitr_model_get_info(add_model(&part, 1)).geometry.vertices, 8);
	set_camera((vitr_camera){ .eye = { 0, 0, 5 }, .orthographic_height = 4 });
	assert_only_box(take_picture(), 16, 16, 48, 48, RED);
	part.material = NULL;
	ck_assert_uint_eq(vitr_model_get_info(add_model(&part, 1)).geometry.vertices, 24);
}
END_TEST

START_TEST(the_background_is_premultiplied)
{
	set_look((vitr_look){ .exposure = 1, .background_color = { 1, 0.5F, 0, 0.4F } });
	assert_pixel(take_picture(), 3, 60, ((pixel){ 102, 51, 0, 102 }), 0);
}
END_TEST

START_TEST(vertex_colours_mix_as_light_and_multiply_the_base)
{
	static const float colors[][4] = {
		{ 0, 1, 0.01F, 1 }, { 1, 0, 0.01F, 1 }, { 1, 0, 0.01F, 1 }, { 0, 1, 0.01F, 1 }
	};
	vitr_mesh_desc desc = square();
	desc.colors = FLOATS(colors);
	picture image = picture_of(desc, unlit(1, 0.5F, 1));
	for (int x = 0; x < SIDE; x++) {
		double right = (x + 0.5) / SIDE;
		assert_pixel(image, x, 20, srgb_pixel(right, (1 - right) / 2, 0.01), 1);
	}
}
END_TEST

START_TEST(a_map_is_read_through_its_uv_set_and_transform)
{
	static const float second[][2] = { { 1, 0 }, { 0, 0 }, { 0, 1 }, { 1, 1 } };
	static const vitr_map maps[] = {
		{ NULL, 0, { { 1, 0, 0 }, { 0, 1, 0 } } },
		{ NULL, 1, { { 1, 0, 0 }, { 0, 1, 0 } } },
		{ NULL, 0, { { 0, 2, 0.25F }, { -4, 0, 0.5F } } },
		{ NULL, 1, { { 0.5F, 0, -7.25F }, { 0, 2, 0 } } },
	};
	vitr_mesh_desc mesh = square();
	mesh.uvs2 = FLOATS(second);
	for (const vitr_map *map = maps; map < maps + VITR_COUNT(maps); map++) {
		vitr_material_desc material = unlit(1, 1, 1);
		material.maps[VITR_MAP_BASE_COLOR] = *map;
		material.maps[VITR_MAP_BASE_COLOR].texture = texture_of(texels, 2, 2);
		picture image = picture_of(mesh, material);
		for (int i = 0; i < SIDE * SIDE; i++) {
			int x = i % SIDE, y = i / SIDE, texel[2];
			double u = fabs(map->uv_set - (x + 0.5) / SIDE);
			double v = fabs(map->uv_set - (y + 0.5) / SIDE);
			for (int k = 0; k < 2; k++) {
				const float *row = map->transform[k];
				texel[k] = (int)floor(2 * (row[0] * u + row[1] * v + row[2])) & 1;
			}
			assert_pixel(image, x, y, opaque(texels[2 * texel[1] + texel[0]]), 1);
		}
	}
}
END_TEST

START_TEST(samplers_repeat_clamp_and_mirror)
{
	/* The texel in each quarter of the picture, where u runs from 1 to 3. */
	static const int expected[][4] = {
		[VITR_WRAP_REPEAT] = { 0, 1, 0, 1 },
		[VITR_WRAP_CLAMP] = { 1, 1, 1, 1 },
		[VITR_WRAP_MIRROR] = { 1, 0, 0, 1 },
	};
	for (vitr_wrap wrap = 0; wrap <= VITR_WRAP_MIRROR; wrap++) {
		vitr_texture_desc desc = { .pixels = (const uint8_t *)texels,
					   .width = 2,
					   .height = 1 };
		desc.sampler = (vitr_sampler){ .wrap_u = wrap, .magnify = VITR_FILTER_NEAREST };
		vitr_material_desc material = unlit(1, 1, 1);
		material.maps[VITR_MAP_BASE_COLOR] =
			(vitr_map){ keep_texture(vitr_texture_create(renderer, &desc, &last_error)),
				    0,
				    { { 2, 0, 1 }, { 0, 1, 0 } } };
		picture image = picture_of(square(), material);
		for (int i = 0; i < 4; i++)
			assert_pixel(image, 16 * i + 8, 30, opaque(texels[expected[wrap][i]]), 1);
	}
}
END_TEST

START_TEST(a_mask_cuts_at_its_cutoff)
{
	vitr_material_desc material = unlit(1, 1, 1);
	material.maps[VITR_MAP_BASE_COLOR].texture = texture_of(texels, 4, 1);
	material.alpha = VITR_ALPHA_MASK;
	material.base_color[3] = 0.5F;
	static const float cutoffs[] = { 0.6F, 0.45F, 0.3F, 0.1F, 0 };
	for (int kept = 0; kept <= 4; kept++) {
		material.alpha_cutoff = cutoffs[kept];
		picture image = picture_of(square(), material);
		for (int i = 0; i < 4; i++)
			assert_pixel(image, 16 * i + 8, 5, i < kept ? opaque(texels[i]) : NOTHING,
				     1);
	}
}
END_TEST

START_TEST(blended_parts_are_drawn_from_back_to_front)
{
	vitr_mesh_desc desc = square();
	vitr_matrix places[] = { placed(0, 0, 0, 1), placed(0, 0, 1, 1), placed(0, 0, -1, 1) };
	vitr_part_desc parts[3];
	for (int i = 0; i < 3; i++) {
		vitr_material_desc glass = unlit(i == 0, i == 1, i == 2);
		glass.base_color[3] = 0.5F;
		glass.alpha = VITR_ALPHA_BLEND;
		glass.cull = VITR_CULL_NONE;
		parts[i] = (vitr_part_desc){ NULL, &desc, material_of(glass), places[i].m };
	}
	add_model(parts, 3);
	/* On the left, a wall stands between the red and the blue. */
	add_node(mesh_of(desc), paint(0, 0, 0), placed(-1, 0, -0.5, 1));
	look_straight();
	picture front = take_picture();
	assert_pixel(front, 50, 30, ((pixel){ 64, 128, 32, 223 }), 1);
	assert_pixel(front, 10, 30, ((pixel){ 64, 128, 0, 255 }), 1);
	set_camera((vitr_camera){ .eye = { 0, 0, -10 }, .orthographic_height = 2 });
	assert_pixel(take_picture(), 10, 30, ((pixel){ 64, 32, 128, 223 }), 1);
}
END_TEST

START_TEST(two_sided_glass_shows_its_near_side_over_its_far_side)
{
	vitr_mesh_desc shape = cube();
	float colors[64][4] = { 0 };
	ck_assert_uint_le(shape.positions.count, VITR_COUNT(colors));
	for (size_t i = 0; i < shape.positions.count; i++) {
		colors[i][((const float *)shape.positions.data)[3 * i + 2] > 0 ? 0 : 2] = 1;
		colors[i][3] = 0.5F;
	}
	shape.colors = (vitr_array){ .data = colors, .count = shape.positions.count };
	vitr_material_desc glass = unlit(1, 1, 1);
	glass.alpha = VITR_ALPHA_BLEND;
	glass.cull = VITR_CULL_NONE;
	vitr_model *model =
		add_model(&(vitr_part_desc){ .mesh = &shape, .material = material_of(glass) }, 1);

	set_camera((vitr_camera){ .eye = { 0, 0, 5 } });
	assert_pixel(take_picture(), 20, 30, ((pixel){ 128, 0, 64, 191 }), 2);
	set_camera((vitr_camera){ .eye = { 0, 0, -5 } });
	assert_pixel(take_picture(), 20, 30, ((pixel){ 64, 0, 128, 191 }), 2);
	ck_assert_uint_eq(draw_frame().draws, 2);
	ck_assert_uint_eq(vitr_model_get_info(model).draws, 2);
}
END_TEST

START_TEST(blended_parts_of_one_material_keep_their_order)
{
	enum { LAYERS = 40 };
	static float colors[LAYERS][4][4];
	vitr_material_desc glass = unlit(1, 1, 1);
	glass.alpha = VITR_ALPHA_BLEND;
	vitr_material *material = material_of(glass);
	vitr_mesh_desc meshes[LAYERS];
	vitr_matrix places[LAYERS];
	vitr_part_desc parts[LAYERS];
	/* Like tiles on a roof: the nearer a layer, the further right it starts. */
	for (int i = 0; i < LAYERS; i++) {
		int rank = i * 17 % LAYERS;
		for (int corner = 0; corner < 4; corner++)
			colors[i][corner][rank % 3] = colors[i][corner][3] = 1;
		meshes[i] = square();
		meshes[i].colors = FLOATS(colors[i]);
		places[i] = placed(2.0 * rank / SIDE, 0, rank / 8.0, 1);
		parts[i] = (vitr_part_desc){ NULL, &meshes[i], material, places[i].m };
	}
	add_model(parts, LAYERS);
	look_straight();
	picture image = take_picture();
	for (int x = 0; x < LAYERS; x++)
		assert_pixel(image, x, 30, grid_color(x % 3), 0);
}
END_TEST

START_TEST(faults_in_materials_are_named)
{
	vitr_material_desc desc = vitr_material_defaults();
	desc.emissive[2] = NAN;
	assert_refused(vitr_material_create(renderer, &desc, &last_error),
		       "emissive: is not finite");
	desc = vitr_material_defaults();
	desc.maps[VITR_MAP_NORMAL] = (vitr_map){ .texture = texture_of(texels, 2, 2), .uv_set = 4 };
	assert_refused(vitr_material_create(renderer, &desc, &last_error),
		       "normal map: uv_set is 4");
	desc = shaded_by("void main() {}", NULL);
	assert_refused(vitr_material_create(renderer, &desc, &last_error),
		       "needs a fragment_shader");
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = picture_suite("materials");
	add_picture_test(unlit_colours_are_exact_under_any_look);
	add_picture_test(an_unlit_part_is_not_split_for_normals);
	add_picture_test(the_background_is_premultiplied);
	add_picture_test(vertex_colours_mix_as_light_and_multiply_the_base);
	add_picture_test(a_map_is_read_through_its_uv_set_and_transform);
	add_picture_test(samplers_repeat_clamp_and_mirror);
	add_picture_test(a_mask_cuts_at_its_cutoff);
	add_picture_test(blended_parts_are_drawn_from_back_to_front);
	add_picture_test(two_sided_glass_shows_its_near_side_over_its_far_side);
	add_picture_test(blended_parts_of_one_material_keep_their_order);
	add_picture_test(faults_in_materials_are_named);
	return suite;
}
