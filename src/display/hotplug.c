#include "display/hotplug.h"

#include <errno.h>
#include <linux/netlink.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>
#include <vitrine/support.h>

enum { KERNEL_GROUP = 1 };

static const char *value_of(const char *line, const char *key)
{
	return strncmp(line, key, strlen(key)) == 0 ? line + strlen(key) : NULL;
}

bool vitr_uevent_parse(const char *message, size_t size, vitr_uevent *event)
{
	*event = (vitr_uevent){ .connector = 0 };
	bool about_drm = false;
	for (const char *line = message; line < message + size; line += strlen(line) + 1) {
		const char *name = value_of(line, "DEVNAME="), *id = value_of(line, "CONNECTOR=");
		about_drm |= strcmp(line, "SUBSYSTEM=drm") == 0;
		event->added |= strcmp(line, "ACTION=add") == 0;
		if (name)
			snprintf(event->path, sizeof(event->path), "/dev/%s", name);
		if (id)
			event->connector = (uint32_t)strtoul(id, NULL, 10);
	}
	return about_drm;
}

static void receive(void *user)
{
	vitr_hotplug *hotplug = user;
	char message[4096];
	ssize_t size = recv(hotplug->socket.fd, message, sizeof(message) - 1, 0);
	bool overflowed = size < 0 && errno == ENOBUFS;
	size = VITR_MAX(size, 0);
	message[size] = '\0';
	vitr_uevent event;
	if (vitr_uevent_parse(message, (size_t)size, &event) || overflowed)
		hotplug->heard(hotplug->user, &event);
}

void vitr_hotplug_open(vitr_hotplug *hotplug, vitr_loop *loop)
{
	if (hotplug->loop)
		return;
	int fd = socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK,
			NETLINK_KOBJECT_UEVENT);
	if (fd < 0)
		return;
	const struct sockaddr_nl address = { .nl_family = AF_NETLINK, .nl_groups = KERNEL_GROUP };
	hotplug->socket = (vitr_watch){ .fd = fd, .ready = receive, .user = hotplug };
	if (bind(fd, (const struct sockaddr *)&address, sizeof(address)) == 0 &&
	    vitr_loop_add(loop, &hotplug->socket, NULL))
		hotplug->loop = loop;
	else
		close(fd);
}

void vitr_hotplug_close(vitr_hotplug *hotplug)
{
	if (!hotplug->loop)
		return;
	vitr_loop_remove(hotplug->loop, &hotplug->socket);
	close(hotplug->socket.fd);
	hotplug->loop = NULL;
}
