#include "input/keymap.h"

#include <limits.h>
#include <stdio.h>
#include <vitrine/support.h>

#include "input/libraries.h"

typedef struct vitr_keymap {
	struct vitr_keymap *next;
	const char *layout;
	struct xkb_keymap *map;
} vitr_keymap;

enum { VALUE_BYTES = 128 };

typedef struct system_names {
	char model[VALUE_BYTES], layout[VALUE_BYTES], variant[VALUE_BYTES], options[VALUE_BYTES];
} system_names;

__attribute__((format(printf, 3, 0))) static void
keep_cause(struct xkb_context *context, enum xkb_log_level level, const char *format, va_list list)
{
	(void)level;
	vitr_keymaps *keymaps = vitr_xkb.context_get_user_data(context);
	if (keymaps->cause[0])
		return;
	vsnprintf(keymaps->cause, sizeof(keymaps->cause), format, list);
	keymaps->cause[strcspn(keymaps->cause, "\n")] = '\0';
}

static bool open_context(vitr_keymaps *keymaps)
{
	if (keymaps->context)
		return true;
	vitr_error trouble;
	if (!vitr_xkb_load(&trouble)) {
		vitr_error_prefix(&trouble, "keys are ignored");
		if (!keymaps->told_of_library)
			keymaps->warn(keymaps->warn_user, trouble.message);
		keymaps->told_of_library = true;
		return false;
	}
	/* The paths come after the log handler, since a missing one is logged. */
	keymaps->context = vitr_xkb.context_new(XKB_CONTEXT_NO_DEFAULT_INCLUDES);
	if (!keymaps->context)
		return false;
	vitr_xkb.context_set_user_data(keymaps->context, keymaps);
	vitr_xkb.context_set_log_fn(keymaps->context, keep_cause);
	vitr_xkb.context_include_path_append_default(keymaps->context);
	return true;
}

/* From a line of shell, such as XKBLAYOUT="gb". */
static void take_value(const char *line, const char *prefix, char value[VALUE_BYTES])
{
	line += strspn(line, " \t");
	if (strncmp(line, prefix, strlen(prefix)) != 0)
		return;
	line += strlen(prefix);
	line += strspn(line, "\"'");
	snprintf(value, VALUE_BYTES, "%.*s", (int)strcspn(line, "\"' \t\r\n"), line);
}

static void read_system_names(const char *path, system_names *names)
{
	FILE *file = fopen(path, "re");
	if (!file)
		return;
	for (char line[256]; fgets(line, sizeof(line), file);) {
		take_value(line, "XKBMODEL=", names->model);
		take_value(line, "XKBLAYOUT=", names->layout);
		take_value(line, "XKBVARIANT=", names->variant);
		take_value(line, "XKBOPTIONS=", names->options);
	}
	fclose(file);
}

static struct xkb_keymap *compile(vitr_keymaps *keymaps, const char *layout)
{
	/* xkbcommon fills in empty names from XKB_DEFAULT_LAYOUT and its kin. */
	system_names system = { 0 };
	if (!layout && !getenv("XKB_DEFAULT_LAYOUT"))
		read_system_names(keymaps->system_path, &system);
	struct xkb_rule_names names = { .model = system.model,
					.layout = layout ? layout : system.layout,
					.variant = system.variant,
					.options = system.options[0] ? system.options : NULL };
	keymaps->cause[0] = '\0';
	struct xkb_keymap *map = vitr_xkb.keymap_new_from_names(keymaps->context, &names, 0);
	if (map)
		return map;

	map = vitr_xkb.keymap_new_from_names(
		keymaps->context, &(struct xkb_rule_names){ "evdev", "pc105", "us", "", "" }, 0);
	vitr_error trouble;
	vitr_error_set(&trouble, VITR_ERROR_INPUT, "keyboard layout '%s': %s; %s", names.layout,
		       keymaps->cause, map ? "using 'us'" : "keys are ignored (install xkb-data)");
	keymaps->warn(keymaps->warn_user, trouble.message);
	return map;
}

struct xkb_keymap *vitr_keymaps_get(vitr_keymaps *keymaps, const char *layout)
{
	for (const vitr_keymap *known = keymaps->compiled; known; known = known->next)
		if (known->layout == layout)
			return known->map;
	vitr_keymap *added = open_context(keymaps) ? vitr_alloc(1, sizeof(*added), NULL) : NULL;
	if (!added)
		return NULL;
	*added = (vitr_keymap){ keymaps->compiled, layout, compile(keymaps, layout) };
	keymaps->compiled = added;
	return added->map;
}

struct xkb_compose_table *vitr_keymaps_compose(vitr_keymaps *keymaps)
{
	if (keymaps->compose_tried)
		return keymaps->compose;
	keymaps->compose_tried = true;
	/* A service often has no locale, or one that is not UTF-8. This table serves nearly all. */
	const char *locales[] = { getenv("LC_ALL"), getenv("LC_CTYPE"), getenv("LANG"),
				  "en_US.UTF-8" };
	for (size_t i = 0; i < VITR_COUNT(locales) && !keymaps->compose; i++)
		if (locales[i] && strstr(locales[i], ".UTF-8"))
			keymaps->compose = vitr_xkb.compose_table_new_from_locale(keymaps->context,
										  locales[i], 0);
	if (!keymaps->compose)
		keymaps->warn(keymaps->warn_user,
			      "keyboard: no compose table, so no dead keys (install libx11-data)");
	return keymaps->compose;
}

void vitr_keymaps_release(vitr_keymaps *keymaps)
{
	if (!keymaps->context)
		return;
	while (keymaps->compiled) {
		vitr_keymap *first = keymaps->compiled;
		keymaps->compiled = first->next;
		vitr_xkb.keymap_unref(first->map);
		free(first);
	}
	vitr_xkb.compose_table_unref(keymaps->compose);
	vitr_xkb.context_unref(keymaps->context);
}

/* Zero unless `text` is one character of UTF-8. */
static uint32_t only_character(const char *text)
{
	const unsigned char *bytes = (const unsigned char *)text;
	size_t length = strlen(text), claimed = 0;
	while (claimed < CHAR_BIT && bytes[0] << claimed & 0x80)
		claimed++;
	if (length > 4 || claimed == 1 || length != VITR_MAX(claimed, 1))
		return 0;
	uint32_t code = bytes[0] & 0xffU >> claimed;
	for (size_t i = 1; i < length; i++)
		code = code << 6 | (bytes[i] & 0x3fU);
	return code;
}

bool vitr_key_find(const char *given, vitr_named_key *key, vitr_error *error)
{
	if (!vitr_xkb_load(error))
		return false;
	uint32_t character = only_character(given);
	xkb_keysym_t symbol = character ? vitr_xkb.utf32_to_keysym(character)
					: vitr_xkb.keysym_from_name(given, XKB_KEYSYM_NO_FLAGS);
	*key = (vitr_named_key){ 0 };
	vitr_xkb.keysym_to_utf8(symbol, key->text, sizeof(key->text));
	if ((unsigned char)key->text[0] < ' ' || key->text[0] == '\x7f')
		key->text[0] = '\0';
	if (symbol == XKB_KEY_NoSymbol ||
	    vitr_xkb.keysym_get_name(symbol, key->name, sizeof(key->name)) <= 0)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "is neither an XKB name nor one character");
	return true;
}
