/* One connection to a broker, through libmosquitto. It blocks, so only a task has one. */
#ifndef VITR_DATA_MQTT_H
#define VITR_DATA_MQTT_H

#include <vitrine/support.h>

#include "data/task.h"
#include "data/url.h"

typedef struct vitr_message {
	const char *topic;
	const void *payload;
	size_t size;
	bool retained;
} vitr_message;

/* Fill in the first part. Nothing that was sent outlives the connection. */
typedef struct vitr_mqtt {
	const vitr_url *url;
	const vitr_endpoint *endpoint; /* with its user and client id filled in */
	const vitr_message *will;      /* what the broker says if we vanish; may be NULL */
	void (*received)(void *user, const vitr_message *message);
	/* For a subscription or a message of ours. `refusal` is NULL if it was accepted. */
	void (*answered)(void *user, int id, const char *refusal);
	void *user;

	bool old_protocol; /* 3.1.1; kept from one connection to the next */
	struct mosquitto *client;
	int verdict; /* of the broker on us; negative until it has spoken */
	long certificate_verdict;
} vitr_mqtt;

enum { VITR_CLIENT_ID_SIZE = 24 }; /* any broker takes 23 characters */

/* Random: not from the host's name or machine-id, which a cloned card shares. */
void vitr_mqtt_make_id(char id[VITR_CLIENT_ID_SIZE]);

/* True once the broker has accepted us. Close it after a failure too. */
bool vitr_mqtt_connect(vitr_mqtt *mqtt, const vitr_task *task, vitr_error *error);

/* Waits for the broker, the task's end or input on `fd`, and calls back. False once it is lost. */
bool vitr_mqtt_serve(vitr_mqtt *mqtt, const vitr_task *task, int fd, vitr_error *error);

/* Unless `politely`, what the kernel has not yet sent is thrown away. */
void vitr_mqtt_close(vitr_mqtt *mqtt, bool politely);

/* These return an id for `answered`, or 0. */
int vitr_mqtt_subscribe(vitr_mqtt *mqtt, const char *filter);
/* None is dropped, and under MQTT 5 one that is sent as retained is marked so even when it is new.
 */
int vitr_mqtt_subscribe_to_commands(vitr_mqtt *mqtt, const char *filter);
int vitr_mqtt_publish(vitr_mqtt *mqtt, const vitr_message *message);
void vitr_mqtt_unsubscribe(vitr_mqtt *mqtt, const char *filter);

#endif
