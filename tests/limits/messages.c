/* A source that is sent too much keeps its last value, says why, and takes the next. */
#include <stdio.h>

#include "data/rig.h"
#include "data/samples.h"
#include "data/servers.h"

#define TOO_LARGE "is larger than the limit of 8 MiB"

/* A number, padded with spaces. It lasts until the next call. */
static const char *padded(int number, int size)
{
	static char text[VITR_MAX_PAYLOAD + 2];
	memset(text, ' ', (size_t)size);
	text[0] = (char)('0' + number);
	text[size] = '\0';
	return text;
}

static void cross_the_limit(void (*give)(const char *payload))
{
	give(padded(1, VITR_MAX_PAYLOAD));
	await_shown("a", "1");
	give(padded(2, VITR_MAX_PAYLOAD + 1));
	await_report(TOO_LARGE);
	await_shown("a", "1 stale");
	give("3");
	await_shown("a", "3");
}

static void save(const char *payload)
{
	write_file(scratch_path("new"), payload);
	ck_assert_int_eq(rename(scratch_path("new"), scratch_path("a.json")), 0);
}

START_TEST(a_file_may_have_8_mib)
{
	use_source(.name = "a", .kind = VITR_SOURCE_FILE, .path = scratch_path("a.json"));
	cross_the_limit(save);
}
END_TEST

static broker mosquitto;

static void publish(const char *payload)
{
	broker_send(&mosquitto, "t", payload, false);
}

START_TEST(a_message_may_have_8_mib)
{
	broker_start(&mosquitto, scratch_path("broker"), NULL);
	use_source(.name = "a", .endpoint.url = mosquitto.url, .topic = "t");
	await(strstr(read_file(scratch_path("broker/log")), " 0 t\n"));
	cross_the_limit(publish);
	broker_kill(&mosquitto);
}
END_TEST

START_TEST(an_endless_line_is_skipped)
{
	use_source(.name = "a", .kind = VITR_SOURCE_COMMAND, .stream = true,
		   .argv = json(
			   "['sh','-c','head -c 20000000 /dev/zero; echo; echo 3; sleep 100']"));
	await_shown("a", "3");
	ck_assert_uint_eq(status_of(0).values, 1);
	ck_assert_uint_eq(occurrences(reports, "a line: " TOO_LARGE), 1);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_hub("messages", &tests);
	tcase_add_test(tests, a_file_may_have_8_mib);
	tcase_add_test(tests, a_message_may_have_8_mib);
	tcase_add_test(tests, an_endless_line_is_skipped);
	return suite;
}
