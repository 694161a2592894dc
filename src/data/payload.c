#include "data/payload.h"

#include <ctype.h>
#include <errno.h>
#include <uniconv.h>
#include <unistr.h>
#include <vitrine/support.h>

#include "data/csv.h"
#include "data/shortage.h"

static size_t count_of(const char *text, size_t size, char wanted)
{
	size_t count = 0;
	for (size_t i = 0; i < size; i++)
		count += text[i] == wanted;
	return count;
}

static bool starts_with(const char *text, size_t size, const char *start)
{
	return size >= strlen(start) && strncasecmp(text, start, strlen(start)) == 0;
}

/* Python and Arduino write these for a failed reading, though JSON has no such words. */
static size_t non_number_length(const char *text, size_t size)
{
	static const char *const words[] = {
		"-infinity", "infinity", "-inf", "inf", "-nan", "nan"
	};
	for (size_t i = 0; i < VITR_COUNT(words); i++)
		if (starts_with(text, size, words[i]))
			return strlen(words[i]);
	return 0;
}

static json_t *load(const char *text, size_t size, json_error_t *fault)
{
	return json_loadb(text, size, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, fault);
}

static json_t *load_with_nulls(const char *text, size_t size, json_error_t *fault)
{
	char *mended = vitr_heed(vitr_alloc(size + size / 3 + 1, 1, NULL)), *end = mended;
	bool quoted = false, escaped = false;
	for (size_t i = 0; mended && i < size;) {
		size_t skipped = quoted ? 0 : non_number_length(text + i, size - i);
		quoted ^= text[i] == '"' && !escaped;
		escaped = quoted && !escaped && text[i] == '\\';
		end = mempcpy(end, skipped ? "null" : text + i, skipped ? 4 : 1);
		i += skipped ?: 1;
	}
	json_t *value = mended ? load(mended, (size_t)(end - mended), fault) : NULL;
	free(mended);
	return value;
}

/* `near` is the token at which jansson stopped. */
static const char *name_slip(const char *problem, const char *near)
{
	if (strstr(problem, "JSON_ALLOW_NUL"))
		return "text may not hold \\u0000";
	if (*near == '/' || *near == '#')
		return "it has no comments";
	if (*near == '`')
		return "remove the ``` that is left from Markdown";
	if (*near == '\'')
		return "it takes only double quotes";
	if ((*near == '}' && strstr(problem, "string or")) ||
	    (*near == ']' && strstr(problem, "unexpected")))
		return "a value is missing before this bracket, or a comma is left over";
	return problem;
}

/* Each but the outermost follows a comma or an opening bracket. An empty list counts twice. */
static size_t count_values(const char *text, size_t size)
{
	size_t count = 1;
	bool quoted = false;
	for (size_t i = 0; i < size; i++) {
		count += !quoted && (text[i] == ',' || text[i] == '[' || text[i] == '{');
		quoted ^= text[i] == '"';
		i += quoted && text[i] == '\\';
	}
	return count;
}

static json_t *parse_json(const char *text, size_t size, vitr_error *error)
{
	if (size >= VITR_MAX_VALUES && count_values(text, size) > VITR_MAX_VALUES) {
		vitr_error_set(error, VITR_ERROR_INPUT, "holds more than %d values",
			       VITR_MAX_VALUES);
		return NULL;
	}
	json_error_t fault;
	json_t *value = load(text, size, &fault) ?: load_with_nulls(text, size, &fault);
	if (value)
		return value;
	/* The quoted text could be a secret that a server echoed. */
	char *quote = strstr(fault.text, " near '");
	if (quote)
		*quote = '\0';
	vitr_error_set(error, VITR_ERROR_INPUT, "line %d, column %d: not valid JSON: %s",
		       fault.line, fault.column,
		       name_slip(fault.text, quote ? quote + strlen(" near '") : ""));
	return NULL;
}

/* Such as a barcode, whose last digits a double would change. */
static bool is_long_code(const char *text, size_t size)
{
	size_t digits = 0;
	while (digits < size && isdigit((unsigned char)text[digits]))
		digits++;
	return digits == size && digits > 15;
}

static json_t *parse_text(const char *text, size_t size, const vitr_source_desc *desc,
			  vitr_data_format format, vitr_error *error)
{
	const char *start = text, *end = text + size;
	while (start < end && isspace((unsigned char)*start))
		start++;
	while (start < end && isspace((unsigned char)end[-1]))
		end--;
	size_t length = (size_t)(end - start);
	const char *cause = NULL;
	if (format != VITR_DATA_TEXT &&
	    (starts_with(start, length, "<!doctype html") || starts_with(start, length, "<html")))
		cause = "is a web page, not data: a login or an error page, perhaps";
	else if (length == 0 && (format == VITR_DATA_JSON || format == VITR_DATA_CSV))
		cause = "is empty";
	else if (format == VITR_DATA_CSV)
		return vitr_csv_parse(text, size, desc->decimal, error);
	else if (format == VITR_DATA_JSON ||
		 (format == VITR_DATA_AUTO && length > 0 && (*start == '{' || *start == '[')))
		return parse_json(text, size, error);

	json_t *value = NULL;
	if (!cause && format == VITR_DATA_AUTO && !is_long_code(start, length))
		value = load(start, length, NULL);
	if (!cause && !value)
		value = json_stringn_nocheck(start, length);
	if (cause)
		vitr_error_set(error, VITR_ERROR_INPUT, "%s", cause);
	return value;
}

static bool check_utf8(const char *text, size_t size, vitr_error *error)
{
	if (starts_with(text, size, "PK\3\4") || starts_with(text, size, "\xd0\xcf\x11\xe0"))
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "is a workbook or an archive; save the sheet as \"CSV UTF-8\"");
	const char *bad = (const char *)u8_check((const uint8_t *)text, size);
	const char *zero = bad ? NULL : memchr(text, 0, size);
	if (zero)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "line %zu: holds a zero byte, as a power cut can leave in a log; "
				 "if it is UTF-16, name that as its encoding",
				 count_of(text, (size_t)(zero - text), '\n') + 1);
	return !bad ||
	       vitr_fail(error, VITR_ERROR_INPUT,
			 "line %zu: not UTF-8 text; save it as UTF-8, or name its encoding, "
			 "as in encoding: windows-1252",
			 count_of(text, (size_t)(bad - text), '\n') + 1);
}

json_t *vitr_payload_parse(const void *data, size_t size, const vitr_source_desc *desc,
			   vitr_data_format hint, vitr_error *error)
{
	const char *text = size ? data : "", *encoding = desc->encoding;
	if (starts_with(text, size, "\xff\xfe") || starts_with(text, size, "\xfe\xff"))
		encoding = "UTF-16";
	uint8_t *converted = NULL;
	if (encoding && size && !starts_with(text, size, "\xef\xbb\xbf")) {
		converted = u8_conv_from_encoding(encoding, iconveh_error, text, size, NULL, NULL,
						  &size);
		if (!converted) {
			if (errno == ENOMEM)
				vitr_error_set(error, VITR_ERROR_MEMORY, "out of memory");
			else
				vitr_error_set(error, VITR_ERROR_INPUT, "is not valid %s",
					       encoding);
			return NULL;
		}
		text = (const char *)converted;
	}
	for (; starts_with(text, size, "\xef\xbb\xbf"); size -= 3)
		text += 3;
	unsigned shortages = vitr_count_shortages();
	json_t *value = check_utf8(text, size, error)
				? parse_text(text, size, desc, desc->format ?: hint, error)
				: NULL;
	free(converted);
	if (!vitr_ran_short(shortages, error))
		return value;
	json_decref(value);
	return NULL;
}

vitr_data_format vitr_payload_hint(const char *name)
{
	static const struct {
		const char *end;
		vitr_data_format format;
	} ends[] = { { "json", VITR_DATA_JSON },
		     { "csv", VITR_DATA_CSV },
		     { "tsv", VITR_DATA_CSV },
		     { "separated-values", VITR_DATA_CSV } };
	size_t length = name ? strlen(name) : 0;
	for (size_t i = 0; i < VITR_COUNT(ends); i++) {
		size_t tail = strlen(ends[i].end);
		if (length > tail && strcasecmp(name + length - tail, ends[i].end) == 0 &&
		    !isalnum((unsigned char)name[length - tail - 1]))
			return ends[i].format;
	}
	return VITR_DATA_AUTO;
}
