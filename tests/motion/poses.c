/* Skins and morphs, beside the same poses worked out by the test. */
#include "motion/cast.h"
#include "support/allocations.h"

#define SIZED .length = 1.5, .radius = 0.12

static const tube tubes[] = {
	{ 3, SIZED },
	{ 700, .morphs = true, SIZED },
	{ 0, .morphs = true, SIZED },
	{ 0, .morphs = true, .flat = true, SIZED },
	{ 5, .mirrored = true, SIZED },
	{ 5, .morphs = true, .mirrored = true, SIZED, .away = 1e7 },
};

static vitr_node *add_reference(tube shape, double seconds)
{
	vitr_material_desc matt = vitr_material_defaults();
	matt.metallic = 0;
	matt.roughness = 1;
	return add_node(mesh_of(posed_tube(shape, seconds)), material_of(matt), VITR_IDENTITY);
}

static vitr_model *add_playing(tube shape)
{
	vitr_model *model = enter(write_tube(shape));
	play(model, vitr_playback_defaults(), 100);
	return model;
}

/* The pose at each time is the reference's, and far from the pose before. */
static void assert_follows_reference(tube shape, double least_psnr)
{
	vitr_model *model = add_playing(shape);
	picture before = take_picture();
	for (int step = 1; step <= 2; step++) {
		vitr_model_animate(model, 100 + 0.45 * step);
		picture ours = take_picture();
		vitr_node_set_visible(vitr_model_get_root(model), false);
		vitr_node *reference = add_reference(shape, 0.45 * step);
		ck_assert_double_gt(picture_psnr(ours, take_picture()), least_psnr);
		ck_assert_double_lt(picture_psnr(ours, before), least_psnr - 10);
		vitr_node_destroy(reference);
		vitr_node_set_visible(vitr_model_get_root(model), true);
		before = ours;
	}
}

START_TEST(a_pose_matches_the_reference)
{
	double z = tubes[_i].away;
	set_camera((vitr_camera){ .eye = { 0.5, 1.2, z + 3.3 }, .target = { 0, 0.7, z } });
	assert_follows_reference(tubes[_i], 45);
}
END_TEST

/* The tube is behind the camera, which sees only the wall that its shadow falls on. */
START_TEST(a_poses_shadow_matches_the_references)
{
	vitr_material_desc matt = vitr_material_defaults();
	matt.metallic = 0;
	add_node(mesh_of(square()), material_of(matt), placed(0, 0.7, -2, 1.2));
	vitr_light sun = vitr_light_defaults(VITR_LIGHT_DIRECTIONAL);
	sun.intensity = 3;
	assert_ok(vitr_node_set_light(add_node(NULL, NULL, VITR_IDENTITY), &sun, &last_error));
	assert_ok(vitr_scene_set_shadows(scene, &(vitr_shadows){ .sun = true, .cascades = 1 },
					 &last_error));
	set_look((vitr_look){ VITR_ENVIRONMENT_NONE, .exposure = 1 });
	set_camera((vitr_camera){
		.eye = { 0, 0.7, -1 }, .target = { 0, 0.7, -2 }, .orthographic_height = 2 });
	assert_follows_reference(tubes[_i], 34);
}
END_TEST

/* On a 16-bit grid over its length, the cable would be thinner than one step. */
START_TEST(a_thin_skinned_cable_keeps_its_shape)
{
	const tube cable = { 4, .length = 64, .radius = 0.0004 };
	vitr_mesh_desc reference = posed_tube(cable, 0.5);
	const double *ring = (const double *)reference.positions.data + 3 * 8 * 40;
	set_camera((vitr_camera){ .eye = { ring[0], ring[1], 1 },
				  .target = { ring[0], ring[1], 0 },
				  .orthographic_height = 0.003 });
	vitr_model *model = add_playing(cable);
	vitr_model_animate(model, 100.5);
	picture ours = take_picture();
	vitr_model_destroy(model);
	add_reference(cable, 0.5);
	picture meant = take_picture();
	ck_assert_int_gt(covered_pixels(meant), SIDE * 12);
	int differing = 0;
	for (int i = 0; i < SIDE * SIDE; i++)
		differing += pixel_distance(ours.pixels[i], meant.pixels[i]) > 8;
	ck_assert_int_lt(differing, 8);
}
END_TEST

START_TEST(a_program_can_pose_joints_and_overrule_weights)
{
	const tube shape = { 2, .morphs = true, SIZED };
	set_camera((vitr_camera){ .eye = { 0, 0.7, 3.5 }, .target = { 0, 0.7, 0 } });
	vitr_model *model = enter(write_tube(shape));
	vitr_node *skin = node_named(model, "tube");
	size_t target = 9;
	assert_refused(vitr_node_find_morph(skin, "smile", &target, &last_error),
		       "no morph target \"smile\": the node has 0 (swell)");
	assert_ok(vitr_node_find_morph(skin, "swell", &target, &last_error));
	vitr_node_set_morph_weight(skin, target, 1);
	const double degrees[] = { 0, 0, 0.8 * 180 / M_PI };
	vitr_node_set_rotation(node_named(model, "j0"), degrees);
	vitr_node_set_rotation(node_named(model, "j1"), degrees);
	picture ours = take_picture();

	play(model, vitr_playback_defaults(), 0);
	vitr_model_animate(model, 0.25);
	ck_assert_double_eq(vitr_node_get_morph_weight(skin, target), 1);
	vitr_node_set_morph_weight(skin, target, NAN);
	ck_assert_double_eq(vitr_node_get_morph_weight(skin, target), 0.25);
	vitr_model_destroy(model);
	add_reference(shape, 1);
	ck_assert_double_gt(picture_psnr(ours, take_picture()), 45);
}
END_TEST

START_TEST(bounds_follow_the_pose_and_the_turntable_holds_all_of_it_still)
{
	tube shape = tubes[_i];
	vitr_model *model = add_playing(shape);
	vitr_camera first = vitr_scene_get_camera(scene, 1);
	double widest = 0;
	for (int step = 0; step <= 4; step++) {
		vitr_model_animate(model, 100 + step / 4.0);
		draw_frame();
		vitr_camera camera = vitr_scene_get_camera(scene, 1);
		ck_assert_mem_eq(&camera, &first, sizeof(camera));
		vitr_bounds ours = vitr_scene_get_bounds(scene), meant = VITR_NO_BOUNDS;
		vitr_array points = posed_tube(shape, step / 4.0).positions;
		for (size_t i = 0; i < points.count; i++) {
			const double *spot = (const double *)points.data + 3 * i;
			vitr_projection at = { 0 };
			vitr_bounds_add_point(&meant, spot);
			vitr_scene_project(scene, 2, 2, spot, &at);
			widest = fmax(widest, fmax(fabs(at.x - 1), fabs(at.y - 1)));
		}
		for (int axis = 0; axis < 3; axis++) {
			ck_assert_double_eq_tol(ours.min[axis], meant.min[axis] - 0.15, 0.1501);
			ck_assert_double_eq_tol(ours.max[axis], meant.max[axis] + 0.15, 0.1501);
		}
	}
	ck_assert_double_eq_tol(widest, 0.85, 0.15);
}
END_TEST

START_TEST(playing_allocates_nothing_and_uploads_only_what_morphs)
{
	vitr_model *model = add_playing(tubes[_i]);
	draw_frame();
	allocations = 0;
	vitr_model_animate(model, 100.5);
	vitr_frame_stats stats = draw_frame();
	ck_assert_int_eq(allocations, 0);
	ck_assert_uint_eq(stats.uploaded_bytes > 0, tubes[_i].morphs);
	ck_assert_uint_le(stats.uploaded_bytes, vitr_model_get_info(model).geometry.vertex_bytes);
	ck_assert_uint_le(stats.draws, (size_t)tubes[_i].joints / 200 + 1);
	vitr_model_animate(model, 100.5);
	ck_assert_uint_eq(draw_frame().uploaded_bytes, 0);
}
END_TEST

START_TEST(colours_and_uvs_morph_and_each_node_has_its_own_weights)
{
	add_tile();
	float ones[6][3], less[6][3], across[6][2];
	for (int i = 0; i < 6; i++) {
		memcpy(ones[i], (float[]){ 1, 1, 1 }, sizeof(*ones));
		memcpy(less[i], (float[]){ -1, -1, 0 }, sizeof(*less));
		memcpy(across[i], (float[]){ 0.375F, 0.125F }, sizeof(*across));
	}
	add_packed(FLOAT, "VEC3", ones, sizeof(ones), "");
	add_packed(FLOAT, "VEC3", less, sizeof(less), "");
	add_packed(FLOAT, "VEC2", across, sizeof(across), "");
	write_png("noise.png", 1);
	vitr_model *model = enter(write_model(
		"'nodes':[{'name':'a','mesh':0,'translation':[-0.5,0,0]},"
		"{'mesh':0,'weights':[0,0.6666667]}],'images':[{'uri':'noise.png'}],"
		"'textures':[{'source':0}],'materials':[{'extensions':{'KHR_materials_unlit':{}},"
		"'pbrMetallicRoughness':{'baseColorTexture':{'index':0,'texCoord':3}}}],"
		"'meshes':[{'primitives':[{'material':0,'attributes':{'POSITION':0,'COLOR_0':1,"
		"'TEXCOORD_3':3},'targets':[{'COLOR_0':2},{'TEXCOORD_3':3}]}]}]"));
	look_straight();
	picture image = take_picture();
	pixel own = pixel_at(image, 16, 32), shifted = pixel_at(image, 32, 32);
	ck_assert_int_gt(pixel_distance(own, shifted), 16);
	vitr_node_set_morph_weight(node_named(model, "a"), 0, 1);
	vitr_node_set_morph_weight(node_named(model, "a"), 1, 2 / 3.0);
	image = take_picture();
	assert_pixel(image, 16, 32, ((pixel){ 0, 0, shifted.b, 255 }), 1);
	assert_pixel(image, 32, 32, shifted, 0);
}
END_TEST

/* Each set names one texel. `places` says where each of the four maps is read. */
static pixel draw_maps(const char *const places[4])
{
	clear_scene();
	start_model();
	add_tile();
	for (int set = 0; set < 4; set++) {
		float uvs[6][2];
		for (int i = 0; i < 12; i++)
			uvs[i / 2][i % 2] = 0.125F + 0.25F * (float)set;
		add_packed(FLOAT, "VEC2", uvs, sizeof(uvs), "");
	}
	write_png("noise.png", 1);
	enter(write_model(
		"'nodes':[{'mesh':0}],'images':[{'uri':'noise.png'}],'textures':[{'source':0}],"
		"'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0,%s},"
		"'metallicRoughnessTexture':{'index':0,%s}},'occlusionTexture':{'index':0,%s},"
		"'emissiveFactor':[0.3,0.3,0.3],'emissiveTexture':{'index':0,%s}}],"
		"'meshes':[{'primitives':[{'material':0,'attributes':{'POSITION':0,'TEXCOORD_0':1,"
		"'TEXCOORD_1':2,'TEXCOORD_2':3,'TEXCOORD_3':4}}]}]",
		places[0], places[1], places[2], places[3]));
	look_straight();
	return pixel_at(take_picture(), 32, 32);
}

#define SHIFTED(by) "'extensions':{'KHR_texture_transform':{'offset':[" #by "," #by "]}}"

START_TEST(a_files_four_uv_sets_are_each_drawn)
{
	pixel ours = draw_maps(
		(const char *[]){ "'texCoord':0", "'texCoord':1", "'texCoord':2", "'texCoord':3" });
	const char *shifts[] = { SHIFTED(0), SHIFTED(0.25), SHIFTED(0.5), SHIFTED(0.75) };
	ck_assert_int_le(pixel_distance(ours, draw_maps(shifts)), 1);
	shifts[2] = shifts[0];
	shifts[3] = shifts[1];
	ck_assert_int_gt(pixel_distance(ours, draw_maps(shifts)), 8);
}
END_TEST

/* Each of the targets moves the tile a sixteenth of a pixel. */
START_TEST(hundreds_of_morph_targets_all_count_at_once)
{
	enum { TARGETS = 320 };
	add_tile();
	float steps[6][3] = { 0 };
	for (int i = 0; i < 6; i++)
		steps[i][0] = 2.0F / SIDE / 16;
	add_packed(FLOAT, "VEC3", steps, sizeof(steps), "");
	char *targets = repeat(TARGETS, "{'POSITION':1}");
	vitr_model *model = enter(write_model(
		"'nodes':[{'name':'a','mesh':0}],'materials':[%s],'meshes':[{'primitives':"
		"[{'material':0,'attributes':{'POSITION':0},'targets':[%s]}]}]",
		UNLIT(1, 0, 0), targets));
	free(targets);
	look_straight();
	for (size_t target = 0; target < TARGETS; target++)
		vitr_node_set_morph_weight(node_named(model, "a"), target, 1);
	assert_only_tile(TARGETS / 16, 0, RED);
}
END_TEST

START_TEST(a_skin_that_overflows_is_refused)
{
	ADD_FLOATS("VEC3", 1e30F, 0, 0);
	ADD(uint8_t, UNSIGNED_BYTE, "VEC4", "", 0, 0, 0, 0);
	const char *path = write_model(
		"'meshes':[{'primitives':[{'mode':0,'attributes':{'POSITION':0,'JOINTS_0':1,"
		"'WEIGHTS_0':1}}]}],'nodes':[{'mesh':0,'skin':0,'scale':[9e9,9e9,9e9]}],"
		"'skins':[{'joints':[0]}]");
	assert_refused(vitr_model_load(scene, path, &last_error), "beyond 1e30");
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = picture_suite("poses");
	add_picture_loop(a_pose_matches_the_reference, VITR_COUNT(tubes));
	add_picture_loop(a_poses_shadow_matches_the_references, 3);
	add_picture_test(a_thin_skinned_cable_keeps_its_shape);
	add_picture_test(a_program_can_pose_joints_and_overrule_weights);
	add_picture_loop(bounds_follow_the_pose_and_the_turntable_holds_all_of_it_still, 3);
	add_picture_loop(playing_allocates_nothing_and_uploads_only_what_morphs, 2);
	add_picture_test(colours_and_uvs_morph_and_each_node_has_its_own_weights);
	add_picture_test(a_files_four_uv_sets_are_each_drawn);
	add_picture_test(hundreds_of_morph_targets_all_count_at_once);
	add_picture_test(a_skin_that_overflows_is_refused);
	return suite;
}
