/* A module's answer, kept in the cache so that the same question need not start it again. */
#ifndef VITR_ASSET_TRANSCRIPT_H
#define VITR_ASSET_TRANSCRIPT_H

#include "base/disk_cache.h"

typedef struct vitr_transcript_desc {
	const char *module_path;
	const char *format, *model_path; /* NULL for a module that reads only its input */
	int input;
	const atomic_bool *cancelled; /* may be NULL */
} vitr_transcript_desc;

typedef struct vitr_transcript {
	bool replaying, recording;
	vitr_disk_reader reader;
	vitr_disk_writer writer;
	int input;
	vitr_digest question; /* but for the input */
} vitr_transcript;

/* Returns whether it is replaying; if not, it may be recording. `cache` may be NULL. */
bool vitr_transcript_begin(vitr_transcript *transcript, const vitr_disk_cache *cache,
			   const vitr_transcript_desc *desc);
void vitr_transcript_end(vitr_transcript *transcript, bool keep);

#endif
