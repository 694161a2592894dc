/* What the quick sweep and the whole one share. */
#ifndef TESTS_FAULTS_SWEEPS_SWEEP_H
#define TESTS_FAULTS_SWEEPS_SWEEP_H

#include "faults/sweeps/sites.h"
#include "support/suite.h"

Suite *sweep_suite(const char *name);
/* Its tests run in a folder of samples, with a broker and a web server of their own. */
TCase *add_sweep_case(Suite *suite, const char *name);

/* Fails the test if any fault was handled badly. Returns how many struck. */
unsigned sweep(const char *name, void (*run)(const void *user), const void *user);

bool names_a_shortage(const char *message);

/* stories.c. VITRINE_STORY picks one by its name. */
void start_servers(void);
unsigned sweep_stories(fault_kind kind, int depth, int needed_traits);

/* history.c */
unsigned sweep_history(fault_kind kind, int depth);

#endif
