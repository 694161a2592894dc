/* vitrine prepare */
#include <stdio.h>

#include "report.h"
#include "stage.h"

static void on_progress(void *user, double fraction)
{
	vitr_cli_progress_set(user, fraction);
}

static bool prepare(const options *o)
{
	if (vitr_cli_names_screen(o->file) || vitr_picture_recognize(o->file))
		return vitr_cli_report("%s: is not a model; only models have levels of detail",
				       o->file);
	progress bar;
	vitr_cli_progress_begin(&bar, o->file, NULL, (vitr_color){ 0 });
	vitr_load_desc desc = vitr_cli_load_desc(o);
	desc.progress = on_progress;
	desc.user = &bar;
	vitr_error error;
	size_t bytes;
	bool ok = vitr_model_write_levels(&desc, &bytes, &error);
	vitr_cli_progress_end(&bar);
	if (!ok)
		return vitr_cli_report("%s", error.message);
	if (bytes == 0)
		printf("%s needs no levels of detail.\n", o->file);
	else
		printf("Wrote %s.levels (%.1f MiB). Keep it beside the model.\n", o->file,
		       (double)bytes / (1 << 20));
	return true;
}

const subcommand vitr_cli_prepare = {
	.name = "prepare",
	.arguments = "FILE ",
	.summary = "Build a large model's levels of detail ahead, for a slow board",
	.groups = TAKES_FILE | TAKES_IMPORT,
	.run = prepare,
};
