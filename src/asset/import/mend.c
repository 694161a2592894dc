/* Puts right, or refuses, what real files have and assimp would misread without a word. */
#include <inttypes.h>
#include <xxhash.h>

#include "asset/import/convert.h"
#include "asset/sniff.h"

enum { STL_HEADER_BYTES = 84, STL_FACET_BYTES = 50, STL_COLOR_BIT = 0x8000 };

/* Windows writes a byte order mark, which assimp would take for a part of the first word. */
static void drop_mark(vitr_bytes *text, const char *name)
{
	if (vitr_starts_with(text->data, text->size, "\xff\xfe") ||
	    vitr_starts_with(text->data, text->size, "\xfe\xff"))
		fail("%s%sthe text is UTF-16; save the file as UTF-8", name, *name ? ": " : "");
	while (vitr_starts_with(text->data, text->size, "\xef\xbb\xbf"))
		memmove(text->data, text->data + 3, text->size -= 3);
}

/*
 * After "COLOR=" in the header, a facet's top bit means that it has that colour, and not its own.
 * assimp takes it the other way round.
 */
static void mend_stl_colors(vitr_bytes *file)
{
	static const char key[] = "COLOR=";
	const uint8_t *rgb = memmem(file->data, STL_HEADER_BYTES - 8, key, strlen(key));
	if (!rgb)
		return;
	rgb += strlen(key);
	uint16_t shared = (uint16_t)(rgb[0] >> 3 | rgb[1] >> 3 << 5 | rgb[2] >> 3 << 10), color;
	for (size_t end = STL_HEADER_BYTES + STL_FACET_BYTES; end <= file->size;
	     end += STL_FACET_BYTES) {
		uint8_t *field = file->data + end - sizeof(color);
		memcpy(&color, field, sizeof(color));
		/* Most writers leave the field at zero, and do not mean black. */
		color = STL_COLOR_BIT | (color == 0 || (color & STL_COLOR_BIT) ? shared : color);
		memcpy(field, &color, sizeof(color));
	}
}

/* Any real count of triangles has a zero for its highest byte, and text has none. */
static void mend_stl(converter *c)
{
	vitr_bytes *file = &c->file;
	if (file->size < STL_HEADER_BYTES || file->data[STL_HEADER_BYTES - 1] != 0) {
		mend_text_stl(c);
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
	mend_stl_colors(file);
}

void write_alias(converter *c, vitr_bytes name, FILE *out)
{
	char *text = memcpy(allocate(name.size + 1, 1), name.data, name.size);
	char alias[32];
	snprintf(alias, sizeof(alias), "name-%016" PRIx64,
		 (uint64_t)XXH64(name.data, name.size, 0));
	json_object_set_new(c->true_names, alias, text_of(text));
	free(text);
	fputs(alias, out);
}

void mend_model(converter *c)
{
	if (c->file.size == 0)
		fail("the file is empty");
	if (vitr_is_binary_stl(c->file.data, c->file.size)) {
		mend_stl_colors(&c->file);
		return;
	}
	drop_mark(&c->file, "");
	if (strcmp(c->format, "stl") == 0)
		mend_stl(c);
	else if (strcmp(c->format, "obj") == 0)
		mend_obj(c);
	else if (strcmp(c->format, "ply") == 0)
		mend_ply(c);
	else if (strcmp(c->format, "3mf") == 0)
		mend_3mf(c);
}

void mend_library(converter *c, vitr_bytes *text, const char *name)
{
	if (text->size == 0)
		tell_warning("\"%.160s\": the file is empty; its materials are left out", name);
	drop_mark(text, name);
	mend_mtl(c, text);
}
