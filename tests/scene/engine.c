/* A CAD model of 115 primitives, from Debian's assimp-testmodels. */
#include <stdio.h>
#include <unistd.h>

#include "scene/props.h"

#define ENGINE "/usr/share/assimp/models/glTF2/2CylinderEngine-glTF-Binary/2CylinderEngine.glb"

START_TEST(the_engine_takes_few_draws_or_few_bytes)
{
	open_renderer((vitr_renderer_desc){ .output = { .width = 128, .height = 72 } });
	vitr_model *model = vitr_model_load(scene, ENGINE, &last_error);
	assert_ok(model);
	set_camera((vitr_camera){ { 458.8, 230.8, 636.4 }, { 0, -44.5, -6 }, .fov_degrees = 45 });
	ck_assert_int_gt(covered_pixels(take_picture()), 128 * 72 / 10);
	vitr_frame_stats stats = vitr_renderer_get_stats(renderer);
	size_t bytes = vitr_model_get_info(model).geometry.vertex_bytes;
	printf("GLES %d: %zu triangles in %zu draws, from %zu bytes of vertices\n",
	       gles2_only ? 2 : 3, stats.triangles, stats.draws, bytes);
	/* Of its 121,496, some have no area. */
	ck_assert_uint_gt(stats.triangles, 100000);
	if (gles2_only)
		ck_assert_uint_le(stats.draws, 11);
	else
		ck_assert_uint_le(bytes, 1400000);
}
END_TEST

Suite *test_suite(void)
{
	if (access(ENGINE, R_OK) != 0) {
		puts("skipped: the package assimp-testmodels is not installed");
		exit(77);
	}
	Suite *suite = picture_suite("engine");
	add_picture_test(the_engine_takes_few_draws_or_few_bytes);
	return suite;
}
