/* The vitrine program: finds the subcommand and runs it. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "data/suggest.h"
#include "options.h"
#include "report.h"

static const subcommand *const commands[] = {
	&vitr_cli_show,
	&vitr_cli_render,
	&vitr_cli_inspect,
	&vitr_cli_check,
	&vitr_cli_new,
	&vitr_cli_schema,
	&vitr_cli_displays,
	&vitr_cli_doctor,
	&vitr_cli_bench,
	&vitr_cli_prepare,
	NULL,
};

static void print_overview(FILE *stream)
{
	fputs("Usage: vitrine COMMAND [FILE] [OPTION]...\n"
	      "Put a dashboard (.yaml), a 3D model or an image on a screen, with no window system.\n\n",
	      stream);
	for (const subcommand *const *each = commands; *each; each++)
		fprintf(stream, "  %-9s %s\n", (*each)->name, (*each)->summary);
	fputs("\n'vitrine COMMAND --help' lists the options, and 'vitrine --version' the version.\n"
	      "Exit status: 0 done, 1 bad input or failure, 2 bad usage.\n",
	      stream);
}

static int run_command(const subcommand *command, int argc, char **argv)
{
	options o;
	if (!vitr_cli_parse_options(command, argc, argv, &o))
		return EXIT_USAGE;
	if (o.help) {
		vitr_cli_print_help(command);
		return EXIT_SUCCESS;
	}
	return command->run(&o) ? EXIT_SUCCESS : EXIT_FAILURE;
}

static void report_unknown(const char *name)
{
	vitr_suggestion suggestion = { .word = name };
	for (const subcommand *const *each = commands; *each; each++)
		vitr_suggest(&suggestion, (*each)->name);
	vitr_cli_report("vitrine: unknown command '%s'", name);
	if (strchr(name, '.') && access(name, F_OK) == 0)
		vitr_cli_report("Try 'vitrine show %s'.", name);
	else
		vitr_cli_report("Try 'vitrine %s'.", suggestion.best ? suggestion.best : "--help");
}

static int dispatch(int argc, char **argv)
{
	if (argc < 2) {
		print_overview(stderr);
		return EXIT_USAGE;
	}
	const char *name = argv[1];
	if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0) {
		print_overview(stdout);
		return EXIT_SUCCESS;
	}
	if (strcmp(name, "--version") == 0) {
		printf("vitrine %s\n", vitr_version());
		return EXIT_SUCCESS;
	}
	for (const subcommand *const *each = commands; *each; each++)
		if (strcmp(name, (*each)->name) == 0)
			return run_command(*each, argc - 1, argv + 1);
	report_unknown(name);
	return EXIT_USAGE;
}

int main(int argc, char **argv)
{
	/* A limit on file size then fails the write, which can be cleaned up after. */
	signal(SIGXFSZ, SIG_IGN);

	int status = dispatch(argc, argv);
	if (fflush(stdout) != 0 || ferror(stdout)) {
		vitr_cli_report("vitrine: standard output: %m");
		return EXIT_FAILURE;
	}
	return status;
}
