#include "remote/web.h"

#include <microhttpd.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

#include "late/library.h"

/* clang-format off */
#define FUNCTIONS(X) \
	X(MHD_, start_daemon) X(MHD_, stop_daemon) X(MHD_, lookup_connection_value) \
	X(MHD_, create_response_from_buffer_with_free_callback) X(MHD_, add_response_header) \
	X(MHD_, queue_response) X(MHD_, destroy_response)
/* clang-format on */

enum { IDLE_S = 15, STACK_BYTES = 512 << 10, HEADER_BYTES = 64 << 10, NICER_BY = 10 };

static struct {
	FUNCTIONS(VITR_LIBRARY_POINTER)
} mhd;
static vitr_library library =
	VITR_LIBRARY("libmicrohttpd.so.12", "libmicrohttpd12", FUNCTIONS, &mhd, NULL);

struct vitr_web {
	vitr_web_desc desc;
	int niceness;
	struct MHD_Daemon *daemon;
};

typedef struct upload {
	size_t size;
	uint8_t data[VITR_WEB_MAX_BODY];
} upload;

const char *vitr_web_header(const vitr_web_request *request, const char *name)
{
	return mhd.lookup_connection_value(request->connection, MHD_HEADER_KIND, name);
}

const char *vitr_web_argument(const vitr_web_request *request, const char *name)
{
	return mhd.lookup_connection_value(request->connection, MHD_GET_ARGUMENT_KIND, name);
}

void vitr_web_say(vitr_web_reply *reply, unsigned status, const char *line)
{
	char *text;
	int length = asprintf(&text, "%s\n", line);
	reply->status = status;
	reply->type = "text/plain; charset=utf-8";
	reply->body =
		length < 0 ? (vitr_bytes){ 0 } : (vitr_bytes){ (uint8_t *)text, (size_t)length };
}

static enum MHD_Result send_reply(struct MHD_Connection *connection, const vitr_web_reply *reply)
{
	const char *const headers[][2] = {
		{ "Content-Type", reply->type },
		{ "Cache-Control", "no-store" },
		{ "Content-Security-Policy",
		  "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
		  "img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'" },
		{ "Cross-Origin-Resource-Policy", "same-origin" },
		{ "Referrer-Policy", "same-origin" },
		{ "X-Content-Type-Options", "nosniff" },
		{ "X-Frame-Options", "DENY" },
		{ reply->name, reply->value },
	};
	struct MHD_Response *response = mhd.create_response_from_buffer_with_free_callback(
		reply->body.size, reply->body.data, free);
	if (!response) {
		free(reply->body.data);
		return MHD_NO;
	}
	bool ok = true;
	for (size_t i = 0; i < VITR_COUNT(headers); i++)
		if (headers[i][0] && headers[i][1])
			ok = ok && mhd.add_response_header(response, headers[i][0], headers[i][1]);
	ok = ok && mhd.queue_response(connection, reply->status, response);
	mhd.destroy_response(response);
	return ok ? MHD_YES : MHD_NO;
}

static enum MHD_Result begin(const vitr_web *web, const vitr_web_request *request, void **state)
{
	/* Linux keeps this for each thread. On one core, frames then come before encoding. */
	setpriority(PRIO_PROCESS, 0, web->niceness);
	vitr_web_reply reply = { 0 };
	web->desc.check(web->desc.user, request, &reply);
	const char *length = vitr_web_header(request, "Content-Length");
	if (!reply.status && length && strtoull(length, NULL, 10) > VITR_WEB_MAX_BODY)
		vitr_web_say(&reply, MHD_HTTP_CONTENT_TOO_LARGE, "the body is too large");
	if (reply.status)
		return send_reply(request->connection, &reply);
	*state = vitr_alloc(1, sizeof(upload), NULL);
	return *state ? MHD_YES : MHD_NO;
}

/* Called for the headers, for each piece of the body, and then once more. */
static enum MHD_Result on_request(void *user, struct MHD_Connection *connection, const char *path,
				  const char *method, const char *version, const char *piece,
				  size_t *piece_size, void **state)
{
	(void)version;
	const vitr_web *web = user;
	vitr_web_request request = { method, path, .connection = connection };
	upload *body = *state;
	if (!body)
		return begin(web, &request, state);
	if (*piece_size > sizeof(body->data) - body->size)
		return MHD_NO;
	if (*piece_size > 0) {
		memcpy(body->data + body->size, piece, *piece_size);
		body->size += *piece_size;
		*piece_size = 0;
		return MHD_YES;
	}
	vitr_web_reply reply = { 0 };
	request.body = (vitr_bytes){ body->data, body->size };
	web->desc.answer(web->desc.user, &request, &reply);
	return send_reply(connection, &reply);
}

static void on_done(void *user, struct MHD_Connection *connection, void **state,
		    enum MHD_RequestTerminationCode why)
{
	(void)user, (void)connection, (void)why;
	free(*state);
	*state = NULL;
}

/* With all signals blocked, which its threads inherit. */
static struct MHD_Daemon *start_daemon(vitr_web *web)
{
	sigset_t all, before;
	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &before);
	/* clang-format off */
	struct MHD_Daemon *daemon = mhd.start_daemon(
		MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_THREAD_PER_CONNECTION | MHD_USE_ITC,
		0, NULL, NULL, on_request, web,
		MHD_OPTION_LISTEN_SOCKET, web->desc.socket,
		MHD_OPTION_NOTIFY_COMPLETED, on_done, NULL,
		MHD_OPTION_CONNECTION_LIMIT, (unsigned)VITR_WEB_MAX_CONNECTIONS,
		MHD_OPTION_PER_IP_CONNECTION_LIMIT, (unsigned)VITR_WEB_MAX_FROM_ONE,
		MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_S,
		MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)HEADER_BYTES,
		MHD_OPTION_THREAD_STACK_SIZE, (size_t)STACK_BYTES,
		MHD_OPTION_END);
	/* clang-format on */
	pthread_sigmask(SIG_SETMASK, &before, NULL);
	return daemon;
}

vitr_web *vitr_web_start(const vitr_web_desc *desc, vitr_error *error)
{
	vitr_web *web =
		vitr_library_load(&library, error) ? vitr_alloc(1, sizeof(*web), error) : NULL;
	if (!web) {
		close(desc->socket);
		return NULL;
	}
	*web = (vitr_web){ *desc, getpriority(PRIO_PROCESS, 0) + NICER_BY, NULL };
	web->daemon = start_daemon(web);
	if (web->daemon)
		return web;
	vitr_error_set(error, VITR_ERROR_SYSTEM, "cannot start the web server");
	free(web);
	return NULL;
}

void vitr_web_stop(vitr_web *web)
{
	if (web)
		mhd.stop_daemon(web->daemon);
	free(web);
}
