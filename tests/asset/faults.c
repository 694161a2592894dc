/* What a user reads when a model is wrong. */
#include <stdio.h>
#include <unistd.h>
#include <vitrine/model.h>

#include "sample_model.h"

#define PRIMITIVE "meshes[0].primitives[0]"
#define WITH_MATERIAL(members) \
	ONE_PRIMITIVE("'attributes':{'POSITION':0},'material':0") ",'materials':[{" members "}]"
#define FLOATS "'componentType':5126,'type':'VEC3',"
#define SPARSE(type) \
	FLOATS "'count':3,'sparse':{'count':3,'values':{'bufferView':0}," \
	       "'indices':{'bufferView':1,'componentType':" #type "}}"

typedef struct sample {
	const char *members, *fault;
} sample;

static void add_accessors(void)
{
	add_triangle();
	ADD(uint8_t, UNSIGNED_BYTE, "SCALAR", "", 0, 1, 3);
	ADD_FLOATS("VEC3", 0, 0, 1, 0, 0, 1);
	ADD_FLOATS("VEC3", 0, 0, 1, 0, NAN, 1, 0, 0, 1);
	ADD_FLOATS("SCALAR", 0, 1, 2);
	add_view((float[9]){ 0 }, 36, 8);
}

static void assert_one_fault(const char *path, const char *fault)
{
	char expected[512];
	snprintf(expected, sizeof(expected), "model.gltf: %s", fault);
	assert_refused(path, expected);
}

static const sample models[] = {
	{ ONE_PRIMITIVE("'attributes':{'POSITION':0},'indices':1"),
	  PRIMITIVE ".indices: element 2 is 3, out of range for 3 vertices" },
	{ ONE_PRIMITIVE("'attributes':{'POSITION':0},'indices':4"),
	  PRIMITIVE ".indices: accessors[4] must hold unsigned integers" },
	{ ONE_PRIMITIVE("'attributes':{'POSITION':0,'NORMAL':2}"),
	  PRIMITIVE ".attributes.NORMAL: accessors[2] has 2 elements, but 3 are needed" },
	{ ONE_PRIMITIVE("'attributes':{'POSITION':0,'NORMAL':3}"),
	  "accessors[3]: element 1 is NaN" },
	{ ONE_PRIMITIVE("'attributes':{'POSITION':4,'NORMAL':2},'indices':1"),
	  PRIMITIVE ".attributes.POSITION: accessors[4] is SCALAR, but VEC3 is needed" },
	{ ONE_PRIMITIVE("'attributes':{'POSITION':5}"),
	  PRIMITIVE ".attributes.POSITION: there is no accessors[5]; the file has 5" },
	{ ONE_PRIMITIVE("'attributes':{'POSITION':0},'mode':7"),
	  PRIMITIVE ".mode: must be from 0 to 6, not 7" },
	{ ONE_PRIMITIVE(""), PRIMITIVE ".attributes: is missing" },
	{ WITH_MATERIAL("'alphaMode':'blend'"),
	  "materials[0].alphaMode: must be OPAQUE, MASK or BLEND, not \"blend\"" },
	{ WITH_MATERIAL("'doubleSided':1"),
	  "materials[0].doubleSided: must be true or false, not a number" },
	{ WITH_MATERIAL("'emissiveFactor':[1,1]"),
	  "materials[0].emissiveFactor: must have 3 numbers, not 2" },
	{ WITH_MATERIAL("'normalTexture':{'index':0}") ",'textures':[{'source':0}],'images':[{}]",
	  "images[0]: needs a uri or a bufferView" },
	{ WITH_MATERIAL("'normalTexture':{'index':0}") ",'textures':[{'source':0}],"
						       "'images':[{'bufferView':0,'name':'Wood'}]",
	  "images[0] (Wood): not a PNG, JPEG or WebP image" },
	{ "'nodes':[{'mesh':0},{'mesh':1}],'meshes':{}",
	  "meshes: must be an array, not an object" },
	{ "'nodes':[null]", "nodes[0]: must be an object, not null" },
	{ "'nodes':[{'mesh':0.5}]",
	  "nodes[0].mesh: must be a whole number from 0 to 2147483647, not 0.5" },
	{ "'nodes':[{'scale':[1,'2',1]}]", "nodes[0].scale[1]: must be a number, not a string" },
	{ "'nodes':[{'scale':[1,1e300,1]}]", "nodes[0].scale[1]: 1e+300 is too large" },
	{ "'nodes':[{'scale':[1e30,1,1],'children':[1]},{'scale':[1e30,1,1],'children':[2]},{}]",
	  "nodes[1]: its transform, with its ancestors', is too large" },
	{ "'nodes':[{'matrix':[1,0,0,5,0,1,0,0,0,0,1,0,0,0,0,1]}]",
	  "nodes[0].matrix: its last row must be 0, 0, 0, 1; glTF lists it by columns" },
	{ "'nodes':[{'children':[0]}]", "nodes[0]: is its own ancestor, as a child of nodes[0]" },
	{ "'scenes':[{'nodes':[2]}],'nodes':[{},{'children':[0,2]},{'children':[1]}]",
	  "nodes[1]: is its own ancestor, as a child of nodes[2]" },
	{ "'nodes':[{'children':[2]},{'children':[2]},{}]",
	  "nodes[1].children[0]: nodes[2] is already a child of "
	  "nodes[0]; a node may have only one parent" },
	{ "'scenes':[{'nodes':[1]}],'nodes':[{'children':[1]},{}]",
	  "scenes[0].nodes[0]: nodes[1] is not a root, but a child of nodes[0]" },
	{ "'scene':1,'scenes':[{}]", "scene: there is no scenes[1]; the file has 1" },
	{ "'cameras':[{'type':'perspective'}]", "cameras[0].perspective: is missing" },
	{ TRIANGLE_MESH ",'nodes':[{'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':"
			"{'attributes':{'TRANSLATION':0,'SCALE':2}}}}]",
	  "nodes[0].extensions.EXT_mesh_gpu_instancing.attributes.SCALE: "
	  "accessors[2] has 2 elements, but 3 are needed" },
};

START_TEST(one_fault_gives_one_message)
{
	add_accessors();
	assert_one_fault(write_model("%s", models[_i].members), models[_i].fault);
}
END_TEST

static const sample accessors[] = {
	{ FLOATS "'count':4,'bufferView':0",
	  "accessors[5]: ends at byte 48, but bufferViews[0] has 36" },
	{ FLOATS "'count':2147483647,'bufferView':0,'byteOffset':2147483647",
	  "accessors[5]: ends at byte 27917287411, but bufferViews[0] has 36" },
	{ FLOATS "'count':3,'bufferView':5",
	  "accessors[5]: its elements have 12 bytes, but bufferViews[5] has a stride of 8" },
	{ FLOATS "'count':-3",
	  "accessors[5].count: must be a whole number from 0 to 2147483647, not -3" },
	{ "'componentType':5124,'type':'VEC3','count':3,'bufferView':0",
	  "accessors[5].componentType: 5124 is not a component type" },
	{ "'componentType':5126,'count':3,'bufferView':0", "accessors[5].type: is missing" },
	{ SPARSE(5121),
	  "accessors[5].sparse.indices: element 2 is 3, out of range for 3 elements" },
	{ SPARSE(5120), "accessors[5].sparse.indices: must be unsigned integers" },
	{ SPARSE(5123), "accessors[5].sparse.indices: ends at byte 6, but bufferViews[1] has 3" },
};

START_TEST(a_faulty_accessor_is_named_once)
{
	add_accessors();
	add_accessor("%s", accessors[_i].members);
	assert_one_fault(
		write_model(ONE_PRIMITIVE("'attributes':{'POSITION':5,'NORMAL':5},'indices':1")),
		accessors[_i].fault);
}
END_TEST

START_TEST(a_missing_buffer_is_one_fault)
{
	add_accessors();
	const char *path =
		write_model(ONE_PRIMITIVE("'attributes':{'POSITION':0,'NORMAL':2},'indices':1"));
	ck_assert_int_eq(unlink(scratch_path("model.bin")), 0);
	assert_one_fault(path, "buffers[0].uri: \"model.bin\": No such file or directory");
}
END_TEST

START_TEST(a_check_lists_every_fault_and_decodes_images)
{
	add_accessors();
	ck_assert_int_eq(truncate(write_png("cut.png", 1), 80), 0);
	const char *path = write_model(
		"'nodes':[{'mesh':0,'rotation':0},{'mesh':0,'weights':[1]},{'mesh':1,'camera':0}],"
		"'meshes':[{'primitives':[{'attributes':{'POSITION':0,'NORMAL':3,'COLOR_0':2},"
		"'indices':1,'material':0}]}],"
		"'materials':[{'normalTexture':{'index':0},'occlusionTexture':{'index':1}}],"
		"'textures':[{'source':0},{'source':1}],"
		"'images':[{'uri':'gone.png'},{'uri':'cut.png'}]");
	assert_refused(path, "model.gltf: nodes[0].rotation: must be an array, not a number\n"
			     "model.gltf: " PRIMITIVE
			     ".indices: element 2 is 3, out of range for 3 vertices\n"
			     "model.gltf: images[0].uri: \"gone.png\": No such file or directory\n"
			     "model.gltf: accessors[3]: element 1 is NaN\n"
			     "model.gltf: " PRIMITIVE
			     ".attributes.COLOR_0: accessors[2] has 2 elements, but 3 are needed\n"
			     "model.gltf: nodes[2].mesh: there is no meshes[1]; the file has 1\n"
			     "model.gltf: nodes[2].camera: there is no cameras[0]; the file has 0\n"
			     "model.gltf: images[1] (cut.png): damaged PNG: the file is cut short");
	ck_assert(!vitr_model_check(path, NULL, NULL, NULL));
}
END_TEST

static size_t count_lines(const char *text)
{
	size_t count = 1;
	for (; *text; text++)
		count += *text == '\n';
	return count;
}

START_TEST(long_lists_are_cut_short)
{
	char *nodes = repeat(5000, "{'mesh':0}");
	ck_assert(!try_load(write_model("'nodes':[%s]", nodes)));
	ck_assert_uint_eq(count_lines(faults), 101);
	assert_contains(faults, "\nmodel.gltf: there are more faults than these 100");

	char *cameras = repeat(50, "{'type':'perspective','perspective':{'yfov':0}}");
	load(write_model("'cameras':[%s]", cameras));
	ck_assert_uint_eq(count_lines(warnings), 21);
	assert_contains(warnings, "\nmodel.gltf: further warnings are left out");
	free(nodes);
	free(cameras);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = model_suite("model faults", &tests);
	tcase_add_loop_test(tests, one_fault_gives_one_message, 0, VITR_COUNT(models));
	tcase_add_loop_test(tests, a_faulty_accessor_is_named_once, 0, VITR_COUNT(accessors));
	tcase_add_test(tests, a_missing_buffer_is_one_fault);
	tcase_add_test(tests, a_check_lists_every_fault_and_decodes_images);
	tcase_add_test(tests, long_lists_are_cut_short);
	return suite;
}
