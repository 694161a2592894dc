/* A user's command. It gets its arguments as they are: no shell sees them. */
#ifndef VITR_DATA_PROCESS_H
#define VITR_DATA_PROCESS_H

#include <jansson.h>
#include <sys/types.h>

#include "data/task.h"

typedef struct vitr_process {
	pid_t pid;
	int output; /* -1 unless it was asked for */
} vitr_process;

/* `folder` may be NULL. After success, call one of the two below. */
bool vitr_process_start(vitr_process *process, json_t *argv, const char *folder, bool want_output,
			vitr_error *error);

/* True if it ends with status 0 by the steady time `due_s`. Else it is killed. */
bool vitr_process_finish(vitr_process *process, const vitr_task *task, double due_s,
			 vitr_error *error);

/* With the children that it started. */
void vitr_process_kill(vitr_process *process);

/* Puts only its first word before a fault: arguments may hold secrets. */
void vitr_process_name(json_t *argv, vitr_error *error);

#endif
