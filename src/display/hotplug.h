/* The kernel's own news of cards and connectors, which needs no udevd. */
#ifndef VITR_DISPLAY_HOTPLUG_H
#define VITR_DISPLAY_HOTPLUG_H

#include "base/loop.h"

typedef struct vitr_uevent {
	char path[64];	    /* such as "/dev/dri/card0"; empty if it is not known */
	uint32_t connector; /* 0 if it may be any */
	bool added;	    /* of the card, and no news of a cable; udev repeats it at boot */
} vitr_uevent;

/* All zero is closed. */
typedef struct vitr_hotplug {
	vitr_loop *loop;
	vitr_watch socket;
	void (*heard)(void *user, const vitr_uevent *event);
	void *user;
} vitr_hotplug;

/* Set `heard` and `user` first. Where a sandbox forbids the socket, it stays closed. */
void vitr_hotplug_open(vitr_hotplug *hotplug, vitr_loop *loop);
void vitr_hotplug_close(vitr_hotplug *hotplug);

/* `message` is lines that each end in a zero. False if it is not about DRM. */
bool vitr_uevent_parse(const char *message, size_t size, vitr_uevent *event);

#endif
