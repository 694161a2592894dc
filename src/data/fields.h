/* Values on their way out: as arguments, headers, queries and bodies. They stay values. */
#ifndef VITR_DATA_FIELDS_H
#define VITR_DATA_FIELDS_H

#include <jansson.h>
#include <stdio.h>
#include <vitrine/support.h>

/* Text as it is, NULL as empty text, all else as JSON with 5 for 5.0. Free it. */
char *vitr_fields_text(json_t *value, vitr_error *error);

/* Writes an object as name=value&name=value. A list repeats its name. */
bool vitr_fields_encode(FILE *out, json_t *fields, vitr_error *error);

/* Either may be NULL. */
bool vitr_fields_check_head(const char *method, json_t *headers, vitr_error *error);

bool vitr_fields_check_argv(json_t *argv, vitr_error *error);

#endif
