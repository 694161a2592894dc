/* The libraries for input, which a program with no screen, or no keyboard, never loads. */
#ifndef VITR_INPUT_LIBRARIES_H
#define VITR_INPUT_LIBRARIES_H

#include <libinput.h>
#include <libudev.h>
#include <xkbcommon/xkbcommon-compose.h>

#include "late/library.h"

/* clang-format off */
#define VITR_LIBINPUT_FUNCTIONS(X) \
	X(libinput_, device_config_calibration_set_matrix) \
	X(libinput_, device_config_tap_set_enabled) X(libinput_, device_get_id_product) \
	X(libinput_, device_get_id_vendor) X(libinput_, device_get_name) \
	X(libinput_, device_get_output_name) X(libinput_, device_get_size) \
	X(libinput_, device_get_udev_device) X(libinput_, device_has_capability) \
	X(libinput_, device_keyboard_has_key) X(libinput_, device_led_update) \
	X(libinput_, dispatch) X(libinput_, event_destroy) X(libinput_, event_get_device) \
	X(libinput_, event_get_keyboard_event) X(libinput_, event_get_pointer_event) \
	X(libinput_, event_get_touch_event) X(libinput_, event_get_type) \
	X(libinput_, event_keyboard_get_key) X(libinput_, event_keyboard_get_key_state) \
	X(libinput_, event_keyboard_get_time_usec) \
	X(libinput_, event_pointer_get_absolute_x_transformed) \
	X(libinput_, event_pointer_get_absolute_y_transformed) \
	X(libinput_, event_pointer_get_button) X(libinput_, event_pointer_get_button_state) \
	X(libinput_, event_pointer_get_dx) X(libinput_, event_pointer_get_dy) \
	X(libinput_, event_pointer_get_scroll_value) \
	X(libinput_, event_pointer_get_scroll_value_v120) \
	X(libinput_, event_pointer_get_time_usec) X(libinput_, event_pointer_has_axis) \
	X(libinput_, event_touch_get_slot) X(libinput_, event_touch_get_time_usec) \
	X(libinput_, event_touch_get_x_transformed) X(libinput_, event_touch_get_y_transformed) \
	X(libinput_, get_event) X(libinput_, get_fd) X(libinput_, get_user_data) \
	X(libinput_, log_set_handler) X(libinput_, next_event_type) X(libinput_, resume) \
	X(libinput_, suspend) X(libinput_, udev_assign_seat) X(libinput_, udev_create_context) \
	X(libinput_, unref)
#define VITR_UDEV_FUNCTIONS(X) \
	X(udev_, device_get_parent) X(udev_, device_get_property_value) \
	X(udev_, device_get_sysattr_value) X(udev_, device_unref) X(udev_, new) X(udev_, unref)
#define VITR_XKB_FUNCTIONS(X) \
	X(xkb_, compose_state_feed) X(xkb_, compose_state_get_status) \
	X(xkb_, compose_state_get_utf8) X(xkb_, compose_state_new) X(xkb_, compose_state_reset) \
	X(xkb_, compose_state_unref) X(xkb_, compose_table_new_from_locale) \
	X(xkb_, compose_table_unref) X(xkb_, context_get_user_data) \
	X(xkb_, context_include_path_append_default) X(xkb_, context_new) \
	X(xkb_, context_set_log_fn) X(xkb_, context_set_user_data) X(xkb_, context_unref) \
	X(xkb_, keymap_key_repeats) X(xkb_, keymap_mod_get_index) X(xkb_, keymap_new_from_names) \
	X(xkb_, keymap_unref) X(xkb_, keysym_from_name) X(xkb_, keysym_get_name) \
	X(xkb_, keysym_to_utf8) X(xkb_, state_get_keymap) X(xkb_, state_key_get_one_sym) \
	X(xkb_, state_key_get_utf8) X(xkb_, state_led_name_is_active) \
	X(xkb_, state_mod_name_is_active) X(xkb_, state_new) X(xkb_, state_unref) \
	X(xkb_, state_update_key) X(xkb_, state_update_mask) X(xkb_, utf32_to_keysym)
/* clang-format on */

extern struct vitr_libinput {
	VITR_LIBINPUT_FUNCTIONS(VITR_LIBRARY_POINTER)
} vitr_libinput;

extern struct vitr_udev {
	VITR_UDEV_FUNCTIONS(VITR_LIBRARY_POINTER)
} vitr_udev;

extern struct vitr_xkb {
	VITR_XKB_FUNCTIONS(VITR_LIBRARY_POINTER)
} vitr_xkb;

bool vitr_libinput_load(vitr_error *error); /* and libudev */
bool vitr_xkb_load(vitr_error *error);

#endif
