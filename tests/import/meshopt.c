/* EXT_meshopt_compression, against the library's own encoder. */
#include <meshoptimizer.h>
#include <stdio.h>

#include "asset/sample_model.h"

typedef struct stream {
	uint8_t bytes[1024];
	size_t size;
} stream;

static stream pack_vertices(const void *data, size_t count, size_t stride)
{
	stream s;
	s.size = meshopt_encodeVertexBuffer(s.bytes, sizeof(s.bytes), data, count, stride);
	return s;
}

/* View 0 is the stream, and view 1 a plain triangle. The fallback buffer has no data. */
static const char *write_packed(stream s, const char *how, const char *accessor, const char *use)
{
	static const float triangle[] = { 0, 0, 0, 1, 0, 0, 0, 1, 0 };
	write_file("packed.bin", s.bytes, s.size);
	write_file("plain.bin", triangle, sizeof(triangle));
	return write_json(
		"m",
		"{'asset':{'version':'2.0'},'extensionsRequired':['EXT_meshopt_compression'],"
		"'buffers':[{'uri':'packed.bin','byteLength':%zu},{'byteLength':99},"
		"{'uri':'plain.bin','byteLength':36}],"
		"'bufferViews':[{'buffer':1,'byteLength':99,%s'extensions':{"
		"'EXT_meshopt_compression':{'buffer':0,'byteLength':%zu,%s}}},"
		"{'buffer':2,'byteLength':36}],'accessors':[{'bufferView':0,%s},"
		"{'bufferView':1,'componentType':5126,'type':'VEC3','count':3}],%s}",
		s.size, strstr(how, "OCTA") ? "'byteStride':8," : "", s.size, how, accessor, use);
}

#define THREE_FLOATS "'componentType':5126,'type':'VEC3','count':3"
#define POSITIONS "'mode':'ATTRIBUTES','count':3,'byteStride':12"

static const float places[] = { 1, 2, 3, -4, 5.5F, 6, 7, 8, -0.25F };

START_TEST(attributes_come_back_exactly)
{
	load(write_packed(pack_vertices(places, 3, 12), POSITIONS, THREE_FLOATS,
			  "'nodes':[{'mesh':0}]," TRIANGLE_MESH));
	assert_floats(&asset.primitives[0].mesh.positions, 3, places, 9);
}
END_TEST

START_TEST(the_exponential_filter_is_undone)
{
	uint32_t filtered[9];
	meshopt_encodeFilterExp(filtered, 3, 12, 16, places
#if MESHOPTIMIZER_VERSION >= 190
				,
				meshopt_EncodeExpSharedVector
#endif
	);
	load(write_packed(pack_vertices(filtered, 3, 12), POSITIONS ",'filter':'EXPONENTIAL'",
			  THREE_FLOATS, "'nodes':[{'mesh':0}]," TRIANGLE_MESH));
	assert_floats(&asset.primitives[0].mesh.positions, 3, places, 9);
}
END_TEST

START_TEST(the_octahedral_filter_is_undone)
{
	const float normals[3][4] = { { 0, 0.6F, 0.8F }, { -0.8F, 0, -0.6F }, { 0, -1, 0 } };
	int16_t filtered[3][4];
	meshopt_encodeFilterOct(filtered, 3, 8, 16, (const float *)normals);
	load(write_packed(pack_vertices(filtered, 3, 8),
			  "'mode':'ATTRIBUTES','count':3,'byteStride':8,'filter':'OCTAHEDRAL'",
			  "'componentType':5122,'normalized':true,'type':'VEC3','count':3",
			  ONE_PRIMITIVE("'attributes':{'POSITION':1,'NORMAL':0}")));
	for (size_t i = 0; i < 9; i++)
		ck_assert_float_eq_tol(number_at(&asset.primitives[0].mesh.normals, i / 3, i % 3),
				       normals[i / 3][i % 3], 1e-3F);
}
END_TEST

START_TEST(the_quaternion_filter_is_undone)
{
	int16_t filtered[4];
	meshopt_encodeFilterQuat(filtered, 1, 8, 16, (float[]){ 0, 0, 0.6F, 0.8F });
	load(write_packed(pack_vertices(filtered, 1, 8),
			  "'mode':'ATTRIBUTES','count':1,'byteStride':8,'filter':'QUATERNION'",
			  "'componentType':5122,'normalized':true,'type':'VEC4','count':1",
			  "'meshes':[{'primitives':[{'attributes':{'POSITION':1}}]}],"
			  "'nodes':[{'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':{"
			  "'attributes':{'ROTATION':0}}}}]"));
	vitr_matrix turn = world_of(1);
	ck_assert_double_eq_tol(turn.m[0], 0.28, 1e-3);
	ck_assert_double_eq_tol(turn.m[1], 0.96, 1e-3);
}
END_TEST

START_TEST(both_kinds_of_indices_come_back_in_both_widths)
{
	const unsigned indices[] = { 0, 1, 2, 0, 2, 1 };
	bool triangles = _i & 1, wide = _i & 2;
	stream s;
	s.size = triangles ? meshopt_encodeIndexBuffer(s.bytes, sizeof(s.bytes), indices, 6)
			   : meshopt_encodeIndexSequence(s.bytes, sizeof(s.bytes), indices, 6);
	char how[64], accessor[64];
	sprintf(how, "'mode':'%s','count':6,'byteStride':%d", triangles ? "TRIANGLES" : "INDICES",
		wide ? 4 : 2);
	sprintf(accessor, "'componentType':%d,'type':'SCALAR','count':6",
		wide ? UNSIGNED_INT : UNSIGNED_SHORT);
	load(write_packed(s, how, accessor,
			  ONE_PRIMITIVE("'attributes':{'POSITION':1},'indices':0")));
	/* The codec may start a triangle at any corner. */
	const vitr_mesh_desc *mesh = &asset.primitives[0].mesh;
	ck_assert_uint_eq(corner_count(mesh), 6);
	ck_assert_uint_eq(index_at(mesh, 1), (index_at(mesh, 0) + 1) % 3);
	ck_assert_uint_eq(index_at(mesh, 4), (index_at(mesh, 3) + 2) % 3);
}
END_TEST

static const struct {
	const char *how, *message;
} misfits[] = {
	{ "'mode':'ATTRIBUTES','count':3,'byteStride':0", "byteStride: must be a multiple of 4" },
	{ "'mode':'ATTRIBUTES','count':3,'byteStride':6", "byteStride: must be a multiple of 4" },
	{ "'mode':'ATTRIBUTES','count':3,'byteStride':260", "from 4 to 256, not 260" },
	{ "'mode':'TRIANGLES','count':4,'byteStride':2", "count: must be a multiple of 3" },
	{ "'mode':'INDICES','count':3,'byteStride':1", "byteStride: must be 2 or 4" },
	{ "'mode':'INDICES','count':3,'byteStride':4,'filter':'EXPONENTIAL'", "must be NONE" },
	{ POSITIONS ",'filter':'OCTAHEDRAL'", "byteStride: must be 4 or 8" },
	{ POSITIONS ",'filter':'QUATERNION'", "byteStride: must be 8" },
	{ "'mode':'ZIP','count':3,'byteStride':12", "mode: must be ATTRIBUTES, TRIANGLES or" },
	{ "'mode':'ATTRIBUTES','count':300,'byteStride':12", "does not hold 300 elements" },
	{ "'mode':'ATTRIBUTES','count':2000000000,'byteStride':256", "past the limit" },
};

START_TEST(what_the_library_would_abort_on_is_named)
{
	ck_assert(!try_load(write_packed(pack_vertices(places, 3, 12), misfits[_i].how,
					 THREE_FLOATS, "'nodes':[{'mesh':0}]," TRIANGLE_MESH)));
	assert_contains(faults, "m: bufferViews[0].extensions.EXT_meshopt_compression");
	assert_contains(faults, misfits[_i].message);
}
END_TEST

START_TEST(a_stream_that_is_cut_short_is_refused)
{
	for (stream s = pack_vertices(places, 3, 12); s.size-- > 0;) {
		ck_assert(!try_load(write_packed(s, POSITIONS, THREE_FLOATS,
						 "'nodes':[{'mesh':0}]," TRIANGLE_MESH)));
		assert_contains(faults, "its data is damaged");
	}
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = model_suite("meshopt", &tests);
	tcase_add_test(tests, attributes_come_back_exactly);
	tcase_add_test(tests, the_exponential_filter_is_undone);
	tcase_add_test(tests, the_octahedral_filter_is_undone);
	tcase_add_test(tests, the_quaternion_filter_is_undone);
	tcase_add_loop_test(tests, both_kinds_of_indices_come_back_in_both_widths, 0, 4);
	tcase_add_loop_test(tests, what_the_library_would_abort_on_is_named, 0,
			    VITR_COUNT(misfits));
	tcase_add_test(tests, a_stream_that_is_cut_short_is_refused);
	return suite;
}
