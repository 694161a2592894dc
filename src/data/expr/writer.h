/* Text that grows, up to a limit. */
#ifndef DATA_EXPR_WRITER_H
#define DATA_EXPR_WRITER_H

#include "data/reading.h"

enum { VITR_EXPR_MAX_TEXT = 1 << 20 };

/* Start with zeros. Once it has failed, for want of memory or at the limit, it takes no more. */
typedef struct vitr_writer {
	char *data;
	size_t size, capacity;
	bool failed;
	bool incomplete; /* something missing was written */
} vitr_writer;

void vitr_write_bytes(vitr_writer *writer, const char *bytes, size_t size);
void vitr_write_text(vitr_writer *writer, const char *text);

/* As Jinja prints it. */
void vitr_write_reading(vitr_writer *writer, vitr_reading reading);

const char *vitr_writer_text(const vitr_writer *writer);
void vitr_writer_release(vitr_writer *writer);

/* Releases the writer. Missing if it failed. */
vitr_reading vitr_writer_finish(vitr_writer *writer);

#endif
