/* libyaml's events to a tree, refusing what is too deep or too large as it arrives. */
#include <yaml.h>

#include "data/expr/value.h"
#include "screen/spec/yaml_tree.h"

typedef struct reader {
	vitr_document *document;
	const vitr_yaml_file *file;
	yaml_parser_t parser;
	yaml_event_t event;
	bool stopped;

	const char *cursor; /* the text at character `cursor_index` */
	size_t cursor_index;

	json_t *anchors; /* names to indices in `anchored` */
	const vitr_yaml **anchored;
	size_t anchored_count, anchored_capacity;
} reader;

static vitr_file_spot spot_at(const reader *r, yaml_mark_t mark)
{
	return (vitr_file_spot){ r->file, mark.line + 1, mark.column + 1 };
}

/* Marks only move forward, but for a step or two. */
static const char *text_at(reader *r, yaml_mark_t mark)
{
	if (mark.index < r->cursor_index)
		return "";
	r->cursor = vitr_text_skip(r->cursor, mark.index - r->cursor_index);
	r->cursor_index = mark.index;
	return r->cursor;
}

static void report_syntax(reader *r)
{
	const yaml_parser_t *p = &r->parser;
	if (p->error == YAML_MEMORY_ERROR)
		r->document->out_of_memory = true;
	else if (p->error == YAML_READER_ERROR)
		vitr_document_report(r->document,
				     vitr_spot_of(r->file, r->file->text + p->problem_offset), "%s",
				     strstr(p->problem, "control")
					     ? "there is an invisible control character here"
					     : "this is not UTF-8 text; save it as UTF-8");
	else
		vitr_yaml_explain(r->document, spot_at(r, p->problem_mark),
				  spot_at(r, p->context ? p->context_mark : p->problem_mark),
				  p->problem);
}

static bool advance(reader *r)
{
	yaml_event_delete(&r->event);
	r->stopped |= r->document->out_of_memory || vitr_document_is_swamped(r->document);
	if (!r->stopped && !yaml_parser_parse(&r->parser, &r->event)) {
		report_syntax(r);
		r->stopped = true;
	}
	return !r->stopped;
}

static void *refuse(reader *r, vitr_file_spot spot, int limit, const char *things)
{
	r->stopped = true;
	return vitr_document_report(r->document, spot, "there are more than %d %s", limit, things);
}

static const vitr_yaml *follow_alias(reader *r, vitr_file_spot spot)
{
	vitr_suggestion name = { .word = (const char *)r->event.data.alias.anchor };
	const json_t *index = json_object_get(r->anchors, name.word);
	if (index)
		return r->anchored[json_integer_value(index)];
	if (r->file->holds_secrets)
		return vitr_document_report(r->document, spot,
					    "put quotes around a value that starts with *");
	for (void *entry = json_object_iter(r->anchors);
	     entry && !vitr_document_is_swamped(r->document);
	     entry = json_object_iter_next(r->anchors, entry))
		vitr_suggest(&name, json_object_iter_key(entry));
	/* With nothing like it, it may be a password. */
	if (!name.best)
		return vitr_document_report(
			r->document, spot,
			"unknown anchor; put quotes around text that starts with *");
	return vitr_document_unknown(r->document, spot, "anchor", name);
}

static void set_anchor(reader *r, const char *name, const vitr_yaml *node)
{
	if (vitr_reserve(&r->anchored, &r->anchored_capacity, r->anchored_count + 1,
			 sizeof(vitr_yaml *), NULL) &&
	    json_object_set_new(r->anchors, name, json_integer((json_int_t)r->anchored_count)) == 0)
		r->anchored[r->anchored_count++] = node;
	else
		r->document->out_of_memory = true;
}

static const vitr_yaml *read_node(reader *r, int depth);

static bool check_key(reader *r, const vitr_yaml *map, const vitr_yaml *key)
{
	if (key->kind == VITR_YAML_MAP && !map->plain && !key->plain)
		return vitr_document_report(r->document, map->spot, VITR_UNQUOTED_BRACES);
	if (key->kind != VITR_YAML_SCALAR)
		return vitr_document_report(r->document, key->spot, "a key must be a word or text");
	const vitr_yaml_entry *twin = vitr_yaml_find(map, key->text);
	if (twin && strcmp(key->text, "<<") != 0)
		vitr_document_report(r->document, key->spot,
				     "\"%s\" is given twice; the first is on line %zu", key->text,
				     twin->key->spot.line);
	return true;
}

static bool read_entries(reader *r, vitr_yaml *node, int depth)
{
	size_t capacity = 0;
	bool ok = true;
	while (advance(r) && r->event.type != YAML_SEQUENCE_END_EVENT &&
	       r->event.type != YAML_MAPPING_END_EVENT) {
		vitr_yaml_entry entry = { 0 };
		if (node->kind == VITR_YAML_MAP) {
			if (node->count == VITR_SPEC_MAX_KEYS) {
				refuse(r, node->spot, VITR_SPEC_MAX_KEYS, "keys in this map");
				break;
			}
			entry.key = read_node(r, depth + 1);
			ok = ok && entry.key && check_key(r, node, entry.key);
			if (!advance(r))
				break;
		}
		entry.value = read_node(r, depth + 1);
		if (!vitr_reserve(&node->entries, &capacity, node->count + 1, sizeof(entry), NULL))
			r->document->out_of_memory = true;
		else if (ok && !(entry.key && strcmp(entry.key->text, "<<") != 0 &&
				 vitr_yaml_find(node, entry.key->text)))
			node->entries[node->count++] = entry;
	}
	vitr_yaml_entry *gathered = node->entries;
	node->entries = vitr_document_alloc(r->document, node->count, sizeof(*gathered));
	if (node->entries && gathered)
		memcpy(node->entries, gathered, node->count * sizeof(*gathered));
	free(gathered);
	return ok && node->entries;
}

static bool read_scalar(reader *r, vitr_yaml *node)
{
	const char *text = (const char *)r->event.data.scalar.value;
	if (strlen(text) != r->event.data.scalar.length)
		return vitr_document_report(r->document, node->spot, "text may not hold \\0");
	node->text = vitr_document_print(r->document, "%s", text);
	node->plain = r->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
	return node->text && (!node->plain || vitr_yaml_check_plain(r->document, node,
								    text_at(r, r->event.end_mark)));
}

static const char *keep(reader *r, const yaml_char_t *text)
{
	return text ? vitr_document_print(r->document, "%s", (const char *)text) : NULL;
}

static const vitr_yaml *read_node(reader *r, int depth)
{
	const yaml_event_t *event = &r->event;
	vitr_file_spot spot = spot_at(r, event->start_mark);
	if (depth > VITR_SPEC_MAX_DEPTH)
		return refuse(r, spot, VITR_SPEC_MAX_DEPTH, "levels of nesting");
	if (++r->document->written_nodes > VITR_SPEC_MAX_NODES)
		return refuse(r, spot, VITR_SPEC_MAX_NODES, "keys and values");
	if (event->type == YAML_ALIAS_EVENT)
		return follow_alias(r, spot);
	vitr_yaml *node = vitr_document_alloc(r->document, 1, sizeof(*node));
	if (!node)
		return NULL;
	node->spot = spot;
	/* All three kinds of event start with these two fields. */
	const char *anchor = keep(r, event->data.scalar.anchor);
	node->tag = keep(r, event->data.scalar.tag);
	if (event->type == YAML_SEQUENCE_START_EVENT) {
		node->kind = VITR_YAML_LIST;
		node->plain = event->data.sequence_start.style != YAML_FLOW_SEQUENCE_STYLE;
	} else if (event->type == YAML_MAPPING_START_EVENT) {
		node->kind = VITR_YAML_MAP;
		node->plain = event->data.mapping_start.style != YAML_FLOW_MAPPING_STYLE;
	}
	bool ok = node->kind == VITR_YAML_SCALAR ? read_scalar(r, node)
						 : read_entries(r, node, depth);
	if (anchor)
		set_anchor(r, anchor, ok ? node : NULL);
	return ok ? node : NULL;
}

static const vitr_yaml *read_stream(reader *r)
{
	const vitr_yaml *root = NULL;
	bool found = false;
	while (advance(r) && r->event.type != YAML_STREAM_END_EVENT) {
		if (r->event.type != YAML_DOCUMENT_START_EVENT)
			continue;
		vitr_file_spot start = spot_at(r, r->event.start_mark);
		const vitr_yaml *node = advance(r) ? read_node(r, 1) : NULL;
		if (node && vitr_yaml_is_null(node))
			continue;
		if (found && !r->stopped)
			return vitr_document_report(r->document, start,
						    "--- starts a second document; a file may hold "
						    "only one");
		root = node;
		found = true;
	}
	if (!found && !r->stopped)
		vitr_document_report(r->document, (vitr_file_spot){ r->file, 1, 1 },
				     "the file is empty");
	return r->stopped ? NULL : root;
}

const vitr_yaml *vitr_yaml_parse(vitr_document *document, const vitr_yaml_file *file)
{
	reader r = { .document = document, .file = file, .cursor = file->text };
	if (!yaml_parser_initialize(&r.parser)) {
		document->out_of_memory = true;
		return NULL;
	}
	r.anchors = json_object();
	document->out_of_memory |= !r.anchors;
	yaml_parser_set_input_string(&r.parser, (const unsigned char *)file->text,
				     strlen(file->text));
	const vitr_yaml *root = read_stream(&r);
	yaml_event_delete(&r.event);
	yaml_parser_delete(&r.parser);
	json_decref(r.anchors);
	free(r.anchored);
	return root;
}
