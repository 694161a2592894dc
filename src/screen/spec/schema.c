/* It knows keys, types and words; what needs files or names is left to the loader. */
#include "screen/spec/schema.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <vitrine/support.h>

#include "data/expr/value.h"
#include "data/notation.h"
#include "screen/spec/tables.h"

enum { MAX_TABLES = 512, NAME_SIZE = 160 };

typedef struct maker {
	const vitr_grammar *grammar;
	json_t *definitions;
	const vitr_table *tables[MAX_TABLES];
	bool defined[MAX_TABLES];
	size_t count;
	bool failed;
} maker;

/* These two take `value`, and note a failure. */
static void put(maker *m, json_t *object, const char *key, json_t *value)
{
	m->failed |= json_object_set_new(object, key, value) != 0;
}

static void add(maker *m, json_t *array, json_t *value)
{
	m->failed |= json_array_append_new(array, value) != 0;
}

static json_t *reference(const char *name)
{
	return json_pack("{ss+}", "$ref", "#/definitions/", name);
}

/* Two tables may have one name. */
static size_t name_table(maker *m, const vitr_table *table, char name[NAME_SIZE])
{
	size_t place = 0, namesakes = 0;
	for (; place < m->count && m->tables[place] != table; place++)
		namesakes += strcmp(m->tables[place]->name, table->name) == 0;
	m->failed |= place == MAX_TABLES;
	if (place == m->count && place < MAX_TABLES)
		m->tables[m->count++] = table;
	snprintf(name, NAME_SIZE, "%.60s%.0zu", table->name, namesakes);
	for (char *c = name; *c; c++)
		*c = isalnum((unsigned char)*c) ? *c : '_';
	return place % MAX_TABLES;
}

static json_t *pattern(const char *expression)
{
	return json_pack("{ssss}", "type", "string", "pattern", expression);
}

static json_t *number_schema(maker *m, const vitr_key *key)
{
	json_t *schema =
		json_pack("{ss}", "type", key->kind == VITR_KEY_INTEGER ? "integer" : "number");
	if (key->min != key->max && isfinite(key->min))
		put(m, schema, "minimum", vitr_value_number(key->min).value);
	if (key->min != key->max && isfinite(key->max))
		put(m, schema, "maximum", vitr_value_number(key->max).value);
	return schema;
}

static json_t *table_reference(maker *m, const vitr_table *table);

static json_t *value_schema(maker *m, const vitr_key *key)
{
	const vitr_table *table = vitr_key_table(key, m->grammar);
	if (table)
		return table_reference(m, table);
	if (key->kind == VITR_KEY_ANY)
		return json_object();
	json_t *choices = json_array(), *words = json_array();
	for (const char *const *word = key->words; word && *word; word++)
		add(m, words, json_string(*word));
	if (json_array_size(words) > 0)
		add(m, choices, json_pack("{sO}", "enum", words));
	json_decref(words);

	static const char *const shared[] = {
		[VITR_KEY_TEXT] = "a_text",	    [VITR_KEY_PATH] = "a_text",
		[VITR_KEY_NUMBER] = "a_numeral",    [VITR_KEY_INTEGER] = "a_numeral",
		[VITR_KEY_BOOL] = "a_truth",	    [VITR_KEY_COLOR] = "a_text",
		[VITR_KEY_DURATION] = "a_duration", [VITR_KEY_TIME_OF_DAY] = "a_text",
	};
	if (key->kind == VITR_KEY_NUMBER || key->kind == VITR_KEY_INTEGER)
		add(m, choices, number_schema(m, key));
	if (key->kind != VITR_KEY_WORD)
		add(m, choices, reference(shared[key->kind]));
	if (key->kind != VITR_KEY_WORD && strcmp(shared[key->kind], "a_text") == 0 && !key->words) {
		json_decref(choices);
		return reference("a_text");
	}
	add(m, choices, reference(key->flags & VITR_KEY_LIVE ? "an_expression" : "a_parameter"));
	return json_pack("{so}", "anyOf", choices);
}

static json_t *default_of(const vitr_key *key)
{
	double number;
	if (key->kind == VITR_KEY_BOOL)
		return json_boolean(strcmp(key->fallback, "true") == 0);
	if (key->kind != VITR_KEY_TEXT && vitr_parse_number(key->fallback, &number))
		return vitr_value_number(number).value;
	return json_string(key->fallback);
}

/* An editor sees `!include file` as text, so text may stand for any map or list. */
static json_t *key_schema(maker *m, const vitr_key *key)
{
	json_t *schema = value_schema(m, key);
	if (key->flags & VITR_KEY_LIST || key->kind == VITR_KEY_ACTION)
		schema = json_pack("{s{s[ss]}s{sO}so}", "if", "type", "array", "null", "then",
				   "items", schema, "else", schema);
	if (key->flags & VITR_KEY_MAP)
		schema = json_pack("{s[sss]so}", "type", "object", "null", "string",
				   "additionalProperties", schema);
	/* Draft 7 ignores whatever stands beside a reference. */
	if (json_object_get(schema, "$ref"))
		schema = json_pack("{s[o]}", "allOf", schema);
	if (key->help)
		put(m, schema, "description", json_string(key->help));
	if (key->fallback && !strchr("{[", *key->fallback))
		put(m, schema, "default", default_of(key));
	return schema;
}

/* Each key is defined once, however many tables share it. */
static json_t *key_reference(maker *m, const vitr_table *table, const vitr_key *key)
{
	char name[NAME_SIZE];
	name_table(m, table, name);
	snprintf(name + strlen(name), NAME_SIZE - strlen(name), ".%s", key->name);
	if (!json_object_get(m->definitions, name))
		put(m, m->definitions, name, key_schema(m, key));
	return reference(name);
}

static json_t *one_of(maker *m, const char *keys)
{
	json_t *choices = json_array();
	for (char key[VITR_WORD_SIZE]; vitr_next_word(&keys, key);)
		add(m, choices, json_pack("{s[s]}", "required", key));
	return json_pack("{so}", "oneOf", choices);
}

static json_t *keys_schema(maker *m, const vitr_table *table, const vitr_table *variant)
{
	vitr_table_chain chain = vitr_table_chain_of(table, variant);
	json_t *properties = json_object(), *required = json_array(), *rules = json_array();
	if (table->selector)
		put(m, properties, table->selector, json_true());
	for (size_t i = 0; i < chain.count; i++) {
		for (const vitr_key *key = chain.tables[i]->keys; key && key->name; key++) {
			if (vitr_table_chain_find(&chain, key->name) != key)
				continue;
			put(m, properties, key->name, key_reference(m, chain.tables[i], key));
			if (key->flags & VITR_KEY_REQUIRED)
				add(m, required, json_string(key->name));
		}
		if (chain.tables[i]->one_of)
			add(m, rules, one_of(m, chain.tables[i]->one_of));
	}
	json_t *schema =
		json_pack("{sosb}", "properties", properties, "additionalProperties", false);
	if (json_array_size(required) > 0)
		put(m, schema, "required", json_incref(required));
	if (json_array_size(rules) > 0)
		put(m, schema, "allOf", json_incref(rules));
	json_decref(required);
	json_decref(rules);
	return schema;
}

static json_t *variants_schema(maker *m, const vitr_table *table)
{
	json_t *names = json_array(), *rules = json_array();
	const vitr_table *variant;
	for (size_t i = 0; (variant = table->variant(i)); i++) {
		add(m, names,
		    json_pack("{ssss*}", "const", variant->name, "description", variant->help));
		add(m, rules,
		    json_pack("{s{s{s{ss}}s[s]}so}", "if", "properties", table->selector, "const",
			      variant->name, "required", table->selector, "then",
			      keys_schema(m, table, variant)));
	}
	add(m, names, reference("a_parameter"));
	return json_pack("{s[s]s{s{so}}so}", "required", table->selector, "properties",
			 table->selector, "anyOf", names, "allOf", rules);
}

static json_t *table_reference(maker *m, const vitr_table *table)
{
	char name[NAME_SIZE];
	size_t place = name_table(m, table, name);
	if (m->defined[place])
		return reference(name);
	m->defined[place] = true;

	vitr_table_chain chain = vitr_table_chain_of(table, NULL);
	const vitr_key *shorthand =
		table->shorthand ? vitr_table_chain_find(&chain, table->shorthand) : NULL;
	json_t *other = reference("a_stand_in");
	if (shorthand)
		other = json_pack("{s[oo]}", "anyOf", key_schema(m, shorthand), other);
	json_t *keys = table->selector ? variants_schema(m, table) : keys_schema(m, table, NULL);
	put(m, m->definitions, name,
	    json_pack("{ss*s{sss{s[s]}}soso}", "description", table->help, "if", "type", "object",
		      "not", "required", "use", "then", keys, "else", other));
	return reference(name);
}

static void define_shared(maker *m)
{
	json_t *all = m->definitions;
	put(m, all, "a_text",
	    json_pack("{s[ssss]}", "type", "string", "number", "boolean", "null"));
	put(m, all, "a_numeral", pattern("^\\s*[-+]?[0-9.]+([eE][-+]?[0-9]+)?\\s*$"));
	put(m, all, "a_parameter", pattern("\\$"));
	put(m, all, "an_expression", pattern("\\{\\{|\\$"));
	put(m, all, "a_truth",
	    json_pack(
		    "{s[{ss}o]}", "anyOf", "type", "boolean",
		    pattern("^([Tt]rue|[Ff]alse|[Yy]es|[Nn]o|[Oo]n|[Oo]ff|TRUE|FALSE|YES|NO|ON|OFF)$")));
	put(m, all, "a_duration",
	    json_pack("{s[sss]siss}", "type", "number", "string", "object", "minimum", 0, "pattern",
		      "^\\s*([0-9.]+|[0-9]+(:[0-9.]+)+|([0-9.]+\\s*[MSHDWmshdw][A-Za-z]*\\s*)+)$"));
	put(m, all, "a_stand_in",
	    json_pack("{s[sss]sss[s]}", "type", "object", "string", "null", "pattern",
		      "\\.(ya?ml|json)$|\\$", "required", "use"));
}

json_t *vitr_spec_schema(const vitr_grammar *grammar)
{
	maker m = { .grammar = grammar, .definitions = json_object() };
	define_shared(&m);
	json_t *schema = json_pack("{ssssss}", "$schema", "http://json-schema.org/draft-07/schema#",
				   "title", "Vitrine screen", "type", "object");
	m.failed |= json_object_update_new(schema, keys_schema(&m, grammar->root, NULL)) != 0;
	json_t *properties = json_object_get(schema, "properties");
	put(&m, properties, "substitutions",
	    json_pack("{ss}", "description", "Values that ${name} stands for, anywhere below."));
	put(&m, properties, "pieces",
	    json_pack("{sss{s{sbsb}s[s]sb}}", "description",
		      "Parts to reuse, each with a body and parameters.", "additionalProperties",
		      "properties", "parameters", true, "body", true, "required", "body",
		      "additionalProperties", false));
	put(&m, schema, "patternProperties", json_pack("{sb}", "^(\\.|x-|\\$schema$)", true));
	put(&m, schema, "definitions", m.definitions);
	if (!m.failed)
		return schema;
	json_decref(schema);
	return NULL;
}

static bool print_entries(json_t *object, FILE *file, const char *indent)
{
	const char *key, *separator = "{";
	json_t *value;
	bool ok = true;
	json_object_foreach(object, key, value)
	{
		fprintf(file, "%s\n%s \"%s\": ", separator, indent, key);
		ok &= strcmp(key, "definitions") == 0
			      ? print_entries(value, file, " ")
			      : json_dumpf(value, file,
					   JSON_ENCODE_ANY | JSON_REAL_PRECISION(15)) == 0;
		separator = ",";
	}
	return fprintf(file, "\n%s}", indent) > 0 && ok;
}

bool vitr_spec_print_schema(json_t *schema, FILE *file)
{
	return print_entries(schema, file, "") && fputc('\n', file) != EOF;
}
