/* Names the cause of the slips that people make in YAML. No message quotes the file. */
#include <ctype.h>

#include "screen/spec/yaml_tree.h"

#define HASH_IS_COMMENT "YAML reads # as the start of a comment; put quotes around the value"
#define CURLY_QUOTES "curly quotes do not quote in YAML; type straight ones (\")"
#define ODD_SPACE \
	"this is a no-break space, as copying from a web page leaves; type an ordinary one"

static bool starts(const char *text, const char *prefix)
{
	return strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool at_curly_quote(const char *text)
{
	return starts(text, "\u201c") || starts(text, "\u201d") || starts(text, "\u2018") ||
	       starts(text, "\u2019") || starts(text, "\u201e");
}

static bool at_hex_color(const char *text)
{
	size_t digits = *text == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
	return digits >= 3 && strchr(" ,}]\r\n", text[1 + digits]);
}

bool vitr_yaml_check_plain(vitr_document *document, const vitr_yaml *scalar, const char *after)
{
	const char *text = scalar->text, *next = after + strspn(after, " \t");
	size_t size = strlen(text);
	bool lone_hash = *next == '#' && strchr("\r\n", next[1]); /* MQTT's wildcard */
	if (size ? starts(after, " #") && isdigit((unsigned char)after[2])
		 : at_hex_color(next) || lone_hash)
		return vitr_document_report(document, vitr_spot_of(scalar->spot.file, next),
					    HASH_IS_COMMENT);
	if (size >= 6 && at_curly_quote(text) && at_curly_quote(text + size - 3))
		return vitr_document_report(document, scalar->spot, CURLY_QUOTES);
	if (starts(text, "\u00a0") || strstr(text, ":\u00a0"))
		return vitr_document_report(document, scalar->spot, ODD_SPACE);
	return true;
}

/* What is wrong at `*at`, which is outside quotes; or NULL, after passing a quoted value. */
static const char *slip_at(const char **at, bool starts_value, bool in_brackets)
{
	const char *text = *at;
	if (starts_value && (*text == '"' || *text == '\'')) {
		const char *end = text + 1;
		for (; *end != *text || end[1] == '\''; end++) {
			if (!*end || *end == '\n')
				return "this quote is not closed on its line";
			end += (*end == '\\' && *text == '"' && end[1]) || *end == *text;
		}
		*at = end;
		return strchr(",:]}#\r\n", end[1 + strspn(end + 1, " \t")])
			       ? NULL
			       : "this quote ends the value too early; inside it, use the other "
				 "kind, as in \"{{ 'on' }}\"";
	}
	if ((starts_value || in_brackets) && starts(text, "{{"))
		return VITR_UNQUOTED_BRACES;
	if (in_brackets && starts(text, "${"))
		return "inside { } or [ ], put quotes around a value that holds ${ }";
	if (starts_value && at_hex_color(text))
		return HASH_IS_COMMENT;
	if (starts_value && at_curly_quote(text))
		return CURLY_QUOTES;
	if (starts_value && strchr("%@`*", *text) && !isalpha((unsigned char)text[1]))
		return "put quotes around a value that starts with this character";
	return starts(text, "\u00a0") ? ODD_SPACE : NULL;
}

static const char *find_slip(const char **at)
{
	size_t indent = strspn(*at, " ");
	*at += indent;
	if (**at == '\t')
		return "YAML is indented with spaces, not tabs";
	if (starts(*at, "```"))
		return "this ``` is left from Markdown; remove the line";
	bool starts_value = true, has_key = false;
	const char *cramped = NULL;
	for (int brackets = 0; **at && !strchr("\r\n", **at); ++*at) {
		const char *slip = slip_at(at, starts_value, brackets > 0), *text = *at;
		if (slip)
			return slip;
		if (*text == '#' && starts_value)
			return NULL;
		bool spaced = strchr(" \t\r\n", text[1]), colon = *text == ':' && spaced;
		if (colon && has_key && !brackets)
			return "a colon and a space start another key; put quotes around the value";
		if (*text == ':' && !spaced && !cramped)
			cramped = text;
		bool opens = (starts_value || brackets) && strchr("{[", *text);
		brackets += opens - (brackets && strchr("}]", *text));
		has_key |= colon;
		starts_value = colon || opens || (brackets && *text == ',') ||
			       (starts_value && (*text == ' ' || (*text == '-' && spaced)));
	}
	if (has_key || !cramped)
		return NULL;
	*at = cramped;
	return "put a space after the colon";
}

static const char *in_plain_words(const char *problem)
{
	static const char *const translations[][2] = {
		{ "expected key", "this line is not indented like the keys or items around it" },
		{ "expected '-'", "this line is not indented like the items above it" },
		{ "mapping values", "a key cannot start here; check the indentation, and that the "
				    "line above has a colon" },
		{ "block sequence", "a list cannot start here; put it on the next line" },
		{ "expected ':'", "expected a key, a colon and a space" },
		{ "',' or '}'", "this { is not closed, or a comma is missing inside it" },
		{ "',' or ']'", "this [ is not closed, or a comma is missing inside it" },
		{ "escape", "in double quotes \\ starts an escape; use single quotes, or \\\\" },
		{ "hexdecimal",
		  "in double quotes \\ starts an escape; use single quotes, or \\\\" },
		{ "end of stream", "this quote is never closed" },
		{ "tab character", "YAML is indented with spaces, not tabs" },
	};
	for (size_t i = 0; i < VITR_COUNT(translations); i++)
		if (strstr(problem, translations[i][0]))
			return translations[i][1];
	return problem;
}

void vitr_yaml_explain(vitr_document *document, vitr_file_spot spot, vitr_file_spot context,
		       const char *problem)
{
	enum { LINES_BACK = 20 };
	bool unclosed = strstr(problem, "',' or") || strstr(problem, "end of stream") ||
			strstr(problem, "expected ':'");
	/* The slip may lie before the place where it shows. */
	size_t first = unclosed ? context.line : VITR_MAX(spot.line, 2) - 1;
	for (size_t line = first; line <= spot.line && line < first + LINES_BACK; line++) {
		const char *at = vitr_spot_text((vitr_file_spot){ spot.file, line, 1 });
		const char *slip = find_slip(&at);
		if (slip) {
			vitr_document_report(document, vitr_spot_of(spot.file, at), "%s", slip);
			return;
		}
	}
	vitr_document_report(document, unclosed ? context : spot, "%s", in_plain_words(problem));
}
