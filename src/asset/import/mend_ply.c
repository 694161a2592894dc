/* assimp makes up the data that a PLY lacks, so its length is checked against its header. */
#include <inttypes.h>

#include "asset/import/convert.h"
#include "asset/sniff.h"

enum { MAX_PROPERTIES = 256 };

typedef struct element {
	char name[64];
	uint64_t count;
	/* Bytes; a property that is no list has no length. */
	struct {
		size_t length, item;
	} properties[MAX_PROPERTIES];
	size_t property_count;
	bool has_corners;
} element;

typedef struct walker {
	bool text, big_endian;
	vitr_bytes data; /* what is left */
	size_t line;	 /* the last that was taken from it */
} walker;

static size_t size_of(const char *type, size_t line)
{
	static const char *const names[] = { " char uchar int8 uint8 ",
					     " short ushort int16 uint16 ",
					     " int uint int32 uint32 float float32 ",
					     " double float64 " };
	char word[72];
	snprintf(word, sizeof(word), " %s ", type);
	for (size_t i = 0; i < VITR_COUNT(names); i++)
		if (strstr(names[i], word))
			return (size_t)1 << i;
	fail("line %zu: \"%s\" is not a type of PLY", line, type);
}

static bool skip_bytes(walker *w, uint64_t count)
{
	if (count > w->data.size)
		return false;
	w->data = (vitr_bytes){ w->data.data + count, w->data.size - (size_t)count };
	return true;
}

static bool skip_line(walker *w, const element *e)
{
	vitr_bytes line = { 0 }, word;
	for (; line.size == 0; w->line++)
		if (!take_line(&w->data, &line))
			return false;
	for (size_t i = 0; i < e->property_count; i++) {
		/* Scripts that strip the faces leave their list behind in the header. */
		if (line.size == 0 && e->properties[i].length && strcmp(e->name, "vertex") == 0)
			continue;
		for (uint64_t k = 0, count = 1; k < count; k++) {
			if (!take_word(&line, &word))
				fail("line %zu: has too few numbers for a \"%s\"", w->line,
				     e->name);
			if (!looks_like_number(word))
				fail("line %zu: \"%.*s\" is not a number", w->line,
				     (int)VITR_MIN(word.size, 40), word.data);
			if (k == 0 && e->properties[i].length)
				count += whole_number(word);
		}
	}
	return true;
}

static bool skip_record(walker *w, const element *e)
{
	for (size_t i = 0; i < e->property_count; i++) {
		size_t bytes = e->properties[i].length;
		const uint8_t *digits = w->data.data;
		if (!skip_bytes(w, bytes))
			return false;
		uint32_t items = bytes == 0;
		for (size_t k = 0; k < bytes; k++)
			items = items << 8 | digits[w->big_endian ? k : bytes - 1 - k];
		if (!skip_bytes(w, (uint64_t)items * e->properties[i].item))
			return false;
	}
	return true;
}

static void skip_element(walker *w, const element *e)
{
	if (strcmp(e->name, "face") == 0 && e->count > 0 && !e->has_corners)
		fail("its faces have no list named \"vertex_indices\"");
	for (uint64_t i = 0; e->property_count > 0 && i < e->count; i++)
		if (!(w->text ? skip_line : skip_record)(w, e))
			fail("the file is cut short: it has %" PRIu64 " of its %" PRIu64
			     " \"%s\" elements",
			     i, e->count, e->name);
}

static void read_header_line(walker *w, element *e, const char *line, size_t number)
{
	char first[64], second[64];
	if (sscanf(line, "format %63s", first) == 1) {
		w->text = strcmp(first, "ascii") == 0;
		w->big_endian = strcmp(first, "binary_big_endian") == 0;
	} else if (sscanf(line, "element %63s %63s", first, second) == 2) {
		skip_element(w, e);
		*e = (element){ .count = strtoull(second, NULL, 10) };
		memcpy(e->name, first, sizeof(e->name));
	} else if (sscanf(line, "property %63s", first) == 1) {
		if (e->property_count == MAX_PROPERTIES)
			fail("line %zu: past the limit of %d properties", number, MAX_PROPERTIES);
		bool list = sscanf(line, "property list %63s %63s", first, second) == 2;
		e->has_corners |= list && strstr(line, "vertex_ind");
		e->properties[e->property_count].length = list ? size_of(first, number) : 0;
		e->properties[e->property_count++].item = size_of(list ? second : first, number);
	}
}

/* assimp would take a first byte of data that looks like a line end for part of the header's. */
static void guard_first_byte(vitr_bytes *file, size_t first_element, size_t data)
{
	/* It reads edges, and makes nothing of them. */
	static const char guard[] = "element edge 1\nproperty uchar guard\n";
	uint8_t *copy = allocate(file->size + sizeof(guard), 1);
	uint8_t *end = mempcpy(copy, file->data, first_element);
	end = mempcpy(end, guard, sizeof(guard) - 1);
	end = mempcpy(end, file->data + first_element, data - first_element);
	*end++ = 1;
	memcpy(end, file->data + data, file->size - data);
	free(file->data);
	*file = (vitr_bytes){ copy, file->size + sizeof(guard) };
}

void mend_ply(vitr_bytes *file)
{
	walker w = { .data = *file };
	vitr_bytes line, header = *file;
	size_t first_element = 0;
	do {
		if (!take_line(&w.data, &line))
			fail("the file is cut short: its header has no \"end_header\"");
		w.line++;
		if (!first_element && vitr_starts_with(line.data, line.size, "element"))
			first_element = (size_t)(line.data - file->data);
	} while (!vitr_starts_with(line.data, line.size, "end_header"));
	header.size -= w.data.size;
	size_t data = header.size;

	element e = { .count = 0 };
	for (size_t number = 1; take_line(&header, &line); number++) {
		char text[256];
		snprintf(text, sizeof(text), "%.*s", (int)VITR_MIN(line.size, 255), line.data);
		read_header_line(&w, &e, text, number);
	}
	skip_element(&w, &e);
	if (!w.text && data < file->size && (file->data[data] == '\n' || file->data[data] == '\r'))
		guard_first_byte(file, first_element, data);
}
