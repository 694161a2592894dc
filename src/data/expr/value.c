#include "data/expr/value.h"

#include <math.h>
#include <vitrine/support.h>

#include "data/expr/filter.h"
#include "data/notation.h"

#define TIME_KEY "$time"

vitr_reading vitr_value_number(double number)
{
	bool whole = fabs(number) < 1e16 && number == floor(number);
	return (vitr_reading){ .value = whole ? json_integer((json_int_t)number)
					      : json_real(number) };
}

vitr_reading vitr_value_bool(bool truth)
{
	return (vitr_reading){ .value = json_boolean(truth) };
}

vitr_reading vitr_value_truth(vitr_truth truth)
{
	return truth == VITR_UNDECIDED ? VITR_NO_VALUE : vitr_value_bool(truth == VITR_TRUE);
}

vitr_reading vitr_value_text(const char *text, size_t size)
{
	return (vitr_reading){ .value = json_stringn(text, size) };
}

vitr_reading vitr_value_list(void)
{
	return (vitr_reading){ .value = json_array() };
}

vitr_reading vitr_value_time(double seconds)
{
	return (vitr_reading){ .value = json_pack("{sf}", TIME_KEY, seconds) };
}

bool vitr_value_is_time(const json_t *value)
{
	return json_is_object(value) && json_object_size(value) == 1 &&
	       json_object_get(value, TIME_KEY);
}

double vitr_value_seconds(const json_t *time)
{
	return json_number_value(json_object_get(time, TIME_KEY));
}

void vitr_write_time(vitr_writer *writer, double seconds, char separator)
{
	char text[48];
	if (!vitr_format_time(text, sizeof(text), separator == 'T' ? "%FT%T%z" : "%F %T%z", seconds,
			      0)) {
		writer->failed = true;
		return;
	}
	size_t minutes = strlen(text) - 2;
	vitr_write_bytes(writer, text, minutes);
	vitr_write_text(writer, ":");
	vitr_write_text(writer, text + minutes);
}

json_t *vitr_value_as_text(vitr_reading reading)
{
	if (!reading.value || json_is_string(reading.value))
		return json_incref(reading.value);
	vitr_writer writer = { 0 };
	vitr_write_reading(&writer, reading);
	return vitr_writer_finish(&writer).value;
}

const char *vitr_text_skip(const char *text, size_t characters)
{
	for (; *text && characters > 0; characters--)
		do
			text++;
		while ((*text & 0xc0) == 0x80);
	return text;
}

size_t vitr_text_length(const char *text)
{
	size_t length = 0;
	for (; *text; text++)
		length += (*text & 0xc0) != 0x80;
	return length;
}

static vitr_reading first_character(const char *text)
{
	return vitr_value_text(text, (size_t)(vitr_text_skip(text, 1) - text));
}

vitr_reading vitr_value_items(vitr_reading reading)
{
	if (json_is_array(reading.value))
		return vitr_reading_copy(reading);
	const char *text = json_string_value(reading.value), *key;
	if (text ? vitr_text_length(text) > VITR_EXPR_MAX_ITEMS : !json_is_object(reading.value))
		return VITR_NO_VALUE;
	vitr_reading list = vitr_value_list();
	for (; text && *text; text = vitr_text_skip(text, 1))
		vitr_reading_add(&list, NULL, first_character(text));
	json_t *value;
	json_object_foreach(reading.value, key, value)
	{
		vitr_reading name = vitr_value_text(key, strlen(key));
		name.stale = json_object_get(reading.stale_parts, key) != NULL;
		vitr_reading_add(&list, NULL, name);
	}
	return vitr_value_aged(list, reading.stale && !reading.stale_parts);
}

vitr_reading vitr_value_index(vitr_reading whole, json_t *key)
{
	if (json_is_object(whole.value)) {
		json_t *name = vitr_value_as_text((vitr_reading){ .value = key });
		vitr_reading field = VITR_NO_VALUE;
		if (name)
			field = vitr_reading_field(whole, json_string_value(name));
		if (name && !field.value && vitr_value_is_time(whole.value))
			field = vitr_value_aged(vitr_time_field(vitr_value_seconds(whole.value),
								json_string_value(name)),
						whole.stale);
		json_decref(name);
		return field;
	}
	const char *text = json_string_value(whole.value);
	double count = (double)(text ? vitr_text_length(text) : json_array_size(whole.value));
	double index;
	if (!vitr_reading_number((vitr_reading){ .value = key }, &index) || index != floor(index) ||
	    index < -count || index >= count)
		return (vitr_reading){ .stale = whole.stale };
	size_t place = (size_t)(index < 0 ? index + count : index);
	return text ? vitr_value_aged(first_character(vitr_text_skip(text, place)), whole.stale)
		    : vitr_reading_item(whole, place);
}

vitr_reading vitr_value_aged(vitr_reading reading, bool stale)
{
	if (stale) {
		json_decref(reading.stale_parts);
		reading.stale_parts = NULL;
		reading.stale = true;
	}
	return reading;
}

static bool as_numbers(json_t *a, json_t *b, double *x, double *y)
{
	if (vitr_value_is_time(a))
		return vitr_time_of(a, 0, x) && vitr_time_of(b, *x, y);
	if (vitr_value_is_time(b))
		return as_numbers(b, a, y, x);
	return vitr_reading_number((vitr_reading){ .value = a }, x) &&
	       vitr_reading_number((vitr_reading){ .value = b }, y);
}

/* Two lists or two objects, of one size. */
static vitr_truth equal_parts(json_t *a, json_t *b, size_t count)
{
	vitr_truth all = VITR_TRUE;
	void *entry = json_object_iter(a);
	for (size_t i = 0; i < count && all != VITR_FALSE; i++) {
		json_t *mine = entry ? json_object_iter_value(entry) : json_array_get(a, i);
		json_t *other = entry ? json_object_get(b, json_object_iter_key(entry))
				      : json_array_get(b, i);
		vitr_truth one = other ? vitr_value_equal(mine, other) : VITR_FALSE;
		all = one == VITR_TRUE ? all : one;
		entry = json_object_iter_next(a, entry);
	}
	return all;
}

vitr_truth vitr_value_equal(json_t *a, json_t *b)
{
	double x, y;
	if (!a || !b || json_is_null(a) || json_is_null(b))
		return VITR_UNDECIDED;
	if (as_numbers(a, b, &x, &y)) {
		/* Two serial numbers may differ past what a double holds. */
		bool exact = fabs(x) >= 0x1p53 && json_typeof(a) == json_typeof(b);
		return (exact ? json_equal(a, b) : x == y) ? VITR_TRUE : VITR_FALSE;
	}
	size_t count = json_array_size(a) + json_object_size(a);
	if (count > 0 && json_typeof(a) == json_typeof(b) &&
	    count == json_array_size(b) + json_object_size(b))
		return equal_parts(a, b, count);
	return json_equal(a, b) ? VITR_TRUE : VITR_FALSE;
}

bool vitr_value_order(json_t *a, json_t *b, int *order)
{
	double x, y;
	if (as_numbers(a, b, &x, &y)) {
		*order = (x > y) - (x < y);
		return true;
	}
	if (json_is_string(a) && json_is_string(b)) {
		*order = strcmp(json_string_value(a), json_string_value(b));
		return true;
	}
	if (!json_is_array(a) || !json_is_array(b))
		return false;
	size_t a_count = json_array_size(a), b_count = json_array_size(b);
	for (size_t i = 0; i < VITR_MIN(a_count, b_count); i++)
		if (vitr_value_equal(json_array_get(a, i), json_array_get(b, i)) != VITR_TRUE)
			return vitr_value_order(json_array_get(a, i), json_array_get(b, i), order);
	*order = (a_count > b_count) - (a_count < b_count);
	return true;
}
