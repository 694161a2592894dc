/* Filters on text. */
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <unicase.h>
#include <vitrine/support.h>

#include "data/expr/filter.h"

#define SPACES " \t\r\n\f\v"

static const char *subject(const vitr_call *call)
{
	return json_string_value(call->subject.value);
}

static void write_in_case(vitr_writer *writer, const char *text, size_t size, bool upper)
{
	size_t length = 0;
	uint8_t *changed = (upper ? u8_toupper : u8_tolower)((const uint8_t *)text, size, NULL,
							     NULL, NULL, &length);
	if (changed)
		vitr_write_bytes(writer, (const char *)changed, length);
	writer->failed |= size > 0 && !changed;
	free(changed);
}

/* A word starts after any of `breaks`. */
static vitr_reading change_case(const char *text, bool first, bool rest, const char *breaks)
{
	vitr_writer writer = { 0 };
	while (*text) {
		size_t size = strcspn(text, breaks);
		size += text[size] != '\0';
		size_t initial = first == rest ? 0 : (size_t)(vitr_text_skip(text, 1) - text);
		write_in_case(&writer, text, initial, first);
		write_in_case(&writer, text + initial, size - initial, rest);
		text += size;
	}
	return vitr_writer_finish(&writer);
}

vitr_reading vitr_text_lower(const char *text)
{
	return change_case(text, false, false, "");
}

static vitr_reading lower(const vitr_call *call)
{
	return vitr_text_lower(subject(call));
}

static vitr_reading upper(const vitr_call *call)
{
	return change_case(subject(call), true, true, "");
}

static vitr_reading capitalize(const vitr_call *call)
{
	return change_case(subject(call), true, false, "");
}

static vitr_reading title(const vitr_call *call)
{
	return change_case(subject(call), true, false, SPACES "-({[<");
}

static vitr_reading to_string(const vitr_call *call)
{
	return vitr_reading_copy(call->subject);
}

static vitr_reading trim(const vitr_call *call)
{
	const char *set = vitr_call_text(call, 0, SPACES), *start = NULL, *end = NULL;
	size_t set_size = strnlen(set, 256);
	for (const char *text = subject(call), *next; *text; text = next) {
		next = vitr_text_skip(text, 1);
		if (!memmem(set, set_size, text, (size_t)(next - text))) {
			start = start ? start : text;
			end = next;
		}
	}
	return start ? vitr_value_text(start, (size_t)(end - start)) : vitr_value_text("", 0);
}

static vitr_reading replace(const vitr_call *call)
{
	json_t *printed = vitr_value_as_text(call->arguments[0]);
	const char *text = subject(call), *old = json_string_value(printed), *found;
	double limit = vitr_call_number(call, 2, -1);
	vitr_writer writer = { .failed = !old || isnan(limit) };
	for (int done = 0; !writer.failed && (limit < 0 || done < limit); done++) {
		/* Empty text is found in front of each character, and at the end. */
		if (*old)
			found = strstr(text, old);
		else
			found = done == 0 ? text : *text ? vitr_text_skip(text, 1) : NULL;
		if (!found)
			break;
		vitr_write_bytes(&writer, text, (size_t)(found - text));
		vitr_write_reading(&writer, call->arguments[1]);
		text = found + json_string_length(printed);
	}
	vitr_write_text(&writer, text);
	json_decref(printed);
	return vitr_writer_finish(&writer);
}

static vitr_reading shorten(const vitr_call *call)
{
	const char *text = subject(call), *ending = vitr_call_text(call, 2, "...");
	double length = vitr_call_number(call, 0, 255), leeway = vitr_call_number(call, 3, 5);
	double kept = length - (double)vitr_text_length(ending);
	if (!(kept >= 0) || !(leeway >= 0))
		return VITR_NO_VALUE;
	if ((double)vitr_text_length(text) <= length + leeway)
		return to_string(call);
	size_t size = (size_t)(vitr_text_skip(text, (size_t)kept) - text);
	const char *space = vitr_call_flag(call, 1) ? NULL : memrchr(text, ' ', size);
	vitr_writer writer = { 0 };
	vitr_write_bytes(&writer, text, space ? (size_t)(space - text) : size);
	vitr_write_text(&writer, ending);
	return vitr_writer_finish(&writer);
}

static vitr_reading split(const vitr_call *call)
{
	const char *text = subject(call), *separator = vitr_call_text(call, 0, NULL);
	double limit = vitr_call_number(call, 1, -1);
	if (separator && !*separator)
		return VITR_NO_VALUE;
	vitr_reading list = vitr_value_list();
	for (int done = 0; done < VITR_EXPR_MAX_ITEMS; done++) {
		text += separator ? 0 : strspn(text, SPACES);
		const char *end = separator ? strstr(text, separator) : strpbrk(text, SPACES);
		if (!end || (limit >= 0 && done >= limit)) {
			if (separator || *text)
				vitr_reading_add(&list, NULL, vitr_value_text(text, strlen(text)));
			return list;
		}
		vitr_reading_add(&list, NULL, vitr_value_text(text, (size_t)(end - text)));
		text = end + (separator ? strlen(separator) : 1);
	}
	vitr_reading_release(&list);
	return list;
}

static vitr_reading has_at(const vitr_call *call, bool end)
{
	const char *text = subject(call), *part = vitr_call_text(call, 0, NULL);
	if (!part)
		return VITR_NO_VALUE;
	size_t size = strlen(text), part_size = strlen(part);
	return vitr_value_bool(part_size <= size &&
			       memcmp(text + (end ? size - part_size : 0), part, part_size) == 0);
}

static vitr_reading starts_with(const vitr_call *call)
{
	return has_at(call, false);
}

static vitr_reading ends_with(const vitr_call *call)
{
	return has_at(call, true);
}

static vitr_reading url_encode(const vitr_call *call)
{
	vitr_writer writer = { 0 };
	for (const char *text = subject(call); *text; text++) {
		char code[4] = { *text };
		if (!isalnum((unsigned char)*text) && !strchr("_.-~/", *text))
			snprintf(code, sizeof(code), "%%%02X", (unsigned char)*text);
		vitr_write_text(&writer, code);
	}
	return vitr_writer_finish(&writer);
}

static int write_json(const char *bytes, size_t size, void *user)
{
	vitr_writer *writer = user;
	vitr_write_bytes(writer, bytes, size);
	return writer->failed ? -1 : 0;
}

static vitr_reading to_json(const vitr_call *call)
{
	vitr_writer writer = { 0 };
	if (json_dump_callback(call->subject.value, write_json, &writer,
			       JSON_ENCODE_ANY | JSON_REAL_PRECISION(15)) != 0)
		writer.failed = true;
	return vitr_writer_finish(&writer);
}

static vitr_reading from_json(const vitr_call *call)
{
	return vitr_reading_take(json_loads(subject(call), JSON_DECODE_ANY, NULL), false);
}

const vitr_expr_filter vitr_text_filters[] = {
	{ "lower", lower, "", 0, VITR_FILTER_ON_TEXT },
	{ "upper", upper, "", 0, VITR_FILTER_ON_TEXT },
	{ "capitalize", capitalize, "", 0, VITR_FILTER_ON_TEXT },
	{ "title", title, "", 0, VITR_FILTER_ON_TEXT },
	{ "string", to_string, "", 0, VITR_FILTER_ON_TEXT },
	{ "trim", trim, "chars", 0, VITR_FILTER_ON_TEXT },
	{ "strip", trim, "chars", 0, VITR_FILTER_ON_TEXT },
	{ "replace", replace, "old new count", 2, VITR_FILTER_ON_TEXT },
	{ "truncate", shorten, "length killwords end leeway", 0, VITR_FILTER_ON_TEXT },
	{ "split", split, "sep maxsplit", 0, VITR_FILTER_ON_TEXT },
	{ "startswith", starts_with, "prefix", 1, VITR_FILTER_ON_TEXT },
	{ "endswith", ends_with, "suffix", 1, VITR_FILTER_ON_TEXT },
	{ "urlencode", url_encode, "", 0, VITR_FILTER_ON_TEXT },
	{ "to_json", to_json, "", 0, 0 },
	{ "tojson", to_json, "", 0, 0 },
	{ "from_json", from_json, "", 0, VITR_FILTER_ON_TEXT },
	{ 0 },
};
