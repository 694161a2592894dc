/* The rest pose. */
#include "sample_model.h"

/* Left open, for further attributes. */
#define SKINNED_POINT \
	"'meshes':[{'primitives':[{'mode':0,'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2"

static const vitr_mesh_desc *mesh_of(size_t node)
{
	ck_assert_uint_eq(asset.nodes[node].primitive_count, 1);
	return &asset.primitives[asset.nodes[node].first_primitive].mesh;
}

static void add_skinned_point(void)
{
	ADD_FLOATS("VEC3", 1, 0, 0);
	ADD(uint8_t, UNSIGNED_BYTE, "VEC4", "", 0, 1, 99, 0);
}

START_TEST(morph_weights_come_from_the_node_else_the_mesh)
{
	ADD_FLOATS("VEC3", 1, 0, 0);
	ADD_FLOATS("VEC3", 0, 2, 0);
	ADD(int8_t, BYTE, "VEC3", "", 0, 0, -4);
	load(write_model(
		"'nodes':[{'mesh':0},{'mesh':0,'weights':[1,0]},{'mesh':0,'weights':[1,0]}],"
		"'meshes':[{'weights':[0.5,0.25],'primitives':[{'mode':0,"
		"'attributes':{'POSITION':0,'NORMAL':0,'COLOR_0':0},"
		"'targets':[{'POSITION':1,'COLOR_0':1},{'POSITION':2,'NORMAL':1}]}]}]"));
	ASSERT_FLOATS(mesh_of(0)->positions, 3, 1, 1, -1);
	ASSERT_FLOATS(mesh_of(0)->normals, 3, 1, 0.5F, 0);
	ASSERT_FLOATS(mesh_of(0)->colors, 4, 1, 1, 0, 1);
	ASSERT_FLOATS(mesh_of(1)->positions, 3, 1, 2, 0);
	ASSERT_FLOATS(mesh_of(1)->normals, 3, 1, 0, 0);
	ck_assert_ptr_eq(mesh_of(1), mesh_of(2));
}
END_TEST

START_TEST(a_skin_follows_its_joints_and_not_its_node)
{
	add_skinned_point();
	ADD(uint8_t, UNSIGNED_BYTE, "VEC4", "'normalized':true", 30, 90, 0, 0);
	ADD_FLOATS("MAT4", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, /* then a step back */
		   1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -3, 0, 0, 1);
	load(write_model(SKINNED_POINT
			 "}}]}],"
			 "'skins':[{'joints':[2,3],'inverseBindMatrices':3}],"
			 "'nodes':[{'mesh':0,'skin':0,'translation':[50,0,0],'children':[1]},{},"
			 "{'translation':[0,0,8],'children':[3]},{'rotation':[0,0,1,1]}]"));
	/* A quarter of (1, 0, 8) and three quarters of (0, -2, 8). */
	ASSERT_FLOATS(mesh_of(1)->positions, 3, 0.25F, -1.5F, 8);
	ck_assert_ptr_null(mesh_of(1)->joints.data);
	ck_assert_int_eq(mesh_of(1)->front_face, VITR_WINDING_CCW);
	ck_assert_uint_eq(asset.nodes[1].parent, 0);
	assert_moves(1, (double[]){ 1, 2, 3 }, 1, 2, 3);
	assert_moves(2, (double[]){ 1, 2, 3 }, 51, 2, 3);
}
END_TEST

START_TEST(a_mirroring_skin_turns_normals_tangents_and_winding)
{
	add_skinned_point();
	ADD_FLOATS("VEC4", 1, 0, 0, 0);
	ADD_FLOATS("VEC3", 0.6F, 0.8F, 0);
	ADD_FLOATS("VEC4", 0.8F, -0.6F, 0, 1);
	write_png("a.png", 1);
	load(write_model(
		SKINNED_POINT
		",'NORMAL':3,'TANGENT':4},'material':0}]}],"
		"'skins':[{'joints':[1]}],'nodes':[{'mesh':0,'skin':0},{'scale':[-9,16,1]}],"
		"'materials':[{'normalTexture':{'index':0}}],'textures':[{'source':0}],"
		"'images':[{'uri':'a.png'}]"));
	ASSERT_FLOATS(mesh_of(1)->normals, 3, -0.8F, 0.6F, 0);
	ASSERT_FLOATS(mesh_of(1)->tangents, 4, -0.6F, -0.8F, 0, -1);
	ck_assert_int_eq(mesh_of(1)->front_face, VITR_WINDING_CW);
}
END_TEST

START_TEST(morphs_come_before_the_skin_and_every_set_of_joints_counts)
{
	add_skinned_point();
	ADD_FLOATS("VEC4", 0.5F, 0, 0, 0);
	ADD_FLOATS("VEC4", 0, 0.5F, 0, 0);
	load(write_model(
		SKINNED_POINT
		",'JOINTS_1':1,'WEIGHTS_1':3},'targets':[{'POSITION':0}]}]}],"
		"'skins':[{'joints':[1,2]}],'scenes':[{'nodes':[0]}],'nodes':["
		"{'mesh':0,'skin':0,'weights':[1],'scale':[0,0,0]},{'scale':[3,3,3]},{}]"));
	ASSERT_FLOATS(mesh_of(1)->positions, 3, 4, 0, 0);
	assert_moves(1, (double[]){ 1, 2, 3 }, 1, 2, 3);
}
END_TEST

START_TEST(only_primitives_with_joints_on_a_node_with_a_skin_are_skinned)
{
	add_skinned_point();
	ADD_FLOATS("VEC4", 0, 0, 0, 0);
	load(write_model(SKINNED_POINT
			 "}},{'mode':0,'attributes':{'POSITION':0}}]}],"
			 "'skins':[{'joints':[2]}],"
			 "'nodes':[{'mesh':0,'skin':0},{'mesh':0},{'translation':[0,7,0]}]"));
	ASSERT_FLOATS(mesh_of(0)->positions, 3, 1, 0, 0);
	ASSERT_FLOATS(mesh_of(1)->positions, 3, 1, 7, 0); /* with no weight, the first joint */
	ck_assert_uint_eq(asset.nodes[2].primitive_count, 2);
	ASSERT_FLOATS(asset.primitives[asset.nodes[2].first_primitive].mesh.positions, 3, 1, 0, 0);
}
END_TEST

START_TEST(faults_of_a_skin_are_named)
{
	add_skinned_point();
	ADD_FLOATS("VEC4", 0, 0, 1, 0);
	add_accessor("'componentType':5126,'type':'MAT4','count':1");
	assert_refused(
		write_model(SKINNED_POINT
			    "}}]}],"
			    "'nodes':[{'mesh':0,'skin':0},"
			    "{'mesh':0,'skin':1},{'mesh':0,'skin':2}],'skins':[{'joints':[0]},"
			    "{'joints':[]},{'joints':[0,5],'inverseBindMatrices':3}]"),
		"model.gltf: meshes[0].primitives[0].attributes.JOINTS_0: "
		"element 0 has 99, out of range for 1 joints\n"
		"model.gltf: skins[1].joints: is empty\n"
		"model.gltf: skins[2].inverseBindMatrices: "
		"accessors[3] has 1 matrices for 2 joints\n"
		"model.gltf: skins[2].joints[1]: there is no nodes[5]; the file has 3");
}
END_TEST

START_TEST(a_pose_that_overflows_is_refused)
{
	ADD_FLOATS("VEC3", 1e30F, 0, 0);
	ADD(uint8_t, UNSIGNED_BYTE, "VEC4", "", 0, 0, 0, 0);
	ADD_FLOATS("VEC4", 1, 0, 0, 0);
	assert_refused(
		write_model(SKINNED_POINT
			    "},'targets':[{'POSITION':0}]}]}],"
			    "'nodes':[{'mesh':0,'weights':[1e30]},"
			    "{'mesh':0,'skin':0,'scale':[1e30,1,1]}],'skins':[{'joints':[1]}]"),
		"model.gltf: meshes[0].primitives[0].targets[0].POSITION: "
		"at its weight, it moves a vertex to infinity\n"
		"model.gltf: meshes[0].primitives[0].attributes: "
		"the skin moves vertex 0 to infinity");
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = model_suite("model pose", &tests);
	tcase_add_test(tests, morph_weights_come_from_the_node_else_the_mesh);
	tcase_add_test(tests, a_skin_follows_its_joints_and_not_its_node);
	tcase_add_test(tests, a_mirroring_skin_turns_normals_tangents_and_winding);
	tcase_add_test(tests, morphs_come_before_the_skin_and_every_set_of_joints_counts);
	tcase_add_test(tests, only_primitives_with_joints_on_a_node_with_a_skin_are_skinned);
	tcase_add_test(tests, faults_of_a_skin_are_named);
	tcase_add_test(tests, a_pose_that_overflows_is_refused);
	return suite;
}
