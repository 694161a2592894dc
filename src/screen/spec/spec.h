/* A screen file, read and checked: an immutable tree whose nodes know where they were written. */
#ifndef SCREEN_SPEC_SPEC_H
#define SCREEN_SPEC_SPEC_H

#include <vitrine/support.h>

#include "data/binding.h"
#include "screen/spec/key.h"

/* Owns every spec, text and binding that is got from it. */
typedef struct vitr_document vitr_document;

/* NULL only when memory runs out: a file that is broken or absent gives a document with faults. */
vitr_document *vitr_document_load(const char *path, const vitr_grammar *grammar, vitr_error *error);
void vitr_document_destroy(vitr_document *document);

/* NULL if there is any fault. */
const vitr_spec *vitr_document_root(const vitr_document *document);

/* "file:line:column: cause", in the order of the file; NULL past the last. */
const char *vitr_document_fault(const vitr_document *document, size_t index);

/* Each file that it read, tried to read, or names, once; NULL past the last. */
const char *vitr_document_file(const vitr_document *document, size_t index);
/* Whether another of those files names it, as a model does its buffers and images. */
bool vitr_document_is_part(const vitr_document *document, const char *path);

/*
 * Getters read `key` of the map `spec`, or `spec` itself if `key` is NULL. An absent key gives its
 * table's default; with none, or if `spec` is NULL, they give NULL, 0, false or -1.
 */
const vitr_spec *vitr_spec_child(const vitr_spec *spec, const char *key);
bool vitr_spec_has(const vitr_spec *spec, const char *key);	    /* written, not a default */
const char *vitr_spec_text(const vitr_spec *spec, const char *key); /* of any scalar, as typed */
double vitr_spec_number(const vitr_spec *spec, const char *key);    /* durations and times too */
int vitr_spec_integer(const vitr_spec *spec, const char *key);
bool vitr_spec_bool(const vitr_spec *spec, const char *key);
int vitr_spec_word(const vitr_spec *spec, const char *key); /* the index in `words` */
const char *vitr_spec_path(const vitr_spec *spec,
			   const char *key); /* joined to its file's folder */

/*
 * Of anything but a table, live or not. A constant has its kind's type: a duration is a number, a
 * colour or a word is text, a path is joined to its folder. A live one gives whatever it gives.
 */
const vitr_binding *vitr_spec_binding(const vitr_spec *spec, const char *key);

/* The items of a list, or the entries of a map, in the file's order. */
size_t vitr_spec_count(const vitr_spec *spec, const char *key);
const vitr_spec *vitr_spec_item(const vitr_spec *spec, const char *key, size_t index);

const char *vitr_spec_name(const vitr_spec *spec); /* its key in the map above */
const vitr_spec *vitr_spec_parent(const vitr_spec *spec);
const vitr_table *vitr_spec_table(const vitr_spec *spec); /* the variant, if it has one */

/* The folder of the file that it is written in, for paths that are only known later. */
const char *vitr_spec_folder(const vitr_spec *spec);

/* Over every binding in and below `spec`: see vitr_binding_reads() and vitr_binding_period(). */
bool vitr_spec_reads(const vitr_spec *spec, const char *name);
int vitr_spec_period(const vitr_spec *spec);

/* Whether two say the same, wherever they are written: for keeping things across a reload. */
bool vitr_spec_equal(const vitr_spec *a, const vitr_spec *b);

/* Puts "file:line:column: " in front of an error, takes secrets out of it, and gives false. */
bool vitr_spec_blame(const vitr_spec *spec, vitr_error *error);

/* Takes the document's secrets out of any text. */
void vitr_spec_hide(const vitr_spec *spec, char *text);

/* For a table's `check`. The second points at the spec's key, not its value. */
void vitr_spec_fault(vitr_spec_faults *faults, const vitr_spec *spec, const char *format, ...)
	VITR_PRINTF(3);
void vitr_spec_name_fault(vitr_spec_faults *faults, const vitr_spec *spec, const char *format, ...)
	VITR_PRINTF(3);
/* Adds a part of one of its files to those that the document depends on. */
void vitr_spec_watch_part(vitr_spec_faults *faults, const char *path);

#endif
