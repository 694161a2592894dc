/* vitrine new */
#include <errno.h>
#include <stdio.h>
#include <unistd.h>
#include <vitrine/support.h>

#include "options.h"
#include "report.h"
#include "screen/grammar.h"
#include "screen/spec/schema.h"

#define SCHEMA_NAME "vitrine.schema.json"

/* clang-format off */
static const char starter[] =
	"# yaml-language-server: $schema=" SCHEMA_NAME "\n"
	"# While `vitrine show` runs, saving this file updates the screen.\n"
	"theme: dark\n"
	"\n"
	"data:\n"
	"  machine: { system: true }\n"
	"  # boiler: { mqtt: { url: \"mqtt://broker.local\", topic: plant/boiler }, stale_after: 30s }\n"
	"  # orders: { http: \"http://server.local/orders.json\", every: 10s }\n"
	"  # shifts: { file: shifts.csv }\n"
	"\n"
	"pages:\n"
	"  - title: Hello\n"
	"    subtitle: \"{{ machine.hostname }}\"\n"
	"    columns: 3\n"
	"    widgets:\n"
	"      - type: clock\n"
	"      - type: gauge\n"
	"        title: Processor\n"
	"        value: \"{{ machine.cpu | round }}\"\n"
	"        unit: \"%\"\n"
	"        thresholds: [{ above: 70, color: warning }, { above: 90, color: bad }]\n"
	"      - type: gauge\n"
	"        title: Memory\n"
	"        value: \"{{ machine.memory | round }}\"\n"
	"        unit: \"%\"\n"
	"        thresholds: [{ above: 80, color: warning }, { above: 95, color: bad }]\n"
	"      - type: chart\n"
	"        title: Processor, last 5 minutes\n"
	"        value: \"{{ machine.cpu }}\"\n"
	"        unit: \"%\"\n"
	"        window: 5min\n"
	"        min: 0\n"
	"        span: 2\n"
	"      - type: stat\n"
	"        title: Free space\n"
	"        value: \"{{ ((machine.disk_total - machine.disk_used) / 1e9) | round(1) }}\"\n"
	"        unit: GB\n"
	"        caption: \"of {{ machine.disk_total | filesizeformat }}\"\n";
/* clang-format on */

/* Writes the schema, or else the starter. Gives an errno, and leaves no file that is half written.
 */
static int create(const char *path, json_t *schema)
{
	FILE *file = fopen(path, "wxe");
	if (!file)
		return errno;
	bool written = schema ? vitr_spec_print_schema(schema, file) : fputs(starter, file) >= 0;
	if (fclose(file) == 0 && written)
		return 0;
	int failure = errno;
	unlink(path);
	return failure;
}

/* The editor is often on another machine, so the schema goes beside the file. */
static bool add_schema(const char *screen)
{
	const char *slash = strrchr(screen, '/');
	json_t *schema = vitr_spec_schema(&vitr_screen_grammar);
	char *path = NULL;
	if (!schema || asprintf(&path, "%.*s" SCHEMA_NAME, slash ? (int)(slash + 1 - screen) : 0,
				screen) < 0) {
		json_decref(schema);
		return vitr_cli_report_no_memory();
	}
	int failure = create(path, schema);
	bool ok =
		!failure || failure == EEXIST || vitr_cli_report("%s: %s", path, strerror(failure));
	json_decref(schema);
	free(path);
	return ok;
}

static bool write_starter(const options *o)
{
	if (!vitr_cli_names_screen(o->file))
		return vitr_cli_report("%s: the name of a screen file ends in .yaml", o->file);
	int failure = create(o->file, NULL);
	if (failure)
		return vitr_cli_report("%s: %s", o->file,
				       failure == EEXIST ? "it exists, and is left as it is"
							 : strerror(failure));
	if (!add_schema(o->file)) {
		/* Or a second try would be refused. */
		unlink(o->file);
		return false;
	}
	printf("Wrote %s. To see it: vitrine show %s\n", o->file, o->file);
	return true;
}

const subcommand vitr_cli_new = {
	.name = "new",
	.arguments = "FILE ",
	.summary = "Write a screen file to start from",
	.groups = TAKES_FILE,
	.run = write_starter,
};
