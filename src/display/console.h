/* Which virtual terminal is in front. Watching it needs no signal, and no access to a VT. */
#ifndef VITR_DISPLAY_CONSOLE_H
#define VITR_DISPLAY_CONSOLE_H

#include "base/loop.h"

/* All zero is closed. */
typedef struct vitr_console {
	vitr_loop *loop;
	vitr_watch file;
	int active; /* from 1; 0 on a kernel with no VTs */
	vitr_callback *switched;
	void *user;
} vitr_console;

/* Set `switched` and `user` first. With no VTs it stays closed. */
void vitr_console_open(vitr_console *console, vitr_loop *loop);
void vitr_console_close(vitr_console *console);

/* The VT that the process was started on, if another that is in use is in front of it; else 0. */
int vitr_console_find_hidden_home(void);

bool vitr_console_switch(int number, vitr_error *error);

#endif
