#include "listen.h"

#include <ctype.h>

#include "report.h"

#define TOKEN_VARIABLE "VITRINE_TOKEN"

enum { MAX_TOKEN_FILE = 4096 };

bool vitr_cli_add_host_name(listen_options *listen, const char *text)
{
	size_t count = 0;
	while (listen->names[count])
		count++;
	for (const char *c = text; *c; c++)
		if (!isalnum((unsigned char)*c) && !strchr(".-_", *c))
			return false;
	if (!*text || count == VITR_MAX_HOST_NAMES)
		return false;
	listen->names[count] = text;
	return true;
}

static bool read_token(const char *path, vitr_guard *guard)
{
	vitr_error error;
	vitr_bytes file = { 0 };
	bool ok = vitr_file_read(path, MAX_TOKEN_FILE, &file, &error) &&
		  vitr_guard_set_token(guard, (const char *)file.data, file.size, &error);
	free(file.data);
	/* Not by its name: that may be the token itself, given by mistake. */
	return ok || vitr_cli_report("vitrine: --token-file: %s", error.message);
}

static bool find_token(const char *path, vitr_guard *guard)
{
	const char *text = getenv(TOKEN_VARIABLE);
	vitr_error error;
	if (path)
		return read_token(path, guard);
	return !text || vitr_guard_set_token(guard, text, strlen(text), &error) ||
	       vitr_cli_report("vitrine: " TOKEN_VARIABLE ": %s", error.message);
}

bool vitr_cli_prepare_server(const listen_options *listen, vitr_server_desc *desc)
{
	desc->address = listen->address;
	memcpy(desc->guard.names, listen->names, sizeof(listen->names));
	bool ok = !vitr_cli_listens(listen) || find_token(listen->token_path, &desc->guard);
	/* Neither a screen file nor the commands that it runs have any business with it. */
	unsetenv(TOKEN_VARIABLE);
	vitr_error error;
	return ok &&
	       (!vitr_cli_listens(listen) || vitr_server_check(desc, &error) ||
		vitr_cli_report(
			"vitrine: --listen: %s: give --token-file FILE, or set " TOKEN_VARIABLE,
			error.message));
}

vitr_server *vitr_cli_start_server(const vitr_server_desc *desc)
{
	vitr_error error;
	vitr_server *server = vitr_server_start(desc, &error);
	char address[VITR_ADDRESS_SIZE];
	if (!server) {
		vitr_cli_report("vitrine: %s", error.message);
		return NULL;
	}
	vitr_address_print(vitr_server_get_address(server), address);
	vitr_cli_remark("vitrine: listening on http://%s/", address);
	return server;
}
