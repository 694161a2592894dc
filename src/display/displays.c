/* The public list of displays. */
#include <stdio.h>
#include <vitrine/displays.h>
#include <vitrine/support.h>
#include <xf86drm.h>

#include "display/mode.h"
#include "display/survey.h"

static void mark_modes(const vitr_device_info *device)
{
	for (size_t i = 0; i < device->connector_count; i++) {
		const vitr_connector_info *connector = &device->connectors[i];
		size_t mode;
		if (vitr_mode_choose(connector, &(vitr_output_desc){ 0 }, 0, &mode, NULL))
			connector->modes[mode].chosen = true;
	}
}

static void mark_choices(vitr_displays *displays, const vitr_machine *machine)
{
	for (size_t i = 0; i < machine->device_count; i++)
		mark_modes(&machine->devices[i]);

	vitr_choice choice;
	vitr_error cause;
	if (vitr_choose_output(machine, &(vitr_output_desc){ 0 }, &choice, &cause))
		machine->devices[choice.device].connectors[choice.connector].chosen = true;
	else
		snprintf(displays->problem, sizeof(displays->problem), "%s", cause.message);
}

/* Whoever opens a card that has no master becomes it. */
static void mark_held(const vitr_survey *survey)
{
	for (size_t i = 0; i < survey->machine.device_count; i++) {
		vitr_device_info *device = &survey->machine.devices[i];
		device->held = device->connector_count > 0 && !drmIsMaster(survey->probes[i].fd);
	}
}

vitr_displays *vitr_displays_list(vitr_error *error)
{
	vitr_survey survey;
	vitr_displays *displays = NULL;
	if (vitr_survey_take(&survey, NULL, NULL, error))
		displays = vitr_alloc(1, sizeof(*displays), error);
	if (displays) {
		mark_choices(displays, &survey.machine);
		mark_held(&survey);
		displays->devices = survey.machine.devices;
		displays->device_count = survey.machine.device_count;
		survey.machine.devices = NULL;
	}
	vitr_survey_free(&survey);
	return displays;
}

void vitr_displays_destroy(vitr_displays *displays)
{
	if (!displays)
		return;
	vitr_devices_free(displays->devices, displays->device_count);
	free(displays);
}

const char *vitr_connection_name(vitr_connection connection)
{
	if (connection == VITR_CONNECTION_CONNECTED)
		return "connected";
	return connection == VITR_CONNECTION_DISCONNECTED ? "disconnected" : "unknown";
}
