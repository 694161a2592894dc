#include "input/grab.h"

#include <limits.h>
#include <linux/input.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { WORD_BITS = sizeof(unsigned long) * CHAR_BIT };

typedef struct key_set {
	unsigned long words[KEY_CNT / WORD_BITS];
} key_set;

static bool has_key(const key_set *set, unsigned key)
{
	return set->words[key / WORD_BITS] >> (key % WORD_BITS) & 1;
}

static key_set keys_of(int fd)
{
	key_set keys = { 0 };
	ioctl(fd, EVIOCGBIT(EV_KEY, sizeof(keys)), &keys);
	return keys;
}

bool vitr_evdev_types(int fd)
{
	key_set keys = keys_of(fd);
	for (unsigned key = KEY_ESC; key <= KEY_DELETE; key++)
		if (has_key(&keys, key))
			return true;
	return false;
}

static bool inject(int fd, unsigned key, bool down)
{
	const struct input_event report[] = {
		{ .type = EV_KEY, .code = (unsigned short)key, .value = down },
		{ .type = EV_SYN, .code = SYN_REPORT },
	};
	return write(fd, report, sizeof(report)) > 0;
}

/* Tells the kernel that each held key is up, which also stops it repeating them. */
static void lift_keys(int fd)
{
	key_set held = { 0 };
	ioctl(fd, EVIOCGKEY(sizeof(held)), &held);
	for (unsigned key = KEY_ESC; key < BTN_MISC; key++)
		if (has_key(&held, key))
			inject(fd, key, false);
}

static void let_go(int fd)
{
	/* A key that is still held would repeat into the shell. */
	lift_keys(fd);
	ioctl(fd, EVIOCGRAB, 0UL);
}

bool vitr_evdev_grab(int fd)
{
	/* The console saw these go down, and would think Ctrl and Alt held for ever. */
	lift_keys(fd);
	return ioctl(fd, EVIOCGRAB, 1UL) == 0;
}

bool vitr_evdev_switch_console(int fd, int number)
{
	unsigned key = (unsigned)(number <= 10 ? KEY_F1 + number - 1 : KEY_F11 + number - 11);
	key_set keys = keys_of(fd);
	if (!has_key(&keys, KEY_LEFTALT) || !has_key(&keys, key))
		return false;
	let_go(fd);
	/* Not lift_keys(): asking what is held would drop the lifts that libinput has yet to read.
	 */
	bool typed = inject(fd, KEY_LEFTALT, true) && inject(fd, key, true) &&
		     inject(fd, key, false) && inject(fd, KEY_LEFTALT, false);
	return ioctl(fd, EVIOCGRAB, 1UL) == 0 && typed;
}

void vitr_evdev_close(int fd)
{
	/* Closing is not enough: a child between fork() and exec() would keep the grab. */
	let_go(fd);
	close(fd);
}
