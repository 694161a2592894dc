/* XKB keymaps and the compose table, each compiled when it is first needed. */
#ifndef VITR_INPUT_KEYMAP_H
#define VITR_INPUT_KEYMAP_H

#include <vitrine/error.h>
#include <xkbcommon/xkbcommon-compose.h>

/* Start with zeros, and set the first three. It must not move. */
typedef struct vitr_keymaps {
	const char *system_path; /* a file in the form of /etc/default/keyboard */
	vitr_report_fn *warn;
	void *warn_user;

	struct xkb_context *context;
	struct vitr_keymap *compiled;
	struct xkb_compose_table *compose;
	bool compose_tried, told_of_library;
	char cause[160]; /* the first thing that xkbcommon logged */
} vitr_keymaps;

/*
 * `layout` is NULL for the system's, and must outlast the keymaps. One that does not compile is
 * reported once, and "us" stands in. Returns NULL if that fails too.
 */
struct xkb_keymap *vitr_keymaps_get(vitr_keymaps *keymaps, const char *layout);

/* NULL, reported once, if the system has none. Call it after vitr_keymaps_get(). */
struct xkb_compose_table *vitr_keymaps_compose(vitr_keymaps *keymaps);

void vitr_keymaps_release(vitr_keymaps *keymaps);

typedef struct vitr_named_key {
	char name[64];
	char text[8]; /* empty unless it types something printable */
} vitr_named_key;

/* By its XKB name, or by the one character that it types. It needs no keymap. */
bool vitr_key_find(const char *given, vitr_named_key *key, vitr_error *error);

#endif
