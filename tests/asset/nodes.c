/* Scenes, the hierarchy, instances and cameras. */
#include "sample_model.h"

static const double unit_x[3] = { 1, 0, 0 };

START_TEST(nested_transforms_compose_and_parents_come_first)
{
	add_triangle();
	load(write_model(
		TRIANGLE_MESH
		",'scenes':[{'nodes':[2]}],'nodes':["
		"{'name':'hand\\u0000','mesh':0,'matrix':[2,0,0,0,0,2,0,0,0,0,2,0,0,0,5,1]},"
		"{'children':[0],'translation':[0,1,0],'rotation':[0,0,0.7,0.7],'scale':[3,1,1]},"
		"{'children':[1],'translation':[1e7,0,0.125],'mesh':0}]"));
	ck_assert_uint_eq(asset.node_count, 3);
	ck_assert(asset.nodes[0].parent == VITR_NONE && asset.nodes[2].parent == 1);
	ck_assert_ptr_null(asset.nodes[0].name);
	ck_assert_str_eq(asset.nodes[2].name, "hand");
	assert_moves(2, unit_x, 1e7, 7, 5.125);
	ck_assert_uint_eq(asset.primitive_count, 1);
	ck_assert(asset.nodes[0].primitive_count == 1 && asset.nodes[2].primitive_count == 1);
}
END_TEST

static const struct {
	const char *members, *names;
} scenes[] = {
	{ "'scene':1,'scenes':[{'nodes':[0]},{'nodes':[3,1]}]", "dbc" },
	{ "'scenes':[{'nodes':[0]},{'nodes':[1]}]", "a" },
	{ "'scenes':[]", "abcd" },
	{ "'scenes':[{'nodes':[2,1,1]}]", "bc" },
	{ "'scenes':[{}]", "" },
};

START_TEST(the_default_scene_is_shown_else_the_first_else_the_roots)
{
	load(write_model("%s,'nodes':[{'name':'a'},{'name':'b','children':[2,2]},{'name':'c'},"
			 "{'name':'d'}]",
			 scenes[_i].members));
	ck_assert_uint_eq(asset.node_count, strlen(scenes[_i].names));
	for (size_t i = 0; i < asset.node_count; i++)
		ck_assert_int_eq(asset.nodes[i].name[0], scenes[_i].names[i]);
	ck_assert_str_eq(warnings, "model.gltf: the scene has nothing to draw");
}
END_TEST

START_TEST(a_very_deep_hierarchy_loads)
{
	char *chain = repeat(50000, "{'children':[+],'translation':[1,0,0]}");
	load(write_model("'nodes':[%s,{}]", chain));
	assert_moves(50000, unit_x, 50001, 0, 0);
	free(chain);
}
END_TEST

START_TEST(instances_become_children_that_share_the_mesh)
{
	add_triangle();
	ADD_FLOATS("VEC3", 0, 0, 1, 0, 0, 2);
	ADD(int16_t, SHORT, "VEC4", "'normalized':true", 0, 0, 0, 32767, 0, 0, 23170, 23170);
	ADD_FLOATS("VEC3", 1, 1, 1, 3, 3, 3);
	load(write_model(
		TRIANGLE_MESH
		",'nodes':[{'mesh':0,'scale':[2,2,2],'extensions':{'EXT_mesh_gpu_instancing':"
		"{'attributes':{'TRANSLATION':1,'ROTATION':2,'SCALE':3}}}}]"));
	ck_assert_uint_eq(asset.node_count, 3);
	ck_assert_uint_eq(asset.primitive_count, 1);
	for (size_t i = 0; i < 3; i++)
		ck_assert_uint_eq(asset.nodes[i].primitive_count, i > 0);
	assert_moves(1, unit_x, 2, 0, 2);
	assert_moves(2, unit_x, 0, 6, 4);
}
END_TEST

START_TEST(cameras_are_placed_by_their_first_node)
{
	load(write_model("'cameras':[{'type':'perspective','name':'wide','perspective':{'yfov':1}},"
			 "{'type':'orthographic','orthographic':{'xmag':9,'ymag':2}}],'nodes':["
			 "{'children':[1],'rotation':[0,0.70710678,0,0.70710678],'scale':[2,2,2]},"
			 "{'name':'rig','camera':0,'translation':[0,1,3]},{'camera':0}]"));
	ck_assert_uint_eq(asset.camera_count, 2);
	const vitr_asset_camera *wide = &asset.cameras[0], *flat = &asset.cameras[1];
	ck_assert_str_eq(wide->name, "wide");
	ck_assert_str_eq(wide->node_name, "rig");
	ck_assert_double_eq_tol(wide->camera.fov_degrees, 57.29578, 1e-5);
	ck_assert_double_eq(wide->camera.orthographic_height, 0);
	assert_point(wide->camera.eye, 6, 2, 0);
	assert_point(wide->camera.target, 5, 2, 0);
	assert_point(wide->camera.up, 0, 1, 0);
	ck_assert(!flat->name && !flat->node_name && flat->camera.orthographic_height == 4);
	assert_point(flat->camera.target, 0, 0, -1);
}
END_TEST

START_TEST(a_useless_camera_does_not_stop_the_model)
{
	load(write_model("'cameras':[{'type':'perspective','perspective':{'yfov':45}}],"
			 "'nodes':[{'camera':0,'scale':[0,0,0],'translation':[1,2,3]}]"));
	assert_contains(warnings, "cameras[0].perspective.yfov: 45 gives no picture");
	ck_assert_double_eq(asset.cameras[0].camera.fov_degrees, 0);
	assert_point(asset.cameras[0].camera.target, 1, 2, 2);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = model_suite("model nodes", &tests);
	tcase_add_loop_test(tests, the_default_scene_is_shown_else_the_first_else_the_roots, 0,
			    VITR_COUNT(scenes));
	tcase_add_test(tests, nested_transforms_compose_and_parents_come_first);
	tcase_add_test(tests, a_very_deep_hierarchy_loads);
	tcase_add_test(tests, instances_become_children_that_share_the_mesh);
	tcase_add_test(tests, cameras_are_placed_by_their_first_node);
	tcase_add_test(tests, a_useless_camera_does_not_stop_the_model);
	return suite;
}
