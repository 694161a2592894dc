/* KHR_draco_mesh_compression, against the same models uncompressed. */
#include <math.h>

#include "asset/sample_model.h"

/* Sums over the triangles, which neither their order nor that of the vertices changes. */
typedef struct moments {
	double area, position[3], normal[3];
} moments;

static moments moments_of(const char *path)
{
	load(shared_path("data/gltf/%s", path));
	const vitr_mesh_desc *mesh = &asset.primitives[0].mesh;
	moments sums = { 0 };
	for (size_t first = 0; first < corner_count(mesh); first += 3) {
		double edges[2][3], cross[3];
		for (size_t i = 0; i < 6; i++)
			edges[i / 3][i % 3] =
				number_at(&mesh->positions, index_at(mesh, first + 1 + i / 3),
					  i % 3) -
				number_at(&mesh->positions, index_at(mesh, first), i % 3);
		vitr_cross(cross, edges[0], edges[1]);
		double area = sqrt(vitr_dot(cross, cross));
		sums.area += area;
		for (size_t i = 0; i < 9; i++) {
			uint32_t vertex = index_at(mesh, first + i / 3);
			sums.position[i % 3] +=
				area * fabsf(number_at(&mesh->positions, vertex, i % 3));
			sums.normal[i % 3] +=
				cross[i % 3] * number_at(&mesh->normals, vertex, i % 3);
		}
	}
	return sums;
}

START_TEST(a_mesh_has_the_shape_and_normals_of_its_original)
{
	static const char *const pairs[][2] = {
		{ "Box/Box.glb", "Box-Draco/Box.gltf" },
		{ "CesiumMan/CesiumMan.glb", "CesiumMan-Draco/CesiumMan.gltf" },
	};
	moments plain = moments_of(pairs[_i][0]), packed = moments_of(pairs[_i][1]);
	ck_assert_double_eq_tol(packed.area / plain.area, 1, 0.005);
	for (int axis = 0; axis < 3; axis++) {
		ck_assert_double_eq_tol(packed.position[axis] / plain.position[axis], 1, 0.005);
		ck_assert_double_eq_tol(packed.normal[axis] / plain.normal[axis], 1, 0.01);
	}
}
END_TEST

/* The box's data, with a count of vertices that is wrong. */
static const char *write_box(size_t size, const char *primitive, const char *ids)
{
	vitr_bytes box;
	ck_assert(vitr_file_read(shared_path("data/gltf/Box-Draco/Box.bin"), 4096, &box, NULL));
	int view = add_view(box.data, VITR_MIN(size, box.size), 0);
	free(box.data);
	add_accessor("'componentType':5126,'type':'VEC3','count':8");
	add_accessor("'componentType':5121,'type':'SCALAR','count':36");
	return write_model("'extensionsRequired':['KHR_draco_mesh_compression'],"
			   "'nodes':[{'mesh':0},{'mesh':1}],'meshes':[{'primitives':[{%1$s"
			   "'attributes':{'POSITION':0},'extensions':{'KHR_draco_mesh_compression':"
			   "{'bufferView':%2$d,'attributes':{%3$s}}}}]},{'primitives':[{%1$s"
			   "'attributes':{'POSITION':0},'extensions':{'KHR_draco_mesh_compression':"
			   "{'bufferView':%2$d,'attributes':{%3$s}}}}]}]",
			   primitive, view, ids);
}

START_TEST(strips_stale_counts_and_missing_indices_still_load)
{
	static const char *const kinds[] = { "'indices':1,", "'indices':1,'mode':5,", "" };
	load(write_box(SIZE_MAX, kinds[_i], "'POSITION':1"));
	ck_assert_uint_eq(asset.primitive_count, 2);
	ck_assert_uint_eq(corner_count(&asset.primitives[1].mesh), 36);
	ck_assert_float_eq_tol(fabsf(number_at(&asset.primitives[1].mesh.positions, 23, 0)), 0.5F,
			       1e-3F);
}
END_TEST

START_TEST(damage_is_named_by_its_primitive)
{
	ck_assert(!try_load(_i ? write_box(SIZE_MAX, "'indices':1,", "'POSITION':7")
			       : write_box(60, "'indices':1,", "'POSITION':1")));
	assert_contains(faults, "model.gltf: meshes[0].primitives[0].extensions."
				"KHR_draco_mesh_compression: damaged Draco data");
	if (_i)
		assert_contains(faults, "it has no attribute 7");
}
END_TEST

Suite *test_suite(void)
{
	require_shared_data();
	TCase *tests;
	Suite *suite = model_suite("draco", &tests);
	tcase_add_loop_test(tests, a_mesh_has_the_shape_and_normals_of_its_original, 0, 2);
	tcase_add_loop_test(tests, strips_stale_counts_and_missing_indices_still_load, 0, 3);
	tcase_add_loop_test(tests, damage_is_named_by_its_primitive, 0, 2);
	return suite;
}
