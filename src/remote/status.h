/* What a browser, a broker and Prometheus are told of a screen. On the loop's thread. */
#ifndef REMOTE_STATUS_H
#define REMOTE_STATUS_H

#include <jansson.h>
#include <stdio.h>

#include "screen/kiosk.h"

/* What is on show. */
typedef struct vitr_showing {
	vitr_renderer *renderer;
	vitr_kiosk *kiosk; /* NULL for a model or an image */
	const char *path;
	int64_t started_ns;
	const char *fault; /* on show in place of the file, or NULL */
} vitr_showing;

/* It holds no counter, so it is the same until something happens. NULL if memory ran out. */
json_t *vitr_status_describe(const vitr_showing *subject);
void vitr_status_add_counters(const vitr_showing *subject, json_t *status);

/* In Prometheus's text format. `captures` counts the pictures that were read back. */
void vitr_status_write_metrics(const vitr_showing *subject, uint64_t captures, FILE *out);

/* As text in JSON, with "?" for each byte that is not UTF-8. NULL gives null. */
json_t *vitr_status_text(const char *text);

/* NAN where the system does not say. */
double vitr_resident_bytes(void);

#endif
