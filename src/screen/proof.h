/* Reading a screen file and all that it names for faults. It needs no GPU, and suits any thread. */
#ifndef SCREEN_PROOF_H
#define SCREEN_PROOF_H

#include "screen/spec/spec.h"

/* Fill in the first three, and start the rest at zero. It owns all that it points to. */
typedef struct vitr_proof {
	char *path;
	json_t *pictures; /* a set of saved files that may be no more than pictures, or NULL */
	json_t *trusted;  /* a set of models that are known to load */

	bool only_pictures; /* they are, and sound ones; nothing else was read */
	vitr_document *document;
	vitr_error error; /* why there is no document, or the first fault in a model of it */
} vitr_proof;

/* NULL if there is no document at all, or if any of it was lost for lack of memory. */
vitr_document *vitr_proof_load(const char *path, vitr_error *error);

void vitr_proof_read(vitr_proof *proof);
void vitr_proof_destroy(vitr_proof *proof); /* accepts NULL */

/* Reports every fault of a document. False if there is any. */
bool vitr_proof_report(const vitr_document *document, vitr_report_fn *fault, void *user);

#endif
