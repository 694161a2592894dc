/* What a load asks of the reader beyond the path, and what it hears back on the way. */
#ifndef VITR_ASSET_REQUEST_H
#define VITR_ASSET_REQUEST_H

#include <stdatomic.h>
#include <vitrine/loading.h>

typedef struct vitr_request {
	const char *scene; /* or NULL */
	vitr_up_axis up;
	const atomic_bool *cancelled; /* may be NULL */
	vitr_outline_fn *outline;     /* may be NULL; called on the reader's thread */
	void *user;
	const struct vitr_disk_cache *cache; /* for what modules convert; may be NULL */
} vitr_request;

/* Checks the desc, and points into it. */
bool vitr_request_init(vitr_request *request, const vitr_load_desc *desc, vitr_error *error);

#endif
