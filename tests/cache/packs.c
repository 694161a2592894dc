/* Packed models in the cache. */
#include <unistd.h>

#include "cache/entries.h"
#include "clusters/shop.h"
#include "support/random.h"

enum { POINTS = 10002 };

static void use_cache(bool on)
{
	vitr_detail_storage storage = { .cache_folder = on ? cache.folder : NULL };
	assert_ok(vitr_renderer_set_detail_storage(renderer, &storage, &last_error));
}

static picture picture_of(const char *path)
{
	clear_scene();
	assert_ok(vitr_model_load(scene, path, &last_error));
	return take_picture();
}

START_TEST(a_large_model_needs_neither_packing_nor_its_levels_again)
{
	start_cache(0);
	use_cache(true);
	const char *model = write_large_model(drum(30), NULL);
	picture made = picture_of(model);
	vitr_frame_stats stats = vitr_renderer_get_stats(renderer);
	ck_assert_int_gt(covered_pixels(made), SIDE);
	ino_t first = only_entry("*.packs").status.st_ino;
	entry_file levels = only_entry("*.levels");
	ck_assert_int_eq(unlink(levels.path), 0);
	ck_assert_int_eq(picture_distance(picture_of(model), made), 0);
	ck_assert_uint_eq(vitr_renderer_get_stats(renderer).triangles, stats.triangles);
	ck_assert_uint_eq(vitr_renderer_get_stats(renderer).draws, stats.draws);
	ck_assert_uint_eq(only_entry("*").status.st_ino, first);
}
END_TEST

/* Two nodes show a triangle, with enough empty ones to be worth keeping. */
static const char *write_pair(float width, const char *primitive, const char *node)
{
	static float positions[POINTS][3] = { [2] = { 0, 1, 0 } };
	positions[1][0] = width;
	start_model();
	add_packed(FLOAT, "VEC3", positions, sizeof(positions), "");
	uint16_t indices[POINTS];
	for (size_t i = 0; i < POINTS; i++)
		indices[i] = (uint16_t)i;
	add_packed(UNSIGNED_SHORT, "SCALAR", indices, sizeof(indices), "");
	indices[0] = 2;
	indices[2] = 0;
	add_packed(UNSIGNED_SHORT, "SCALAR", indices, sizeof(indices), "");
	return write_model("'nodes':[{'mesh':0},{'mesh':0,'translation':[%s]}],"
			   "'materials':[{'extensions':{'KHR_materials_unlit':{}}},{}],"
			   "'meshes':[{'primitives':[{'attributes':{'POSITION':0},%s}]}]",
			   node, primitive);
}

START_TEST(each_change_to_a_model_is_seen)
{
	static const struct {
		float width;
		const char *primitive, *node;
	} versions[] = {
		{ 1, "'indices':1,'material':0", "-1,0,0" },
		{ 0.5F, "'indices':1,'material':0", "-1,0,0" },
		{ 1, "'indices':2,'material':0", "-1,0,0" },
		{ 1, "'indices':1,'material':1", "-1,0,0" },
		{ 1, "'indices':1,'material':0,'mode':1", "-1,0,0" },
		{ 1, "'indices':1,'material':0", "-1,-1,0" },
	};
	start_cache(0);
	for (size_t i = 0; i < 2 * VITR_COUNT(versions); i++) {
		size_t k = i % VITR_COUNT(versions);
		const char *model =
			write_pair(versions[k].width, versions[k].primitive, versions[k].node);
		use_cache(false);
		picture expected = picture_of(model);
		use_cache(true);
		ck_assert_int_eq(picture_distance(picture_of(model), expected), 0);
		ck_assert_uint_eq(count_entries("*.packs"), VITR_MIN(i + 1, VITR_COUNT(versions)));
	}
}
END_TEST

START_TEST(a_model_that_morphs_keeps_only_its_levels)
{
	start_cache(0);
	use_cache(true);
	const vitr_mesh_desc *mesh = drum(20);
	float *target = calloc(mesh->positions.count, 3 * sizeof(float));
	target[0] = 1;
	picture_of(write_large_model(mesh, target));
	free(target);
	ck_assert(count_entries("*") == 1 && count_entries("*.levels") == 1);
}
END_TEST

/* Even under a seal that is right, no count or index may lead outside the model. */
START_TEST(a_changed_entry_is_refused_or_harmless)
{
	enum { TRIES = 40, TABLE_BYTES = 1200 };
	start_cache(0);
	use_cache(true);
	char model[PATH_MAX];
	snprintf(model, sizeof(model), "%s", write_large_model(drum(20), NULL));
	picture made = picture_of(model);
	entry_file file = only_entry("*.packs");
	vitr_bytes bytes;
	ck_assert(vitr_file_read(file.path, SIZE_MAX, &bytes, NULL));
	bytes.size -= sizeof(vitr_digest);
	uint64_t seed = gles2_only;
	int refused = 0;
	for (int try = 0; try < TRIES; try++) {
		size_t at = (size_t)random_bits(&seed) % (try % 3 ? TABLE_BYTES : bytes.size);
		uint8_t *byte = &bytes.data[try % 2 ? at : bytes.size - 1 - at];
		*byte ^= 0x20;
		forge(&file, VITR_CACHED_PACKS, bytes);
		*byte ^= 0x20;
		ino_t forged = only_entry("*.packs").status.st_ino;
		clear_scene();
		bool drawn = vitr_model_load(scene, model, NULL) &&
			     vitr_renderer_draw(renderer, scene, NULL);
		if (only_entry("*.packs").status.st_ino == forged)
			continue;
		refused++;
		ck_assert(drawn && picture_distance(take_picture(), made) == 0);
	}
	ck_assert(refused > 0 && refused < TRIES);
	free(bytes.data);
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = picture_suite("packs");
	add_picture_test(a_large_model_needs_neither_packing_nor_its_levels_again);
	add_picture_test(each_change_to_a_model_is_seen);
	add_picture_test(a_model_that_morphs_keeps_only_its_levels);
	add_picture_test(a_changed_entry_is_refused_or_harmless);
	return suite;
}
