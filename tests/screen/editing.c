/* Saving the file, or one that it names, while it is on show. */
#include <dlfcn.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>
#include <vitrine/loading.h>

#include "rig.h"

#define SCREEN(title, colour) \
	"data: { runs: { command: [sh, -c, 'echo >>runs; echo 7'], every: 1h } }\n" \
	"variables: { n: 0, colour: " colour " }\n" \
	"pages:\n" \
	"  - { title: A, widgets: [{ type: button, on_tap: { set: { n: 5 }, page: next } }] }\n" \
	"  - { title: " title ", widgets: [{ type: chart, value: '{{ runs }}' }] }\n"
#define SVG(colour) \
	"<svg xmlns='http://www.w3.org/2000/svg' width='16' height='9'>" \
	"<rect width='16' height='9' fill='" colour "'/></svg>"
#define await_page(name) await(strcmp(status().page, name) == 0)

START_TEST(an_edit_keeps_the_page_the_variables_and_the_values)
{
	open_screen_as(VITR_KIOSK_LIVE, SCREEN("B", "red"));
	await(strcmp(evaluate("{{ runs }}", NULL), "7") == 0);
	tap_widget(0);
	put_file("screen.yaml", SCREEN("Better", "blue"));
	await_page("Better");
	assert_value("{{ n }} {{ colour }} {{ runs }}", "5 blue 7");
	struct stat runs;
	ck_assert(stat("runs", &runs) == 0 && runs.st_size == 1);
}
END_TEST

START_TEST(a_broken_edit_leaves_the_last_good_screen)
{
	open_screen_as(VITR_KIOSK_LIVE, SCREEN("B", "red"));
	const char *const broken[][2] = {
		{ "pages:\n  - titel: A\n", "screen.yaml:2:5: " },
		{ "", "screen.yaml" },
		{ "pages: !include later/pages.yaml\n", "later/pages.yaml" },
	};
	for (size_t i = 0; i < VITR_COUNT(broken); i++) {
		*faults = '\0';
		put_file("screen.yaml", broken[i][0]);
		await(*faults);
		assert_contains(faults, broken[i][1]);
		assert_contains(status().fault, broken[i][1]);
		assert_contains(status().message, "The edit was not taken");
		assert_page("A");
	}
	tap_widget(0);
	assert_page("B");
	mkdir("later", 0700);
	put_file("later/pages.yaml", "- title: Mended\n");
	await_page("Mended");
	ck_assert(!status().fault && !status().message);
}
END_TEST

START_TEST(every_way_of_saving_is_noticed)
{
	mkdir("one", 0700);
	mkdir("two", 0700);
	put_file("one/page.yaml", "title: !secret name\n");
	put_file("two/page.yaml", "title: Deployed\n");
	put_file("secrets.yaml", "name: First\n");
	ck_assert_int_eq(symlink("one", "current"), 0);
	open_screen_as(VITR_KIOSK_LIVE, "pages: [!include current/page.yaml]\n");
	put_file("secrets.new", "name: Renamed\n");
	rename("secrets.new", "secrets.yaml");
	await_page("Renamed");
	rename("one/page.yaml", "one/page.yaml~");
	put_file("one/page.yaml", "title: Backed up\n");
	await_page("Backed up");
	ck_assert(symlink("two", "next") == 0 && rename("next", "current") == 0);
	await_page("Deployed");
	put_file("two/page.yaml", "title: Again\n");
	await_page("Again");
}
END_TEST

static bool middle_is(int channel)
{
	static uint8_t pixels[HEIGHT][WIDTH][4];
	const uint8_t *middle = pixels[HEIGHT / 2][WIDTH / 2];
	return vitr_output_read_pixels(kiosk->output, pixels[0][0], NULL) &&
	       middle[channel] == 255 && middle[1] == 0;
}

START_TEST(a_saved_picture_is_shown_unless_it_is_damaged)
{
	put_file("logo.svg", SVG("red"));
	open_screen_as(VITR_KIOSK_LIVE,
		       "pages: [{ widgets: [{ type: image, file: logo.svg }] }]\n");
	vitr_kiosk_play(kiosk);
	await(middle_is(0));
	const vitr_edition *before = kiosk->edition;
	put_file("logo.svg", SVG("blue"));
	await(middle_is(2));
	ck_assert_ptr_eq(kiosk->edition, before);
	put_file("logo.svg", "<svg");
	await(status().fault);
	assert_contains(faults, "screen.yaml:1:42: ");
	ck_assert(middle_is(2));
}
END_TEST

static atomic_int models_read;
static atomic_bool model_is_slow;

/* In front of the library's, so that a model takes as long to read as the test likes. */
bool vitr_model_check_with(const vitr_load_desc *desc, vitr_report_fn *fault, vitr_report_fn *warn)
{
	for (models_read++; model_is_slow;)
		usleep(1000);
	return ((__typeof__(&vitr_model_check_with))dlsym(RTLD_NEXT, __func__))(desc, fault, warn);
}

#define POINT(buffer) \
	"{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0]}], \"nodes\": [{\"mesh\": 0}]," \
	"\"meshes\": [{\"primitives\": [{\"mode\": 0, \"attributes\": {\"POSITION\": 0}}]}]," \
	"\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": 1," \
	"\"type\": \"VEC3\", \"min\": [0, 0, 0], \"max\": [0, 0, 0]}]," \
	"\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 12}]," \
	"\"buffers\": [{\"byteLength\": 12, \"uri\": \"" buffer "\"}]}"
#define ZEROS "data:application/octet-stream;base64,AAAAAAAAAAAAAAAA"
#define WITH_MODEL(title) \
	"pages: [{ title: " title " }, { widgets: [{ type: model, file: m.gltf }] }]\n"

START_TEST(pages_turn_while_an_edit_is_read_and_no_later_save_is_lost)
{
	put_file("m.gltf", POINT(ZEROS));
	open_screen_as(VITR_KIOSK_LIVE,
		       "turn_every: 1s\ntransition: none\npages: [{ title: A }, { title: B }]\n");
	model_is_slow = true;
	put_file("screen.yaml", WITH_MODEL("Second"));
	await(models_read == 1);
	put_file("screen.yaml", WITH_MODEL("Third"));
	for (int turn = 0; turn < 6; turn++) {
		ck_assert(vitr_renderer_dispatch(gpu, 30, NULL));
		ck_assert_int_eq(pass(1), 1);
		assert_page(turn % 2 ? "A" : "B");
	}
	model_is_slow = false;
	await_page("Third");
	ck_assert_int_eq(models_read, 1);
}
END_TEST

static void note_fault(void *user, const char *message)
{
	snprintf(user, sizeof(faults), "%s", message);
}

START_TEST(a_model_that_would_not_load_is_a_broken_edit)
{
	put_file("m.gltf", POINT(ZEROS));
	open_screen_as(VITR_KIOSK_LIVE, WITH_MODEL("A"));
	put_file("m.gltf", POINT("forgotten.bin"));
	await(status().fault);
	assert_contains(status().fault, "screen.yaml:1:56: m.gltf");
	ck_assert_uint_eq(status().edition, 1);
	*faults = '\0';
	ck_assert(!vitr_kiosk_check("screen.yaml", note_fault, faults));
	assert_contains(faults, "forgotten.bin");
	put_file("m.gltf", POINT(ZEROS));
	await(!status().fault);
}
END_TEST

START_TEST(a_model_follows_its_buffers_and_images)
{
	put_file("m.gltf", POINT("far%20point.bin\"}], \"images\": [{\"uri\": \"skin.png"));
	put_file("far point.bin", "AAAAAAAAAAAA");
	open_screen_as(VITR_KIOSK_LIVE, WITH_MODEL("A"));
	put_file("far point.bin", "BBBBBBBBBBBB");
	await(status().edition == 2);
	put_file("far point.bin", "short");
	await(status().fault);
	assert_contains(status().fault, "m.gltf: buffers[0]: its data is cut short");
	ck_assert_uint_eq(status().edition, 2);
	put_file("far point.bin", "CCCCCCCCCCCC");
	await(!status().fault);
	uint64_t edition = status().edition;
	put_file("skin.png", "that no material uses");
	await(status().edition > edition);
}
END_TEST

START_TEST(a_check_finds_a_misspelt_icon)
{
	const char *const cases[][2] = {
		{ "pages: [{ widgets: [{ type: icon, icon: termostat }] }]",
		  "1:41: unknown icon \"termostat\"; did you mean \"thermostat\"?" },
		{ "pages: [{}]\nalerts: [{ if: true, title: A, icon: no-such-thing }]",
		  "2:38: unknown icon \"no-such-thing\"; it needs" },
		{ "pages: [{ widgets: [{ type: icon, icon: 'mdi:lock-open' }, { type: icon, icon: 🚲 }] }]",
		  "" },
	};
	for (size_t i = 0; i < VITR_COUNT(cases); i++) {
		put_file("screen.yaml", cases[i][0]);
		ck_assert(vitr_kiosk_check("screen.yaml", note_fault, faults) == !*cases[i][1]);
		assert_contains(faults, cases[i][1]);
	}
}
END_TEST

START_TEST(taking_a_zone_out_returns_to_the_machines)
{
	set_wall("2025-06-02T12:00:00Z");
	open_screen(
		"time_zone: Asia/Kolkata\npages: [{ title: '{{ now.hour }}:{{ now.minute }}' }]\n");
	assert_page("17:30");
	put_file("screen.yaml", "pages: [{ title: '{{ now.hour }}' }]\n");
	ck_assert(vitr_kiosk_reload(kiosk));
	assert_page("12");
}
END_TEST

Suite *test_suite(void)
{
	const TTest *const tests[] = {
		an_edit_keeps_the_page_the_variables_and_the_values,
		a_broken_edit_leaves_the_last_good_screen,
		every_way_of_saving_is_noticed,
		a_saved_picture_is_shown_unless_it_is_damaged,
		pages_turn_while_an_edit_is_read_and_no_later_save_is_lost,
		a_model_that_would_not_load_is_a_broken_edit,
		a_model_follows_its_buffers_and_images,
		a_check_finds_a_misspelt_icon,
		taking_a_zone_out_returns_to_the_machines,
	};
	return rig_suite("editing", tests, VITR_COUNT(tests));
}
