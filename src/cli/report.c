#include "report.h"

#include <ctype.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>

#include "data/shortage.h"

static _Thread_local report_trap *current_trap;

void vitr_cli_trap_reports(report_trap *trap)
{
	current_trap = trap;
}

static __attribute__((format(printf, 2, 0))) void say(report_trap *trap, const char *format,
						      va_list arguments)
{
	char line[PATH_MAX + 1024];
	vsnprintf(line, sizeof(line), format, arguments);
	/* Names come from files, and must neither steer the terminal nor forge a line in a log. */
	for (char *c = line; *c; c++)
		if (iscntrl((unsigned char)*c))
			*c = '?';
	if (trap && trap->first.code == VITR_OK)
		vitr_error_set(&trap->first, VITR_ERROR_INPUT, "%s", line);
	if (!trap || !trap->quiet)
		fprintf(stderr, "%s\n", line);
}

bool vitr_cli_report(const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	say(current_trap, format, arguments);
	va_end(arguments);
	return false;
}

void vitr_cli_remark(const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	say(NULL, format, arguments);
	va_end(arguments);
}

void vitr_cli_report_fault(void *user, const char *message)
{
	(void)user;
	vitr_cli_report("%s", message);
}

void vitr_cli_report_warning(void *user, const char *message)
{
	(void)user;
	vitr_cli_remark("warning: %s", message);
}

bool vitr_cli_report_no_memory(void)
{
	return vitr_cli_report("vitrine: out of memory");
}

bool vitr_cli_print_json(json_t *value)
{
	char *text = json_dumps(value, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
	json_decref(value);
	/* Jansson leaves out whatever it had no memory for. */
	bool whole = text && vitr_count_shortages() == 0;
	if (whole)
		puts(text);
	free(text);
	return whole || vitr_cli_report_no_memory();
}

void vitr_cli_print_row(const char *label, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	printf("%-20s", label);
	vprintf(format, arguments);
	putchar('\n');
	va_end(arguments);
}

void vitr_cli_print_bytes(const char *label, double bytes)
{
	if (bytes < 1024)
		vitr_cli_print_row(label, "%.0f bytes", bytes);
	else if (bytes < 1024 * 1024)
		vitr_cli_print_row(label, "%.1f KiB", bytes / 1024);
	else
		vitr_cli_print_row(label, "%.1f MiB", bytes / (1024 * 1024));
}
