/* Starting and stopping sources as a screen file changes. */
#include "data/hub_parts.h"

static bool start(vitr_hub *hub, vitr_source *source, vitr_error *error)
{
	static void (*const tasks[])(vitr_task *, void *) = {
		[VITR_SOURCE_HTTP] = vitr_feed_run_http,
		[VITR_SOURCE_FILE] = vitr_feed_run_file,
		[VITR_SOURCE_COMMAND] = vitr_feed_run_command,
		[VITR_SOURCE_STDIN] = vitr_feed_run_stdin,
		[VITR_SOURCE_SYSTEM] = vitr_feed_run_system,
	};
	vitr_feed *feed = source->feed;
	vitr_source_kind kind = feed->desc.kind;
	if (json_object_get(hub->stand_ins, feed->desc.name) ||
	    (hub->desc.offline && kind != VITR_SOURCE_FILE && kind != VITR_SOURCE_SYSTEM))
		return true;
	if (kind != VITR_SOURCE_SYSTEM)
		vitr_hub_touch_store(hub);
	if (kind == VITR_SOURCE_MQTT) {
		source->broker =
			vitr_broker_use(&hub->brokers, &feed->desc.endpoint, hub->crew, error);
		return source->broker && vitr_broker_join(source->broker, feed, error);
	}
	source->task = vitr_task_start(
		hub->crew, &(vitr_task_desc){ tasks[kind], vitr_feed_drop, vitr_feed_hold(feed) },
		error);
	return source->task;
}

static void stop(vitr_source *source)
{
	if (source->broker)
		vitr_broker_leave(source->broker, source->feed);
	vitr_task_cancel(source->task);
	vitr_source_destroy(source);
}

/* An edit to stale_after, say, must not blank a value that comes once an hour. */
static void inherit(vitr_source *source, const vitr_source *before)
{
	char key[17], key_before[17];
	vitr_hub_store_key(&source->feed->desc, key);
	vitr_hub_store_key(&before->feed->desc, key_before);
	json_t *saved = strcmp(key, key_before) == 0 ? vitr_source_save(before) : NULL;
	vitr_source_restore(source, saved);
	json_decref(saved);
}

static bool check(const vitr_source_desc *descs, size_t count, vitr_error *error)
{
	if (count > VITR_MAX_SOURCES)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "a screen can have at most %d sources; a wildcard counts as one",
				 VITR_MAX_SOURCES);
	for (const vitr_source_desc *desc = descs; desc < descs + count; desc++) {
		if (!vitr_source_desc_check(desc, error))
			return vitr_fail_in(error, "%s", desc->name);
		for (const vitr_source_desc *other = descs; other < desc; other++) {
			if (strcmp(desc->name, other->name) == 0)
				return vitr_fail(error, VITR_ERROR_INPUT, "%s: is named twice",
						 desc->name);
			if (desc->kind == VITR_SOURCE_STDIN && other->kind == VITR_SOURCE_STDIN)
				return vitr_fail(error, VITR_ERROR_INPUT,
						 "%s: %s already reads standard input", desc->name,
						 other->name);
		}
	}
	return true;
}

/* Stops the sources of `list` that are not in `kept`, and frees the list. */
static void stop_others(vitr_source **list, size_t count, vitr_source *const *kept,
			size_t kept_count)
{
	for (size_t i = 0; i < count; i++) {
		bool keep = !list[i];
		for (size_t k = 0; k < kept_count; k++)
			keep = keep || kept[k] == list[i];
		if (!keep)
			stop(list[i]);
	}
	free(list);
}

/* A new start fetches what was lost. A stream cannot, and would only turn its other values stale.
 */
static bool needs_new_start(const vitr_source *source)
{
	const vitr_source_desc *desc = &source->feed->desc;
	return source->starved && (desc->kind == VITR_SOURCE_FILE || !source->any_fresh) &&
	       desc->kind != VITR_SOURCE_STDIN;
}

static bool obtain(vitr_hub *hub, const vitr_source_desc *desc, vitr_source **source,
		   vitr_error *error)
{
	vitr_source *before = vitr_hub_find(hub, desc->name);
	if (before && vitr_source_desc_equal(&before->feed->desc, desc) &&
	    !needs_new_start(before)) {
		*source = before;
		return true;
	}
	*source = vitr_source_create(desc, hub->crew, error);
	if (!*source || !start(hub, *source, error))
		return vitr_fail_in(error, "%s", desc->name);
	(*source)->revision = ++hub->revision;
	if (before)
		inherit(*source, before);
	return true;
}

bool vitr_hub_configure(vitr_hub *hub, const vitr_source_desc *sources, size_t count,
			vitr_error *error)
{
	vitr_source **list = check(sources, count, error)
				     ? vitr_alloc(count, sizeof(vitr_source *), error)
				     : NULL;
	if (!list)
		return false;
	bool ok = true;
	for (size_t i = 0; ok && i < count; i++)
		ok = obtain(hub, &sources[i], &list[i], error);
	if (ok) {
		stop_others(hub->sources, hub->count, list, count);
		hub->sources = list;
		hub->count = count;
		vitr_hub_announce(hub);
	} else {
		stop_others(list, count, hub->sources, hub->count);
	}
	vitr_brokers_prune(&hub->brokers);
	return ok;
}

void vitr_hub_drop_sources(vitr_hub *hub)
{
	stop_others(hub->sources, hub->count, NULL, 0);
	vitr_brokers_prune(&hub->brokers);
}
