/* What the kernel tells unasked: uevents, and which console is in front. */
#include <linux/netlink.h>
#include <stdio.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#include "faults/fake/kernel.h"

static int listener = -1, sender = -1, console = -1, active_console = 1;

void send_uevent(int number, const char *action)
{
	char text[256];
	int size = snprintf(
		text, sizeof(text),
		"%s@/devices/gpu/drm/card%d|ACTION=%s|SUBSYSTEM=drm|%sDEVNAME=dri/card%d|", action,
		number, action, strcmp(action, "change") ? "" : "HOTPLUG=1|", number);
	for (int i = 0; i < size; i++)
		text[i] = text[i] == '|' ? '\0' : text[i];
	if (sender >= 0)
		ck_assert_int_eq(send(sender, text, (size_t)size, 0), size);
}

int console_open(void)
{
	return console = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
}

void fake_switch_console(int number)
{
	active_console = number;
	eventfd_write(console, 1);
}

void notices_forget(int fd)
{
	if (fd == console)
		console = -1;
	if (fd == listener) {
		syscall(SYS_close, sender);
		listener = sender = -1;
	}
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's are reserved */
int socket(int domain, int type, int protocol)
{
	int ends[2];
	ck_assert(domain == AF_NETLINK && protocol == NETLINK_KOBJECT_UEVENT && listener < 0);
	ck_assert_int_eq(socketpair(AF_UNIX, type, 0, ends), 0);
	sender = ends[1];
	return listener = ends[0];
}

int bind(int fd, __CONST_SOCKADDR_ARG address, socklen_t size)
{
	(void)address, (void)size;
	ck_assert_int_eq(fd, listener);
	return 0;
}

/* An eventfd cannot raise POLLPRI, as a sysfs file does. */
int epoll_ctl(int loop, int operation, int fd, struct epoll_event *event)
{
	if (fd == console && event && event->events == EPOLLPRI)
		event->events = EPOLLIN;
	return (int)syscall(SYS_epoll_ctl, loop, operation, fd, event);
}

ssize_t pread(int fd, void *to, size_t size, off_t offset)
{
	if (fd != console)
		return preadv(fd, &(struct iovec){ to, size }, 1, offset);
	eventfd_read(fd, &(eventfd_t){ 0 });
	return snprintf(to, size, "tty%d\n", active_console);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
