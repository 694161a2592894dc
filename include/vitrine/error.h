/* How calls fail. The library never prints, exits or installs a signal handler. */
#ifndef VITRINE_ERROR_H
#define VITRINE_ERROR_H

#include <vitrine/api.h>

typedef enum vitr_code {
	VITR_OK,
	VITR_ERROR_INPUT,      /* a file or an argument is wrong, or past a limit */
	VITR_ERROR_MEMORY,     /* main or GPU memory ran out */
	VITR_ERROR_SYSTEM,     /* the kernel or a driver refused */
	VITR_ERROR_NO_DISPLAY, /* there is no screen that this process may use */
} vitr_code;

/* Written only on failure. Pass NULL where the reason is of no interest. */
typedef struct vitr_error {
	vitr_code code;
	char message[512]; /* "place: cause", fit to show to a user */
} vitr_error;

/* Receives one "place: cause" line, valid during the call. */
typedef void vitr_report_fn(void *user, const char *message);

#endif
