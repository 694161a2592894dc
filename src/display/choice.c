#include "display/choice.h"

#include <string.h>
#include <strings.h>

#include "display/names.h"

/* What a pass over the wanted devices found. */
typedef struct findings {
	vitr_connection best;		    /* of the connector chosen so far */
	const vitr_connector_info *matched; /* the first with the wanted name, in any state */
	const vitr_connector_info *taken;
	const vitr_device_info *unopened;
	vitr_names cards;      /* all with connectors, wanted or not */
	vitr_names connectors; /* of the wanted devices */
	vitr_names matches;    /* those with the wanted name */
} findings;

static void search_device(findings *found, const vitr_device_info *device, size_t index,
			  const char *name, vitr_choice *choice)
{
	if (device->problem[0] && !found->unopened)
		found->unopened = device;
	for (size_t i = 0; i < device->connector_count; i++) {
		const vitr_connector_info *connector = &device->connectors[i];
		vitr_names_add(&found->connectors, "%s (%s)", connector->name,
			       vitr_connection_name(connector->connection));
		if (name && strcasecmp(connector->name, name) != 0)
			continue;
		if (connector->chosen) {
			found->taken = connector;
			continue;
		}
		vitr_names_add(&found->matches, "%s", connector->name);
		if (!found->matched)
			found->matched = connector;
		if (connector->mode_count > 0 && connector->connection > found->best) {
			found->best = connector->connection;
			*choice = (vitr_choice){ .device = index, .connector = i };
		}
	}
}

static bool explain_no_card(const vitr_machine *machine, vitr_error *error)
{
	if (machine->has_fbdev)
		return vitr_fail(error, VITR_ERROR_NO_DISPLAY,
				 "/dev/fb0: the screen has an fbdev driver, not a DRM one; on a "
				 "Raspberry Pi, put dtoverlay=vc4-kms-v3d, or the panel's DRM "
				 "overlay, in config.txt and reboot");
	return vitr_fail(error, VITR_ERROR_NO_DISPLAY,
			 "/dev/dri: no display device; on a Raspberry Pi, put "
			 "dtoverlay=vc4-kms-v3d in config.txt and reboot; in a container, pass "
			 "/dev/dri in");
}

static bool explain(const findings *found, const vitr_machine *machine,
		    const vitr_output_desc *wanted, vitr_error *error)
{
	bool names_a_known_connector = wanted->name && found->matched;
	if (found->unopened && !names_a_known_connector)
		return vitr_fail(error, VITR_ERROR_NO_DISPLAY, "%s: %s", found->unopened->path,
				 found->unopened->problem);
	if (!found->cards.text[0])
		return explain_no_card(machine, error);
	if (!found->connectors.text[0])
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "%s: not a display device; choose from %s", wanted->device,
				 found->cards.text);
	if (!found->matched && found->taken)
		return vitr_fail(error, wanted->name ? VITR_ERROR_INPUT : VITR_ERROR_NO_DISPLAY,
				 "%s: another output has it", found->taken->name);
	if (!found->matched)
		return vitr_fail(error, VITR_ERROR_INPUT, "%s: no such connector; choose from %s",
				 wanted->name, found->connectors.text);
	return vitr_fail(error, VITR_ERROR_NO_DISPLAY,
			 "%s: no display is connected; plug one in and switch it on, or force it "
			 "with video=%s:1920x1080@60D on the kernel's command line",
			 found->matches.text, found->matched->name);
}

bool vitr_choose_output(const vitr_machine *machine, const vitr_output_desc *wanted,
			vitr_choice *choice, vitr_error *error)
{
	findings found = { .best = VITR_CONNECTION_DISCONNECTED };
	for (size_t i = 0; i < machine->device_count; i++) {
		const vitr_device_info *device = &machine->devices[i];
		bool is_wanted = !wanted->device || strcmp(device->path, wanted->device) == 0;
		if (device->connector_count > 0 || (device->problem[0] && !is_wanted))
			vitr_names_add(&found.cards, "%s", device->path);
		if (is_wanted)
			search_device(&found, device, i, wanted->name, choice);
	}
	return found.best != VITR_CONNECTION_DISCONNECTED ||
	       explain(&found, machine, wanted, error);
}
