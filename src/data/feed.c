#include "data/feed.h"

#include <vitrine/support.h>

#include "data/clocks.h"

vitr_feed *vitr_feed_create(const vitr_source_desc *desc, vitr_crew *crew, vitr_error *error)
{
	vitr_feed *feed = vitr_alloc(1, sizeof(*feed), error);
	if (!feed)
		return NULL;
	*feed = (vitr_feed){ .holders = 1, .crew = crew, .lock = PTHREAD_MUTEX_INITIALIZER };
	if (vitr_source_desc_copy(&feed->desc, desc, error))
		return feed;
	vitr_feed_drop(feed);
	return NULL;
}

vitr_feed *vitr_feed_hold(vitr_feed *feed)
{
	feed->holders++;
	return feed;
}

void vitr_feed_drop(void *user)
{
	vitr_feed *feed = user;
	if (!feed || atomic_fetch_sub(&feed->holders, 1) > 1)
		return;
	vitr_samples_release(&feed->news.samples);
	for (size_t i = 0; i < VITR_MAX_AVAILABILITY; i++)
		vitr_samples_release(&feed->news.presence[i]);
	json_decref(feed->large);
	vitr_source_desc_release(&feed->desc);
	free(feed);
}

bool vitr_feed_take(vitr_feed *feed, vitr_news *news)
{
	pthread_mutex_lock(&feed->lock);
	bool unread = feed->unread;
	if (unread) {
		*news = feed->news;
		feed->news = (vitr_news){ .health = news->health };
		feed->unread = false;
	}
	pthread_mutex_unlock(&feed->lock);
	return unread;
}

static vitr_health *begin(vitr_feed *feed)
{
	pthread_mutex_lock(&feed->lock);
	return &feed->news.health;
}

static void finish(vitr_feed *feed)
{
	bool rung = feed->unread;
	feed->unread = true;
	pthread_mutex_unlock(&feed->lock);
	if (!rung)
		vitr_crew_ring(feed->crew);
}

static void put(vitr_health *health, vitr_samples *samples, vitr_sample *sample)
{
	if (sample) {
		sample->epoch = health->epoch;
		sample->doubted = !sample->value;
	}
	health->faults += !vitr_samples_put(samples, sample, &health->fault);
}

static void post(vitr_feed *feed, const char *key, json_t *value, size_t size, bool retained,
		 double since_s)
{
	vitr_sample *sample = vitr_sample_create(key, value, size);
	if (sample) {
		sample->retained = retained;
		sample->arrived_s = since_s;
	}
	vitr_health *health = begin(feed);
	/* Kept past the lock, for which the loop may be waiting: it can be slow to free. */
	const vitr_sample *unread = vitr_samples_find(&feed->news.samples, key);
	json_t *replaced = unread ? json_incref(unread->value) : NULL;
	put(health, &feed->news.samples, sample);
	health->values++;
	health->broken = false;
	finish(feed);
	json_decref(replaced);
}

void vitr_feed_post(vitr_feed *feed, const char *key, json_t *value, size_t size, bool retained)
{
	post(feed, key, value, size, retained, vitr_steady_s());
}

void vitr_feed_post_since(vitr_feed *feed, json_t *value, size_t size, double since_s)
{
	post(feed, "", value, size, false, since_s);
}

void vitr_feed_post_presence(vitr_feed *feed, size_t topic, const char *key, bool present)
{
	put(begin(feed), &feed->news.presence[topic],
	    vitr_sample_create(key, json_boolean(present), 0));
	finish(feed);
}

void vitr_feed_doubt(vitr_feed *feed, const char *key, const vitr_error *fault)
{
	vitr_health *health = begin(feed);
	health->fault = *fault;
	health->faults++;
	put(health, &feed->news.samples, vitr_sample_create(key, NULL, 0));
	finish(feed);
}

void vitr_feed_break(vitr_feed *feed, const vitr_error *fault)
{
	vitr_health *health = begin(feed);
	health->fault = *fault;
	health->faults++;
	health->epoch++;
	health->broken = true;
	finish(feed);
}

void vitr_feed_mend(vitr_feed *feed)
{
	begin(feed)->broken = false;
	finish(feed);
}

double vitr_feed_period_s(const vitr_source_desc *desc)
{
	if (desc->kind == VITR_SOURCE_SYSTEM)
		return desc->every_s ?: 2;
	if (desc->kind == VITR_SOURCE_HTTP || (desc->kind == VITR_SOURCE_COMMAND && !desc->stream))
		return desc->every_s ?: 30;
	return 0;
}

void vitr_feed_poll(vitr_task *task, vitr_feed *feed, vitr_fetch_fn *fetch, void *user)
{
	double period_s = vitr_feed_period_s(&feed->desc), due_s;
	unsigned failures = 0;
	do {
		vitr_error error;
		size_t size = 0;
		due_s = vitr_steady_s() + period_s;
		json_t *value = fetch(task, feed, user, &size, &error);
		if (value) {
			vitr_feed_post(feed, "", value, size, false);
			failures = 0;
			continue;
		}
		vitr_feed_break(feed, &error);
		/* An hourly source must not wait an hour for a network that was late at boot. */
		due_s = vitr_steady_s() +
			vitr_back_off_s(++failures, fmin(fmax(period_s, 30), 600));
	} while (vitr_task_wait(task, -1, due_s) != VITR_WAKE_OVER);
}
