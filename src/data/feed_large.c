/* Large documents, of which no more than two are in memory: the one on show, and its successor. */
#include <malloc.h>
#include <vitrine/support.h>
#include <xxhash.h>

#include "data/clocks.h"
#include "data/feed.h"
#include "data/payload.h"

#define PATIENCE_S 5.0

typedef struct discard {
	vitr_feed *feed;
	json_t *value;
} discard;

static void outlive_widgets(vitr_task *task, void *user)
{
	(void)user;
	vitr_task_sleep(task, 0.1);
}

static void let_go(void *user)
{
	discard *d = user;
	json_decref(d->value);
	/* Its successor lies above it in the heap, so free() alone gives nothing back. */
	malloc_trim(0);
	d->feed->discards--;
	vitr_feed_drop(d->feed);
	free(d);
}

void vitr_feed_discard(vitr_feed *feed, json_t *value)
{
	discard *d = vitr_alloc(1, sizeof(*d), NULL);
	if (!d)
		return;
	*d = (discard){ vitr_feed_hold(feed), json_incref(value) };
	feed->discards++;
	vitr_task_drop(
		vitr_task_start(feed->crew, &(vitr_task_desc){ outlive_widgets, let_go, d }, NULL));
}

static bool holds_two(vitr_feed *feed)
{
	pthread_mutex_lock(&feed->lock);
	bool untaken = feed->news.samples.size > VITR_LARGE_PAYLOAD;
	pthread_mutex_unlock(&feed->lock);
	return untaken || feed->discards > 0;
}

json_t *vitr_feed_parse(vitr_task *task, vitr_feed *feed, const void *data, size_t size,
			const vitr_source_desc *desc, vitr_data_format hint, vitr_error *error)
{
	bool large = data && size > VITR_LARGE_PAYLOAD;
	uint64_t hash = large ? XXH64(data, size, hint) : 0;
	if (feed->large && large && hash == feed->large_hash)
		return json_incref(feed->large);
	json_decref(feed->large);
	double due_s = vitr_steady_s() + PATIENCE_S;
	while (large && holds_two(feed) && vitr_steady_s() < due_s && vitr_task_sleep(task, 0.02))
		continue;
	json_t *value = vitr_payload_parse(data, size, desc, hint, error);
	feed->large = large ? json_incref(value) : NULL;
	feed->large_hash = hash;
	return value;
}
