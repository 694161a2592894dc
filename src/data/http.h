/* Requests through libcurl. They block, so only tasks make them. */
#ifndef VITR_DATA_HTTP_H
#define VITR_DATA_HTTP_H

#include "data/buffer.h"
#include "data/hub.h"

/* Keeps a connection from one request to the next. Start it at zero. */
typedef struct vitr_http {
	void *multi;
} vitr_http;

typedef struct vitr_answer {
	vitr_inflow body; /* free its data after a failure too */
	char type[64], charset[32];
} vitr_answer;

/* Any status but a success is a failure. A fault starts with the server's origin. */
bool vitr_http_request(vitr_http *http, const vitr_task *task, const vitr_request_desc *desc,
		       vitr_answer *answer, vitr_error *error);
void vitr_http_release(vitr_http *http);

#endif
