/* vitrine displays */
#include <math.h>
#include <stdio.h>

#include "options.h"
#include "report.h"

/* Takes both. If either is missing or there is no room, the result is NULL. */
static json_t *append(json_t *array, json_t *element)
{
	if (json_array_append_new(array, element) == 0)
		return array;
	json_decref(array);
	return NULL;
}

static const char *unless_empty(const char *text)
{
	return *text ? text : NULL;
}

/* clang-format off */
static json_t *mode_as_json(const vitr_mode_info *mode)
{
	return json_pack("{si si sf sb sb sb}",
		"width", mode->width,
		"height", mode->height,
		"refresh_hz", round(mode->refresh_hz * 1e3) / 1e3,
		"interlaced", mode->interlaced,
		"preferred", mode->preferred,
		"chosen", mode->chosen);
}

static json_t *connector_as_json(const vitr_connector_info *connector)
{
	json_t *modes = json_array();
	for (size_t i = 0; i < connector->mode_count; i++)
		modes = append(modes, mode_as_json(&connector->modes[i]));
	return json_pack("{ss ss si si sb so}",
		"name", connector->name,
		"status", vitr_connection_name(connector->connection),
		"width_mm", connector->width_mm,
		"height_mm", connector->height_mm,
		"chosen", connector->chosen,
		"modes", modes);
}

static json_t *device_as_json(const vitr_device_info *device)
{
	json_t *connectors = json_array();
	for (size_t i = 0; i < device->connector_count; i++)
		connectors = append(connectors, connector_as_json(&device->connectors[i]));
	return json_pack("{ss ss? ss? so}",
		"path", device->path,
		"driver", unless_empty(device->driver),
		"problem", unless_empty(device->problem),
		"connectors", connectors);
}
/* clang-format on */

static json_t *displays_as_json(const vitr_displays *list)
{
	json_t *devices = json_array();
	for (size_t i = 0; i < list->device_count; i++)
		devices = append(devices, device_as_json(&list->devices[i]));
	return json_pack("{so ss?}", "devices", devices, "problem", unless_empty(list->problem));
}

static void print_connector(const vitr_connector_info *connector)
{
	printf("  %s: %s", connector->name, vitr_connection_name(connector->connection));
	if (connector->width_mm > 0 && connector->height_mm > 0)
		printf(", %dx%d mm", connector->width_mm, connector->height_mm);
	puts(connector->chosen ? ", default" : "");
	for (size_t i = 0; i < connector->mode_count; i++) {
		const vitr_mode_info *mode = &connector->modes[i];
		printf("    %dx%d@%.2f%s%s%s\n", mode->width, mode->height, mode->refresh_hz,
		       mode->interlaced ? ", interlaced" : "", mode->preferred ? ", preferred" : "",
		       mode->chosen ? ", default" : "");
	}
}

static void print_displays(const vitr_displays *list)
{
	for (size_t i = 0; i < list->device_count; i++) {
		const vitr_device_info *device = &list->devices[i];
		if (*device->problem)
			printf("%s: %s\n", device->path, device->problem);
		else
			printf("%s: %s%s\n", device->path, device->driver,
			       device->connector_count ? "" : ", no connectors");
		for (size_t j = 0; j < device->connector_count; j++)
			print_connector(&device->connectors[j]);
	}
	if (*list->problem)
		puts(list->problem);
}

static bool displays(const options *o)
{
	vitr_error error;
	vitr_displays *list = vitr_displays_list(&error);
	if (!list)
		return vitr_cli_report("vitrine: %s", error.message);
	bool ok = true;
	if (o->json)
		ok = vitr_cli_print_json(displays_as_json(list));
	else
		print_displays(list);
	vitr_displays_destroy(list);
	return ok;
}

const subcommand vitr_cli_displays = {
	.name = "displays",
	.arguments = "",
	.summary = "List devices, connectors and modes",
	.groups = TAKES_JSON,
	.run = displays,
};
