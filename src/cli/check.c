/* vitrine check */
#include <stdio.h>

#include "options.h"
#include "report.h"

static bool check(const options *o)
{
	if (!vitr_model_check(o->file, vitr_cli_report_fault, vitr_cli_report_warning, NULL))
		return false;
	printf("%s: ok\n", o->file);
	return true;
}

const subcommand vitr_cli_check = {
	.name = "check",
	.arguments = "FILE ",
	.summary = "List every fault in FILE, with no GPU",
	.groups = TAKES_FILE,
	.run = check,
};
