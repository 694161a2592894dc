/* A screen's own connection to its fleet's broker, kept up by a task. Calls are from the loop. */
#ifndef REMOTE_LINK_H
#define REMOTE_LINK_H

#include <jansson.h>

#include "data/mqtt.h"

enum { VITR_LINK_MAX_PAYLOAD = 4096, VITR_LINK_MAX_WAITING = 64 };

typedef struct vitr_link vitr_link;

/* One allocation. `message` points into `bytes`, and a zero follows its payload. */
typedef struct vitr_letter {
	struct vitr_letter *next;
	vitr_message message;
	bool sent;
	char bytes[];
} vitr_letter;

typedef struct vitr_link_desc {
	vitr_endpoint endpoint;
	/*
	 * "will" is the topic that says online or offline; "birth", if any, the one on which a
	 * listener says that it has restarted; "commands" a list of filters.
	 */
	json_t *topics;
} vitr_link_desc;

/* It copies `desc`. The crew's bell rings when there is something to take. */
vitr_link *vitr_link_start(vitr_crew *crew, const vitr_link_desc *desc, vitr_error *error);
void vitr_link_end(vitr_link *link); /* the broker then says offline; accepts NULL */
bool vitr_link_matches(const vitr_link *link, const vitr_link_desc *desc);

/*
 * A retained one replaces the last on its topic, and is sent again after each restart of the broker
 * or the listener. Any other is dropped if there is no connection. A NULL payload is empty.
 */
void vitr_link_post(vitr_link *link, const char *topic, const json_t *payload, bool retained);

/* The commands that have come, oldest first. A payload that was too long is one byte too long. */
vitr_letter *vitr_link_take(vitr_link *link);
void vitr_letters_free(vitr_letter *letters);

/* What is wrong with the connection; VITR_OK if nothing is. It holds no secret. */
vitr_error vitr_link_get_fault(vitr_link *link);

#endif
