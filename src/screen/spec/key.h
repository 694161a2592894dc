/* The tables that say what a screen file may hold. The parser and the JSON Schema both read them.
 */
#ifndef SCREEN_SPEC_KEY_H
#define SCREEN_SPEC_KEY_H

#include <stddef.h>

typedef struct vitr_spec vitr_spec;
typedef struct vitr_spec_faults vitr_spec_faults;
typedef struct vitr_table vitr_table;

typedef enum vitr_key_kind {
	VITR_KEY_TEXT, /* as typed: no, 010 and 12:30 stay text */
	VITR_KEY_NUMBER,
	VITR_KEY_INTEGER,
	VITR_KEY_BOOL,
	VITR_KEY_COLOR,
	VITR_KEY_DURATION,    /* read as seconds */
	VITR_KEY_TIME_OF_DAY, /* read as seconds after midnight */
	VITR_KEY_WORD,	      /* one of `words` */
	VITR_KEY_PATH,	      /* a file or a folder that exists */
	VITR_KEY_ANY,	      /* any JSON */
	VITR_KEY_TABLE,	      /* a map of the keys in `table` */
	VITR_KEY_ACTION,      /* always a list, of the grammar's `action` */
	VITR_KEY_WIDGET,      /* a map of the keys in the grammar's `widget` */
} vitr_key_kind;

enum {
	VITR_KEY_REQUIRED = 1 << 0,
	VITR_KEY_LIVE = 1 << 1,	  /* may hold {{ }}: read it with vitr_spec_binding() */
	VITR_KEY_SECRET = 1 << 2, /* never printed, even if it is not a !secret */
	VITR_KEY_LIST = 1 << 3,	  /* a list of the kind; one alone is a list of one */
	VITR_KEY_MAP = 1 << 4,	  /* a map from the user's own names to the kind */
	/*
	 * Its text, or its map's keys, are names that {{ }} may read anywhere in the map that has
	 * this key. If that map is the value of a plain VITR_KEY_TABLE, anywhere in the map above.
	 */
	VITR_KEY_DECLARES = 1 << 5,
	VITR_KEY_CHANGING = 1 << 6, /* a path that need not exist, and whose change is no reload */
};

typedef struct vitr_key {
	const char *name;
	vitr_key_kind kind;
	unsigned flags;
	const char
		*fallback; /* the default, as a user would type it; "{}" for a table's defaults */
	const char *help;  /* one sentence */
	/* NULL-ended. With a kind other than WORD, accepted besides: "auto", a theme's "accent". */
	const char *const *words;
	const vitr_table *table;
	double min, max;     /* of a number or a duration, if they differ; max may be INFINITY */
	const char *gives;   /* names, such as "item index", declared when this key is given */
	const char *defines; /* its text, or its map's keys, name such a thing: "page"... */
	const char *refers;  /* ...or must be the name of one */
} vitr_key;

struct vitr_table {
	const char *name; /* "page", "gauge": for messages, and a variant's word */
	const char *help;
	const vitr_key *keys;	/* ends with a row of zeros */
	const vitr_table *base; /* more keys, shared with other tables */
	const char *shorthand;	/* the key that a value other than a map stands for */
	const char *one_of;	/* keys, such as "file url", of which exactly one must be given */
	const char *gives;	/* names that {{ }} may always read inside: "value" */
	/*
	 * `selector` ("type") is a required key, with no row of its own, whose word names a
	 * variant. The variant's keys are added, and win. `variant` gives NULL past the last.
	 */
	const char *selector;
	const vitr_table *(*variant)(size_t index);
	/* Further checks, run if the map has no fault outside its widgets (at the top: its tables).
	 */
	void (*check)(const vitr_spec *spec, vitr_spec_faults *faults);
};

/* The loader itself adds `pieces`, `substitutions` and keys that start with "." or "x-" to `root`.
 */
typedef struct vitr_grammar {
	const vitr_table *root, *widget, *action;
} vitr_grammar;

#define VITR_WORDS(...) ((const char *const[]){ __VA_ARGS__, NULL })

#endif
