/* All that moves does so as evenly at any age, of the machine or of the program. */
#include <math.h>

#include "data/hub.h"
#include "support/player.h"
#include "support/samples.h"
#include "support/suite.h"

enum { WIDTH = 192, HEIGHT = 108, FRAMES = 16 };
#define PERIOD_NS (VITR_NS_PER_S / 60)
#define DAY_NS (86400 * VITR_NS_PER_S)

/* Where 32 bits of milliseconds run out, signed and unsigned, and where they do so after a year. */
static const int64_t edges_ns[] = { VITR_NS_PER_MS << 31, VITR_NS_PER_MS << 32,
				    VITR_NS_PER_MS << 35 };

static void hear(void *user, const char *message)
{
	(void)user;
	ck_abort_msg("%s", message);
}

static void next_frame(void)
{
	if (!player_next_frame(vitr_now_ns() + 10 * VITR_NS_PER_S))
		ck_abort_msg("it has stopped, on day %d", (int)(vitr_now_ns() / DAY_NS));
}

static void start(const char *yaml, int64_t uptime_ns)
{
	enter_player_folder();
	write_samples();
	sim_move_to(uptime_ns);
	save_text("screen.yaml", "%s", yaml);
	ck_assert(player_open(&(player_desc){ WIDTH, HEIGHT, .hear = hear }));
	ck_assert(vitr_kiosk_settle(kiosk, 0, NULL));
	vitr_kiosk_play(kiosk);
}

/* Has `check` cross each edge as the machine's clock does, and then as the program's does. */
static void grow_old(void (*check)(void), int64_t lead_ns)
{
	int64_t born_ns = vitr_now_ns();
	for (size_t i = 0; i < 2 * VITR_COUNT(edges_ns); i++) {
		int64_t edge_ns = edges_ns[i / 2] + (i % 2 ? born_ns : 0);
		if (edge_ns < vitr_now_ns())
			continue;
		sim_move_to(edge_ns - lead_ns);
		check();
		ck_assert_int_gt(vitr_now_ns(), edge_ns);
	}
	player_close();
	sim_rewind();
}

static double next_change(void)
{
	static uint8_t pictures[2][4 * WIDTH * HEIGHT];
	next_frame();
	memcpy(pictures[0], pictures[1], sizeof(pictures[0]));
	ck_assert(vitr_output_read_pixels(output, pictures[1], NULL));
	double sum = 0;
	for (size_t i = 0; i < sizeof(pictures[0]); i++)
		sum += abs(pictures[0][i] - pictures[1][i]);
	return sum;
}

/* Each frame comes on time, and neither stalls nor jumps. Edges cross pixels only now and then. */
static void assert_even_motion(void)
{
	double changes[FRAMES], mean = 0;
	next_change();
	next_change();
	for (int i = 0; i < FRAMES; i++) {
		int64_t last_ns = vitr_now_ns();
		changes[i] = next_change();
		mean += changes[i] / FRAMES;
		ck_assert_double_eq_tol((double)(vitr_now_ns() - last_ns),
					(double)VITR_NS_PER_S / 60, 1e6);
	}
	for (int i = 0; i < FRAMES; i++)
		ck_assert_msg(changes[i] > mean / 5 && changes[i] < 3 * mean,
			      "on day %d, frame %d changes by %.0f, and the mean is %.0f",
			      (int)(vitr_now_ns() / DAY_NS), i, changes[i], mean);
}

#define ALONE(widget) "pages: [{ widgets: [" widget "] }]"
#define MODEL(keys) \
	ALONE("{ type: model, file: plant.gltf, shadow: false, eye: [0.5, 0.5, 4], " keys " }")

static const char *const motions[] = {
	ALONE("{ type: ticker, text: oooo oooo oooo, speed: 200 }"),
	MODEL("animation: Rise, variant: Night"),
	MODEL("nodes: { Valve: { spin: 20, axis: z } }"),
	MODEL("nodes: { Pump: { particles: { preset: flow, size: 0.2, color: red,"
	      " path: [[-1, -0.5, 0], [2, -0.5, 0]] } } }"),
};

START_TEST(motion_is_even)
{
	start(motions[_i], 0);
	grow_old(assert_even_motion, FRAMES / 2 * PERIOD_NS);
}
END_TEST

static int64_t next_turn_ns(void)
{
	char page = *vitr_kiosk_get_status(kiosk).page;
	while (*vitr_kiosk_get_status(kiosk).page == page)
		next_frame();
	return vitr_now_ns();
}

static void assert_punctual_turns(void)
{
	next_turn_ns(); /* that the leap made overdue */
	int64_t last_ns = next_turn_ns();
	for (int i = 0; i < 4; i++) {
		int64_t turned_ns = next_turn_ns();
		ck_assert_double_eq_tol((double)(turned_ns - last_ns), 1e9, 2e7);
		last_ns = turned_ns;
	}
}

/* The machine may also be old when the program starts. */
START_TEST(pages_turn_on_time)
{
	start("turn_every: 1s\ntransition: none\npages: [{ title: a }, { title: b }]",
	      (const int64_t[]){ 0, 50, 366 }[_i] * DAY_NS);
	grow_old(assert_punctual_turns, 5 * VITR_NS_PER_S / 2);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("ages", &tests);
	tcase_add_loop_test(tests, motion_is_even, 0, VITR_COUNT(motions));
	tcase_add_loop_test(tests, pages_turn_on_time, 0, 3);
	return suite;
}
