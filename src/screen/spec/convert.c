/* Reads a scalar as its key's kind. */
#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <strings.h>
#include <unistd.h>

#include "data/color.h"
#include "data/expr/value.h"
#include "data/notation.h"
#include "screen/spec/node.h"

static const char *label(const vitr_spec *spec)
{
	bool is_shorthand = spec->parent && spec->parent->node == spec->node;
	if (is_shorthand)
		return label(spec->parent);
	bool is_entry = spec->parent && spec->parent->shape == VITR_SPEC_MAP && spec->name;
	return is_entry ? spec->name : spec->key->name;
}

static void complain(const vitr_spec *spec, const char *wanted, const char *hint)
{
	const vitr_yaml *node = spec->node;
	char found[256] = "";
	if (!node->text)
		snprintf(found, sizeof(found), ", not a %s",
			 node->kind == VITR_YAML_LIST ? "list" : "map");
	else if (strstr(node->text, "://")) /* it may hold a password or a key */
		snprintf(found, sizeof(found), ", not a URL");
	else if (*node->text && !spec->secret && strlen(node->text) < 200)
		snprintf(found, sizeof(found), ", not \"%s\"", node->text);
	vitr_document_report(spec->document, node->spot, "%s%s%s needs %s%s%s",
			     spec->parent ? "\"" : "", label(spec), spec->parent ? "\"" : "",
			     wanted, found, spec->secret ? "" : hint);
}

void vitr_spec_mismatch(const vitr_spec *spec, const char *wanted)
{
	const char *text = spec->node->text, *colon = text ? strchr(text, ':') : NULL;
	const char *hint = "";
	if (text && *text == '-' && spec->node->plain)
		hint = "; put a space after the dash";
	else if (colon && colon[1] != '/' && spec->node->plain)
		hint = "; put a space after the colon";
	complain(spec, wanted, hint);
}

/* Adds the key's words to what is wanted, and suggests one of them. */
static void *refuse(const vitr_spec *spec, const char *wanted, const char *hint)
{
	vitr_suggestion suggestion = { .word = spec->text ? spec->text : "" };
	vitr_writer list = { 0 };
	vitr_write_text(&list, wanted);
	for (const char *const *word = spec->key->words; word && *word; word++) {
		vitr_write_text(&list, !list.size ? "" : word[1] ? ", " : " or ");
		vitr_write_text(&list, *word);
		vitr_suggest(&suggestion, *word);
	}
	if (spec->key->kind == VITR_KEY_COLOR && !vitr_document_is_swamped(spec->document))
		for (size_t i = 0; vitr_color_name(i); i++)
			vitr_suggest(&suggestion, vitr_color_name(i));
	char meant[128];
	snprintf(meant, sizeof(meant), "; did you mean \"%s\"?",
		 suggestion.best ? suggestion.best : "");
	complain(spec, vitr_writer_text(&list), suggestion.best ? meant : hint);
	vitr_writer_release(&list);
	return NULL;
}

static json_t *in_range(const vitr_spec *spec)
{
	const vitr_key *key = spec->key;
	if (key->min == key->max || (spec->number >= key->min && spec->number <= key->max))
		return vitr_value_number(spec->number).value;
	const char *unit = key->kind == VITR_KEY_DURATION ? "s" : "";
	char wanted[128];
	if (isinf(key->max))
		snprintf(wanted, sizeof(wanted), "at least %.15g%s", key->min, unit);
	else
		snprintf(wanted, sizeof(wanted), "a value from %.15g%s to %.15g%s", key->min, unit,
			 key->max, unit);
	complain(spec, wanted, "");
	return NULL;
}

static const char *comma_hint(const char *text)
{
	return strchr(text, ',') ? "; write decimals with a point, and no separators" : "";
}

static json_t *read_number(vitr_spec *spec)
{
	bool whole = spec->key->kind == VITR_KEY_INTEGER;
	if (!vitr_parse_number(spec->text, &spec->number) ||
	    (whole && (spec->number != floor(spec->number) || fabs(spec->number) > INT_MAX)))
		return refuse(spec, whole ? "a whole number" : "a number", comma_hint(spec->text));
	return in_range(spec);
}

static json_t *read_bool(vitr_spec *spec)
{
	static const char *const words[] = { "false", "true", "no", "yes", "off", "on" };
	for (size_t i = 0; i < VITR_COUNT(words); i++)
		if (strcasecmp(spec->text, words[i]) == 0) {
			spec->number = (double)(i % 2);
			return json_boolean(i % 2);
		}
	return refuse(spec, "true or false",
		      spec->key->flags & VITR_KEY_LIVE ? "; put a condition inside {{ }}" : "");
}

/* Home Assistant's { hours: 1, minutes: 30 }. */
static bool add_up_units(const vitr_yaml *map, double *seconds)
{
	for (size_t i = 0; i < map->count; i++) {
		const vitr_yaml_entry *entry = &map->entries[i];
		char text[64];
		double part;
		if (!entry->value || !entry->value->text)
			return false;
		snprintf(text, sizeof(text), "%s %s", entry->value->text, entry->key->text);
		if (!vitr_parse_duration(text, &part))
			return false;
		*seconds += part;
	}
	return map->count > 0;
}

static json_t *read_duration(vitr_spec *spec)
{
	bool ok = spec->text ? vitr_parse_duration(spec->text, &spec->number) ||
				       vitr_parse_number(spec->text, &spec->number)
			     : add_up_units(spec->node, &spec->number);
	if (!ok || spec->number < 0)
		return refuse(spec, "a duration, such as 30s, 10min or 1h 30min",
			      spec->text ? comma_hint(spec->text) : "");
	return in_range(spec);
}

static json_t *read_color(vitr_spec *spec)
{
	float rgba[4];
	if (!vitr_parse_color(spec->text, rgba)) {
		if (!spec->key->refers || strpbrk(spec->text, "#(") || !*spec->text)
			return refuse(spec, "a CSS colour, such as teal or \"#00aa88\"", "");
		spec->is_reference = true;
	}
	return json_string(spec->text);
}

static const char *hint_for_url(const vitr_spec *spec)
{
	if (!spec->parent || strcmp(spec->key->name, "file") != 0)
		return "";
	vitr_table_chain beside = vitr_table_chain_of(spec->parent->table, spec->parent->variant);
	if (vitr_table_chain_find(&beside, "http"))
		return "; write \"http\" in place of \"file\"";
	return vitr_table_chain_find(&beside, "url") ? "; write \"url\" in place of \"file\"" : "";
}

static json_t *read_path(vitr_spec *spec)
{
	if (!*spec->text)
		return refuse(spec, "the name of a file", "");
	if (strstr(spec->text, "://"))
		return refuse(spec, "the name of a file", hint_for_url(spec));
	if (strncmp(spec->text, "~/", 2) == 0)
		return refuse(spec, "the name of a file",
			      "; only a shell knows ~, so write it out");
	spec->path = vitr_document_join(spec->document, vitr_spec_folder(spec), spec->text);
	if (!spec->path)
		return NULL;
	if (!(spec->key->flags & VITR_KEY_CHANGING)) {
		vitr_document_watch(spec->document, spec->path);
		if (access(spec->path, R_OK) != 0)
			return vitr_document_no_file(spec->document, spec->node->spot,
						     spec->secret ? label(spec) : spec->path,
						     strerror(errno));
	}
	return json_string_nocheck(spec->path);
}

/* JSON's types and no more: "no", "on", "010" and "12:30" stay text. */
static json_t *read_any(vitr_spec *spec)
{
	const char *text = spec->text, *digits = text + (*text == '-' || *text == '+');
	bool is_number = vitr_parse_number(text, &spec->number);
	if (!spec->node->plain)
		return json_string(text);
	if (vitr_yaml_is_null(spec->node))
		return json_null();
	if (strcasecmp(text, "true") == 0 || strcasecmp(text, "false") == 0) {
		spec->number = strcasecmp(text, "true") == 0;
		return json_boolean(spec->number != 0);
	}
	bool padded = digits[0] == '0' && digits[1] >= '0' && digits[1] <= '9';
	return is_number && !padded && *text != '+' && fabs(spec->number) < 0x1p53
		       ? vitr_value_number(spec->number).value
		       : json_string(text);
}

static json_t *read_constant(vitr_spec *spec)
{
	for (int i = 0; spec->text && spec->key->words && spec->key->words[i]; i++)
		if (strcasecmp(spec->text, spec->key->words[i]) == 0) {
			spec->word = i;
			spec->text = spec->key->words[i];
			return json_string(spec->text);
		}
	if (spec->key->kind == VITR_KEY_DURATION && spec->node->kind != VITR_YAML_LIST)
		return read_duration(spec);
	if (!spec->text) {
		complain(spec, "a single value", "");
		return NULL;
	}
	switch (spec->key->kind) {
	case VITR_KEY_NUMBER:
	case VITR_KEY_INTEGER:
		return read_number(spec);
	case VITR_KEY_BOOL:
		return read_bool(spec);
	case VITR_KEY_COLOR:
		return read_color(spec);
	case VITR_KEY_TIME_OF_DAY:
		return vitr_parse_time_of_day(spec->text, &spec->number)
			       ? vitr_value_number(spec->number).value
			       : refuse(spec, "a time of day, such as 7:30 or 22:00", "");
	case VITR_KEY_WORD:
		return refuse(spec, "", "");
	case VITR_KEY_PATH:
		return read_path(spec);
	case VITR_KEY_ANY:
		return read_any(spec);
	default:
		spec->is_reference = spec->key->refers && !(spec->key->flags & VITR_KEY_MAP);
		return json_string(spec->text);
	}
}

static void compile(vitr_spec *spec)
{
	vitr_document *document = spec->document;
	if (!(spec->key->flags & VITR_KEY_LIVE)) {
		vitr_document_report(document, spec->node->spot,
				     "\"%s\" cannot hold {{ }}; if the braces are meant as they "
				     "are, write !literal before the value",
				     label(spec));
		return;
	}
	bool had_room = document->live_bytes <= VITR_SPEC_MAX_LIVE;
	document->live_bytes += strlen(spec->text);
	if (document->live_bytes > VITR_SPEC_MAX_LIVE || vitr_document_is_swamped(document)) {
		if (had_room)
			vitr_document_report(document, spec->node->spot,
					     "values with {{ }} come to more than %d MiB",
					     VITR_SPEC_MAX_LIVE >> 20);
		else
			document->mishaps++;
		return;
	}
	vitr_error error;
	size_t offset = 0;
	vitr_binding *binding = vitr_binding_compile(spec->text, &offset, &error);
	spec->live = true;
	if (binding || error.code == VITR_ERROR_MEMORY)
		spec->binding = vitr_document_keep(document, binding);
	else if (spec->secret)
		vitr_document_report(document, spec->node->spot, "there is a fault inside {{ }}");
	else
		vitr_document_report(document, vitr_yaml_spot_within(spec->node, offset), "%s",
				     error.message);
}

/* Messages show that much of any URL, to say which server is at fault. */
static bool is_only_a_host(const vitr_spec *spec)
{
	const char *host = strcmp(spec->key->name, "url") == 0 ? strstr(spec->text, "://") : NULL;
	return host && !strpbrk(host + strlen("://"), "@/?#");
}

void vitr_spec_convert(vitr_spec *spec)
{
	const char *text = spec->text = spec->node->text;
	if (text && spec->key->flags & VITR_KEY_SECRET && !is_only_a_host(spec))
		vitr_document_hide(spec->document, text);
	if (text && !spec->node->literal &&
	    (strstr(text, "!secret ") || strstr(text, "!env_var "))) {
		vitr_document_report(
			spec->document, spec->node->spot,
			"a tag must be the whole value, with no quotes around it; to "
			"join it with text, name it under \"substitutions\" and write ${name}");
		return;
	}
	if (text && !*text && spec->node->plain && spec->key->flags & VITR_KEY_REQUIRED) {
		complain(spec, "a value", "");
		return;
	}
	bool has_statement = text && strstr(text, "{%") && strstr(text, "%}");
	if (text && !spec->node->literal && (strstr(text, "{{") || has_statement)) {
		compile(spec);
		return;
	}
	size_t before = spec->document->mishaps;
	json_t *value = read_constant(spec);
	if (value || spec->document->mishaps == before)
		spec->binding =
			vitr_document_keep(spec->document, vitr_binding_constant(value, NULL));
}
