#include "input/seat.h"

#include <stdio.h>
#include <vitrine/support.h>

enum { DEFAULT_SCAN_GAP_MS = 50, MAX_SCAN_GAP_MS = 5000 };

typedef struct vitr_seat_device {
	struct vitr_seat_device *next;
	void *source;
	char name[128], connector[VITR_CONNECTOR_BYTES];
	vitr_sink sink;
	vitr_keyboard keyboard;
	vitr_pointing pointer;
	unsigned leds;
} device;

bool vitr_seat_init(vitr_seat *seat, const vitr_input_desc *desc, const vitr_seat_host *host,
		    vitr_error *error)
{
	int gap_ms = desc->scan_gap_ms ? desc->scan_gap_ms : DEFAULT_SCAN_GAP_MS;
	*seat = (vitr_seat){
		.host = *host,
		.rule_count = desc->rule_count,
		.typing = { .keymaps = { .system_path = "/etc/default/keyboard",
					 .warn = host->warn,
					 .warn_user = host->user },
			    .locked = desc->locked,
			    .escape_quits = desc->escape_quits,
			    .scan_gap_ns = gap_ms * VITR_NS_PER_MS,
			    .switch_console = host->switch_console,
			    .user = host->user },
	};
	if (gap_ms < 0 || gap_ms > MAX_SCAN_GAP_MS)
		return vitr_fail(error, VITR_ERROR_INPUT, "scan_gap_ms: %d is not from 0 to %d",
				 gap_ms, MAX_SCAN_GAP_MS);
	if (desc->rule_count > 0 && !desc->rules)
		return vitr_fail(error, VITR_ERROR_INPUT, "rules: is NULL");
	seat->rules = vitr_rules_copy(desc->rules, desc->rule_count, error);
	return seat->rules;
}

static void forget_device(vitr_seat *seat, device *gone)
{
	device **link = &seat->devices;
	while (*link != gone)
		link = &(*link)->next;
	*link = gone->next;
	vitr_keyboard_release(&gone->keyboard);
	free(gone);
}

void vitr_seat_release(vitr_seat *seat)
{
	while (seat->devices)
		forget_device(seat, seat->devices);
	vitr_keymaps_release(&seat->typing.keymaps);
	free(seat->rules);
}

static void update_leds(vitr_seat *seat, device *d)
{
	unsigned leds = vitr_keyboard_leds(&d->keyboard);
	if (leds != d->leds)
		seat->host.set_leds(seat->host.user, d->source, leds);
	d->leds = leds;
}

static void add_device(vitr_seat *seat, const vitr_raw *raw)
{
	const vitr_identity *info = &raw->info;
	vitr_error trouble;
	device *d = vitr_alloc(1, sizeof(*d), &trouble);
	if (!d) {
		vitr_error_prefix(&trouble, "%s", info->name);
		seat->host.warn(seat->host.user, trouble.message);
		return;
	}
	vitr_device_settings settings = vitr_rules_apply(seat->rules, seat->rule_count, info);
	vitr_sink sink = { .handle = seat->host.handle,
			   .user = seat->host.user,
			   .device = d->name };
	*d = (device){
		.next = seat->devices,
		.source = raw->source,
		.sink = sink,
		.keyboard = { .typing = &seat->typing,
			      .sink = &d->sink,
			      .layout = settings.layout },
		.pointer = { .sink = sink,
			     .glasses = &seat->glasses,
			     .cursor = &seat->cursor,
			     .connector = d->connector,
			     .width_mm = info->width_mm },
	};
	seat->devices = d;
	snprintf(d->name, sizeof(d->name), "%s", info->name);
	snprintf(d->connector, sizeof(d->connector), "%s",
		 settings.output ? settings.output : info->output);
	seat->host.configure(seat->host.user, d->source, settings.calibration);
	if (info->has_letters && vitr_keyboard_prepare(&d->keyboard))
		update_leds(seat, d);
	vitr_sink_send(&d->sink, raw->time_ns,
		       (vitr_event){ .type = VITR_EVENT_DEVICE_ADDED, .text = info->port });
}

static void remove_device(vitr_seat *seat, device *gone, int64_t time_ns)
{
	vitr_pointing_cancel(&gone->pointer, time_ns);
	vitr_keyboard_cancel(&gone->keyboard, time_ns);
	vitr_sink_send(&gone->sink, time_ns, (vitr_event){ .type = VITR_EVENT_DEVICE_REMOVED });
	forget_device(seat, gone);

	bool has_mouse = false;
	for (const device *d = seat->devices; d; d = d->next)
		has_mouse |= d->pointer.has_moved_cursor;
	seat->cursor.visible &= has_mouse;
}

void vitr_seat_feed(vitr_seat *seat, const vitr_raw *raw)
{
	if (raw->type == VITR_RAW_ADDED) {
		add_device(seat, raw);
		return;
	}
	device *d = seat->devices;
	while (d && d->source != raw->source)
		d = d->next;
	if (!d)
		return;
	if (raw->type == VITR_RAW_REMOVED) {
		remove_device(seat, d, raw->time_ns);
	} else if (raw->type == VITR_RAW_CANCEL) {
		vitr_pointing_cancel(&d->pointer, raw->time_ns);
	} else if (raw->type == VITR_RAW_KEY) {
		vitr_keyboard_key(&d->keyboard, raw->code, raw->down, raw->time_ns);
		update_leds(seat, d);
	} else {
		vitr_pointing_feed(&d->pointer, raw);
	}
}

void vitr_seat_set_glasses(vitr_seat *seat, const vitr_glasses *glasses, int64_t time_ns)
{
	seat->glasses = *glasses;
	if (!vitr_glasses_again(&seat->glasses, &seat->cursor.glass))
		seat->cursor.visible = false;
	for (device *d = seat->devices; d; d = d->next)
		vitr_pointing_review(&d->pointer, time_ns);
}

int64_t vitr_seat_deadline(const vitr_seat *seat)
{
	int64_t due_ns = VITR_NEVER;
	for (const device *d = seat->devices; d; d = d->next) {
		due_ns = VITR_MIN(due_ns, vitr_keyboard_deadline(&d->keyboard));
		due_ns = VITR_MIN(due_ns, vitr_gestures_deadline(&d->pointer.gestures));
	}
	return due_ns;
}

void vitr_seat_advance(vitr_seat *seat, int64_t time_ns)
{
	for (device *d = seat->devices; d; d = d->next) {
		vitr_keyboard_advance(&d->keyboard, time_ns);
		vitr_gestures_advance(&d->pointer.gestures, time_ns);
	}
}
