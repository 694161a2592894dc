/* The files that a screen is made of, and places in them. */
#include <ctype.h>
#include <iconv.h>

#include "data/expr/value.h"
#include "screen/spec/yaml_tree.h"

/* libyaml reads UTF-16 too, but messages look at the text around a fault. */
static char *decode(vitr_document *document, vitr_bytes bytes, size_t *size)
{
	char *in = (char *)bytes.data;
	bool wide = bytes.size >= 2 &&
		    (memcmp(in, "\xff\xfe", 2) == 0 || memcmp(in, "\xfe\xff", 2) == 0);
	size_t room = bytes.size * (wide ? 2 : 1), left = room;
	char *text = vitr_document_alloc(document, room + 1, 1), *out = text;
	if (text && !wide) {
		size_t mark = bytes.size >= 3 && memcmp(in, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
		*size = bytes.size - mark;
		return memcpy(text, in + mark, *size);
	}
	iconv_t converter = iconv_open("UTF-8", "UTF-16");
	if (converter == (iconv_t)-1)
		return NULL;
	bool ok = text && iconv(converter, &in, &bytes.size, &out, &left) != (size_t)-1;
	iconv_close(converter);
	*size = room - left;
	return ok ? text : NULL;
}

static void read_file(vitr_document *document, vitr_yaml_file *file, vitr_file_spot from)
{
	vitr_file_spot whole = { .file = file };
	vitr_bytes bytes;
	vitr_error error;
	if (!vitr_file_read(file->path, VITR_SPEC_MAX_BYTES, &bytes, &error)) {
		if (from.file)
			vitr_document_no_file(document, from, file->path, error.message);
		else
			vitr_document_report(document, whole, "%s", error.message);
		return;
	}
	size_t size = 0;
	document->written_bytes += bytes.size;
	file->text = decode(document, bytes, &size);
	free(bytes.data);
	if (!file->text || strlen(file->text) != size)
		vitr_document_report(document, whole, "this is not UTF-8 text; save it as UTF-8");
	else
		file->root = vitr_yaml_parse(document, file);
}

vitr_yaml_file *vitr_yaml_open(vitr_document *document, const char *path, vitr_file_spot from,
			       bool holds_secrets)
{
	vitr_yaml_file **link = &document->files;
	size_t order = 0;
	for (; path && *link; link = &(*link)->next, order++)
		if (strcmp((*link)->path, path) == 0)
			return *link;
	if (order >= VITR_SPEC_MAX_FILES || document->written_bytes > VITR_SPEC_MAX_TEXT)
		return vitr_document_report(document, from,
					    "a screen may have at most %d files, of %d MiB in all",
					    VITR_SPEC_MAX_FILES, VITR_SPEC_MAX_TEXT >> 20);
	vitr_yaml_file *file = path ? vitr_document_alloc(document, 1, sizeof(*file)) : NULL;
	if (!file)
		return NULL;
	const char *slash = strrchr(path, '/');
	file->path = vitr_document_print(document, "%s", path);
	file->folder = slash ? vitr_document_print(document, "%.*s",
						   VITR_MAX((int)(slash - path), 1), path)
			     : ".";
	file->order = order;
	file->holds_secrets = holds_secrets;
	if (!file->path || !file->folder)
		return NULL;
	*link = file;
	vitr_document_watch(document, path);
	read_file(document, file, from);
	return file;
}

const vitr_yaml_entry *vitr_yaml_find(const vitr_yaml *map, const char *key)
{
	for (size_t i = 0; map && map->kind == VITR_YAML_MAP && i < map->count; i++)
		if (strcmp(map->entries[i].key->text, key) == 0)
			return &map->entries[i];
	return NULL;
}

bool vitr_yaml_is_null(const vitr_yaml *node)
{
	return node->kind == VITR_YAML_SCALAR && node->plain && !node->tag &&
	       (!*node->text || strcmp(node->text, "~") == 0 || strcmp(node->text, "null") == 0);
}

static bool ends_line(const char *text)
{
	return *text == '\n' || (*text == '\r' && text[1] != '\n');
}

const char *vitr_spot_text(vitr_file_spot spot)
{
	const char *text = spot.file->text;
	for (size_t line = 1; line < spot.line && *text; text++)
		line += ends_line(text);
	return vitr_text_skip(text, spot.column - 1);
}

vitr_file_spot vitr_spot_of(const vitr_yaml_file *file, const char *byte)
{
	vitr_file_spot spot = { file, 1, 1 };
	for (const char *text = file->text; text < byte; text++) {
		spot.line += ends_line(text);
		spot.column = ends_line(text) ? 1 : spot.column + ((*text & 0xc0) != 0x80);
	}
	return spot;
}

/* Quotes, escapes and folded lines only add to the value's characters, so skip what differs. */
vitr_file_spot vitr_yaml_spot_within(const vitr_yaml *scalar, size_t offset)
{
	enum { MOST_SKIPPED = 8 };
	const char *raw = vitr_spot_text(scalar->spot), *value = scalar->text;
	raw += !scalar->plain && *raw;
	for (size_t i = 0; value[i]; i++) {
		if (isspace((unsigned char)value[i]))
			continue;
		for (int skipped = 0; *raw != value[i]; raw++)
			if (!*raw || (skipped += !isspace((unsigned char)*raw)) > MOST_SKIPPED)
				return scalar->spot;
		if (i >= offset)
			break;
		raw++;
	}
	return vitr_spot_of(scalar->spot.file, raw);
}
