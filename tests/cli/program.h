/* Runs the vitrine program that was built, and reads what it writes. */
#ifndef TESTS_CLI_PROGRAM_H
#define TESTS_CLI_PROGRAM_H

#include <stdint.h>

#include "support/suite.h"

typedef struct outcome {
	int status;
	char out[16384], err[16384];
} outcome;

/*
 * A checked fixture. It moves to a new folder that holds square.gltf: an unlit red square from -1
 * to 1 in x and y, with a camera named "Side" at (1, 0, 4) that looks along -z and sees 90 degrees.
 */
void enter_new_folder(void);

/* `arguments` are shell words. The result lasts until the next call. */
const outcome *run_vitrine(const char *arguments);

/* The same, but the test fails unless the program succeeds with nothing on stderr. */
const outcome *run_vitrine_cleanly(const char *arguments);

void write_text(const char *path, const char *text);

/* The exit status of a shell command. */
int run_shell(const char *command);

#endif
