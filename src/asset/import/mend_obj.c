/* assimp skips a vertex that it cannot read, which moves all the later ones, and names no line. */
#include <inttypes.h>

#include "asset/import/convert.h"
#include "asset/sniff.h"

typedef struct obj_reader {
	converter *converter;
	size_t vertices;
	uint32_t highest; /* of the vertices that faces name */
	size_t highest_line;
} obj_reader;

static void note_origin(converter *c, vitr_bytes rest)
{
	vitr_bytes word;
	for (int axis = 0; axis < 3 && take_word(&rest, &word); axis++)
		choose_origin(c, axis, number_in(word));
}

/* `origin` is taken off the first three. */
static void write_numbers(vitr_bytes rest, size_t least, const double origin[3], size_t line,
			  FILE *out)
{
	size_t count = 0;
	for (vitr_bytes word; take_word(&rest, &word); count++) {
		bool goes_on = is_word(word, "\\");
		if (goes_on && count < 3 && lies_far(origin))
			fail("line %zu: a vertex this far from the origin must be on one line",
			     line);
		if (goes_on)
			least = 0;
		else if (count < least && !looks_like_number(word))
			fail("line %zu: \"%.*s\" is not a number", line,
			     (int)VITR_MIN(word.size, 40), word.data);
		fputc(' ', out);
		write_moved(word, count < 3 ? origin[count] : 0, out);
	}
	if (count < least)
		fail("line %zu: has %zu of its %zu numbers", line, count, least);
}

static void note_corners(obj_reader *reader, vitr_bytes rest, size_t line)
{
	for (vitr_bytes word; take_word(&rest, &word);) {
		uint32_t vertex = whole_number(word);
		if (vertex > reader->highest) {
			reader->highest = vertex;
			reader->highest_line = line;
		}
	}
}

static void write_line(void *user, vitr_bytes line, size_t number, FILE *out)
{
	obj_reader *reader = user;
	/* Only among numbers: 3ds Max names its materials "Material #25". */
	const uint8_t *comment = memchr(line.data, '#', line.size);
	if (comment && (*line.data == 'v' || *line.data == 'f'))
		line.size = (size_t)(comment - line.data);
	vitr_bytes rest = line, keyword;
	take_word(&rest, &keyword);
	if (is_word(keyword, "v") || is_word(keyword, "vn") || is_word(keyword, "vt")) {
		bool position = keyword.size == 1;
		if (position && reader->vertices++ == 0)
			note_origin(reader->converter, rest);
		fwrite(keyword.data, 1, keyword.size, out);
		write_numbers(rest, is_word(keyword, "vt") ? 1 : 3,
			      position ? reader->converter->origin : (double[3]){ 0 }, number, out);
	} else if (is_word(keyword, "o") && rest.size > 0) {
		fputs("o ", out);
		write_alias(reader->converter, rest, out);
	} else {
		if (is_word(keyword, "f"))
			note_corners(reader, rest, number);
		fwrite(line.data, 1, line.size, out);
	}
}

void mend_obj(converter *c)
{
	obj_reader reader = { .converter = c };
	c->from_blender = vitr_starts_with(c->file.data, c->file.size, "# Blender");
	rewrite_lines(&c->file, write_line, &reader);
	if (reader.highest > reader.vertices)
		fail("line %zu: a face names vertex %" PRIu32 ", but there are only %zu",
		     reader.highest_line, reader.highest, reader.vertices);
}
