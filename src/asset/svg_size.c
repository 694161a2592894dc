#include "asset/svg_size.h"

#include <ctype.h>
#include <expat.h>
#include <locale.h>
#include <math.h>
#include <strings.h>
#include <vitrine/support.h>

#include "asset/sniff.h"

/* Expat 2.9 has new calls for line numbers, which Debian 12's lacks. */
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

/* Editors put licences and entities before the root, but never this much. */
enum { MAX_PROLOG_BYTES = 1 << 20 };

/* What CSS gives a picture that has no size of its own. */
enum { DEFAULT_WIDTH = 300, DEFAULT_HEIGHT = 150 };

static const char spaces[] = " \t\r\n";

typedef struct root_reader {
	XML_Parser parser;
	locale_t locale; /* the application's may have a decimal comma */
	bool found, is_svg;
	vitr_svg_size given, box; /* zero where absent */
} root_reader;

/* Zero for a percentage, and whatever else depends on the page. */
static double parse_length(const root_reader *reader, const char *text)
{
	static const struct {
		const char *name;
		double pixels;
	} units[] = { { "", 1 },     { "px", 1 },	  { "pt", 96.0 / 72 }, { "pc", 16 },
		      { "in", 96 },  { "mm", 96 / 25.4 }, { "cm", 96 / 2.54 }, { "em", 16 },
		      { "rem", 16 }, { "ex", 8 } };
	char *unit;
	double number = strtod_l(text, &unit, reader->locale);
	size_t length = strcspn(unit, spaces);
	for (size_t i = 0; i < VITR_COUNT(units) && number > 0 && isfinite(number * 96); i++)
		if (strlen(units[i].name) == length && !strncasecmp(unit, units[i].name, length))
			return number * units[i].pixels;
	return 0;
}

static vitr_svg_size parse_box(const root_reader *reader, const char *text)
{
	double numbers[4];
	for (size_t i = 0; i < VITR_COUNT(numbers); i++) {
		char *end;
		numbers[i] = strtod_l(text + strspn(text, ", \t\r\n"), &end, reader->locale);
		text = end;
	}
	bool usable = numbers[2] > 0 && numbers[3] > 0 && isnormal(numbers[2] / numbers[3]);
	return usable ? (vitr_svg_size){ numbers[2], numbers[3] } : (vitr_svg_size){ 0 };
}

static void on_element(void *user, const char *name, const char **attributes)
{
	root_reader *reader = user;
	const char *colon = strchr(name, ':');
	reader->found = true;
	reader->is_svg = strcmp(colon ? colon + 1 : name, "svg") == 0;
	for (; *attributes; attributes += 2) {
		if (strcmp(attributes[0], "width") == 0)
			reader->given.width = parse_length(reader, attributes[1]);
		else if (strcmp(attributes[0], "height") == 0)
			reader->given.height = parse_length(reader, attributes[1]);
		else if (strcmp(attributes[0], "viewBox") == 0)
			reader->box = parse_box(reader, attributes[1]);
	}
	XML_StopParser(reader->parser, XML_FALSE);
}

/* Only ASCII matters here, so any other 8-bit encoding can pass for Latin-1. */
static int on_unknown_encoding(void *user, const char *name, XML_Encoding *encoding)
{
	(void)user, (void)name;
	*encoding = (XML_Encoding){ 0 };
	for (int i = 0; i < 256; i++)
		encoding->map[i] = i;
	return XML_STATUS_OK;
}

static bool report(const root_reader *reader, vitr_error *error)
{
	enum XML_Error code = XML_GetErrorCode(reader->parser);
	if (code == XML_ERROR_NO_MEMORY)
		return vitr_fail(error, VITR_ERROR_MEMORY, "out of memory while reading an SVG");
	return vitr_fail(error, VITR_ERROR_INPUT, "damaged SVG: line %lu, column %lu: %s",
			 (unsigned long)XML_GetCurrentLineNumber(reader->parser),
			 (unsigned long)XML_GetCurrentColumnNumber(reader->parser) + 1,
			 XML_ErrorString(code));
}

/* For the start of a file that does not parse, so that it gets the parser's message. */
static bool is_meant_as_svg(const uint8_t *data, size_t size)
{
	size_t start = vitr_starts_with(data, size, "\xef\xbb\xbf") ? 3 : 0;
	while (start < size && isspace(data[start]))
		start++;
	return start < size && data[start] == '<' && memmem(data, size, "<svg", 4) &&
	       !memmem(data, size, "<html", 5);
}

static bool find_root(root_reader *reader, vitr_byte_cursor *cursor, vitr_error *error)
{
	XML_SetUserData(reader->parser, reader);
	XML_SetStartElementHandler(reader->parser, on_element);
	XML_SetUnknownEncodingHandler(reader->parser, on_unknown_encoding, NULL);
	for (cursor->offset = 0; cursor->offset < MAX_PROLOG_BYTES;) {
		const uint8_t *data = NULL;
		size_t size = vitr_byte_cursor_take(cursor, VITR_BYTE_CURSOR_CHUNK, &data);
		enum XML_Status status =
			XML_Parse(reader->parser, (const char *)data, (int)size, size == 0);
		if (reader->found)
			return true;
		if (status != XML_STATUS_OK) {
			reader->is_svg = size == cursor->offset && is_meant_as_svg(data, size);
			return report(reader, error);
		}
	}
	return vitr_fail(error, VITR_ERROR_INPUT, "no <svg> in its first %d MiB",
			 MAX_PROLOG_BYTES >> 20);
}

static vitr_svg_size resolve(vitr_svg_size given, vitr_svg_size box)
{
	if (box.width == 0)
		return (vitr_svg_size){ given.width > 0 ? given.width : DEFAULT_WIDTH,
					given.height > 0 ? given.height : DEFAULT_HEIGHT };
	double ratio = box.width / box.height;
	if (given.width > 0)
		return (vitr_svg_size){ given.width,
					given.height > 0 ? given.height : given.width / ratio };
	if (given.height > 0)
		return (vitr_svg_size){ given.height * ratio, given.height };
	/* The box may be in any unit. Where it is not in whole pixels, it gives only the shape. */
	if (box.width == floor(box.width) && box.height == floor(box.height))
		return box;
	double width = fmax(box.width, DEFAULT_WIDTH * fmin(ratio, 1));
	return (vitr_svg_size){ width, width / ratio };
}

bool vitr_svg_measure(vitr_byte_cursor *cursor, vitr_svg_size *size, bool *is_svg,
		      vitr_error *error)
{
	root_reader reader = { .parser = XML_ParserCreate(NULL),
			       .locale = newlocale(LC_ALL_MASK, "C", NULL) };
	bool ok = reader.parser && reader.locale ? find_root(&reader, cursor, error)
						 : vitr_fail(error, VITR_ERROR_MEMORY,
							     "out of memory while reading an SVG");
	XML_ParserFree(reader.parser);
	if (reader.locale)
		freelocale(reader.locale);
	*size = resolve(reader.given, reader.box);
	*is_svg = reader.is_svg;
	return ok && (reader.is_svg || vitr_fail(error, VITR_ERROR_INPUT, "its root is not <svg>"));
}
