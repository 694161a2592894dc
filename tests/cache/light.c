/* Environments in the cache. */
#include "cache/entries.h"
#include "scene/lighting_cache.h"

typedef struct maps {
	vitr_light_map lighting, sky;
} maps;

/* One pixel. The file's name, size and date say nothing of its brightness. */
static const char *write_environment(uint8_t red)
{
	char file[] = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\nR\x80\x80\x80";
	file[sizeof(file) - 5] = (char)red;
	const char *path = scratch_path("room.hdr");
	overwrite(path, (vitr_bytes){ (uint8_t *)file, sizeof(file) - 1 });
	return path;
}

static maps get(const char *path)
{
	maps got = { 0 };
	vitr_error error;
	ck_assert_msg(
		vitr_lighting_get(&cache, path, path ? &got.lighting : NULL, &got.sky, &error),
		"%s", error.message);
	return got;
}

static bool are_alike(const vitr_light_map *a, const vitr_light_map *b)
{
	return a->size.width == b->size.width && a->size.height == b->size.height &&
	       a->scale == b->scale &&
	       (!a->pixels || memcmp(a->pixels, b->pixels,
				     4 * (size_t)a->size.width * (size_t)a->size.height) == 0);
}

static void release(maps *all)
{
	free(all->lighting.owned);
	free(all->sky.owned);
}

static bool gives(const char *path, const maps *expected)
{
	maps got = get(path);
	bool same = are_alike(&got.lighting, &expected->lighting) &&
		    are_alike(&got.sky, &expected->sky);
	release(&got);
	return same;
}

START_TEST(a_file_is_filtered_once_for_each_content)
{
	start_cache(0);
	maps made = get(write_environment(200));
	ino_t first = only_entry("*.light").status.st_ino;
	ck_assert(gives(write_environment(200), &made));
	ck_assert_uint_eq(only_entry("*.light").status.st_ino, first);
	ck_assert(!gives(write_environment(100), &made));
	ck_assert_uint_eq(count_entries("*"), 2);
	release(&made);
}
END_TEST

START_TEST(the_studios_sky_is_kept_and_may_be_spoilt)
{
	start_cache(0);
	maps made = get(NULL);
	entry_file file = only_entry("*.light");
	ck_assert(gives(NULL, &made));
	ck_assert_uint_eq(only_entry("*").status.st_ino, file.status.st_ino);
	int32_t no_pixels[] = { 2048, 2048, 0 };
	forge(&file, VITR_CACHED_LIGHT, (vitr_bytes){ (uint8_t *)no_pixels, sizeof(no_pixels) });
	ck_assert(gives(NULL, &made));
	ck_assert_int_eq(only_entry("*").status.st_size, file.status.st_size);
	release(&made);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("light", &tests);
	tcase_add_test(tests, a_file_is_filtered_once_for_each_content);
	tcase_add_test(tests, the_studios_sky_is_kept_and_may_be_spoilt);
	return suite;
}
