/* What a fleet may tell a screen to do. No command can run a program or name a file. */
#ifndef REMOTE_COMMAND_H
#define REMOTE_COMMAND_H

#include "screen/kiosk.h"

/* `argument` is UTF-8, and may be empty. "reload" only sets the flag, so that it can be paced. */
bool vitr_command_obey(vitr_kiosk *kiosk, const char *keyword, const char *argument, bool *reload,
		       vitr_error *error);

#endif
