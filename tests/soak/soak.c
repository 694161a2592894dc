/*
 * A million frames of a busy screen, or VITRINE_SOAK_FRAMES. The machine is over a year old, and 32
 * bits of its milliseconds wrap halfway through.
 */
#include <poll.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>
#include <unistr.h>

#include "data/hub.h"
#include "data/servers.h"
#include "soak/holdings.h"
#include "support/player.h"
#include "support/random.h"
#include "support/samples.h"
#include "support/suite.h"

#define PERIOD_NS (VITR_NS_PER_S / 60)

/* In steps of a frame's time. They share no factor, so that each meets the others in every phase.
 */
enum {
	NEWS_EVERY = 31,
	ORDER_EVERY = 701,
	BROWSE_EVERY = 1009,
	EDIT_EVERY = 2503,
	RESTART_EVERY = 5003,
	COUNT_EVERY = 499,
	LONGEST_STILL = 600,
};
enum { WIDTH = 160, HEIGHT = 90, TENTHS = 10, FEWEST_TO_JUDGE = 100000 };

/* The ticker is on every page, so that nearly every step makes a frame. */
#define TICKER "    - { type: ticker, text: '{{ news.text | default(\"none\") }}', speed: 300 }\n"
static const char screen[] =
	"theme: { zoom: 2, accent: '#%06x' }\nturn_every: 4s\ntransition: %s\n"
	"fleet: { url: '%s', id: soak }\n"
	"data:\n"
	"  news: { mqtt: { url: '%s', topic: news }, stale_after: 10s }\n"
	"  orders: { file: orders.csv }\n"
	"  web: { http: 'http://127.0.0.1:%d/plant.json', every: %ds }\n"
	"  job: { command: [echo, 7], every: 50s }\n"
	"  pi: { system: true }\n"
	"alerts:\n"
	"  - if: '{{ news.level > 97 }}'\n    title: '{{ news.word }}'\n    widgets:\n" TICKER
	"pages:\n"
	"  - title: '{{ news.word }}'\n    widgets:\n" TICKER
	"    - { type: gauge, value: '{{ news.level }}' }\n"
	"    - { type: chart, value: '{{ news.level }}', window: 1min }\n"
	"  - widgets:\n" TICKER
	"    - { type: text, repeat: '{{ news.text.split() }}', text: '{{ item }}' }\n"
	"  - widgets:\n" TICKER "    - { type: table, rows: '{{ orders }}' }\n"
	"    - { type: stat, value: '{{ web.temp + job + pi.cpu }}' }\n"
	"    - { type: clock }\n"
	"  - widgets:\n" TICKER "    - { type: slideshow, folder: slides, every: 3s }\n"
	"    - { type: qr, text: '{{ news.word }}' }\n"
	"  - duration: 2s\n    widgets:\n" TICKER
	"    - { type: model, file: plant.gltf, animation: Rise, variant: Night, shadow: false,\n"
	"        nodes: { Valve: { label: '{{ news.word }}', particles: sparks } } }\n"
	"%s";

static broker mosquitto;
static int web_port;
static uint64_t seed = 1;
static struct {
	long edits, restarts, reconnections, turns, still_steps;
	bool is_cut_off;
} tally;

static void hear(void *user, const char *message)
{
	(void)user;
	if (getenv("VITRINE_SOAK_LOG"))
		printf("%s\n", message);
	if (strstr(message, "memory") || strstr(message, "GL error"))
		ck_abort_msg("%s", message);
}

/* Every fourth is broken. Each changes a source, which must then be made anew. */
static void edit(void)
{
	long n = tally.edits++;
	save_text("screen.yaml", screen, (unsigned)(random_bits(&seed) & 0xffffff),
		  n % 2 ? "fade" : "slide", mosquitto.url, mosquitto.url, web_port,
		  20 + (int)(n % 7), n % 4 == 3 ? "  - { widgets: [{ type: guage }] }\n" : "");
}

/* Letters at random, so that no cache of glyphs or of lines is ever done filling. */
static char *add_word(char *end)
{
	static const ucs4_t scripts[][2] = {
		{ 'a', 26 },   { 0x430, 32 }, { 0x3b1, 17 },	 { 0x628, 19 },	    { 0x5d0, 27 },
		{ 0x915, 37 }, { 0xe01, 46 }, { 0xac00, 11172 }, { 0x4e00, 20000 }, { 0x1f600, 64 },
	};
	const ucs4_t *script = scripts[random_bits(&seed) % VITR_COUNT(scripts)];
	for (int i = 0; i < 4; i++)
		end += u8_uctomb((uint8_t *)end,
				 script[0] + (ucs4_t)(random_bits(&seed) % script[1]), 4);
	return end;
}

static void send_news(void)
{
	char json[256], *end = json;
	end += sprintf(end, "{\"level\": %u, \"word\": \"", (unsigned)(random_bits(&seed) % 100));
	end = stpcpy(add_word(end), "\", \"text\": \"");
	for (uint64_t words = 1 + random_bits(&seed) % 3; words > 0; words--)
		end = stpcpy(add_word(end), " ");
	stpcpy(end, "\"}");
	broker_send(&mosquitto, "news", json, false);
}

static void give_an_order(long n)
{
	static const char *const orders[] = {
		"page=next",	  "brightness=80",
		"brightness=100", "message={\"text\": \"Hello\", \"duration\": 2}",
		"page=back",	  "nonsense"
	};
	broker_send(&mosquitto, "vitrine/soak/command", orders[n % (long)VITR_COUNT(orders)],
		    false);
}

/* Each browser goes away without reading its answer. */
static void browse(long n)
{
	static const char *const paths[] = { "metrics", "status", "snapshot.png", "picture" };
	static int last = -1;
	char request[128];
	if (last >= 0)
		close(last);
	last = connect_when_up(player_port);
	snprintf(request, sizeof(request), "GET /%s HTTP/1.1\r\nHost: localhost\r\n\r\n",
		 paths[n % (long)VITR_COUNT(paths)]);
	send(last, request, strlen(request), MSG_NOSIGNAL);
}

static void restart_broker(void)
{
	broker_kill(&mosquitto);
	broker_start(&mosquitto, "broker", NULL);
	tally.restarts++;
}

static void watch_the_news(void)
{
	vitr_source_status news;
	if (!vitr_hub_status(vitr_kiosk_get_hub(kiosk), 0, &news))
		ck_abort_msg("the sources are gone");
	bool is_cut_off = news.fault || news.state != VITR_SOURCE_FRESH;
	tally.reconnections += tally.is_cut_off && !is_cut_off;
	tally.is_cut_off = is_cut_off;
}

static long count_frames(void)
{
	return (long)vitr_output_get_info(output).frames_shown;
}

static void take_a_step(long step)
{
	if (step % NEWS_EVERY == 0)
		send_news();
	if (step % ORDER_EVERY == 0)
		give_an_order(step / ORDER_EVERY);
	if (step % BROWSE_EVERY == 0)
		browse(step / BROWSE_EVERY);
	if (step % EDIT_EVERY == 0)
		edit();
	if (step % RESTART_EVERY == 0)
		restart_broker();
	char page = *vitr_kiosk_get_status(kiosk).page;
	tally.still_steps =
		player_next_frame(vitr_now_ns() + PERIOD_NS) ? 0 : tally.still_steps + 1;
	if (tally.still_steps > LONGEST_STILL)
		ck_abort_msg("no frame came after number %ld", count_frames());
	tally.turns += *vitr_kiosk_get_status(kiosk).page != page;
	watch_the_news();
}

static long peak_of(long peaks[TENTHS][HOLDINGS], int which, int from, int to)
{
	long peak = 0;
	for (int tenth = from; tenth < to; tenth++)
		peak = VITR_MAX(peak, peaks[tenth][which]);
	return peak;
}

static void print_peaks(long frames, const long *peaks)
{
	printf("%8ld frames:", frames);
	for (int i = 0; i < HOLDINGS; i++)
		printf(" %ld %s%s", peaks[i], holdings[i].name, i + 1 < HOLDINGS ? "," : "\n");
	fflush(stdout);
}

START_TEST(nothing_grows)
{
	long frames = strtol(getenv("VITRINE_SOAK_FRAMES") ?: "1000000", NULL, 10), step = 0;
	enter_player_folder();
	write_samples();
	web_port = serve_samples();
	broker_start(&mosquitto, "broker", NULL);
	setenv("LP_NUM_THREADS", "0", false);
	sim_move_to((VITR_NS_PER_MS << 35) - frames / 2 * PERIOD_NS);
	edit();
	ck_assert(player_open(&(player_desc){ WIDTH, HEIGHT, .listens = true, .hear = hear }));

	long peaks[TENTHS][HOLDINGS] = { 0 };
	for (int tenth = 0; tenth < TENTHS; tenth++) {
		while (count_frames() < frames * (tenth + 1) / TENTHS) {
			take_a_step(++step);
			if (step % COUNT_EVERY == 0)
				note_holdings(peaks[tenth]);
		}
		print_peaks(count_frames(), peaks[tenth]);
	}
	long editions = (long)vitr_kiosk_get_status(kiosk).edition;
	printf("%ld frames in %ld steps; %ld reloads from %ld edits; %ld page turns; "
	       "%ld broker restarts, %ld recoveries\n",
	       count_frames(), step, editions, tally.edits, tally.turns, tally.restarts,
	       tally.reconnections);
	fflush(stdout);
	player_close();
	sim_rewind();
	broker_kill(&mosquitto);

	ck_assert_int_ge(frames, step * 9 / 10);
	ck_assert_int_ge(editions, tally.edits / 2);
	ck_assert_int_ge(tally.turns, frames / 300);
	ck_assert_int_ge(tally.reconnections, tally.restarts - 1);
	for (int i = 0; frames >= FEWEST_TO_JUDGE && i < HOLDINGS; i++) {
		long early = peak_of(peaks, i, 0, TENTHS / 2),
		     late = peak_of(peaks, i, TENTHS / 2, TENTHS);
		ck_assert_msg(late <= early + holdings[i].slack, "%s grew from %ld to %ld",
			      holdings[i].name, early, late);
	}
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("soak", &tests);
	tcase_set_timeout(tests, 6 * 3600);
	tcase_add_test(tests, nothing_grows);
	return suite;
}
