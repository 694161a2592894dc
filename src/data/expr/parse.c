/* Jinja's grammar for expressions, by precedence climbing. */
#include <ctype.h>

#include "data/expr/parser.h"

enum { MAX_NESTING = 64, MAX_SOURCE = 1 << 16 };

/* Unlike Python, Jinja binds a sign tighter than **, and groups ** from the left. */
typedef enum level { OR, AND, NOT, COMPARISON, SUM, CONCATENATION, PRODUCT, POWER } level;

static const struct infix {
	const char *token;
	level level;
	const char *filter;
} infixes[] = {
	{ "or", OR, NULL },	    { "and", AND, NULL },
	{ "==", COMPARISON, "==" }, { "!=", COMPARISON, "!=" },
	{ "<", COMPARISON, "<" },   { "<=", COMPARISON, "<=" },
	{ ">", COMPARISON, ">" },   { ">=", COMPARISON, ">=" },
	{ "in", COMPARISON, "in" }, { "not", COMPARISON, "#not in" },
	{ "+", SUM, "#+" },	    { "-", SUM, "#-" },
	{ "*", PRODUCT, "#*" },	    { "~", CONCATENATION, "#~" },
	{ "/", PRODUCT, "#/" },	    { "//", PRODUCT, "#//" },
	{ "%", PRODUCT, "#%" },	    { "**", POWER, "#**" },
};

vitr_expr *vitr_parser_place(vitr_parser *parser, vitr_expr *expr, size_t index, vitr_expr *operand)
{
	if (expr && vitr_expr_place(expr, index, operand, parser->error))
		return expr;
	vitr_expr_release(expr ? expr : operand);
	return NULL;
}

vitr_expr *vitr_parser_node(vitr_parser *parser, vitr_expr_kind kind, vitr_expr *first)
{
	return first ? vitr_parser_place(parser, vitr_expr_create(kind, parser->error), 0, first)
		     : NULL;
}

static vitr_expr *append(vitr_parser *parser, vitr_expr *expr, vitr_expr *operand)
{
	return vitr_parser_place(parser, expr, expr ? expr->count : 0, operand);
}

static vitr_expr *constant(vitr_parser *parser, json_t *value)
{
	return vitr_expr_leaf(VITR_EXPR_CONSTANT, value, parser->error);
}

static vitr_expr *operate(vitr_parser *parser, const char *name, vitr_expr *subject)
{
	return vitr_parser_call(parser, vitr_expr_filter_find(false, name), subject);
}

static vitr_expr *closed_by(vitr_parser *parser, vitr_expr *expr, const char *closer)
{
	if (!expr || vitr_parser_expect(parser, closer))
		return expr;
	vitr_expr_release(expr);
	return NULL;
}

static vitr_expr *parse_items(vitr_parser *parser, vitr_expr *whole, const char *closer)
{
	while (whole && !vitr_token_is(parser->token, closer)) {
		whole = append(parser, whole, vitr_parse_expression(parser));
		if (whole && whole->kind == VITR_EXPR_MAP &&
		    (whole = closed_by(parser, whole, ":")))
			whole = append(parser, whole, vitr_parse_expression(parser));
		if (whole && !vitr_parser_take(parser, ","))
			break;
	}
	return closed_by(parser, whole, closer);
}

static vitr_expr *parse_word(vitr_parser *parser)
{
	static const char *const reserved[] = { "and", "or", "not", "if", "else", "in", "is" };
	for (size_t i = 0; i < VITR_COUNT(reserved); i++)
		if (vitr_token_is(parser->token, reserved[i]))
			return vitr_parser_unexpected(parser, "a value");
	vitr_token word = vitr_parser_next(parser);
	if (vitr_token_is(word, "true") || vitr_token_is(word, "True"))
		return constant(parser, json_true());
	if (vitr_token_is(word, "false") || vitr_token_is(word, "False"))
		return constant(parser, json_false());
	if (vitr_token_is(word, "none") || vitr_token_is(word, "None"))
		return constant(parser, json_null());
	if (vitr_token_is(word, "now")) {
		vitr_expr *now = vitr_expr_create(VITR_EXPR_NOW, parser->error);
		return vitr_parser_take(parser, "(") ? closed_by(parser, now, ")") : now;
	}
	if (vitr_token_is(parser->token, "("))
		return vitr_parse_function(parser, word);
	vitr_expr *name = vitr_expr_leaf(VITR_EXPR_NAME, vitr_token_value(word), parser->error);
	if (name)
		name->offset = (size_t)(word.start - parser->text);
	return name;
}

static vitr_expr *parse_primary(vitr_parser *parser)
{
	if (parser->token.kind == VITR_TOKEN_WORD)
		return parse_word(parser);
	if (parser->token.kind == VITR_TOKEN_NUMBER || parser->token.kind == VITR_TOKEN_STRING)
		return constant(parser, vitr_token_value(vitr_parser_next(parser)));
	if (vitr_parser_take(parser, "["))
		return parse_items(parser, vitr_expr_create(VITR_EXPR_LIST, parser->error), "]");
	if (strncmp(parser->token.start, "{{", 2) != 0 && vitr_parser_take(parser, "{"))
		return parse_items(parser, vitr_expr_create(VITR_EXPR_MAP, parser->error), "}");
	if (!vitr_parser_take(parser, "("))
		return vitr_parser_unexpected(parser, "a value");
	vitr_expr *inner = vitr_parse_expression(parser);
	if (inner && vitr_parser_take(parser, ","))
		return parse_items(parser, vitr_parser_node(parser, VITR_EXPR_LIST, inner), ")");
	return closed_by(parser, inner, ")");
}

static vitr_expr *parse_subscript(vitr_parser *parser, vitr_expr *whole)
{
	vitr_expr *expr = vitr_parser_node(parser, VITR_EXPR_INDEX, whole);
	for (size_t place = 1; expr; place++) {
		if (!vitr_token_is(parser->token, ":") &&
		    (place == 1 || !vitr_token_is(parser->token, "]")))
			expr = vitr_parser_place(parser, expr, place,
						 vitr_parse_expression(parser));
		if (!expr || place == 3 || !vitr_parser_take(parser, ":"))
			break;
		expr->kind = VITR_EXPR_CALL;
		expr->filter = vitr_expr_filter_find(false, "#slice");
	}
	return closed_by(parser, expr, "]");
}

vitr_expr *vitr_parse_operand(vitr_parser *parser)
{
	vitr_expr *expr = parse_primary(parser);
	while (expr) {
		if (vitr_parser_take(parser, "["))
			expr = parse_subscript(parser, expr);
		else if (vitr_parser_take(parser, "."))
			expr = vitr_parse_member(parser, parser->token, expr);
		else
			break;
	}
	return expr;
}

static bool enter(vitr_parser *parser)
{
	return ++parser->depth <= MAX_NESTING ||
	       vitr_parser_fail(parser, NULL, "the expression is nested more than %d deep",
				MAX_NESTING);
}

static vitr_expr *leave(vitr_parser *parser, vitr_expr *expr)
{
	parser->depth--;
	return expr;
}

static vitr_expr *parse_signed(vitr_parser *parser)
{
	const char *sign = vitr_parser_take(parser, "-")   ? "#negate"
			   : vitr_parser_take(parser, "+") ? "#affirm"
							   : NULL;
	if (!sign)
		return vitr_parse_operand(parser);
	return enter(parser) ? leave(parser, operate(parser, sign, parse_signed(parser))) : NULL;
}

static vitr_expr *parse_filtered(vitr_parser *parser)
{
	vitr_expr *expr = parse_signed(parser);
	while (expr) {
		if (vitr_parser_take(parser, "|")) {
			expr = vitr_parse_filter(parser, parser->token, expr);
		} else if (vitr_parser_take(parser, "is")) {
			bool negated = vitr_parser_take(parser, "not");
			expr = enter(parser)
				       ? leave(parser, vitr_parse_test(parser, parser->token, expr))
				       : vitr_parser_place(parser, expr, 0, NULL);
			expr = negated ? operate(parser, "#not", expr) : expr;
		} else {
			break;
		}
	}
	return expr;
}

static const struct infix *take_infix(vitr_parser *parser, level least)
{
	for (size_t i = 0; i < VITR_COUNT(infixes); i++)
		if (infixes[i].level >= least && vitr_parser_take(parser, infixes[i].token))
			return &infixes[i];
	return NULL;
}

static vitr_expr *parse_level(vitr_parser *parser, level least);

static vitr_expr *parse_comparisons(vitr_parser *parser, vitr_expr *left, const struct infix *infix)
{
	vitr_expr *chain = vitr_parser_node(parser, VITR_EXPR_COMPARE, left);
	while (chain && infix) {
		if (strcmp(infix->token, "not") == 0 && !(chain = closed_by(parser, chain, "in")))
			break;
		vitr_expr *link = vitr_expr_create(VITR_EXPR_CALL, parser->error);
		if (link)
			link->filter = vitr_expr_filter_find(true, infix->filter);
		chain = append(parser, chain,
			       vitr_parser_place(parser, link, 1, parse_level(parser, SUM)));
		infix = chain ? take_infix(parser, COMPARISON) : NULL;
	}
	return chain;
}

static vitr_expr *parse_level(vitr_parser *parser, level least)
{
	vitr_expr *left;
	if (least <= NOT && vitr_parser_take(parser, "not"))
		left = enter(parser)
			       ? leave(parser, operate(parser, "#not", parse_level(parser, NOT)))
			       : NULL;
	else
		left = parse_filtered(parser);
	for (const struct infix *infix; left && (infix = take_infix(parser, least));) {
		if (infix->level == COMPARISON) {
			left = parse_comparisons(parser, left, infix);
			continue;
		}
		vitr_expr_kind logic = infix->level == OR ? VITR_EXPR_OR : VITR_EXPR_AND;
		left = infix->filter ? operate(parser, infix->filter, left)
				     : vitr_parser_node(parser, logic, left);
		if (left)
			left = append(parser, left, parse_level(parser, infix->level + 1));
	}
	return left;
}

vitr_expr *vitr_parse_expression(vitr_parser *parser)
{
	if (!enter(parser))
		return NULL;
	vitr_expr *expr = parse_level(parser, OR);
	while (expr && vitr_parser_take(parser, "if")) {
		if ((expr = vitr_parser_node(parser, VITR_EXPR_IF, expr)))
			expr = append(parser, expr, parse_level(parser, OR));
		if (expr)
			expr = append(parser, expr,
				      vitr_parser_take(parser, "else")
					      ? vitr_parse_expression(parser)
					      : constant(parser, json_string("")));
	}
	return leave(parser, expr);
}

static const char *skip_spaces(const char *text)
{
	return text + strspn(text, " \t\r\n");
}

/* From "{{" to after "}}". A minus inside either strips the spaces outside. */
static vitr_expr *parse_braces(vitr_parser *parser, const char **text)
{
	parser->token = vitr_token_at(*text + 2 + ((*text)[2] == '-'));
	if (!strstr(*text, "}}"))
		return vitr_parser_fail(parser, *text, "this {{ is never closed by }}");
	vitr_expr *expr = vitr_parse_expression(parser);
	const char *end = parser->token.start;
	if (expr && vitr_token_is(parser->token, "-}}"))
		*text = skip_spaces(end + 3);
	else if (expr && strncmp(end, "}}", 2) == 0)
		*text = end + 2;
	else if (expr)
		return append(parser, expr, vitr_parser_unexpected(parser, "an operator or }}"));
	return expr;
}

static vitr_expr *parse_literal(vitr_parser *parser, const char **text)
{
	const char *start = *text, *end = strstr(start, "{{");
	*text = end = end ? end : start + strlen(start);
	const char *statement = memmem(start, (size_t)(end - start), "{%", 2);
	if (statement)
		return vitr_parser_fail(parser, statement,
					"{%% statements %%} are not supported; write "
					"{{ a if condition else b }}, or use a filter");
	if (*end && end[2] == '-')
		while (end > start && isspace((unsigned char)end[-1]))
			end--;
	return constant(parser, json_stringn(start, (size_t)(end - start)));
}

/* Spaces around a lone expression, as YAML's block styles leave, do not make it text. */
static vitr_expr *lone_part(const vitr_expr *parts, const char *text)
{
	if (parts->count <= 1)
		return parts->count ? parts->operands[0] : NULL;
	size_t place = strncmp(text, "{{", 2) != 0;
	const vitr_expr *last = parts->operands[parts->count - 1];
	bool alone = parts->count == place + 1 ||
		     (parts->count == place + 2 && last->kind == VITR_EXPR_CONSTANT &&
		      json_is_string(last->value) && !*skip_spaces(json_string_value(last->value)));
	return alone && strncmp(skip_spaces(text), "{{", 2) == 0 ? parts->operands[place] : NULL;
}

vitr_expr *vitr_expr_parse_template(const char *text, size_t *offset, vitr_error *error)
{
	vitr_parser parser = { .text = text, .token = { .start = text }, .error = error };
	vitr_expr *parts =
		strlen(text) <= MAX_SOURCE
			? vitr_expr_create(VITR_EXPR_TEXT, error)
			: vitr_parser_fail(&parser, text,
					   "text with {{ }} may have at most %d bytes", MAX_SOURCE);
	for (const char *rest = text; parts && *rest;)
		parts = append(&parser, parts,
			       strncmp(rest, "{{", 2) == 0 ? parse_braces(&parser, &rest)
							   : parse_literal(&parser, &rest));
	if (!parts) {
		*offset = (size_t)((parser.fault ? parser.fault : parser.token.start) - text);
		return NULL;
	}
	vitr_expr *lone = lone_part(parts, text);
	if (!lone)
		return parts;
	lone->references++;
	vitr_expr_release(parts);
	return lone;
}
