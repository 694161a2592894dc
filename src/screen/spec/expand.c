#include "screen/spec/expand.h"

bool vitr_expand_charge(vitr_expansion *x, vitr_file_spot spot, size_t nodes, size_t bytes)
{
	if (x->stopped || x->document->out_of_memory || vitr_document_is_swamped(x->document))
		return false;
	x->nodes += nodes;
	x->bytes += bytes;
	if (x->depth > VITR_SPEC_MAX_DEPTH)
		vitr_document_report(x->document, spot,
				     "there are more than %d levels of nesting; does a piece use, "
				     "or a file include, itself?",
				     VITR_SPEC_MAX_DEPTH);
	else if (x->nodes > VITR_SPEC_MAX_NODES || x->bytes > VITR_SPEC_MAX_TEXT)
		vitr_document_report(x->document, spot,
				     "aliases, pieces and includes expand to more than %d keys and "
				     "values, or %d MiB",
				     VITR_SPEC_MAX_NODES, VITR_SPEC_MAX_TEXT >> 20);
	else
		return true;
	x->stopped = true;
	return false;
}

vitr_yaml *vitr_expand_copy(vitr_expansion *x, const vitr_yaml *model, size_t count)
{
	vitr_yaml *node = vitr_document_alloc(x->document, 1, sizeof(*node));
	if (!node || !vitr_expand_charge(x, model->spot, 0, count * sizeof(*node->entries)))
		return NULL;
	*node = *model;
	node->tag = NULL;
	node->count = 0;
	if (model->kind == VITR_YAML_SCALAR)
		return node;
	node->entries = vitr_document_alloc(x->document, count, sizeof(*node->entries));
	return node->entries ? node : NULL;
}

const vitr_yaml *vitr_expand_merge(vitr_expansion *x, const vitr_yaml *over, const vitr_yaml *under)
{
	vitr_yaml *map =
		over && under ? vitr_expand_copy(x, over, over->count + under->count) : NULL;
	if (!map)
		return NULL;
	for (; map->count < over->count; map->count++)
		map->entries[map->count] = over->entries[map->count];
	for (size_t i = 0; i < under->count; i++)
		if (!vitr_yaml_find(over, under->entries[i].key->text))
			map->entries[map->count++] = under->entries[i];
	if (map->count > VITR_SPEC_MAX_KEYS)
		return vitr_document_report(x->document, over->spot,
					    "there are more than %d keys in this map",
					    VITR_SPEC_MAX_KEYS);
	return map;
}

static const vitr_yaml *merge_into(vitr_expansion *x, const vitr_yaml *map, const vitr_yaml *other)
{
	if (other && other->kind == VITR_YAML_SCALAR)
		return vitr_document_report(x->document, other->spot,
					    "<< needs a map, or a list of maps");
	if (!other || other->kind == VITR_YAML_MAP)
		return vitr_expand_merge(x, map, other);
	for (size_t i = 0; i < other->count; i++)
		map = merge_into(x, map, other->entries[i].value);
	return map;
}

static bool is_merge(const vitr_yaml_entry *entry)
{
	return entry->key->plain && strcmp(entry->key->text, "<<") == 0;
}

/* At the top: the loader's own keys, and those that only hold anchors. */
static bool is_aside(const char *key)
{
	return strcmp(key, "pieces") == 0 || strcmp(key, "substitutions") == 0 ||
	       strcmp(key, "$schema") == 0 || *key == '.' || strncmp(key, "x-", 2) == 0;
}

static const vitr_yaml *expand_map(vitr_expansion *x, const vitr_yaml *node,
				   const vitr_parameters *given, bool is_top)
{
	vitr_yaml *own = vitr_expand_copy(x, node, node->count);
	for (size_t i = 0; own && i < node->count; i++) {
		const vitr_yaml_entry *entry = &node->entries[i];
		if (is_merge(entry) || (is_top && is_aside(entry->key->text)))
			continue;
		const vitr_yaml *key = vitr_expand(x, entry->key, given);
		if (!key)
			return NULL;
		if (key->kind != VITR_YAML_SCALAR ||
		    (key != entry->key && vitr_yaml_find(node, key->text) && !entry->key->tag) ||
		    (key != entry->key && vitr_yaml_find(own, key->text)))
			return vitr_document_report(x->document, entry->key->spot,
						    "this key must become text that no other has");
		own->entries[own->count++] =
			(vitr_yaml_entry){ key, vitr_expand(x, entry->value, given) };
	}
	const vitr_yaml *map = own;
	for (size_t i = 0; map && i < node->count; i++)
		if (is_merge(&node->entries[i]))
			map = merge_into(x, map, vitr_expand(x, node->entries[i].value, given));
	return vitr_yaml_find(map, "use") ? vitr_expand_piece(x, map) : map;
}

/* A piece or a file that is a list adds its items to the list that names it. */
static bool splices(const vitr_yaml *written, const vitr_yaml *expanded)
{
	return expanded && expanded->kind == VITR_YAML_LIST &&
	       (written->kind == VITR_YAML_MAP || written->tag);
}

static const vitr_yaml *expand_list(vitr_expansion *x, const vitr_yaml *node,
				    const vitr_parameters *given)
{
	vitr_yaml *list = vitr_expand_copy(x, node, node->count);
	size_t total = 0;
	bool flat = true;
	for (size_t i = 0; list && i < node->count; i++) {
		const vitr_yaml *item = vitr_expand(x, node->entries[i].value, given);
		bool spliced = splices(node->entries[i].value, item);
		list->entries[list->count++].value = item;
		total += spliced ? item->count : 1;
		flat &= !spliced;
	}
	if (!list || flat)
		return list;
	vitr_yaml *joined = vitr_expand_copy(x, node, total);
	for (size_t i = 0; joined && i < list->count; i++) {
		const vitr_yaml *item = list->entries[i].value;
		bool spliced = splices(node->entries[i].value, item);
		for (size_t j = 0; j < (spliced ? item->count : 1); j++)
			joined->entries[joined->count++].value =
				spliced ? item->entries[j].value : item;
	}
	return joined;
}

static vitr_yaml_file *open_beside(vitr_expansion *x, const vitr_yaml *node, const char *name)
{
	return vitr_yaml_open(x->document,
			      vitr_document_join(x->document, node->spot.file->folder, name),
			      node->spot, false);
}

/* `argument` is expanded: a file's name, or a map of "file" and "vars". */
static const vitr_yaml *include(vitr_expansion *x, const vitr_yaml *argument,
				const vitr_parameters *given)
{
	const vitr_yaml_entry *path = vitr_yaml_find(argument, "file");
	const vitr_yaml_entry *vars = vitr_yaml_find(argument, "vars");
	const vitr_yaml *name = path ? path->value : argument;
	if (!name || (vars && !vars->value))
		return NULL;
	if (name->kind != VITR_YAML_SCALAR || !*name->text ||
	    (vars && vars->value->kind != VITR_YAML_MAP) ||
	    argument->count != (size_t)(path != NULL) + (vars != NULL))
		return vitr_document_report(x->document, argument->spot,
					    "!include needs a file's name, or { file: name, vars: "
					    "{ ... } }");
	vitr_yaml_file *file = open_beside(x, argument, name->text);
	if (!file)
		return NULL;
	if (file->is_open)
		return vitr_document_report(x->document, argument->spot, "%s includes itself",
					    file->path);
	vitr_parameters inner = { vars ? vars->value : NULL, true, given };
	file->is_open = true;
	const vitr_yaml *result = vitr_expand(x, file->root, vars ? &inner : given);
	file->is_open = false;
	return result;
}

static const vitr_yaml *expand_untagged(vitr_expansion *x, const vitr_yaml *node,
					const vitr_parameters *given)
{
	if (node->kind == VITR_YAML_SCALAR)
		return vitr_expand_scalar(x, node, given);
	return node->kind == VITR_YAML_LIST ? expand_list(x, node, given)
					    : expand_map(x, node, given, false);
}

static const vitr_yaml *expand_tagged(vitr_expansion *x, const vitr_yaml *node,
				      const vitr_parameters *given)
{
	enum { INCLUDE, SECRET, ENV_VAR, LITERAL, STRING };
	static const char *const tags[] = { "!include", "!secret", "!env_var", "!literal",
					    "tag:yaml.org,2002:str" };
	vitr_suggestion suggestion = { .word = node->tag };
	size_t tag = 0;
	for (; tag < VITR_COUNT(tags) && strcmp(node->tag, tags[tag]) != 0; tag++)
		vitr_suggest(&suggestion, tags[tag]);
	/* It may be a password that starts with "!", so it is not repeated. */
	if (tag == VITR_COUNT(tags) && suggestion.best && suggestion.distance <= 2)
		return vitr_document_report(x->document, node->spot,
					    "unknown tag; did you mean %s?", suggestion.best);
	if (tag == VITR_COUNT(tags))
		return vitr_document_report(
			x->document, node->spot,
			"the tags are !include, !secret, !env_var and !literal; "
			"put quotes around text that starts with !");
	const vitr_yaml *argument = tag == LITERAL ? node : expand_untagged(x, node, given);
	if (!argument)
		return NULL;
	if (tag == INCLUDE)
		return include(x, argument, given);
	if (argument->kind != VITR_YAML_SCALAR)
		return vitr_document_report(x->document, node->spot, "%s needs text", node->tag);
	if (tag == SECRET || tag == ENV_VAR)
		return (tag == SECRET ? vitr_yaml_secret : vitr_yaml_environment)(x->document,
										  argument);
	vitr_yaml *text = vitr_expand_copy(x, argument, 0);
	if (text) {
		text->plain = false;
		text->literal |= tag == LITERAL;
	}
	return text;
}

const vitr_yaml *vitr_expand(vitr_expansion *x, const vitr_yaml *node, const vitr_parameters *given)
{
	if (!node || !vitr_expand_charge(x, node->spot, 1, node->text ? strlen(node->text) : 0))
		return NULL;
	x->depth++;
	const vitr_yaml *result =
		node->tag ? expand_tagged(x, node, given) : expand_untagged(x, node, given);
	x->depth--;
	return result;
}

/* False if the map is there, and has a fault. */
static bool find_top_map(vitr_expansion *x, const vitr_yaml *root, const char *key,
			 const vitr_yaml **map)
{
	const vitr_yaml_entry *entry = vitr_yaml_find(root, key);
	*map = NULL;
	if (!entry || (entry->value && vitr_yaml_is_null(entry->value)))
		return true;
	*map = entry->value;
	if (*map && (*map)->text && (*map)->tag && strcmp((*map)->tag, "!include") == 0) {
		const vitr_yaml_file *file = open_beside(x, *map, (*map)->text);
		*map = file ? file->root : NULL;
	}
	if (*map && (*map)->kind != VITR_YAML_MAP)
		*map = vitr_document_report(x->document, (*map)->spot, "\"%s\" needs a map", key);
	return *map;
}

const vitr_yaml *vitr_yaml_expand(vitr_document *document, const char *path)
{
	vitr_yaml_file *file = vitr_yaml_open(document, path, (vitr_file_spot){ 0 }, false);
	if (!file || !file->root || file->root->kind != VITR_YAML_MAP)
		return file ? file->root : NULL;
	file->is_open = true;
	vitr_expansion x = { .document = document };
	const vitr_yaml *written;
	if (!find_top_map(&x, file->root, "pieces", &x.pieces) ||
	    !find_top_map(&x, file->root, "substitutions", &written))
		return NULL;

	/* Each substitution may use those above it. */
	vitr_yaml *values = written ? vitr_expand_copy(&x, written, written->count) : NULL;
	vitr_parameters substitutions = { .values = values };
	x.substitutions = values ? &substitutions : NULL;
	for (size_t i = 0; values && i < written->count; i++, values->count++)
		values->entries[i] = (vitr_yaml_entry){ written->entries[i].key,
							vitr_expand(&x, written->entries[i].value,
								    &substitutions) };
	const vitr_yaml *root = expand_map(&x, file->root, x.substitutions, true);
	return x.stopped ? NULL : root;
}
