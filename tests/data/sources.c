/* Files, commands, standard input and the machine's figures, and what all sources share. */
#include <dlfcn.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/sysinfo.h>
#include <unistd.h>

#include "data/feed.h"
#include "data/hub_parts.h"
#include "rig.h"

static char path[256];

static void watch_file(const char *name, const char *text)
{
	snprintf(path, sizeof(path), "%s", scratch_path("%s", name));
	if (text)
		write_file(path, text);
	use_source(.name = "a", .kind = VITR_SOURCE_FILE, .path = path);
}

static void put(int fd, const char *text)
{
	ck_assert_int_eq(write(fd, text, strlen(text)), (int)strlen(text));
}

#define use_command(list, ...) \
	use_source(.name = "a", .kind = VITR_SOURCE_COMMAND, .argv = json(list), __VA_ARGS__)

START_TEST(file_is_followed_through_writes_renames_and_absence)
{
	watch_file("a.json", "{\"t\":1}");
	await_shown("a.t", "1");
	write_file(path, "{\"t\":2}");
	await_shown("a.t", "2");
	write_file(scratch_path("new"), "{\"t\":3}");
	rename(scratch_path("new"), path);
	await_shown("a.t", "3");
	write_file(path, "{\n\"t\":");
	await_shown("a.t", "3 stale");
	assert_contains(reports, "a.json: line 2, column 4: not valid JSON");
	unlink(path);
	await_report("a.json: No such file or directory");
	write_file(path, "{\"t\":4}");
	await_shown("a.t", "4");
}
END_TEST

START_TEST(file_is_followed_through_a_link_and_a_late_folder)
{
	ck_assert_int_eq(symlink("late/real.json", scratch_path("link.json")), 0);
	watch_file("link.json", NULL);
	await_report("No such file");
	mkdir(scratch_path("late"), 0700);
	write_file(scratch_path("late/real.json"), "1");
	await_shown("a", "1");
	write_file(scratch_path("late/real.json"), "2");
	await_shown("a", "2");
}
END_TEST

START_TEST(half_written_csv_is_never_shown)
{
	watch_file("half.csv", "n,t\na,100\nb,200\n");
	await_shown("a", "[{'n':'a','t':100},{'n':'b','t':200}]");
	int fd = open(path, O_WRONLY | O_TRUNC);
	put(fd, "n,t\na,300\nb,4");
	await_report("is still being written");
	ck_assert_str_eq(shown("a"), "[{'n':'a','t':100},{'n':'b','t':200}] stale");
	/* A log that stays open is read to its last whole line. */
	put(fd, "00\nc,5");
	await_shown("a", "[{'n':'a','t':300},{'n':'b','t':400}]");
	close(fd);
	await_shown("a", "[{'n':'a','t':300},{'n':'b','t':400},{'n':'c','t':5}]");
}
END_TEST

START_TEST(idle_file_wakes_nothing_and_loads_no_library)
{
	reopen_hub((vitr_hub_desc){ 0 });
	watch_file("idle.json", "1");
	await_shown("a", "1");
	run_for(0.1);
	ck_assert(!hub->update_timer.running && !hub->save_timer.running);
	static const char *const libraries[] = { "libcurl.so.4", "libmosquitto.so.1",
						 "libsqlite3.so.0" };
	for (size_t i = 0; i < VITR_COUNT(libraries); i++)
		ck_assert_ptr_null(dlopen(libraries[i], RTLD_LAZY | RTLD_NOLOAD));
}
END_TEST

static double noon_in_2020(void *user)
{
	(void)user;
	return 1577880000;
}

START_TEST(last_row_dates_a_table_by_the_given_clock)
{
	reopen_hub((vitr_hub_desc){ .wall_clock = noon_in_2020 });
	snprintf(path, sizeof(path), "%s", scratch_path("log.csv"));
	write_file(path, "at,t\n2020-01-01T11:50:00Z,1\n");
	use_source(.name = "a", .kind = VITR_SOURCE_FILE, .path = path, .timestamp = "-1.at");
	await(status_of(0).state == VITR_SOURCE_STALE);
	write_file(path, "at,t\n2020-01-01T11:50:00Z,1\n2020-01-01T12:59:00+01:00,2\n");
	await(status_of(0).state == VITR_SOURCE_FRESH);
}
END_TEST

START_TEST(command_gets_its_arguments_untouched)
{
	use_command("['printf','%s|','$HOME; `id`','a b',5]", .every_s = 60);
	await_shown("a", "$HOME; `id`|a b|5|");
}
END_TEST

static const char *const bad_commands[][2] = {
	{ "['sh','-c','echo 1; exit 3']", "a: sh: failed with status 3" },
	{ "['no-such-program --key hush']",
	  "a: no-such-program: cannot start: No such file or directory; no shell splits" },
	{ "['sleep','100']", "a: sleep: took longer than" },
	{ "['head','-c','9000000','/dev/zero']", "a: head: is larger than the limit of 8 MiB" },
};

START_TEST(failing_command_gives_no_value)
{
	use_command(bad_commands[_i][0], .timeout_s = _i == 2 ? 0.2 : 30);
	/* Under qemu-user, posix_spawn() cannot tell that the program did not start. */
	bool blind = _i == 1 && getenv("VITRINE_EMULATED");
	await_report(blind ? "a: no-such-program: failed with status 127" : bad_commands[_i][1]);
	ck_assert_str_eq(shown("a"), "missing");
}
END_TEST

static bool is_running(const char *pid)
{
	char status[64];
	snprintf(status, sizeof(status), "/proc/%ld/status", strtol(pid, NULL, 10));
	return *read_file(status) && !strstr(read_file(status), "zombie");
}

START_TEST(streaming_command_is_restarted_and_ends_with_the_hub)
{
	char pid[32];
	use_command("['sh','-c','sleep 100 & echo $!; wait']", .stream = true);
	await(status_of(0).values == 1);
	snprintf(pid, sizeof(pid), "%s", shown("a"));
	kill((pid_t)strtol(pid, NULL, 10), SIGTERM);
	await_report("a: sh: has ended");
	await(status_of(0).values == 2);
	snprintf(pid, sizeof(pid), "%s", shown("a"));
	ck_assert(is_running(pid));
	close_hub();
	await(!is_running(pid));
}
END_TEST

START_TEST(stdin_gives_a_value_a_line_and_ages_by_the_steady_clock)
{
	int ends[2];
	ck_assert(pipe(ends) == 0 && dup2(ends[0], STDIN_FILENO) == 0);
	use_source(.name = "a", .kind = VITR_SOURCE_STDIN, .stale_after_s = 2);
	put(ends[1], "{\"t\":1}\r\n\r\n{\"t\"");
	await_shown("a.t", "1");
	put(ends[1], ":2}\n");
	await_shown("a.t", "2");
	put(ends[1], "{oops\n");
	await_shown("a.t", "2 stale");
	double sent_s = vitr_steady_s();
	put(ends[1], "{\"t\":3}\n");
	await_shown("a.t", "3");
	clock_error_s = _i ? 86400 : -86400;
	vitr_hub_notice_clock(hub);
	await_shown("a.t", "3 stale");
	ck_assert_double_ge(vitr_steady_s() - sent_s, 2);
}
END_TEST

START_TEST(system_figures_agree_with_the_kernel)
{
	struct sysinfo info;
	char host[256];
	use_source(.name = "a", .kind = VITR_SOURCE_SYSTEM);
	ck_assert(vitr_hub_wait(hub, 40));
	ck_assert(sysinfo(&info) == 0 && gethostname(host, sizeof(host)) == 0);
	ck_assert_str_eq(shown("a.hostname"), host);
	ck_assert_double_eq_tol(strtod(shown("a.cpu"), NULL), 50, 50.01);
	ck_assert_str_ne(shown("a.cpu"), "missing");
	double used = strtod(shown("a.memory_used"), NULL),
	       total = strtod(shown("a.memory_total"), NULL);
	/* qemu-arm gives sysinfo() only the low 32 bits of this machine's memory. */
	bool cut = sizeof(info.totalram) == 4 && getenv("VITRINE_EMULATED");
	ck_assert(used > 0 && (cut || total <= (double)info.totalram * info.mem_unit));
	ck_assert_double_eq_tol(strtod(shown("a.memory"), NULL), 100 * used / total, 0.06);
	ck_assert_double_eq_tol(strtod(shown("a.uptime"), NULL),
				strtod(read_file("/proc/uptime"), NULL), 40);
	const char *field;
	json_t *value;
	vitr_reading all = vitr_hub_read(hub, "a");
	json_object_foreach(all.value, field, value) assert_contains(VITR_SYSTEM_FIELDS, field);
	vitr_reading_release(&all);
}
END_TEST

static void note_knock(void *knocked)
{
	*(bool *)knocked = true;
}

START_TEST(a_frame_takes_news_that_the_loop_has_not)
{
	int ends[2];
	bool knocked = false;
	ck_assert(pipe(ends) == 0 && dup2(ends[0], STDIN_FILENO) == STDIN_FILENO);
	reopen_hub((vitr_hub_desc){ .knocked = note_knock, .user = &knocked });
	use_source(.name = "a", .kind = VITR_SOURCE_STDIN);
	/* On a busy machine the loop's own timer may come first, but not every time. */
	for (int i = 0;; i++) {
		char line[16];
		ck_assert_int_lt(i, 1000);
		snprintf(line, sizeof(line), "%d", i);
		unsigned before = changes;
		dprintf(ends[1], "%s\n", line);
		for (knocked = false; !knocked;)
			vitr_loop_dispatch(loop, 100, NULL);
		vitr_hub_begin_frame(hub);
		vitr_hub_end_frame(hub);
		if (changes == before && strcmp(shown("a"), line) == 0)
			break;
		await_shown("a", line);
	}
}
END_TEST

START_TEST(a_large_file_is_parsed_again_only_when_it_differs)
{
	static char text[VITR_LARGE_PAYLOAD + 2];
	memset(text, 'x', sizeof(text) - 1);
	write_file(scratch_path("large"), text);
	use_source(.name = "a", .kind = VITR_SOURCE_FILE, .path = scratch_path("large"),
		   .every_s = 0.05);
	await(status_of(0).values > 0);
	vitr_reading first = vitr_hub_read(hub, "a");
	uint64_t values = status_of(0).values;
	await(status_of(0).values > values);
	vitr_reading again = vitr_hub_read(hub, "a");
	ck_assert_ptr_eq(again.value, first.value);
	text[0] = 'y';
	write_file(scratch_path("large"), text);
	do {
		vitr_reading_release(&again);
		run_for(0.01);
		again = vitr_hub_read(hub, "a");
	} while (strcmp(json_string_value(again.value) ?: "", text) != 0);
	vitr_reading_release(&first);
	vitr_reading_release(&again);
}
END_TEST

START_TEST(run_reports_how_it_ended)
{
	vitr_run_desc touch = { .argv = json("['touch','--','a; b']"),
				.folder = scratch_path(".") };
	ck_assert_str_eq(finish(vitr_hub_run(hub, &touch, note_errand, NULL, NULL)), "");
	ck_assert_int_eq(access(scratch_path("a; b"), F_OK), 0);
	vitr_run_desc slow = { .argv = json("['sleep','100']"), .timeout_s = 0.1 };
	vitr_errand_forget(vitr_hub_run(hub, &slow, note_errand, NULL, NULL));
	ck_assert_str_eq(finish(vitr_hub_run(hub, &slow, note_errand, NULL, NULL)),
			 "sleep: took too long, and was ended");
	ck_assert_uint_eq(errands_done, 2);
}
END_TEST

START_TEST(offline_hub_runs_nothing_and_takes_stand_ins)
{
	reopen_hub((vitr_hub_desc){ .offline = true });
	ck_assert(vitr_hub_set(hub, "b", json("{'t':71}"), NULL));
	json_t *argv = json("['touch','ran']");
	configure(
		(vitr_source_desc[]){
			{ .name = "a",
			  .kind = VITR_SOURCE_COMMAND,
			  .argv = argv,
			  .path = scratch_path(".") },
			{ .name = "b", .kind = VITR_SOURCE_FILE, .path = scratch_path("absent") } },
		2);
	ck_assert(vitr_hub_wait(hub, 0));
	ck_assert(!vitr_hub_run(hub, &(vitr_run_desc){ argv, scratch_path("."), 0 }, note_errand,
				NULL, NULL));
	run_for(0.2);
	ck_assert_str_eq(shown("b.t"), "71");
	ck_assert_str_eq(reports, "");
	ck_assert_int_ne(access(scratch_path("ran"), F_OK), 0);
}
END_TEST

START_TEST(bad_source_is_named_and_changes_nothing)
{
	const struct {
		vitr_source_desc desc;
		const char *cause;
	} cases[] = {
		{ { .endpoint.url = "host.invalid", .topic = "t" },
		  "must start with mqtt:// or mqtts://" },
		{ { .endpoint.url = "mqtt://me:hu/sh@host.invalid", .topic = "t" },
		  "host or port is not valid" },
		{ { .endpoint.url = "mqtt://host.invalid/t", .topic = "t" },
		  "give the topic as topic:" },
		{ { .endpoint.url = "mqtt://host.invalid", .topic = "a/#/b" },
		  "topic: # must be the last" },
		{ { .endpoint.url = "mqtt://host.invalid", .topic = "a+" },
		  "must be a whole level" },
		{ { .endpoint = { "mqtt://host.invalid", .ca_file = "ca" }, .topic = "t" },
		  "write mqtts://" },
		{ { .kind = VITR_SOURCE_STDIN, .encoding = "runes" }, "\"runes\" is unknown" },
		{ { .kind = VITR_SOURCE_COMMAND }, "a command is a list" },
	};
	reopen_hub((vitr_hub_desc){ .offline = true });
	watch_file("kept.json", "1");
	await_shown("a", "1");
	for (size_t i = 0; i < VITR_COUNT(cases); i++) {
		vitr_error error;
		vitr_source_desc desc = cases[i].desc;
		desc.name = "a";
		ck_assert(!vitr_hub_configure(hub, &desc, 1, &error));
		assert_contains(error.message, cases[i].cause);
		ck_assert_str_eq(shown("a"), "1");
	}
}
END_TEST

START_TEST(each_kind_goes_stale_by_default)
{
	static const struct {
		vitr_source_desc desc;
		double after_s;
	} cases[] = {
		{ { .kind = VITR_SOURCE_MQTT }, 300 },
		{ { .kind = VITR_SOURCE_STDIN }, 300 },
		{ { .kind = VITR_SOURCE_COMMAND, .stream = true }, 300 },
		{ { .kind = VITR_SOURCE_HTTP }, 70 },
		{ { .kind = VITR_SOURCE_COMMAND, .every_s = 3600 }, 7210 },
		{ { .kind = VITR_SOURCE_FILE }, INFINITY },
	};
	for (size_t i = 0; i < VITR_COUNT(cases); i++) {
		vitr_source *source = vitr_source_create(&cases[i].desc, NULL, NULL);
		vitr_sample *sample = vitr_sample_create("", json_true(), 4);
		ck_assert(vitr_fresh_until(source, sample, 0, 0) == cases[i].after_s);
		vitr_sample_destroy(sample);
		vitr_source_destroy(source);
	}
}
END_TEST

START_TEST(file_is_as_old_as_its_last_write)
{
	snprintf(path, sizeof(path), "%s", scratch_path("old.json"));
	write_file(path, "1");
	struct timespec then = { .tv_sec = time(NULL) - 7200 };
	ck_assert_int_eq(utimensat(AT_FDCWD, path, (struct timespec[]){ then, then }, 0), 0);
	use_source(.name = "a", .kind = VITR_SOURCE_FILE, .path = path, .every_s = 0.05,
		   .stale_after_s = 3600);
	await(status_of(0).values >= 3);
	ck_assert_str_eq(shown("a"), "1 stale");
	ck_assert_double_eq_tol(status_of(0).age_s, 7200, 60);
	write_file(path, "2");
	await_shown("a", "2");
}
END_TEST

START_TEST(timestamp_may_be_written_with_indexes)
{
	static const char *const fields[] = { "result[0].value[0]", "result.0.Time [s]",
					      "result[-1]['a b']" };
	snprintf(path, sizeof(path), "%s", scratch_path("dated.json"));
	write_file(path,
		   "{\"result\":[{\"value\":[1e9,\"1\"],\"Time [s]\":1e9,\"a b\":1e9}],\"v\":1}");
	for (size_t i = 0; i < VITR_COUNT(fields); i++) {
		use_source(.name = "a", .kind = VITR_SOURCE_FILE, .path = path,
			   .timestamp = fields[i], .stale_after_s = 4e9);
		await_shown("a.v", "1");
	}
	ck_assert_str_eq(reports, "");
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_hub("sources", &tests);
	tcase_add_test(tests, file_is_followed_through_writes_renames_and_absence);
	tcase_add_test(tests, file_is_followed_through_a_link_and_a_late_folder);
	tcase_add_test(tests, half_written_csv_is_never_shown);
	tcase_add_test(tests, idle_file_wakes_nothing_and_loads_no_library);
	tcase_add_test(tests, last_row_dates_a_table_by_the_given_clock);
	tcase_add_test(tests, command_gets_its_arguments_untouched);
	tcase_add_loop_test(tests, failing_command_gives_no_value, 0,
			    (int)VITR_COUNT(bad_commands));
	tcase_add_test(tests, streaming_command_is_restarted_and_ends_with_the_hub);
	tcase_add_loop_test(tests, stdin_gives_a_value_a_line_and_ages_by_the_steady_clock, 0, 2);
	tcase_add_test(tests, system_figures_agree_with_the_kernel);
	tcase_add_test(tests, a_frame_takes_news_that_the_loop_has_not);
	tcase_add_test(tests, a_large_file_is_parsed_again_only_when_it_differs);
	tcase_add_test(tests, run_reports_how_it_ended);
	tcase_add_test(tests, offline_hub_runs_nothing_and_takes_stand_ins);
	tcase_add_test(tests, bad_source_is_named_and_changes_nothing);
	tcase_add_test(tests, each_kind_goes_stale_by_default);
	tcase_add_test(tests, file_is_as_old_as_its_last_write);
	tcase_add_test(tests, timestamp_may_be_written_with_indexes);
	return suite;
}
