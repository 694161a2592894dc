/* UVs that range very far, as the GPU draws them. */
#include "scene/props.h"

/* The stray triangle is out of view, in the same mesh. Each pixel must show its own texel. */
START_TEST(one_triangle_with_huge_uvs_smears_no_other)
{
	static const float positions[][3] = { { -1, -1 }, { 1, -1 }, { 1, 1 }, { -1, 1 },
					      { 2, 0 },	  { 3, 0 },  { 2, 1 } };
	static const float uvs[][2] = { { 0, 1 },   { 1, 1 },	   { 1, 0 },  { 0, 0 },
					{ 4e5, 0 }, { -7e5, 3e5 }, { 0, 9e5 } };
	static const uint8_t indices[] = { 0, 1, 2, 0, 2, 3, 4, 5, 6 };
	static pixel texels[SIDE * SIDE];
	for (int i = 0; i < SIDE * SIDE; i++)
		texels[i] = (pixel){ (uint8_t)(i % SIDE * 4), (uint8_t)(i / SIDE * 4), 0, 255 };
	vitr_material_desc desc = unlit(1, 1, 1);
	desc.maps[VITR_MAP_BASE_COLOR].texture = texture_of(texels, SIDE, SIDE);
	vitr_mesh_desc shape = { .positions = FLOATS(positions),
				 .uvs = FLOATS(uvs),
				 .indices = ARRAY_OF(indices, VITR_TYPE_UINT8) };
	if (_i == 0)
		add_node(mesh_of(shape), material_of(desc), VITR_IDENTITY);
	else
		add_model(&(vitr_part_desc){ .mesh = &shape, .material = material_of(desc) }, 1);
	look_straight();
	ck_assert_int_le(picture_distance(take_picture(), (picture){ SIDE, SIDE, texels }), 1);
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = picture_suite("far_uvs");
	add_picture_loop(one_triangle_with_huge_uvs_smears_no_other, 2);
	return suite;
}
