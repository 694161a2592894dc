/* A screen that runs and is laid out, but is never drawn. It starts no source and no command. */
#ifndef TESTS_FUZZ_STAGE_H
#define TESTS_FUZZ_STAGE_H

#include "screen/kiosk.h"

/* Headless, and kept from one input to the next. */
vitr_renderer *stage_renderer(void);

/* NULL if the file is refused. Each of `sets` is NAME=JSON, and NULL ends them. */
vitr_kiosk *stage_open(const char *path, const char *const *sets);

void stage_pose(vitr_kiosk *kiosk, double seconds);

/* Requires a message that says something. */
void stage_hear(void *user, const char *message);

#endif
