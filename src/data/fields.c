#include "data/fields.h"

#include <ctype.h>
#include <math.h>

#include "data/shortage.h"
#include "data/url.h"

/* Devices that expect a count refuse 5.0. */
static json_t *with_whole_numbers(json_t *value)
{
	double number = json_real_value(value);
	if (json_is_real(value) && number == trunc(number) && fabs(number) <= 0x1p53)
		return json_integer((json_int_t)number);
	json_t *copy = json_copy(value), *part;
	const char *key;
	size_t i;
	json_object_foreach(value, key, part)
		json_object_set_new(copy, key, with_whole_numbers(part));
	json_array_foreach(value, i, part) json_array_set_new(copy, i, with_whole_numbers(part));
	return copy;
}

char *vitr_fields_text(json_t *value, vitr_error *error)
{
	if (!value || json_is_string(value))
		return vitr_copy_string(json_string_value(value) ?: "", error);
	unsigned shortages = vitr_count_shortages();
	json_t *plain = with_whole_numbers(value);
	char *text = json_dumps(plain, JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
	json_decref(plain);
	if (text && !vitr_ran_short(shortages, NULL))
		return text;
	free(text);
	vitr_error_set(error, VITR_ERROR_MEMORY, "out of memory");
	return NULL;
}

bool vitr_fields_encode(FILE *out, json_t *fields, vitr_error *error)
{
	const char *name, *joint = "";
	json_t *value;
	json_object_foreach(fields, name, value)
	{
		bool list = json_is_array(value);
		for (size_t i = 0; i < (list ? json_array_size(value) : 1); i++, joint = "&") {
			char *text =
				vitr_fields_text(list ? json_array_get(value, i) : value, error);
			if (!text)
				return false;
			fputs(joint, out);
			vitr_url_encode(out, name);
			fputc('=', out);
			vitr_url_encode(out, text);
			free(text);
		}
	}
	return true;
}

/* What HTTP allows as a method or a header's name. */
static bool is_token(const char *text)
{
	for (const char *c = text; *c; c++)
		if (!isalnum((unsigned char)*c) && !strchr("!#$%&'*+-.^_`|~", *c))
			return false;
	return *text;
}

static bool is_scalar(const json_t *value)
{
	return json_is_string(value) || json_is_number(value) || json_is_boolean(value);
}

bool vitr_fields_check_head(const char *method, json_t *headers, vitr_error *error)
{
	if (method && !is_token(method))
		return vitr_fail(error, VITR_ERROR_INPUT, "method: must be one word, such as POST");
	const char *name;
	json_t *value;
	json_object_foreach(headers, name, value)
	{
		if (!is_token(name))
			return vitr_fail(error, VITR_ERROR_INPUT,
					 "headers: a name holds only letters, digits and hyphens");
		if (!is_scalar(value))
			return vitr_fail(error, VITR_ERROR_INPUT,
					 "headers: %s: must be text or a number", name);
		if (strpbrk(json_string_value(value) ?: "", "\r\n"))
			return vitr_fail(error, VITR_ERROR_INPUT, "headers: %s: holds a line break",
					 name);
	}
	return true;
}

bool vitr_fields_check_argv(json_t *argv, vitr_error *error)
{
	if (json_string_length(json_array_get(argv, 0)) == 0)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "a command is a list with the program first, such as [df, -h]");
	for (size_t i = 1; i < json_array_size(argv); i++)
		if (json_is_null(json_array_get(argv, i)))
			return vitr_fail(error, VITR_ERROR_INPUT, "argument %zu has no value", i);
	return true;
}
