/*
 * What reaches a screen from a distance, one message a line:
 *   mqtt [/KEYWORD] PAYLOAD   a fleet's command
 *   input JSON                a browser's touches and keys
 *   head A|B|C|D|E            Host, Origin, Authorization, Sec-Fetch-Site and Sec-Fetch-Dest
 */
#include "fuzz.h"
#include "remote/command.h"
#include "remote/guard.h"
#include "remote/hands.h"
#include "remote/status.h"
#include "stage.h"

#define TOKEN "0123456789abcdef"

const char fuzz_name[] = "remote";

static const char screen[] =
	"variables: { level: 3, lamp: true }\n"
	"on_scan: { set: { level: '{{ value }}' } }\n"
	"pages:\n"
	"  - { name: a, key: F1, widgets: [{ type: button, text: Go,\n"
	"        on_tap: { confirm: Sure, pin: 12, page: locked } }] }\n"
	"  - { name: b, widgets: [{ type: slider, value: '{{ level }}',\n"
	"        on_change: { set: { level: '{{ value }}' } } }] }\n"
	"  - { name: c, hidden: true, widgets: [{ type: table, rows: '{{ range(20) }}' }] }\n"
	"  - { name: locked, hidden: true, widgets: [{ type: text, text: x }] }\n";

typedef struct session {
	vitr_kiosk *kiosk;
	vitr_hands hands;
	bool touched;
} session;

static void handle(void *user, const vitr_event *event)
{
	session *s = user;
	s->touched = true;
	vitr_kiosk_handle(s->kiosk, event);
}

static vitr_kiosk *kiosk_of(session *s)
{
	static char *path;
	if (!path)
		REQUIRE(path = strdup(fuzz_write("screen.yaml", screen, strlen(screen))));
	if (!s->kiosk)
		REQUIRE(s->kiosk = stage_open(path, NULL));
	return s->kiosk;
}

static bool take_command(session *s, char *rest)
{
	const char *tail = *rest == '/' ? strsep(&rest, " ") : "";
	vitr_message message = { .payload = rest ?: "", .size = strlen(rest ?: "") };
	vitr_fleet_command command;
	vitr_error error;
	bool reload = false;
	bool ok = vitr_fleet_command_parse(&command, tail, &message, &error) &&
		  vitr_fleet_command_obey(kiosk_of(s), &command, &reload, &error);
	json_t *keyword = vitr_status_text(command.keyword);
	json_t *reply = vitr_status_text(ok ? NULL : error.message);
	REQUIRE(keyword && reply);
	json_decref(keyword);
	json_decref(reply);
	return ok;
}

static bool take_input(session *s, char *rest)
{
	vitr_event_batch batch;
	vitr_error error;
	bool ok = vitr_event_batch_parse(&batch, (vitr_bytes){ (uint8_t *)rest, strlen(rest) },
					 &error) &&
		  !vitr_hands_are_taken(&s->hands, &batch);
	if (ok && !s->kiosk)
		stage_pose(kiosk_of(s), 0);
	ok = ok && vitr_hands_play(&s->hands, &batch, &error);
	json_decref(batch.json);
	return ok;
}

static bool take_head(char *rest)
{
	vitr_claims claims = { .for_page = strlen(rest) % 2 };
	const char **fields[] = { &claims.host, &claims.origin, &claims.authorization,
				  &claims.fetch_site, &claims.fetch_dest };
	for (size_t i = 0; i < VITR_COUNT(fields); i++) {
		const char *field = strsep(&rest, "|");
		*fields[i] = field && *field ? field : NULL;
	}
	vitr_guard guard = { .names = { "wall.example" } };
	vitr_guard_judge(&guard, &claims);
	REQUIRE(vitr_guard_set_token(&guard, TOKEN, strlen(TOKEN), NULL));
	bool admitted = vitr_guard_judge(&guard, &claims) == VITR_ADMITTED;
	REQUIRE(!admitted || (claims.authorization && strstr(claims.authorization, TOKEN)));
	return admitted;
}

static bool take_line(session *s, char *line)
{
	const char *kind = strsep(&line, " ");
	if (!line)
		return !*kind;
	if (strcmp(kind, "mqtt") == 0)
		return take_command(s, line);
	if (strcmp(kind, "input") == 0)
		return take_input(s, line);
	return strcmp(kind, "head") == 0 && take_head(line);
}

bool fuzz_one(vitr_bytes input)
{
	vitr_renderer *renderer = stage_renderer();
	session s = { .hands = { vitr_renderer_get_loop(renderer),
				 vitr_renderer_get_output(renderer), handle, &s, .input = NULL } };
	char *text = fuzz_text(input);
	bool ok = true;
	double seconds = 0;
	for (char *rest = text; ok && rest;) {
		ok = take_line(&s, strsep(&rest, "\n"));
		if (ok && s.kiosk)
			stage_pose(s.kiosk, seconds += 0.5);
	}
	vitr_hands_let_go(&s.hands);
	/* No command may get past the PIN. */
	REQUIRE(!s.kiosk || s.touched ||
		strcmp(vitr_kiosk_get_status(s.kiosk).page, "locked") != 0);
	vitr_kiosk_close(s.kiosk);
	free(text);
	return ok;
}
