/* Splits an expression into words, numbers, strings and symbols. */
#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

#include "data/expr/parser.h"

#define DIGITS "0123456789"
#define NO_BREAK_SPACE "\u00a0"

static bool starts(const char *text, const char *prefix)
{
	return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* Names may be in any script. U+2000 to U+2FFF are punctuation and symbols. */
static bool is_letter(const char *text)
{
	unsigned char byte = (unsigned char)*text;
	return isalpha(byte) || byte == '_' || (byte >= 0x80 && byte != 0xc2 && byte != 0xe2);
}

static const char *skip_digits(const char *text)
{
	while (isdigit((unsigned char)*text) || (*text == '_' && isdigit((unsigned char)text[1])))
		text++;
	return text;
}

static const char *skip_number(const char *text, bool whole)
{
	if (starts(text, "0x") && isxdigit((unsigned char)text[2]))
		return text + 2 + strspn(text + 2, DIGITS "abcdefABCDEF");
	text = skip_digits(text);
	if (whole)
		return text;
	if (*text == '.' && isdigit((unsigned char)text[1]))
		text = skip_digits(text + 1);
	if (*text != 'e' && *text != 'E')
		return text;
	const char *exponent = text + 1 + (text[1] == '+' || text[1] == '-');
	return isdigit((unsigned char)*exponent) ? skip_digits(exponent) : text;
}

/* NULL if it is never closed. */
static const char *skip_string(const char *text)
{
	for (char quote = *text++; *text != quote; text++)
		if (!*text || (*text == '\\' && !*++text))
			return NULL;
	return text + 1;
}

static const char *skip_symbol(const char *text)
{
	static const char *const long_ones[] = { "-}}", "**", "//", "==", "!=",
						 "<=",	">=", "&&", "||", "<>" };
	for (size_t i = 0; i < VITR_COUNT(long_ones); i++)
		if (starts(text, long_ones[i]))
			return text + strlen(long_ones[i]);
	return vitr_text_skip(text, 1);
}

/* After a dot, 0x00158d00, 2nd_floor and 007 are the names of fields, and no indexes. */
static bool starts_field(const char *text)
{
	size_t digits = text[-1] == '.' ? strspn(text, DIGITS) : 0;
	return digits > 0 && (is_letter(text + digits) || (digits > 1 && *text == '0'));
}

/* `text` is never the start of the source, which is "{{". */
vitr_token vitr_token_at(const char *text)
{
	while (isspace((unsigned char)*text) || starts(text, NO_BREAK_SPACE))
		text = vitr_text_skip(text, 1);
	const char *end = text;
	vitr_token_kind kind = VITR_TOKEN_SYMBOL;
	if (!*text) {
		kind = VITR_TOKEN_END;
	} else if (is_letter(text) || starts_field(text)) {
		kind = VITR_TOKEN_WORD;
		while (is_letter(end) || isdigit((unsigned char)*end))
			end = vitr_text_skip(end, 1);
	} else if (isdigit((unsigned char)*text)) {
		kind = VITR_TOKEN_NUMBER;
		end = skip_number(text, text[-1] == '.');
	} else if ((*text == '\'' || *text == '"') && (end = skip_string(text))) {
		kind = VITR_TOKEN_STRING;
	} else {
		end = skip_symbol(text);
	}
	return (vitr_token){ kind, text, (size_t)(end - text) };
}

bool vitr_token_is(vitr_token token, const char *text)
{
	return token.size == strlen(text) && starts(token.start, text);
}

static const char *write_escape(vitr_writer *writer, const char *text)
{
	static const char letters[] = "ntr\\'\"", meanings[] = "\n\t\r\\'\"";
	const char *letter = strchr(letters, text[1]);
	if (letter) {
		vitr_write_bytes(writer, &meanings[letter - letters], 1);
		return text + 2;
	}
	char quoted[16];
	snprintf(quoted, sizeof(quoted), "\"%.6s\"", text);
	json_t *character = text[1] == 'u' ? json_loads(quoted, JSON_DECODE_ANY, NULL) : NULL;
	vitr_write_text(writer, character ? json_string_value(character) : "\\");
	text += character ? 6 : 1;
	json_decref(character);
	return text;
}

json_t *vitr_token_value(vitr_token token)
{
	if (token.kind == VITR_TOKEN_WORD)
		return json_stringn(token.start, token.size);
	bool is_string = token.kind == VITR_TOKEN_STRING;
	vitr_writer writer = { 0 };
	const char *end = token.start + token.size - is_string;
	for (const char *text = token.start + is_string; text < end;) {
		if (*text == '\\') {
			text = write_escape(&writer, text);
		} else {
			vitr_write_bytes(&writer, text, is_string || *text != '_');
			text++;
		}
	}
	if (is_string)
		return vitr_writer_finish(&writer).value;
	json_t *number = vitr_value_number(strtod(vitr_writer_text(&writer), NULL)).value;
	vitr_writer_release(&writer);
	return number;
}

vitr_token vitr_parser_next(vitr_parser *parser)
{
	vitr_token taken = parser->token;
	parser->token = vitr_token_at(taken.start + taken.size);
	return taken;
}

bool vitr_parser_take(vitr_parser *parser, const char *text)
{
	if (!vitr_token_is(parser->token, text))
		return false;
	vitr_parser_next(parser);
	return true;
}

bool vitr_parser_expect(vitr_parser *parser, const char *text)
{
	char wanted[16];
	snprintf(wanted, sizeof(wanted), "\"%s\"", text);
	return vitr_parser_take(parser, text) || vitr_parser_unexpected(parser, wanted);
}

vitr_expr *vitr_parser_fail(vitr_parser *parser, const char *place, const char *format, ...)
{
	char message[sizeof(parser->error->message)];
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(message, sizeof(message), format, arguments);
	va_end(arguments);
	vitr_error_set(parser->error, VITR_ERROR_INPUT, "%s", message);
	parser->fault = place;
	return NULL;
}

vitr_expr *vitr_parser_unexpected(vitr_parser *parser, const char *wanted)
{
	static const char *const hints[][2] = {
		{ "&& &", "write \"and\"" },
		{ "||", "write \"or\"" },
		{ "!", "write \"not\"" },
		{ "=", "to compare, write \"==\"" },
		{ "<>", "write \"!=\"" },
		{ "^", "for a power, write \"**\"" },
		{ "?", "write a condition as: a if condition else b" },
		{ "AND OR NOT IF ELSE IN IS", "write it in small letters" },
		{ "' \"", "this quote is never closed" },
		{ "\u2018 \u2019 \u201c \u201d \u201e", "this is a curly quote; type ' instead" },
		{ "\u2013 \u2014 \u2212", "this is a dash; type - instead" },
		{ "{", "inside {{ }}, write a name without further braces" },
	};
	vitr_token token = parser->token;
	if (token.kind == VITR_TOKEN_END)
		return vitr_parser_fail(parser, token.start, "expected %s before the end", wanted);
	const char *hint = "";
	for (size_t i = 0; i < VITR_COUNT(hints); i++)
		if (vitr_expr_filter_parameter(&(vitr_expr_filter){ .parameters = hints[i][0] },
					       token.start, token.size) >= 0)
			hint = hints[i][1];
	size_t shown = (size_t)(vitr_text_skip(token.start, 30) - token.start);
	int size = starts(token.start, "}}") ? 2 : (int)VITR_MIN(token.size, shown);
	return vitr_parser_fail(parser, token.start, "expected %s, not \"%.*s\"%s%s", wanted, size,
				token.start, *hint ? ": " : "", hint);
}
