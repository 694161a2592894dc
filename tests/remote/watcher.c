#include "watcher.h"

#include <mosquitto.h>

broker mosquitto;
static struct mosquitto *client;
static json_t *topics;
static bool busy, subscribed;

static void on_message(struct mosquitto *its, void *user, const struct mosquitto_message *message)
{
	(void)its, (void)user;
	const char *text = message->payload ?: "";
	json_object_set_new(topics, message->topic, json_loads(text, 0, NULL) ?: json_string(text));
	busy = true;
}

static void on_subscribe(struct mosquitto *its, void *user, int id, int count, const int *granted)
{
	(void)its, (void)user, (void)id, (void)count, (void)granted;
	subscribed = true;
}

json_t *all_heard(void)
{
	do {
		busy = false;
		mosquitto_loop(client, 0, 1);
	} while (busy);
	return topics;
}

void listen_anew(void)
{
	mosquitto_destroy(client);
	json_decref(topics);
	topics = json_object();
	subscribed = false;
	client = mosquitto_new(NULL, true, NULL);
	mosquitto_message_callback_set(client, on_message);
	mosquitto_subscribe_callback_set(client, on_subscribe);
	ck_assert_int_eq(mosquitto_connect(client, "127.0.0.1", mosquitto.port, 600), 0);
	ck_assert_int_eq(mosquitto_subscribe(client, NULL, "#", 0), 0);
	await(all_heard() && subscribed);
}

void start_broker(const char *settings)
{
	mosquitto_lib_init();
	broker_start(&mosquitto, "broker", settings);
	listen_anew();
}

void kill_broker(void)
{
	broker_kill(&mosquitto);
	mosquitto_destroy(client);
	client = NULL;
}

json_t *heard(const char *topic)
{
	return json_object_get(all_heard(), topic);
}

bool says(const char *topic, const char *text)
{
	return strcmp(json_string_value(heard(topic)) ?: "", text) == 0;
}

const char *field(const char *topic, const char *key)
{
	static char text[4096];
	size_t size = json_dumpb(json_object_get(heard(topic), key), text, sizeof(text) - 1,
				 JSON_ENCODE_ANY | JSON_COMPACT);
	text[size < sizeof(text) ? size : 0] = '\0';
	return text;
}

void forget(const char *topic)
{
	json_object_del(all_heard(), topic);
}
