/* Filters, tests and operators: each is a row of a table, and all are called in one way. */
#ifndef DATA_EXPR_FILTER_H
#define DATA_EXPR_FILTER_H

#include <stdint.h>

#include "data/binding.h"
#include "data/expr/value.h"

enum { VITR_EXPR_MAX_ARGUMENTS = 12 };

typedef struct vitr_evaluation {
	const vitr_scope *scope;
	vitr_world world;
	int64_t budget;		   /* negative once spent */
	vitr_absent_fn *on_absent; /* optional */
	void *user;
} vitr_evaluation;

/* Tells `on_absent`, if `whole` is an object with no such field. */
void vitr_note_field(const vitr_evaluation *evaluation, json_t *whole, const json_t *key);

typedef struct vitr_expr_filter vitr_expr_filter;

/* Borrows its readings. */
typedef struct vitr_call {
	const vitr_expr_filter *filter;
	const vitr_expr_filter *inner; /* the one that select() or map() names */
	vitr_evaluation *evaluation;
	vitr_reading subject;
	const vitr_reading *arguments;
	size_t count;
	unsigned given; /* a bit for each argument, since keywords can leave gaps */
} vitr_call;

/* Without flags, anything missing makes the result missing, and anything stale makes it stale. */
enum {
	VITR_FILTER_SEES_MISSING = 1 << 0, /* is called all the same */
	VITR_FILTER_SEES_STALE = 1 << 1,   /* marks what comes of a stale subject itself */
	VITR_FILTER_CHOOSES = 1 << 2,	   /* and of stale arguments */
	VITR_FILTER_ON_TEXT = 1 << 3,	   /* the subject is printed first */
	VITR_FILTER_ON_NUMBER = 1 << 4,	   /* the subject must hold a number */
	VITR_FILTER_ON_ITEMS = 1 << 5,	   /* the subject is made a list first */
	VITR_FILTER_VARIADIC = 1 << 6,
	VITR_FILTER_GATHERS = 1 << 7, /* f(a, b) means [a, b] | f */
	VITR_FILTER_NO_SUBJECT = 1 << 8,
	VITR_FILTER_READS_SECONDS = 1 << 9,
	VITR_FILTER_READS_DATE = 1 << 10,
};

struct vitr_expr_filter {
	const char *name; /* with "." in front, only a method; with "#", only an operator */
	vitr_reading (*apply)(const vitr_call *call);
	const char *parameters; /* names with spaces between; "filter" and "test" name another */
	size_t required;
	unsigned flags;
};

/* Each ends with a row of zeros. */
extern const vitr_expr_filter vitr_operators[], vitr_tests[], vitr_number_filters[],
	vitr_text_filters[], vitr_format_filters[], vitr_list_filters[], vitr_select_filters[],
	vitr_time_filters[];

/* NULL past the last. */
const vitr_expr_filter *vitr_expr_filter_table(bool tests, size_t index);
const vitr_expr_filter *vitr_expr_filter_find(bool tests, const char *name);

/* The place of a parameter, or with a NULL `name` their number; -1 if there is none such. */
int vitr_expr_filter_parameter(const vitr_expr_filter *filter, const char *name, size_t length);

vitr_reading vitr_expr_filter_apply(const vitr_call *call);

/* Applies another filter, with `count` arguments. */
vitr_reading vitr_call_other(const vitr_call *call, const vitr_expr_filter *filter,
			     vitr_reading subject, const vitr_reading *arguments, size_t count);

/* Arguments. One that is not given is the fallback; one that is no number is NaN. */
bool vitr_call_has(const vitr_call *call, size_t index);
double vitr_call_number(const vitr_call *call, size_t index, double fallback);
bool vitr_call_flag(const vitr_call *call, size_t index);
const char *vitr_call_text(const vitr_call *call, size_t index, const char *fallback);
vitr_reading vitr_call_copy(const vitr_call *call, size_t index); /* or missing */
double vitr_call_subject(const vitr_call *call);

/* Item `index` of the subject, or the field of it that argument `attribute` names, as in "a.b.0".
 */
vitr_reading vitr_call_item(const vitr_call *call, size_t index, size_t attribute);

/* What the tables share. */
vitr_reading vitr_percent_format(const char *format, const vitr_reading *values, size_t count);
vitr_reading vitr_text_lower(const char *text);
vitr_reading vitr_time_field(double seconds, const char *name);

/* A time, seconds since 1970, ISO 8601 text, or a time of day on the same day as `day`. */
bool vitr_time_of(json_t *value, double day, double *seconds);

#endif
