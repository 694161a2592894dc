/* Which field of the data was probably meant, where an expression names one that is not there. */
#ifndef DATA_MISSPELLING_H
#define DATA_MISSPELLING_H

#include <jansson.h>
#include <stdbool.h>

enum { VITR_FIELD_PATH_SIZE = 160 };

/*
 * Finds a field that is spelt nearly so, or one of that name a level down, as "outer.field". Data
 * often lacks a field for good reason, so this is false unless a slip is the likelier cause.
 */
bool vitr_find_meant_field(json_t *object, const char *field, char meant[VITR_FIELD_PATH_SIZE]);

#endif
