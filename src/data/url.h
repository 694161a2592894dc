#ifndef VITR_DATA_URL_H
#define VITR_DATA_URL_H

#include <stdio.h>

#include "data/source_desc.h"

typedef struct vitr_url {
	bool secure;
	int port;
	char host[256];
	char username[256], password[1024]; /* decoded */
	/* scheme://host:port, the only part that messages show: tokens hide in all the others. */
	char origin[288];
} vitr_url;

/* `scheme` is "mqtt" or "http"; the same with an s is taken too. No message repeats the text. */
bool vitr_url_parse(vitr_url *url, const char *text, const char *scheme, vitr_error *error);

/* Also checks that the endpoint's other fields suit the URL. */
bool vitr_url_of_endpoint(vitr_url *url, const vitr_endpoint *endpoint, const char *scheme,
			  vitr_error *error);

/* With the URL's user and password where it has none of its own. It borrows from both. */
vitr_endpoint vitr_url_with_login(const vitr_url *url, const vitr_endpoint *endpoint);

/* Writes `text` so that it stays one segment of a path, or one name or value of a query. */
void vitr_url_encode(FILE *out, const char *text);

#endif
