/* A Mosquitto of the test's own, and a client that hears all that is said on it. */
#ifndef TESTS_REMOTE_WATCHER_H
#define TESTS_REMOTE_WATCHER_H

#include <jansson.h>

#include "shown.h"

extern broker mosquitto;

/* Both start with nothing known. `settings` are as for broker_start(). */
void start_broker(const char *settings);
void kill_broker(void);

/* The latest payload on each topic, as JSON if it is that. They last until the next call. */
json_t *all_heard(void);
json_t *heard(const char *topic);
bool says(const char *topic, const char *text);
/* `key` of the object on that topic, as JSON; "" if there is none. */
const char *field(const char *topic, const char *key);
void forget(const char *topic);

/* Forgets all, and subscribes again: what comes then was retained. */
void listen_anew(void);

#endif
