#include "input/keyboard.h"

#include <vitrine/support.h>

#include "input/libraries.h"

#define REPEAT_DELAY_NS (500 * VITR_NS_PER_MS)
#define REPEAT_PERIOD_NS (40 * VITR_NS_PER_MS)

enum { XKB_OFFSET = 8, TEXT_BYTES = 64 };

bool vitr_keyboard_prepare(vitr_keyboard *k)
{
	if (k->state)
		return true;
	struct xkb_keymap *map = vitr_keymaps_get(&k->typing->keymaps, k->layout);
	k->state = map ? vitr_xkb.state_new(map) : NULL;
	if (!k->state)
		return false;
	/* Num Lock starts on: a kiosk's keypad is for digits. */
	xkb_mod_index_t num = vitr_xkb.keymap_mod_get_index(map, XKB_MOD_NAME_NUM);
	if (num != XKB_MOD_INVALID)
		vitr_xkb.state_update_mask(k->state, 0, 0, 1U << num, 0, 0, 0);
	return true;
}

void vitr_keyboard_release(vitr_keyboard *k)
{
	vitr_scan_reset(&k->scan);
	if (!k->state)
		return;
	vitr_xkb.compose_state_unref(k->compose);
	vitr_xkb.state_unref(k->state);
}

static unsigned modifiers(const vitr_keyboard *k)
{
	static const char *const names[] = { XKB_MOD_NAME_SHIFT, XKB_MOD_NAME_CTRL,
					     XKB_MOD_NAME_ALT, XKB_MOD_NAME_LOGO };
	unsigned bits = 0;
	for (unsigned i = 0; i < VITR_COUNT(names); i++)
		if (vitr_xkb.state_mod_name_is_active(k->state, names[i],
						      XKB_STATE_MODS_EFFECTIVE) > 0)
			bits |= 1U << i;
	return bits;
}

unsigned vitr_keyboard_leds(const vitr_keyboard *k)
{
	static const char *const names[] = { XKB_LED_NAME_NUM, XKB_LED_NAME_CAPS,
					     XKB_LED_NAME_SCROLL };
	unsigned bits = 0;
	for (unsigned i = 0; k->state && i < VITR_COUNT(names); i++)
		if (vitr_xkb.state_led_name_is_active(k->state, names[i]) > 0)
			bits |= 1U << i;
	return bits;
}

static xkb_keysym_t symbol_of(const vitr_keyboard *k, unsigned code)
{
	return vitr_xkb.state_key_get_one_sym(k->state, code + XKB_OFFSET);
}

static void send_key(const vitr_keyboard *k, vitr_event_type type, unsigned code, bool repeat,
		     int64_t time_ns)
{
	char name[TEXT_BYTES];
	vitr_xkb.keysym_get_name(symbol_of(k, code), name, sizeof(name));
	vitr_sink_send(
		k->sink, time_ns,
		(vitr_event){
			.type = type, .key = name, .modifiers = modifiers(k), .repeat = repeat });
}

static void send_text(const vitr_keyboard *k, const char *text, bool repeat, int64_t time_ns)
{
	bool shortcut = modifiers(k) & ~(unsigned)VITR_MODIFIER_SHIFT;
	if ((unsigned char)text[0] >= ' ' && text[0] != '\x7f' && !shortcut)
		vitr_sink_send(
			k->sink, time_ns,
			(vitr_event){ .type = VITR_EVENT_TEXT, .text = text, .repeat = repeat });
}

/* The table is large and slow to read, so it waits for a key that starts a sequence. */
static enum xkb_compose_status compose(vitr_keyboard *k, xkb_keysym_t symbol)
{
	bool starts = symbol == XKB_KEY_Multi_key ||
		      (symbol >= XKB_KEY_dead_grave && symbol <= XKB_KEY_dead_longsolidusoverlay);
	if (starts && !k->compose) {
		struct xkb_compose_table *table = vitr_keymaps_compose(&k->typing->keymaps);
		k->compose = table ? vitr_xkb.compose_state_new(table, 0) : NULL;
	}
	if (!k->compose ||
	    vitr_xkb.compose_state_feed(k->compose, symbol) == XKB_COMPOSE_FEED_IGNORED)
		return XKB_COMPOSE_NOTHING;
	return vitr_xkb.compose_state_get_status(k->compose);
}

static bool is_modifier(xkb_keysym_t symbol)
{
	return (symbol >= XKB_KEY_Shift_L && symbol <= XKB_KEY_Hyper_R) ||
	       (symbol >= XKB_KEY_ISO_Lock && symbol <= XKB_KEY_ISO_Last_Group_Lock);
}

static bool is_quit(const vitr_keyboard *k, unsigned code, const char *text)
{
	if (k->typing->locked)
		return false;
	/* Where the layout has no Latin letters, the place of the key stands in. */
	bool latin = symbol_of(k, code) <= XKB_KEY_ydiaeresis;
	if (modifiers(k) == VITR_MODIFIER_CTRL)
		return strcmp(text, "\x03") == 0 || (!latin && code == KEY_C);
	return k->typing->escape_quits &&
	       (strcmp(text, "\x1b") == 0 || strcmp(text, "q") == 0 || strcmp(text, "Q") == 0);
}

static void press(vitr_keyboard *k, unsigned code, int64_t time_ns)
{
	xkb_keysym_t symbol = symbol_of(k, code);
	if (symbol >= XKB_KEY_XF86Switch_VT_1 && symbol <= XKB_KEY_XF86Switch_VT_12 &&
	    !k->typing->locked)
		k->typing->switch_console(k->typing->user,
					  (int)(symbol - XKB_KEY_XF86Switch_VT_1) + 1);
	send_key(k, VITR_EVENT_KEY_DOWN, code, false, time_ns);
	if (is_modifier(symbol))
		return;

	char text[TEXT_BYTES] = "";
	enum xkb_compose_status status = compose(k, symbol);
	if (status == XKB_COMPOSE_COMPOSED)
		vitr_xkb.compose_state_get_utf8(k->compose, text, sizeof(text));
	else if (status == XKB_COMPOSE_NOTHING)
		vitr_xkb.state_key_get_utf8(k->state, code + XKB_OFFSET, text, sizeof(text));
	send_text(k, text, false, time_ns);

	bool repeats =
		status == XKB_COMPOSE_NOTHING &&
		vitr_xkb.keymap_key_repeats(vitr_xkb.state_get_keymap(k->state), code + XKB_OFFSET);
	k->repeat_code = repeats ? code : 0;
	k->repeat_ns = time_ns + REPEAT_DELAY_NS;
	/* A quit key counts only on its own: a barcode may hold a q, or end in Ctrl+C. */
	k->quit_code = k->scan.keys == 0 && is_quit(k, code, text) ? code : 0;
	vitr_scan_add(&k->scan, text);
	k->burst_end_ns = time_ns + k->typing->scan_gap_ns;
}

static void lift(vitr_keyboard *k, unsigned code, int64_t time_ns)
{
	send_key(k, VITR_EVENT_KEY_UP, code, false, time_ns);
	if (code == k->repeat_code)
		k->repeat_code = 0;
}

static void change_key(vitr_keyboard *k, unsigned code, bool down, int64_t time_ns)
{
	k->held[code] = down;
	(down ? press : lift)(k, code, time_ns);
	vitr_xkb.state_update_key(k->state, code + XKB_OFFSET, down ? XKB_KEY_DOWN : XKB_KEY_UP);
}

/* Ends the burst if it is over. Quitting waits for the key to lift, so that the shell gets none. */
static void settle(vitr_keyboard *k, int64_t time_ns)
{
	if (k->scan.keys > 0 && time_ns >= k->burst_end_ns &&
	    !vitr_scan_finish(&k->scan, k->sink, k->burst_end_ns)) {
		vitr_error trouble;
		vitr_error_set(&trouble, VITR_ERROR_INPUT,
			       "%s: a barcode was dropped: over %d bytes, or out of memory",
			       k->sink->device, VITR_SCAN_MAX_BYTES);
		k->typing->keymaps.warn(k->typing->keymaps.warn_user, trouble.message);
	}
	if (k->quit_code && k->scan.keys == 0 && !k->held[k->quit_code]) {
		k->quit_code = 0;
		vitr_sink_send(k->sink, time_ns, (vitr_event){ .type = VITR_EVENT_QUIT });
	}
}

void vitr_keyboard_key(vitr_keyboard *k, unsigned code, bool down, int64_t time_ns)
{
	if (code == 0 || code >= KEY_CNT || k->held[code] == down || !vitr_keyboard_prepare(k))
		return;
	settle(k, time_ns);
	change_key(k, code, down, time_ns);
	settle(k, time_ns);
}

void vitr_keyboard_cancel(vitr_keyboard *k, int64_t time_ns)
{
	settle(k, time_ns);
	vitr_scan_reset(&k->scan);
	k->quit_code = 0;
	for (unsigned code = 0; code < KEY_CNT; code++)
		if (k->held[code])
			change_key(k, code, false, time_ns);
	if (k->compose)
		vitr_xkb.compose_state_reset(k->compose);
}

int64_t vitr_keyboard_deadline(const vitr_keyboard *k)
{
	int64_t repeat_ns = k->repeat_code ? k->repeat_ns : VITR_NEVER;
	return k->scan.keys > 0 ? VITR_MIN(repeat_ns, k->burst_end_ns) : repeat_ns;
}

void vitr_keyboard_advance(vitr_keyboard *k, int64_t time_ns)
{
	settle(k, time_ns);
	if (!k->repeat_code || time_ns < k->repeat_ns)
		return;
	/* A busy application gets one repeat, and not all that it missed. */
	k->repeat_ns += REPEAT_PERIOD_NS;
	if (k->repeat_ns <= time_ns)
		k->repeat_ns = time_ns + REPEAT_PERIOD_NS;
	char text[TEXT_BYTES];
	vitr_xkb.state_key_get_utf8(k->state, k->repeat_code + XKB_OFFSET, text, sizeof(text));
	send_key(k, VITR_EVENT_KEY_DOWN, k->repeat_code, true, time_ns);
	send_text(k, text, true, time_ns);
}
