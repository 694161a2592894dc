/* parts.gltf has a red Valve at x = -2 and a green Pump at x = 2, seen at 40 pixels to the unit. */
#include "screen/widgets/model.h"

#include <stdio.h>
#include <vitrine/loop.h>

#include "widgets/stand.h"

#define RED vitr_rgb(0xff0000)
#define GREEN vitr_rgb(0x00ff00)
#define BLUE vitr_rgb(0x0000ff)

static const char *with(const char *keys)
{
	static char yaml[1500];
	snprintf(
		yaml, sizeof(yaml),
		"{ type: model, file: '%s', card: false, camera: Front, tonemap: none, shadow: false, %s }",
		source_path("tests/widgets/parts.gltf"), keys);
	return yaml;
}

static void stand_loaded(const char *keys)
{
	stand("%s", with(keys));
	ck_assert_int_gt(count_color(look(), theme.track), 100); /* the ring of its progress */
	while (((vitr_model_widget *)widget)->load)
		assert_ok(vitr_loop_dispatch(vitr_renderer_get_loop(renderer), -1, &last_error));
	ck_assert_int_gt(frames_asked, 0);
	describe();
}

/* In the model's units. */
#define assert_part(color, centre_x, centre_y, across, up) \
	do { \
		vitr_rect box_ = box_of(look(), color, false); \
		ck_assert_double_eq_tol(vitr_middle_x(box_), 160 + 40 * (centre_x), 1.1); \
		ck_assert_double_eq_tol(vitr_middle_y(box_), 100 - 40 * (centre_y), 1.1); \
		ck_assert_double_eq_tol(box_.width, 40 * (across), 2.1); \
		ck_assert_double_eq_tol(box_.height, 40 * (up), 2.1); \
	} while (0)

START_TEST(nodes_follow_the_data_and_show_doubt)
{
	feed("{\"c\": \"green\", \"x\": 1, \"rpm\": 0, \"lift\": 0, \"on\": true}");
	stand_loaded(
		"nodes: { Valve: { color: '{{ d.c }}', translate: ['{{ d.x }}', 0, 0], morphs: { Lift: '{{ d.lift }}' } },"
		" Pump: { visible: '{{ d.on }}', scale: 2, spin: '{{ d.rpm }}', axis: z } }");
	assert_part(theme.good, -1, 0, 1, 0.5);
	assert_part(GREEN, 2, 0, 2, 1);
	ck_assert(isinf(due));

	feed("{\"c\": [0, 0, 255], \"x\": 1, \"rpm\": 15, \"lift\": 0.5, \"on\": \"on\"}");
	set_time(1);
	assert_part(BLUE, -1, 0.5, 1, 0.5);
	assert_part(GREEN, 2, 0, 1, 2);
	ck_assert_double_eq(due, 1);

	feed_stale("{\"c\": [0, 0, 255], \"x\": 1, \"rpm\": 15, \"lift\": 0.5, \"on\": \"off\"}");
	picture image = look();
	ck_assert(count_color(image, BLUE) == 0 && count_color(image, GREEN) == 0 && isinf(due));
	pixel pump = pixel_at(image, 240, 130);
	ck_assert(pump.r > 60 && abs(pump.r - pump.g) < 30);

	/* With no position it stays where it was, and its neighbour is not in doubt. */
	feed("{\"c\": \"green\", \"rpm\": 0, \"lift\": 0.5, \"on\": true}");
	image = look();
	ck_assert(count_color(image, theme.good) == 0 &&
		  !is_color(image, 104, 80, theme.background));
	assert_part(GREEN, 2, 0, 1, 2);
	feed("{\"c\": \"transparent\", \"x\": 0, \"rpm\": 0, \"lift\": 0, \"on\": false}");
	assert_part(RED, -2, 0, 1, 0.5);
	ck_assert_int_eq(count_color(look(), GREEN), 0);
	ck_assert_str_eq(warnings, "");
}
END_TEST

START_TEST(clips_variants_and_easing_follow_the_data)
{
	feed("{\"look\": \"none\", \"clip\": \"none\", \"speed\": 1, \"y\": 0}");
	stand_loaded(
		"variant: '{{ d.look }}', animation: '{{ d.clip }}', speed: '{{ d.speed }}', ease: 2s, nodes: { Valve: { translate: '{{ d.y }}' } }");
	ck_assert(isinf(due));
	feed("{\"look\": \"Night\", \"clip\": \"Rise\", \"speed\": 0.5, \"y\": -2}");
	set_time(1);
	assert_part(BLUE, 2, 0.5, 1, 0.5);
	assert_part(RED, -2, -1, 1, 0.5);
	feed("{\"look\": \"Night\", \"clip\": \"Rise\", \"speed\": 0, \"y\": -2}");
	set_time(5);
	assert_part(BLUE, 2, 0.5, 1, 0.5);
	ck_assert(isinf(due) && !widget->missing);
	feed("{\"look\": \"Day\", \"clip\": \"Rise\", \"speed\": 0, \"y\": -2}");
	describe();
	ck_assert(widget->missing);
	assert_contains(warnings, "Night");

	feed("0.75");
	stand_loaded("animation: Rise, position: '{{ d }}'");
	assert_part(GREEN, 2, 1.5, 1, 0.5);
	ck_assert(isinf(due));
	feed_stale("0.75");
	ck_assert_int_eq(count_color(look(), GREEN), 0);
	feed("\"jammed\"");
	ck_assert(count_color(look(), GREEN) == 0 && widget->missing);

	/* With no position it rests, which must not pass for 0. */
	feed(NULL);
	stand_loaded("animation: Rise, position: '{{ d }}'");
	ck_assert_int_eq(count_color(look(), GREEN), 0);
	feed("0");
	assert_part(GREEN, 2, 0, 1, 0.5);
}
END_TEST

START_TEST(taps_find_nodes_and_drags_orbit)
{
	stand_loaded("nodes: { Valve: { on_tap: go } }");
	ck_assert_int_eq(touch(VITR_EVENT_TAP, .x = 240, .y = 100), VITR_IGNORED);
	ck_assert_int_eq(touch(VITR_EVENT_TAP, .x = 80, .y = 130), VITR_IGNORED);
	ck_assert_int_eq(touch(VITR_EVENT_TAP, .x = 80, .y = 100), VITR_TAKEN);
	ck_assert_str_eq(sent, "\"Valve\"");

	/* The shorter side is half a turn, so this is 60 degrees. */
	ck_assert_int_eq(touch(VITR_EVENT_DOWN, .x = 10), VITR_CAPTURED);
	ck_assert_int_eq(touch(VITR_EVENT_DRAG, .dx = HEIGHT / 3.0), VITR_CAPTURED);
	touch(VITR_EVENT_UP, .x = 77);
	ck_assert_double_eq_tol(box_of(look(), RED, false).width, 20, 2.1);
	vitr_widget_reset(widget);
	set_time(5);
	assert_part(RED, -2, 0, 1, 0.5);
	ck_assert(isinf(due));

	/* Two labels for one place. */
	stand_loaded(
		"nodes: { Valve: { label: First, on_tap: go }, Pump: { label: Second, translate: [-4, 0, 0] } }");
	const vitr_bound_node *nodes = ((vitr_model_widget *)widget)->nodes;
	vitr_rect a = nodes[0].box, b = nodes[1].box;
	ck_assert(fabsf(nodes[1].anchor_x - 80) < 1 && fabsf(nodes[1].anchor_y - 100) < 1);
	ck_assert(a.width > 0 && b.width > 0 && a.x >= 0 && b.x >= 0);
	ck_assert(a.y + a.height < b.y || a.x + a.width < b.x);
	ck_assert_int_eq(touch(VITR_EVENT_TAP, .x = a.x + 2, .y = a.y + 2), VITR_TAKEN);
}
END_TEST

START_TEST(labels_cover_neither_the_model_nor_each_other)
{
	const vitr_rect cells[] = { { 0, 0, WIDTH, HEIGHT },
				    { 0, 0, WIDTH, 90 },
				    { 0, 0, 200, 200 } };
	host.still = true;
	host.scale = 0.6F;
	for (size_t i = 0; i < VITR_COUNT(cells); i++) {
		cell = cells[i];
		stand("{ type: model, file: '%s', card: false, shadow: false, nodes: "
		      "{ Valve: { label: Inlet valve }, Pump: { label: Feed pump }, "
		      "Front: { label: \"{{ 'Hot' if false }}\" } } }",
		      source_path("tests/widgets/parts.gltf"));
		describe();
		vitr_model_widget *m = (vitr_model_widget *)widget;
		const vitr_rect all[] = { m->nodes[0].box, m->nodes[1].box,
					  vitr_model_view_extent(m, cell) };
		for (size_t k = 0; k < VITR_COUNT(all); k++) {
			vitr_rect a = all[k], b = all[(k + 1) % VITR_COUNT(all)];
			ck_assert(a.width > 40 && a.x >= 0 && a.x + a.width <= cell.width &&
				  a.y >= 0 && a.y + a.height <= cell.height);
			ck_assert(a.x + a.width <= b.x || b.x + b.width <= a.x ||
				  a.y + a.height <= b.y || b.y + b.height <= a.y);
		}
		ck_assert_float_eq(m->nodes[2].box.width, 0);
	}
}
END_TEST

START_TEST(one_made_for_a_still_picture_loads_when_the_screen_plays)
{
	host.still = true;
	stand("%s", with("orbit: false"));
	host.still = false;
	assert_part(GREEN, 2, 0, 1, 0.5);
}
END_TEST

START_TEST(a_check_suggests_the_name_that_was_meant)
{
	assert_contains(load_widget(with("nodes: { valv: { color: red } }")),
			"the model has no node 'valv'; did you mean 'Valve'?");
	assert_contains(load_widget(with("nodes: { Chimney: { color: red } }")),
			"it has Valve, Pump, Front");
	assert_contains(load_widget(with("nodes: { Valve: { morphs: { Lifts: 1 } } }")),
			"did you mean 'Lift'?");
	assert_contains(load_widget(with("animation: rise")), "did you mean 'Rise'?");
	assert_contains(load_widget(with("variant: Nigt")), "did you mean 'Night'?");
	assert_contains(load_widget(with("nodes: { Valve: { rotate: [1, 2] } }")), "[x, y, z]");
	assert_contains(load_widget("{ type: model, file: screen.yaml, animation: 0 }"),
			"screen.yaml:1:");
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = stand_suite("model", &tests);
	tcase_add_test(tests, nodes_follow_the_data_and_show_doubt);
	tcase_add_test(tests, clips_variants_and_easing_follow_the_data);
	tcase_add_test(tests, taps_find_nodes_and_drags_orbit);
	tcase_add_test(tests, a_check_suggests_the_name_that_was_meant);
	tcase_add_test(tests, one_made_for_a_still_picture_loads_when_the_screen_plays);
	tcase_add_test(tests, labels_cover_neither_the_model_nor_each_other);
	return suite;
}
