/* The cache's files, whatever they hold. */
#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "cache/entries.h"

enum { SIZE = 100, FILE_SIZE = SIZE + sizeof(vitr_digest) };

static vitr_error error;

static bool keep(vitr_cached kind, uint8_t number, size_t size)
{
	vitr_disk_writer writer;
	if (!vitr_disk_begin(&writer, &cache, kind, (vitr_digest){ { 0, number } }, &error))
		return false;
	for (size_t i = 0; i < size; i++)
		vitr_disk_put(&writer, &number, 1);
	return vitr_disk_commit(&writer, &error);
}

static bool holds(uint8_t number)
{
	vitr_disk_reader reader;
	if (!vitr_disk_open(&reader, &cache, VITR_CACHED_PACKS, (vitr_digest){ { 0, number } }))
		return false;
	uint8_t last;
	ck_assert(vitr_disk_take(&reader, NULL, SIZE - 1));
	ck_assert_ptr_null(vitr_disk_take_array(&reader, UINT64_MAX / 2 + 1, 2));
	ck_assert(vitr_disk_take(&reader, &last, 1) && last == number);
	ck_assert(!vitr_disk_take(&reader, &last, 1));
	vitr_disk_close(&reader);
	return true;
}

static void date(const char *pattern, time_t seconds)
{
	const struct timespec times[] = { { .tv_sec = seconds }, { .tv_sec = seconds } };
	entry_file file = only_entry(pattern);
	ck_assert_int_eq(utimensat(AT_FDCWD, file.path, times, 0), 0);
}

START_TEST(any_damage_makes_an_entry_absent)
{
	start_cache(0);
	ck_assert(!holds(1) && keep(VITR_CACHED_PACKS, 1, SIZE) && holds(1));
	entry_file file = only_entry("*");
	vitr_bytes bytes;
	ck_assert(vitr_file_read(file.path, FILE_SIZE, &bytes, NULL));
	for (size_t i = 0; i < bytes.size; i++) {
		overwrite(file.path, (vitr_bytes){ bytes.data, i });
		ck_assert(!holds(1));
		bytes.data[i] ^= 1;
		overwrite(file.path, bytes);
		ck_assert(!holds(1));
		bytes.data[i] ^= 1;
	}
	strrchr(file.path, '.')[-1] = '2';
	overwrite(file.path, bytes);
	ck_assert(!holds(2));
	ck_assert(unlink(file.path) == 0 && mkfifo(file.path, 0600) == 0 && !holds(2));
	ck_assert(keep(VITR_CACHED_PACKS, 2, SIZE) && holds(2));
	free(bytes.data);
}
END_TEST

/* The dates lie ahead, as on a board that has lost the time. */
START_TEST(the_least_recently_used_go_whatever_their_kind)
{
	start_cache(3 * (uint64_t)FILE_SIZE);
	ck_assert(keep(VITR_CACHED_PACKS, 1, SIZE) && keep(VITR_CACHED_LIGHT, 2, SIZE) &&
		  keep(VITR_CACHED_LEVELS, 3, SIZE));
	date("*1.packs", 1000);
	date("*2.light", 2000);
	date("*3.levels", INT32_MAX);
	ck_assert(holds(1) && keep(VITR_CACHED_CONVERSION, 4, SIZE));
	ck_assert_uint_eq(count_entries("*"), 3);
	ck_assert_uint_eq(count_entries("*.light"), 0);
	date("*1.packs", INT32_MAX);
	date("*4.converted", INT32_MAX);
	ck_assert(keep(VITR_CACHED_PACKS, 5, SIZE) && holds(5));
	ck_assert_uint_eq(count_entries("*"), 3);
}
END_TEST

START_TEST(what_a_power_cut_left_goes_too)
{
	start_cache(FILE_SIZE);
	vitr_disk_writer cut;
	ck_assert(vitr_disk_begin(&cut, &cache, VITR_CACHED_LEVELS, (vitr_digest){ 0 }, NULL));
	vitr_disk_put(&cut, "half", 4);
	ck_assert_int_eq(fclose(cut.draft.file), 0);
	ck_assert(keep(VITR_CACHED_LEVELS, 1, SIZE));
	ck_assert_int_eq(only_entry("*").status.st_size, FILE_SIZE);
}
END_TEST

START_TEST(a_program_that_keeps_dying_leaves_one_draft_and_spares_anothers)
{
	start_cache(0);
	vitr_disk_writer alive, killed;
	ck_assert(keep(VITR_CACHED_PACKS, 1, SIZE));
	ck_assert(vitr_disk_begin(&alive, &cache, VITR_CACHED_LIGHT, (vitr_digest){ 0 }, NULL));
	for (int start = 0; start < 3; start++) {
		ck_assert(vitr_disk_begin(&killed, &cache, VITR_CACHED_CONVERSION,
					  (vitr_digest){ 0 }, NULL));
		ck_assert_int_eq(fclose(killed.draft.file), 0);
	}
	ck_assert_uint_eq(count_entries("*.converted.*"), 1);
	ck_assert(vitr_disk_commit(&alive, NULL) && holds(1));
}
END_TEST

START_TEST(an_entry_that_is_too_large_costs_the_others_nothing)
{
	start_cache(3 * (uint64_t)FILE_SIZE);
	ck_assert(keep(VITR_CACHED_PACKS, 1, SIZE) && !keep(VITR_CACHED_PACKS, 2, SIZE + 1));
	assert_contains(error.message, "more than the cache or its disk can spare");
	ck_assert(count_entries("*") == 1 && holds(1));
}
END_TEST

START_TEST(a_write_that_fails_leaves_the_old_entry)
{
	start_cache(0);
	ck_assert(keep(VITR_CACHED_PACKS, 1, SIZE));
	struct rlimit before;
	getrlimit(RLIMIT_FSIZE, &before);
	signal(SIGXFSZ, SIG_IGN);
	setrlimit(RLIMIT_FSIZE, &(struct rlimit){ SIZE, before.rlim_max });
	bool kept = keep(VITR_CACHED_PACKS, 1, _i ? 100000 : SIZE);
	setrlimit(RLIMIT_FSIZE, &before);
	ck_assert(!kept);
	assert_contains(error.message, "deep/cache: cannot write: File too large");
	ck_assert(count_entries("*") == 1 && holds(1));
}
END_TEST

START_TEST(this_build_has_a_name)
{
	vitr_digest digest;
	ck_assert(vitr_digest_of_build(&digest));
	ck_assert_int_ne(vitr_digest_compare(&digest, &(vitr_digest){ 0 }), 0);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("folder", &tests);
	tcase_add_test(tests, any_damage_makes_an_entry_absent);
	tcase_add_test(tests, the_least_recently_used_go_whatever_their_kind);
	tcase_add_test(tests, what_a_power_cut_left_goes_too);
	tcase_add_test(tests, a_program_that_keeps_dying_leaves_one_draft_and_spares_anothers);
	tcase_add_test(tests, an_entry_that_is_too_large_costs_the_others_nothing);
	tcase_add_loop_test(tests, a_write_that_fails_leaves_the_old_entry, 0, 2);
	tcase_add_test(tests, this_build_has_a_name);
	return suite;
}
