#include "rig.h"

#include <stdio.h>
#include <vitrine/support.h>

#define append(buffer, ...) \
	snprintf((buffer) + strlen(buffer), sizeof(buffer) - strlen(buffer), __VA_ARGS__)

static char stand_ins[8];

vitr_output *output_number(int number)
{
	return (vitr_output *)(void *)&stand_ins[number];
}

vitr_glass plain_glass(const char *name, int number)
{
	vitr_glass glass = { .output = output_number(number),
			     .screen = output_number(number),
			     .present = true,
			     .mapping = { { 800, 480 }, { 0, 0, 800, 480 }, 0, { 800, 480 } },
			     .width_mm = 800.0 / PIXELS_PER_MM };
	snprintf(glass.name, sizeof(glass.name), "%s", name);
	return glass;
}

static void write_down(void *user, const vitr_event *event)
{
	static const char *const words[VITR_EVENT_DEVICE_REMOVED + 1] = {
		[VITR_EVENT_DOWN] = "down",	  [VITR_EVENT_UP] = "up",
		[VITR_EVENT_CANCEL] = "cancel",	  [VITR_EVENT_WHEEL] = "wheel",
		[VITR_EVENT_TAP] = "tap",	  [VITR_EVENT_DOUBLE_TAP] = "double",
		[VITR_EVENT_LONG_PRESS] = "long", [VITR_EVENT_DRAG] = "drag",
		[VITR_EVENT_SWIPE] = "swipe",	  [VITR_EVENT_PINCH] = "pinch",
		[VITR_EVENT_SCAN] = "scan",	  [VITR_EVENT_QUIT] = "quit",
	};
	static const char *const phases[] = { "(", "", ")", "!" };
	rig *r = user;
	if (r->count < MAX_EVENTS)
		r->events[r->count++] = *event;
	bool phased = event->type == VITR_EVENT_DRAG || event->type == VITR_EVENT_PINCH;
	if (words[event->type] && event->phase != VITR_PHASE_UPDATE)
		append(r->words, "%s%s ", words[event->type], phased ? phases[event->phase] : "");
	if (event->key)
		append(r->keys, "%c%s ", event->type == VITR_EVENT_KEY_UP ? '-' : '+', event->key);
	if (event->type == VITR_EVENT_TEXT)
		append(r->text, "%s", event->text);
	if (event->type == VITR_EVENT_SCAN)
		append(r->scan, "[%s]", event->text);
}

static void configure(void *user, void *source, const double *calibration)
{
	(void)source;
	((rig *)user)->calibration = calibration;
}

static void set_leds(void *user, void *source, unsigned leds)
{
	(void)source;
	((rig *)user)->leds = leds;
}

static void switch_console(void *user, int number)
{
	((rig *)user)->console = number;
}

static void warn(void *user, const char *message)
{
	append(((rig *)user)->warnings, "%s\n", message);
}

rig *rig_open(const vitr_input_desc *desc)
{
	rig *r = calloc(1, sizeof(*r));
	ck_assert_ptr_nonnull(r);
	r->now_ns = VITR_NS_PER_S * 365 * 86400;
	vitr_seat_host host = { configure, set_leds, switch_console, warn, write_down, r };
	ck_assert(vitr_seat_init(&r->seat, desc ? desc : &(vitr_input_desc){ 0 }, &host, NULL));
	r->seat.typing.keymaps.system_path = scratch_path("keyboard");
	unsetenv("XKB_DEFAULT_LAYOUT");
	vitr_seat_set_glasses(&r->seat, &(vitr_glasses){ { plain_glass("HDMI-A-1", 0) }, 1 }, 0);
	return r;
}

void rig_close(rig *r)
{
	vitr_seat_release(&r->seat);
	free(r);
}

void rig_clear(rig *r)
{
	r->count = 0;
	r->words[0] = r->keys[0] = r->text[0] = r->scan[0] = '\0';
}

void feed(rig *r, int device, vitr_raw raw)
{
	raw.source = &stand_ins[device];
	raw.time_ns = r->now_ns;
	vitr_seat_feed(&r->seat, &raw);
}

void plug(rig *r, int device, const char *name)
{
	char port[16];
	vitr_identity info = { .name = name, .port = port, .output = "" };
	snprintf(port, sizeof(port), "usb-%d", device);
	snprintf(info.id, sizeof(info.id), "1234:000%c", '0' + device);
	feed(r, device, (vitr_raw){ .type = VITR_RAW_ADDED, .info = info });
}

void finger(rig *r, int device, vitr_raw_type type, unsigned slot, double x, double y)
{
	feed(r, device, (vitr_raw){ .type = type, .code = slot, .at = { x / 800, y / 480 } });
}

void pass_ms(rig *r, int ms)
{
	r->now_ns += ms * VITR_NS_PER_MS;
	for (int64_t due_ns; (due_ns = vitr_seat_deadline(&r->seat)) <= r->now_ns;)
		vitr_seat_advance(&r->seat, due_ns);
}

size_t count_of(const rig *r, vitr_event_type type)
{
	size_t count = 0;
	for (size_t i = 0; i < r->count; i++)
		count += r->events[i].type == type;
	return count;
}

const vitr_event *last_of(const rig *r, vitr_event_type type)
{
	size_t i = r->count;
	while (i > 0 && r->events[i - 1].type != type)
		i--;
	ck_assert_msg(i > 0, "no event of type %d among: %s", type, r->words);
	return &r->events[i - 1];
}
