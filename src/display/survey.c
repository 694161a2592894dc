#include "display/survey.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xf86drm.h>

#include "base/error.h"
#include "base/memory.h"
#include "display/mode.h"

enum { VIDEOCORE_IV_MAX_SIZE = 2048 };

static vitr_connection connection_of(const drmModeConnector *connector)
{
	if (connector->connection == DRM_MODE_CONNECTED)
		return VITR_CONNECTION_CONNECTED;
	return connector->connection == DRM_MODE_DISCONNECTED ? VITR_CONNECTION_DISCONNECTED
							      : VITR_CONNECTION_UNKNOWN;
}

static bool describe_connector(vitr_connector_info *info, const drmModeConnector *connector,
			       vitr_error *error)
{
	const char *type = drmModeGetConnectorTypeName(connector->connector_type);
	snprintf(info->name, sizeof(info->name), "%s-%u", type ? type : "Unknown",
		 connector->connector_type_id);
	info->connection = connection_of(connector);
	info->width_mm = (int)connector->mmWidth;
	info->height_mm = (int)connector->mmHeight;
	info->modes = vitr_alloc((size_t)connector->count_modes, sizeof(*info->modes), error);
	if (!info->modes)
		return false;
	info->mode_count = (size_t)connector->count_modes;
	for (size_t i = 0; i < info->mode_count; i++)
		info->modes[i] = vitr_mode_describe(&connector->modes[i]);
	return true;
}

static bool read_connectors(vitr_card *card, vitr_device_info *device, vitr_error *error)
{
	card->resources = drmModeGetResources(card->fd);
	if (!card->resources)
		return true; /* a GPU that only renders */

	size_t count = (size_t)card->resources->count_connectors;
	card->connectors = vitr_alloc(count, sizeof(drmModeConnector *), error);
	device->connectors = vitr_alloc(count, sizeof(*device->connectors), error);
	if (!card->connectors || !device->connectors)
		return false;
	for (size_t i = 0; i < count; i++) {
		drmModeConnector *connector =
			drmModeGetConnector(card->fd, card->resources->connectors[i]);
		if (!connector)
			continue; /* it has just gone, with its hub */
		card->connectors[card->connector_count++] = connector;
		if (!describe_connector(&device->connectors[device->connector_count++], connector,
					error))
			return false;
	}
	return true;
}

static void open_card(vitr_card *card, vitr_device_info *device)
{
	card->fd = open(device->path, O_RDWR | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
	if (card->fd < 0) {
		snprintf(device->problem, sizeof(device->problem), "%s",
			 errno == EACCES ? "permission denied; run \"sudo usermod -aG video,render "
					   "$USER\", then log in again"
					 : strerror(errno));
		return;
	}
	drmVersion *version = drmGetVersion(card->fd);
	if (!version) {
		snprintf(device->problem, sizeof(device->problem), "not a DRM device");
		vitr_card_close(card);
		return;
	}
	snprintf(device->driver, sizeof(device->driver), "%s", version->name);
	drmFreeVersion(version);
}

/* From the Pi 4 on, vc4 only scans out, and so has no render node. */
static bool is_videocore_iv(const vitr_card *card, const vitr_device_info *device)
{
	if (strcmp(device->driver, "vc4") != 0)
		return false;
	char *render_node = drmGetRenderDeviceNameFromFd(card->fd);
	bool renders = render_node != NULL;
	free(render_node);
	return renders;
}

static bool add_device(vitr_survey *survey, const char *path, vitr_error *error)
{
	vitr_machine *machine = &survey->machine;
	for (size_t i = 0; i < machine->device_count; i++)
		if (strcmp(machine->devices[i].path, path) == 0)
			return true;

	vitr_card *card = &survey->cards[machine->device_count];
	vitr_device_info *device = &machine->devices[machine->device_count++];
	snprintf(device->path, sizeof(device->path), "%s", path);
	open_card(card, device);
	if (card->fd < 0)
		return true;
	if (is_videocore_iv(card, device))
		machine->max_size = VIDEOCORE_IV_MAX_SIZE;
	return read_connectors(card, device, error);
}

static int compare_paths(const void *a, const void *b)
{
	return strverscmp(*(char *const *)a, *(char *const *)b);
}

static bool is_device(const char *path)
{
	struct stat status;
	return path && stat(path, &status) == 0 && S_ISCHR(status.st_mode);
}

bool vitr_survey_take(vitr_survey *survey, const char *extra_path, vitr_error *error)
{
	*survey = (vitr_survey){ .machine.has_fbdev = is_device("/dev/fb0") };

	/* drmGetDevices2() would leave out cards on buses that it does not know. */
	glob_t found = { 0 };
	if (glob("/dev/dri/card[0-9]*", GLOB_NOSORT, NULL, &found) == GLOB_NOSPACE) {
		globfree(&found);
		return vitr_fail(error, VITR_ERROR_MEMORY, "/dev/dri: out of memory");
	}
	if (found.gl_pathc > 0)
		qsort(found.gl_pathv, found.gl_pathc, sizeof(char *), compare_paths);

	survey->cards = vitr_alloc(found.gl_pathc + 1, sizeof(vitr_card), error);
	survey->machine.devices = vitr_alloc(found.gl_pathc + 1, sizeof(vitr_device_info), error);
	bool ok = survey->cards && survey->machine.devices;
	for (size_t i = 0; ok && i < found.gl_pathc; i++)
		ok = add_device(survey, found.gl_pathv[i], error);
	globfree(&found);
	return ok && (!is_device(extra_path) || add_device(survey, extra_path, error));
}

void vitr_card_close(vitr_card *card)
{
	for (size_t i = 0; i < card->connector_count; i++)
		drmModeFreeConnector(card->connectors[i]);
	free(card->connectors);
	drmModeFreeResources(card->resources);
	if (card->fd >= 0)
		close(card->fd);
	*card = (vitr_card){ .fd = -1 };
}

vitr_card vitr_survey_keep_card(vitr_survey *survey, size_t device)
{
	vitr_card card = survey->cards[device];
	survey->cards[device] = (vitr_card){ .fd = -1 };
	return card;
}

void vitr_devices_free(vitr_device_info *devices, size_t count)
{
	for (size_t i = 0; devices && i < count; i++) {
		for (size_t k = 0; k < devices[i].connector_count; k++)
			free(devices[i].connectors[k].modes);
		free(devices[i].connectors);
	}
	free(devices);
}

void vitr_survey_free(vitr_survey *survey)
{
	for (size_t i = 0; i < survey->machine.device_count; i++)
		vitr_card_close(&survey->cards[i]);
	free(survey->cards);
	vitr_devices_free(survey->machine.devices, survey->machine.device_count);
}
