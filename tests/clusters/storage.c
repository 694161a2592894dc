/* Where levels are kept: the GPU's budget, the cache, and the file beside a model. */
#include <glob.h>
#include <unistd.h>
#include <xxhash.h>

#include "cli/program.h"
#include "clusters/shop.h"
#include "support/random.h"
#include "vertex/clusters/archive.h"
#include "vertex/columns.h"

enum { MIB = 1 << 20, PAGE_BYTES = 65535 * 24 };

static char warned[1024];

static void keep_warning(void *user, const char *message)
{
	(void)user;
	snprintf(warned, sizeof(warned), "%s", message);
}

static void set_storage(vitr_detail_storage storage)
{
	assert_ok(vitr_renderer_set_detail_storage(renderer, &storage, &last_error));
}

/* The first limit is for levels alone, and the second for all that the renderer holds. */
START_TEST(detail_follows_the_camera_within_the_budget)
{
	open_renderer((vitr_renderer_desc){ .gpu_budget_bytes = _i ? 5 * MIB : 0 });
	set_storage((vitr_detail_storage){ .gpu_budget_bytes = _i ? 64 * MIB : 3 * MIB / 2 });
	draw_frame();
	size_t before = gpu_bytes();
	vitr_mesh_desc mesh = *keep_solid(solid_ball(400));
	mesh.normals = (vitr_array){ 0 };
	vitr_model_info info =
		vitr_model_get_info(add_model(&(vitr_part_desc){ .mesh = &mesh }, 1));
	set_error_pixels(0);
	look_from(0, 0, 4);
	picture first = take_picture();
	ck_assert_uint_lt(vitr_renderer_get_stats(renderer).triangles, info.geometry.triangles / 2);
	size_t uploaded = 0;
	for (int step = 0; step < 12; step++) {
		set_camera(
			(vitr_camera){ { 1.3 * sin(step), 0.3 * (step % 5 - 2), 1.3 * cos(step) },
				       .fov_degrees = 10 });
		ck_assert_int_eq(covered_pixels(take_picture()), SIDE * SIDE);
		uploaded += vitr_renderer_get_stats(renderer).uploaded_bytes;
		/* Memory comes by the page. */
		ck_assert_uint_le(gpu_bytes() - before, _i ? 5 * MIB : 2 * PAGE_BYTES + MIB / 8);
	}
	ck_assert_uint_gt(uploaded, MIB / 4);
	look_from(0, 0, 4);
	draw_frame();
	ck_assert_int_eq(picture_distance(take_picture(), first), 0);
	clear_scene();
	ck_assert_uint_le(gpu_bytes(), before);
}
END_TEST

/* Each fits the budget alone. */
START_TEST(views_in_turn_share_the_budget)
{
	set_storage((vitr_detail_storage){ .gpu_budget_bytes = 3 * MIB / 2 });
	const vitr_mesh_desc *mesh = keep_solid(solid_ball(200));
	vitr_scene *views[] = { vitr_scene_create(renderer, &last_error), scene };
	assert_ok(views[0]);
	for (int i = 0; i < 2; i++) {
		scene = views[i];
		add_large_model(&(vitr_part_desc){ .mesh = mesh }, 1);
		set_error_pixels(0);
		look_from(0, 0, 4);
		ck_assert_uint_ge(draw_frame().triangles, mesh->indices.count / 3);
	}
	for (int turn = 0; turn < 10; turn++) {
		scene = views[turn % 2];
		vitr_frame_stats stats = draw_frame();
		ck_assert_uint_gt(stats.triangles, 0);
		ck_assert(turn < 6 || stats.uploaded_bytes == 0);
	}
	vitr_scene_destroy(views[0]);
	ck_assert_uint_eq(draw_frame().triangles, mesh->indices.count / 3);
}
END_TEST

/* Returns how many files match, and gives the first. */
static size_t find_files(const char *pattern, char first[PATH_MAX], struct stat *status)
{
	glob_t found = { 0 };
	glob(pattern, 0, NULL, &found);
	size_t count = found.gl_pathc;
	if (count > 0) {
		snprintf(first, PATH_MAX, "%s", found.gl_pathv[0]);
		ck_assert_int_eq(stat(first, status), 0);
	}
	globfree(&found);
	return count;
}

/* A packed model in the cache would spare the load any need of levels. */
static picture picture_of(const char *path)
{
	ck_assert_int_eq(run_shell("rm -f deep/cache/*.packs"), 0);
	clear_scene();
	set_look(vitr_look_defaults());
	warned[0] = '\0';
	assert_ok(vitr_model_load(scene, path, &last_error));
	return take_picture();
}

static void open_with_cache(uint64_t bytes)
{
	enter_new_folder();
	open_renderer((vitr_renderer_desc){ .warn = keep_warning });
	set_storage((vitr_detail_storage){ "deep/cache", .cache_bytes = bytes });
}

START_TEST(the_cache_is_used_and_may_be_spoilt)
{
	open_with_cache(0);
	const char *model = write_large_model(drum(60), NULL);
	picture built = picture_of(model);
	char path[PATH_MAX];
	struct stat first, now;
	ck_assert_uint_eq(find_files("deep/cache/*.levels", path, &first), 1);
	ck_assert_int_eq(picture_distance(picture_of(model), built), 0);
	ck_assert_uint_eq(find_files("deep/cache/*.levels", path, &now), 1);
	ck_assert_uint_eq(now.st_ino, first.st_ino);

	/* As the first release wrote it, with no seal. */
	ck_assert_int_eq(truncate(path, first.st_size - (off_t)sizeof(vitr_digest)), 0);
	ck_assert_int_eq(picture_distance(picture_of(model), built), 0);
	ck_assert_uint_eq(find_files("deep/cache/*.levels", path, &now), 1);
	ck_assert_uint_eq(now.st_ino, first.st_ino);

	ck_assert_int_eq(truncate(path, first.st_size / 2), 0);
	ck_assert_int_eq(picture_distance(picture_of(model), built), 0);
	ck_assert_uint_eq(find_files("deep/cache/*.levels", path, &now), 1);
	ck_assert_int_eq(now.st_size, first.st_size);
	ck_assert_str_eq(warned, "");

	set_storage((vitr_detail_storage){ .cache_folder = "square.gltf/cache" });
	ck_assert_int_eq(picture_distance(picture_of(model), built), 0);
	assert_contains(warned, "will be built again at each load: square.gltf/cache: Not a dir");
}
END_TEST

START_TEST(the_cache_drops_its_oldest_and_nothing_else)
{
	open_with_cache(0);
	picture_of(write_large_model(drum(60), NULL));
	char oldest[PATH_MAX], path[PATH_MAX];
	struct stat status;
	ck_assert_uint_eq(find_files("deep/cache/*.levels", oldest, &status), 1);
	ck_assert_int_eq(run_shell("touch -d 2020-01-01 deep/cache/* deep/cache/notes.levels"), 0);
	set_storage((vitr_detail_storage){ "deep/cache",
					   .cache_bytes = 5 * (uint64_t)status.st_size / 2 });
	picture_of(write_large_model(drum(59), NULL));
	ck_assert_uint_eq(find_files("deep/cache/*.levels", path, &status), 3);
	picture_of(write_large_model(drum(58), NULL));
	ck_assert_uint_eq(find_files("deep/cache/*.levels", path, &status), 3);
	ck_assert_int_ne(access(oldest, F_OK), 0);
	ck_assert_int_eq(access("deep/cache/notes.levels", F_OK), 0);
}
END_TEST

/* The program prepares for GLES 3, and the file must serve GLES 2.0 too. */
START_TEST(prepared_levels_spare_the_building)
{
	open_with_cache(0);
	char model[PATH_MAX], words[PATH_MAX + 32], path[PATH_MAX];
	snprintf(model, sizeof(model), "%s", write_large_model(drum(60), NULL));
	snprintf(words, sizeof(words), "prepare %s", model);
	assert_contains(run_vitrine_cleanly(words)->out, "model.gltf.levels");
	picture prepared = picture_of(model);
	struct stat status;
	ck_assert_str_eq(warned, "");
	ck_assert_uint_eq(find_files("deep/cache/*.levels", path, &status), 0);

	write_large_model(drum(59), NULL);
	picture_of(model);
	assert_contains(warned, "model.gltf.levels: was made for another version of the model");
	write_large_model(drum(60), NULL);
	write_file("model.gltf.levels", "VITRLEVL\x63\0\0\0............", 24);
	ck_assert_int_eq(picture_distance(picture_of(model), prepared), 0);
	assert_contains(warned, "has format 99, and this release reads format 1");
	unlink(scratch_path("model.gltf.levels"));
	assert_contains(run_vitrine_cleanly("prepare square.gltf")->out, "needs no levels");
	ck_assert_int_ne(access("square.gltf.levels", F_OK), 0);
}
END_TEST

static void ignore(void *user, double triangles)
{
	(void)user, (void)triangles;
}

/* With the checksum made right again, the other checks must keep every index in range. */
START_TEST(a_changed_file_is_refused_or_harmless)
{
	enum { HEADER = 24, CHECKSUM = 16, TRIES = 1500 };
	vitr_geometry *geometry =
		vitr_geometry_create(drum(40), (vitr_geometry_needs){ .unordered = true }, NULL);
	vitr_subject subject = { .geometry = geometry };
	vitr_hierarchy blank, h;
	vitr_hierarchy_init(&blank, &subject);
	h = blank;
	vitr_bytes file;
	assert_ok(vitr_hierarchy_build(&h, &subject, &(vitr_build_watch){ .advance = ignore },
				       &last_error));
	assert_ok(vitr_archive_encode(&h, 1, &file, &last_error));
	vitr_hierarchy_release(&h);
	uint64_t seed = gles2_only;
	int refused = 0;
	for (int try = 0; try < TRIES; try++) {
		vitr_bytes changed = { vitr_copy(file.data, file.size, 1, NULL), file.size };
		changed.data[HEADER + random_bits(&seed) % (try % 2 ? 2000 : file.size - HEADER)] ^=
			(uint8_t)(1 << try % 8);
		uint64_t checksum = XXH3_64bits(changed.data + HEADER, file.size - HEADER);
		if (try % 100 == 0)
			ck_assert(!vitr_archive_decode(&h, &subject, 1, changed, NULL));
		memcpy(changed.data + CHECKSUM, &checksum, sizeof(checksum));
		refused += !vitr_archive_decode(&h, &subject, 1, changed, NULL);
		for (uint32_t i = 0; i < h.cluster_count; i++) {
			const vitr_cluster *cluster = &h.clusters[h.members[i]];
			for (uint32_t k = 0; k < cluster->index_count; k++)
				if (h.indices[cluster->first_index + k] >=
				    geometry->vertex_count + h.extra_count)
					ck_abort_msg("try %d let an index through", try);
		}
		vitr_hierarchy_release(&h);
		free(changed.data);
	}
	ck_assert_int_gt(refused, TRIES / 10);
	ck_assert_int_lt(refused, TRIES);
	free(file.data);
	vitr_geometry_destroy(geometry);
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = picture_suite("storage");
	add_picture_loop(detail_follows_the_camera_within_the_budget, 2);
	add_picture_test(views_in_turn_share_the_budget);
	add_picture_test(the_cache_is_used_and_may_be_spoilt);
	add_picture_test(the_cache_drops_its_oldest_and_nothing_else);
	add_picture_test(prepared_levels_spare_the_building);
	add_picture_test(a_changed_file_is_refused_or_harmless);
	return suite;
}
