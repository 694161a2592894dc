#include "data/expr/writer.h"

#include <stdio.h>
#include <vitrine/support.h>

#include "data/expr/value.h"
#include "data/notation.h"
#include "data/shortage.h"

void vitr_write_bytes(vitr_writer *writer, const char *bytes, size_t size)
{
	if (writer->failed || size > VITR_EXPR_MAX_TEXT - writer->size ||
	    !(vitr_reserve(&writer->data, &writer->capacity, VITR_MAX(writer->size + size + 1, 64),
			   1, NULL) ||
	      vitr_note_shortage())) {
		writer->failed = true;
		return;
	}
	memcpy(writer->data + writer->size, bytes, size);
	writer->size += size;
	writer->data[writer->size] = '\0';
}

void vitr_write_text(vitr_writer *writer, const char *text)
{
	vitr_write_bytes(writer, text, strlen(text));
}

static void write_quoted(vitr_writer *writer, const char *text)
{
	static const char controls[] = "\n\r\t", letters[] = "nrt";
	const char *quote = strchr(text, '\'') && !strchr(text, '"') ? "\"" : "'";
	vitr_write_text(writer, quote);
	for (; *text; text++) {
		const char *control = strchr(controls, *text);
		if (control || *text == *quote || *text == '\\')
			vitr_write_text(writer, "\\");
		vitr_write_bytes(writer, control ? &letters[control - controls] : text, 1);
	}
	vitr_write_text(writer, quote);
}

static void write_value(vitr_writer *writer, json_t *value);

static void write_collection(vitr_writer *writer, json_t *whole)
{
	void *entry = json_object_iter(whole);
	size_t count = json_array_size(whole) + json_object_size(whole);
	vitr_write_text(writer, json_is_array(whole) ? "[" : "{");
	for (size_t i = 0; i < count && !writer->failed; i++) {
		vitr_write_text(writer, i ? ", " : "");
		if (entry) {
			write_quoted(writer, json_object_iter_key(entry));
			vitr_write_text(writer, ": ");
		}
		json_t *part = entry ? json_object_iter_value(entry) : json_array_get(whole, i);
		if (json_is_string(part))
			write_quoted(writer, json_string_value(part));
		else
			write_value(writer, part);
		entry = json_object_iter_next(whole, entry);
	}
	vitr_write_text(writer, json_is_array(whole) ? "]" : "}");
}

static void write_value(vitr_writer *writer, json_t *value)
{
	char text[VITR_NUMBER_SIZE];
	if (json_is_string(value)) {
		vitr_write_text(writer, json_string_value(value));
	} else if (json_is_integer(value)) {
		snprintf(text, sizeof(text), "%" JSON_INTEGER_FORMAT, json_integer_value(value));
		vitr_write_text(writer, text);
	} else if (json_is_real(value)) {
		vitr_print_number(text, json_real_value(value));
		vitr_write_text(writer, text);
	} else if (json_is_boolean(value)) {
		vitr_write_text(writer, json_is_true(value) ? "True" : "False");
	} else if (vitr_value_is_time(value)) {
		vitr_write_time(writer, vitr_value_seconds(value), ' ');
	} else if (json_is_array(value) || json_is_object(value)) {
		write_collection(writer, value);
	} else {
		vitr_write_text(writer, VITR_MISSING_TEXT);
		writer->incomplete = true;
	}
}

void vitr_write_reading(vitr_writer *writer, vitr_reading reading)
{
	write_value(writer, reading.value);
	if (reading.decimals > 0 && json_is_integer(reading.value))
		vitr_write_text(writer, ".0");
	writer->incomplete |= reading.incomplete;
}

const char *vitr_writer_text(const vitr_writer *writer)
{
	return writer->data ? writer->data : "";
}

void vitr_writer_release(vitr_writer *writer)
{
	free(writer->data);
	*writer = (vitr_writer){ 0 };
}

vitr_reading vitr_writer_finish(vitr_writer *writer)
{
	vitr_reading reading = { .incomplete = writer->incomplete };
	if (!writer->failed)
		reading.value = json_stringn(vitr_writer_text(writer), writer->size);
	vitr_writer_release(writer);
	return reading;
}
