/* Walks expanded YAML beside the tables of keys. */
#include <stdio.h>
#include <strings.h>

#include "data/expr/writer.h"
#include "screen/spec/node.h"

enum { COLLECTION = VITR_KEY_LIST | VITR_KEY_MAP };

static void build(vitr_spec *spec, unsigned collection);

static unsigned collection_of(const vitr_key *key)
{
	return (key->flags & COLLECTION) | (key->kind == VITR_KEY_ACTION ? VITR_KEY_LIST : 0);
}

static bool make_room(vitr_spec *spec, size_t count)
{
	spec->children = vitr_document_alloc(spec->document, count, sizeof(*spec->children));
	return spec->children;
}

/* A child whose value has a fault is kept, so that nothing reports it as absent. */
static vitr_spec *add_child(vitr_spec *spec, const vitr_key *key, vitr_yaml_entry entry, bool given,
			    unsigned collection)
{
	const vitr_yaml *node = entry.value ? entry.value : entry.key ? entry.key : spec->node;
	vitr_spec *child = &spec->children[spec->count++];
	*child = (vitr_spec){ .document = spec->document,
			      .parent = spec,
			      .key = key,
			      .node = node,
			      .name = entry.key			       ? entry.key->text
				      : spec->shape == VITR_SPEC_TABLE ? key->name
								       : NULL,
			      .name_spot = (entry.key ? entry.key : node)->spot,
			      .given = given,
			      .secret = node->secret || key->flags & VITR_KEY_SECRET,
			      .word = -1 };
	if (entry.value)
		build(child, collection);
	else
		spec->document->mishaps++;
	return child;
}

static void bind_children(vitr_spec *spec)
{
	if (vitr_key_table(spec->key, spec->document->grammar))
		return;
	spec->binding = vitr_document_keep(
		spec->document, vitr_binding_collection(spec->shape == VITR_SPEC_MAP, NULL));
	vitr_error error;
	for (size_t i = 0; spec->binding && i < spec->count; i++) {
		const vitr_spec *child = &spec->children[i];
		if (child->binding &&
		    !vitr_binding_add(spec->binding, child->name, child->binding, &error))
			vitr_document_report(spec->document, child->node->spot, "%s",
					     error.message);
	}
}

/* `inner` is what each entry is in turn. */
static void build_collection(vitr_spec *spec, vitr_spec_shape shape, unsigned inner)
{
	const vitr_yaml *node = spec->node;
	bool alone = node->kind != (shape == VITR_SPEC_MAP ? VITR_YAML_MAP : VITR_YAML_LIST) &&
		     !vitr_yaml_is_null(node);
	spec->shape = shape;
	if (alone && shape == VITR_SPEC_MAP) {
		vitr_spec_mismatch(spec, "names with their values, as in name: value");
		return;
	}
	if (!make_room(spec, alone ? 1 : node->count))
		return;
	if (alone)
		add_child(spec, spec->key, (vitr_yaml_entry){ .value = node }, spec->given, inner);
	for (size_t i = 0; !alone && i < node->count; i++)
		add_child(spec, spec->key, node->entries[i], spec->given, inner);
	bind_children(spec);
}

static bool choose_variant(vitr_spec *spec)
{
	const vitr_table *table = spec->table, *variant;
	const vitr_yaml_entry *entry = vitr_yaml_find(spec->node, table->selector);
	if (!entry) {
		for (size_t i = 0; i < spec->node->count; i++) {
			const vitr_yaml *key = spec->node->entries[i].key;
			vitr_suggestion suggestion = { .word = key->text };
			vitr_suggest(&suggestion, table->selector);
			if (suggestion.best)
				return vitr_document_unknown(spec->document, key->spot, "key",
							     suggestion);
			for (size_t j = 0; spec->node->count == 1 && (variant = table->variant(j));
			     j++)
				if (strcmp(variant->name, key->text) == 0)
					return vitr_document_report(
						spec->document, key->spot,
						"write \"%s: %s\", with the other keys beside it",
						table->selector, key->text);
		}
		return vitr_document_report(spec->document, spec->node->spot,
					    "this %s needs \"%s\"", table->name, table->selector);
	}
	if (!entry->value) {
		spec->document->mishaps++;
		return false;
	}
	vitr_suggestion suggestion = { .word = entry->value->text ? entry->value->text : "" };
	vitr_writer all = { 0 };
	for (size_t i = 0; !spec->variant && (variant = table->variant(i)); i++)
		if (strcasecmp(variant->name, suggestion.word) == 0)
			spec->variant = variant;
	for (size_t i = 0; !spec->variant && (variant = table->variant(i)); i++) {
		vitr_suggest(&suggestion, variant->name);
		vitr_write_text(&all, i ? ", " : "");
		vitr_write_text(&all, variant->name);
	}
	if (!spec->variant && suggestion.best)
		vitr_document_unknown(spec->document, entry->value->spot, table->selector,
				      suggestion);
	else if (!spec->variant)
		vitr_document_report(spec->document, entry->value->spot,
				     "unknown %s \"%s\"; there are %s", table->selector,
				     suggestion.word, vitr_writer_text(&all));
	vitr_writer_release(&all);
	return spec->variant;
}

/* The key, written or required, under which `name` belongs. */
static const vitr_key *find_holder(const vitr_spec *spec, const vitr_table_chain *chain,
				   const char *name)
{
	const vitr_key *key;
	for (size_t i = 0; (key = vitr_table_chain_key(chain, i)); i++) {
		const vitr_table *table = vitr_key_table(key, spec->document->grammar);
		if (!table)
			continue;
		vitr_table_chain inner = vitr_table_chain_of(table, NULL);
		bool expected = key->flags & (VITR_KEY_REQUIRED | VITR_KEY_DECLARES) ||
				vitr_yaml_find(spec->node, key->name);
		if ((table->selector && strcmp(table->selector, name) == 0) ||
		    (expected && vitr_table_chain_find(&inner, name)))
			return key;
	}
	return NULL;
}

/* Gives the key that was probably meant. */
static const char *report_unknown(const vitr_spec *spec, const vitr_table_chain *chain,
				  const vitr_yaml_entry *entry)
{
	vitr_document *document = spec->document;
	const char *name = entry->key->text, *owner = vitr_spec_table(spec)->name;
	vitr_suggestion suggestion = { .word = name };
	const vitr_key *key;
	for (size_t i = 0; (key = vitr_table_chain_key(chain, i)); i++)
		if (!vitr_document_is_swamped(document))
			vitr_suggest(&suggestion, key->name);
	if (!spec->parent) {
		vitr_suggest(&suggestion, "pieces");
		vitr_suggest(&suggestion, "substitutions");
	}
	const vitr_spec *above = spec->parent;
	while (above && above->shape != VITR_SPEC_TABLE)
		above = above->parent;
	vitr_table_chain outer =
		above ? vitr_table_chain_of(above->table, above->variant) : (vitr_table_chain){ 0 };
	const vitr_key *holder = find_holder(spec, chain, name);
	bool misplaced = holder || vitr_table_chain_find(&outer, name);
	/* These two may be the rest of a password, so they are not repeated. */
	if (strchr(name, ':'))
		vitr_document_report(document, entry->key->spot, "put a space after the colon");
	else if (!spec->node->plain && entry->value && vitr_yaml_is_null(entry->value))
		vitr_document_report(document, entry->key->spot,
				     "this has no key: inside { }, a comma ends a value unless the "
				     "value is in quotes");
	else if (suggestion.best && (suggestion.distance <= 1 || !misplaced))
		vitr_document_unknown(document, entry->key->spot, "key", suggestion);
	else if (above && vitr_table_chain_find(&outer, name))
		vitr_document_report(document, entry->key->spot,
				     "\"%s\" is a key of the %s around this %s; move it out", name,
				     vitr_spec_table(above)->name, owner);
	else if (holder)
		vitr_document_report(document, entry->key->spot,
				     "\"%s\" is no key of this %s; it belongs under \"%s\"", name,
				     owner, holder->name);
	else
		vitr_document_report(document, entry->key->spot, "unknown key \"%s\" in this %s",
				     name, owner);
	return suggestion.best || !holder ? suggestion.best : holder->name;
}

static void add_fallback(vitr_spec *spec, const vitr_key *key)
{
	vitr_yaml *node = vitr_document_alloc(spec->document, 1, sizeof(*node));
	if (!node)
		return;
	bool empty = strcmp(key->fallback, "{}") == 0 || strcmp(key->fallback, "[]") == 0;
	*node = (vitr_yaml){ .spot = spec->node->spot,
			     .text = empty ? "" : key->fallback,
			     .plain = true };
	add_child(spec, key, (vitr_yaml_entry){ .value = node }, false, collection_of(key));
}

static void check_one_of(const vitr_spec *spec, const char *keys, bool excused)
{
	const vitr_spec *first = NULL;
	vitr_writer all = { 0 };
	for (char key[VITR_WORD_SIZE]; vitr_next_word(&keys, key);) {
		vitr_write_text(&all, !all.size ? "" : *keys ? ", " : " or ");
		vitr_write_text(&all, key);
		const vitr_spec *child =
			vitr_spec_has(spec, key) ? vitr_spec_child(spec, key) : NULL;
		if (child && first)
			vitr_document_report(spec->document, child->name_spot,
					     "this %s may have \"%s\" or \"%s\", but not both",
					     vitr_spec_table(spec)->name, first->name, key);
		first = first ? first : child;
	}
	if (!first && !excused)
		vitr_document_report(spec->document, spec->node->spot, "this %s needs one of %s",
				     vitr_spec_table(spec)->name, vitr_writer_text(&all));
	vitr_writer_release(&all);
}

/* A widget, or a page or a source, whose faults do not hold up the checks of what is around it. */
static bool stands_apart(const vitr_spec *child)
{
	return child->count > 0 && child->shape != VITR_SPEC_TABLE &&
	       (child->key->kind == VITR_KEY_WIDGET ||
		(child->key->table && !child->parent->parent));
}

/* Gives whether a key looked like a slip for another, which may then seem to be absent. */
static bool add_written_keys(vitr_spec *spec, const vitr_table_chain *chain, size_t *apart)
{
	static const vitr_key selector = { .name = "type" };
	bool excused = false;
	for (size_t i = 0; spec->node->kind == VITR_YAML_MAP && i < spec->node->count; i++) {
		const vitr_yaml_entry *entry = &spec->node->entries[i];
		const vitr_key *key = vitr_table_chain_find(chain, entry->key->text);
		if (!key && spec->variant && strcmp(entry->key->text, spec->table->selector) == 0)
			key = &selector;
		if (key) {
			size_t before = spec->document->mishaps;
			if (stands_apart(add_child(spec, key, *entry, true, collection_of(key))))
				*apart += spec->document->mishaps - before;
			continue;
		}
		const char *meant = report_unknown(spec, chain, entry);
		key = meant ? vitr_table_chain_find(chain, meant) : NULL;
		excused |= key && !key->fallback;
	}
	return excused;
}

static void build_table(vitr_spec *spec)
{
	const vitr_yaml *node = spec->node;
	const vitr_table *table = spec->table;
	size_t before = spec->document->mishaps, apart = 0, keys = 0;
	bool is_short = node->kind != VITR_YAML_MAP && !vitr_yaml_is_null(node);
	spec->shape = VITR_SPEC_TABLE;
	if (is_short && !table->shorthand) {
		char wanted[2 * VITR_WORD_SIZE];
		snprintf(wanted, sizeof(wanted), "keys with their values, as in { %s: ... }",
			 table->selector ?: table->keys[0].name ?: "key");
		vitr_spec_mismatch(spec, wanted);
		return;
	}
	if (table->selector && !choose_variant(spec))
		return;
	vitr_table_chain chain = vitr_table_chain_of(table, spec->variant);
	const vitr_key *key;
	for (size_t i = 0; (key = vitr_table_chain_key(&chain, i)); i++)
		keys += key->fallback != NULL;
	if (!make_room(spec, keys + 1 + (is_short ? 0 : node->count)))
		return;
	if (is_short && (key = vitr_table_chain_find(&chain, table->shorthand)))
		add_child(spec, key, (vitr_yaml_entry){ .value = node }, true, collection_of(key));
	bool excused = add_written_keys(spec, &chain, &apart);

	for (size_t i = 0; (key = vitr_table_chain_key(&chain, i)); i++) {
		if ((!key->fallback && !(key->flags & VITR_KEY_REQUIRED)) ||
		    vitr_spec_child(spec, key->name) ||
		    vitr_table_chain_find(&chain, key->name) != key)
			continue;
		if (key->fallback)
			add_fallback(spec, key);
		else if (!excused)
			vitr_document_report(spec->document, node->spot, "this %s needs \"%s\"",
					     vitr_spec_table(spec)->name, key->name);
	}
	for (size_t i = 0; i < chain.count; i++)
		if (chain.tables[i]->one_of)
			check_one_of(spec, chain.tables[i]->one_of, excused);
	bool sound = spec->document->mishaps == before + apart && !spec->document->out_of_memory;
	for (size_t i = 0; sound && i < chain.count; i++)
		if (chain.tables[i]->check)
			chain.tables[i]->check(spec, &spec->document->handle);
}

static void build(vitr_spec *spec, unsigned collection)
{
	vitr_yaml_kind written = spec->node->kind;
	bool any = spec->key->kind == VITR_KEY_ANY;
	if (collection & VITR_KEY_MAP || (any && !collection && written == VITR_YAML_MAP))
		build_collection(spec, VITR_SPEC_MAP, collection & VITR_KEY_LIST);
	else if (collection || (any && written == VITR_YAML_LIST))
		build_collection(spec, VITR_SPEC_LIST, 0);
	else if ((spec->table = vitr_key_table(spec->key, spec->document->grammar)))
		build_table(spec);
	else
		vitr_spec_convert(spec);
}

const vitr_spec *vitr_spec_build(vitr_document *document, const vitr_yaml *tree)
{
	static const vitr_key top = { .name = "a screen file", .kind = VITR_KEY_TABLE };
	vitr_spec *root = vitr_document_alloc(document, 1, sizeof(*root));
	if (!root)
		return NULL;
	*root = (vitr_spec){ .document = document,
			     .key = &top,
			     .node = tree,
			     .name_spot = tree->spot,
			     .table = document->grammar->root,
			     .given = true,
			     .word = -1 };
	build_table(root);
	return root;
}
