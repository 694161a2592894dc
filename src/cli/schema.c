/* vitrine schema */
#include "screen/spec/schema.h"

#include "options.h"
#include "report.h"
#include "screen/grammar.h"

static bool print_schema(const options *o)
{
	(void)o;
	json_t *schema = vitr_spec_schema(&vitr_screen_grammar);
	if (!schema)
		return vitr_cli_report_no_memory();
	/* main() reports a failure to write. */
	vitr_spec_print_schema(schema, stdout);
	json_decref(schema);
	return true;
}

const subcommand vitr_cli_schema = {
	.name = "schema",
	.arguments = "",
	.summary = "Print the JSON Schema of screen files, for editors",
	.run = print_schema,
};
