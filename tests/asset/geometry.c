/* Accessors and primitives. */
#include "sample_model.h"

static const vitr_mesh_desc *load_primitive(const char *members)
{
	load(write_model(ONE_PRIMITIVE("%s"), members));
	ck_assert_uint_eq(asset.primitive_count, 1);
	return &asset.primitives[0].mesh;
}

/* As the specification's section on topology types gives them, for five vertices. */
static const struct {
	vitr_primitive primitive;
	const char *corners;
} modes[] = {
	{ VITR_POINTS, "01234" },	 /* points */
	{ VITR_LINES, "0123" },		 /* lines */
	{ VITR_LINES, "0112233440" },	 /* loop */
	{ VITR_LINES, "01122334" },	 /* strip */
	{ VITR_TRIANGLES, "012" },	 /* triangles */
	{ VITR_TRIANGLES, "012132234" }, /* strip */
	{ VITR_TRIANGLES, "120230340" }, /* fan */
};

START_TEST(every_mode_becomes_a_list)
{
	int mode = _i / 4, indices = _i % 4;
	ADD_FLOATS("VEC3", 0, 0, 0, 1, 0, 0, 2, 0, 0, 3, 0, 0, 4, 0, 0);
	ADD(uint8_t, UNSIGNED_BYTE, "SCALAR", "", 4, 3, 2, 1, 0);
	ADD(uint16_t, UNSIGNED_SHORT, "SCALAR", "", 4, 3, 2, 1, 0);
	ADD(uint32_t, UNSIGNED_INT, "SCALAR", "", 4, 3, 2, 1, 0);
	load(write_model(ONE_PRIMITIVE("'attributes':{'POSITION':0},'mode':%d,'%s':%d"), mode,
			 indices ? "indices" : "extras", indices));
	const vitr_mesh_desc *mesh = &asset.primitives[0].mesh;
	ck_assert_int_eq(mesh->primitive, modes[mode].primitive);
	ck_assert_uint_eq(corner_count(mesh), strlen(modes[mode].corners));
	for (size_t i = 0; i < corner_count(mesh); i++) {
		int corner = modes[mode].corners[i] - '0';
		ck_assert_int_eq((int)number_at(&mesh->positions, index_at(mesh, i), 0),
				 indices ? 4 - corner : corner);
	}
}
END_TEST

START_TEST(interleaved_floats_are_used_in_place)
{
	const float vertices[] = { 1, 2, 3, 0, 0, 1, 9, 4, 5, 6, 0, 0, 0 };
	add_view(vertices, sizeof(vertices), 28);
	add_accessor("'bufferView':0,'componentType':5126,'type':'VEC3','count':2");
	add_accessor("'bufferView':0,'byteOffset':12,'componentType':5126,'type':'VEC3','count':2");
	const vitr_mesh_desc *mesh =
		load_primitive("'attributes':{'POSITION':0,'NORMAL':1},'mode':1");
	ASSERT_FLOATS(mesh->positions, 3, 1, 2, 3, 4, 5, 6);
	ASSERT_FLOATS(mesh->normals, 3, 0, 0, 1, 0, 0, 0); /* one of no length passes */
	ck_assert_ptr_eq(mesh->normals.data, (const float *)mesh->positions.data + 3);
	ck_assert_str_eq(asset.primitives[0].place, "meshes[0].primitives[0]");
}
END_TEST

START_TEST(unaligned_arrays_come_out_aligned)
{
	uint8_t bytes[32] = { 0 };
	memcpy(bytes + 1, (float[]){ 1, 2, 3, 4, 5, 6 }, 24);
	memcpy(bytes + 25, (uint16_t[]){ 1, 0 }, 4);
	add_view(bytes, sizeof(bytes), 0);
	add_accessor("'bufferView':0,'byteOffset':1,'componentType':5126,'type':'VEC3','count':2");
	add_accessor(
		"'bufferView':0,'byteOffset':25,'componentType':5123,'type':'SCALAR','count':2");
	const vitr_mesh_desc *mesh =
		load_primitive("'attributes':{'POSITION':0},'indices':1,'mode':1");
	ck_assert_uint_eq((uintptr_t)mesh->positions.data % 4, 0);
	ck_assert_uint_eq((uintptr_t)mesh->indices.data % 2, 0);
	ASSERT_FLOATS(mesh->positions, 3, 1, 2, 3, 4, 5, 6);
	ck_assert(index_at(mesh, 0) == 1 && index_at(mesh, 1) == 0);
}
END_TEST

START_TEST(integers_are_scaled_only_if_normalized)
{
	const char *flag = _i ? "'normalized':true" : "'normalized':false";
	ADD(int8_t, BYTE, "VEC3", flag, -128, 127, -64);
	ADD(uint8_t, UNSIGNED_BYTE, "VEC3", flag, 0, 255, 51);
	ADD(int16_t, SHORT, "VEC3", flag, -32768, 32767, 100);
	ADD(uint16_t, UNSIGNED_SHORT, "VEC3", flag, 0, 65535, 13107);
	const float expected[2][4][3] = {
		{ { -128, 127, -64 }, { 0, 255, 51 }, { -32768, 32767, 100 }, { 0, 65535, 13107 } },
		{ { -1, 1, -64 / 127.0F },
		  { 0, 1, 0.2F },
		  { -1, 1, 100 / 32767.0F },
		  { 0, 1, 0.2F } },
	};
	for (int i = 0; i < 4; i++) {
		load(write_model(ONE_PRIMITIVE("'attributes':{'POSITION':%d},'mode':0"), i));
		assert_floats(&asset.primitives[0].mesh.positions, 3, expected[_i][i], 3);
	}
}
END_TEST

START_TEST(colours_of_every_type_become_rgba)
{
	ADD_FLOATS("VEC3", 0, 0, 0);
	ADD_FLOATS("VEC3", 0.2F, 0.4F, 1);
	ADD(uint8_t, UNSIGNED_BYTE, "VEC3", "'normalized':true", 51, 102, 255);
	ADD(uint16_t, UNSIGNED_SHORT, "VEC3", "", 13107, 26214, 65535);
	ADD_FLOATS("VEC4", 0.2F, 0.4F, 1, 0.6F);
	ADD(uint8_t, UNSIGNED_BYTE, "VEC4", "'normalized':true", 51, 102, 255, 153);
	ADD(uint16_t, UNSIGNED_SHORT, "VEC4", "'normalized':true", 13107, 26214, 65535, 39321);
	for (int i = 1; i <= 6; i++) {
		load(write_model(ONE_PRIMITIVE("'attributes':{'POSITION':0,'COLOR_0':%d},'mode':0"),
				 i));
		ASSERT_FLOATS(asset.primitives[0].mesh.colors, 4, 0.2F, 0.4F, 1, i <= 3 ? 1 : 0.6F);
	}
}
END_TEST

START_TEST(sparse_values_replace_those_of_a_view_or_zeros)
{
	add_triangle();
	add_view((uint8_t[]){ 9, 0, 2 }, 3, 0);
	add_view((float[]){ 9, 1, 2, 3, 4, 5, 6 }, 28, 0);
	for (int i = 0; i < 2; i++)
		add_accessor("%s'componentType':5126,'type':'VEC3','count':3,'sparse':{'count':2,"
			     "'indices':{'bufferView':1,'byteOffset':1,'componentType':5121},"
			     "'values':{'bufferView':2,'byteOffset':4}}",
			     i ? "" : "'bufferView':0,");
	const vitr_mesh_desc *mesh =
		load_primitive("'attributes':{'POSITION':1,'NORMAL':2,'COLOR_0':0}");
	ASSERT_FLOATS(mesh->positions, 3, 1, 2, 3, 1, 0, 0, 4, 5, 6);
	ASSERT_FLOATS(mesh->normals, 3, 1, 2, 3, 0, 0, 0, 4, 5, 6);
	ASSERT_FLOATS(mesh->colors, 4, 0, 0, 0, 1, 1, 0, 0, 1, 0, 1, 0, 1);
}
END_TEST

START_TEST(an_accessor_with_no_view_is_zeros)
{
	add_accessor("'componentType':5126,'type':'VEC3','count':1.0");
	ASSERT_FLOATS(load_primitive("'attributes':{'POSITION':0},'mode':0")->positions, 3, 0, 0,
		      0);
}
END_TEST

START_TEST(matrix_columns_are_padded_to_four_bytes)
{
	add_view((uint8_t[11]){ 0 }, 11, 0);
	add_accessor("'bufferView':0,'componentType':5121,'type':'MAT3','count':1");
	assert_refused(write_model(ONE_PRIMITIVE("'attributes':{'POSITION':0}")),
		       "model.gltf: accessors[0]: ends at byte 12, but bufferViews[0] has 11");
}
END_TEST

START_TEST(primitives_that_draw_nothing_are_skipped)
{
	add_triangle();
	ADD_FLOATS("VEC3", 0, 0, 0, 1, 1, 1);
	add_accessor("'componentType':5126,'type':'VEC3','count':0");
	load(write_model(
		"'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'attributes':{'NORMAL':0}},"
		"{'attributes':{'POSITION':1},'mode':5},{'attributes':{'POSITION':2}},"
		"{'attributes':{'POSITION':0},'material':null}]}]"));
	ck_assert_uint_eq(asset.nodes[0].primitive_count, 1);
	ck_assert_str_eq(asset.primitives[0].place, "meshes[0].primitives[3]");
}
END_TEST

START_TEST(primitives_that_share_long_accessors_keep_only_their_own_vertices)
{
	float positions[3 * 1000] = { 0 };
	for (size_t i = 0; i < 1000; i++)
		positions[3 * i] = (float)i;
	add_packed(FLOAT, "VEC3", positions, sizeof(positions), "");
	ADD(uint16_t, UNSIGNED_SHORT, "SCALAR", "", 900, 7, 500, 500, 7, 999);
	ADD(uint16_t, UNSIGNED_SHORT, "SCALAR", "", 7, 8, 900);
	load(write_model(ONE_PRIMITIVE("'attributes':{'POSITION':0,'NORMAL':0},'indices':1},"
				       "{'attributes':{'POSITION':0},'indices':2")));
	const vitr_mesh_desc *mesh = &asset.primitives[0].mesh;
	ASSERT_FLOATS(mesh->positions, 3, 900, 0, 0, 7, 0, 0, 500, 0, 0, 999, 0, 0);
	ASSERT_FLOATS(mesh->normals, 3, 900, 0, 0, 7, 0, 0, 500, 0, 0, 999, 0, 0);
	ck_assert_mem_eq(mesh->indices.data, ((uint32_t[]){ 0, 1, 2, 2, 1, 3 }), 24);
	ASSERT_FLOATS(asset.primitives[1].mesh.positions, 3, 7, 0, 0, 8, 0, 0, 900, 0, 0);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = model_suite("model geometry", &tests);
	tcase_add_loop_test(tests, every_mode_becomes_a_list, 0, 4 * VITR_COUNT(modes));
	tcase_add_loop_test(tests, integers_are_scaled_only_if_normalized, 0, 2);
	tcase_add_test(tests, interleaved_floats_are_used_in_place);
	tcase_add_test(tests, unaligned_arrays_come_out_aligned);
	tcase_add_test(tests, colours_of_every_type_become_rgba);
	tcase_add_test(tests, sparse_values_replace_those_of_a_view_or_zeros);
	tcase_add_test(tests, an_accessor_with_no_view_is_zeros);
	tcase_add_test(tests, matrix_columns_are_padded_to_four_bytes);
	tcase_add_test(tests, primitives_that_draw_nothing_are_skipped);
	tcase_add_test(tests, primitives_that_share_long_accessors_keep_only_their_own_vertices);
	return suite;
}
