#include "asset/json.h"

#include <float.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <vitrine/support.h>

#include "asset/json_survey.h"

static void report_syntax(const json_error_t *error, vitr_faults *faults)
{
	/* Where an allocation fails, Jansson mostly leaves the text empty. */
	if (!error->text[0] || json_error_code(error) == json_error_out_of_memory) {
		vitr_faults_out_of_memory(faults);
		return;
	}
	const char *cause = error->text;
	if (json_error_code(error) == json_error_invalid_utf8)
		cause = "the text is not UTF-8; save the file as UTF-8";
	else if (json_error_code(error) == json_error_premature_end_of_input)
		cause = "the file is cut short";
	else if (json_error_code(error) == json_error_stack_overflow)
		cause = VITR_JSON_TOO_DEEP;
	vitr_faults_add_at_line(faults, error->line, VITR_MAX(error->column, 1), cause);
}

json_t *vitr_json_parse(const uint8_t *text, size_t size, vitr_faults *faults)
{
	/* Exporters leave \u0000 at the end of names. A string ends there. */
	const size_t flags = JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL;
	json_error_t error;
	json_t *document = json_loadb((const char *)text, size, flags, &error);
	if (!document)
		report_syntax(&error, faults);
	return document;
}

vitr_json vitr_json_get(const vitr_json *object, const char *key)
{
	json_t *value = json_object_get(object->value, key);
	return (vitr_json){ json_is_null(value) ? NULL : value, object->faults, object, key,
			    VITR_NONE };
}

vitr_json vitr_json_need(const vitr_json *object, const char *key)
{
	vitr_json member = vitr_json_get(object, key);
	if (object->value && !member.value)
		vitr_json_fault(member, "is missing");
	return member;
}

vitr_json vitr_json_item(vitr_json array, size_t index)
{
	array.value = json_array_get(array.value, index);
	array.index = index;
	return array;
}

static const char *type_name(json_type type)
{
	static const char *const names[] = {
		[JSON_OBJECT] = "an object",   [JSON_ARRAY] = "an array",
		[JSON_STRING] = "a string",    [JSON_REAL] = "a number",
		[JSON_TRUE] = "true or false", [JSON_NULL] = "null",
	};
	return names[type];
}

static vitr_json expect(vitr_json json, json_type wanted)
{
	if (!json.value)
		return json;
	json_type type = json_is_false(json.value) ? JSON_TRUE : json_typeof(json.value);
	if (type != wanted) {
		vitr_json_fault(json, "must be %s, not %s", type_name(wanted), type_name(type));
		json.value = NULL;
	}
	return json;
}

vitr_json vitr_json_object(vitr_json json)
{
	return expect(json, JSON_OBJECT);
}

vitr_json vitr_json_array(vitr_json json)
{
	return expect(json, JSON_ARRAY);
}

const char *vitr_json_string(vitr_json json)
{
	return json_string_value(expect(json, JSON_STRING).value);
}

bool vitr_json_bool(vitr_json json)
{
	json = expect(json, JSON_TRUE);
	return json_is_true(json.value);
}

double vitr_json_number(vitr_json json, double fallback)
{
	if (!expect(json, JSON_REAL).value)
		return fallback;
	double number = json_real_value(json.value);
	if (fabs(number) <= FLT_MAX)
		return number;
	vitr_json_fault(json, "%g is too large", number);
	return fallback;
}

size_t vitr_json_size(vitr_json json, size_t fallback)
{
	if (!expect(json, JSON_REAL).value)
		return fallback;
	double number = json_real_value(json.value);
	if (number >= 0 && number <= INT32_MAX && number == floor(number))
		return (size_t)number;
	vitr_json_fault(json, "must be a whole number from 0 to %d, not %.15g", INT32_MAX, number);
	return fallback;
}

void vitr_json_numbers(vitr_json json, double *numbers, size_t count)
{
	if (!vitr_json_array(json).value)
		return;
	if (vitr_json_length(json) != count) {
		vitr_json_fault(json, "must have %zu numbers, not %zu", count,
				vitr_json_length(json));
		return;
	}
	for (size_t i = 0; i < count; i++)
		numbers[i] = vitr_json_number(vitr_json_item(json, i), numbers[i]);
}

static void append(char *text, size_t size, const char *separator, const char *word)
{
	size_t length = strlen(text);
	snprintf(text + length, size - length, "%s%s", length ? separator : "", word);
}

size_t vitr_json_choice(vitr_json json, const char *const *names, size_t count)
{
	const char *text = vitr_json_string(json);
	if (!text)
		return VITR_NONE;
	for (size_t i = 0; i < count; i++)
		if (strcmp(text, names[i]) == 0)
			return i;
	char list[128] = "";
	for (size_t i = 0; i < count; i++)
		append(list, sizeof(list), i + 1 < count ? ", " : " or ", names[i]);
	vitr_json_fault(json, "must be %s, not \"%.40s\"", list, text);
	return VITR_NONE;
}

vitr_json_path vitr_json_path_of(vitr_json json)
{
	if (!json.parent)
		return (vitr_json_path){ "" };
	vitr_json_path path = vitr_json_path_of(*json.parent);
	append(path.text, sizeof(path.text), ".", json.key);
	if (json.index != VITR_NONE) {
		char index[24];
		snprintf(index, sizeof(index), "[%zu]", json.index);
		append(path.text, sizeof(path.text), "", index);
	}
	return path;
}

static void locate(vitr_json json, vitr_error *error)
{
	if (json.parent)
		vitr_error_prefix(error, "%s", vitr_json_path_of(json).text);
}

void vitr_json_report(vitr_json json, vitr_error *error)
{
	locate(json, error);
	vitr_faults_add(json.faults, error);
}

void vitr_json_fault(vitr_json json, const char *format, ...)
{
	vitr_error error = { .code = VITR_ERROR_INPUT };
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(error.message, sizeof(error.message), format, arguments);
	va_end(arguments);
	vitr_json_report(json, &error);
}

void vitr_json_warn(vitr_json json, const char *format, ...)
{
	vitr_error warning = { .code = VITR_OK };
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(warning.message, sizeof(warning.message), format, arguments);
	va_end(arguments);
	locate(json, &warning);
	vitr_faults_warn(json.faults, warning.message);
}
