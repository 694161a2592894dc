/* Where data comes from. A field left at zero takes its default; docs/data.md has them. */
#ifndef VITR_DATA_SOURCE_DESC_H
#define VITR_DATA_SOURCE_DESC_H

#include <jansson.h>
#include <vitrine/error.h>

enum { VITR_MAX_AVAILABILITY = 4 };

/* The store's keys are made from these numbers, so a new kind goes last. */
typedef enum vitr_source_kind {
	VITR_SOURCE_MQTT,
	VITR_SOURCE_HTTP,
	VITR_SOURCE_FILE,
	VITR_SOURCE_COMMAND,
	VITR_SOURCE_STDIN,
	VITR_SOURCE_SYSTEM,
} vitr_source_kind;

typedef enum vitr_data_format {
	VITR_DATA_AUTO, /* by the file's name or the content type; else JSON if it is, else text */
	VITR_DATA_JSON,
	VITR_DATA_CSV, /* a list of objects, keyed by the header */
	VITR_DATA_TEXT,
} vitr_data_format;

/* A broker or a web server, and how to get in. */
typedef struct vitr_endpoint {
	const char *url; /* mqtt://, mqtts://, http:// or https://; may hold user:password@ */
	const char *username, *password;
	const char *ca_file;		  /* default: the system's authorities */
	const char *cert_file, *key_file; /* a client certificate */
	const char *client_id;		  /* MQTT; default: a random one */
} vitr_endpoint;

typedef struct vitr_source_desc {
	const char *name;
	vitr_source_kind kind;

	vitr_endpoint endpoint;	       /* mqtt, http */
	const char *topic;	       /* mqtt; + and # give an object keyed by their levels */
	json_t *availability;	       /* mqtt: topics that must all say that the sender is alive */
	const char *payload_available; /* default: online, true, on, 1, ready or connected */
	const char *method;	       /* http; default: GET, or POST with a body */
	json_t *headers, *query;       /* http: objects of texts or numbers */
	json_t *body;		       /* http: text goes as it is, all else as JSON */
	const char *path;	       /* file; for a command, the folder that it runs in */
	json_t *argv;		       /* command: a list, with the program first */
	bool stream;		       /* command: it keeps running, and each line is a value */

	vitr_data_format format;
	const char *decimal;   /* CSV: "." or ",", for files that leave it open */
	const char *encoding;  /* such as "windows-1252"; default: UTF-8, or UTF-16 with its mark */
	const char *timestamp; /* a field, such as "meta.time", that says when it was measured */
	double every_s;	       /* http, command, system, file */
	double timeout_s;      /* http, command */
	double stale_after_s;  /* INFINITY: age does not matter */
} vitr_source_desc;

/* Checks URLs, topics and headers, contacting nothing. The message holds no secret. */
bool vitr_source_desc_check(const vitr_source_desc *desc, vitr_error *error);

/* A copy owns its texts and values. Release it after a failure too. */
bool vitr_source_desc_copy(vitr_source_desc *copy, const vitr_source_desc *desc, vitr_error *error);
void vitr_source_desc_release(vitr_source_desc *copy);
bool vitr_source_desc_equal(const vitr_source_desc *a, const vitr_source_desc *b);

bool vitr_endpoint_copy(vitr_endpoint *copy, const vitr_endpoint *endpoint, vitr_error *error);
void vitr_endpoint_release(vitr_endpoint *copy);
bool vitr_endpoint_equal(const vitr_endpoint *a, const vitr_endpoint *b);

#endif
