/* Small files that ask for much. */
#include <png.h>
#include <stdio.h>
#include <unistd.h>

#include "sample_image.h"
#include "sample_model.h"

#define UNPACKED "MiB of unpacked data for files of this size"
#define INSTANCED \
	"'nodes':[{'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'SCALE':1}}}}]"

static void add_zeros(size_t count)
{
	add_accessor("'componentType':5126,'type':'VEC3','count':%zu", count);
}

static void assert_past_limit(const char *path, const char *limit)
{
	ck_assert(!try_load(path));
	assert_contains(faults, "takes the model past the limit of ");
	assert_contains(faults, limit);
	ck_assert_ptr_null(strchr(faults, '\n'));
}

START_TEST(a_huge_count_is_refused_before_it_is_allocated)
{
	add_zeros(2000000000);
	assert_past_limit(write_model(ONE_PRIMITIVE("'attributes':{'POSITION':0}")),
			  "accessors[0]: takes the model past the limit of 256 " UNPACKED);
}
END_TEST

START_TEST(each_use_of_one_accessor_counts)
{
	add_zeros(300000);
	char *primitives = repeat(1000, "{'attributes':{'POSITION':0}}");
	assert_past_limit(
		write_model("'nodes':[{'mesh':0}],'meshes':[{'primitives':[%s]}]", primitives),
		UNPACKED);
	free(primitives);
}
END_TEST

START_TEST(each_pose_of_one_mesh_counts)
{
	ADD(uint32_t, UNSIGNED_INT, "SCALAR", "", 0);
	ADD(float, FLOAT, "VEC3", "", 1, 1, 1);
	add_accessor("'componentType':5126,'type':'VEC3','count':30000,'sparse':{'count':1,"
		     "'indices':{'bufferView':0,'componentType':5125},'values':{'bufferView':1}}");
	char *nodes = repeat(2000, "{'mesh':0,'weights':[#]}");
	assert_past_limit(write_model("'nodes':[%s],'meshes':[{'primitives':[{'attributes':"
				      "{'POSITION':2},'targets':[{'POSITION':2}]}]}]",
				      nodes),
			  UNPACKED);
	free(nodes);
}
END_TEST

START_TEST(thousands_of_parts_may_share_one_long_accessor)
{
	add_zeros(300000);
	ADD(uint32_t, UNSIGNED_INT, "SCALAR", "", 0, 150000, 299999);
	char *primitives = repeat(5000, "{'attributes':{'POSITION':0},'indices':1,'material':#}");
	char *materials = repeat(5000, "{'emissiveFactor':[#,0,0]}");
	load(write_model("'nodes':[{'mesh':0}],'meshes':[{'primitives':[%s]}],'materials':[%s]",
			 primitives, materials));
	ck_assert_uint_eq(asset.material_count, 5000);
	ck_assert_uint_eq(asset.primitives[4999].mesh.positions.count, 3);
	free(primitives);
	free(materials);
}
END_TEST

START_TEST(instances_count_as_nodes)
{
	add_triangle();
	add_zeros(1000000);
	assert_past_limit(write_model(TRIANGLE_MESH "," INSTANCED), "1000000 nodes and instances");
}
END_TEST

START_TEST(instances_count_their_primitives)
{
	add_triangle();
	add_zeros(100000);
	char *primitives = repeat(21, "{'attributes':{'POSITION':0}}");
	assert_past_limit(write_model("'meshes':[{'primitives':[%s]}]," INSTANCED, primitives),
			  "2000000 primitives");
	free(primitives);
}
END_TEST

START_TEST(instances_count_their_triangles)
{
	add_zeros(300000);
	add_zeros(10001);
	assert_past_limit(write_model(TRIANGLE_MESH "," INSTANCED), "1000000000 triangles");
}
END_TEST

START_TEST(each_sampler_of_a_huge_image_counts)
{
	vitr_image image = noise_image((vitr_size){ 4, 4 }, 1);
	vitr_bytes png = encode_png(&image, PNG_COLOR_TYPE_RGB, 8, false);
	resize_png_header(png, 16384, 16384);
	write_file("huge.png", png.data, png.size);
	add_triangle();
	char *primitives = repeat(17, "{'attributes':{'POSITION':0},'material':#}");
	char *materials = repeat(17, "{'normalTexture':{'index':#}}");
	char *textures = repeat(17, "{'source':0,'sampler':#}");
	char samplers[2048] = "";
	const int wraps[] = { 10497, 33071, 33648 };
	for (int i = 0; i < 18; i++)
		sprintf(samplers + strlen(samplers), "{'wrapS':%d,'wrapT':%d,'magFilter':%d},",
			wraps[i % 3], wraps[i / 3 % 3], 9728 + i / 9);
	const char *path = write_model("'nodes':[{'mesh':0}],'meshes':[{'primitives':[%s]}],"
				       "'materials':[%s],'textures':[%s],'samplers':[%s{}],"
				       "'images':[{'uri':'huge.png'}]",
				       primitives, materials, textures, samplers);
	ck_assert(!try_load(path));
	assert_contains(faults, "textures[16]: takes the model past the limit of 4096 megapixels");
	free(primitives);
	free(materials);
	free(textures);
	free(png.data);
	free(image.pixels);
}
END_TEST

START_TEST(a_file_is_read_once_however_many_buffers_name_it)
{
	ck_assert_int_eq(truncate(write_file("big.bin", "", 0), 4 << 20), 0);
	char *buffers = repeat(1000, "{'uri':'big.bin','byteLength':4194304}");
	char *views = repeat(1000, "{'buffer':#,'byteLength':36}");
	char *accessors =
		repeat(1000, "{'bufferView':#,'componentType':5126,'type':'VEC3','count':3}");
	char *primitives = repeat(1000, "{'attributes':{'POSITION':#}}");
	load(write_json(
		"m",
		"{'asset':{'version':'2.0'},'buffers':[%s],'bufferViews':[%s],'accessors':[%s],"
		"'nodes':[{'mesh':0}],'meshes':[{'primitives':[%s]}]}",
		buffers, views, accessors, primitives));
	ck_assert_ptr_eq(asset.primitives[999].mesh.positions.data,
			 asset.primitives[0].mesh.positions.data);
	free(buffers);
	free(views);
	free(accessors);
	free(primitives);
}
END_TEST

START_TEST(huge_or_bottomless_json_is_refused)
{
	const char *path = write_file("m", "{", 1);
	ck_assert_int_eq(truncate(path, 2001 << 20), 0);
	assert_refused(path, "m: is larger than the limit of 2000 MiB");

	size_t size = 8000001;
	char *text = memset(malloc(size), '[', size);
	memcpy(text, (char[]){ '{', '"', '"', ':' }, 4);
	ck_assert(!try_load(write_file("m", text, 100000)));
	assert_contains(faults, "m:1:2052: the JSON nests deeper than the limit of 2048 levels");
	memset(text + 1, ',', size - 1);
	assert_refused(write_file("m", text, size),
		       "m:1:8000001: the JSON has more than the limit of 8000000 values");
	free(text);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = model_suite("model limits", &tests);
	tcase_add_test(tests, a_huge_count_is_refused_before_it_is_allocated);
	tcase_add_test(tests, each_use_of_one_accessor_counts);
	tcase_add_test(tests, each_pose_of_one_mesh_counts);
	tcase_add_test(tests, thousands_of_parts_may_share_one_long_accessor);
	tcase_add_test(tests, instances_count_as_nodes);
	tcase_add_test(tests, instances_count_their_primitives);
	tcase_add_test(tests, instances_count_their_triangles);
	tcase_add_test(tests, each_sampler_of_a_huge_image_counts);
	tcase_add_test(tests, a_file_is_read_once_however_many_buffers_name_it);
	tcase_add_test(tests, huge_or_bottomless_json_is_refused);
	return suite;
}
