#include "display/console.h"

#include <fcntl.h>
#include <limits.h>
#include <linux/major.h>
#include <linux/vt.h>
#include <sys/ioctl.h>
#include <sys/sysmacros.h>
#include <unistd.h>
#include <vitrine/support.h>

/* Reading also arms the file for its next change. */
static int read_active(int fd)
{
	char name[16] = "";
	return pread(fd, name, sizeof(name) - 1, 0) > 3 ? (int)strtol(name + 3, NULL, 10) : 0;
}

static void on_change(void *user)
{
	vitr_console *console = user;
	console->active = read_active(console->file.fd);
	console->switched(console->user);
}

void vitr_console_open(vitr_console *console, vitr_loop *loop)
{
	int fd = console->loop ? -1 : open("/sys/class/tty/tty0/active", O_RDONLY | O_CLOEXEC);
	if (fd < 0)
		return;
	console->file = (vitr_watch){ fd, .urgent = true, .ready = on_change, .user = console };
	console->active = read_active(fd);
	if (vitr_loop_add(loop, &console->file, NULL))
		console->loop = loop;
	else
		close(fd);
}

void vitr_console_close(vitr_console *console)
{
	if (!console->loop)
		return;
	vitr_loop_remove(console->loop, &console->file);
	close(console->file.fd);
	console->loop = NULL;
}

int vitr_console_find_hidden_home(void)
{
	int fd = open("/dev/tty", O_WRONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
	if (fd < 0)
		return 0;
	unsigned device;
	struct vt_stat state;
	bool on_vt = ioctl(fd, TIOCGDEV, &device) == 0 && major(device) == TTY_MAJOR &&
		     ioctl(fd, VT_GETSTATE, &state) == 0;
	close(fd);
	bool hidden = on_vt && state.v_active != minor(device) &&
		      state.v_active < CHAR_BIT * sizeof(state.v_state) &&
		      state.v_state >> state.v_active & 1;
	return hidden ? (int)minor(device) : 0;
}

bool vitr_console_switch(int number, vitr_error *error)
{
	/* Any user may switch by way of their controlling VT; only root by way of another. */
	static const char *const paths[] = { "/dev/tty", "/dev/tty0" };
	for (size_t i = 0; i < VITR_COUNT(paths); i++) {
		int fd = open(paths[i], O_WRONLY | O_CLOEXEC | O_NOCTTY);
		if (fd < 0)
			continue;
		bool switched = ioctl(fd, VT_ACTIVATE, number) == 0;
		close(fd);
		if (switched)
			return true;
	}
	return vitr_fail(error, VITR_ERROR_SYSTEM,
			 "cannot switch to console %d: that needs a start from a console, or root",
			 number);
}
