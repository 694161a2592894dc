/* A spec's insides, and the stages that make it. */
#ifndef SCREEN_SPEC_NODE_H
#define SCREEN_SPEC_NODE_H

#include "screen/spec/tables.h"
#include "screen/spec/yaml_tree.h"

typedef enum vitr_spec_shape {
	VITR_SPEC_SCALAR,
	VITR_SPEC_LIST,
	VITR_SPEC_MAP, /* of the user's own names */
	VITR_SPEC_TABLE,
} vitr_spec_shape;

struct vitr_spec {
	vitr_document *document;
	const vitr_spec *parent;
	const vitr_key *key; /* the items of a list have the list's */
	const vitr_yaml *node;
	const char *name;
	vitr_file_spot name_spot;
	vitr_spec_shape shape;
	bool given, secret, live;
	bool is_reference; /* its text must be the name of what its key refers to */

	const char *text, *path;
	double number;
	int word;
	vitr_binding *binding;

	const vitr_table *table, *variant;
	vitr_spec *children;
	size_t count;
};

/* Gives a tree even if there are faults, so that all of them can be found. */
const vitr_spec *vitr_spec_build(vitr_document *document, const vitr_yaml *tree);

/* Gives `spec`, which has its key and its node, a value of the key's kind. */
void vitr_spec_convert(vitr_spec *spec);

/* Reports that the value is not `wanted`. */
void vitr_spec_mismatch(const vitr_spec *spec, const char *wanted);

/* Reports names in {{ }}, and of pages and the like, that nothing declares. */
void vitr_spec_check_names(vitr_document *document, const vitr_spec *root);

#endif
