/* Series in memory, and the store behind them. */
#include <glob.h>
#include <signal.h>
#include <sqlite3.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "data/hub_parts.h"
#include "late/library.h"
#include "rig.h"
#include "support/random.h"

#define FUNCTIONS(X) X(sqlite3_, open) X(sqlite3_, exec) X(sqlite3_, close)

static vitr_series *series;

static void open_series(double window_s)
{
	series = vitr_series_open(vitr_hub_get_history(hub), "temp", window_s, NULL);
	ck_assert_ptr_nonnull(series);
}

/* Each bucket's last value or "-", after a bar where the line is broken. */
static const char *chart(double from_s, double to_s, size_t count)
{
	static char text[256];
	vitr_bucket buckets[16];
	vitr_series_query(series, from_s, to_s, buckets, count);
	char *end = text;
	for (size_t i = 0; i < count; i++)
		end += isnan(buckets[i].last)
			       ? sprintf(end, " -")
			       : sprintf(end, " %s%g", buckets[i].gap ? "|" : "", buckets[i].last);
	return text + 1;
}

static const char *state_folder(void)
{
	return scratch_path("%d/state", (int)getpgrp());
}

static void restart(void)
{
	close_hub();
	setenv("STATE_DIRECTORY", state_folder(), 1);
	reopen_hub((vitr_hub_desc){ .screen_path = "/screens/hall.yaml", .save_every_s = 0.02 });
	open_series(3600);
	ck_assert(vitr_hub_wait(hub, 40));
}

static const char *find(const char *pattern)
{
	static char path[512];
	glob_t found;
	snprintf(path, sizeof(path), "%s/%s", state_folder(), pattern);
	ck_assert_int_eq(glob(path, 0, NULL, &found), 0);
	snprintf(path, sizeof(path), "%s", found.gl_pathv[0]);
	globfree(&found);
	return path;
}

/* Leaves the hub closed, and the store's file empty. */
static const char *empty_store(void)
{
	restart();
	close_hub();
	const char *path = find("hall.yaml-*.sqlite");
	write_file(path, "");
	return path;
}

static void run_sql(const char *path, const char *text)
{
	static struct {
		FUNCTIONS(VITR_LIBRARY_POINTER)
	} sql;
	sqlite3 *database;
	vitr_library library =
		VITR_LIBRARY("libsqlite3.so.0", "libsqlite3-0", FUNCTIONS, &sql, NULL);
	ck_assert(vitr_library_load(&library, NULL));
	ck_assert_int_eq(sql.open(path, &database), SQLITE_OK);
	ck_assert_int_eq(sql.exec(database, text, NULL, NULL, NULL), SQLITE_OK);
	sql.close(database);
}

static void await_saved(void)
{
	await(!hub->save_timer.running && vitr_store_get_state(hub->store) != VITR_STORE_BUSY);
}

/* With no line on standard input, only the store can give it a value. */
static void use_stdin(const char *line)
{
	int ends[2];
	ck_assert(pipe(ends) == 0 && dup2(ends[0], STDIN_FILENO) == 0);
	ck_assert_int_eq(write(ends[1], line, strlen(line)), (int)strlen(line));
	close_hub();
	setenv("STATE_DIRECTORY", state_folder(), 1);
	reopen_hub((vitr_hub_desc){ .screen_path = "/screens/hall.yaml", .save_every_s = 0.02 });
	use_source(.name = "a", .kind = VITR_SOURCE_STDIN);
	open_series(3600);
}

START_TEST(values_hold_and_gaps_stay)
{
	open_series(3600);
	vitr_series_append(series, 1015, 1);
	vitr_series_append(series, 1035, 2);
	vitr_series_append(series, 1045, NAN);
	vitr_series_append(series, 1075, 3);
	ck_assert_str_eq(chart(1000, 1100, 10), "- |1 1 2 2 - - |3 3 3");
	ck_assert_str_eq(chart(1020, 1030, 2), "1 1");
	/* A gap too short for a bucket still breaks the line. */
	vitr_series_append(series, 1091, NAN);
	vitr_series_append(series, 1092, 4);
	ck_assert_str_eq(chart(1080, 1100, 2), "3 |4");
}
END_TEST

START_TEST(thinning_keeps_every_spike_in_bounded_memory)
{
	enum { BUCKETS = 60, PER_BUCKET = 600 };
	uint64_t seed = 7;
	vitr_trace trace = { 0 };
	vitr_bucket buckets[BUCKETS];
	double low[BUCKETS], high[BUCKETS];
	open_series(3600);
	for (int i = 0; i < 3 * BUCKETS * PER_BUCKET; i++) {
		double value = random_bits(&seed) % 500 ? 20 : random_between(&seed, -1e6, 1e6);
		int b = i / PER_BUCKET % BUCKETS;
		low[b] = i % PER_BUCKET ? fmin(low[b], value) : value;
		high[b] = i % PER_BUCKET ? fmax(high[b], value) : value;
		vitr_series_append(series, (i + 0.5) / 10, value);
		vitr_trace_append(&trace, 3600, (i + 0.5) / 10, value);
	}
	ck_assert_uint_le(trace.count, VITR_TRACE_CELLS + 2);
	free(trace.cells);
	vitr_series_query(series, 7200, 10800, buckets, BUCKETS);
	for (int b = 0; b < BUCKETS; b++)
		ck_assert(buckets[b].min == low[b] && buckets[b].max == high[b] &&
			  buckets[b].count == PER_BUCKET);
}
END_TEST

START_TEST(values_keep_their_age_when_the_clock_is_set)
{
	open_series(3600);
	vitr_series_append(series, vitr_wall_s() - 1500, 1);
	clock_error_s = _i ? 86400 : -86400;
	vitr_series_append(series, vitr_wall_s(), 2);
	ck_assert_str_eq(chart(vitr_wall_s() - 3600, vitr_wall_s(), 4), "- - |1 2");
}
END_TEST

START_TEST(edited_window_keeps_the_chart)
{
	open_series(3600);
	vitr_series_append(series, 1000, 1);
	vitr_series_append(series, 1015, 2);
	open_series(7200);
	ck_assert_str_eq(chart(1000, 1020, 2), "|1 2");
}
END_TEST

START_TEST(history_and_last_values_survive_a_power_cut)
{
	double now_s = vitr_wall_s();
	close_hub();
	pid_t pid = fork();
	if (pid == 0) {
		loop = vitr_loop_create(NULL);
		use_stdin("{\"t\":5}\n");
		await_shown("a.t", "5");
		vitr_series_append(series, now_s - 2500, 4);
		vitr_series_append(series, now_s - 1500, 5);
		await_saved();
		raise(SIGKILL);
	}
	int status;
	ck_assert(waitpid(pid, &status, 0) == pid && WIFSIGNALED(status));
	/* The write that the cut tore. */
	FILE *log = fopen(find("*-wal"), "ae");
	ck_assert_ptr_nonnull(log);
	fprintf(log, "%1500s", "torn");
	fclose(log);

	use_stdin("");
	await_shown("a.t", "5 stale");
	vitr_series_append(series, now_s + 1500, 6);
	ck_assert_str_eq(chart(now_s - 2900, now_s + 2500, 6), "|4 5 5 5 |6 6");
	ck_assert_str_eq(reports, "");
}
END_TEST

START_TEST(unset_clock_loses_no_history)
{
	double now_s = vitr_wall_s();
	restart();
	vitr_series_append(series, now_s - 3000, 1);
	vitr_series_append(series, now_s - 2000, NAN);
	close_hub();
	clock_error_s = -400 * 86400;
	restart();
	vitr_series_append(series, vitr_wall_s() - 100, 2);
	await_saved();
	clock_error_s = 0;
	restart();
	ck_assert_str_eq(chart(now_s - 3600, now_s, 4), "|1 1 - |2");
}
END_TEST

START_TEST(version_1_store_opens)
{
	const char *path = empty_store();
	run_sql(path, read_file(source_path("tests/data/store-v1.sql")));
	use_stdin("");
	await_shown("a.t", "24 stale");
	ck_assert_str_eq(chart(1700000000, 1700000060, 6), "|22 22 23 - |24 -");
	vitr_bucket all;
	vitr_series_query(series, 1700000000, 1700000060, &all, 1);
	ck_assert(all.min == 20 && all.max == 90 && all.count == 5);
	ck_assert_double_eq_tol(all.mean, (3 * 44 + 23 + 24) / 5.0, 1e-9);
}
END_TEST

static void assert_works_in_memory(const char *cause)
{
	vitr_series_append(series, 1000, 1);
	await_saved();
	vitr_series_append(series, 1015, 2);
	await_saved();
	await_report(cause);
	ck_assert_str_eq(chart(1000, 1020, 2), "|1 2");
	ck_assert_uint_eq(occurrences(reports, "history is kept in memory only\n"), 1);
}

START_TEST(newer_store_is_left_untouched)
{
	vitr_bytes before, after;
	const char *path = empty_store();
	run_sql(path,
		"PRAGMA journal_mode = WAL; CREATE TABLE future (x); PRAGMA user_version = 2");
	ck_assert(vitr_file_read(path, 1 << 20, &before, NULL));
	restart();
	assert_works_in_memory("a newer Vitrine wrote it (version 2)");
	close_hub();
	ck_assert(vitr_file_read(path, 1 << 20, &after, NULL));
	ck_assert(before.size == after.size && memcmp(before.data, after.data, after.size) == 0);
	free(before.data);
	free(after.data);
}
END_TEST

START_TEST(damaged_store_is_set_aside)
{
	write_file(empty_store(), "what a failing card made of it");
	restart();
	await_report("was damaged, and is kept as hall.yaml-");
	ck_assert_str_eq(read_file(find("*.damaged-????????")), "what a failing card made of it");
	vitr_series_append(series, 1000, 1);
	restart();
	ck_assert_str_eq(chart(1000, 1010, 1), "|1");
}
END_TEST

START_TEST(folder_that_cannot_be_written_leaves_memory)
{
	write_file(scratch_path("%d", (int)getpgrp()), "not a folder");
	restart();
	assert_works_in_memory("unable to open");
}
END_TEST

START_TEST(full_disk_loses_nothing_once_there_is_room)
{
	struct rlimit limit;
	restart();
	/* Past the end of Check's own small file, and far short of a batch. */
	for (int i = 0; i < 700; i++)
		vitr_series_append(series, 1000 + i * 5, i + 0.5);
	ck_assert_int_eq(getrlimit(RLIMIT_FSIZE, &limit), 0);
	ck_assert_int_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){ 16384, limit.rlim_max }), 0);
	await_report("history is kept in memory only");
	ck_assert_int_eq(setrlimit(RLIMIT_FSIZE, &limit), 0);
	restart();
	ck_assert_str_eq(chart(1000, 4499, 2), "|349.5 699.5");
}
END_TEST

START_TEST(store_stays_small_however_long_it_runs)
{
	struct stat status;
	restart();
	for (int minute = 0; minute < 6 * 60; minute += 6) {
		for (int s = 0; s < 360; s += 5)
			vitr_series_append(series, 1e9 + minute * 60 + s + 0.5, s + 0.1);
		await_saved();
	}
	close_hub();
	ck_assert_int_eq(stat(find("*.sqlite"), &status), 0);
	/* All 4,320 cells would take 250 KB. */
	ck_assert_int_lt(status.st_size, 150000);
	ck_assert_uint_eq(status.st_mode & 0777, 0600);
}
END_TEST

START_TEST(value_that_held_for_long_survives_a_power_cut)
{
	double now_s = vitr_wall_s();
	close_hub();
	pid_t pid = fork();
	if (pid == 0) {
		loop = vitr_loop_create(NULL);
		restart();
		vitr_series_append(series, now_s - 100, 4);
		await_saved();
		/* Time passes, which is no step of the clock. */
		clock_error_s = 1000;
		vitr_hub_get_history(hub)->clock_offset_s += 1000;
		unsigned saves = hub->saves;
		await(hub->saves > saves + 1);
		raise(SIGKILL);
	}
	int status;
	ck_assert(waitpid(pid, &status, 0) == pid && WIFSIGNALED(status));
	restart();
	ck_assert_str_eq(chart(now_s - 200, now_s + 1000, 3), "|4 4 4");
}
END_TEST

START_TEST(row_from_a_clock_far_ahead_expires_nothing)
{
	double now_s = vitr_wall_s();
	restart();
	vitr_series_append(series, now_s - 100, 1);
	close_hub();
	run_sql(find("*.sqlite"), "INSERT INTO series VALUES (9, 'other', 60);"
				  "INSERT INTO cells VALUES (9, 4e9, 4e9, 1, 1, 1, 1, 1, 0)");
	restart();
	restart();
	ck_assert_str_eq(chart(now_s - 200, now_s, 1), "|1");
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_hub("history", &tests);
	tcase_add_test(tests, values_hold_and_gaps_stay);
	tcase_add_test(tests, thinning_keeps_every_spike_in_bounded_memory);
	tcase_add_loop_test(tests, values_keep_their_age_when_the_clock_is_set, 0, 2);
	tcase_add_test(tests, edited_window_keeps_the_chart);
	tcase_add_test(tests, history_and_last_values_survive_a_power_cut);
	tcase_add_test(tests, unset_clock_loses_no_history);
	tcase_add_test(tests, version_1_store_opens);
	tcase_add_test(tests, newer_store_is_left_untouched);
	tcase_add_test(tests, damaged_store_is_set_aside);
	tcase_add_test(tests, folder_that_cannot_be_written_leaves_memory);
	tcase_add_test(tests, full_disk_loses_nothing_once_there_is_room);
	tcase_add_test(tests, store_stays_small_however_long_it_runs);
	tcase_add_test(tests, value_that_held_for_long_survives_a_power_cut);
	tcase_add_test(tests, row_from_a_clock_far_ahead_expires_nothing);
	return suite;
}
