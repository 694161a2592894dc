/*
 * JSON values that know their path. Reading one as the wrong type notes a fault and gives the
 * fallback. An absent value gives the fallback silently, and so does all that lies within it.
 */
#ifndef VITR_ASSET_JSON_H
#define VITR_ASSET_JSON_H

#include <jansson.h>

#include "asset/faults.h"

typedef struct vitr_json {
	json_t *value; /* NULL if absent */
	vitr_faults *faults;
	const struct vitr_json *parent; /* must outlive this; NULL for the document */
	const char *key;
	size_t index; /* within the array at `key`, or VITR_NONE */
} vitr_json;

typedef struct vitr_json_path {
	char text[160]; /* "meshes[0].primitives[1]" */
} vitr_json_path;

/* Returns the document, which the caller releases, or NULL after a fault. */
json_t *vitr_json_parse(const uint8_t *text, size_t size, vitr_faults *faults);

/* A member that is null counts as absent. */
vitr_json vitr_json_get(const vitr_json *object, const char *key);
/* The same, but absence is a fault. */
vitr_json vitr_json_need(const vitr_json *object, const char *key);
vitr_json vitr_json_item(vitr_json array, size_t index);

static inline size_t vitr_json_length(vitr_json array)
{
	return json_array_size(array.value);
}

/* These give the value back, absent if it is of another type. */
vitr_json vitr_json_object(vitr_json json);
vitr_json vitr_json_array(vitr_json json);

const char *vitr_json_string(vitr_json json); /* NULL as the fallback */
bool vitr_json_bool(vitr_json json);	      /* false as the fallback */
/* Within a float's range. */
double vitr_json_number(vitr_json json, double fallback);
/* A whole number from 0 to INT32_MAX. */
size_t vitr_json_size(vitr_json json, size_t fallback);
/* An array of exactly `count` numbers. `numbers` holds the fallback. */
void vitr_json_numbers(vitr_json json, double *numbers, size_t count);
/* The position of a string among `names`, or VITR_NONE. */
size_t vitr_json_choice(vitr_json json, const char *const *names, size_t count);

vitr_json_path vitr_json_path_of(vitr_json json);
void vitr_json_fault(vitr_json json, const char *format, ...) VITR_PRINTF(2);
void vitr_json_warn(vitr_json json, const char *format, ...) VITR_PRINTF(2);
/* Notes an error that holds a cause alone. */
void vitr_json_report(vitr_json json, vitr_error *error);

#define vitr_json_fail(...) (vitr_json_fault(__VA_ARGS__), false)

#endif
