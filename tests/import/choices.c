/* The scene, the up axis, and the names that a file has. */
#include <stdio.h>

#include "asset/sample_model.h"

static vitr_error error;

static const char *write_two_scenes(void)
{
	add_triangle();
	return write_model(
		"'scene':1,'scenes':[{'name':'Pump','nodes':[0,1]},{'name':'0','nodes':[3]},{}],"
		"'nodes':[{'name':'Body','children':[1]},{'children':[2]},{'name':'Lid','mesh':0},"
		"{'name':'Other','mesh':0}],'cameras':[{'name':'Front','type':'perspective',"
		"'perspective':{'yfov':1,'znear':1}}],'meshes':[{'extras':{'targetNames':['Open']},"
		"'primitives':[{'attributes':{'POSITION':0},'targets':[{'POSITION':0},{}]}]}],"
		"'extensions':{'KHR_materials_variants':{'variants':[{'name':'Red'}]}}");
}

static bool load_with(const char *path, vitr_request request)
{
	vitr_asset_release(&asset);
	return vitr_asset_load(&asset, path, &request, NULL, NULL, &error);
}

START_TEST(a_scene_is_chosen_by_name_before_index)
{
	const char *path = write_two_scenes();
	const char *const cases[][2] = {
		{ NULL, "Other" }, { "Pump", "Body" }, { "0", "Other" }, { "1", "Other" }
	};
	for (size_t i = 0; i < VITR_COUNT(cases); i++) {
		ck_assert_msg(load_with(path, (vitr_request){ .scene = cases[i][0] }), "%s",
			      error.message);
		ck_assert_str_eq(asset.nodes[0].name, cases[i][1]);
	}
	ck_assert(!load_with(path, (vitr_request){ .scene = "3" }));
	assert_contains(error.message, "no scene \"3\": the file has 0 (Pump), 1 (0), 2 (unnamed)");
}
END_TEST

START_TEST(each_axis_can_be_turned_up_without_mirroring)
{
	static const char *const names[] = { "x", "+Y", "Z", "-x", "-y", "-z" };
	vitr_request request = { .scene = "Pump" };
	ck_assert(vitr_up_axis_parse(names[_i], &request.up, NULL));
	ck_assert_msg(load_with(write_two_scenes(), request), "%s", error.message);
	double up[3] = { 0 };
	up[_i % 3] = _i < 3 ? 1 : -1;
	ck_assert_str_eq(asset.nodes[asset.node_count - 1].name, "Lid");
	assert_moves(asset.node_count - 1, up, 0, 1, 0);
	vitr_matrix world = world_of(asset.node_count - 1);
	ck_assert_double_eq_tol(vitr_matrix_determinant(&world), 1, 1e-9);
}
END_TEST

START_TEST(a_file_with_no_scene_is_turned_too)
{
	add_triangle();
	ck_assert(load_with(write_model("'nodes':[{'mesh':0}]," TRIANGLE_MESH),
			    (vitr_request){ .up = VITR_UP_Z }));
	assert_moves(1, (double[]){ 1, 2, 3 }, 1, 3, -2);
	ck_assert(!vitr_up_axis_parse("w", &(vitr_up_axis){ 0 }, &error));
	assert_contains(error.message, "\"w\" is not an axis");
}
END_TEST

static void note(void *lines, vitr_outline_kind kind, const char *name, size_t depth)
{
	static const char *const kinds[] = {
		"scene", "camera", "clip", "variant", "node", "morph"
	};
	sprintf(strchr(lines, 0), "%s %s %zu,", kinds[kind], name ? name : "-", depth);
}

START_TEST(the_outline_needs_only_the_json)
{
	char lines[512] = "";
	vitr_load_desc desc = { write_two_scenes(), "Pump", VITR_UP_Z, .outline = note,
				.user = lines };
	remove(scratch_path("model.bin"));
	ck_assert_msg(vitr_model_outline(&desc, &error), "%s", error.message);
	ck_assert_str_eq(lines, "scene Pump 0,scene 0 0,scene - 0,camera Front 0,variant Red 0,"
				"node Body 0,node Lid 1,morph Open 2,morph - 2,");
}
END_TEST

START_TEST(an_unknown_required_extension_is_refused_by_name)
{
	assert_refused(
		write_model("'extensionsRequired':['KHR_texture_basisu']"),
		"model.gltf: extensionsRequired: KHR_texture_basisu is not supported; export "
		"the model without it");
}
END_TEST

START_TEST(cad_surfaces_are_refused_with_a_way_to_convert_them)
{
	ck_assert(!try_load(write_json("a.txt", "ISO-10303-21;\n")));
	assert_contains(faults, "a.txt: STEP holds surfaces");
	assert_contains(faults, "gmsh part.step");
	ck_assert(!try_load(write_json("a.txt", "%72sS0000001\n", "")));
	assert_contains(faults, "a.txt: IGES holds surfaces");
	ck_assert(!try_load(write_json("a.STP", "/* a comment */")));
	assert_contains(faults, "a.STP: STEP holds surfaces");
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = model_suite("choices", &tests);
	tcase_add_test(tests, a_scene_is_chosen_by_name_before_index);
	tcase_add_loop_test(tests, each_axis_can_be_turned_up_without_mirroring, 0, 6);
	tcase_add_test(tests, a_file_with_no_scene_is_turned_too);
	tcase_add_test(tests, the_outline_needs_only_the_json);
	tcase_add_test(tests, an_unknown_required_extension_is_refused_by_name);
	tcase_add_test(tests, cad_surfaces_are_refused_with_a_way_to_convert_them);
	return suite;
}
