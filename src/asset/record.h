/*
 * How the modules that read models answer: records on their standard output, each a header and
 * its bytes. Their first arguments are MEMORY_BYTES and SECONDS. In C or C++.
 */
#ifndef VITR_ASSET_RECORD_H
#define VITR_ASSET_RECORD_H

#include <stdint.h>
#include <stdio.h>

enum {
	VITR_RECORD_DATA,
	VITR_RECORD_WARNING, /* text */
	VITR_RECORD_FAILURE, /* text; nothing follows */
	VITR_RECORD_NO_MEMORY,
	VITR_RECORD_BESIDE, /* a vitr_beside_note: another file that the answer depends on */
};

typedef struct vitr_record {
	uint64_t kind, size;
} vitr_record;

static inline void vitr_record_send(uint64_t kind, const void *data, size_t size)
{
	const vitr_record header = { kind, size };
	fwrite(&header, sizeof(header), 1, stdout);
	if (size > 0)
		fwrite(data, 1, size, stdout);
	fflush(stdout);
}

#endif
