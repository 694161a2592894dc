/* What the modules answer, in the cache. */
#include <sys/resource.h>
#include <unistd.h>

#include "asset/sample_model.h"
#include "cache/entries.h"

#define OBJ(x) \
	"mtllib a.mtl\nv 0 0 0\nv " x " 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\n" \
	"usemtl Wood\nf 1/1 2/2 3/3\n"

static void keep_warning(void *user, const char *message)
{
	(void)user;
	snprintf(warnings, sizeof(warnings), "%s", message);
}

static long faults_of_children(void)
{
	struct rusage usage;
	getrusage(RUSAGE_CHILDREN, &usage);
	return usage.ru_minflt;
}

static bool try_with_cache(const char *path, vitr_error *error)
{
	vitr_asset_release(&asset);
	warnings[0] = '\0';
	return vitr_asset_load(&asset, path, &(vitr_request){ .cache = &cache }, keep_warning, NULL,
			       error);
}

static bool loads_by_module(const char *path)
{
	vitr_error error;
	long before = faults_of_children();
	ck_assert_msg(try_with_cache(path, &error), "%s", error.message);
	return faults_of_children() > before;
}

static float number(size_t element, size_t component)
{
	return number_at(&asset.primitives[0].mesh.positions, element, component);
}

START_TEST(a_model_is_converted_once_for_each_content)
{
	start_cache(0);
	write_json("a.mtl", "newmtl Wood\nKd 0 1 0\n");
	ck_assert(loads_by_module(write_json("a.obj", OBJ("1"))));
	ck_assert(!loads_by_module(write_json("a.obj", OBJ("1"))));
	ck_assert_float_eq(number(1, 0), 1);
	entry_file file = only_entry("*.converted");
	ck_assert_int_eq(truncate(file.path, file.status.st_size - 1), 0);
	ck_assert(loads_by_module(scratch_path("a.obj")));
	ck_assert(loads_by_module(write_json("a.obj", OBJ("2"))));
	ck_assert_float_eq(number(1, 0), 2);
}
END_TEST

START_TEST(the_files_beside_it_count_and_so_do_those_that_are_missing)
{
	start_cache(0);
	char path[PATH_MAX];
	snprintf(path, sizeof(path), "%s", write_json("a.obj", OBJ("1")));
	write_json("a.mtl", "newmtl Wood\nKd 0 1 0\n");
	ck_assert(loads_by_module(path));
	write_json("a.mtl", "newmtl Wood\nmap_Kd oak.png\n");
	ck_assert(loads_by_module(path) && !loads_by_module(path));
	assert_contains(warnings, "\"oak.png\": No such file or directory");
	write_png("OAK.PNG", 1);
	ck_assert(loads_by_module(path) && !loads_by_module(path));
	ck_assert(asset.texture_count == 1 && !warnings[0]);
	write_png("OAK.PNG", 2);
	ck_assert(loads_by_module(path));
	ck_assert_uint_eq(count_entries("*"), 1);
}
END_TEST

START_TEST(a_failure_is_not_kept)
{
	start_cache(0);
	ck_assert(!try_with_cache(write_json("b.obj", "v 0 0 0\nf 1 2 3\n"), NULL));
	ck_assert_uint_eq(count_entries("*"), 0);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = model_suite("conversions", &tests);
	tcase_add_test(tests, a_model_is_converted_once_for_each_content);
	tcase_add_test(tests, the_files_beside_it_count_and_so_do_those_that_are_missing);
	tcase_add_test(tests, a_failure_is_not_kept);
	return suite;
}
