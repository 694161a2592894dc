#include "faults/kiosk.h"

#include <math.h>
#include <stdio.h>

vitr_output *output;
int warnings;
char last_warning[512];

fake_head connected(uint32_t type)
{
	return (fake_head){ type, DRM_MODE_CONNECTED, .modes = { { WIDTH, HEIGHT, 60, true } } };
}

fake_head unplugged(uint32_t type)
{
	fake_head head = connected(type);
	head.connection = DRM_MODE_DISCONNECTED;
	return head;
}

fake_card vc4_card(void)
{
	return (fake_card){
		.driver = "vc4",
		.heads = { connected(DRM_MODE_CONNECTOR_HDMIA),
			   unplugged(DRM_MODE_CONNECTOR_HDMIA) },
		.scales = true,
		.tiles = true,
	};
}

fake_machine machine_with(fake_card card)
{
	return (fake_machine){ .cards = { card } };
}

static void note_warning(void *user, const char *message)
{
	(void)user;
	warnings++;
	snprintf(last_warning, sizeof(last_warning), "%s", message);
}

void set_ground(int color)
{
	vitr_look look = plain_look();
	look.environment = VITR_ENVIRONMENT_NONE;
	for (int i = 0; i < 3; i++)
		look.background_color[i] = (float)(color >> (16 - 8 * i) & 255) / 255;
	look.background_color[3] = 1;
	set_look(look);
}

bool try_to_open(vitr_output_desc desc)
{
	warnings = 0;
	last_warning[0] = '\0';
	renderer = vitr_renderer_create(
		&(vitr_renderer_desc){ desc, VITR_QUALITY_LOW, .warn = note_warning }, &last_error);
	if (!renderer)
		return false;
	output = vitr_renderer_get_output(renderer);
	scene = vitr_scene_create(renderer, &last_error);
	assert_ok(scene);
	set_ground(GROUND);
	return true;
}

void start(fake_machine setup, vitr_output_desc desc)
{
	fake_boot(&setup);
	assert_ok(try_to_open(desc));
	add_node(mesh_of(square()), paint(1, 0, 0), placed(-8, 8, 0, 8));
	look_straight();
	assert_ok(vitr_output_show_scene(output, scene, &last_error));
}

void stop(void)
{
	close_renderer();
	fake_shut_down();
}

Suite *kiosk_suite(const char *name, TCase **tests)
{
	/* For pictures this small, llvmpipe's threads and optimizer cost more than they save. */
	setenv("GALLIVM_PERF", "nopt", 0);
	setenv("LP_NUM_THREADS", "0", 0);
	Suite *suite = suite_with_case(name, tests);
	tcase_add_checked_fixture(*tests, NULL, stop);
	return suite;
}

int run_for(double seconds)
{
	int64_t end_ns = machine.now_ns + llround(seconds * VITR_NS_PER_S);
	int dispatches = 0;
	for (int at_once = 0; machine.now_ns < end_ns; dispatches++) {
		int64_t before_ns = machine.now_ns;
		int64_t left_ms = (end_ns - before_ns + VITR_NS_PER_MS - 1) / VITR_NS_PER_MS;
		/* The frame that a failed call spoils may be reported. */
		if (!vitr_renderer_dispatch(renderer, (int)VITR_MIN(left_ms, INT32_MAX),
					    &last_error) &&
		    !machine.failed_name)
			ck_abort_msg("dispatch: %s", last_error.message);
		at_once = machine.now_ns == before_ns ? at_once + 1 : 0;
		if (at_once > 100)
			ck_abort_msg("the loop spins (failed call: %d)", machine.failing_call);
	}
	return dispatches;
}

void assert_card_within(int card, int head, int left, int top, int right, int bottom)
{
	fake_mode mode = fake_current_mode(card, head);
	ck_assert_msg(mode.width > 0, "the screen is dark; last warning: %s", last_warning);
	int x = (left + right) / 2, y = (top + bottom) / 2, slack = mode.width > 2048;
	assert_color(fake_pixel(card, head, left, top), MARK);
	assert_color(fake_pixel(card, head, x - 1 - slack, y - 1 - slack), MARK);
	assert_color(fake_pixel(card, head, x + slack, top), GROUND);
	assert_color(fake_pixel(card, head, left, y + slack), GROUND);
	assert_color(fake_pixel(card, head, right - 1, bottom - 1), GROUND);
	if (left > 0)
		assert_color(fake_pixel(card, head, left - 1, top), GROUND);
	if (top > 0)
		assert_color(fake_pixel(card, head, left, top - 1), GROUND);
}

void assert_card(int card, int head)
{
	fake_mode mode = fake_current_mode(card, head);
	assert_card_within(card, head, 0, 0, mode.width, mode.height);
}

void assert_mode(int card, int head, int width, int height, int hz)
{
	fake_mode mode = fake_current_mode(card, head);
	ck_assert_msg(mode.width == width && mode.height == height && mode.hz == hz,
		      "the mode is %dx%d@%d, not %dx%d@%d", mode.width, mode.height, mode.hz, width,
		      height, hz);
}
