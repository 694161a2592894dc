/*
 * Modules are optional parts whose libraries are too heavy to link, and can neither fail softly
 * nor be interrupted. Each is a small program in the folder "vitrine" beside libvitrine, and runs
 * in a child process for one job.
 */
#ifndef VITR_BASE_MODULE_H
#define VITR_BASE_MODULE_H

#include <limits.h>
#include <stdatomic.h>
#include <sys/types.h>
#include <vitrine/error.h>

typedef struct vitr_module_desc {
	const char *name;
	const char *const *arguments; /* its name first, NULL last */
	int input;		      /* becomes its standard input */
	int timeout_s;
	const atomic_bool *cancelled; /* may be NULL */
} vitr_module_desc;

typedef struct vitr_module {
	pid_t pid;
	int output;
	int64_t deadline_ns;
	const atomic_bool *cancelled;
} vitr_module;

typedef enum vitr_module_status {
	VITR_MODULE_OK,
	VITR_MODULE_ENDED,
	VITR_MODULE_STOPPED, /* out of time, or cancelled */
} vitr_module_status;

/* Looks beside the library, wherever that is installed, or in the tree where it was built. */
bool vitr_module_find(const char *name, char path[PATH_MAX], vitr_error *error);

/* After success, call vitr_module_end(). */
bool vitr_module_start(vitr_module *module, const vitr_module_desc *desc, vitr_error *error);

/* Waits for `size` bytes of its standard output. */
vitr_module_status vitr_module_read(vitr_module *module, void *data, size_t size);

/* Kills it if it is still running. */
void vitr_module_end(vitr_module *module);

#endif
