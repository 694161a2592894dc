/* STL as text. assimp knows only small letters, and takes a file that is cut short as whole. */
#include <ctype.h>

#include "asset/import/convert.h"

typedef struct stl_reader {
	converter *converter;
	bool begun, ended;
} stl_reader;

static bool holds(vitr_bytes line, const char *text)
{
	return memmem(line.data, line.size, text, strlen(text)) != NULL;
}

static void write_line(void *user, vitr_bytes line, size_t number, FILE *out)
{
	(void)number;
	stl_reader *reader = user;
	vitr_bytes rest = line, keyword;
	take_word(&rest, &keyword);
	bool begins = is_word(keyword, "solid");
	if (!reader->begun && !begins)
		fail("not an STL file: it is not binary, and does not begin with \"solid\"");
	reader->begun = true;
	reader->ended &= !begins;
	if (begins && rest.size > 0 && !holds(rest, "facet normal")) {
		fputs("solid ", out);
		write_alias(reader->converter, rest, out);
		return;
	}
	for (size_t i = 0; i < line.size; i++)
		line.data[i] = (uint8_t)tolower(line.data[i]);
	reader->ended |= holds(line, "endsolid") || holds(line, "end solid");
	/* Windows prints a sliver's normal as "-1.#IND". Normals are made anew anyway. */
	if (is_word(keyword, "facet") && !holds(rest, "loop"))
		fputs("facet normal 0 0 0", out);
	else
		fwrite(line.data, 1, line.size, out);
}

void mend_text_stl(converter *c)
{
	stl_reader reader = { .converter = c };
	rewrite_lines(&c->file, write_line, &reader);
	if (!reader.ended)
		fail("the file is cut short: it has no \"endsolid\"");
}
