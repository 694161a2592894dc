/* One model that uses every feature, with its bytes, its numbers and its memory taken away. */
#include <ctype.h>
#include <vitrine/model.h>

#include "sample_model.h"
#include "support/allocations.h"
#include "support/random.h"

static vitr_bytes make_model(void)
{
	add_triangle();
	ADD(uint8_t, UNSIGNED_BYTE, "SCALAR", "", 0, 1, 2);
	ADD(uint8_t, UNSIGNED_BYTE, "VEC4", "", 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0);
	ADD_FLOATS("VEC4", 1, 0, 0, 0, 0.5F, 0.5F, 0, 0, 0, 0, 1, 1);
	ADD(int16_t, SHORT, "VEC2", "'normalized':true", 0, 1, 2, 3, 4, 5);
	add_accessor("'componentType':5126,'type':'MAT4','count':2");
	for (int count = 3; count < 1000; count += 300)
		add_accessor("'componentType':5126,'type':'VEC3','count':%d,'sparse':{'count':2,"
			     "'indices':{'bufferView':1,'componentType':5121},"
			     "'values':{'bufferView':0}}",
			     count);
	write_png("a.png", 1);
	return make_glb(
		"'scene':0,'scenes':[{'nodes':[0,3]}],'nodes':[{'name':'a','children':[1,2]},"
		"{'mesh':0,'skin':0,'weights':[1]},{'camera':0,'translation':[1,2,3]},{'mesh':0,"
		"'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'SCALE':0,"
		"'ROTATION':3}}}}],"
		"'meshes':[{'weights':[2],'primitives':[{'attributes':{'POSITION':0,'NORMAL':6,"
		"'TANGENT':3,'TEXCOORD_0':4,'COLOR_0':2,'JOINTS_0':2,'WEIGHTS_0':3},'indices':1,"
		"'mode':5,'material':0,'targets':[{'POSITION':6}]},"
		"{'attributes':{'POSITION':7},'indices':1,'mode':2}]}],"
		"'skins':[{'joints':[0,2],'inverseBindMatrices':5}],"
		"'cameras':[{'name':'c','type':'perspective','perspective':{'yfov':1}}],"
		"'materials':[{'normalTexture':{'index':0,'texCoord':0}}],'samplers':[{}],"
		"'textures':[{'source':0,'sampler':0}],'images':[{'uri':'a.png'}]");
}

static bool is_sound(const vitr_array *array, size_t width, size_t vertex_count)
{
	for (size_t i = 0; array->data && i < vertex_count * width; i++)
		if (array->count != vertex_count ||
		    !isfinite(number_at(array, i / width, i % width)))
			return false;
	return true;
}

/* What asset.h promises. */
static void assert_sound(void)
{
	bool ok = true;
	for (size_t i = 0; i < asset.node_count; i++) {
		const vitr_asset_node *node = &asset.nodes[i];
		ok &= (node->parent == VITR_NONE || node->parent < i) &&
		      vitr_matrix_finite(&node->transform) &&
		      node->first_primitive + node->primitive_count <= asset.primitive_count;
	}
	for (size_t i = 0; i < asset.primitive_count; i++) {
		const vitr_mesh_desc *mesh = &asset.primitives[i].mesh;
		size_t count = mesh->positions.count;
		ok &= asset.primitives[i].material < asset.material_count && count > 0 &&
		      is_sound(&mesh->positions, 3, count) && is_sound(&mesh->normals, 3, count) &&
		      is_sound(&mesh->tangents, 4, count) && is_sound(&mesh->uvs, 2, count) &&
		      is_sound(&mesh->colors, 4, count);
		for (size_t corner = 0; corner < corner_count(mesh); corner++)
			ok &= index_at(mesh, corner) < count;
	}
	ck_assert(ok);
}

/* Most random bytes only break the syntax, so most changes turn one digit into another. */
static void mutate(vitr_bytes file, uint64_t *seed)
{
	uint64_t kind = random_bits(seed) % 8;
	uint8_t *byte;
	do
		byte = file.data + random_bits(seed) % file.size;
	while (kind > 1 && !isdigit(*byte));
	*byte = (uint8_t)(kind == 0 ? random_bits(seed) : '0' + random_bits(seed) % 10);
}

START_TEST(a_changed_model_is_sound_or_refused)
{
	vitr_bytes model = make_model();
	uint64_t seed = 1;
	int loaded = 0, rounds = 2000;
	for (int round = 0; round < rounds; round++) {
		vitr_bytes copy = { vitr_copy(model.data, model.size, 1, NULL), model.size };
		for (int changes = round % 3; changes >= 0; changes--)
			mutate(copy, &seed);
		if (try_load(write_file("model.glb", copy.data, copy.size))) {
			assert_sound();
			loaded++;
		}
		free(copy.data);
	}
	ck_assert(loaded > rounds / 20 && loaded < rounds / 2);
	free(model.data);
}
END_TEST

static void note_memory_fault(void *noted, const char *message)
{
	assert_contains(message, "out of memory");
	*(bool *)noted = true;
}

START_TEST(every_failed_allocation_is_reported)
{
	vitr_bytes model = make_model();
	const char *path = write_file("model.glb", model.data, model.size);
	free(model.data);
	long failing = 0;
	for (bool reached = true; reached; failing++) {
		vitr_error error;
		allocations_left = failing;
		bool ok = vitr_asset_load(&asset, path, NULL, NULL, NULL, &error);
		ck_assert(ok == (allocations_left >= 0));
		ck_assert_msg(ok || error.code == VITR_ERROR_MEMORY, "%s", error.message);
		vitr_asset_release(&asset);

		bool noted = false;
		allocations_left = failing;
		ok = vitr_model_check(path, note_memory_fault, NULL, &noted);
		reached = allocations_left < 0;
		ck_assert(ok == !noted && noted == reached);
	}
	allocations_left = -1;
	ck_assert_int_gt(failing, 60);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = model_suite("model damage", &tests);
	tcase_add_test(tests, a_changed_model_is_sound_or_refused);
	tcase_add_test(tests, every_failed_allocation_is_reported);
	return suite;
}
