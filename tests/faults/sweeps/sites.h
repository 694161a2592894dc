/*
 * Picks where a fault strikes: at the first call whose stack has not had one yet. So a sweep costs
 * one run for each place in the code, and not for each call.
 */
#ifndef TESTS_FAULTS_SWEEPS_SITES_H
#define TESTS_FAULTS_SWEEPS_SITES_H

#include <stdbool.h>
#include <stdint.h>

typedef enum fault_kind {
	NO_FAULT,
	NO_MEMORY,
	NO_GPU_MEMORY,
	FILE_CUT,     /* to half, between being opened and being read */
	FILE_SWAPPED, /* for rubbish, at that moment */
	DISK_FULL,    /* halfway through a write, until free_the_disk() */
	KILLED,	      /* halfway through a write */
} fault_kind;

/* Call it once, before any fork: all children share the record of places. */
void sites_open(void);

/* One fault may then strike, on any thread. `depth` frames of ours tell one place from another. */
void sites_arm(fault_kind kind, int depth);
void sites_disarm(void);
bool sites_have_struck(void); /* since they were armed */
/* Spares this thread, for the test's own work. */
void sites_spare(bool spared);

/* For stand-ins. `caller` is the return address, and `salt` tells calls from one place apart. */
bool site_is_armed(fault_kind kind);
bool site_strikes(fault_kind kind, const void *caller, uint64_t salt);

/*
 * Calls `run` in a child, and again in another after a crash, until it returns. `run` calls
 * `sites_condemn` for each fault that is handled badly. Returns how many struck, and counts those.
 */
unsigned sites_sweep(void (*run)(const void *user), const void *user, unsigned *condemned);
/* Prints the verdict, and the stack in the form that addr2line takes. */
void sites_condemn(const char *verdict, const char *detail);

/* stand_ins.c: puts a cut or swapped file back. NULL if there is none; else its name. */
const char *mend_spoilt_file(void);
/* Also starts the count of writes again, by which they are told apart. */
void free_the_disk(void);

#endif
