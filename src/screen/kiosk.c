/* Opening a kiosk, and moving it through time. */
#include <math.h>

#include "data/clocks.h"
#include "data/notation.h"
#include "data/shortage.h"
#include "screen/region.h"
#include "screen/view.h"

/* A frame is drawn ahead of its time, so the two clocks are only compared, and not both read. */
static const double WALL_TOLERANCE_SECONDS = 0.25;
static const double FIRST_VALUES_SECONDS = 5;
/* Sums of times are rounded; a frame that comes when it was asked for must not be too early. */
static const double TIME_SLACK = 1e-5;

bool vitr_kiosk_reached(vitr_kiosk *k, double seconds)
{
	if (seconds <= k->seconds + TIME_SLACK)
		return true;
	k->due = fmin(k->due, seconds);
	return false;
}

void vitr_kiosk_mark(vitr_kiosk *k, const vitr_part *part)
{
	for (; part && part->list->owner; part = part->list->owner)
		if (!part->present)
			return;
	/* An alert that is not in front may be in a banner. */
	k->dirty |= !part || part == k->pager.page || part == k->pager.other || part == k->alert ||
		    part->raised || vitr_alert_is_undecided(part);
}

void vitr_kiosk_forget(vitr_kiosk *k, const vitr_part *part)
{
	vitr_part **const holders[] = { &k->pager.page, &k->pager.other, &k->alert,
					&k->touch.pressed };
	for (size_t i = 0; i < VITR_COUNT(holders); i++)
		if (*holders[i] == part)
			*holders[i] = NULL;
}

vitr_error vitr_kiosk_censor(const vitr_kiosk *k, const char *message)
{
	vitr_error line;
	vitr_error_set(&line, VITR_ERROR_INPUT, "%s", message);
	if (k->edition)
		vitr_spec_hide(k->edition->root, line.message);
	return line;
}

static void warn(void *user, const char *message)
{
	const vitr_kiosk *k = user;
	vitr_error line = vitr_kiosk_censor(k, message);
	if (k->desc.warn)
		k->desc.warn(k->desc.user, line.message);
}

void vitr_kiosk_complain(void *kiosk, const char *message)
{
	vitr_kiosk *k = kiosk;
	vitr_error line = vitr_kiosk_censor(k, message);
	if (strcmp(line.message, k->complaint.message) != 0)
		warn(k, message);
	k->complaint = line;
	vitr_recovery_hear(k, message);
}

static double read_wall(const vitr_kiosk *k)
{
	return k->desc.wall_clock ? k->desc.wall_clock(k->desc.user) : vitr_wall_s();
}

/* Timestamps in data are judged by the date that the screen shows. */
static double shown_wall(void *user)
{
	const vitr_kiosk *k = user;
	return k->wall_is_fixed ? k->seconds + k->wall_offset : read_wall(k);
}

static void set_time(vitr_kiosk *k, double seconds)
{
	vitr_edition *e = k->edition;
	k->seconds = e->host.seconds = fmax(k->seconds, seconds);
	double offset = k->wall_is_fixed ? k->wall_offset : read_wall(k) - k->seconds;
	if (fabs(offset - k->wall_offset) > WALL_TOLERANCE_SECONDS) {
		k->wall_offset = offset;
		vitr_hub_notice_clock(k->hub);
		k->changed = VITR_ALL_NAMES;
		k->dirty = true;
	}
	double wall = k->seconds + k->wall_offset + TIME_SLACK;
	if (floor(wall) != floor(e->world.now))
		k->changed |= VITR_SECOND;
	if (floor(wall / 60) != floor(e->world.now / 60))
		k->changed |= VITR_MINUTE;
	if (wall >= e->schedule_change)
		k->changed |= VITR_SCHEDULE;
	e->world.now = e->host.wall = wall;
}

void vitr_kiosk_update(vitr_kiosk *k)
{
	vitr_edition *e = k->edition;
	vitr_names changed = k->changed;
	k->changed = 0;
	if (changed & VITR_SCHEDULE)
		e->schedule_change = INFINITY;
	if (changed & e->words_read)
		vitr_words_update(e);
	vitr_parts_update(e, &e->pages, changed);
	vitr_parts_update(e, &e->alerts, changed);
}

void vitr_kiosk_advance(vitr_kiosk *k, double seconds)
{
	vitr_edition *e = k->edition;
	k->due = INFINITY;
	set_time(k, seconds);
	k->changed |= vitr_edition_poll_sources(e);
	vitr_jobs_start(k);
	vitr_dialog_advance(k);
	vitr_notice_advance(k);
	vitr_idle_advance(k);
	/* Turning the page changes `page`, which conditions may read. */
	for (int pass = 0; pass == 0 || (pass < 3 && k->changed); pass++) {
		vitr_kiosk_update(k);
		vitr_alerts_advance(k);
		vitr_pager_advance(k);
	}
	vitr_power_advance(k);
	vitr_ticks_advance(k);
	vitr_kiosk_reached(k, e->schedule_change - k->wall_offset);
	k->dirty |= k->draw_due <= k->seconds + TIME_SLACK;
}

bool vitr_kiosk_pose(vitr_kiosk *k, double seconds, vitr_error *error)
{
	k->edition->host.still = false;
	vitr_kiosk_advance(k, seconds);
	return vitr_view_describe(k, error);
}

bool vitr_kiosk_settle_on(vitr_kiosk *k, const char *page, double seconds, vitr_error *error)
{
	if (k->desc.mode != VITR_KIOSK_LIVE && !vitr_hub_wait(k->hub, FIRST_VALUES_SECONDS))
		warn(k,
		     "a source has given nothing in 5 seconds, so its values are shown as missing");
	k->edition->host.still = true;
	vitr_kiosk_advance(k, k->seconds);
	/* The page may have come with the data, and goes before any that calls. */
	if (!vitr_pager_start_at(k, page ? page : "home", error))
		return vitr_fail_in(error, "%s: --page", k->desc.path);
	vitr_kiosk_advance(k, seconds);
	int64_t end_ns = vitr_now_ns() + (int64_t)FIRST_VALUES_SECONDS * VITR_NS_PER_S;
	while (vitr_view_describe(k, error)) {
		if (!k->waiting || vitr_now_ns() > end_ns)
			return true;
		if (!vitr_loop_dispatch(vitr_renderer_get_loop(k->renderer), 50, error))
			break;
	}
	return false;
}

bool vitr_kiosk_settle(vitr_kiosk *k, double seconds, vitr_error *error)
{
	return vitr_kiosk_settle_on(k, k->desc.page, seconds, error);
}

double vitr_kiosk_get_due(const vitr_kiosk *k)
{
	return k->power.state == VITR_ASLEEP ? k->due : fmin(k->due, k->draw_due);
}

static void on_knock(void *kiosk)
{
	vitr_kiosk_request(kiosk);
}

static bool prepare(vitr_kiosk *k, vitr_error *error)
{
	bool live = k->desc.mode == VITR_KIOSK_LIVE;
	vitr_hub_desc hub = {
		.loop = vitr_renderer_get_loop(k->renderer),
		.offline = k->desc.mode == VITR_KIOSK_OFFLINE,
		.screen_path = live ? k->desc.path : NULL,
		.changed = vitr_kiosk_on_data,
		.knocked = on_knock,
		.report = warn,
		.wall_clock = shown_wall,
		.user = k,
	};
	vitr_zone_set(NULL);
	k->machine_zone = vitr_copy_string(vitr_heed(getenv("TZ")) ?: "", error);
	k->sets = json_object();
	if (!k->machine_zone || !k->sets || !vitr_variables_parse_sets(k, error))
		return false;
	k->hub = vitr_hub_create(&hub, error);
	if (k->hub && live) {
		k->editor = vitr_editor_create(k, error);
		if (!k->editor)
			vitr_kiosk_complain(k, error->message);
	}
	return k->hub != NULL;
}

static bool pages_follow_data(const vitr_edition *e)
{
	for (size_t i = 0; i < e->pages.entry_count; i++)
		if (e->pages.entries[i].repeat || vitr_spec_has(e->pages.entries[i].spec, "if"))
			return true;
	return false;
}

/* The date is read in the screen's own zone, so this follows the file. */
static bool start(vitr_kiosk *k, vitr_error *error)
{
	if (k->desc.now && !vitr_parse_time(k->desc.now, &k->wall_offset))
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "--now: '%s' is not a date and time, such as 2025-06-01T09:30:00",
				 k->desc.now);
	vitr_hub_notice_clock(k->hub);
	vitr_kiosk_advance(k, k->seconds);
	/* A page that depends on data is waited for. */
	return !k->desc.page || vitr_pager_start_at(k, k->desc.page, error) ||
	       pages_follow_data(k->edition) || vitr_fail_in(error, "%s: --page", k->desc.path);
}

vitr_kiosk *vitr_kiosk_open(vitr_renderer *renderer, const vitr_kiosk_desc *desc)
{
	vitr_error error;
	unsigned shortages = vitr_count_shortages();
	vitr_kiosk *k = vitr_alloc(1, sizeof(*k), &error);
	if (k) {
		k->desc = *desc;
		k->renderer = renderer;
		k->output = vitr_renderer_get_output(renderer);
		k->wall_is_fixed =
			desc->now || (desc->mode != VITR_KIOSK_LIVE && !desc->wall_clock);
		k->wall_offset = k->wall_is_fixed ? floor(read_wall(k)) : read_wall(k);
		k->power.brightness = k->power.shown_brightness = 1;
		k->touch = (vitr_touch){ .surface = VITR_ON_NOTHING, .last_at = -INFINITY };
		vitr_recovery_start(k);
	}
	bool prepared = k && prepare(k, &error), loaded = prepared && vitr_kiosk_reload(k);
	if (loaded && start(k, &error))
		return k;
	vitr_ran_short(shortages, &error);
	if (desc->fault && (!prepared || loaded))
		desc->fault(desc->user, error.message);
	vitr_kiosk_close(k);
	return NULL;
}

void vitr_kiosk_close(vitr_kiosk *k)
{
	if (!k)
		return;
	vitr_kiosk_stop(k);
	while (k->jobs)
		vitr_job_end(k, k->jobs);
	vitr_editor_destroy(k->editor);
	vitr_edition_destroy(k->edition);
	vitr_document_destroy(k->refused);
	vitr_hub_destroy(k->hub);
	vitr_zone_set(k->machine_zone);
	json_decref(k->variables);
	json_decref(k->sets);
	vitr_recovery_stop(k);
	free(k->machine_zone);
	free(k->notice.text);
	free(k->message.text);
	free(k);
}

vitr_kiosk_status vitr_kiosk_get_status(const vitr_kiosk *k)
{
	return (vitr_kiosk_status){
		.page = k->pager.name,
		.alert = k->alert ? k->alert->captions[VITR_TITLE].text : NULL,
		.message = k->notice.text,
		.fault = k->fault.code != VITR_OK ? k->fault.message : NULL,
		.warning = k->complaint.code != VITR_OK ? k->complaint.message : NULL,
		.asking = k->dialog.job != NULL,
		.awake = k->power.state != VITR_ASLEEP,
		.brightness = k->power.shown_brightness,
		.full_brightness = k->power.brightness,
		.edition = k->editions,
	};
}

vitr_canvas *vitr_kiosk_get_canvas(vitr_kiosk *k)
{
	return k->edition->host.canvas;
}

const char *vitr_kiosk_get_file(const vitr_kiosk *k, size_t index)
{
	return vitr_document_file(k->edition->document, index);
}

const char *vitr_kiosk_get_fault(const vitr_kiosk *k, size_t index)
{
	if (k->refused)
		return vitr_document_fault(k->refused, index);
	return index == 0 ? vitr_kiosk_get_status(k).fault : NULL;
}

const vitr_spec *vitr_kiosk_get_spec(const vitr_kiosk *k)
{
	return k->edition->root;
}

vitr_hub *vitr_kiosk_get_hub(vitr_kiosk *k)
{
	return k->hub;
}
