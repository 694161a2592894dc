/* Containers, and the files and data that URIs name. */
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "sample_model.h"

#define SHOWN "'nodes':[{'mesh':0}]," TRIANGLE_MESH
#define OWN_FOLDER "; a model may read only files in its own folder or below"

static const float point[3] = { 1, 2, -1.9921875F };

static const char *write_point_model(const char *name, const char *prefix, const char *uri)
{
	return write_json(
		name,
		"%s{'asset':{'version':'2.0'},'buffers':[{'uri':'%s','byteLength':12}],"
		"'bufferViews':[{'buffer':0,'byteLength':12}],'accessors':[{'bufferView':0,"
		"'componentType':5126,'type':'VEC3','count':1}]," ONE_PRIMITIVE(
			"'attributes':{'POSITION':0},'mode':0") "}",
		prefix, uri);
}

static void assert_loads_point(const char *path)
{
	load(path);
	assert_floats(&asset.primitives[0].mesh.positions, 3, point, 3);
}

static const struct {
	const char *uri, *file;
} spellings[] = {
	{ "data:application/octet-stream;base64,AACAPwAAAEAAAP+/", NULL },
	{ "DATA:;BASE64,AACAPwAA\\r\\nAEAAAP-_", NULL },
	{ "data:;base64,AACAPwAAAEAAAP%2B%2FAA%3D%3D", NULL },
	{ "data:,%00%00%80?%00%00%00@%00%00%ff%BF", NULL },
	{ "a%20b.bin", "a b.bin" },
	{ "c d+e.bin", "c d+e.bin" },
	{ "%E2%9D%A4.bin", "❤.bin" },
	{ "größe.bin", "größe.bin" },
	{ "100%.bin", "100%.bin" },
	{ "as%20typed.bin", "as%20typed.bin" },
	{ ".\\\\below\\\\windows.bin", "below/windows.bin" },
	{ "below/../..dots.bin", "..dots.bin" },
};

START_TEST(uris_load_however_they_are_spelt)
{
	mkdir(scratch_path("below"), 0700);
	if (spellings[_i].file)
		write_file(spellings[_i].file, point, sizeof(point));
	assert_loads_point(write_point_model("model.gltf", "", spellings[_i].uri));
}
END_TEST

START_TEST(a_byte_order_mark_is_skipped)
{
	assert_loads_point(write_point_model("model.gltf", "\xef\xbb\xbf\r\n", spellings[0].uri));
}
END_TEST

START_TEST(a_bare_name_and_a_link_to_the_model_find_its_files)
{
	mkdir(scratch_path("v2"), 0700);
	write_file("v2/real.bin", point, sizeof(point));
	ck_assert_int_eq(symlink("real.bin", scratch_path("v2/linked.bin")), 0);
	write_point_model("v2/model.gltf", "", "linked.bin");
	ck_assert_int_eq(symlink("v2/model.gltf", scratch_path("current.gltf")), 0);
	assert_loads_point(scratch_path("current.gltf"));
	ck_assert_int_eq(chdir(scratch_path("v2")), 0);
	assert_loads_point("model.gltf");
}
END_TEST

static void assert_uri_refused(const char *uri, const char *cause)
{
	ck_assert_msg(!try_load(write_point_model("in/model.gltf", "", uri)), "%s", uri);
	assert_contains(faults, "in/model.gltf: buffers[0].uri: ");
	assert_contains(faults, cause);
}

START_TEST(a_model_reads_only_regular_files_in_its_folder)
{
	mkdir(scratch_path("in"), 0700);
	mkdir(scratch_path("inner"), 0700);
	write_file("inner/p.bin", point, sizeof(point));
	ck_assert_int_eq(symlink("../inner/p.bin", scratch_path("in/link.bin")), 0);
	ck_assert_int_eq(symlink("../inner", scratch_path("in/door")), 0);
	ck_assert_int_eq(mkfifo(scratch_path("in/pipe"), 0600), 0);

	assert_uri_refused("../inner/p.bin", "\"../inner/p.bin\": leaves the folder" OWN_FOLDER);
	assert_uri_refused("./a/%2e%2e/%2E%2E%2finner/p.bin", "leaves the folder;");
	assert_uri_refused("..\\\\inner\\\\p.bin", "leaves the folder;");
	assert_uri_refused("link.bin", "leaves the folder by a symbolic link" OWN_FOLDER);
	assert_uri_refused("door/p.bin", "by a symbolic link");
	assert_uri_refused(scratch_path("inner/p.bin"), "is an absolute path" OWN_FOLDER);
	assert_uri_refused("C:\\\\Users\\\\p.bin", "is an absolute path");
	assert_uri_refused("file:///p.bin", "is an absolute path");
	assert_uri_refused("https://host.invalid/p.bin", "is on the network" OWN_FOLDER);
	assert_uri_refused("pipe", "is not a regular file");
	assert_uri_refused("", "is a folder");
	assert_uri_refused("p.bin%00.png", "holds a null character");
	assert_uri_refused("absent.bin", "\"absent.bin\": No such file or directory");
	assert_uri_refused("data:;base64,AA*A", "character 3 of the data is not base64");
	assert_uri_refused("data:", "needs a comma");
	assert_uri_refused("\\u001b[2J\\n", "\"?[2J?\"");
}
END_TEST

START_TEST(a_short_buffer_or_a_pointer_to_one_is_named)
{
	write_file("short.bin", point, 8);
	assert_refused(write_point_model("m", "", "short.bin"),
		       "m: buffers[0]: its data is cut short: it has 8 of its 12 bytes");
	write_json("lfs.bin", "version https://git-lfs.github.com/spec/v1\n");
	assert_refused(
		write_point_model("m", "", "lfs.bin"),
		"m: buffers[0]: its file is a Git LFS pointer; fetch the file with `git lfs pull`");
}
END_TEST

START_TEST(glb_is_known_by_its_content)
{
	add_triangle();
	vitr_bytes glb = make_glb(SHOWN "    ");
	load(write_file("misnamed.gltf", glb.data, glb.size));
	ASSERT_FLOATS(asset.primitives[0].mesh.positions, 3, 0, 0, 0, 1, 0, 0, 0, 1, 0);
	free(glb.data);
}
END_TEST

START_TEST(glb_may_pad_its_json_with_zeros)
{
	add_triangle();
	vitr_bytes glb = make_glb(SHOWN "    ");
	memcpy(memmem(glb.data, glb.size, "    }", 5), (char[5]){ '}' }, 5);
	for (uint8_t *space;
	     (space = memmem(glb.data, glb.size - 44, " ", 1)) && space > glb.data + 20;)
		*space = 0;
	load(write_file("model.glb", glb.data, glb.size));
	ck_assert_uint_eq(asset.primitive_count, 1);
	free(glb.data);
}
END_TEST

START_TEST(a_damaged_glb_is_named)
{
	add_triangle();
	vitr_bytes glb = make_glb(SHOWN);
	for (size_t size = 4; size < glb.size; size++) {
		ck_assert(!try_load(write_file("m", glb.data, size)));
		assert_contains(faults, "m: the file is cut short");
	}
	glb.data[glb.size - 44] += 4;
	assert_refused(write_file("m", glb.data, glb.size),
		       "m: the BIN chunk claims 40 bytes, but 36 are left");
	glb.data[16] = 'X';
	assert_refused(write_file("m", glb.data, glb.size),
		       "m: the first chunk of a GLB file must be JSON");
	glb.data[4] = 3;
	assert_refused(write_file("m", glb.data, glb.size),
		       "m: this is GLB version 3, and only 2 is read");
	glb.data[4] = 1;
	ck_assert(!try_load(write_file("m", glb.data, glb.size)));
	assert_contains(faults, "this is glTF 1.0");
	free(glb.data);
}
END_TEST

static const struct {
	const char *text, *message;
} strangers[] = {
	{ "", "m: not a glTF file: it is empty" },
	{ "BLENDER-v300", "m: not a glTF file: it is a Blender file" },
	{ "\n\n<!DOCTYPE html>", "m: not a glTF file: it is an HTML page; download the raw file" },
	{ "version https://git-lfs.github.com/spec/v1\n",
	  "m: not a glTF file: it is a Git LFS pointer; fetch the file with `git lfs pull`" },
	{ "v 0 0 0\n", "m: not a glTF file: it is neither a JSON object nor GLB" },
	{ "{'name':'app'}", "m: not a glTF file: it is JSON with no \"asset\"" },
	{ "\xff\xfe{", "m: the text is UTF-16; save the file as UTF-8" },
	{ "{'asset':{'version':'1.0'}}",
	  "m: this is glTF 1.0, and only 2.0 is read; convert it, or export it again" },
	{ "{'meshes':{}}",
	  "m: this is glTF 1.0, and only 2.0 is read; convert it, or export it again" },
	{ "{'asset':{'version':'3.0'}}", "m: asset.version: is \"3.0\", and only glTF 2 is read" },
	{ "{'asset':{}}", "m: asset.version: is missing" },
	{ "{\n  'asset': {,\n}", "m:2:13: string or '}' expected near ','" },
	{ "{\n'asset': {", "m:2:10: the file is cut short" },
	{ "{'gr\xf6sse':1}", "m:1:4: the text is not UTF-8; save the file as UTF-8" },
};

START_TEST(what_is_not_gltf_2_is_named)
{
	assert_refused(write_json("m", "%s", strangers[_i].text), strangers[_i].message);
}
END_TEST

START_TEST(a_folder_and_no_file_are_named)
{
	assert_refused(scratch_path("."), ".: is a folder");
	assert_refused(scratch_path("absent.glb"), "absent.glb: No such file or directory");
}
END_TEST

START_TEST(unknown_extensions_are_refused_if_required_and_else_named_once)
{
	add_triangle();
	load(write_model(SHOWN ",'extensionsUsed':['A_b','KHR_materials_unlit','C_d'],"
			       "'extensionsRequired':['KHR_mesh_quantization']"));
	ck_assert_str_eq(warnings,
			 "model.gltf: extensionsUsed: not supported, and ignored: A_b, C_d");
	assert_refused(write_model("'nodes':[{'mesh':7}],'extensionsRequired':['A_b']"),
		       "model.gltf: extensionsRequired: A_b is not "
		       "supported; export the model without it");
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = model_suite("model files", &tests);
	tcase_add_loop_test(tests, uris_load_however_they_are_spelt, 0, VITR_COUNT(spellings));
	tcase_add_loop_test(tests, what_is_not_gltf_2_is_named, 0, VITR_COUNT(strangers));
	tcase_add_test(tests, a_byte_order_mark_is_skipped);
	tcase_add_test(tests, a_bare_name_and_a_link_to_the_model_find_its_files);
	tcase_add_test(tests, a_model_reads_only_regular_files_in_its_folder);
	tcase_add_test(tests, a_short_buffer_or_a_pointer_to_one_is_named);
	tcase_add_test(tests, glb_is_known_by_its_content);
	tcase_add_test(tests, glb_may_pad_its_json_with_zeros);
	tcase_add_test(tests, a_damaged_glb_is_named);
	tcase_add_test(tests, a_folder_and_no_file_are_named);
	tcase_add_test(tests, unknown_extensions_are_refused_if_required_and_else_named_once);
	return suite;
}
