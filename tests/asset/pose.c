/* Morph targets, skins and clips, as plain data. tests/motion draws them. */
#include "asset/motion.h"
#include "sample_model.h"

/* Left open, for further attributes. */
#define SKINNED_POINT \
	"'meshes':[{'primitives':[{'mode':0,'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2"

/* Left open, for the sampler's further members. */
#define ONE_CHANNEL(path) \
	"'animations':[{'channels':[{'sampler':0,'target':{'node':0,'path':'" path "'}}]," \
	"'samplers':[{'input':0,'output':1"

static const vitr_asset_primitive *primitive_of(size_t node, size_t index)
{
	ck_assert_uint_lt(index, asset.nodes[node].primitive_count);
	return &asset.primitives[asset.nodes[node].first_primitive + index];
}

static void add_skinned_point(void)
{
	ADD_FLOATS("VEC3", 1, 0, 0);
	ADD(uint8_t, UNSIGNED_BYTE, "VEC4", "", 0, 1, 99, 0);
}

static void assert_pose(double seconds, size_t first, const double *expected, size_t count)
{
	double pose[32];
	ck_assert_uint_le(asset.motion->pose_size, VITR_COUNT(pose));
	memcpy(pose, asset.motion->rest, asset.motion->pose_size * sizeof(double));
	vitr_motion_clip_sample(asset.motion->clips, seconds, pose);
	for (size_t i = 0; i < count; i++)
		ck_assert_double_eq_tol(pose[first + i], expected[i], 1e-6);
}

#define ASSERT_POSE(seconds, property, ...) \
	assert_pose(seconds, VITR_POSE_##property, (const double[]){ __VA_ARGS__ }, \
		    VITR_COUNT(((const double[]){ __VA_ARGS__ })))

START_TEST(morph_weights_come_from_the_node_else_the_mesh)
{
	ADD_FLOATS("VEC3", 1, 0, 0, 2, 0, 0);
	ADD_FLOATS("VEC3", 0, 0, 0, 0, 2, 0);
	ADD(int8_t, BYTE, "VEC3", "", 0, 0, -4, 0, 0, 0);
	load(write_model("'nodes':[{'mesh':0},{'mesh':0,'weights':[1]}],"
			 "'meshes':[{'weights':[0.5,0.25],'extras':{'targetNames':['up',7]},"
			 "'primitives':[{'mode':0,'attributes':{'POSITION':0},"
			 "'targets':[{'POSITION':1},{'POSITION':2,'NORMAL':1}]}]}]"));
	const vitr_asset_node *nodes = asset.nodes;
	ck_assert(nodes[0].weights[0] == 0.5F && nodes[0].weights[1] == 0.25F);
	ck_assert(nodes[1].weights[0] == 1 && nodes[1].weights[1] == 0);
	ck_assert_str_eq(nodes[1].target_names[0], "up");
	ck_assert_ptr_null(nodes[1].target_names[1]);
	ck_assert_ptr_eq(primitive_of(0, 0), primitive_of(1, 0));

	/* Only what is not zero is kept, and only of the attributes that the primitive has. */
	const vitr_offsets *offsets = primitive_of(0, 0)->offsets;
	ck_assert_uint_eq(primitive_of(0, 0)->offset_count, 2);
	ck_assert(offsets[0].count == 1 && offsets[0].vertices[0] == 1 &&
		  offsets[0].values[1] == 2);
	ck_assert(offsets[1].count == 1 && offsets[1].target == 1 && offsets[1].values[2] == -4);
}
END_TEST

START_TEST(the_four_heaviest_joints_of_all_sets_count)
{
	ADD_FLOATS("VEC3", 1, 0, 0);
	ADD(uint8_t, UNSIGNED_BYTE, "VEC4", "", 0, 1, 2, 3);
	ADD_FLOATS("VEC4", 0.3F, 0.01F, 0.2F, 0.02F);
	ADD(uint8_t, UNSIGNED_BYTE, "VEC4", "", 4, 5, 6, 99);
	ADD_FLOATS("VEC4", 0.03F, 0.25F, 0.19F, 0);
	load(write_model(SKINNED_POINT ",'JOINTS_1':3,'WEIGHTS_1':4}}]}],"
				       "'skins':[{'joints':[1,2,3,4,5,6,7]}],"
				       "'nodes':[{'mesh':0,'skin':0},{},{},{},{},{},{},{}]"));
	const vitr_mesh_desc *mesh = &primitive_of(0, 0)->mesh;
	ck_assert_mem_eq(mesh->joints.data, ((uint16_t[]){ 0, 6, 2, 5 }), 8);
	ASSERT_FLOATS(mesh->weights, 4, 0.3F, 0.19F, 0.2F, 0.25F);
}
END_TEST

START_TEST(a_skeleton_outside_the_scene_is_brought_in_bare)
{
	add_skinned_point();
	ADD_FLOATS("VEC4", 1, 0, 0, 0);
	load(write_model(SKINNED_POINT "}}]}],'skins':[{'joints':[2]}],'scenes':[{'nodes':[0]}],"
				       "'nodes':[{'mesh':0,'skin':0},"
				       "{'mesh':0,'children':[2],'translation':[0,7,0]},{}]"));
	assert_moves(asset.nodes[0].skin->nodes[0], (double[]){ 1, 2, 3 }, 1, 9, 3);
	ck_assert_uint_eq(asset.nodes[1].primitive_count, 0);
}
END_TEST

START_TEST(only_primitives_with_joints_on_a_node_with_a_skin_are_skinned)
{
	add_skinned_point();
	ADD_FLOATS("VEC4", 0, 0, 0, 0);
	load(write_model(SKINNED_POINT "}},{'mode':0,'attributes':{'POSITION':0}}]}],"
				       "'skins':[{'joints':[2]}],"
				       "'nodes':[{'mesh':0,'skin':0},{'mesh':0},{}]"));
	ck_assert_ptr_nonnull(primitive_of(0, 0)->mesh.joints.data);
	ck_assert_ptr_null(primitive_of(0, 1)->mesh.joints.data);
	ck_assert_ptr_null(primitive_of(1, 0)->mesh.joints.data);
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

START_TEST(weights_that_overflow_are_refused)
{
	ADD_FLOATS("VEC3", 1e30F, 0, 0);
	assert_refused(write_model("'meshes':[{'primitives':[{'mode':0,'attributes':{'POSITION':0},"
				   "'targets':[{'POSITION':0}]}]}],"
				   "'nodes':[{'mesh':0,'weights':[1e30]}]"),
		       "model.gltf: nodes[0].weights: they move a vertex to infinity");
}
END_TEST

START_TEST(linear_and_stepped_tracks_hold_still_past_their_keys)
{
	bool stepped = _i;
	ADD_FLOATS("SCALAR", 1, 3, 3, 7);
	ADD_FLOATS("VEC3", 0, 0, 0, 4, 8, -2, 10, 0, 0, 20, 0, 0);
	load(write_model("'nodes':[{'scale':[2,3,4]}]," ONE_CHANNEL("translation") "%s}]}]",
			 stepped ? ",'interpolation':'STEP'" : ""));
	ck_assert_double_eq(asset.motion->clips->seconds, 7);
	ASSERT_POSE(0, TRANSLATION, 0, 0, 0, 0, 0, 0, 1, 2, 3, 4);
	ASSERT_POSE(1.5, TRANSLATION, stepped ? 0 : 1, stepped ? 0 : 2, stepped ? 0 : -0.5);
	ASSERT_POSE(3, TRANSLATION, 10, 0, 0);
	ASSERT_POSE(6, TRANSLATION, stepped ? 10 : 17.5, 0, 0);
	ASSERT_POSE(99, TRANSLATION, 20, 0, 0);
}
END_TEST

START_TEST(rotations_turn_evenly_by_the_shorter_arc)
{
	ADD_FLOATS("SCALAR", 0, 4);
	/* To 120 degrees about Z, written with the other sign. */
	ADD(int16_t, SHORT, "VEC4", "'normalized':true", 0, 0, 0, 32767, 0, 0, -18817, -10864);
	load(write_model("'nodes':[{}]," ONE_CHANNEL("rotation") "}]}]"));
	ASSERT_POSE(1, ROTATION, 0, 0, sin(M_PI / 12), cos(M_PI / 12));
	ASSERT_POSE(3, ROTATION, 0, 0, M_SQRT1_2, M_SQRT1_2);
}
END_TEST

START_TEST(a_spline_follows_the_cubic_that_its_slopes_describe)
{
	/* Two weights: t * t * t, and 5 - t * t. The outer slopes are never read. */
	ADD_FLOATS("SCALAR", 1, 3);
	ADD_FLOATS("SCALAR", 99, 99, 1, 4, 3, -2, 27, -6, 27, -4, 99, 99);
	ADD_FLOATS("VEC3", 1, 0, 0);
	load(write_model(
		ONE_PRIMITIVE("'mode':0,'attributes':{'POSITION':2},'targets':[{},{}]") "," ONE_CHANNEL(
			"weights") ",'interpolation':'CUBICSPLINE'}]}]"));
	for (int step = 0; step <= 8; step++) {
		double t = 1 + step / 4.0;
		ASSERT_POSE(t, WEIGHTS, t * t * t, 5 - t * t);
	}
}
END_TEST

START_TEST(a_spline_of_rotations_keeps_unit_length)
{
	ADD_FLOATS("SCALAR", 0, 1);
	ADD_FLOATS("VEC4", 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
	load(write_model(
		"'nodes':[{}]," ONE_CHANNEL("rotation") ",'interpolation':'CUBICSPLINE'}]}]"));
	ASSERT_POSE(0.5, ROTATION, M_SQRT1_2, 0, 0, M_SQRT1_2);
}
END_TEST

START_TEST(a_node_given_as_a_matrix_keeps_what_its_clip_does_not_drive)
{
	ADD_FLOATS("SCALAR", 0);
	ADD_FLOATS("VEC3", 7, 8, 9);
	load(write_model("'nodes':[{'matrix':[0,-2,0,0,-3,0,0,0,0,0,4,0,1,1,1,1]}]," ONE_CHANNEL(
		"translation") "}]}]"));
	ASSERT_POSE(0, TRANSLATION, 7, 8, 9, 0, 0, M_SQRT1_2, M_SQRT1_2, -2, 3, 4);
}
END_TEST

static const struct {
	const char *members, *warning;
} senseless[] = {
	{ ONE_CHANNEL("pointer") "}]}]", "path: left out, as \"pointer\" cannot be animated" },
	{ ONE_CHANNEL("scale") "}]}]", "samplers[0].input: left out, as its times go backwards" },
	{ ONE_CHANNEL("scale") ",'interpolation':'CUBICSPLINE'}]}]",
	  "samplers[0].output: left out, as it has 2 elements where 6 are needed" },
};

START_TEST(a_senseless_channel_is_left_out_with_a_warning)
{
	ADD_FLOATS("SCALAR", 2, 1);
	ADD_FLOATS("VEC3", 1, 1, 1, 2, 2, 2);
	load(write_model("'nodes':[{}],%s", senseless[_i].members));
	assert_contains(warnings, senseless[_i].warning);
	ck_assert(asset.motion->clip_count == 1 && asset.motion->clips->track_count == 0);
}
END_TEST

START_TEST(faults_of_a_clip_are_named)
{
	ADD_FLOATS("SCALAR", 0);
	assert_refused(
		write_model("'nodes':[{}],'animations':[{'samplers':[{'input':0,'output':0}],"
			    "'channels':[{'sampler':1,'target':{'node':0,'path':'scale'}},"
			    "{'sampler':0,'target':{'node':0,'path':'scale'}}]}]"),
		"model.gltf: animations[0].channels[0].sampler: "
		"there is no samplers[1]; the animation has 1\n"
		"model.gltf: animations[0].samplers[0].output: "
		"accessors[0] is SCALAR, but VEC3 is needed");
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = model_suite("model pose", &tests);
	tcase_add_test(tests, morph_weights_come_from_the_node_else_the_mesh);
	tcase_add_test(tests, the_four_heaviest_joints_of_all_sets_count);
	tcase_add_test(tests, a_skeleton_outside_the_scene_is_brought_in_bare);
	tcase_add_test(tests, only_primitives_with_joints_on_a_node_with_a_skin_are_skinned);
	tcase_add_test(tests, faults_of_a_skin_are_named);
	tcase_add_test(tests, weights_that_overflow_are_refused);
	tcase_add_loop_test(tests, linear_and_stepped_tracks_hold_still_past_their_keys, 0, 2);
	tcase_add_test(tests, rotations_turn_evenly_by_the_shorter_arc);
	tcase_add_test(tests, a_spline_follows_the_cubic_that_its_slopes_describe);
	tcase_add_test(tests, a_spline_of_rotations_keeps_unit_length);
	tcase_add_test(tests, a_node_given_as_a_matrix_keeps_what_its_clip_does_not_drive);
	tcase_add_loop_test(tests, a_senseless_channel_is_left_out_with_a_warning, 0,
			    VITR_COUNT(senseless));
	tcase_add_test(tests, faults_of_a_clip_are_named);
	return suite;
}
