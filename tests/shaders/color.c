/* The shaders' shortcuts with colour do not show. */
#include "support/picture.h"

/* Shows the square from -1 to 1. */
static void show(const vitr_mesh_desc *mesh, const vitr_material_desc *material)
{
	vitr_node_desc node = {
		.mesh = keep_mesh(vitr_mesh_create(renderer, mesh, &last_error)),
		.material = keep_material(vitr_material_create(renderer, material, &last_error)),
	};
	assert_ok(vitr_node_create(scene, &node, &last_error));
	vitr_camera camera = { .eye = { 0, 0, 1 }, .orthographic_height = 2 };
	assert_ok(vitr_scene_set_camera(scene, &camera, &last_error));
}

START_TEST(an_unlit_texture_keeps_every_byte)
{
	pixel texels[SIDE * SIDE];
	for (int i = 0; i < SIDE * SIDE; i++)
		texels[i] = (pixel){ (uint8_t)i, (uint8_t)(3 * i), (uint8_t)(i / 16), 255 };
	vitr_texture_desc image = {
		.pixels = (uint8_t *)texels,
		.width = SIDE,
		.height = SIDE,
		.sampler = { .magnify = VITR_FILTER_NEAREST,
			     .minify = VITR_FILTER_NEAREST,
			     .mipmaps = VITR_MIPMAPS_NONE },
	};
	vitr_material_desc material = vitr_material_defaults();
	material.unlit = true;
	material.maps[VITR_MAP_BASE_COLOR].texture =
		keep_texture(vitr_texture_create(renderer, &image, &last_error));
	const float positions[] = { -1, -1, 0, 3, -1, 0, -1, 3, 0 }, uvs[] = { 0, 1, 2, 1, 0, -1 };
	show(&(vitr_mesh_desc){ .positions = { positions, .count = 3 },
				.uvs = { uvs, .count = 3 } },
	     &material);
	/* On GLES 3 the sampler decodes, as closely as the driver likes. */
	ck_assert_int_le(picture_distance(take_picture(), (picture){ SIDE, SIDE, texels }),
			 gles2_only ? 0 : 1);
}
END_TEST

/* A pixel's centre can lie many widths outside a sliver, and the colour there is extrapolated. */
START_TEST(a_multisampled_sliver_is_no_brighter_than_its_material)
{
	open_renderer((vitr_renderer_desc){ .quality = VITR_QUALITY_MEDIUM });
	const float positions[] = { -1, -0.7F, 0, 1, 0.7F, 0, 1, 0.705F, 0 };
	const float colors[] = { 0, 0, 0, 1, 0, 0, 0, 1, 1, 1, 1, 1 };
	vitr_material_desc material = vitr_material_defaults();
	material.unlit = true;
	material.base_color[0] = 0.1F;
	show(&(vitr_mesh_desc){ .positions = { positions, .count = 3 },
				.colors = { colors, .count = 3 } },
	     &material);
	picture image = take_picture();
	ck_assert_int_gt(covered_pixels(image), 4);
	for (int i = 0; i < SIDE * SIDE; i++)
		ck_assert_int_le(image.pixels[i].r, srgb_byte(0.1) * image.pixels[i].a / 255 + 1);
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = picture_suite("color");
	add_picture_test(an_unlit_texture_keeps_every_byte);
	add_picture_test(a_multisampled_sliver_is_no_brighter_than_its_material);
	return suite;
}
