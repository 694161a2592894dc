/* Checks that each name which is read or referred to is declared somewhere. */
#include <ctype.h>
#include <stdio.h>

#include "data/color.h"
#include "data/feed.h"
#include "screen/spec/node.h"
#include "screen/spec/sources.h"

typedef struct search {
	const char *name;
	bool found;
	const vitr_spec *entry; /* that declares it, if one of a map does */
	bool suggesting;	/* slow, so only once it is known to be absent */
	vitr_suggestion suggestion;
	char best[VITR_WORD_SIZE];
	const char *hyphenated;
} search;

static void offer(search *s, const char *candidate)
{
	if (!candidate)
		return;
	s->found |= strcmp(candidate, s->name) == 0;
	if (!s->suggesting)
		return;
	size_t length = strlen(s->name);
	if (strncmp(candidate, s->name, length) == 0 && candidate[length] == '-')
		s->hyphenated = candidate;
	vitr_suggest(&s->suggestion, candidate);
	if (s->suggestion.best == candidate) {
		snprintf(s->best, sizeof(s->best), "%s", candidate);
		s->suggestion.best = s->best;
	}
}

static void offer_words(search *s, const char *words)
{
	for (char word[VITR_WORD_SIZE]; vitr_next_word(&words, word);)
		offer(s, word);
}

static void offer_declared(search *s, const vitr_spec *table, bool deeper)
{
	for (size_t i = 0; i < table->count && !s->found; i++) {
		const vitr_spec *child = &table->children[i];
		if (child->given)
			offer_words(s, child->key->gives);
		if (child->key->flags & VITR_KEY_DECLARES) {
			offer(s, child->text);
			for (size_t j = 0; j < child->count && !s->found; j++) {
				const vitr_spec *entry = &child->children[j];
				offer(s,
				      child->shape == VITR_SPEC_LIST ? entry->text : entry->name);
				s->entry = s->found ? entry : NULL;
			}
		} else if (deeper && child->shape == VITR_SPEC_TABLE) {
			offer_declared(s, child, false);
		}
	}
}

static void search_scopes(search *s, const vitr_spec *spec)
{
	for (; spec && !s->found; spec = spec->parent) {
		if (spec->shape != VITR_SPEC_TABLE)
			continue;
		vitr_table_chain chain = vitr_table_chain_of(spec->table, spec->variant);
		for (size_t i = 0; i < chain.count; i++)
			offer_words(s, chain.tables[i]->gives);
		offer_declared(s, spec, true);
	}
}

/* The one kind of source whose fields are known beforehand. */
static void check_system_field(void *user, const char *field, size_t offset)
{
	const vitr_spec *spec = *(const vitr_spec **)user;
	search s = { .name = field, .suggesting = true, .suggestion.word = field };
	offer_words(&s, VITR_SYSTEM_FIELDS);
	if (s.found)
		return;
	vitr_file_spot spot = vitr_yaml_spot_within(spec->node, offset);
	if (s.suggestion.best)
		vitr_document_unknown(spec->document, spot, "field", s.suggestion);
	else
		vitr_document_report(spec->document, spot,
				     "unknown field \"%s\"; a system source has: %s", field,
				     VITR_SYSTEM_FIELDS);
}

static void check_read(vitr_document *document, const vitr_spec *spec, const char *name)
{
	search s = { .name = name, .suggestion.word = name };
	search_scopes(&s, spec);
	if (s.entry && s.entry->table == &vitr_source_table && vitr_spec_has(s.entry, "system"))
		vitr_binding_visit_fields(spec->binding, name, check_system_field, &spec);
	if (s.found)
		return;
	s.suggesting = true;
	search_scopes(&s, spec);
	offer(&s, "now");
	size_t offset = vitr_binding_name_offset(spec->binding, name);
	vitr_file_spot spot = vitr_yaml_spot_within(spec->node, offset);
	const char *at = spec->text + offset;
	if (spec->node->secret)
		vitr_document_report(document, spec->node->spot,
				     "there is an unknown name in {{ }}");
	else if (s.hyphenated)
		vitr_document_report(document, spot,
				     "in {{ }}, the - of \"%s\" is a minus; name it with _ instead",
				     s.hyphenated);
	else if (offset > 1 && at[-1] == '-' && isalnum((unsigned char)at[-2]))
		vitr_document_report(
			document, spot,
			"unknown name \"%s\" after a minus; write a field with a hyphen as a['b-%s']",
			name, name);
	else if (s.suggestion.best)
		vitr_document_unknown(document, spot, "name", s.suggestion);
	else
		vitr_document_report(
			document, spot,
			"unknown name \"%s\": start with the name of a source or a variable, or put text in 'quotes'",
			name);
}

/* `value: boiler.temp` would show those very words. */
static void check_forgotten_braces(vitr_document *document, const vitr_spec *spec)
{
	static const char path_marks[] = "._[]";
	const char *start = spec->text + strspn(spec->text, "${ "), *end = start;
	while (isalnum((unsigned char)*end) || (*end && strchr(path_marks, *end)))
		end++;
	size_t length = strcspn(start, ".[ }");
	if (end[strspn(end, " }")] || length == 0 || length >= VITR_WORD_SIZE)
		return;
	const char *key = spec->key->name;
	bool wants_data =
		strcmp(key, "value") == 0 || strcmp(key, "values") == 0 || strcmp(key, "rows") == 0;
	bool has_field = start + length + 1 < end;
	if (!(wants_data || (has_field && (spec->node->plain || strchr(end, '}')))))
		return;
	char name[VITR_WORD_SIZE];
	snprintf(name, sizeof(name), "%.*s", (int)length, start);
	search s = { .name = name };
	search_scopes(&s, spec);
	if (s.found)
		vitr_document_report(
			document, spec->node->spot,
			"to read \"%s\", write \"{{ %.*s }}\"; if this is text, write !literal before it",
			name, (int)(end - start), start);
}

/* `defined` maps each kind of thing to the set of its names. */
static void gather(vitr_document *document, const vitr_spec *spec, json_t *defined)
{
	const char *kind = spec->key->defines;
	bool by_key = spec->key->flags & VITR_KEY_MAP;
	const char *name =
		!by_key ? spec->text
		: spec->parent->key == spec->key && spec->parent->parent->key != spec->key
			? spec->name
			: NULL;
	if (kind && name) {
		if (!json_object_get(defined, kind))
			json_object_set_new(defined, kind, json_object());
		if (json_object_set(json_object_get(defined, kind), name, json_true()) != 0)
			document->out_of_memory = true;
	}
	for (size_t i = 0; i < spec->count; i++)
		gather(document, &spec->children[i], defined);
}

static void check_reference(vitr_document *document, const vitr_spec *spec, const char *name,
			    vitr_file_spot spot, json_t *defined)
{
	const vitr_key *key = spec->key;
	json_t *names = json_object_get(defined, key->refers);
	if (json_object_get(names, name))
		return;
	vitr_suggestion suggestion = { .word = name };
	for (void *entry = json_object_iter(names); entry;
	     entry = json_object_iter_next(names, entry)) {
		/* What follows {{ in a name is only known later. */
		const char *known = json_object_iter_key(entry), *braces = strstr(known, "{{");
		if (braces && strncmp(name, known, (size_t)(braces - known)) == 0)
			return;
		vitr_suggest(&suggestion, known);
	}
	for (const char *const *word = key->words; word && *word; word++)
		vitr_suggest(&suggestion, *word);
	for (size_t i = 0; key->kind == VITR_KEY_COLOR && vitr_color_name(i); i++)
		vitr_suggest(&suggestion, vitr_color_name(i));
	vitr_document_unknown(document, spot, key->refers,
			      spec->node->secret ? (vitr_suggestion){ .word = "***" } : suggestion);
}

static void check(vitr_document *document, const vitr_spec *spec, json_t *defined)
{
	const char *name;
	for (size_t i = 0; spec->live && !vitr_document_is_swamped(document) &&
			   (name = vitr_binding_name(spec->binding, i));
	     i++)
		check_read(document, spec, name);
	if (vitr_document_is_swamped(document))
		return;
	const vitr_key *key = spec->key;
	if (key->flags & VITR_KEY_LIVE &&
	    (key->kind == VITR_KEY_TEXT || key->kind == VITR_KEY_ANY) && spec->text &&
	    !spec->live && !spec->node->literal && !spec->secret && spec->given)
		check_forgotten_braces(document, spec);
	if (spec->is_reference && spec->text)
		check_reference(document, spec, spec->text, spec->node->spot, defined);
	bool names_refer = key->refers && key->kind != VITR_KEY_COLOR &&
			   spec->shape == VITR_SPEC_MAP && spec->parent->key != key;
	for (size_t i = 0; i < spec->count; i++) {
		const vitr_spec *child = &spec->children[i];
		if (names_refer)
			check_reference(document, child, child->name, child->name_spot, defined);
		check(document, child, defined);
	}
}

void vitr_spec_check_names(vitr_document *document, const vitr_spec *root)
{
	json_t *defined = json_object();
	gather(document, root, defined);
	check(document, root, defined);
	json_decref(defined);
}
