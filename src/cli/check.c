/* vitrine check */
#include <stdio.h>

#include "exhibit.h"
#include "report.h"

static bool check(const options *o)
{
	if (!vitr_cli_kind_of(o->file)->check(o, vitr_cli_report_warning))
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
