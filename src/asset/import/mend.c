/* Puts right, or refuses, what real files have and assimp would misread without a word. */
#include <ctype.h>
#include <inttypes.h>
#include <strings.h>

#include "asset/import/convert.h"
#include "asset/sniff.h"

enum { STL_HEADER_BYTES = 84, STL_FACET_BYTES = 50 };

bool take_line(vitr_bytes *rest, vitr_bytes *line)
{
	if (rest->size == 0)
		return false;
	size_t length = 0;
	while (length < rest->size && rest->data[length] != '\n' && rest->data[length] != '\r')
		length++;
	*line = (vitr_bytes){ rest->data, length };
	length += vitr_starts_with(rest->data + length, rest->size - length, "\r\n");
	length += length < rest->size;
	*rest = (vitr_bytes){ rest->data + length, rest->size - length };
	while (line->size > 0 && isspace(*line->data))
		*line = (vitr_bytes){ line->data + 1, line->size - 1 };
	while (line->size > 0 && isspace(line->data[line->size - 1]))
		line->size--;
	return true;
}

/* Passes each line through `mend`, which may shorten it, and drops empty ones. */
static void mend_lines(vitr_bytes *text, void (*mend)(vitr_bytes *line))
{
	vitr_bytes rest = *text, line;
	text->size = 0;
	while (take_line(&rest, &line)) {
		if (line.size == 0)
			continue;
		mend(&line);
		memmove(text->data + text->size, line.data, line.size);
		text->size += line.size;
		if (text->data + text->size < rest.data)
			text->data[text->size++] = '\n';
	}
}

/* Only among numbers: 3ds Max names its materials "Material #25". */
static void drop_comment(vitr_bytes *line)
{
	const uint8_t *mark = memchr(line->data, '#', line->size);
	if (mark && (*line->data == 'v' || *line->data == 'f'))
		line->size = (size_t)(mark - line->data);
}

static void lower_keywords(vitr_bytes *line)
{
	size_t count = tolower(*line->data) == 's' ? VITR_MIN(line->size, 5) : line->size;
	for (size_t i = 0; i < count; i++)
		line->data[i] = (uint8_t)tolower(line->data[i]);
}

/* Windows writes a byte order mark, which assimp would take for a part of the first word. */
static void drop_mark(vitr_bytes *text, const char *name)
{
	if (vitr_starts_with(text->data, text->size, "\xff\xfe") ||
	    vitr_starts_with(text->data, text->size, "\xfe\xff"))
		fail("%s%sthe text is UTF-16; save the file as UTF-8", name, *name ? ": " : "");
	while (vitr_starts_with(text->data, text->size, "\xef\xbb\xbf"))
		memmove(text->data, text->data + 3, text->size -= 3);
}

/* Any real count of triangles has a zero for its highest byte, and text has none. */
static void mend_stl(vitr_bytes *file)
{
	if (file->size < STL_HEADER_BYTES || file->data[STL_HEADER_BYTES - 1] != 0) {
		mend_lines(file, lower_keywords);
		if (!vitr_starts_with(file->data, file->size, "solid"))
			fail("not an STL file: it is not binary, and does not begin with \"solid\"");
		return;
	}
	uint32_t count;
	memcpy(&count, file->data + STL_HEADER_BYTES - sizeof(count), sizeof(count));
	size_t present = (file->size - STL_HEADER_BYTES) / STL_FACET_BYTES;
	if (present < count)
		fail("the file is cut short: it has %zu of its %" PRIu32 " triangles", present,
		     count);
	/* A writer that cannot seek leaves the count at zero; others add bytes at the end. */
	count = count ? count : (uint32_t)present;
	memcpy(file->data + STL_HEADER_BYTES - sizeof(count), &count, sizeof(count));
	file->size = STL_HEADER_BYTES + (size_t)count * STL_FACET_BYTES;
}

void mend_model(converter *c)
{
	if (c->file.size == 0)
		fail("the file is empty");
	if (vitr_is_binary_stl(c->file.data, c->file.size))
		return;
	drop_mark(&c->file, "");
	if (strcmp(c->format, "stl") == 0)
		mend_stl(&c->file);
	else if (strcmp(c->format, "obj") == 0)
		mend_lines(&c->file, drop_comment);
	else if (strcmp(c->format, "ply") == 0)
		mend_ply(&c->file);
}

void mend_library(vitr_bytes *text, const char *name)
{
	drop_mark(text, name);
	mend_lines(text, drop_comment);
}
