#include "display/choice.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <xf86drmMode.h>

#include "display/names.h"

#define LINK_FOLDER "/dev/dri/by-path/"

enum { MOST_OF_A_KIND = 4 };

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

/* Cards come one by one at boot. The kernel numbers each kind of connector from 1, with no gaps. */
static bool could_be_a_connector(const char *name)
{
	for (uint32_t type = 1; name && drmModeGetConnectorTypeName(type); type++) {
		for (int number = 1; number <= MOST_OF_A_KIND; number++) {
			char known[32];
			snprintf(known, sizeof(known), "%s-%d", drmModeGetConnectorTypeName(type),
				 number);
			if (strcasecmp(known, name) == 0)
				return true;
		}
	}
	return false;
}

/* A link whose card is there has been resolved already. */
static bool is_missing_link(const char *device)
{
	return device && strncmp(device, LINK_FOLDER, strlen(LINK_FOLDER)) == 0;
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
	if (wanted->wait && is_missing_link(wanted->device))
		return vitr_fail(error, VITR_ERROR_NO_DISPLAY,
				 "%s: no such device yet; so far there are %s", wanted->device,
				 found->cards.text);
	if (!found->connectors.text[0])
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "%s: not a display device; choose from %s", wanted->device,
				 found->cards.text);
	if (!found->matched && found->taken)
		return vitr_fail(error, wanted->name ? VITR_ERROR_INPUT : VITR_ERROR_NO_DISPLAY,
				 "%s: another output has it", found->taken->name);
	if (!found->matched && wanted->wait && !wanted->device &&
	    could_be_a_connector(wanted->name))
		return vitr_fail(error, VITR_ERROR_NO_DISPLAY,
				 "%s: no such connector yet; so far there are %s", wanted->name,
				 found->connectors.text);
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
