/* A broker that feeds and actions share. Its task keeps one connection up. */
#ifndef VITR_DATA_BROKER_H
#define VITR_DATA_BROKER_H

#include "data/feed.h"
#include "data/mqtt.h"

typedef struct vitr_broker {
	/* The loop's. */
	struct vitr_broker *next;
	unsigned users;
	vitr_task *task; /* the broker lasts while this is held */

	vitr_url url;
	vitr_endpoint endpoint;
	int wake; /* an eventfd */

	pthread_mutex_t lock; /* over the rest */
	struct vitr_member *joining;
	struct vitr_parcel *parcels;
	bool down, hang_up;
	vitr_error fault; /* why it is down */
} vitr_broker;

/* Finds it in `list`, or starts one there, and counts a user. */
vitr_broker *vitr_broker_use(vitr_broker **list, const vitr_endpoint *endpoint, vitr_crew *crew,
			     vitr_error *error);

/* Ends those with no user. */
void vitr_brokers_prune(vitr_broker **list);

/* Leaving also gives up one use. */
bool vitr_broker_join(vitr_broker *broker, vitr_feed *feed, vitr_error *error);
void vitr_broker_leave(vitr_broker *broker, vitr_feed *feed);

/* For another task: blocks until the broker has the message. Fails at once while it is down. */
bool vitr_broker_publish(vitr_broker *broker, const vitr_task *task, const vitr_message *message,
			 vitr_error *error);

/* Gives a feed a message, if it is for its topic or an availability topic. */
void vitr_feed_receive(vitr_feed *feed, const vitr_message *message);

#endif
