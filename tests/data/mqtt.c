/* Against a real Mosquitto. */
#include <signal.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "data/samples.h"
#include "data/topic.h"
#include "rig.h"
#include "servers.h"

static broker b;

static const char *folder(void)
{
	return scratch_path("%d", (int)getpid());
}

static const char *in_folder(const char *name)
{
	return scratch_path("%d/%s", (int)getpid(), name);
}

static void start(void)
{
	broker_start(&b, folder(), NULL);
}

static unsigned logged(const char *part)
{
	return occurrences(read_file(in_folder("log")), part);
}

/* Returns once the broker has the subscription. */
static void subscribe(vitr_source_desc desc)
{
	char line[128];
	snprintf(line, sizeof(line), " 0 %s\n", desc.topic);
	unsigned before = logged(line);
	desc.name = "a";
	desc.endpoint.url = b.url;
	configure(&desc, 1);
	await(logged(line) > before);
}
#define subscribe_to(...) subscribe((vitr_source_desc){ .topic = __VA_ARGS__ })

static void say(const char *topic, const char *payload)
{
	broker_send(&b, topic, payload, false);
}

static void retain(const char *topic, const char *payload)
{
	broker_send(&b, topic, payload, true);
	broker_sync(&b);
}

START_TEST(payloads_become_values)
{
	static const char *const cases[][2] = {
		{ "{\"t\":71.5}", "{'t':71.5}" },
		{ "ON", "{'t':71.5} stale" },
		{ "unavailable", "missing" },
		{ "21.5\n", "21.5" },
		{ "ON", "ON" },
		{ "", "missing" },
		{ "007", "007" },
		{ "nan", "missing" },
		{ "{\"t\":NaN}", "{'t':null}" },
	};
	start();
	subscribe_to("t");
	ck_assert_int_eq(status_of(0).state, VITR_SOURCE_WAITING);
	for (size_t i = 0; i < VITR_COUNT(cases); i++) {
		say("t", cases[i][0]);
		await_shown("a", cases[i][1]);
	}
}
END_TEST

START_TEST(bad_payload_keeps_the_value_and_says_so)
{
	start();
	subscribe_to("t");
	say("t", "{\"t\":1}");
	await_shown("a.t", "1");
	say("t", "{\"t\":");
	await_shown("a.t", "1 stale");
	assert_contains(reports, "a: t: line 1, column 5: not valid JSON");
	say("t", "{\"t\":2}");
	await_shown("a.t", "2");
	assert_contains(reports, "a: is working again");
}
END_TEST

START_TEST(wildcard_topics_age_one_by_one)
{
	start();
	subscribe_to("plant/+/temp", .stale_after_s = 1);
	say("plant/line10/temp", "10");
	say("plant/line2/temp", "2");
	say("plant/line2/other", "3");
	await_shown("a", "{'line2':2,'line10':10}");
	await((say("plant/line2/temp", "2"),
	       strcmp(shown("a.line10"), "10 stale") == 0 && strcmp(shown("a.line2"), "2") == 0));
	say("plant/line10/temp", "");
	await_shown("a.line10", "missing");
}
END_TEST

START_TEST(topics_nest_under_one_with_a_payload)
{
	start();
	subscribe_to("z/#");
	say("z/lamp/link", "9");
	say("z/lamp", "{\"on\":true}");
	say("z/fan", "3");
	say("z/fan/set", "4");
	await_shown("a", "{'fan':{'value':3,'set':4},'lamp':{'on':true,'link':9}}");
	say("z/lamp/link", "");
	await_shown("a.lamp", "{'on':true}");
}
END_TEST

START_TEST(retained_reading_has_unknown_age)
{
	start();
	retain("t", "5");
	subscribe_to("t");
	await_shown("a", "5 stale");
	say("t", "5");
	await_shown("a", "5");
}
END_TEST

START_TEST(availability_vouches_for_each_device)
{
	start();
	retain("z/one", "1");
	retain("z/two", "2");
	retain("z/one/availability", "{\"state\":\"online\"}");
	subscribe_to("z/+", .availability = json("['z/+/availability']"));
	await_shown("a.two", "2 stale");
	ck_assert_str_eq(shown("a.one"), "1");
	say("z/one/availability", "offline");
	say("z/two/availability", "Online");
	await_shown("a.two", "2");
	ck_assert_str_eq(shown("a.one"), "1 stale");
}
END_TEST

START_TEST(timestamp_gives_the_age_whatever_the_clock_does)
{
	char payload[64];
	start();
	snprintf(payload, sizeof(payload), "{\"v\":1,\"at\":%.0f}", vitr_wall_s() * 1000);
	retain("t/new", payload);
	retain("t/old", "{\"v\":2,\"at\":\"2020-01-01T00:00:00Z\"}");
	clock_error_s = -400 * 86400;
	subscribe_to("t/+", .timestamp = "at");
	await_shown("a.new.v", "1 stale");
	await_report("clock");
	clock_error_s = 0;
	vitr_hub_notice_clock(hub);
	await_shown("a.new.v", "1");
	await_shown("a.old.v", "2 stale");
	say("t/new", "{\"v\":3}");
	await_shown("a.new.v", "3 stale");
	await_report("the field \"at\" holds no time");
}
END_TEST

START_TEST(killed_broker_turns_values_stale_until_they_come_again)
{
	start();
	subscribe_to("t", .stale_after_s = INFINITY);
	say("t", "1");
	await_shown("a", "1");
	broker_kill(&b);
	await_shown("a", "1 stale");
	assert_contains(reports, "the connection was lost");
	vitr_publish_desc press = { .topic = "t", .payload = json("99"), .retain = true };
	assert_contains(finish(vitr_hub_publish(hub, &press, note_errand, NULL, NULL)), b.url);

	start();
	await(logged(" 0 t\n") == 2);
	run_for(0.2);
	ck_assert_str_eq(shown("a"), "1 stale");
	say("t", "2");
	await_shown("a", "2");
	ck_assert_uint_eq(status_of(0).values, 2);
}
END_TEST

START_TEST(sources_share_a_connection_and_survive_a_reload)
{
	char other_spelling[80];
	start();
	snprintf(other_spelling, sizeof(other_spelling), "%s/", b.url);
	subscribe_to("t");
	retain("t", "1");
	await_shown("a", "1");
	vitr_source_desc sources[] = {
		{ .name = "a", .endpoint.url = b.url, .topic = "t" },
		{ .name = "b", .endpoint.url = other_spelling, .topic = "t" },
		{ .name = "c", .endpoint.url = b.url, .topic = "u" },
	};
	configure(sources, 3);
	await_shown("b", "1 stale");
	ck_assert_str_eq(shown("a"), "1");
	configure(sources, 1);
	await(logged(" u\n") == 2);
	say("t", "2");
	await_shown("a", "2");
	sources[0].stale_after_s = 60;
	configure(sources, 1);
	ck_assert_str_eq(shown("a"), "2 stale");
	ck_assert_uint_eq(logged(" as vitrine"), 1);
}
END_TEST

START_TEST(cloned_screens_do_not_knock_each_other_off)
{
	start();
	subscribe_to("t");
	vitr_hub *first = hub;
	hub = NULL;
	reopen_hub((vitr_hub_desc){ 0 });
	subscribe_to("t");
	say("t", "1");
	await_shown("a", "1");
	close_hub();
	hub = first;
	await_shown("a", "1");
	ck_assert_uint_eq(logged(" as vitrine"), 2);
	ck_assert_str_eq(reports, "");
}
END_TEST

START_TEST(publishing_keeps_its_order_and_refuses_wildcards)
{
	vitr_error error;
	start();
	subscribe_to("t");
	for (int i = 1; i <= 20; i++) {
		json_t *payload = json_pack("{sf}", "level", (double)i);
		ck_assert(vitr_hub_publish(hub,
					   &(vitr_publish_desc){ .topic = "t", .payload = payload },
					   note_errand, NULL, NULL));
		json_decref(payload);
	}
	await(errands_done == 20 && status_of(0).values == 20);
	ck_assert_str_eq(shown("a"), "{'level':20}");
	ck_assert(!vitr_hub_publish(hub, &(vitr_publish_desc){ .topic = "t/#" }, note_errand, NULL,
				    &error));
	ck_assert_str_eq(error.message, "topic: cannot hold + or # when publishing");
}
END_TEST

START_TEST(unconfirmed_message_fails_and_is_not_sent_again)
{
	start();
	subscribe_to("t");
	kill(b.pid, SIGSTOP);
	vitr_publish_desc press = { .topic = "t", .payload = json("1"), .retain = true };
	assert_contains(finish(vitr_hub_publish(hub, &press, note_errand, NULL, NULL)),
			"did not confirm");
	broker_kill(&b);
	start();
	await(logged(" 0 t\n") == 2);
	run_for(0.2);
	ck_assert_uint_eq(status_of(0).values, 0);
}
END_TEST

START_TEST(flood_is_coalesced_and_topics_are_bounded)
{
	char topic[32];
	start();
	subscribe_to("t/#");
	double start_s = vitr_steady_s();
	/* In steps, or the broker would drop what we lag behind with. */
	for (unsigned i = 1; i <= VITR_MAX_TOPICS + 500; i++) {
		snprintf(topic, sizeof(topic), "t/%u", i);
		say(topic, "1");
		await(i % 500 || status_of(0).values == i);
	}
	ck_assert_double_le(changes, (vitr_steady_s() - start_s) / 0.03 + 2);
	ck_assert_str_eq(shown("a.10000"), "1");
	ck_assert_str_eq(shown("a.10001"), "missing");
	ck_assert_str_eq(reports, "a: matches more than 10000 topics; new ones are left out\n");
}
END_TEST

START_TEST(silent_topics_make_room_for_new_ones)
{
	static char large[(3 << 20) + 1];
	memset(large, 'x', sizeof(large) - 1);
	start();
	retain("t/first", "1");
	use_source(.name = "a", .endpoint.url = b.url, .topic = "t/+", .stale_after_s = 0.05);
	await(status_of(0).values == 1);
	for (unsigned i = 1; i <= 3; i++) {
		ck_assert_str_eq(shown("a.first"), "1 stale");
		say((const char *[]){ "t/one", "t/two", "t/three" }[i - 1], large);
		await(status_of(0).values == 1 + i && status_of(0).state == VITR_SOURCE_STALE);
	}
	vitr_reading all = vitr_hub_read(hub, "a");
	ck_assert(json_object_size(all.value) == 1 && json_object_get(all.value, "three"));
	vitr_reading_release(&all);
	ck_assert_str_eq(reports, "");
}
END_TEST

START_TEST(password_is_used_and_never_logged)
{
	char right[96], wrong[96];
	mkdir(folder(), 0700);
	waitpid(start_program(folder(), (const char *[]){ "mosquitto_passwd", "-c", "-b", "users",
							  "kiosk", "s3cr/t", NULL }),
		NULL, 0);
	write_file(in_folder("rights"), "user kiosk\ntopic read t\n");
	broker_start(&b, folder(), "password_file users\nacl_file rights");
	retain("t", "1");
	snprintf(right, sizeof(right), "mqtt://kiosk:s3cr%%2Ft@127.0.0.1:%d", b.guarded_port);
	snprintf(wrong, sizeof(wrong), "mqtt://kiosk:s3cret@127.0.0.1:%d", b.guarded_port);
	configure((vitr_source_desc[]){ { .name = "a", .endpoint.url = right, .topic = "t" },
					{ .name = "b", .endpoint.url = wrong, .topic = "t" } },
		  2);
	await_shown("a", "1 stale");
	await_report("the broker refused us: Not authorized");
	ck_assert(!strstr(reports, "s3cr") && !strstr(reports, "kiosk"));
	vitr_publish_desc press = { .source = "a", .topic = "t" };
	assert_contains(finish(vitr_hub_publish(hub, &press, note_errand, NULL, NULL)),
			"Not authorized");
}
END_TEST

START_TEST(tls_checks_both_sides_and_names_the_clock)
{
	char url[64], ca[256], other[256], cert[256], key[256];
	make_certificates(folder());
	broker_start(
		&b, folder(),
		"allow_anonymous true\ncafile ca.pem\ncertfile server.pem\nkeyfile server.key\nrequire_certificate true");
	retain("t", "1");
	snprintf(url, sizeof(url), "mqtts://127.0.0.1:%d", b.guarded_port);
	snprintf(ca, sizeof(ca), "%s", in_folder("ca.pem"));
	snprintf(other, sizeof(other), "%s", in_folder("other.pem"));
	snprintf(cert, sizeof(cert), "%s", in_folder("client.pem"));
	snprintf(key, sizeof(key), "%s", in_folder("client.key"));
	clock_error_s = -400 * 86400;
	use_source(.name = "a",
		   .endpoint = { url, .ca_file = ca, .cert_file = cert, .key_file = key },
		   .topic = "t");
	await_report("its certificate is not yet valid, by this machine's clock");
	clock_error_s = 0;
	await_shown("a", "1 stale");

	configure(
		(vitr_source_desc[]){
			{ .name = "b",
			  .endpoint = { url, .ca_file = other, .cert_file = cert, .key_file = key },
			  .topic = "t" },
			{ .name = "c", .endpoint = { url, .ca_file = ca }, .topic = "t" },
			{ .name = "d",
			  .endpoint = { url, .cert_file = cert, .key_file = key },
			  .topic = "t" } },
		3);
	ck_assert(vitr_hub_wait(hub, 40));
	assert_contains(status_of(0).fault, "its certificate is not trusted");
	ck_assert_ptr_nonnull(status_of(1).fault);
	assert_contains(status_of(2).fault, "its certificate is not trusted");
	ck_assert_uint_eq(status_of(0).values + status_of(1).values + status_of(2).values, 0);
}
END_TEST

/* Gives the protocol level of the next client's CONNECT. */
static int greet(int listener, int *fd)
{
	uint8_t packet[256];
	*fd = accept(listener, NULL, NULL);
	ck_assert_int_gt(read(*fd, packet, sizeof(packet)), 8);
	return packet[8];
}

START_TEST(broker_that_knows_only_3_1_1_is_served)
{
	static const char refused[] = "\x20\2\0\1", accepted[] = "\x20\2\0\0",
			  message[] = "\x30\4\0\1t7";
	char url[64], subscription[64];
	int port, fd, listener = listen_on_free_port(&port);
	snprintf(url, sizeof(url), "mqtt://127.0.0.1:%d", port);
	use_source(.name = "a", .endpoint.url = url, .topic = "t");
	ck_assert_int_eq(greet(listener, &fd), 5);
	ck_assert_int_eq(write(fd, refused, 4), 4);
	close(fd);
	ck_assert_int_eq(greet(listener, &fd), 4);
	ck_assert_int_eq(write(fd, accepted, 4), 4);
	ck_assert_int_gt(read(fd, subscription, sizeof(subscription)), 0);
	ck_assert_int_eq(write(fd, message, 6), 6);
	await_shown("a", "7");
}
END_TEST

/* The examples of the MQTT 5 standard, section 4.7. */
START_TEST(filters_match_as_the_standard_says)
{
	static const char *const cases[][3] = {
		{ "sport/#", "sport", "" },	   { "sport/#", "sport/a/b", "a/b" },
		{ "sport/+", "sport", NULL },	   { "sport/+", "sport/", "" },
		{ "+/+", "/finance", "/finance" }, { "+", "/finance", NULL },
		{ "#", "$SYS/x", NULL },	   { "$SYS/#", "$SYS/x", "x" },
		{ "a/+/c/#", "a/b/c/d", "b/d" },   { "a/b", "a/bc", NULL },
		{ "a/+", "a/b/c", NULL },
	};
	for (size_t i = 0; i < VITR_COUNT(cases); i++) {
		char key[VITR_MAX_TOPIC];
		ck_assert_pstr_eq(vitr_topic_match(cases[i][0], cases[i][1], key) ? key : NULL,
				  cases[i][2]);
	}
}
END_TEST

START_TEST(dead_bridge_overrules_its_devices_last_word)
{
	start();
	retain("zigbee2mqtt/hall", "{\"temperature\":21.5}");
	retain("zigbee2mqtt/shed", "{\"temperature\":4}");
	retain("zigbee2mqtt/hall/availability", "{\"state\":\"online\"}");
	retain("zigbee2mqtt/bridge/state", "{\"state\":\"online\"}");
	subscribe_to("zigbee2mqtt/+",
		     .availability =
			     json("['zigbee2mqtt/+/availability', 'zigbee2mqtt/bridge/state']"));
	await_shown("a.hall.temperature", "21.5");
	await_shown("a.shed.temperature", "4 stale");
	say("zigbee2mqtt/bridge/state", "{\"state\":\"offline\"}");
	await_shown("a.hall.temperature", "21.5 stale");
}
END_TEST

START_TEST(tasmota_plug_follows_its_last_will)
{
	start();
	retain("tele/plug_1/LWT", "Online");
	subscribe_to("tele/+/SENSOR", .availability = json("['tele/+/LWT']"));
	say("tele/plug_1/SENSOR", "{\"Time\":\"2026-03-01T12:00:00\",\"ENERGY\":{\"Power\":42}}");
	await_shown("a.plug_1.ENERGY.Power", "42");
	say("tele/plug_1/LWT", "Offline");
	await_shown("a.plug_1.ENERGY.Power", "42 stale");
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_hub("mqtt", &tests);
	tcase_add_test(tests, payloads_become_values);
	tcase_add_test(tests, bad_payload_keeps_the_value_and_says_so);
	tcase_add_test(tests, wildcard_topics_age_one_by_one);
	tcase_add_test(tests, topics_nest_under_one_with_a_payload);
	tcase_add_test(tests, retained_reading_has_unknown_age);
	tcase_add_test(tests, availability_vouches_for_each_device);
	tcase_add_test(tests, timestamp_gives_the_age_whatever_the_clock_does);
	tcase_add_test(tests, killed_broker_turns_values_stale_until_they_come_again);
	tcase_add_test(tests, sources_share_a_connection_and_survive_a_reload);
	tcase_add_test(tests, cloned_screens_do_not_knock_each_other_off);
	tcase_add_test(tests, publishing_keeps_its_order_and_refuses_wildcards);
	tcase_add_test(tests, unconfirmed_message_fails_and_is_not_sent_again);
	tcase_add_test(tests, flood_is_coalesced_and_topics_are_bounded);
	tcase_add_test(tests, silent_topics_make_room_for_new_ones);
	tcase_add_test(tests, password_is_used_and_never_logged);
	tcase_add_test(tests, tls_checks_both_sides_and_names_the_clock);
	tcase_add_test(tests, broker_that_knows_only_3_1_1_is_served);
	tcase_add_test(tests, filters_match_as_the_standard_says);
	tcase_add_test(tests, dead_bridge_overrules_its_devices_last_word);
	tcase_add_test(tests, tasmota_plug_follows_its_last_will);
	return suite;
}
