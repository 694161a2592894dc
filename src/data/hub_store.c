/* When the hub saves, and what it does with what was saved. */
#include <inttypes.h>
#include <xxhash.h>

#include "data/clocks.h"
#include "data/fields.h"
#include "data/hub_parts.h"
#include "data/shortage.h"

/* A large value that changes all the time would wear the card, so it goes in every nth batch. */
enum { LARGE_VALUE = 4096, LARGE_EVERY = 15, HOLD_PERIODS = 4 };

static double save_period_s(const vitr_hub *hub)
{
	return hub->desc.save_every_s ?: 120;
}

void vitr_hub_store_key(const vitr_source_desc *desc, char key[static 17])
{
	json_t *identity = json_pack("[sis?s?s?O?O?O?]", desc->name, desc->kind, desc->endpoint.url,
				     desc->topic, desc->path, desc->query, desc->body, desc->argv);
	char *text = vitr_fields_text(identity, NULL);
	const char *known = identity && text ? text : desc->name;
	snprintf(key, 17, "%016" PRIx64, (uint64_t)XXH64(known, strlen(known), 0));
	free(text);
	json_decref(identity);
}

static bool save_values(const vitr_source *source, vitr_stored **records)
{
	char key[17];
	unsigned shortages = vitr_count_shortages();
	vitr_hub_store_key(&source->feed->desc, key);
	json_t *values = vitr_source_save(source);
	vitr_stored *record =
		vitr_ran_short(shortages, NULL) ? NULL : vitr_stored_add(records, key);
	if (record)
		record->values = values;
	else
		json_decref(values);
	return record;
}

/* True if something is left for a later batch. */
static bool save(vitr_hub *hub, bool last)
{
	vitr_store_state state = vitr_store_get_state(hub->store);
	if (state == VITR_STORE_BUSY && !last)
		return true;
	bool again = state == VITR_STORE_BEHIND,
	     large_too = last || hub->saves++ % LARGE_EVERY == 0;
	bool left = false;
	vitr_stored *records = NULL;
	if (vitr_history_save(&hub->history, again, &records) && !last)
		vitr_timer_set(hub->desc.loop, &hub->hold_timer,
			       vitr_steady_s() + HOLD_PERIODS * save_period_s(hub));
	for (size_t i = 0; i < hub->count; i++) {
		vitr_source *source = hub->sources[i];
		source->unsaved = source->unsaved || (again && source->health.values);
		if (!source->unsaved || source->feed->desc.kind == VITR_SOURCE_SYSTEM)
			continue;
		source->unsaved = !(large_too || source->samples.size <= LARGE_VALUE) ||
				  !save_values(source, &records);
		left = left || source->unsaved;
	}
	vitr_store_write(hub->store, records);
	return left;
}

static void save_now(void *user)
{
	if (save(user, false))
		vitr_hub_touch_store(user);
}

void vitr_hub_touch_store(void *user)
{
	vitr_hub *hub = user;
	if (hub->screen_path && !hub->store) {
		hub->store = vitr_heed(vitr_store_open(hub->crew, hub->screen_path, NULL));
		hub->loading = hub->store;
		hub->save_timer = (vitr_timer){ .fire = save_now, .user = hub };
		hub->hold_timer = (vitr_timer){ .fire = vitr_hub_touch_store, .user = hub };
	}
	if (hub->store && !hub->save_timer.running)
		vitr_timer_set(hub->desc.loop, &hub->save_timer,
			       vitr_steady_s() + save_period_s(hub));
}

static void restore_values(vitr_hub *hub, vitr_source *source, const vitr_stored *records)
{
	char key[17];
	vitr_hub_store_key(&source->feed->desc, key);
	for (const vitr_stored *record = records; record; record = record->next)
		if (record->values && strcmp(record->key, key) == 0 &&
		    vitr_source_restore(source, record->values))
			source->revision = ++hub->revision;
}

void vitr_hub_hear_store(vitr_hub *hub)
{
	vitr_error fault;
	vitr_stored *records;
	if (!hub->store)
		return;
	if (vitr_store_take(hub->store, &records)) {
		for (vitr_stored *record = records; record; record = record->next)
			if (!record->values && !vitr_history_restore(&hub->history, record))
				vitr_store_read_again(hub->store);
		for (size_t i = 0; i < hub->count; i++)
			restore_values(hub, hub->sources[i], records);
		hub->changed = hub->changed || records;
		hub->loading = false;
		vitr_records_free(records);
	}
	if (vitr_store_take_fault(hub->store, &fault) && hub->desc.report)
		hub->desc.report(hub->desc.user, fault.message);
}

void vitr_hub_close_store(vitr_hub *hub)
{
	vitr_timer_stop(hub->desc.loop, &hub->save_timer);
	vitr_timer_stop(hub->desc.loop, &hub->hold_timer);
	if (hub->store)
		save(hub, true);
	vitr_store_close(hub->store);
	free(hub->screen_path);
}
