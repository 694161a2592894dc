/*
 * Pages, alerts and widgets are parts of one tree. Each entry of a list in the file gives one part,
 * or one for each item that it repeats over, and each part has a condition.
 */
#ifndef SCREEN_PART_H
#define SCREEN_PART_H

#include "screen/spec/spec.h"
#include "screen/widgets/widget.h"

enum { VITR_MAX_COPIES = 256, VITR_MAX_PARTS = 4096 };

typedef struct vitr_edition vitr_edition;
typedef struct vitr_part vitr_part;

/* What has changed, or what a spec reads: a bit for each source and variable, after these. */
typedef uint64_t vitr_names;
enum { VITR_SECOND = 1, VITR_MINUTE = 2, VITR_PAGE = 4, VITR_SCHEDULE = 8, VITR_FIRST_NAME = 4 };
#define VITR_ALL_NAMES UINT64_MAX

typedef enum vitr_part_kind { VITR_PAGE_PART, VITR_ALERT_PART, VITR_WIDGET_PART } vitr_part_kind;

/* A page's or an alert's own texts. */
enum { VITR_NAME, VITR_TITLE, VITR_SUBTITLE, VITR_CORNER, VITR_TEXT, VITR_CAPTIONS };
typedef struct vitr_caption {
	char *text; /* NULL if the file gives none */
	bool stale;
} vitr_caption;

typedef struct vitr_part_array {
	vitr_part **at;
	size_t count, capacity;
} vitr_part_array;

typedef struct vitr_entry {
	const vitr_spec *spec;
	vitr_names reads;
	const vitr_binding *repeat;
	vitr_reading items;
	vitr_part_array copies;
} vitr_entry;

typedef struct vitr_parts {
	vitr_part_kind kind;
	vitr_part *owner; /* NULL at the top */
	vitr_entry *entries;
	size_t entry_count;
	vitr_part_array
		present; /* those whose condition holds; of alerts, all that are in season */
	vitr_rect area;	 /* where they were last laid out; empty if that is to do */
	float scale;
} vitr_parts;

struct vitr_part {
	const vitr_spec *spec;
	vitr_parts *list;
	vitr_scope scope;
	char *identity; /* among all copies of its entry; NULL outside any repetition */
	char *key;
	size_t index;
	int period;   /* at which the time changes its look, or 0 */
	bool renewed; /* its item has changed since the last update */

	bool present, stale;
	vitr_truth truth; /* of `if` */
	vitr_caption captions[VITR_CAPTIONS];
	vitr_widget *widget;
	vitr_parts children;
	vitr_rect rect;

	bool called, was_called; /* a page's `show_if` or `show_during` holds */
	bool raised, dismissed;	 /* an alert */
	double true_since;	 /* NAN while its condition is not */
	unsigned look;		 /* all of that as it was last seen */
};

/* Makes the parts that `spec` lists under `key`. Close them whether or not this succeeds. */
bool vitr_parts_open(vitr_edition *edition, vitr_parts *parts, const vitr_spec *spec,
		     const char *key, vitr_error *error);
void vitr_parts_close(vitr_edition *edition, vitr_parts *parts);

/* Evaluates what reads those names, and marks the kiosk for drawing if that can be seen. */
void vitr_parts_update(vitr_edition *edition, vitr_parts *parts, vitr_names changed);

/* Calls `visit` for every widget in and below `parts`. */
void vitr_parts_visit(const vitr_parts *parts, void (*visit)(vitr_widget *widget));

/* Makes the widgets whose `file` that is anew, and returns how many; -1 if one fails. */
int vitr_parts_renew(vitr_edition *edition, vitr_parts *parts, const char *path);

/* True only if `key` is given, known and fresh. */
bool vitr_holds(const vitr_spec *spec, const char *key, const vitr_scope *scope);

/* For repeat.c. `identity` is copied. Returns NULL on failure. */
vitr_part *vitr_part_create(vitr_edition *edition, vitr_parts *list, const vitr_spec *spec,
			    const char *identity, vitr_error *error);
void vitr_part_destroy(vitr_edition *edition, vitr_part *part);
bool vitr_part_array_add(vitr_part_array *array, vitr_part *part, vitr_error *error);

/* Matches an entry's copies to its items. True if they are no longer the same, in the same order.
 */
bool vitr_entry_repeat(vitr_edition *edition, vitr_parts *list, vitr_entry *entry);

#endif
