#include "screen/spec/document.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdio.h>

#include "screen/spec/node.h"

enum { BLOCK_SIZE = 16 << 10 };

struct vitr_spec_block {
	struct vitr_spec_block *next;
	size_t left;
	alignas(max_align_t) char bytes[];
};

void *vitr_document_alloc(vitr_document *document, size_t count, size_t size)
{
	size = (count * size / alignof(max_align_t) + 1) * alignof(max_align_t);
	struct vitr_spec_block *block = document->blocks;
	if (!block || block->left < size) {
		size_t room = VITR_MAX(size, BLOCK_SIZE);
		block = vitr_alloc(1, sizeof(*block) + room, NULL);
		if (!block) {
			document->out_of_memory = true;
			return NULL;
		}
		block->next = document->blocks;
		block->left = room;
		document->blocks = block;
	}
	block->left -= size;
	return block->bytes + block->left;
}

char *vitr_document_print(vitr_document *document, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
	va_end(arguments);
	char *text = vitr_document_alloc(document, size, 1);
	va_start(arguments, format);
	if (text)
		vsnprintf(text, size, format, arguments);
	va_end(arguments);
	return text;
}

vitr_binding *vitr_document_keep(vitr_document *document, vitr_binding *binding)
{
	if (binding && vitr_reserve(&document->bindings, &document->binding_capacity,
				    document->binding_count + 1, sizeof(vitr_binding *), NULL))
		return document->bindings[document->binding_count++] = binding;
	vitr_binding_destroy(binding);
	document->out_of_memory = true;
	return NULL;
}

const char *vitr_document_join(vitr_document *document, const char *folder, const char *path)
{
	if (*path == '/' || strcmp(folder, ".") == 0)
		return path;
	return vitr_document_print(document, "%s/%s", strcmp(folder, "/") == 0 ? "" : folder, path);
}

void vitr_document_watch(vitr_document *document, const char *path)
{
	if (!json_object_get(document->watched, path) &&
	    json_object_set_nocheck(document->watched, path, json_false()) != 0)
		document->out_of_memory = true;
}

void vitr_spec_watch_part(vitr_spec_faults *faults, const char *path)
{
	if (json_object_set_nocheck(faults->document->watched, path, json_true()) != 0)
		faults->document->out_of_memory = true;
}

bool vitr_document_is_part(const vitr_document *document, const char *path)
{
	return json_is_true(json_object_get(document->watched, path));
}

void vitr_document_hide(vitr_document *document, const char *secret)
{
	if (json_object_set_nocheck(document->secrets, secret, json_true()) != 0)
		document->out_of_memory = true;
}

vitr_document *vitr_document_load(const char *path, const vitr_grammar *grammar, vitr_error *error)
{
	vitr_document *document = vitr_alloc(1, sizeof(*document), error);
	if (!document)
		return NULL;
	document->grammar = grammar;
	document->handle.document = document;
	document->watched = json_object();
	document->secrets = json_object();

	const vitr_yaml *tree = vitr_yaml_expand(document, path);
	const vitr_spec *root = tree ? vitr_spec_build(document, tree) : NULL;
	if (root && !document->out_of_memory)
		vitr_spec_check_names(document, root);
	vitr_document_finish_faults(document);
	if (document->out_of_memory) {
		vitr_error_set(error, VITR_ERROR_MEMORY, "%s: out of memory", path);
		vitr_document_destroy(document);
		return NULL;
	}
	document->root = document->fault_count ? NULL : root;
	return document;
}

void vitr_document_destroy(vitr_document *document)
{
	if (!document)
		return;
	for (size_t i = 0; i < document->binding_count; i++)
		vitr_binding_destroy(document->bindings[i]);
	free(document->bindings);
	for (struct vitr_spec_block *block = document->blocks, *next; block; block = next) {
		next = block->next;
		free(block);
	}
	json_decref(document->watched);
	json_decref(document->secrets);
	free(document);
}

const vitr_spec *vitr_document_root(const vitr_document *document)
{
	return document->root;
}

const char *vitr_document_fault(const vitr_document *document, size_t index)
{
	return index < document->fault_count ? document->faults[index].message : NULL;
}

const char *vitr_document_file(const vitr_document *document, size_t index)
{
	void *entry = json_object_iter(document->watched);
	while (entry && index-- > 0)
		entry = json_object_iter_next(document->watched, entry);
	return json_object_iter_key(entry);
}
