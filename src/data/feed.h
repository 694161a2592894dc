/*
 * A feed carries one source's values from the thread that gets them to the loop. It keeps only
 * the newest of each topic, so a flood takes no more memory than a trickle.
 */
#ifndef VITR_DATA_FEED_H
#define VITR_DATA_FEED_H

#include <pthread.h>
#include <stdatomic.h>

#include "data/samples.h"
#include "data/source_desc.h"

/* How a feed stands. */
typedef struct vitr_health {
	unsigned epoch; /* grows with each break, which makes all earlier values stale */
	bool broken;
	uint64_t values, faults;
	vitr_error fault; /* the last */
} vitr_health;

typedef struct vitr_news {
	vitr_samples samples;
	vitr_samples presence[VITR_MAX_AVAILABILITY]; /* true or false, from each such topic */
	vitr_health health;
} vitr_news;

typedef struct vitr_feed {
	atomic_int holders;
	atomic_bool abandoned; /* by its source, for a broker to see */
	atomic_int discards;   /* large values that are still being freed */
	vitr_source_desc desc;
	vitr_crew *crew;
	json_t *large;	      /* its task's: the last value, if it was large... */
	uint64_t large_hash;  /* ...and what it was made from */
	pthread_mutex_t lock; /* over the rest */
	vitr_news news;
	bool unread;
} vitr_feed;

vitr_feed *vitr_feed_create(const vitr_source_desc *desc, vitr_crew *crew, vitr_error *error);
vitr_feed *vitr_feed_hold(vitr_feed *feed);
void vitr_feed_drop(void *user); /* a feed, or NULL */

/* False if nothing has happened since the last call. Release the lists of samples. */
bool vitr_feed_take(vitr_feed *feed, vitr_news *news);

/* vitr_payload_parse(), except that a large payload that is as before gives the same value. */
json_t *vitr_feed_parse(vitr_task *task, vitr_feed *feed, const void *data, size_t size,
			const vitr_source_desc *desc, vitr_data_format hint, vitr_error *error);

/* Freeing a large value takes longer than a frame, so a task takes the last reference. */
void vitr_feed_discard(vitr_feed *feed, json_t *value);

/* For tasks. The first two take the value. `since_s` is steady; -INFINITY if it is unknown. */
void vitr_feed_post(vitr_feed *feed, const char *key, json_t *value, size_t size, bool retained);
void vitr_feed_post_since(vitr_feed *feed, json_t *value, size_t size, double since_s);
void vitr_feed_post_presence(vitr_feed *feed, size_t topic, const char *key, bool present);
void vitr_feed_doubt(vitr_feed *feed, const char *key, const vitr_error *fault); /* a bad payload */
void vitr_feed_break(vitr_feed *feed, const vitr_error *fault);
void vitr_feed_mend(vitr_feed *feed);

/* The pause between polls; 0 for a source that is not polled. */
double vitr_feed_period_s(const vitr_source_desc *desc);

/* Posts what `fetch` returns, once a period and sooner after a failure, until the task is over. */
typedef json_t *vitr_fetch_fn(vitr_task *task, vitr_feed *feed, void *user, size_t *size,
			      vitr_error *error);
void vitr_feed_poll(vitr_task *task, vitr_feed *feed, vitr_fetch_fn *fetch, void *user);

/* What a `system` source may hold. */
#define VITR_SYSTEM_FIELDS \
	"cpu cores load load_5 load_15 memory memory_used memory_total disk disk_used disk_total " \
	"temperature network_in network_out uptime hostname"

/* The tasks, each given its feed. MQTT feeds share their broker's. */
void vitr_feed_run_file(vitr_task *task, void *user);
void vitr_feed_run_system(vitr_task *task, void *user);
void vitr_feed_run_command(vitr_task *task, void *user);
void vitr_feed_run_stdin(vitr_task *task, void *user);
void vitr_feed_run_http(vitr_task *task, void *user);

#endif
