/* However fast a fleet's commands come, what waits and what is done stay bounded. */
#include <stdio.h>
#include <sys/eventfd.h>

#include "remote/link.h"
#include "remote/watcher.h"

enum { FLOOD = 100 };

/* Since the last call. */
static uint64_t rings(const vitr_crew *crew)
{
	eventfd_t count = 0;
	if (poll(&(struct pollfd){ vitr_crew_bell(crew), POLLIN, 0 }, 1, 0) > 0)
		eventfd_read(vitr_crew_bell(crew), &count);
	return count;
}

START_TEST(only_the_newest_commands_wait)
{
	vitr_crew *crew = vitr_crew_create(NULL);
	json_t *topics = json_pack("{ss s[s]}", "will", "LWT", "commands", "command");
	vitr_link *link =
		vitr_link_start(crew, &(vitr_link_desc){ { .url = mosquitto.url }, topics }, NULL);
	await(says("LWT", "online"));
	rings(crew);
	char text[16];
	for (int i = 0; i < FLOOD; i++) {
		snprintf(text, sizeof(text), "%d", i);
		broker_send(&mosquitto, "command", text, false);
	}
	uint64_t arrived = 0;
	await((arrived += rings(crew)) >= FLOOD);

	vitr_letter *letters = vitr_link_take(link);
	long next = FLOOD - 64;
	for (const vitr_letter *letter = letters; letter; letter = letter->next, next++)
		ck_assert_int_eq(strtol(letter->message.payload, NULL, 10), next);
	ck_assert_int_eq(next, FLOOD);
	vitr_letters_free(letters);
	vitr_link_end(link);
	vitr_crew_dismiss(crew, 30);
	json_decref(topics);
}
END_TEST

#define BASE "site/lobby"

/* Each reading of the broken file logs its fault. */
static int readings(void)
{
	int count = 0;
	for (const char *at = shown_log(); (at = strstr(at, "screen.yaml:3:1")); at++)
		count++;
	return count;
}

START_TEST(the_file_is_read_at_most_once_a_second)
{
	static const char screen[] = "fleet: { url: '%s', prefix: site, id: lobby }\npages: [{}]\n";
	put_file("screen.yaml", screen, mosquitto.url);
	show("screen.yaml");
	await(says(BASE "/LWT", "online"));
	put_file("screen.yaml", "fleet: {}\npages: [{}]\ncolour: red\n");
	await(strstr(field(BASE "/state/status", "faults"), "screen.yaml:3:1"));

	int before = readings();
	int64_t began_ns = vitr_now_ns();
	await((broker_send(&mosquitto, BASE "/command/reload", "", false),
	       readings() >= before + 3));
	/* One of the three may come from the edit itself. */
	ck_assert_int_ge(vitr_now_ns() - began_ns, VITR_NS_PER_S);
	stop_showing();
}
END_TEST

static void set_up(void)
{
	enter_own_folder();
	start_broker(NULL);
}

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("commands", &tests);
	tcase_add_checked_fixture(tests, set_up, kill_broker);
	tcase_add_test(tests, only_the_newest_commands_wait);
	tcase_add_test(tests, the_file_is_read_at_most_once_a_second);
	return suite;
}
