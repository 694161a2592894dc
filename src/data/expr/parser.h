/* What the parts of the expression parser share. On failure, each releases what it was given. */
#ifndef DATA_EXPR_PARSER_H
#define DATA_EXPR_PARSER_H

#include <vitrine/support.h>

#include "data/expr/tree.h"

typedef enum vitr_token_kind {
	VITR_TOKEN_END,
	VITR_TOKEN_WORD,
	VITR_TOKEN_NUMBER,
	VITR_TOKEN_STRING,
	VITR_TOKEN_SYMBOL,
} vitr_token_kind;

typedef struct vitr_token {
	vitr_token_kind kind;
	const char *start;
	size_t size;
} vitr_token;

typedef struct vitr_parser {
	const char *text;
	vitr_token token;  /* the next one, not yet taken */
	const char *fault; /* where, if not at that token */
	int depth;
	vitr_error *error;
} vitr_parser;

/* tokens.c */
vitr_token vitr_token_at(const char *text);
bool vitr_token_is(vitr_token token, const char *text);
json_t *vitr_token_value(vitr_token token);
vitr_token vitr_parser_next(vitr_parser *parser);
bool vitr_parser_take(vitr_parser *parser, const char *text);
bool vitr_parser_expect(vitr_parser *parser, const char *text);

/* Both give NULL. The second says that the next token is not what is `wanted`, and why. */
vitr_expr *vitr_parser_fail(vitr_parser *parser, const char *place, const char *format, ...)
	VITR_PRINTF(3);
vitr_expr *vitr_parser_unexpected(vitr_parser *parser, const char *wanted);

/* parse.c */
vitr_expr *vitr_parse_expression(vitr_parser *parser);
vitr_expr *vitr_parse_operand(vitr_parser *parser);

/* Takes `first`. */
vitr_expr *vitr_parser_node(vitr_parser *parser, vitr_expr_kind kind, vitr_expr *first);

/* Takes `operand`, and gives `expr`. */
vitr_expr *vitr_parser_place(vitr_parser *parser, vitr_expr *expr, size_t index,
			     vitr_expr *operand);

/* calls.c: each starts after `name`, and takes `subject`. */
vitr_expr *vitr_parser_call(vitr_parser *parser, const vitr_expr_filter *filter,
			    vitr_expr *subject);
vitr_expr *vitr_parse_filter(vitr_parser *parser, vitr_token name, vitr_expr *subject);
vitr_expr *vitr_parse_test(vitr_parser *parser, vitr_token name, vitr_expr *subject);
vitr_expr *vitr_parse_member(vitr_parser *parser, vitr_token name, vitr_expr *subject);
vitr_expr *vitr_parse_function(vitr_parser *parser, vitr_token name);

#endif
