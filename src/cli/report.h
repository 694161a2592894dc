/* What the program says: faults on stderr, results on stdout. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include <jansson.h>
#include <vitrine/support.h>

/* Writes one line to stderr, and returns false so that a caller can fail with it. */
bool vitr_cli_report(const char *format, ...) VITR_PRINTF(1);

/* Until it is called with NULL, nothing is written, and the first report is kept in `first`. */
void vitr_cli_divert_reports(vitr_error *first);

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
