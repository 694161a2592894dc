/* Building the glTF, and answering the library. */
#include <math.h>
#include <stdarg.h>
#include <unistd.h>

#include "asset/import/convert.h"
#include "asset/record.h"

__attribute__((format(printf, 2, 0))) static void send_text(uint64_t kind, const char *format,
							    va_list arguments)
{
	char text[400];
	vsnprintf(text, sizeof(text), format, arguments);
	vitr_record_send(kind, text, strlen(text));
}

void fail(const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	send_text(VITR_RECORD_FAILURE, format, arguments);
	va_end(arguments);
	_exit(1);
}

void fail_for_memory(void)
{
	vitr_record_send(VITR_RECORD_NO_MEMORY, NULL, 0);
	_exit(1);
}

void tell_warning(const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	send_text(VITR_RECORD_WARNING, format, arguments);
	va_end(arguments);
}

void *allocate(size_t count, size_t size)
{
	void *memory = vitr_alloc(count, size, NULL);
	if (!memory)
		fail_for_memory();
	return memory;
}

json_t *text_of(const char *text)
{
	json_t *string = json_string(text);
	if (string)
		return string;
	uint8_t *utf8 = allocate(strlen(text) + 1, 2), *out = utf8;
	for (const uint8_t *in = (const uint8_t *)text; *in; in++) {
		if (*in >= 0x80)
			*out++ = (uint8_t)(0xc0 | *in >> 6);
		*out++ = *in >= 0x80 ? *in & 0xbf : *in;
	}
	string = json_string((const char *)utf8);
	free(utf8);
	return string;
}

json_t *numbers_of(const float *numbers, size_t count)
{
	json_t *list = json_array();
	for (size_t i = 0; i < count; i++)
		json_array_append_new(list, json_real(isfinite(numbers[i]) ? numbers[i] : 0));
	return list;
}

size_t add_object(converter *c, const char *list, json_t *object)
{
	if (!json_object_get(c->root, list))
		json_object_set_new(c->root, list, json_array());
	json_t *array = json_object_get(c->root, list);
	json_array_append_new(array, object);
	return json_array_size(array) - 1;
}

json_t *object_at(const converter *c, const char *list, size_t index)
{
	return json_array_get(json_object_get(c->root, list), index);
}

void set_index(json_t *object, const char *key, size_t index)
{
	json_object_set_new_nocheck(object, key, json_integer((json_int_t)index));
}

size_t get_index(const json_t *object, const char *key)
{
	const json_t *index = json_object_get(object, key);
	return index ? (size_t)json_integer_value(index) : NO_INDEX;
}

size_t add_view(converter *c, const void *data, size_t size)
{
	json_t *view = json_pack("{si sI sI}", "buffer", 0, "byteOffset",
				 (json_int_t)ftello(c->buffer), "byteLength", (json_int_t)size);
	size_t padding = -size % 4;
	if (fwrite(data, 1, size, c->buffer) != size ||
	    fwrite("\0\0\0", 1, padding, c->buffer) != padding)
		fail_for_memory();
	return add_object(c, "bufferViews", view);
}

size_t add_accessor(converter *c, const void *data, int type, size_t components, size_t count)
{
	static const char *const shapes[] = { "", "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4" };
	size_t view = add_view(c, data, count * components * (type == UNSIGNED_SHORT ? 2 : 4));
	return add_object(c, "accessors",
			  json_pack("{sI si ss sI}", "bufferView", (json_int_t)view,
				    "componentType", type, "type", shapes[components], "count",
				    (json_int_t)count));
}

float linear_of(float srgb)
{
	srgb = fminf(fmaxf(srgb, 0), 1);
	return srgb <= 0.04045F ? srgb / 12.92F : powf((srgb + 0.055F) / 1.055F, 2.4F);
}
