/* A JSON Schema for editors, made from the tables that the loader reads. */
#ifndef SCREEN_SPEC_SCHEMA_H
#define SCREEN_SPEC_SCHEMA_H

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

#include "screen/spec/key.h"

/* Draft 7. A new reference, or NULL when memory runs out. */
json_t *vitr_spec_schema(const vitr_grammar *grammar);

/* One definition a line, so that a change to a table is a small change to the text. */
bool vitr_spec_print_schema(json_t *schema, FILE *file);

#endif
