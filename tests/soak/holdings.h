/* Counts all that a process could pile up. */
#ifndef TESTS_SOAK_HOLDINGS_H
#define TESTS_SOAK_HOLDINGS_H

enum { HEAP_KIB, RESIDENT_KIB, GPU_KIB, GL_OBJECTS, DESCRIPTORS, THREADS, MAPPINGS, HOLDINGS };

typedef struct holding {
	const char *name;
	long slack; /* by which a later peak may pass an earlier one */
} holding;

extern const holding holdings[HOLDINGS];

/* Raises each peak to what is held now. */
void note_holdings(long peaks[HOLDINGS]);

#endif
