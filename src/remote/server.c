#include "remote/server.h"

#include <inttypes.h>
#include <vitrine/stream.h>

#include "data/shortage.h"
#include "remote/hands.h"
#include "remote/viewfinder.h"
#include "remote/web.h"

#define LOOP_PATIENCE_NS (3 * VITR_NS_PER_S)
#define PICTURE_PATIENCE_NS (2 * VITR_NS_PER_S)
#define SNAPSHOT_PATIENCE_NS (10 * VITR_NS_PER_S)

struct vitr_server {
	vitr_server_desc desc;
	vitr_desk desk;
	vitr_viewfinder finder;
	vitr_hands hands;
	vitr_web *web;
};

/* One request, as each route sees it. */
typedef struct exchange {
	vitr_server *server;
	const vitr_web_request *request;
	vitr_web_reply *reply;
	void *data;
} exchange;

static const uint8_t page_html[] = {
#include "remote/page/page.html.inc"
};
static const uint8_t page_css[] = {
#include "remote/page/page.css.inc"
};
static const uint8_t page_js[] = {
#include "remote/page/page.js.inc"
};

static void give(vitr_web_reply *reply, const char *type, vitr_bytes body)
{
	if (body.data)
		*reply = (vitr_web_reply){ 200, type, body, .name = NULL };
	else
		vitr_web_say(reply, 503, "out of memory");
}

static void give_copy(vitr_web_reply *reply, const char *type, const uint8_t *data, size_t size)
{
	give(reply, type, (vitr_bytes){ vitr_copy(data, size, 1, NULL), size });
}

static void get_page(exchange *x)
{
	give_copy(x->reply, "text/html; charset=utf-8", page_html, sizeof(page_html));
}

static void get_style(exchange *x)
{
	give_copy(x->reply, "text/css; charset=utf-8", page_css, sizeof(page_css));
}

static void get_script(exchange *x)
{
	give_copy(x->reply, "text/javascript; charset=utf-8", page_js, sizeof(page_js));
}

static bool on_loop(exchange *x, vitr_callback *work)
{
	if (vitr_desk_call(&x->server->desk, work, x, vitr_now_ns() + LOOP_PATIENCE_NS))
		return true;
	vitr_web_say(x->reply, 503, "the render loop does not answer");
	return false;
}

static void say_ok(void *user)
{
	const exchange *x = user;
	vitr_web_say(x->reply, 200, "ok");
}

static void get_health(exchange *x)
{
	on_loop(x, say_ok);
}

static void describe(void *user)
{
	exchange *x = user;
	x->data = vitr_status_describe(&x->server->desc.subject);
	vitr_status_add_counters(&x->server->desc.subject, x->data);
}

static void get_status(exchange *x)
{
	if (!on_loop(x, describe))
		return;
	char *text = json_dumps(x->data, JSON_COMPACT);
	json_decref(x->data);
	give(x->reply, "application/json",
	     (vitr_bytes){ (uint8_t *)text, text ? strlen(text) : 0 });
}

static void measure(void *user)
{
	const exchange *x = user;
	vitr_bytes text;
	FILE *out = vitr_stream_open(&text);
	if (out) {
		vitr_status_write_metrics(&x->server->desc.subject, x->server->finder.captures,
					  out);
		fclose(out);
	}
	give(x->reply, "text/plain; version=0.0.4; charset=utf-8", text);
}

static void get_metrics(exchange *x)
{
	on_loop(x, measure);
}

static void get_picture(exchange *x)
{
	vitr_viewfinder *finder = &x->server->finder;
	const char *after = vitr_web_argument(x->request, "after");
	uint32_t number = after ? (uint32_t)strtoul(after, NULL, 10) : 0;
	vitr_bytes jpeg;
	vitr_error error;
	if (!vitr_viewfinder_next(finder, &number, vitr_now_ns() + PICTURE_PATIENCE_NS, &jpeg,
				  &error)) {
		vitr_web_say(x->reply, 503, error.message);
	} else if (jpeg.data) {
		give(x->reply, "image/jpeg", jpeg);
		x->reply->name = "Vitrine-Picture";
		snprintf(x->reply->value, sizeof(x->reply->value), "%" PRIu32, number);
	} else {
		x->reply->status = 204;
	}
}

static void get_snapshot(exchange *x)
{
	vitr_bytes png;
	vitr_error error = { .message = "there is no picture yet" };
	if (vitr_viewfinder_snapshot(&x->server->finder, vitr_now_ns() + SNAPSHOT_PATIENCE_NS, &png,
				     &error) &&
	    png.data)
		give(x->reply, "image/png", png);
	else
		vitr_web_say(x->reply, 503, error.message);
}

static void play(void *user)
{
	const exchange *x = user;
	vitr_error error;
	if (vitr_hands_are_taken(&x->server->hands, x->data))
		vitr_web_say(x->reply, 409, "another browser is touching the screen");
	else if (!vitr_hands_play(&x->server->hands, x->data, &error))
		vitr_web_say(x->reply, error.code == VITR_ERROR_INPUT ? 400 : 503, error.message);
	else
		x->reply->status = 204;
}

/* No form, and no other site's script without asking first, can send this type. */
static void post_input(exchange *x)
{
	static const char wanted[] = "application/json";
	const char *type = vitr_web_header(x->request, "Content-Type");
	if (!type || strncasecmp(type, wanted, strlen(wanted)) != 0) {
		vitr_web_say(x->reply, 415, "send Content-Type: application/json");
		return;
	}
	vitr_event_batch batch;
	vitr_error error;
	exchange with_batch = { x->server, x->request, x->reply, &batch };
	unsigned shortages = vitr_count_shortages();
	if (vitr_event_batch_parse(&batch, x->request->body, &error))
		on_loop(&with_batch, play);
	else if (vitr_ran_short(shortages, &error))
		vitr_web_say(x->reply, 503, error.message);
	else
		vitr_web_say(x->reply, 400, error.message);
	json_decref(batch.json);
}

typedef struct route {
	const char *path, *method;
	void (*serve)(exchange *x);
	bool open; /* the same on every screen, and needed to ask for the token */
} route;

static const route *find_route(const char *path)
{
	static const route routes[] = {
		{ "/", "GET", get_page, false },
		{ "/page.css", "GET", get_style, true },
		{ "/page.js", "GET", get_script, true },
		{ "/picture", "GET", get_picture, false },
		{ "/input", "POST", post_input, false },
		{ "/status", "GET", get_status, false },
		{ "/snapshot.png", "GET", get_snapshot, false },
		{ "/metrics", "GET", get_metrics, false },
		{ "/healthz", "GET", get_health, false },
	};
	for (size_t i = 0; i < VITR_COUNT(routes); i++)
		if (strcmp(routes[i].path, path) == 0)
			return &routes[i];
	return NULL;
}

static void add_header(vitr_web_reply *reply, const char *name, const char *value)
{
	reply->name = name;
	snprintf(reply->value, sizeof(reply->value), "%s", value);
}

/* A browser shows the body of a refusal, and the page then asks for the token. */
static void ask_for_token(vitr_web_reply *reply, bool with_page)
{
	if (with_page)
		get_page(&(exchange){ .reply = reply });
	else
		vitr_web_say(reply, 401, "send the token as Authorization: Bearer TOKEN");
	reply->status = 401;
	add_header(reply, "WWW-Authenticate", "Bearer realm=\"Vitrine\"");
}

static void check(void *user, const vitr_web_request *request, vitr_web_reply *reply)
{
	const vitr_server *server = user;
	const route *found = find_route(request->path);
	const char *method = strcmp(request->method, "HEAD") == 0 ? "GET" : request->method;
	bool allowed = found && strcmp(found->method, method) == 0;
	vitr_claims claims = {
		.host = vitr_web_header(request, "Host"),
		.origin = vitr_web_header(request, "Origin"),
		.authorization = vitr_web_header(request, "Authorization"),
		.fetch_site = vitr_web_header(request, "Sec-Fetch-Site"),
		.fetch_dest = vitr_web_header(request, "Sec-Fetch-Dest"),
		.for_page = allowed && found->serve == get_page,
	};
	vitr_verdict verdict = vitr_guard_judge(&server->desc.guard, &claims);
	if (verdict == VITR_FOREIGN_HOST) {
		vitr_web_say(reply, 403, "this screen is not known by that name; see --host-name");
	} else if (verdict == VITR_FOREIGN_SITE) {
		vitr_web_say(reply, 403, "requests from other sites' pages are refused");
	} else if (verdict == VITR_NO_TOKEN && !(allowed && found->open)) {
		ask_for_token(reply, claims.for_page);
	} else if (!found) {
		vitr_web_say(reply, 404, "there is no such path");
	} else if (!allowed) {
		vitr_web_say(reply, 405, "this path takes another method");
		add_header(reply, "Allow", found->method);
	}
}

static void answer(void *user, const vitr_web_request *request, vitr_web_reply *reply)
{
	find_route(request->path)->serve(&(exchange){ user, request, reply, NULL });
}

bool vitr_server_check(const vitr_server_desc *desc, vitr_error *error)
{
	return *desc->guard.token ||
	       (vitr_address_is_loopback(&desc->address) && !desc->guard.names[0]) ||
	       vitr_fail(error, VITR_ERROR_INPUT,
			 "other machines could reach it, so it needs a token");
}

static bool open_door(vitr_server *server, vitr_error *error)
{
	bool absent;
	vitr_web_desc web = { vitr_address_listen(&server->desc.address, &absent, error), check,
			      answer, server };
	if (web.socket < 0)
		return false;
	if (absent && server->desc.warn)
		server->desc.warn(server->desc.user,
				  "--listen: this machine does not have that address yet");
	server->web = vitr_web_start(&web, error);
	return server->web;
}

vitr_server *vitr_server_start(const vitr_server_desc *desc, vitr_error *error)
{
	vitr_server *server =
		vitr_server_check(desc, error) ? vitr_alloc(1, sizeof(*server), error) : NULL;
	if (!server)
		return NULL;
	vitr_loop *loop = vitr_renderer_get_loop(desc->subject.renderer);
	vitr_output *output = vitr_renderer_get_output(desc->subject.renderer);
	server->desc = *desc;
	server->hands = (vitr_hands){ loop, output, desc->handle, desc->user, .input = NULL };
	vitr_viewfinder_init(&server->finder, &server->desk, output);
	if (vitr_desk_init(&server->desk, loop, error) && open_door(server, error))
		return server;
	vitr_desk_release(&server->desk);
	free(server);
	return NULL;
}

void vitr_server_stop(vitr_server *server)
{
	if (!server)
		return;
	vitr_desk_close(&server->desk);
	vitr_web_stop(server->web);
	vitr_hands_let_go(&server->hands);
	vitr_viewfinder_release(&server->finder);
	vitr_desk_release(&server->desk);
	free(server);
}

const vitr_address *vitr_server_get_address(const vitr_server *server)
{
	return &server->desc.address;
}
