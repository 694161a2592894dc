/* A parsed expression. */
#ifndef DATA_EXPR_TREE_H
#define DATA_EXPR_TREE_H

#include "data/expr/filter.h"

typedef enum vitr_expr_kind {
	VITR_EXPR_CONSTANT,
	VITR_EXPR_NAME,
	VITR_EXPR_NOW,
	VITR_EXPR_INDEX, /* whole, key */
	VITR_EXPR_LIST,
	VITR_EXPR_MAP, /* key, value, key, value... */
	VITR_EXPR_AND,
	VITR_EXPR_OR,
	VITR_EXPR_IF,	   /* then, condition, else */
	VITR_EXPR_CALL,	   /* subject, arguments; any may be NULL */
	VITR_EXPR_COMPARE, /* a < b < c: a, then calls that have no subject */
	VITR_EXPR_TEXT,	   /* parts to print */
} vitr_expr_kind;

typedef struct vitr_expr {
	vitr_expr_kind kind;
	json_t *value; /* a constant, or a name */
	const vitr_expr_filter *filter, *inner;
	struct vitr_expr **operands;
	size_t count, capacity;
	size_t offset; /* of a name, in the source */
	int depth, references;
} vitr_expr;

vitr_expr *vitr_expr_create(vitr_expr_kind kind, vitr_error *error);
void vitr_expr_release(vitr_expr *expr);

/* These take `value` and `operand`, and fail if it is NULL. */
vitr_expr *vitr_expr_leaf(vitr_expr_kind kind, json_t *value, vitr_error *error);
bool vitr_expr_append(vitr_expr *expr, vitr_expr *operand, vitr_error *error);
bool vitr_expr_place(vitr_expr *expr, size_t index, vitr_expr *operand, vitr_error *error);

vitr_expr *vitr_expr_parse_template(const char *text, size_t *offset, vitr_error *error);
vitr_reading vitr_expr_evaluate(const vitr_expr *expr, vitr_evaluation *evaluation);

/* In seconds, how often this node alone can change with the clock; 0 if it cannot. */
int vitr_expr_period(const vitr_expr *expr, const vitr_expr *parent);

/* NULL past the last. */
const char *vitr_time_field_name(size_t index);

#endif
