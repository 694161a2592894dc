#include "asset/faults.h"

#include <string.h>

enum { MAX_FAULTS = 100, MAX_WARNINGS = 20 };

/* Messages quote the file, which must not be able to drive a terminal or forge a log line. */
static void hide_controls(char *text)
{
	for (; *text; text++)
		if ((unsigned char)*text < ' ' || *text == 0x7f)
			*text = '?';
}

/* If memory is short, a message may be repeated. */
static bool is_new(vitr_faults *faults, const char *message)
{
	if (vitr_lookup_find(&faults->listed, message, strlen(message)) != VITR_NONE)
		return false;
	vitr_lookup_add(&faults->listed, message, strlen(message), 0);
	return true;
}

static void add_located(vitr_faults *faults, vitr_error *error)
{
	hide_controls(error->message);
	if (faults->count++ == 0)
		faults->first = *error;
	if (faults->stopped)
		return;
	faults->stopped = !faults->fault || error->code == VITR_ERROR_MEMORY;
	if (!faults->fault || !is_new(faults, error->message))
		return;
	if (faults->faults_listed++ == MAX_FAULTS) {
		faults->stopped = true;
		vitr_error_set(error, error->code, "there are more faults than these %d",
			       MAX_FAULTS);
		vitr_error_prefix(error, "%s", faults->path);
	}
	faults->fault(faults->user, error->message);
}

void vitr_faults_add(vitr_faults *faults, const vitr_error *error)
{
	vitr_error located = *error;
	vitr_error_prefix(&located, "%s", faults->path);
	add_located(faults, &located);
}

void vitr_faults_add_at_line(vitr_faults *faults, int line, int column, const char *cause)
{
	vitr_error error;
	vitr_error_set(&error, VITR_ERROR_INPUT, "%s", cause);
	vitr_error_prefix(&error, "%s:%d:%d", faults->path, line, column);
	add_located(faults, &error);
}

void vitr_faults_out_of_memory(vitr_faults *faults)
{
	vitr_faults_add(faults, &(vitr_error){ VITR_ERROR_MEMORY, "out of memory" });
}

void vitr_faults_warn(vitr_faults *faults, const char *message)
{
	if (!faults->warn || faults->stopped || faults->warnings_listed > MAX_WARNINGS ||
	    !is_new(faults, message))
		return;
	vitr_error warning;
	bool last = faults->warnings_listed++ == MAX_WARNINGS;
	vitr_error_set(&warning, VITR_OK, "%s", last ? "further warnings are left out" : message);
	vitr_error_prefix(&warning, "%s", faults->path);
	hide_controls(warning.message);
	faults->warn(faults->user, warning.message);
}

void vitr_faults_release(vitr_faults *faults)
{
	vitr_lookup_release(&faults->listed);
}
