#include "data/reading.h"

#include <stdio.h>
#include <strings.h>
#include <vitrine/support.h>

#include "data/expr/writer.h"
#include "data/notation.h"
#include "data/shortage.h"

enum { INDEX_SIZE = 24 };

bool vitr_is_missing(const json_t *value)
{
	const char *text = json_string_value(value);
	if (!text)
		return !value || json_is_null(value);
	size_t length = json_string_length(value);
	return length == 0 || (length == 3 && strcasecmp(text, "nan") == 0) ||
	       (length == 7 && strcasecmp(text, "unknown") == 0) ||
	       (length == 11 && strcasecmp(text, "unavailable") == 0);
}

vitr_reading vitr_reading_of(json_t *value, bool stale)
{
	return (vitr_reading){ .value = vitr_is_missing(value) ? NULL : json_incref(value),
			       .stale = stale };
}

vitr_reading vitr_reading_take(json_t *value, bool stale)
{
	vitr_reading reading = vitr_reading_of(value, stale);
	json_decref(value);
	return reading;
}

vitr_reading vitr_reading_copy(vitr_reading reading)
{
	json_incref(reading.value);
	json_incref(reading.stale_parts);
	return reading;
}

void vitr_reading_release(vitr_reading *reading)
{
	json_decref(reading->value);
	json_decref(reading->stale_parts);
	*reading = (vitr_reading){ 0 };
}

static bool same(const json_t *a, const json_t *b)
{
	return a == b || json_equal(a, b);
}

bool vitr_reading_equal(vitr_reading a, vitr_reading b)
{
	return a.stale == b.stale && a.incomplete == b.incomplete && a.decimals == b.decimals &&
	       same(a.value, b.value) && same(a.stale_parts, b.stale_parts);
}

static vitr_reading part_of(vitr_reading whole, json_t *value, const char *key)
{
	if (!whole.stale_parts)
		return vitr_reading_of(value, whole.stale);
	json_t *mark = json_object_get(whole.stale_parts, key);
	vitr_reading part = vitr_reading_of(value, mark != NULL);
	part.stale_parts = json_is_object(mark) ? json_incref(mark) : NULL;
	return part;
}

vitr_reading vitr_reading_field(vitr_reading object, const char *key)
{
	return part_of(object, json_object_get(object.value, key), key);
}

vitr_reading vitr_reading_item(vitr_reading list, size_t index)
{
	char key[INDEX_SIZE] = "";
	if (list.stale_parts)
		snprintf(key, sizeof(key), "%zu", index);
	return part_of(list, json_array_get(list.value, index), key);
}

static void mark_part(vitr_reading *whole, const char *key, json_t *mark)
{
	if (whole->stale && !whole->stale_parts)
		return;
	char index[INDEX_SIZE];
	snprintf(index, sizeof(index), "%zu", json_array_size(whole->value));
	whole->stale = true;
	if (!whole->stale_parts)
		whole->stale_parts = json_object();
	/* With no room for the mark, all of it counts as stale. */
	if (json_object_set(whole->stale_parts, key ? key : index, mark) != 0) {
		json_decref(whole->stale_parts);
		whole->stale_parts = NULL;
	}
}

void vitr_reading_add(vitr_reading *whole, const char *key, vitr_reading part)
{
	if (part.stale)
		mark_part(whole, key, part.stale_parts ? part.stale_parts : json_true());
	whole->incomplete |= part.incomplete;
	json_t *value = part.value ? part.value : json_null();
	if (key ? json_object_set(whole->value, key, value)
		: json_array_append(whole->value, value))
		vitr_reading_release(whole);
	vitr_reading_release(&part);
}

bool vitr_reading_number(vitr_reading reading, double *number)
{
	const json_t *value = reading.value;
	if (json_is_string(value))
		return vitr_parse_number(json_string_value(value), number);
	if (!json_is_number(value) && !json_is_boolean(value))
		return false;
	*number = json_is_true(value) ? 1 : json_number_value(value);
	return true;
}

static bool is_word(const char *text, const char *word)
{
	size_t length = strlen(word);
	text += strspn(text, " \t\r\n");
	return strncasecmp(text, word, length) == 0 &&
	       !text[length + strspn(text + length, " \t\r\n")];
}

vitr_truth vitr_reading_truth(vitr_reading reading)
{
	if (!reading.value || reading.incomplete)
		return VITR_UNDECIDED;
	double number;
	const char *text = json_string_value(reading.value);
	bool truth = json_array_size(reading.value) > 0 || json_object_size(reading.value) > 0;
	if (vitr_reading_number(reading, &number))
		truth = number != 0;
	else if (text)
		truth = *text && !is_word(text, "off") && !is_word(text, "false") &&
			!is_word(text, "no");
	return truth ? VITR_TRUE : VITR_FALSE;
}

char *vitr_reading_text(vitr_reading reading)
{
	vitr_writer writer = { 0 };
	vitr_write_reading(&writer, reading);
	char *text = writer.failed ? vitr_copy_string(VITR_MISSING_TEXT, NULL)
				   : vitr_copy_string(vitr_writer_text(&writer), NULL);
	vitr_writer_release(&writer);
	return vitr_heed(text);
}
