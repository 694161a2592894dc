/* The keys of a source under `data:`, and what they mean to the hub. */
#ifndef SCREEN_SPEC_SOURCES_H
#define SCREEN_SPEC_SOURCES_H

#include "screen/spec/spec.h"

struct vitr_source_desc;

/* For a row { "data", VITR_KEY_TABLE, VITR_KEY_MAP | VITR_KEY_DECLARES, .defines = "source" }. */
extern const vitr_table vitr_source_table;

/* A base for tables that reach a broker or a server: the fields of a vitr_endpoint. */
extern const vitr_table vitr_endpoint_table;

/*
 * One desc for each entry of `data`, which may be NULL. Release the array with free(); it borrows
 * from the document.
 */
struct vitr_source_desc *vitr_spec_sources(const vitr_spec *data, size_t *count, vitr_error *error);

#endif
