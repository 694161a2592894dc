/* Every option: who takes it, its help, and how its value is read. */
#ifndef CLI_OPTION_TABLE_H
#define CLI_OPTION_TABLE_H

#include "options.h"

enum { MAX_OPTION_ROWS = 64 };

typedef struct option_row {
	unsigned groups;
	char letter;
	const char *name;
	bool (*set)(options *o, const char *text);
	const char *value; /* as --help shows it; NULL for a switch */
	const char *help;
	const char *expected; /* ends the sentence "TEXT is not ..." */
} option_row;

/* Ends with a row that has no name. */
extern const option_row vitr_cli_option_rows[];

#endif
