/* The screen in a browser, with its snapshot, metrics and health. docs/browser.md lists the paths.
 */
#ifndef REMOTE_SERVER_H
#define REMOTE_SERVER_H

#include "remote/address.h"
#include "remote/guard.h"
#include "remote/status.h"

typedef struct vitr_server vitr_server;

typedef struct vitr_server_desc {
	vitr_showing subject;
	vitr_address address;
	vitr_guard guard;
	vitr_event_fn *handle; /* touches and keys, from the loop */
	vitr_report_fn *warn;
	void *user;
} vitr_server_desc;

/* Fails for an address or a name that others could reach with no token. */
bool vitr_server_check(const vitr_server_desc *desc, vitr_error *error);

/* Returns NULL on failure. Stop it before closing its subject. */
vitr_server *vitr_server_start(const vitr_server_desc *desc, vitr_error *error);
void vitr_server_stop(vitr_server *server); /* accepts NULL */

const vitr_address *vitr_server_get_address(const vitr_server *server);

#endif
