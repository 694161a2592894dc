/* assimp makes up the data that a PLY lacks, so its length is checked against its header. */
#include <endian.h>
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
		int axis; /* 1 to 3 for a vertex's x, y and z */
	} properties[MAX_PROPERTIES];
	size_t property_count;
	bool has_corners;
} element;

typedef struct walker {
	converter *converter;
	bool text, big_endian;
	vitr_bytes data; /* what is left */
	size_t line;	 /* the last that was taken from it */
	uint64_t record; /* within its element */

	/* Where the positions are, if it is text. */
	size_t first_line, last_line;
	int column_axes[MAX_PROPERTIES];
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

static void note_column(walker *w, size_t column, int axis, vitr_bytes word)
{
	w->last_line = w->line;
	if (w->record > 0)
		return;
	w->first_line = w->line;
	w->column_axes[column] = axis;
	choose_origin(w->converter, axis - 1, number_in(word));
}

static void write_line(void *user, vitr_bytes line, size_t number, FILE *out)
{
	const walker *w = user;
	bool vertex = number >= w->first_line && number <= w->last_line;
	vitr_bytes word;
	for (size_t i = 0; vertex && i < MAX_PROPERTIES && take_word(&line, &word); i++) {
		int axis = w->column_axes[i];
		write_moved(word, axis ? w->converter->origin[axis - 1] : 0, out);
		fputc(' ', out);
	}
	fwrite(line.data, 1, line.size, out);
}

static void move_double(walker *w, int axis, uint8_t *field)
{
	uint64_t bits;
	double number;
	memcpy(&bits, field, sizeof(bits));
	bits = w->big_endian ? be64toh(bits) : le64toh(bits);
	memcpy(&number, &bits, sizeof(bits));
	if (w->record == 0)
		choose_origin(w->converter, axis - 1, number);
	number -= w->converter->origin[axis - 1];
	memcpy(&bits, &number, sizeof(bits));
	bits = w->big_endian ? htobe64(bits) : htole64(bits);
	memcpy(field, &bits, sizeof(bits));
}

static bool skip_line(walker *w, const element *e)
{
	vitr_bytes line = { 0 }, word = { 0 };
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
		if (e->properties[i].axis)
			note_column(w, i, e->properties[i].axis, word);
	}
	return true;
}

static bool skip_record(walker *w, const element *e)
{
	for (size_t i = 0; i < e->property_count; i++) {
		size_t bytes = e->properties[i].length;
		uint8_t *digits = w->data.data;
		if (!skip_bytes(w, bytes))
			return false;
		uint32_t items = bytes == 0;
		for (size_t k = 0; k < bytes; k++)
			items = items << 8 | digits[w->big_endian ? k : bytes - 1 - k];
		if (!skip_bytes(w, (uint64_t)items * e->properties[i].item))
			return false;
		if (e->properties[i].axis && e->properties[i].item == sizeof(double))
			move_double(w, e->properties[i].axis, digits);
	}
	return true;
}

static void skip_element(walker *w, const element *e)
{
	if (strcmp(e->name, "face") == 0 && e->count > 0 && !e->has_corners)
		fail("its faces have no list named \"vertex_indices\"");
	for (w->record = 0; e->property_count > 0 && w->record < e->count; w->record++)
		if (!(w->text ? skip_line : skip_record)(w, e))
			fail("the file is cut short: it has %" PRIu64 " of its %" PRIu64
			     " \"%s\" elements",
			     w->record, e->count, e->name);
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
		bool position = !list && strcmp(e->name, "vertex") == 0 &&
				sscanf(line, "property %*s %63s", second) == 1 && !second[1] &&
				strchr("xyz", *second);
		e->properties[e->property_count].axis = position ? 1 + *second - 'x' : 0;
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

void mend_ply(converter *c)
{
	vitr_bytes *file = &c->file;
	walker w = { c, .data = *file };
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
	if (w.text && lies_far(c->origin))
		rewrite_lines(file, write_line, &w);
	if (!w.text && data < file->size && (file->data[data] == '\n' || file->data[data] == '\r'))
		guard_first_byte(file, first_element, data);
}
