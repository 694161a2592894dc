/* Between them, these use every widget, source, picture format and order. */
#include <fcntl.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

#include "data/servers.h"
#include "faults/sweeps/sweep.h"
#include "faults/sweeps/trial.h"
#include "support/samples.h"

static broker mosquitto;
static int keyboard[2];

void start_servers(void)
{
	char url[64];
	broker_start(&mosquitto, "broker", NULL);
	broker_send(&mosquitto, "rooms/hall", "{\"temp\": 21}", true);
	broker_send(&mosquitto, "rooms/hall/LWT", "online", true);
	setenv("BROKER", mosquitto.url, true);
	int port = serve_samples();
	snprintf(url, sizeof(url), "http://127.0.0.1:%d/plant.json", port);
	setenv("DATA_URL", url, true);
	snprintf(url, sizeof(url), "http://127.0.0.1:%d/slides/a.png", port);
	setenv("PICTURE_URL", url, true);
	ck_assert(pipe2(keyboard, O_CLOEXEC) == 0 && dup2(keyboard[0], STDIN_FILENO) >= 0);
}

static const char *news(bool forwards)
{
	return forwards ? "{\"temp\": 95, \"pumps\": {\"a\": 1, \"b\": 2}, \"word\": \"Heiß\"}"
			: "{\"temp\": 20, \"pumps\": {\"c\": 3}, \"word\": \"Cold\"}";
}

static void rewrite_data(bool forwards)
{
	save_text("news.json", "%s", news(forwards));
}

static void publish(bool forwards)
{
	broker_send(&mosquitto, "news", news(forwards), false);
}

static void type_a_line(bool forwards)
{
	char line[128];
	if (write(keyboard[1], line, (size_t)snprintf(line, sizeof(line), "%s\n", news(forwards))) <
	    0)
		abort();
}

static void rewrite_picture(bool forwards)
{
	save_text("drawn.svg",
		  "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 8 8'>"
		  "<rect width='8' height='8' fill='%s'/></svg>",
		  forwards ? "red" : "blue");
}

static void order_a_page(bool forwards)
{
	broker_send(&mosquitto, "vitrine/all/command", forwards ? "page=two" : "page=one", false);
}

static void order_a_message(bool forwards)
{
	broker_send(&mosquitto, "vitrine/hall/command/message",
		    forwards ? "{\"text\": \"Closed\", \"duration\": \"2 days\"}" : "", false);
}

/* The screen cannot know of a change in its environment, but by this order. */
static void order_a_reload(bool forwards)
{
	setenv("WORD", forwards ? "New" : "Old", true);
	broker_send(&mosquitto, "vitrine/hall/command/reload", "", false);
}

static void scan(bool forwards)
{
	sites_spare(false);
	vitr_kiosk_handle(kiosk, &(vitr_event){ VITR_EVENT_SCAN, .text = forwards ? "B" : "A" });
}

/* The answers are not waited for: the key, which comes last, is what changes the picture. */
static void browse(bool forwards)
{
	static const char *const paths[] = { "/",	 "/status",  "/metrics", "/snapshot.png",
					     "/picture", "/healthz", "/input" };
	static int sockets[VITR_COUNT(paths)];
	char body[128], request[512];
	snprintf(body, sizeof(body), "{\"events\": [{\"type\": \"key\", \"key\": \"%s\"}]}",
		 forwards ? "F2" : "F1");
	for (size_t i = 0; i < VITR_COUNT(paths); i++) {
		bool posts = i + 1 == VITR_COUNT(paths);
		char answer[sizeof("HTTP/1.1 400")] = "";
		if (sockets[i]) {
			recv(sockets[i], answer, sizeof(answer) - 1, MSG_DONTWAIT);
			close(sockets[i]);
		}
		if (strcmp(answer, "HTTP/1.1 400") == 0)
			sites_condemn("the browser is blamed", paths[i]);
		sockets[i] = connect_when_up(player_port);
		snprintf(request, sizeof(request),
			 "%s %s HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
			 "Content-Length: %zu\r\n\r\n%s",
			 posts ? "POST" : "GET", paths[i], posts ? strlen(body) : 0,
			 posts ? body : "");
		send(sockets[i], request, strlen(request), MSG_NOSIGNAL);
	}
}

#define PAGE(widgets) "theme: { zoom: 2 }\npages: [{ widgets: [" widgets "] }]\n"
#define SAYS(expression) PAGE("{ type: text, text: \"{{ " expression " }}\" }")
#define NEWS(source) \
	"data: { news: " source " }\n" \
	"alerts: [{ if: '{{ news.temp > 90 }}', level: warning, title: '{{ news.word }}' }]\n" PAGE( \
		"{ type: text, text: '{{ news.word }} {{ news.temp + 1 }}' }," \
		"{ type: text, repeat: '{{ news.pumps }}', text: '{{ key }} {{ item }}' }")
#define FLEET "fleet: { url: !env_var BROKER , id: hall, groups: [all] }\n"
#define TWO_PAGES \
	"transition: none\npages: [{ name: one, key: F1 }, { name: two, key: F2, title: Two }]\n"
#define MODEL \
	"{ type: model, file: plant.gltf, variant: Night, animation: Rise, position: 0.25," \
	"  nodes: { Valve: { color: red, morphs: { Lift: 0.2 }, label: Open } } }"

/* clang-format off */
static const story stories[] = {
	{ "text", QUICK | AT_ONCE, .yaml = SAYS("[1, 2] | join('+') }} = {{ 1 + 2") },
	{ "news", QUICK | AT_ONCE, .yaml = NEWS("{ file: news.json }"), rewrite_data },
	{ "picture", QUICK, .yaml = PAGE("{ type: image, file: slides/a.png }") },
	{ "yaml", AT_ONCE,
	  .yaml = "substitutions: { site: North }\n.shared: &shared { type: text }\nlocale: C.UTF-8\n"
	  "time_zone: Asia/Tokyo\nvariables: { names: { a: [1, b] } }\nwords: { cancel: '{{ 1 }}' }\n"
	  "pieces: { oven: { parameters: { name: A }, body: { type: text, text: '${name}' } } }\n"
	  "display: { sleep_if: false, dim_after: { days: 300 } }\n"
	  "pages:\n  - title: $site\n    during: 00:00-24:00\n    widgets:\n"
	  "    - { use: oven, with: { name: B } }\n    - { <<: *shared, text: !secret token }\n"
	  "    - !include { file: piece.yaml, vars: { word: Hi } }\n"
	  "    - { type: text, text: !env_var NO_SUCH_NAME none }\n"
	  "    - { type: text, text: '{{ names.a[1] }}', if: '{{ names.a | length > 1 }}' }\n" },
	{ "filters", AT_ONCE,
	  .yaml = SAYS("[{'a': 2}, {'a': 1}] | sort(attribute='a') | selectattr('a', 'gt', 0)"
	       " | map(attribute='a') | unique | reverse | list | tojson | from_json | median }}"
	       " {{ 'a,b' | upper | replace('A', 'é') | split(',') | first | title | urlencode }}"
	       " {{ {'k': 1} | dictsort | last | last ~ '%05.1f' | format(2) ~ range(4)[1:] | sum }}"
	       " {{ '{:,.1f}'.format(1234) | truncate(6) }} {{ 1e4 | number(1) }} {{ now.year > 0") },
	{ "scripts", AT_ONCE, .yaml = PAGE("{ type: text, text: 'مرحبا 12 שלום नमस्ते 漢字 🚲' },"
			       "{ type: icon, icon: wb_sunny, text: Sun }, { type: qr, text: abc }") },
	{ "figures", 0,
	  .yaml = "data: { plant: { file: plant.json } }\n"
	  PAGE("{ type: stat, value: '{{ plant.temp }}', values: '{{ plant.week }}', trend: 2 },"
	       "{ type: gauge, value: '{{ plant.temp }}', unit: °C, thresholds: [60] },"
	       "{ type: bar, value: 9, title: Tank },"
	       "{ type: status, value: '{{ plant.state }}', states: { running: { text: On } } }") },
	{ "controls", 0,
	  .yaml = PAGE("{ type: button, text: Go, on_tap: home }, { type: switch, value: true },"
	       "{ type: group, title: G, widgets: [{ type: slider, value: 3 }] }") },
	{ "table", 0,
	  .yaml = "data: { orders: { file: orders.csv, encoding: windows-1252 } }\n"
	  PAGE("{ type: table, rows: '{{ orders }}' }, { type: table, rows: '{{ orders }}',"
	       " columns: [{ field: State, badge: true }, { value: '{{ row.Made * 2 }}' }] }") },
	{ "charts", 0,
	  .yaml = PAGE("{ type: chart, series: [{ name: A, values: [1, 3, 2], style: area }], thresholds: 2 },"
	       "{ type: chart, style: bar, values: { Mon: 1, Tue: 2 } }") },
	{ "moving", MOVING,
	  .yaml = PAGE("{ type: ticker, text: [oooooo, oooo] }, { type: clock }, { type: clock, style: analog },"
	       "{ type: chart, value: 3, window: 1h }, { type: image, file: slides/b.gif }") },
	{ "formats", 0,
	  .yaml = "theme: { image: slides/a.png }\npages: [{ widgets: [{ type: image, file: hills.jpg },"
	  " { type: image, file: hills.webp, fit: cover }, { type: image, file: slides/c.svg }] }]\n" },
	{ "slideshow", 0, .yaml = PAGE("{ type: slideshow, folder: slides, every: 100 days }") },
	{ "camera", 0, .yaml = PAGE("{ type: image, url: !env_var PICTURE_URL , every: 1s }") },
	{ "redrawn", 0, .yaml = PAGE("{ type: image, file: drawn.svg }"), rewrite_picture },
	{ "model", 0, .yaml = PAGE(MODEL) },
	{ "particles", MOVING,
	  .yaml = PAGE("{ type: model, file: plant.gltf, environment: sky.hdr, shadow: false, nodes: { Pump:"
	       " { particles: [steam, { preset: flow, image: slides/a.png }, { preset: sparks, mesh: Valve }] } } }") },
	{ "import", 0, .yaml = PAGE("{ type: model, file: plate.stl }") },
	{ "http", 0,
	  .yaml = "data: { plant: { http: { url: !env_var DATA_URL , query: { a: b }, body: { c: 1 },"
	  " headers: { Key: !secret token } } } }\n" SAYS("plant.temp") },
	{ "mqtt", 0,
	  .yaml = "data: { rooms: { mqtt: { url: !env_var BROKER , topic: rooms/+, availability: rooms/+/LWT } } }\n"
	  SAYS("rooms.hall.temp") },
	{ "commands", 0,
	  .yaml = "data: { a: { command: [echo, 7] }, b: { command: [sh, -c, 'while echo 8; do sleep 0.1; done'], stream: true },"
	  " pi: { system: true } }\n" SAYS("a + b }} {{ pi.hostname | length > 0") },
	{ "publish", ORDER | AT_ONCE, .yaml = NEWS("{ mqtt: { url: !env_var BROKER , topic: news } }"), publish },
	{ "stdin", ORDER, .yaml = NEWS("{ stdin: true }"), type_a_line },
	{ "page", ORDER | AT_ONCE, .yaml = FLEET TWO_PAGES, order_a_page },
	{ "message", ORDER, .yaml = FLEET TWO_PAGES, order_a_message },
	{ "reload", ORDER | AT_ONCE, .yaml = FLEET PAGE("{ type: text, text: !env_var WORD Old }"), order_a_reload },
	{ "actions", ORDER,
	  .yaml = "variables: { code: A }\non_scan:\n"
	  "  - { publish: { url: !env_var BROKER , topic: 'seen/{{ value }}', payload: { a: 1 } } }\n"
	  "  - { request: { url: !env_var DATA_URL , form: { a: '{{ value }}' } }, run: ['true'] }\n"
	  "  - { if: true, set: { code: '{{ value }}' } }\n" SAYS("code"), scan },
	{ "browser", ORDER | LISTENS, .yaml = TWO_PAGES, browse },
	{ "start", START | LISTENS,
	  .yaml = FLEET "data: { plant: { file: plant.json } }\n" SAYS("plant.temp") },
	{ "start3d", START | GLES2, .yaml = PAGE(MODEL) },
};
/* clang-format on */

unsigned sweep_stories(fault_kind kind, int depth, int needed_traits)
{
	unsigned strikes = 0;
	for (const story *s = stories; s < stories + VITR_COUNT(stories); s++)
		if ((s->traits & needed_traits) == needed_traits)
			strikes += sweep(s->name, run_trials, &(trial){ s, kind, depth });
	return strikes;
}
