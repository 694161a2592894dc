/*
 * Hierarchies in a file, the same on every machine. docs/large-models.md has the format. Errors
 * hold the cause alone.
 */
#ifndef VITR_VERTEX_CLUSTERS_ARCHIVE_H
#define VITR_VERTEX_CLUSTERS_ARCHIVE_H

#include "vertex/clusters/hierarchy.h"

/* A file of levels is refused above this. */
#define VITR_MOST_LEVEL_BYTES ((size_t)3 << 29)

/* Each hierarchy that has indices is written. The keys rise, as vitr_digest_compare() has it. */
bool vitr_archive_encode(const vitr_hierarchy *all, size_t count, vitr_bytes *bytes,
			 vitr_error *error);

/*
 * Fills in those of `all`, sorted likewise, that have no indices yet and whose keys the file has.
 * `subjects` are what they were initialized from. One that fails its checks is left empty.
 */
bool vitr_archive_decode(vitr_hierarchy *all, const vitr_subject *subjects, size_t count,
			 vitr_bytes bytes, vitr_error *error);

#endif
