/* What the program says: faults on stderr, results on stdout. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include <jansson.h>
#include <vitrine/support.h>

/* Writes one line to stderr, and returns false so that a caller can fail with it. */
bool vitr_cli_report(const char *format, ...) VITR_PRINTF(1);

/* The same for what is no fault. */
void vitr_cli_remark(const char *format, ...) VITR_PRINTF(1);

typedef struct report_trap {
	bool quiet; /* faults are not written */
	vitr_error first;
} report_trap;

/* Keeps this thread's first fault, until it is called with NULL. */
void vitr_cli_trap_reports(report_trap *trap);

/* For the library's callbacks. */
void vitr_cli_report_fault(void *user, const char *message);
void vitr_cli_report_warning(void *user, const char *message);

bool vitr_cli_report_no_memory(void);

/* Prints `value` and frees it. NULL means that there was no memory to build it. */
bool vitr_cli_print_json(json_t *value);

/* One line of a table of results. */
void vitr_cli_print_row(const char *label, const char *format, ...) VITR_PRINTF(2);
void vitr_cli_print_bytes(const char *label, double bytes);

#endif
