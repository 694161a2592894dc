#include <sys/eventfd.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "data/clocks.h"
#include "data/hub_parts.h"

/* Under a flood with no frames, news is taken this far apart; further if it is slow to use. */
#define SHORTEST_REST_S 0.03
#define LONGEST_REST_S 0.5
#define REST_PER_WORK 4
#define RETAINED_BURST_S 0.2
#define EXIT_PATIENCE_S 0.25

static double rested_s(const vitr_hub *hub, double shortest_s)
{
	return hub->taken_s + fmin(fmax(hub->work_s * REST_PER_WORK, shortest_s), LONGEST_REST_S);
}

static void plan_update(vitr_hub *hub, double due_s)
{
	due_s = fmax(due_s, rested_s(hub, SHORTEST_REST_S));
	if (!hub->update_timer.running || due_s * 1e9 < (double)hub->update_timer.due_ns)
		vitr_timer_set(hub->desc.loop, &hub->update_timer, due_s);
}

/* True if anything reads differently now. */
static bool take_news(vitr_hub *hub)
{
	double start_s = vitr_busy_s(), due_s = INFINITY;
	double wall_s = hub->desc.wall_clock ? hub->desc.wall_clock(hub->desc.user) : vitr_wall_s();
	hub->taken_s = vitr_steady_s();
	vitr_hub_hear_store(hub);
	for (size_t i = 0; i < hub->count; i++) {
		vitr_source *source = hub->sources[i];
		if (vitr_source_update(source, wall_s, hub->clock_stepped)) {
			source->revision = ++hub->revision;
			hub->changed = true;
		}
		if (source->unsaved && source->feed->desc.kind != VITR_SOURCE_SYSTEM)
			vitr_hub_touch_store(hub);
		if (hub->desc.report)
			vitr_source_report(source, hub->desc.report, hub->desc.user);
		due_s = fmin(due_s, source->due_s);
	}
	bool changed = hub->changed;
	hub->changed = hub->clock_stepped = hub->rung = false;
	hub->unused |= changed;
	hub->work_s = vitr_busy_s() - start_s;
	vitr_timer_stop(hub->desc.loop, &hub->update_timer);
	plan_update(hub, due_s);
	return changed;
}

static void update(void *user)
{
	vitr_hub *hub = user;
	if (take_news(hub) && hub->desc.changed)
		hub->desc.changed(hub->desc.user);
}

void vitr_hub_begin_frame(vitr_hub *hub)
{
	if (hub->rung && vitr_steady_s() >= rested_s(hub, 0))
		take_news(hub);
	if (hub->unused)
		hub->frame_began_s = vitr_busy_s();
}

void vitr_hub_end_frame(vitr_hub *hub)
{
	if (hub->unused)
		hub->work_s += vitr_busy_s() - hub->frame_began_s;
	hub->unused = false;
}

static void answer_bell(void *user)
{
	vitr_hub *hub = user;
	eventfd_t count;
	eventfd_read(hub->bell.fd, &count);
	hub->rung = true;
	plan_update(hub, 0);
	vitr_hub_finish_errands(hub);
	if (hub->desc.knocked)
		hub->desc.knocked(hub->desc.user);
}

void vitr_hub_notice_clock(vitr_hub *hub)
{
	hub->clock_stepped = hub->changed = true;
	plan_update(hub, 0);
}

/* A timer that never fires, but is cancelled when the clock is set. Setting it clears that. */
static void watch_clock(const vitr_hub *hub)
{
	timerfd_settime(hub->clock_steps.fd, TFD_TIMER_ABSTIME | TFD_TIMER_CANCEL_ON_SET,
			&(struct itimerspec){ .it_value.tv_sec = INT32_MAX }, NULL);
}

static void clock_was_set(void *user)
{
	vitr_hub *hub = user;
	uint64_t expiries;
	if (read(hub->clock_steps.fd, &expiries, sizeof(expiries)) < 0)
		watch_clock(hub);
	vitr_hub_notice_clock(hub);
}

static bool set_up(vitr_hub *hub, vitr_error *error)
{
	const vitr_hub_desc *desc = &hub->desc;
	hub->crew = vitr_crew_create(error);
	if (!hub->crew)
		return false;
	hub->bell.fd = vitr_crew_bell(hub->crew);
	hub->clock_steps.fd = timerfd_create(CLOCK_REALTIME, TFD_CLOEXEC | TFD_NONBLOCK);
	watch_clock(hub);
	if (desc->screen_path && !desc->offline) {
		hub->screen_path = vitr_copy_string(desc->screen_path, error);
		if (!hub->screen_path)
			return false;
	}
	return vitr_loop_add(desc->loop, &hub->bell, error) &&
	       vitr_loop_add(desc->loop, &hub->clock_steps, error);
}

vitr_hub *vitr_hub_create(const vitr_hub_desc *desc, vitr_error *error)
{
	vitr_hub *hub = vitr_alloc(1, sizeof(*hub), error);
	if (!hub)
		return NULL;
	*hub = (vitr_hub){
		.desc = *desc,
		.stand_ins = json_object(),
		.bell = { .fd = -1, .ready = answer_bell, .user = hub },
		.clock_steps = { .fd = -1, .ready = clock_was_set, .user = hub },
		.update_timer = { .fire = update, .user = hub },
	};
	vitr_history_init(&hub->history, vitr_hub_touch_store, hub);
	if (set_up(hub, error))
		return hub;
	vitr_hub_destroy(hub);
	return NULL;
}

void vitr_hub_destroy(vitr_hub *hub)
{
	if (!hub)
		return;
	vitr_hub_close_store(hub);
	vitr_hub_cancel_errands(hub);
	vitr_hub_drop_sources(hub);
	vitr_history_release(&hub->history);
	json_decref(hub->stand_ins);
	vitr_timer_stop(hub->desc.loop, &hub->update_timer);
	vitr_loop_remove(hub->desc.loop, &hub->bell);
	vitr_loop_remove(hub->desc.loop, &hub->clock_steps);
	if (hub->clock_steps.fd >= 0)
		close(hub->clock_steps.fd);
	vitr_crew_dismiss(hub->crew, EXIT_PATIENCE_S);
	free(hub);
}

vitr_source *vitr_hub_find(const vitr_hub *hub, const char *name)
{
	for (size_t i = 0; i < hub->count; i++)
		if (strcmp(hub->sources[i]->feed->desc.name, name) == 0)
			return hub->sources[i];
	return NULL;
}

void vitr_hub_announce(vitr_hub *hub)
{
	hub->changed = true;
	plan_update(hub, 0);
}

bool vitr_hub_set(vitr_hub *hub, const char *name, json_t *value, vitr_error *error)
{
	json_t *entry = json_pack("[O?I]", value, (json_int_t)++hub->revision);
	if (json_object_set_new(hub->stand_ins, name, entry) != 0)
		return vitr_fail(error, VITR_ERROR_INPUT, "%s: cannot be set", name);
	vitr_hub_announce(hub);
	return true;
}

vitr_reading vitr_hub_read(vitr_hub *hub, const char *name)
{
	json_t *stand_in = json_object_get(hub->stand_ins, name);
	vitr_source *source = stand_in ? NULL : vitr_hub_find(hub, name);
	return source ? vitr_source_read(source)
		      : vitr_reading_of(json_array_get(stand_in, 0), false);
}

uint64_t vitr_hub_revision(const vitr_hub *hub, const char *name)
{
	const json_t *stand_in = json_object_get(hub->stand_ins, name);
	const vitr_source *source = stand_in ? NULL : vitr_hub_find(hub, name);
	return source ? source->revision
		      : (uint64_t)json_integer_value(json_array_get(stand_in, 1));
}

static bool is_waiting(const vitr_hub *hub)
{
	for (size_t i = 0; i < hub->count; i++) {
		const vitr_source *source = hub->sources[i];
		if ((source->task || source->broker) && !source->health.values &&
		    !source->health.faults)
			return true;
	}
	return hub->loading;
}

bool vitr_hub_wait(vitr_hub *hub, double timeout_s)
{
	double due_s = vitr_steady_s() + timeout_s;
	while (is_waiting(hub))
		if (vitr_steady_s() >= due_s ||
		    !vitr_loop_dispatch(hub->desc.loop, vitr_ms_until(due_s), NULL))
			return false;
	/* A broker sends a wildcard's retained topics one by one, with no word for the last. */
	due_s = hub->brokers ? fmin(due_s, vitr_steady_s() + RETAINED_BURST_S) : 0;
	while (vitr_steady_s() < due_s &&
	       vitr_loop_dispatch(hub->desc.loop, vitr_ms_until(due_s), NULL))
		continue;
	return true;
}

vitr_history *vitr_hub_get_history(vitr_hub *hub)
{
	return &hub->history;
}

bool vitr_hub_status(const vitr_hub *hub, size_t index, vitr_source_status *status)
{
	if (index >= hub->count)
		return false;
	const vitr_source *source = hub->sources[index];
	*status = (vitr_source_status){
		.name = source->feed->desc.name,
		.age_s = isfinite(source->arrived_s) ? vitr_steady_s() - source->arrived_s : NAN,
		.fault = source->troubled && *source->fault.message ? source->fault.message : NULL,
		.values = source->health.values,
		.faults = source->health.faults + source->own_faults,
	};
	for (size_t i = 0; i < source->samples.count && !status->state; i++)
		if (source->samples.items[i]->value)
			status->state = VITR_SOURCE_STALE;
	if (source->any_fresh || json_object_get(hub->stand_ins, status->name))
		status->state = VITR_SOURCE_FRESH;
	return true;
}
