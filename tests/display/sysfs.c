/* Backlights and hotplug messages, on files and bytes as the kernel gives them. */
#include <stdio.h>
#include <sys/stat.h>

#include "display/backlight.h"
#include "display/hotplug.h"
#include "support/suite.h"

static void write_file(const char *device, const char *name, const char *text)
{
	FILE *file = fopen(scratch_path("%s/%s", device, name), "we");
	ck_assert_ptr_nonnull(file);
	fprintf(file, "%s\n", text);
	fclose(file);
}

static void add_backlight(const char *device, const char *most, const char *owner)
{
	mkdir(scratch_path("%s", device), 0700);
	write_file(device, "max_brightness", most);
	write_file(device, "brightness", "1");
	if (owner)
		write_file(device, "display_name", owner);
}

static void assert_level(const char *device, const char *expected)
{
	char text[16] = "";
	FILE *file = fopen(scratch_path("%s/brightness", device), "re");
	ck_assert(file && fgets(text, sizeof(text), file));
	fclose(file);
	ck_assert_str_eq(text, expected);
}

START_TEST(each_panel_gets_its_own_backlight_and_leaves_it_as_it_was)
{
	add_backlight("10-0045", "255", "DSI-1");
	add_backlight("11-0045", "31", "DSI-2");
	add_backlight("pwm", "100", NULL);
	add_backlight("switch", "1", "DPI-1");

	vitr_backlight second = vitr_backlight_find(scratch_path("."), "DSI-2");
	ck_assert(vitr_backlight_set(&second, 0.5));
	assert_level("11-0045", "16\n");
	assert_level("10-0045", "1\n");
	vitr_backlight_restore(&second);
	assert_level("11-0045", "1\n");

	vitr_backlight unnamed = vitr_backlight_find(scratch_path("."), "DPI-1");
	ck_assert(vitr_backlight_set(&unnamed, 0));
	assert_level("pwm", "0\n");
	ck_assert(vitr_backlight_set(&unnamed, 0.001));
	assert_level("pwm", "1\n");

	vitr_backlight television = vitr_backlight_find(scratch_path("."), "HDMI-A-1");
	ck_assert(!vitr_backlight_set(&television, 0.5));
}
END_TEST

START_TEST(a_hotplug_message_names_its_card_and_connector)
{
	static const char hotplug[] = "change@/devices/platform/gpu/drm/card1\0ACTION=change\0"
				      "SUBSYSTEM=drm\0HOTPLUG=1\0CONNECTOR=32\0DEVNAME=dri/card1";
	static const char other[] = "add@/devices/drm_dp_aux0\0SUBSYSTEM=drm_dp_aux_dev";
	vitr_uevent event;
	ck_assert(vitr_uevent_parse(hotplug, sizeof(hotplug), &event));
	ck_assert_str_eq(event.path, "/dev/dri/card1");
	ck_assert_uint_eq(event.connector, 32);
	ck_assert(!vitr_uevent_parse(other, sizeof(other), &event));
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("sysfs", &tests);
	tcase_add_test(tests, each_panel_gets_its_own_backlight_and_leaves_it_as_it_was);
	tcase_add_test(tests, a_hotplug_message_names_its_card_and_connector);
	return suite;
}
