/*
 * A device made with uinput, for use in the guest. Usage: input-device touch|keyboard|mouse NAME
 * It reads one order a line, and is unplugged at "end" or the end of its input.
 *   down SLOT X Y, move SLOT X Y, up SLOT   a finger, in the pixels of a 640x480 panel
 *   key CODE 0|1                            a key or a button
 *   slide DX DY, wheel CLICKS               a mouse
 *   scan DIGITS                             that many digits, 1234567890123..., at 500 a second
 */
#include <fcntl.h>
#include <linux/uinput.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { WIDTH = 640, HEIGHT = 480, SLOTS = 10, UNITS_A_MM = 4 };

static int device;

static void emit(int type, int code, int value)
{
	struct input_event event = { .type = (__u16)type, .code = (__u16)code, .value = value };
	if (write(device, &event, sizeof(event)) < 0) {
		perror("input-device");
		exit(1);
	}
}

static void report(int type, int code, int value)
{
	emit(type, code, value);
	emit(EV_SYN, SYN_REPORT, 0);
}

static void describe_panel(void)
{
	static const struct uinput_abs_setup axes[] = {
		{ ABS_X, { .maximum = WIDTH - 1, .resolution = UNITS_A_MM } },
		{ ABS_Y, { .maximum = HEIGHT - 1, .resolution = UNITS_A_MM } },
		{ ABS_MT_POSITION_X, { .maximum = WIDTH - 1, .resolution = UNITS_A_MM } },
		{ ABS_MT_POSITION_Y, { .maximum = HEIGHT - 1, .resolution = UNITS_A_MM } },
		{ ABS_MT_SLOT, { .maximum = SLOTS - 1 } },
		{ ABS_MT_TRACKING_ID, { .maximum = 65535 } },
	};
	ioctl(device, UI_SET_PROPBIT, INPUT_PROP_DIRECT);
	ioctl(device, UI_SET_EVBIT, EV_ABS);
	ioctl(device, UI_SET_KEYBIT, BTN_TOUCH);
	for (size_t i = 0; i < sizeof(axes) / sizeof(*axes); i++)
		ioctl(device, UI_ABS_SETUP, &axes[i]);
}

static void describe_keyboard(void)
{
	ioctl(device, UI_SET_EVBIT, EV_REP);
	for (int key = KEY_ESC; key <= KEY_DELETE; key++)
		ioctl(device, UI_SET_KEYBIT, key);
}

static void describe_mouse(void)
{
	ioctl(device, UI_SET_EVBIT, EV_REL);
	ioctl(device, UI_SET_RELBIT, REL_X);
	ioctl(device, UI_SET_RELBIT, REL_Y);
	ioctl(device, UI_SET_RELBIT, REL_WHEEL);
	ioctl(device, UI_SET_KEYBIT, BTN_LEFT);
}

static bool create(const char *kind, const char *name)
{
	device = open("/dev/uinput", O_WRONLY);
	ioctl(device, UI_SET_EVBIT, EV_KEY);
	if (strcmp(kind, "touch") == 0)
		describe_panel();
	else if (strcmp(kind, "mouse") == 0)
		describe_mouse();
	else
		describe_keyboard();
	struct uinput_setup setup = { .id.bustype = BUS_VIRTUAL };
	snprintf(setup.name, sizeof(setup.name), "%s", name);
	return ioctl(device, UI_DEV_SETUP, &setup) == 0 && ioctl(device, UI_DEV_CREATE) == 0;
}

static void touch(char verb, int slot, int x, int y)
{
	static unsigned held;
	static int next_id;
	emit(EV_ABS, ABS_MT_SLOT, slot);
	if (verb != 'm')
		emit(EV_ABS, ABS_MT_TRACKING_ID, verb == 'u' ? -1 : next_id++);
	if (verb != 'u') {
		emit(EV_ABS, ABS_MT_POSITION_X, x);
		emit(EV_ABS, ABS_MT_POSITION_Y, y);
	}
	held = verb == 'u' ? held & ~(1U << slot) : held | 1U << slot;
	report(EV_KEY, BTN_TOUCH, held != 0);
}

static void scan(int digits)
{
	for (int i = 0; i < digits; i++) {
		report(EV_KEY, KEY_1 + i % 10, 1);
		report(EV_KEY, KEY_1 + i % 10, 0);
		usleep(2000);
	}
}

static bool obey(char *line)
{
	char *rest = line + strcspn(line, " \n");
	*rest++ = '\0';
	int n[3];
	for (int i = 0; i < 3; i++)
		n[i] = (int)strtol(rest, &rest, 10);
	if (!strcmp(line, "down") || !strcmp(line, "move") || !strcmp(line, "up")) {
		touch(line[0], n[0], n[1], n[2]);
	} else if (!strcmp(line, "key")) {
		report(EV_KEY, n[0], n[1]);
	} else if (!strcmp(line, "slide")) {
		emit(EV_REL, REL_X, n[0]);
		report(EV_REL, REL_Y, n[1]);
	} else if (!strcmp(line, "wheel")) {
		report(EV_REL, REL_WHEEL, n[0]);
	} else if (!strcmp(line, "scan")) {
		scan(n[0]);
	} else {
		return false;
	}
	return true;
}

int main(int argc, char **argv)
{
	if (argc != 3 || !create(argv[1], argv[2])) {
		perror("input-device KIND NAME");
		return 1;
	}
	char line[80] = "";
	while (fgets(line, sizeof(line) - 1, stdin) && obey(line))
		;
	return 0;
}
