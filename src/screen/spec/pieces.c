/* Reusable pieces, and the ${name} that stands for a parameter or a substitution. */
#include "data/expr/writer.h"
#include "screen/spec/expand.h"

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

static void suggest_keys(vitr_suggestion *suggestion, const vitr_yaml *map)
{
	for (size_t i = 0; map && map->kind == VITR_YAML_MAP && i < map->count; i++)
		vitr_suggest(suggestion, map->entries[i].key->text);
}

/* If `text` starts with ${name} or $name, gives its size, else 0. */
static size_t read_reference(const char *text, char name[64])
{
	bool braced = text[0] == '$' && text[1] == '{';
	size_t length = *text == '$' ? strspn(text + 1 + braced, NAME_CHARACTERS) : 0;
	if (length == 0 || length >= 64 || (braced && text[2 + length] != '}'))
		return 0;
	memcpy(name, text + 1 + braced, length);
	name[length] = '\0';
	return length + (braced ? 3 : 1);
}

/* False on a fault. `*value` is NULL if the reference is only text. */
static bool find_value(vitr_expansion *x, const vitr_yaml *node, const char *at,
		       const vitr_parameters *given, const vitr_yaml **value)
{
	char name[64];
	*value = NULL;
	if (!read_reference(at, name))
		return true;
	bool strict = false;
	for (const vitr_parameters *p = given; p; p = p->parent) {
		const vitr_yaml_entry *entry = vitr_yaml_find(p->values, name);
		if (entry)
			return (*value = entry->value);
		strict |= p->strict;
		if (!vitr_expand_charge(x, node->spot, 0, p->values->count))
			return false;
	}
	if (!strict || at[1] != '{')
		return true;
	vitr_suggestion suggestion = { .word = name };
	for (; given && !vitr_document_is_swamped(x->document); given = given->parent)
		suggest_keys(&suggestion, given->values);
	return vitr_document_unknown(x->document, node->spot, "parameter", suggestion);
}

/* A value that is shared still counts in full wherever it is put. */
static bool charge_for(vitr_expansion *x, vitr_file_spot spot, const vitr_yaml *node)
{
	x->depth++;
	bool ok = vitr_expand_charge(x, spot, 1, node && node->text ? strlen(node->text) : 0);
	for (size_t i = 0; ok && node && i < node->count; i++)
		ok = charge_for(x, spot, node->entries[i].value);
	x->depth--;
	return ok;
}

static const vitr_yaml *fill_in(vitr_expansion *x, const vitr_yaml *node,
				const vitr_parameters *given)
{
	vitr_writer writer = { 0 };
	vitr_yaml *result = vitr_expand_copy(x, node, 0);
	char name[64];
	for (const char *at = node->text; result && *at && !writer.failed;) {
		const vitr_yaml *value;
		if (!find_value(x, node, at, given, &value)) {
			result = NULL;
		} else if (!value) {
			vitr_write_bytes(&writer, at++, 1);
		} else if (value->kind != VITR_YAML_SCALAR) {
			result = vitr_document_report(x->document, node->spot,
						      "a list or a map cannot be put inside text");
		} else {
			vitr_write_text(&writer, value->text);
			result->secret |= value->secret;
			at += read_reference(at, name);
		}
	}
	if (!vitr_expand_charge(x, node->spot, 0, writer.size))
		result = NULL;
	if (result && writer.failed)
		result = vitr_document_report(x->document, node->spot,
					      "this text grows to more than 1 MiB");
	if (result)
		result->text = vitr_document_print(x->document, "%s", vitr_writer_text(&writer));
	vitr_writer_release(&writer);
	return result && result->text ? result : NULL;
}

const vitr_yaml *vitr_expand_scalar(vitr_expansion *x, const vitr_yaml *node,
				    const vitr_parameters *given)
{
	if (!given || !strchr(node->text, '$'))
		return node;
	char name[64];
	if (node->text[read_reference(node->text, name)])
		return fill_in(x, node, given);
	const vitr_yaml *value;
	if (!find_value(x, node, node->text, given, &value))
		return NULL;
	return !value ? node : charge_for(x, node->spot, value) ? value : NULL;
}

/* "parameters" is a list of names, or a map from names to defaults; an empty default is none. */
static const vitr_yaml *declared_parameters(vitr_expansion *x, const vitr_yaml *piece)
{
	const vitr_yaml_entry *entry = vitr_yaml_find(piece, "parameters");
	const vitr_yaml *written = entry ? vitr_expand(x, entry->value, x->substitutions) : NULL;
	if (entry && (!written || written->kind == VITR_YAML_MAP))
		return written;
	vitr_yaml *map = vitr_expand_copy(x, piece, written ? written->count : 0);
	bool ok = !written ||
		  (written->kind == VITR_YAML_LIST && written->count <= VITR_SPEC_MAX_KEYS);
	static const vitr_yaml none = { .text = "", .plain = true };
	for (size_t i = 0; map && ok && written && i < written->count; i++) {
		const vitr_yaml *name = written->entries[i].value;
		ok = name && name->kind == VITR_YAML_SCALAR;
		map->entries[map->count++] = (vitr_yaml_entry){ name, &none };
	}
	return ok ? map
		  : vitr_document_report(
			    x->document, written->spot,
			    "\"parameters\" needs a list of names, or a map of defaults");
}

static const vitr_yaml *bind_arguments(vitr_expansion *x, const vitr_yaml *call,
				       const vitr_yaml *declared)
{
	const vitr_yaml_entry *with = vitr_yaml_find(call, "with");
	if (!declared || (with && !with->value))
		return NULL;
	const vitr_yaml *arguments = with ? with->value : vitr_expand_copy(x, call, 0);
	if (arguments && arguments->kind != VITR_YAML_MAP)
		return vitr_document_report(x->document, arguments->spot, "\"with\" needs a map");
	size_t before = x->document->mishaps;
	for (size_t i = 0; arguments && i < arguments->count; i++) {
		const vitr_yaml *key = arguments->entries[i].key;
		if (vitr_yaml_find(declared, key->text))
			continue;
		vitr_suggestion suggestion = { .word = key->text };
		suggest_keys(&suggestion, declared);
		return vitr_document_unknown(x->document, key->spot, "parameter", suggestion);
	}
	for (size_t i = 0; i < declared->count; i++) {
		const vitr_yaml_entry *entry = &declared->entries[i];
		if (entry->value && vitr_yaml_is_null(entry->value) &&
		    !vitr_yaml_find(arguments, entry->key->text))
			vitr_document_report(x->document, call->spot,
					     "this piece needs \"%s\" under \"with\"",
					     entry->key->text);
	}
	return x->document->mishaps == before ? vitr_expand_merge(x, arguments, declared) : NULL;
}

static const vitr_yaml *find_piece(vitr_expansion *x, const vitr_yaml *name)
{
	if (name->kind != VITR_YAML_SCALAR)
		return vitr_document_report(x->document, name->spot,
					    "\"use\" needs a piece's name");
	const vitr_yaml_entry *entry = vitr_yaml_find(x->pieces, name->text);
	if (!entry) {
		vitr_suggestion suggestion = { .word = name->text };
		if (!vitr_document_is_swamped(x->document))
			suggest_keys(&suggestion, x->pieces);
		return vitr_document_unknown(x->document, name->spot, "piece", suggestion);
	}
	const vitr_yaml *piece = entry->value;
	if (piece && (!vitr_yaml_find(piece, "body") ||
		      piece->count != (vitr_yaml_find(piece, "parameters") ? 2 : 1)))
		return vitr_document_report(x->document, entry->key->spot,
					    "a piece has \"body\" and, if it needs them, "
					    "\"parameters\"");
	return piece;
}

const vitr_yaml *vitr_expand_piece(vitr_expansion *x, const vitr_yaml *call)
{
	const vitr_yaml *name = vitr_yaml_find(call, "use")->value;
	const vitr_yaml *piece = name ? find_piece(x, name) : NULL;
	if (!piece)
		return NULL;
	vitr_parameters given = { bind_arguments(x, call, declared_parameters(x, piece)), true,
				  x->substitutions };
	const vitr_yaml *body =
		given.values ? vitr_expand(x, vitr_yaml_find(piece, "body")->value, &given) : NULL;
	vitr_yaml *rest = body ? vitr_expand_copy(x, call, call->count) : NULL;
	if (!rest)
		return NULL;
	for (size_t i = 0; i < call->count; i++) {
		const char *key = call->entries[i].key->text;
		if (strcmp(key, "use") != 0 && strcmp(key, "with") != 0)
			rest->entries[rest->count++] = call->entries[i];
	}
	if (body->kind == VITR_YAML_MAP)
		return vitr_expand_merge(x, rest, body);
	if (rest->count > 0)
		return vitr_document_report(x->document, rest->entries[0].key->spot,
					    "this piece is no map, so no key can be added to it");
	return body;
}
