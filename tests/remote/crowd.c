/* Two hundred kiosks, all from one card's file, on one broker. */
#include <signal.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "remote/fleet.h"
#include "watcher.h"

/* libmosquitto waits with select(), so one process cannot hold all their descriptors. */
enum { PROCESSES = 4, EACH = 50, SCREENS = PROCESSES * EACH };

/* Boards differ in nothing but their serial numbers. */
static void make_board(char root[16], int number)
{
	static const char *const folders[] = { "", "/sys", "/sys/firmware",
					       "/sys/firmware/devicetree",
					       "/sys/firmware/devicetree/base" };
	char path[128];
	snprintf(root, 16, "board%d", number);
	for (size_t i = 0; i < VITR_COUNT(folders); i++) {
		snprintf(path, sizeof(path), "%.15s%s", root, folders[i]);
		mkdir(path, 0700);
	}
	snprintf(strchr(path, '\0'), 32, "/serial-number");
	put_file(path, "10000000%08x", number);
}

static void run_screens(char roots[EACH][16])
{
	prctl(PR_SET_PDEATHSIG, SIGKILL);
	vitr_renderer *renderer = vitr_renderer_create(
		&(vitr_renderer_desc){ .output = { true, .width = 64, .height = 64 } }, NULL);
	vitr_fleet *fleets[EACH];
	for (int i = 0; i < EACH; i++) {
		vitr_kiosk_desc desc = { "screen.yaml", .mode = VITR_KIOSK_OFFLINE };
		vitr_kiosk *kiosk = renderer ? vitr_kiosk_open(renderer, &desc) : NULL;
		if (!kiosk)
			_exit(1);
		fleets[i] = vitr_fleet_open(
			&(vitr_fleet_desc){ { renderer, kiosk, desc.path, .started_ns = 0 },
					    .root = roots[i] },
			NULL);
	}
	while (vitr_renderer_dispatch(renderer, -1, NULL))
		for (int i = 0; i < EACH; i++)
			vitr_fleet_update(fleets[i]);
	_exit(1);
}

/* Topics that end so, and whose text, or whose `key` if that is given, is `value`. */
static int count(const char *ending, const char *key, const char *value)
{
	int total = 0;
	const char *topic;
	json_t *topics = all_heard(), *payload;
	json_object_foreach(topics, topic, payload)
	{
		const char *text = json_string_value(key ? json_object_get(payload, key) : payload);
		total += strcmp(strrchr(topic, '/'), ending) == 0 &&
			 (!value || (text && strcmp(text, value) == 0));
	}
	return total;
}

static void all_report_and_obey(const char *page)
{
	await(count("/LWT", NULL, "online") == SCREENS);
	ck_assert_int_eq(count("/config", NULL, NULL), SCREENS);
	ck_assert_int_eq(count("/status", NULL, NULL), SCREENS);
	ck_assert_int_eq(count("/status", "page", page), 0);
	broker_send(&mosquitto, "shop/tills/command/page", page, false);
	await(count("/status", "page", page) == SCREENS);
}

START_TEST(all_report_and_obey_before_and_after_the_broker_restarts)
{
	static char roots[PROCESSES][EACH][16];
	start_broker(NULL);
	put_file("screen.yaml",
		 "fleet: { url: '%s', prefix: shop, groups: tills }\n"
		 "pages: [{ name: home }, { name: offers }, { name: closed }]\n",
		 mosquitto.url);
	pid_t children[PROCESSES];
	for (int p = 0; p < PROCESSES; p++) {
		for (int i = 0; i < EACH; i++)
			make_board(roots[p][i], p * EACH + i);
		children[p] = fork();
		ck_assert_int_ge(children[p], 0);
		if (children[p] == 0)
			run_screens(roots[p]);
	}
	all_report_and_obey("offers");
	kill_broker();
	start_broker(NULL);
	all_report_and_obey("closed");

	for (int p = 0; p < PROCESSES; p++) {
		kill_program(children[p]);
		await(count("/LWT", NULL, "offline") == (p + 1) * EACH);
	}
	kill_broker();
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("crowd", &tests);
	tcase_add_checked_fixture(tests, enter_own_folder, NULL);
	tcase_add_test(tests, all_report_and_obey_before_and_after_the_broker_restarts);
	return suite;
}
