/* Values from outside the screen file: secrets.yaml and the environment. */
#include <unistd.h>

#include "screen/spec/yaml_tree.h"

static const vitr_yaml *hidden(vitr_document *document, const vitr_yaml *node, const char *text)
{
	vitr_yaml *value = text ? vitr_document_alloc(document, 1, sizeof(*value)) : NULL;
	if (value)
		*value = (vitr_yaml){
			.spot = node->spot, .text = text, .literal = true, .secret = true
		};
	return value;
}

static const vitr_yaml *use_secret(vitr_document *document, const vitr_yaml *node,
				   const vitr_yaml *value)
{
	if (!value)
		return NULL;
	if (value->kind != VITR_YAML_SCALAR || value->tag || (value->plain && !*value->text))
		return vitr_document_report(document, value->spot,
					    "a secret must be one value; put quotes around it");
	vitr_document_hide(document, value->text);
	return hidden(document, node, value->text);
}

const vitr_yaml *vitr_yaml_secret(vitr_document *document, const vitr_yaml *node)
{
	const char *folders[] = { node->spot.file->folder, document->files->folder };
	const char *path = NULL;
	vitr_suggestion name = { .word = node->text };
	bool any = false;
	for (size_t i = 0; i < VITR_COUNT(folders); i++) {
		if (!(path = vitr_document_join(document, folders[i], "secrets.yaml")))
			return NULL;
		vitr_document_watch(document, path);
		if (access(path, F_OK) != 0)
			continue;
		const vitr_yaml_file *file = vitr_yaml_open(document, path, node->spot, true);
		if (!file || !file->root)
			return NULL;
		if (file->root->kind != VITR_YAML_MAP)
			return vitr_document_report(document, file->root->spot,
						    "expected lines such as name: value");
		const vitr_yaml_entry *entry = vitr_yaml_find(file->root, node->text);
		if (entry)
			return use_secret(document, node, entry->value);
		/* With no space after its colon, a key would hold its value. */
		for (size_t j = 0; j < file->root->count; j++)
			if (!strchr(file->root->entries[j].key->text, ':'))
				vitr_suggest(&name, file->root->entries[j].key->text);
		any = true;
	}
	return any ? vitr_document_unknown(document, node->spot, "secret", name)
		   : vitr_document_report(document, node->spot, "!secret needs the file %s", path);
}

const vitr_yaml *vitr_yaml_environment(vitr_document *document, const vitr_yaml *node)
{
	size_t length = strcspn(node->text, " ");
	const char *name = vitr_document_print(document, "%.*s", (int)length, node->text);
	const char *value = name ? getenv(name) : NULL, *fallback = node->text + length;
	if (!value && *fallback)
		value = fallback + strspn(fallback, " ");
	if (!value)
		return vitr_document_report(document, node->spot,
					    "the environment variable %s is not set; set it, or "
					    "write a default after its name",
					    node->text);
	json_t *valid = json_string(value);
	json_decref(valid);
	if (!valid)
		return vitr_document_report(document, node->spot,
					    "the environment variable %s is not UTF-8", name);
	return hidden(document, node, vitr_document_print(document, "%s", value));
}
