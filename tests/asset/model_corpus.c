/* Public models, against the tables that come with them. */
#include <glob.h>
#include <stdio.h>

#include "asset/draco_module.h"
#include "base/module.h"
#include "sample_model.h"

static size_t triangles_in(size_t first, size_t count)
{
	size_t triangles = 0;
	for (size_t i = first; i < first + count; i++)
		if (asset.primitives[i].mesh.primitive == VITR_TRIANGLES)
			triangles += corner_count(&asset.primitives[i].mesh) / 3;
	return triangles;
}

static size_t drawn_triangles(void)
{
	size_t triangles = 0;
	for (size_t i = 0; i < asset.node_count; i++)
		triangles += triangles_in(asset.nodes[i].first_primitive,
					  asset.nodes[i].primitive_count);
	return triangles;
}

/* A mesh with several poses is stored once for each, but counts once. */
static size_t distinct_vertices(void)
{
	size_t vertices = 0;
	for (size_t i = 0; i < asset.primitive_count; i++) {
		size_t first = 0;
		while (strcmp(asset.primitives[first].place, asset.primitives[i].place) != 0)
			first++;
		vertices += first == i ? asset.primitives[i].mesh.positions.count : 0;
	}
	return vertices;
}

static bool can_be_read(const char *extensions)
{
	char path[PATH_MAX];
	return !strstr(extensions, "draco") || vitr_module_find(VITR_DRACO_MODULE, path, NULL);
}

static void check_sample(const char *name, size_t vertices, const char *triangles,
			 const char *extensions)
{
	glob_t files;
	ck_assert_int_eq(glob(shared_path("data/gltf/%s/*.gl[tb]*", name), 0, NULL, &files), 0);
	bool readable = can_be_read(extensions);
	ck_assert_msg(try_load(files.gl_pathv[0]) == readable, "%s: %s", name, faults);
	globfree(&files);
	if (!readable) {
		assert_contains(faults, "needs Vitrine built with libdraco");
		return;
	}
	const char *drawn = strchr(triangles, '(');
	ck_assert_msg(drawn_triangles() == strtoul(drawn ? drawn + 1 : triangles, NULL, 10),
		      "%s draws %zu triangles", name, drawn_triangles());
	if (strcmp(name, "MultipleScenes") == 0)
		vertices -= 3; /* the other scene's triangle */
	ck_assert_msg(distinct_vertices() == vertices, "%s has %zu vertices", name,
		      distinct_vertices());
}

START_TEST(the_khronos_samples_have_their_published_counts)
{
	FILE *table = fopen(shared_path("data/README.md"), "r");
	ck_assert_ptr_nonnull(table);
	char line[2048], name[64], vertices[16], triangles[32], extensions[256];
	int count = 0;
	while (fgets(line, sizeof(line), table)) {
		if (sscanf(line, "| %63[^|]| %15[0-9] | %31[^|]|%255[^|]", name, vertices,
			   triangles, extensions) != 4)
			continue;
		name[strlen(name) - 1] = 0;
		check_sample(name, strtoul(vertices, NULL, 10), triangles, extensions);
		count++;
	}
	fclose(table);
	ck_assert_int_eq(count, 57);
}
END_TEST

static void check_case(const char *name, bool refused)
{
	const char *fault = NULL;
	if (strstr(name, "Restart"))
		fault = "primitives[0].indices: element";
	else if (refused)
		fault = strstr(name, "_04") ? "asset.minVersion"
					    : "FAKE_materials_quantumRendering";

	ck_assert_msg(try_load(shared_path("data/conformance/%s", name)) == !fault, "%s: %s", name,
		      faults);
	if (fault)
		assert_contains(faults, fault);
	else
		ck_assert_msg((asset.primitive_count == 0) == !!strstr(name, "NoPosition"), "%s",
			      name);
}

START_TEST(the_conformance_cases_load_or_name_their_fault)
{
	FILE *table = fopen(shared_path("data/conformance/cases.tsv"), "r");
	ck_assert_ptr_nonnull(table);
	char line[2048], name[128], loadable[16];
	int count = 0;
	while (fgets(line, sizeof(line), table)) {
		if (sscanf(line, "%127s %15s", name, loadable) != 2 || !strchr(name, '/'))
			continue;
		check_case(name, strcmp(loadable, "no") == 0);
		count++;
	}
	fclose(table);
	ck_assert_int_eq(count, 201);
}
END_TEST

Suite *test_suite(void)
{
	require_shared_data();
	TCase *tests;
	Suite *suite = model_suite("model corpus", &tests);
	tcase_add_test(tests, the_khronos_samples_have_their_published_counts);
	tcase_add_test(tests, the_conformance_cases_load_or_name_their_fault);
	return suite;
}
