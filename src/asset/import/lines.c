/* Lines and words, for the formats that are text. */
#include <ctype.h>
#include <stdio_ext.h>
#include <strings.h>
#include <vitrine/stream.h>

#include "asset/import/convert.h"
#include "asset/sniff.h"

static vitr_bytes after(vitr_bytes text, size_t count)
{
	return (vitr_bytes){ text.data + count, text.size - count };
}

static vitr_bytes after_space(vitr_bytes text)
{
	while (text.size > 0 && isspace(*text.data))
		text = after(text, 1);
	return text;
}

bool take_line(vitr_bytes *rest, vitr_bytes *line)
{
	if (rest->size == 0)
		return false;
	size_t length = 0;
	while (length < rest->size && rest->data[length] != '\n' && rest->data[length] != '\r')
		length++;
	*line = after_space((vitr_bytes){ rest->data, length });
	length += vitr_starts_with(rest->data + length, rest->size - length, "\r\n");
	length += length < rest->size;
	*rest = after(*rest, length);
	while (line->size > 0 && isspace(line->data[line->size - 1]))
		line->size--;
	return true;
}

bool take_word(vitr_bytes *rest, vitr_bytes *word)
{
	*word = (vitr_bytes){ rest->data, 0 };
	while (word->size < rest->size && !isspace(rest->data[word->size]))
		word->size++;
	*rest = after_space(after(*rest, word->size));
	return word->size > 0;
}

bool is_word(vitr_bytes word, const char *text)
{
	return word.size == strlen(text) && strncasecmp((char *)word.data, text, word.size) == 0;
}

/* NaN and infinity pass, and are refused later if a vertex that is used has them. */
bool looks_like_number(vitr_bytes word)
{
	word = after(word, *word.data == '-' || *word.data == '+');
	word = after(word, word.size > 0 && *word.data == '.');
	return (word.size > 0 && isdigit(*word.data)) || is_word(word, "nan") ||
	       is_word(word, "inf");
}

uint32_t whole_number(vitr_bytes word)
{
	uint64_t number = 0;
	for (size_t i = 0; i < word.size && isdigit(word.data[i]); i++)
		number = VITR_MIN(10 * number + word.data[i] - '0', UINT32_MAX);
	return (uint32_t)number;
}

void rewrite_lines(vitr_bytes *text, line_writer *write, void *user)
{
	vitr_bytes written;
	FILE *out = vitr_stream_open(&written);
	if (!out)
		fail_for_memory();
	__fsetlocking(out, FSETLOCKING_BYCALLER);
	vitr_bytes rest = *text, line;
	for (size_t number = 1; take_line(&rest, &line); number++) {
		if (line.size == 0)
			continue;
		write(user, line, number, out);
		if (fputc('\n', out) == EOF)
			fail_for_memory();
	}
	if (fclose(out) != 0)
		fail_for_memory();
	free(text->data);
	*text = written;
}
