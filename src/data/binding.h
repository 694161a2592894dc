/* A compiled value of a screen file: a constant, an expression, text with both, or lists and maps.
 */
#ifndef DATA_BINDING_H
#define DATA_BINDING_H

#include <locale.h>
#include <vitrine/error.h>

#include "data/reading.h"

/* What `now`, dates and the `number` filter go by. The zone is the process's. */
typedef struct vitr_world {
	double now;	 /* seconds since 1970 */
	locale_t locale; /* or 0 for the C locale; the process's own must stay "C" */
} vitr_world;

/* Names are sought from the innermost scope outwards. `now` needs no scope: it is the world's. */
typedef struct vitr_scope {
	/* False if the name is not this scope's; else the caller releases `*reading`. Optional. */
	bool (*look_up)(void *user, const char *name, vitr_reading *reading);
	void *user;
	const char *name;	 /* optional: one name, such as a repetition's item... */
	vitr_reading reading;	 /* ...and its value, borrowed */
	const vitr_world *world; /* NULL to use the parent's */
	const struct vitr_scope *parent;
} vitr_scope;

typedef struct vitr_binding vitr_binding;

/*
 * Text that is one {{ expression }} keeps the expression's type; any other gives text. On failure
 * `*offset` is the byte of `text` that is at fault.
 */
vitr_binding *vitr_binding_compile(const char *text, size_t *offset, vitr_error *error);

/* Takes the reference to `value`. */
vitr_binding *vitr_binding_constant(json_t *value, vitr_error *error);

/* A list or a map, to be filled by vitr_binding_add(), which shares `part` and copies `key`. */
vitr_binding *vitr_binding_collection(bool is_map, vitr_error *error);
bool vitr_binding_add(vitr_binding *whole, const char *key, vitr_binding *part, vitr_error *error);

void vitr_binding_destroy(vitr_binding *binding);

/*
 * Release the result. What cannot be worked out (1 / 0, text minus text, a result past the limits)
 * is missing. Here and below `binding` may be NULL: a constant that is missing.
 */
vitr_reading vitr_binding_evaluate(const vitr_binding *binding, const vitr_scope *scope);

bool vitr_binding_is_constant(const vitr_binding *binding);

/* The text that it was compiled from; empty for a constant or a collection. */
const char *vitr_binding_source(const vitr_binding *binding);

/* Each name that it reads from a scope, once; NULL past the last. */
const char *vitr_binding_name(const vitr_binding *binding, size_t index);
bool vitr_binding_reads(const vitr_binding *binding, const char *name);

/* Where the source first has one of those names. */
size_t vitr_binding_name_offset(const vitr_binding *binding, const char *name);

/* 0 unless it reads the time; else it can change each 1 or 60 seconds, on the clock's stroke. */
int vitr_binding_period(const vitr_binding *binding);

/* Visits each `name.field` and `name['field']`, with the name's offset in the source. */
typedef void vitr_field_fn(void *user, const char *field, size_t offset);
void vitr_binding_visit_fields(const vitr_binding *binding, const char *name, vitr_field_fn *visit,
			       void *user);

/* Evaluates it, and visits each object that lacks a field which the text names. */
typedef void vitr_absent_fn(void *user, json_t *object, const char *field);
void vitr_binding_visit_absent(const vitr_binding *binding, const vitr_scope *scope,
			       vitr_absent_fn *visit, void *user);

#endif
