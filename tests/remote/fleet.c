/* One screen, run by the program, on a real broker. */
#include <stdio.h>
#include <sys/stat.h>

#include "remote/screen_id.h"
#include "screen/kiosk.h"
#include "watcher.h"

#define BASE "site/screens/lobby"
#define STATUS BASE "/state/status"
#define RESULT BASE "/state/result"
#define await_field(topic, key, json) await(strcmp(field(topic, key), json) == 0)

static void put_screen(const char *id, const char *more)
{
	put_file(
		"screen.yaml",
		"fleet: { url: '%s', prefix: site/screens, id: %s, name: Lobby, groups: [ground, east] }\n"
		"transition: none\npages: [{ name: one }, { name: two }, { name: three }]\n%s",
		mosquitto.url, id, more);
}

static void join(void)
{
	put_screen("lobby", "");
	show("screen.yaml");
	await(says(BASE "/LWT", "online"));
}

/* Returns the error that the screen answers with, as JSON. */
static const char *order(const char *topic, const char *payload, bool retain)
{
	forget(RESULT);
	broker_send(&mosquitto, topic, payload, retain);
	await(heard(RESULT));
	return field(RESULT, "error");
}

START_TEST(it_obeys_each_command_in_each_form)
{
	static const char *const commands[][4] = {
		{ BASE "/command/page", "two", "page", "\"two\"" },
		{ "site/screens/east/command/page", " next\r\n", "page", "\"three\"" },
		{ "site/screens/broadcast/command", "page=prev", "page", "\"two\"" },
		{ "site/screens/ground/command", "page 1", "page", "\"one\"" },
		{ BASE "/command/power", "OFF", "power", "\"off\"" },
		{ BASE "/command/power", "1", "power", "\"on\"" },
		{ BASE "/command/brightness", "40%", "brightness", "40" },
		{ BASE "/command/brightness", "", "brightness", "40" },
		{ BASE "/command/message", "a {{ 1 + 1 }} ü", "message", "\"a {{ 1 + 1 }} ü\"" },
		{ BASE "/command/message", "", "message", "null" },
		{ BASE "/command/message", "{\"text\":\"Hi\",\"duration\":\"5min\"}", "message",
		  "\"Hi\"" },
		{ BASE "/command/message", "{\"text\":\"Bye\",\"duration\":0.3}", "message",
		  "null" },
	};
	join();
	for (size_t i = 0; i < VITR_COUNT(commands); i++) {
		forget(STATUS);
		ck_assert_str_eq(order(commands[i][0], commands[i][1], false), "null");
		await_field(STATUS, commands[i][2], commands[i][3]);
	}
	stop_showing();
	await(says(BASE "/LWT", "offline"));
}
END_TEST

START_TEST(bad_commands_are_answered_and_change_nothing)
{
	static char long_text[5000];
	const char *const commands[][3] = {
		{ BASE "/command/page", "twoo", "did you mean 'two'" },
		{ BASE "/command/power", "maybe", "on or off" },
		{ BASE "/command/brightness", "255", "0 to 100" },
		{ BASE "/command/brightness", "nan", "0 to 100" },
		{ BASE "/command/reload", "other.yaml", "takes no value" },
		{ BASE "/command/run", "touch ran", "the commands are" },
		{ BASE "/command", "", "the commands are" },
		{ BASE "/command/message", "{\"text\": \"Hi\"", "expected text" },
		{ BASE "/command/message", "{\"text\": \"Hi\", \"duration\": -1}", "duration" },
		{ BASE "/command/message", "caf\xe9", "UTF-8" },
		{ BASE "/command/message", memset(long_text, 'a', sizeof(long_text) - 1), "4096" },
	};
	join();
	broker_send(&mosquitto, "site/screens/west/command/page", "two", false);
	for (size_t i = 0; i < VITR_COUNT(commands); i++) {
		const char *error = order(commands[i][0], commands[i][1], false);
		assert_contains(error, commands[i][2]);
	}
	order(BASE "/command/brightness", "99", false);
	await_field(STATUS, "brightness", "99");
	ck_assert_str_eq(field(STATUS, "page"), "\"one\"");
	ck_assert_str_eq(field(STATUS, "message"), "null");
	stop_showing();
}
END_TEST

START_TEST(a_command_gets_past_no_pin_and_cannot_guess_one)
{
	put_file("secrets.yaml", "pin: 4711\n");
	put_file("screen.yaml",
		 "fleet: { url: '%s', prefix: site/screens, id: lobby }\n"
		 "pages:\n"
		 "  - widgets: [{ type: button, on_tap: [{ pin: !secret pin }, '%s'] }]\n"
		 "  - { name: safe, hidden: true, widgets: [{ type: button, on_tap: inner }] }\n"
		 "  - { name: inner, hidden: true, widgets: [{ type: button, on_tap: home }] }\n"
		 "  - { name: door, hidden: true }\n",
		 mosquitto.url, _i ? "{{ page }}" : "safe");
	show("screen.yaml");
	await(says(BASE "/LWT", "online"));
	static const char refusal[] = "\"that page is behind a PIN\"";
	ck_assert_str_eq(order(BASE "/command/page", "safe", false), refusal);
	ck_assert_str_eq(order(BASE "/command/page", "3", false), refusal);
	ck_assert_str_eq(order(BASE "/command/page", "door", false), _i ? refusal : "null");
	order(BASE "/command/message", "4710 4711", false);
	await_field(STATUS, "message", "\"4710 4711\"");
	ck_assert_str_eq(field(STATUS, "page"), _i ? "\"1\"" : "\"door\"");
	stop_showing();
}
END_TEST

START_TEST(a_retained_command_is_never_obeyed)
{
	broker_send(&mosquitto, "site/screens/east/command/power", "off", true);
	broker_sync(&mosquitto);
	join();
	await(strstr(field(RESULT, "error"), "retained"));
	const char *error = order(BASE "/command/page", "two", true);
	assert_contains(error, "retained");
	order(BASE "/command/brightness", "99", false);
	await_field(STATUS, "brightness", "99");
	ck_assert_str_eq(field(STATUS, "power"), "\"on\"");
	ck_assert_str_eq(field(STATUS, "page"), "\"one\"");
	stop_showing();
}
END_TEST

START_TEST(its_state_is_retained_and_a_late_will_is_put_right)
{
	join();
	broker_send(&mosquitto, BASE "/LWT", "offline", true);
	broker_sync(&mosquitto);
	listen_anew();
	await(says(BASE "/LWT", "online"));
	await_field(STATUS, "name", "\"Lobby\"");
	kill_program(shown_pid);
	await(says(BASE "/LWT", "offline"));
	listen_anew();
	await(says(BASE "/LWT", "offline"));
}
END_TEST

START_TEST(it_follows_reloads_and_edits)
{
	put_file("level.json", "3");
	put_screen("lobby", "data: { level: { file: level.json } }\n");
	show("screen.yaml");
	await(says(BASE "/LWT", "online"));
	await_field(STATUS, "sources", "{\"level\":{\"state\":\"fresh\",\"fault\":null}}");
	ck_assert_str_eq(field(STATUS, "problem"), "false");

	put_screen("lobby", "colour: red\n");
	await(strstr(field(STATUS, "faults"), "screen.yaml:4:1"));
	ck_assert_str_eq(field(STATUS, "problem"), "true");
	/* Each reading of the broken file logs its fault. */
	size_t logged = strlen(shown_log());
	ck_assert_str_eq(order(BASE "/command/reload", "", false), "null");
	await(strstr(shown_log() + logged, "screen.yaml:4:1"));

	put_screen("hall", "");
	await(says("site/screens/hall/LWT", "online") && says(BASE "/LWT", "offline"));
	put_file("screen.yaml", "pages: [{}]\n");
	await(says("site/screens/hall/LWT", "offline"));
	stop_showing();
}
END_TEST

static const char *text_of(const json_t *object, const char *key)
{
	return json_string_value(json_object_get(object, key)) ?: "";
}

START_TEST(home_assistant_gets_one_device_again_after_its_restart)
{
	join();
	char topic[128] = "";
	const char *key;
	json_t *value, *topics = all_heard();
	json_object_foreach(topics, key, value) if (strncmp(key, "homeassistant/device/", 21) == 0)
	{
		ck_assert_str_eq(topic, "");
		snprintf(topic, sizeof(topic), "%s", key);
	}
	assert_contains(topic, "_lobby/config");
	forget(topic);
	forget(STATUS);
	broker_send(&mosquitto, "homeassistant/status", "online", false);
	await(heard(topic) && heard(STATUS));

	json_t *device = json_incref(heard(topic)), *parts = json_object_get(device, "components");
	ck_assert_str_eq(text_of(json_object_get(device, "device"), "name"), "Lobby");
	ck_assert_str_eq(text_of(json_object_get(device, "origin"), "name"), "Vitrine");
	ck_assert(says(text_of(device, "availability_topic"), "online"));
	ck_assert_str_eq(text_of(device, "state_topic"), STATUS);
	json_object_foreach(parts, key, value)
		ck_assert(*text_of(value, "platform") && strstr(text_of(value, "unique_id"), key));

	/* What Home Assistant would send, by the description. */
	json_t *light = json_object_get(parts, "display"), *page = json_object_get(parts, "page");
	json_t *button = json_object_get(parts, "reload");
	const char *const orders[][2] = {
		{ text_of(light, "brightness_command_topic"), "55" },
		{ text_of(light, "command_topic"), text_of(light, "payload_off") },
		{ text_of(page, "command_topic"),
		  json_string_value(json_array_get(json_object_get(page, "options"), 2)) },
		{ text_of(button, "command_topic"), text_of(button, "payload_press") },
	};
	for (size_t i = 0; i < VITR_COUNT(orders); i++)
		ck_assert_str_eq(order(orders[i][0], orders[i][1], false), "null");
	await_field(STATUS, "page", "\"three\"");
	ck_assert_str_eq(field(STATUS, "power"), "\"off\"");
	ck_assert_str_eq(field(STATUS, "brightness"), "55");
	json_decref(device);
	put_screen("lobby, discovery: false", "");
	await(heard(topic) && !json_is_object(heard(topic)));
	listen_anew();
	await(says(BASE "/LWT", "online"));
	ck_assert_ptr_null(heard(topic));
	stop_showing();
}
END_TEST

START_TEST(a_refusal_is_logged_once_without_the_password)
{
	kill_broker();
	start_broker("allow_anonymous false");
	put_file("screen.yaml", "fleet: mqtt://me:letmein@127.0.0.1:%d\npages: [{}]\n",
		 mosquitto.guarded_port);
	show("screen.yaml");
	await(strstr(shown_log(), "warning: fleet: mqtt://127.0.0.1:"));
	poll(NULL, 0, 1000);
	stop_showing();
	const char *refusal = strstr(shown_log(), "refused us");
	ck_assert_msg(refusal && !strstr(refusal + 1, "refused us"), "%s", shown_log());
	ck_assert(!strstr(shown_log(), "letmein"));
}
END_TEST

START_TEST(a_plain_url_is_named_in_faults)
{
	join();
	broker_kill(&mosquitto);
	await(strstr(shown_log(), "warning: fleet: "));
	stop_showing();
	assert_contains(shown_log(), mosquitto.url);
	broker_start(&mosquitto, "broker", NULL);
}
END_TEST

static void keep_fault(void *user, const char *message)
{
	snprintf(user, 512, "%s", message);
}

START_TEST(check_names_each_slip)
{
	static const char *const slips[][2] = {
		{ "{ prefix: a }", "url" },
		{ "localhost", "mqtt://" },
		{ "{ url: 'mqtt://localhost', prefix: a/# }", "cannot hold + or #" },
		{ "{ url: 'mqtt://localhost', prefix: a/ }", "ends with /" },
		{ "{ url: 'mqtt://localhost', id: Front desk }", "1:39: an id or a group" },
		{ "{ url: 'mqtt://localhost', groups: [a, b/c] }", "1:47: an id or a group" },
		{ "{ url: 'mqtt://localhost', id: broadcast }", "every screen" },
		{ "{ url: 'mqtt://localhost', group: a }", "groups" },
	};
	for (size_t i = 0; i < VITR_COUNT(slips); i++) {
		char fault[512] = "";
		put_file("screen.yaml", "fleet: %s\npages: [{}]\n", slips[i][0]);
		ck_assert(!vitr_kiosk_check("screen.yaml", keep_fault, fault));
		assert_contains(fault, slips[i][1]);
	}
}
END_TEST

static void put_interface(const char *name, const char *address, int kind)
{
	char path[96];
	int length = snprintf(path, sizeof(path), "sys/class/net/%s", name);
	mkdir(path, 0700);
	snprintf(path + length, 32, "/address");
	put_file(path, "%s\n", address);
	snprintf(path + length, 32, "/addr_assign_type");
	put_file(path, "%d\n", kind);
}

START_TEST(with_no_serial_number_the_id_follows_a_permanent_address)
{
	char first[VITR_SCREEN_ID_SIZE], id[VITR_SCREEN_ID_SIZE];
	ck_assert(mkdir("sys", 0700) + mkdir("sys/class", 0700) + mkdir("sys/class/net", 0700) ==
		  0);
	put_interface("lo", "00:00:00:00:00:00", 0);
	put_interface("wlan0", "02:00:00:00:00:01", 0);
	vitr_screen_id(".", NULL, first);
	put_interface("docker0", "02:00:00:00:00:02", 1);
	vitr_screen_id(".", NULL, id);
	ck_assert_str_eq(id, first);
	vitr_screen_id(".", "HDMI-A-2", id);
	ck_assert_str_ne(id, first);
	put_interface("wlan0", "02:00:00:00:00:03", 0);
	vitr_screen_id(".", NULL, id);
	ck_assert_str_ne(id, first);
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
	Suite *suite = suite_with_case("fleet", &tests);
	tcase_add_checked_fixture(tests, set_up, kill_broker);
	tcase_add_test(tests, it_obeys_each_command_in_each_form);
	tcase_add_test(tests, bad_commands_are_answered_and_change_nothing);
	tcase_add_loop_test(tests, a_command_gets_past_no_pin_and_cannot_guess_one, 0, 2);
	tcase_add_test(tests, a_retained_command_is_never_obeyed);
	tcase_add_test(tests, its_state_is_retained_and_a_late_will_is_put_right);
	tcase_add_test(tests, it_follows_reloads_and_edits);
	tcase_add_test(tests, home_assistant_gets_one_device_again_after_its_restart);
	tcase_add_test(tests, a_refusal_is_logged_once_without_the_password);
	tcase_add_test(tests, a_plain_url_is_named_in_faults);
	tcase_add_test(tests, check_names_each_slip);
	tcase_add_test(tests, with_no_serial_number_the_id_follows_a_permanent_address);
	return suite;
}
