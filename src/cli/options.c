#include "options.h"

#include <getopt.h>
#include <stdarg.h>
#include <stdio.h>

#include "option_table.h"
#include "report.h"

/* What getopt_long() returns for an argument that is no option, and for the first row. */
enum { CODE_OPERAND = 1, CODE_FIRST_ROW = 256 };

static int code_of(const option_row *row)
{
	return row->letter ? row->letter : CODE_FIRST_ROW + (int)(row - vitr_cli_option_rows);
}

static const option_row *find_row(const subcommand *command, int code)
{
	for (const option_row *row = vitr_cli_option_rows; row->name; row++)
		if ((row->groups & command->groups) && code_of(row) == code)
			return row;
	return NULL;
}

typedef struct getopt_tables {
	char letters[2 + 2 * MAX_OPTION_ROWS + 1];
	struct option names[MAX_OPTION_ROWS + 1];
} getopt_tables;

static getopt_tables make_getopt_tables(const subcommand *command)
{
	/* "-" allows options after FILE whatever POSIXLY_CORRECT says; ":" keeps getopt quiet. */
	getopt_tables tables = { .letters = "-:" };
	char *letter = tables.letters + strlen(tables.letters);
	struct option *name = tables.names;
	for (const option_row *row = vitr_cli_option_rows; row->name; row++) {
		if (!(row->groups & command->groups))
			continue;
		*name++ = (struct option){ row->name, row->value ? required_argument : no_argument,
					   NULL, code_of(row) };
		if (row->letter)
			*letter++ = row->letter;
		if (row->letter && row->value)
			*letter++ = ':';
	}
	return tables;
}

VITR_PRINTF(2) static bool refuse(const subcommand *command, const char *format, ...)
{
	char cause[512];
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(cause, sizeof(cause), format, arguments);
	va_end(arguments);
	vitr_cli_report("vitrine %s: %s", command->name, cause);
	vitr_cli_report("Try 'vitrine %s --help'.", command->name);
	return false;
}

static bool take_operand(const subcommand *command, const char *text, options *o)
{
	if (o->file || !(command->groups & TAKES_FILE))
		return refuse(command, "unexpected argument '%s'", text);
	o->file = text;
	return *text != '\0' || refuse(command, "FILE is empty");
}

static bool take_option(const subcommand *command, int code, const char *argument, options *o)
{
	bool malformed = code == ':' || code == '?';
	const option_row *row = find_row(command, malformed ? optopt : code);
	if (!row)
		return refuse(command, "unknown option '%s'", argument);
	if (malformed && row->value)
		return refuse(command, "--%s needs %s", row->name, row->expected);
	if (malformed)
		return refuse(command, "--%s takes no value", row->name);
	return row->set(o, optarg) ||
	       refuse(command, "--%s: '%s' is not %s", row->name, optarg, row->expected);
}

bool vitr_cli_names_screen(const char *path)
{
	const char *dot = path ? strrchr(path, '.') : NULL;
	return dot && (strcasecmp(dot, ".yaml") == 0 || strcasecmp(dot, ".yml") == 0);
}

static bool check_complete(const subcommand *command, const options *o)
{
	if ((command->groups & TAKES_FILE) && !o->file)
		return refuse(command, "FILE is missing");
	if ((command->groups & TAKES_PICTURE) && !o->picture_path)
		return refuse(command, "-o OUT.png is missing");
	const screen_options *screen = &o->screen;
	const char *only_for_screens = screen->page ? "page" : screen->now ? "now" : "set";
	if ((screen->page || screen->now || screen->set_count) && !vitr_cli_names_screen(o->file))
		return refuse(command, "--%s is for screen files (.yaml)", only_for_screens);
	if (!vitr_cli_listens(&o->listen) && (o->listen.token_path || o->listen.names[0]))
		return refuse(command, "--%s needs --listen",
			      o->listen.token_path ? "token-file" : "host-name");
	if (o->frames > 0 && (vitr_cli_listens(&o->listen) || o->wait_for_file))
		return refuse(command, "--frames is for timing a display, and cannot go with --%s",
			      o->wait_for_file ? "wait-for-file" : "listen");
	const double *eye = o->view.eye, *target = o->view.target;
	if (o->view.has_eye && o->view.has_target && eye[0] == target[0] && eye[1] == target[1] &&
	    eye[2] == target[2])
		return refuse(command, "--eye and --target are the same point");
	return true;
}

bool vitr_cli_parse_options(const subcommand *command, int argc, char **argv, options *o)
{
	*o = (options){ .look = vitr_look_defaults(), .brightness = -1 };
	o->output.headless = !(command->groups & TAKES_DISPLAY);
	o->output.wait = true;

	getopt_tables tables = make_getopt_tables(command);
	while (!o->help) {
		const char *argument = argv[optind];
		int code = getopt_long(argc, argv, tables.letters, tables.names, NULL);
		if (code == -1)
			break;
		if (code == CODE_OPERAND ? !take_operand(command, argument, o)
					 : !take_option(command, code, argument, o))
			return false;
	}
	if (o->help)
		return true;
	/* What follows "--". */
	for (int i = optind; i < argc; i++)
		if (!take_operand(command, argv[i], o))
			return false;
	o->output.optional = o->output.wait && vitr_cli_listens(&o->listen);
	return check_complete(command, o);
}

void vitr_cli_print_help(const subcommand *command)
{
	printf("Usage: vitrine %s %s[OPTION]...\n%s.\n\n", command->name, command->arguments,
	       command->summary);
	for (const option_row *row = vitr_cli_option_rows; row->name; row++) {
		if (!(row->groups & command->groups))
			continue;
		char form[32];
		snprintf(form, sizeof(form), "--%s %s", row->name, row->value ? row->value : "");
		if (row->letter)
			printf("  -%c, %-21s %s\n", row->letter, form, row->help);
		else
			printf("      %-21s %s\n", form, row->help);
	}
}
