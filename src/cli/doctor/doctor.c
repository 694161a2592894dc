/* vitrine doctor */
#include <stdio.h>

#include "checks.h"
#include "cli/options.h"
#include "cli/report.h"

/* Causes come before their effects. */
static const struct {
	const char *name;
	check_fn *examine;
} checks[] = {
	{ "driver", vitr_cli_examine_driver }, { "access", vitr_cli_examine_access },
	{ "holder", vitr_cli_examine_holder }, { "screen", vitr_cli_examine_screen },
	{ "gpu", vitr_cli_examine_gpu },       { "cma", vitr_cli_examine_cma },
	{ "power", vitr_cli_examine_power },   { "heat", vitr_cli_examine_heat },
};

static bool examine(const patient *p, bool as_json)
{
	json_t *list = as_json ? json_array() : NULL;
	bool healthy = true;
	for (size_t i = 0; i < VITR_COUNT(checks); i++) {
		finding found = checks[i].examine(p);
		if (!*found.seen)
			continue;
		healthy &= !found.fault;
		if (as_json) {
			json_array_append_new(list,
					      json_pack("{ss sb ss ss?}", "check", checks[i].name,
							"ok", !found.fault, "seen", found.seen,
							"fix", found.fault ? found.fix : NULL));
			continue;
		}
		printf("%-6s %-7s %s\n", found.fault ? "FAULT" : "ok", checks[i].name, found.seen);
		if (found.fault)
			printf("%-6s %-7s %s\n", "", "fix:", found.fix);
	}
	if (as_json && !vitr_cli_print_json(json_pack("{sb so}", "ok", healthy, "checks", list)))
		return false;
	return healthy;
}

static bool doctor(const options *o)
{
	vitr_error error;
	vitr_displays *displays = vitr_displays_list(&error);
	if (!displays)
		return vitr_cli_report("vitrine: %s", error.message);
	vitr_renderer_desc desc = { .output = { .headless = true, .width = 16, .height = 16 } };
	vitr_renderer *renderer = vitr_renderer_create(&desc, &error);
	patient p = {
		.root = "",
		.displays = displays,
		.gpu = renderer ? vitr_renderer_get_info(renderer).gpu : NULL,
		.gpu_problem = renderer ? NULL : error.message,
	};
	bool healthy = examine(&p, o->json);
	vitr_renderer_destroy(renderer);
	vitr_displays_destroy(displays);
	return healthy;
}

const subcommand vitr_cli_doctor = {
	.name = "doctor",
	.arguments = "",
	.summary = "Find why the screen is black or slow",
	.groups = TAKES_JSON,
	.run = doctor,
};
