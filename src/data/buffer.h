/* Bytes that arrive in pieces, up to a limit. */
#ifndef VITR_DATA_BUFFER_H
#define VITR_DATA_BUFFER_H

#include <vitrine/support.h>

#include "data/task.h"

typedef struct vitr_inflow {
	uint8_t *data; /* free it */
	size_t size, capacity, limit;
} vitr_inflow;

bool vitr_inflow_add(vitr_inflow *buffer, const void *data, size_t size, vitr_error *error);

/* Reads to the end of a pipe or a file, which may be one of the kernel's, with no known size. */
bool vitr_inflow_fill(vitr_inflow *buffer, int fd, const vitr_task *task, double timeout_s,
		      vitr_error *error);

#endif
