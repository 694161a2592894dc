#include "input/translate.h"

#include <linux/input-event-codes.h>
#include <stdio.h>
#include <vitrine/loop.h>

#include "input/libraries.h"

/* libinput gives a touchpad's scrolling in these for each click that a wheel would make. */
#define SCROLL_UNITS_A_CLICK 15.0

static int64_t nanoseconds(uint64_t microseconds)
{
	return (int64_t)microseconds * 1000;
}

static const char *or_empty(const char *text)
{
	return text ? text : "";
}

/* The device holds a reference to its udev node, so the strings outlive ours. */
static const char *port_of(struct libinput_device *device)
{
	struct udev_device *node = vitr_libinput.device_get_udev_device(device);
	if (!node)
		return NULL;
	const char *port = vitr_udev.device_get_property_value(node, "ID_PATH");
	struct udev_device *parent = vitr_udev.device_get_parent(node);
	if (!port && parent)
		port = vitr_udev.device_get_sysattr_value(parent, "phys");
	vitr_udev.device_unref(node);
	return port;
}

static vitr_identity describe(struct libinput_device *device)
{
	vitr_identity info = {
		.name = or_empty(vitr_libinput.device_get_name(device)),
		.port = or_empty(port_of(device)),
		.output = or_empty(vitr_libinput.device_get_output_name(device)),
		.has_letters = vitr_libinput.device_keyboard_has_key(device, KEY_A) == 1,
	};
	snprintf(info.id, sizeof(info.id), "%04x:%04x",
		 vitr_libinput.device_get_id_vendor(device) & 0xffff,
		 vitr_libinput.device_get_id_product(device) & 0xffff);
	double height_mm;
	if (!vitr_libinput.device_has_capability(device, LIBINPUT_DEVICE_CAP_TOUCH) ||
	    vitr_libinput.device_get_size(device, &info.width_mm, &height_mm) != 0)
		info.width_mm = 0;
	return info;
}

static void translate_key(struct libinput_event_keyboard *event, vitr_raw *raw)
{
	raw->type = VITR_RAW_KEY;
	raw->time_ns = nanoseconds(vitr_libinput.event_keyboard_get_time_usec(event));
	raw->code = vitr_libinput.event_keyboard_get_key(event);
	raw->down = vitr_libinput.event_keyboard_get_key_state(event) == LIBINPUT_KEY_STATE_PRESSED;
}

static double clicks(struct libinput_event_pointer *event, enum libinput_pointer_axis axis,
		     bool wheel)
{
	if (!vitr_libinput.event_pointer_has_axis(event, axis))
		return 0;
	return wheel ? vitr_libinput.event_pointer_get_scroll_value_v120(event, axis) / 120
		     : vitr_libinput.event_pointer_get_scroll_value(event, axis) /
			       SCROLL_UNITS_A_CLICK;
}

static void translate_pointer(struct libinput_event_pointer *event, enum libinput_event_type type,
			      vitr_raw *raw)
{
	raw->time_ns = nanoseconds(vitr_libinput.event_pointer_get_time_usec(event));
	if (type == LIBINPUT_EVENT_POINTER_MOTION) {
		raw->type = VITR_RAW_MOTION;
		raw->at.x = vitr_libinput.event_pointer_get_dx(event);
		raw->at.y = vitr_libinput.event_pointer_get_dy(event);
	} else if (type == LIBINPUT_EVENT_POINTER_MOTION_ABSOLUTE) {
		raw->type = VITR_RAW_POSITION;
		raw->at.x = vitr_libinput.event_pointer_get_absolute_x_transformed(event, 1);
		raw->at.y = vitr_libinput.event_pointer_get_absolute_y_transformed(event, 1);
	} else if (type == LIBINPUT_EVENT_POINTER_BUTTON) {
		raw->type = VITR_RAW_BUTTON;
		raw->code = vitr_libinput.event_pointer_get_button(event);
		raw->down = vitr_libinput.event_pointer_get_button_state(event) ==
			    LIBINPUT_BUTTON_STATE_PRESSED;
	} else {
		bool wheel = type == LIBINPUT_EVENT_POINTER_SCROLL_WHEEL;
		raw->type = VITR_RAW_WHEEL;
		raw->at.x = clicks(event, LIBINPUT_POINTER_AXIS_SCROLL_HORIZONTAL, wheel);
		raw->at.y = clicks(event, LIBINPUT_POINTER_AXIS_SCROLL_VERTICAL, wheel);
	}
}

static bool translate_touch(struct libinput_event *base, vitr_raw_type type, vitr_raw *raw)
{
	struct libinput_event_touch *event = vitr_libinput.event_get_touch_event(base);
	int slot = vitr_libinput.event_touch_get_slot(event); /* -1 on a single-touch panel */
	raw->type = type;
	raw->time_ns = nanoseconds(vitr_libinput.event_touch_get_time_usec(event));
	raw->code = slot < 0 ? 0 : (unsigned)slot;
	if (type == VITR_RAW_TOUCH_DOWN || type == VITR_RAW_TOUCH_MOVE)
		raw->at = (vitr_spot){ vitr_libinput.event_touch_get_x_transformed(event, 1),
				       vitr_libinput.event_touch_get_y_transformed(event, 1) };
	return true;
}

bool vitr_raw_translate(struct libinput_event *event, vitr_raw *raw)
{
	struct libinput_device *device = vitr_libinput.event_get_device(event);
	enum libinput_event_type type = vitr_libinput.event_get_type(event);
	*raw = (vitr_raw){ .source = device, .time_ns = vitr_now_ns() };
	switch (type) {
	case LIBINPUT_EVENT_DEVICE_ADDED:
		raw->type = VITR_RAW_ADDED;
		raw->info = describe(device);
		return true;
	case LIBINPUT_EVENT_DEVICE_REMOVED:
		raw->type = VITR_RAW_REMOVED;
		return true;
	case LIBINPUT_EVENT_KEYBOARD_KEY:
		translate_key(vitr_libinput.event_get_keyboard_event(event), raw);
		return true;
	case LIBINPUT_EVENT_POINTER_MOTION:
	case LIBINPUT_EVENT_POINTER_MOTION_ABSOLUTE:
	case LIBINPUT_EVENT_POINTER_BUTTON:
	case LIBINPUT_EVENT_POINTER_SCROLL_WHEEL:
	case LIBINPUT_EVENT_POINTER_SCROLL_FINGER:
	case LIBINPUT_EVENT_POINTER_SCROLL_CONTINUOUS:
		translate_pointer(vitr_libinput.event_get_pointer_event(event), type, raw);
		return true;
	case LIBINPUT_EVENT_TOUCH_DOWN:
		return translate_touch(event, VITR_RAW_TOUCH_DOWN, raw);
	case LIBINPUT_EVENT_TOUCH_MOTION:
		return translate_touch(event, VITR_RAW_TOUCH_MOVE, raw);
	case LIBINPUT_EVENT_TOUCH_UP:
		return translate_touch(event, VITR_RAW_TOUCH_UP, raw);
	case LIBINPUT_EVENT_TOUCH_CANCEL:
		return translate_touch(event, VITR_RAW_CANCEL, raw);
	default:
		return false;
	}
}
