/* HTTP, through libmicrohttpd. Each connection has a thread, on which its callbacks may block. */
#ifndef REMOTE_WEB_H
#define REMOTE_WEB_H

#include <vitrine/support.h>

enum { VITR_WEB_MAX_BODY = 16384, VITR_WEB_MAX_CONNECTIONS = 64, VITR_WEB_MAX_FROM_ONE = 32 };

typedef struct vitr_web vitr_web;

typedef struct vitr_web_request {
	const char *method, *path;
	vitr_bytes body;
	struct MHD_Connection *connection;
} vitr_web_request;

typedef struct vitr_web_reply {
	unsigned status;
	const char *type;
	vitr_bytes body;  /* is freed once sent */
	const char *name; /* of one further header, or NULL */
	char value[32];
} vitr_web_reply;

typedef void vitr_web_fn(void *user, const vitr_web_request *request, vitr_web_reply *reply);

typedef struct vitr_web_desc {
	int socket;	    /* listening; it is the server's from then on, even after a failure */
	vitr_web_fn *check; /* before the body is read; a reply's status ends the request */
	vitr_web_fn *answer;
	void *user;
} vitr_web_desc;

vitr_web *vitr_web_start(const vitr_web_desc *desc, vitr_error *error);
void vitr_web_stop(vitr_web *web); /* waits for callbacks to return; accepts NULL */

/* NULL if there is none. */
const char *vitr_web_header(const vitr_web_request *request, const char *name);
const char *vitr_web_argument(const vitr_web_request *request, const char *name);

/* Replies with one line of plain text. */
void vitr_web_say(vitr_web_reply *reply, unsigned status, const char *line);

#endif
