#include "asset/svg_census.h"

#include <expat.h>
#include <stdint.h>
#include <string.h>

/* Expat 2.9 has new calls for line numbers, which Debian 12's lacks. */
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

enum { MAX_ELEMENTS = 1000000, MAX_DEPTH = 256 };
#define TOO_MANY "there are more than the limit of 1000000 elements, each <use> counted as a copy"
#define TOO_DEEP "it nests deeper than the limit of 256 levels"

typedef struct element {
	uint32_t end;  /* the index after the last element within it */
	uint32_t size; /* with all that is within it or used by it; 0 until known */
	uint32_t line;
	const char *used; /* the id that a <use> names */
} element;

typedef struct census {
	XML_Parser parser;
	GArray *elements;
	GStringChunk *names;
	GHashTable *by_id; /* to an index plus one */
	uint32_t open[MAX_DEPTH], depth;
	const char *cause;
	uint32_t line;
} census;

static element *element_at(const census *c, uint32_t index)
{
	return &g_array_index(c->elements, element, index);
}

static gboolean is_named(const char *name, const char *local)
{
	const char *colon = strchr(name, ':');
	return strcmp(colon ? colon + 1 : name, local) == 0;
}

static void on_start(void *user, const char *name, const char **attributes)
{
	census *c = user;
	element e = { .line = c->line = (uint32_t)XML_GetCurrentLineNumber(c->parser) };
	if (c->depth == MAX_DEPTH || c->elements->len == MAX_ELEMENTS) {
		c->cause = c->depth == MAX_DEPTH ? TOO_DEEP : TOO_MANY;
		XML_StopParser(c->parser, XML_FALSE);
		return;
	}
	for (; *attributes; attributes += 2) {
		const char *value = attributes[1];
		if (strcmp(*attributes, "id") == 0 && !g_hash_table_contains(c->by_id, value))
			g_hash_table_insert(c->by_id, g_string_chunk_insert(c->names, value),
					    GUINT_TO_POINTER(c->elements->len + 1));
		else if (*value == '#' && is_named(*attributes, "href") && is_named(name, "use"))
			e.used = g_string_chunk_insert(c->names, value + 1);
	}
	c->open[c->depth++] = c->elements->len;
	g_array_append_val(c->elements, e);
}

static void on_end(void *user, const char *name)
{
	(void)name;
	census *c = user;
	if (!c->cause)
		element_at(c, c->open[--c->depth])->end = c->elements->len;
}

static uint32_t size_of(census *c, uint32_t index, uint32_t depth)
{
	element *e = element_at(c, index);
	if (e->size || c->cause)
		return e->size;
	uint32_t size = e->size = 1; /* which a cycle of uses will see */
	if (depth <= MAX_DEPTH) {
		uint32_t used =
			e->used ? GPOINTER_TO_UINT(g_hash_table_lookup(c->by_id, e->used)) : 0;
		size += used ? size_of(c, used - 1, depth + 1) : 0;
		for (uint32_t i = index + 1; i < e->end && size <= MAX_ELEMENTS;
		     i = element_at(c, i)->end)
			size += size_of(c, i, depth + 1);
	}
	if (!c->cause && (depth > MAX_DEPTH || size > MAX_ELEMENTS)) {
		c->cause = depth > MAX_DEPTH ? TOO_DEEP : TOO_MANY;
		c->line = e->line;
	}
	return e->size = size;
}

gboolean vitr_svg_take_census(GBytes *text, GError **error)
{
	/* Only ASCII matters here, and any 8-bit encoding passes for Latin-1. A mark overrides it.
	 */
	census c = { .parser = XML_ParserCreate("ISO-8859-1"),
		     .elements = g_array_new(FALSE, FALSE, sizeof(element)),
		     .names = g_string_chunk_new(4096),
		     .by_id = g_hash_table_new(g_str_hash, g_str_equal) };
	if (!c.parser)
		g_error("out of memory");
	XML_SetUserData(c.parser, &c);
	XML_SetElementHandler(c.parser, on_start, on_end);
	/* In one piece: Expat 2.5 would scan an embedded photo anew for each. */
	if (XML_Parse(c.parser, g_bytes_get_data(text, NULL), (int)g_bytes_get_size(text), TRUE)) {
		size_of(&c, 0, 1);
	} else if (XML_GetErrorCode(c.parser) == XML_ERROR_AMPLIFICATION_LIMIT_BREACH) {
		c.cause = "its entities expand past the limit of 8 MiB, or 100 times its size";
		c.line = (uint32_t)XML_GetCurrentLineNumber(c.parser);
	}
	if (c.cause)
		g_set_error(error, G_MARKUP_ERROR, G_MARKUP_ERROR_INVALID_CONTENT, "line %u: %s",
			    c.line, c.cause);
	XML_ParserFree(c.parser);
	g_array_unref(c.elements);
	g_string_chunk_free(c.names);
	g_hash_table_unref(c.by_id);
	return !c.cause;
}
