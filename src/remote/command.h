/* What a fleet may tell a screen to do. No command can run a program or name a file. */
#ifndef REMOTE_COMMAND_H
#define REMOTE_COMMAND_H

#include "remote/link.h"
#include "screen/kiosk.h"

typedef struct vitr_fleet_command {
	char keyword[32];
	const char *argument; /* within `text`; it may be empty */
	char text[VITR_LINK_MAX_PAYLOAD + 1];
} vitr_fleet_command;

/*
 * The keyword is in `levels`, which follow "/command" in the topic, or else starts the payload,
 * before a space or "=". It is filled in on failure too.
 */
bool vitr_fleet_command_parse(vitr_fleet_command *command, const char *levels,
			      const vitr_message *message, vitr_error *error);

/* "reload" only sets the flag, so that it can be paced. */
bool vitr_fleet_command_obey(vitr_kiosk *kiosk, const vitr_fleet_command *command, bool *reload,
			     vitr_error *error);

#endif
