/* Parses filters, tests, functions and methods, and checks their names and arguments. */
#include <stdio.h>

#include "data/expr/parser.h"
#include "data/suggest.h"

enum { NAME_SIZE = 64 };

static vitr_expr *abandon(vitr_expr *expr)
{
	vitr_expr_release(expr);
	return NULL;
}

static void copy_name(char name[NAME_SIZE], const char *prefix, vitr_token token)
{
	size_t size = (size_t)(vitr_text_skip(token.start, (NAME_SIZE - 2) / 2) - token.start);
	snprintf(name, NAME_SIZE, "%s%.*s", prefix, (int)VITR_MIN(token.size, size), token.start);
}

static void fail_unknown(vitr_parser *parser, const char *place, const char *what,
			 vitr_suggestion suggestion)
{
	static const char home_assistant[] = "states is_state state_attr is_state_attr";
	const char *word = suggestion.word;
	if (vitr_expr_filter_parameter(&(vitr_expr_filter){ .parameters = home_assistant }, word,
				       strlen(word)) >= 0)
		vitr_parser_fail(parser, place,
				 "%s() exists only in Home Assistant; name a source under "
				 "\"data\" and read it as name.state",
				 word);
	else if (suggestion.best)
		vitr_parser_fail(parser, place, "unknown %s \"%s\"; did you mean \"%s\"?", what,
				 word, suggestion.best);
	else
		vitr_parser_fail(parser, place, "unknown %s \"%s\"", what, word);
}

static const vitr_expr_filter *find(vitr_parser *parser, const char *place, const char *what,
				    const char *name)
{
	bool tests = strcmp(what, "test") == 0;
	const vitr_expr_filter *filter = vitr_expr_filter_find(tests, name);
	if (filter && !strchr("#.", *name))
		return filter;
	vitr_suggestion suggestion = { .word = name };
	for (size_t i = 0; (filter = vitr_expr_filter_table(tests, i)); i++)
		for (; filter->name; filter++)
			if (!strchr("#.", *filter->name))
				vitr_suggest(&suggestion, filter->name);
	fail_unknown(parser, place, what, suggestion);
	return NULL;
}

static const vitr_expr_filter *find_token(vitr_parser *parser, vitr_token token, const char *what)
{
	char name[NAME_SIZE];
	if (token.kind == VITR_TOKEN_WORD) {
		copy_name(name, "", token);
		return find(parser, token.start, what, name);
	}
	snprintf(name, sizeof(name), "the name of a %s", what);
	vitr_parser_unexpected(parser, name);
	return NULL;
}

vitr_expr *vitr_parser_call(vitr_parser *parser, const vitr_expr_filter *filter, vitr_expr *subject)
{
	vitr_expr *call =
		filter ? vitr_parser_node(parser, VITR_EXPR_CALL, subject) : abandon(subject);
	if (call)
		call->filter = filter;
	return call;
}

static vitr_expr *fail_usage(vitr_parser *parser, const char *place, const vitr_expr_filter *filter,
			     const char *fault)
{
	char list[128] = "";
	size_t size = 0;
	for (const char *c = filter->parameters; *c && size + 3 < sizeof(list); c++) {
		if (*c == ' ')
			list[size++] = ',';
		list[size++] = *c;
	}
	return vitr_parser_fail(parser, place, "%s for %s(%s)", fault,
				filter->name + (filter->name[0] == '.'), list);
}

static size_t most_arguments(const vitr_expr_filter *filter)
{
	return filter->flags & VITR_FILTER_VARIADIC
		       ? VITR_EXPR_MAX_ARGUMENTS
		       : (size_t)vitr_expr_filter_parameter(filter, NULL, 0);
}

static bool has_argument(const vitr_expr *call, size_t index)
{
	return index + 1 < call->count && call->operands[index + 1];
}

static bool at_keyword(const vitr_parser *parser)
{
	return parser->token.kind == VITR_TOKEN_WORD &&
	       vitr_token_is(vitr_token_at(parser->token.start + parser->token.size), "=");
}

static vitr_expr *parse_argument(vitr_parser *parser, vitr_expr *call, size_t *next)
{
	vitr_token start = parser->token;
	size_t place = *next;
	const char *fault = NULL;
	if (at_keyword(parser)) {
		int found = vitr_expr_filter_parameter(call->filter, start.start, start.size);
		fault = found < 0 ? "there is no such argument" : NULL;
		place = (size_t)VITR_MAX(found, 0);
		vitr_parser_next(parser);
		vitr_parser_next(parser);
	} else if ((*next)++ >= most_arguments(call->filter)) {
		fault = "too many arguments";
	}
	if (!fault && has_argument(call, place))
		fault = "this argument is given twice";
	return vitr_parser_place(parser, call, place + 1,
				 fault ? fail_usage(parser, start.start, call->filter, fault)
				       : vitr_parse_expression(parser));
}

/* The name that select() or map() is given is fixed here, so that data can never choose it. */
static bool find_inner(vitr_parser *parser, const char *place, vitr_expr *call, const char *what)
{
	int index = vitr_expr_filter_parameter(call->filter, what, strlen(what));
	if (index < 0 || !has_argument(call, (size_t)index))
		return true;
	const vitr_expr *name = call->operands[index + 1];
	if (name->kind != VITR_EXPR_CONSTANT || !json_is_string(name->value))
		return vitr_parser_fail(parser, place, "%s needs the name of a %s, in quotes",
					call->filter->name, what);
	call->inner = find(parser, place, what, json_string_value(name->value));
	if (!call->inner)
		return false;
	size_t count = 0;
	while (count < 3 && has_argument(call, (size_t)index + 1 + count))
		count++;
	if (vitr_expr_filter_parameter(call->inner, "test", 4) >= 0 || call->inner == call->filter)
		return vitr_parser_fail(parser, place, "map cannot apply %s", call->inner->name);
	if (count < call->inner->required || count > most_arguments(call->inner))
		return fail_usage(parser, place, call->inner, "the wrong number of arguments");
	return true;
}

static vitr_expr *check_call(vitr_parser *parser, vitr_token name, vitr_expr *call)
{
	if (!call)
		return NULL;
	for (size_t i = 0; i < call->filter->required; i++)
		if (!has_argument(call, i)) {
			fail_usage(parser, name.start, call->filter, "too few arguments");
			return abandon(call);
		}
	return find_inner(parser, name.start, call, "test") &&
			       find_inner(parser, name.start, call, "filter")
		       ? call
		       : abandon(call);
}

/* From after "(" to after ")". */
static vitr_expr *parse_arguments(vitr_parser *parser, vitr_token name, vitr_expr *call)
{
	size_t next = 0;
	while (call && !vitr_token_is(parser->token, ")")) {
		call = parse_argument(parser, call, &next);
		if (call && !vitr_parser_take(parser, ","))
			break;
	}
	return call && vitr_parser_expect(parser, ")") ? check_call(parser, name, call)
						       : abandon(call);
}

vitr_expr *vitr_parse_filter(vitr_parser *parser, vitr_token name, vitr_expr *subject)
{
	vitr_expr *call = vitr_parser_call(parser, find_token(parser, name, "filter"), subject);
	if (!call)
		return NULL;
	vitr_parser_next(parser);
	return vitr_parser_take(parser, "(") ? parse_arguments(parser, name, call)
					     : check_call(parser, name, call);
}

vitr_expr *vitr_parse_test(vitr_parser *parser, vitr_token name, vitr_expr *subject)
{
	vitr_expr *call = vitr_parser_call(parser, find_token(parser, name, "test"), subject);
	if (!call)
		return NULL;
	vitr_parser_next(parser);
	if (vitr_parser_take(parser, "("))
		return parse_arguments(parser, name, call);
	return call->filter->required
		       ? vitr_parser_place(parser, call, 1, vitr_parse_operand(parser))
		       : call;
}

static bool is_time_field(vitr_suggestion *suggestion)
{
	const char *field;
	for (size_t i = 0; (field = vitr_time_field_name(i)); i++)
		vitr_suggest(suggestion, field);
	return suggestion->best && strcmp(suggestion->best, suggestion->word) == 0;
}

vitr_expr *vitr_parse_member(vitr_parser *parser, vitr_token name, vitr_expr *subject)
{
	if (name.kind != VITR_TOKEN_WORD && name.kind != VITR_TOKEN_NUMBER) {
		vitr_parser_unexpected(parser, "the name of a field");
		return abandon(subject);
	}
	char method[NAME_SIZE];
	copy_name(method, ".", name);
	vitr_suggestion field = { .word = method + 1 };
	vitr_parser_next(parser);
	if (vitr_parser_take(parser, "(")) {
		const vitr_expr_filter *filter = vitr_expr_filter_find(false, method);
		if (!is_time_field(&field))
			return parse_arguments(
				parser, name,
				vitr_parser_call(parser,
						 filter ? filter
							: find_token(parser, name, "method"),
						 subject));
		if (!vitr_parser_expect(parser, ")"))
			return abandon(subject);
	} else if (subject->kind == VITR_EXPR_CONSTANT && json_is_number(subject->value)) {
		vitr_parser_fail(parser, name.start,
				 "a number has no fields; write a field with a hyphen as a['b-1']");
		return abandon(subject);
	} else if (subject->kind == VITR_EXPR_NOW && !is_time_field(&field)) {
		fail_unknown(parser, name.start, "field of a time", field);
		return abandon(subject);
	}
	return vitr_parser_place(
		parser, vitr_parser_node(parser, VITR_EXPR_INDEX, subject), 1,
		vitr_expr_leaf(VITR_EXPR_CONSTANT, vitr_token_value(name), parser->error));
}

static vitr_expr *parse_subject(vitr_parser *parser, const vitr_expr_filter *filter)
{
	if (filter->flags & VITR_FILTER_NO_SUBJECT)
		return vitr_expr_leaf(VITR_EXPR_CONSTANT, json_null(), parser->error);
	/* As in Home Assistant. */
	if (strcmp(filter->name, "today_at") == 0 && vitr_token_is(parser->token, ")"))
		return vitr_expr_leaf(VITR_EXPR_CONSTANT, json_string("00:00"), parser->error);
	return vitr_parse_expression(parser);
}

/* f(a, b) is a | f(b). */
vitr_expr *vitr_parse_function(vitr_parser *parser, vitr_token name)
{
	const vitr_expr_filter *filter = find_token(parser, name, "function");
	if (!filter)
		return NULL;
	vitr_parser_next(parser);
	vitr_expr *subject = parse_subject(parser, filter);
	for (bool first = true; subject && vitr_parser_take(parser, ","); first = false) {
		if (!(filter->flags & VITR_FILTER_GATHERS) || at_keyword(parser))
			break;
		if (first && !(subject = vitr_parser_node(parser, VITR_EXPR_LIST, subject)))
			break;
		size_t place = subject->count;
		subject = vitr_parser_place(parser, subject, place, vitr_parse_expression(parser));
	}
	return parse_arguments(parser, name, vitr_parser_call(parser, filter, subject));
}
