/* The models of Debian's assimp-testmodels. */
#include <stdio.h>
#include <unistd.h>

#include "asset/motion.h"
#include "asset/sample_model.h"

#define FOLDER "/usr/share/assimp/models/"

/* Counted in the files themselves. */
static const struct {
	const char *path;
	size_t triangles, textures;
} models[] = {
	{ FOLDER "STL/Spider_ascii.stl", 1368, 0 },	{ FOLDER "STL/Spider_binary.stl", 1368, 0 },
	{ FOLDER "OBJ/spider.obj", 1368, 4 },		{ FOLDER "PLY/Wuson.ply", 3732, 0 },
	{ FOLDER "PLY/cube_binary.ply", 12, 0 },	{ FOLDER "FBX/spider.fbx", 1368, 0 },
	{ FOLDER "FBX/embedded_ascii/box.FBX", 12, 1 }, { FOLDER "3MF/box.3mf", 12, 0 },
};

START_TEST(each_has_its_triangles_and_textures)
{
	load(models[_i].path);
	size_t corners = 0;
	for (size_t i = 0; i < asset.primitive_count; i++)
		corners += corner_count(&asset.primitives[i].mesh);
	ck_assert_uint_eq(corners / 3, models[_i].triangles);
	ck_assert_uint_eq(asset.texture_count, models[_i].textures);
}
END_TEST

START_TEST(an_fbx_brings_its_skin_and_its_clip)
{
	load(FOLDER "FBX/animation_with_skeleton.fbx");
	ck_assert_ptr_nonnull(asset.primitives[0].mesh.joints.data);
	ck_assert_uint_eq(asset.motion->clip_count, 1);
	ck_assert_str_eq(asset.motion->clips[0].name, "Armature|ArmatureAction");
	ck_assert_double_eq_tol(asset.motion->clips[0].seconds, 20.0 / 24, 1e-3);
}
END_TEST

Suite *test_suite(void)
{
	if (access(FOLDER, R_OK) != 0) {
		puts("skipped: the package assimp-testmodels is not installed");
		exit(77);
	}
	TCase *tests;
	Suite *suite = model_suite("format corpus", &tests);
	tcase_add_loop_test(tests, each_has_its_triangles_and_textures, 0, VITR_COUNT(models));
	tcase_add_test(tests, an_fbx_brings_its_skin_and_its_clip);
	return suite;
}
