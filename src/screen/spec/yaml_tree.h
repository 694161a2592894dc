/* YAML as it is written: no value has a type yet, since that depends on its key. */
#ifndef SCREEN_SPEC_YAML_TREE_H
#define SCREEN_SPEC_YAML_TREE_H

#include "screen/spec/document.h"

typedef enum vitr_yaml_kind { VITR_YAML_SCALAR, VITR_YAML_LIST, VITR_YAML_MAP } vitr_yaml_kind;

typedef struct vitr_yaml_entry {
	const vitr_yaml *key;	/* a scalar; NULL in a list */
	const vitr_yaml *value; /* NULL if it has a fault, which has been reported */
} vitr_yaml_entry;

struct vitr_yaml {
	vitr_yaml_kind kind;
	vitr_file_spot spot;
	const char *tag; /* "!include", or NULL */
	const char *text;
	bool plain;   /* a scalar with no quotes, or a collection with no brackets */
	bool literal; /* {{ }} and ${} in it mean nothing */
	bool secret;
	vitr_yaml_entry *entries;
	size_t count;
};

/* Each file is read once. `from` is where it is named; its file is NULL for the screen file. */
vitr_yaml_file *vitr_yaml_open(vitr_document *document, const char *path, vitr_file_spot from,
			       bool holds_secrets);

/* Aliases share their nodes. */
const vitr_yaml *vitr_yaml_parse(vitr_document *document, const vitr_yaml_file *file);

/* The screen file with its tags, aliases, merges, pieces and substitutions worked out. */
const vitr_yaml *vitr_yaml_expand(vitr_document *document, const char *path);

/* !secret and !env_var. */
const vitr_yaml *vitr_yaml_secret(vitr_document *document, const vitr_yaml *node);
const vitr_yaml *vitr_yaml_environment(vitr_document *document, const vitr_yaml *node);

/* `map` may be NULL, or no map. */
const vitr_yaml_entry *vitr_yaml_find(const vitr_yaml *map, const char *key);
bool vitr_yaml_is_null(const vitr_yaml *node);

/* The file's text from a spot on, and the spot of a byte of the file or of a scalar's value. */
const char *vitr_spot_text(vitr_file_spot spot);
vitr_file_spot vitr_spot_of(const vitr_yaml_file *file, const char *byte);
vitr_file_spot vitr_yaml_spot_within(const vitr_yaml *scalar, size_t offset);

/* Reports a syntax error by its likely cause. `context` is where the construct began. */
void vitr_yaml_explain(vitr_document *document, vitr_file_spot spot, vitr_file_spot context,
		       const char *problem);

/* Reports a scalar with no quotes that YAML reads otherwise than its author meant. */
bool vitr_yaml_check_plain(vitr_document *document, const vitr_yaml *scalar, const char *after);

#define VITR_UNQUOTED_BRACES \
	"YAML reads an unquoted {{ as the start of a map; put quotes around the whole value, as " \
	"in \"{{ boiler.temp }}\""

#endif
