/* --listen and its kin. */
#ifndef CLI_LISTEN_H
#define CLI_LISTEN_H

#include "remote/server.h"

typedef struct listen_options {
	vitr_address address; /* all zero if not given */
	const char *token_path;
	const char *names[VITR_MAX_HOST_NAMES + 1]; /* NULL ends them */
} listen_options;

static inline bool vitr_cli_listens(const listen_options *listen)
{
	return listen->address.any.sa_family != AF_UNSPEC;
}

bool vitr_cli_add_host_name(listen_options *listen, const char *text);

/*
 * Fills in the address and the guard, and reports its own failure. It changes the environment, so
 * call it before there are threads.
 */
bool vitr_cli_prepare_server(const listen_options *listen, vitr_server_desc *desc);

/* Says where it listens, or why it cannot. */
vitr_server *vitr_cli_start_server(const vitr_server_desc *desc);

#endif
