#include <stdio.h>
#include <vitrine/support.h>

#include "display/choice.h"
#include "support/suite.h"

static vitr_mode_info modes[] = { { 1920, 1080, 60, .preferred = true } };

#define PLUGGED(name, connection) \
	{ \
		name, VITR_CONNECTION_##connection, .modes = modes, .mode_count = 1 \
	}
#define UNPLUGGED(name) \
	{ \
		name, .connection = VITR_CONNECTION_DISCONNECTED \
	}
#define DEVICE(list) \
	{ \
		.connectors = list, .connector_count = VITR_COUNT(list) \
	}

static vitr_connector_info second_port[] = { UNPLUGGED("HDMI-A-1"),
					     PLUGGED("HDMI-A-2", CONNECTED) };
static vitr_connector_info both_ports[] = { PLUGGED("HDMI-A-1", CONNECTED),
					    PLUGGED("HDMI-A-2", CONNECTED) };
static vitr_connector_info no_port[] = { UNPLUGGED("HDMI-A-1"), UNPLUGGED("HDMI-A-2") };
static vitr_connector_info panel_port[] = { PLUGGED("DSI-1", CONNECTED) };
static vitr_connector_info composite_port[] = { PLUGGED("Composite-1", UNKNOWN) };
static vitr_connector_info modeless_port[] = { { "DP-1",
						 .connection = VITR_CONNECTION_CONNECTED } };

static const vitr_device_info gpu = { .driver = "v3d" },
			      locked = { .problem = "permission denied" },
			      second = DEVICE(second_port), both = DEVICE(both_ports),
			      dark = DEVICE(no_port), panel = DEVICE(panel_port),
			      composite = DEVICE(composite_port), modeless = DEVICE(modeless_port);

typedef struct example {
	const vitr_device_info *devices[3];
	const char *outcome; /* the choice, or a part of the message */
	vitr_code code;
	vitr_output_desc wanted;
	bool has_fbdev;
} example;

static const example examples[] = {
	{ { &gpu, &second }, .outcome = "card1 HDMI-A-2" },
	{ { &second, &gpu }, .outcome = "card0 HDMI-A-2" },
	{ { &gpu, &dark, &panel }, .outcome = "card2 DSI-1" },
	{ { &dark, &composite }, .outcome = "card1 Composite-1" },
	{ { &composite, &second }, .outcome = "card1 HDMI-A-2" },
	{ { &second, &composite }, .outcome = "card0 HDMI-A-2" },
	{ { &modeless, &composite }, .outcome = "card1 Composite-1" },
	{ { &locked, &panel }, .outcome = "card1 DSI-1" },
	{ { &both, &panel }, .outcome = "card0 HDMI-A-1" },
	{ { &both, &panel }, "card0 HDMI-A-2", .wanted.name = "hdmi-a-2" },
	{ { &both, &panel }, "card1 DSI-1", .wanted.device = "card1" },
	{ { &both, &composite }, "card1 Composite-1", .wanted.name = "Composite-1" },

	{ { NULL }, "no display device; on a Raspberry Pi", .code = VITR_ERROR_NO_DISPLAY },
	{ { &gpu }, "dtoverlay=vc4-kms-v3d", .code = VITR_ERROR_NO_DISPLAY },
	{ { NULL }, "an fbdev driver", VITR_ERROR_NO_DISPLAY, .has_fbdev = true },
	{ { &gpu, &locked }, "card1: permission denied", .code = VITR_ERROR_NO_DISPLAY },
	{ { &dark, &locked }, "card1: permission denied", .code = VITR_ERROR_NO_DISPLAY },
	{ { &locked, &panel },
	  "card0: permission denied",
	  VITR_ERROR_NO_DISPLAY,
	  .wanted.device = "card0" },
	{ { &dark }, "HDMI-A-1, HDMI-A-2: no display is connected", .code = VITR_ERROR_NO_DISPLAY },
	{ { &locked, &dark }, "video=HDMI-A-2:", VITR_ERROR_NO_DISPLAY, .wanted.name = "HDMI-A-2" },
	{ { &second },
	  "DP-1: no such connector; choose from HDMI-A-1 (disconnected), HDMI-A-2 "
	  "(connected)",
	  VITR_ERROR_INPUT,
	  .wanted.name = "DP-1" },
	{ { &gpu, &both, &panel },
	  "card0: not a display device; choose from card1, card2",
	  VITR_ERROR_INPUT,
	  .wanted.device = "card0" },
	{ { &panel },
	  "card7: not a display device; choose from card0",
	  VITR_ERROR_INPUT,
	  .wanted.device = "card7" },
};

START_TEST(the_right_output_is_chosen_or_the_cause_is_named)
{
	const example *given = &examples[_i];
	vitr_device_info devices[3];
	size_t count = 0;
	for (; count < 3 && given->devices[count]; count++) {
		devices[count] = *given->devices[count];
		snprintf(devices[count].path, sizeof(devices[count].path), "card%zu", count);
	}

	const vitr_machine machine = { devices, count, .has_fbdev = given->has_fbdev };
	vitr_error result = { .code = VITR_OK };
	vitr_choice choice;
	if (vitr_choose_output(&machine, &given->wanted, &choice, &result))
		snprintf(result.message, sizeof(result.message), "%s %s",
			 devices[choice.device].path,
			 devices[choice.device].connectors[choice.connector].name);
	assert_contains(result.message, given->outcome);
	ck_assert_int_eq(result.code, given->code);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("choice", &tests);
	tcase_add_loop_test(tests, the_right_output_is_chosen_or_the_cause_is_named, 0,
			    VITR_COUNT(examples));
	return suite;
}
