/*
 * What is wrong with one file. Readers note a fault and go on with a default, so one code path
 * serves a load, which stops at the first, and a check, which lists them all.
 */
#ifndef VITR_ASSET_FAULTS_H
#define VITR_ASSET_FAULTS_H

#include <vitrine/support.h>

#include "asset/lookup.h"

typedef struct vitr_faults {
	const char *path;
	vitr_report_fn *fault, *warn; /* without `fault`, the first fault stops the reading */
	void *user;

	size_t count; /* compare it before and after a step to learn whether that step failed */
	bool stopped; /* loops end early, and nothing more is reported */
	vitr_error first;
	size_t faults_listed, warnings_listed;
	vitr_lookup listed;
} vitr_faults;

/* Each puts the path in front, and passes a message on only once. Lack of memory stops all. */
void vitr_faults_add(vitr_faults *faults, const vitr_error *error);
void vitr_faults_add_at_line(vitr_faults *faults, int line, int column, const char *cause);
void vitr_faults_warn(vitr_faults *faults, const char *message);
void vitr_faults_out_of_memory(vitr_faults *faults);

void vitr_faults_release(vitr_faults *faults);

#endif
