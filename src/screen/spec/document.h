/* What the stages of loading share: memory, files and faults. */
#ifndef SCREEN_SPEC_DOCUMENT_H
#define SCREEN_SPEC_DOCUMENT_H

#include "data/suggest.h"
#include "screen/spec/spec.h"

enum {
	VITR_SPEC_MAX_BYTES = 2 << 20, /* of one file */
	VITR_SPEC_MAX_TEXT = 16 << 20, /* of all values, once expanded */
	VITR_SPEC_MAX_LIVE = 1 << 20,  /* of all values that hold {{ }} */
	VITR_SPEC_MAX_NODES = 100000,  /* both as written and once expanded */
	VITR_SPEC_MAX_KEYS = 1000,     /* in one map */
	VITR_SPEC_MAX_DEPTH = 64,
	VITR_SPEC_MAX_FILES = 200,
};

typedef struct vitr_yaml vitr_yaml;

typedef struct vitr_yaml_file {
	const char *path, *folder;
	const char *text; /* UTF-8, with no BOM */
	size_t order;
	bool holds_secrets;
	bool is_open; /* is being included */
	const vitr_yaml *root;
	struct vitr_yaml_file *next;
} vitr_yaml_file;

/* From 1; a column counts characters. Line 0 is the file as a whole. */
typedef struct vitr_file_spot {
	const vitr_yaml_file *file;
	size_t line, column;
} vitr_file_spot;

typedef struct vitr_fault {
	vitr_file_spot spot;
	const char *cause, *message;
} vitr_fault;

enum { VITR_SPEC_MAX_FAULTS = 100 };

/* The document while it loads. */
struct vitr_spec_faults {
	vitr_document *document;
};

struct vitr_document {
	const vitr_grammar *grammar;
	const vitr_spec *root;
	vitr_spec_faults handle;

	vitr_fault faults[VITR_SPEC_MAX_FAULTS + 1];
	size_t fault_count;
	size_t mishaps; /* counts repeated faults too */
	bool out_of_memory;

	vitr_yaml_file *files;
	size_t written_nodes, written_bytes, live_bytes;
	json_t *watched; /* from a path to whether it is a part of another file */
	json_t *secrets; /* a set */

	struct vitr_spec_block *blocks;
	vitr_binding **bindings;
	size_t binding_count, binding_capacity;
};

/* Zeroed memory and text that last as long as the document. */
void *vitr_document_alloc(vitr_document *document, size_t count, size_t size);
char *vitr_document_print(vitr_document *document, const char *format, ...) VITR_PRINTF(2);

/* Takes `binding`, which is NULL if memory ran out, and gives it back. */
vitr_binding *vitr_document_keep(vitr_document *document, vitr_binding *binding);

const char *vitr_document_join(vitr_document *document, const char *folder, const char *path);
void vitr_document_watch(vitr_document *document, const char *path);
void vitr_document_hide(vitr_document *document, const char *secret);

/* So many faults were met, counting repeats, that no more are listed. */
bool vitr_document_is_swamped(const vitr_document *document);

/* These give NULL, which stands for "already reported" wherever a node is expected. */
void *vitr_document_report(vitr_document *document, vitr_file_spot spot, const char *format, ...)
	VITR_PRINTF(3);
void *vitr_document_unknown(vitr_document *document, vitr_file_spot spot, const char *what,
			    vitr_suggestion suggestion);

/* Says why a file cannot be opened, and suggests one beside it. */
void *vitr_document_no_file(vitr_document *document, vitr_file_spot spot, const char *path,
			    const char *cause);

/* Orders the faults, takes secrets out, and makes their messages. */
void vitr_document_finish_faults(vitr_document *document);

#endif
