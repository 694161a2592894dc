/* A list of choices, short enough for an error message. */
#ifndef VITR_DISPLAY_NAMES_H
#define VITR_DISPLAY_NAMES_H

#include <vitrine/support.h>

/* Starts as all zero. */
typedef struct vitr_names {
	char text[360]; /* "a, b, c"; ends in "..." if some did not fit */
	bool full;
} vitr_names;

/* Does nothing if the name is there already. */
void vitr_names_add(vitr_names *names, const char *format, ...) VITR_PRINTF(2);

#endif
