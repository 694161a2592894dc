#include "display/survey.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <vitrine/support.h>
#include <xf86drm.h>

#include "display/mode.h"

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

static void note_failure(vitr_probe *probe)
{
	probe->incomplete |= errno == ENOMEM || errno == EMFILE || errno == ENFILE;
}

static bool read_connectors(vitr_probe *probe, vitr_device_info *device, vitr_error *error)
{
	probe->resources = drmModeGetResources(probe->fd);
	if (!probe->resources) {
		note_failure(probe);
		return true; /* a GPU that only renders */
	}

	size_t count = (size_t)probe->resources->count_connectors;
	probe->connectors = vitr_alloc(count, sizeof(drmModeConnector *), error);
	device->connectors = vitr_alloc(count, sizeof(*device->connectors), error);
	if (!probe->connectors || !device->connectors)
		return false;
	for (size_t i = 0; i < count; i++) {
		drmModeConnector *connector =
			drmModeGetConnector(probe->fd, probe->resources->connectors[i]);
		if (!connector) {
			note_failure(probe);
			continue; /* it has just gone, with its hub */
		}
		probe->connectors[probe->connector_count++] = connector;
		if (!describe_connector(&device->connectors[device->connector_count++], connector,
					error))
			return false;
	}
	return true;
}

static void open_device(vitr_probe *probe, vitr_device_info *device)
{
	probe->fd = probe->card ? probe->card->fd
				: open(device->path, O_RDWR | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
	if (probe->fd < 0) {
		note_failure(probe);
		probe->forbidden = errno == EACCES || errno == EPERM;
		snprintf(device->problem, sizeof(device->problem), "%s",
			 errno == EACCES ? "permission denied; run \"sudo usermod -aG video,render "
					   "$USER\", then log in again"
					 : strerror(errno));
		return;
	}
	drmVersion *version = drmGetVersion(probe->fd);
	if (!version)
		note_failure(probe);
	if (version)
		snprintf(device->driver, sizeof(device->driver), "%s", version->name);
	else if (!probe->card)
		snprintf(device->problem, sizeof(device->problem), "not a DRM device");
	drmFreeVersion(version);
}

static bool add_device(vitr_survey *survey, const char *path, vitr_card *ours, vitr_error *error)
{
	vitr_machine *machine = &survey->machine;
	for (size_t i = 0; i < machine->device_count; i++)
		if (strcmp(machine->devices[i].path, path) == 0)
			return true;

	vitr_probe *probe = &survey->probes[machine->device_count];
	vitr_device_info *device = &machine->devices[machine->device_count++];
	snprintf(device->path, sizeof(device->path), "%s", path);
	for (vitr_card *card = ours; card; card = card->next)
		if (!card->gone && strcmp(card->path, path) == 0)
			probe->card = card;
	open_device(probe, device);
	return device->problem[0] || read_connectors(probe, device, error);
}

static bool exists(const char *path)
{
	return access(path, F_OK) == 0;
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

bool vitr_survey_take(vitr_survey *survey, const char *extra_path, vitr_card *ours,
		      vitr_error *error)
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

	survey->probes = vitr_alloc(found.gl_pathc + 1, sizeof(vitr_probe), error);
	survey->machine.devices = vitr_alloc(found.gl_pathc + 1, sizeof(vitr_device_info), error);
	bool ok = survey->probes && survey->machine.devices;
	for (size_t i = 0; ok && i < found.gl_pathc; i++)
		ok = add_device(survey, found.gl_pathv[i], ours, error);
	globfree(&found);
	return ok && (!is_device(extra_path) || add_device(survey, extra_path, ours, error));
}

bool vitr_survey_may_improve(const vitr_survey *survey, const char *wanted_path)
{
	for (size_t i = 0; i < survey->machine.device_count; i++)
		if (survey->probes[i].forbidden &&
		    (!wanted_path || strcmp(wanted_path, survey->machine.devices[i].path) == 0))
			return false;
	if (survey->machine.device_count > 0)
		return true;
	if (wanted_path && strncmp(wanted_path, "/dev/", strlen("/dev/")) != 0)
		return false;
	/* A container sees the host's cards in sysfs, but never gets their nodes. */
	if (exists("/sys/class/drm/card0") || exists("/sys/class/drm/card1"))
		return exists("/dev/dri");
	return exists("/sys/class/drm") || exists("/run/udev/control");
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

static void free_probe(vitr_probe *probe)
{
	for (size_t i = 0; i < probe->connector_count; i++)
		drmModeFreeConnector(probe->connectors[i]);
	free(probe->connectors);
	drmModeFreeResources(probe->resources);
	if (probe->fd >= 0 && !probe->card)
		close(probe->fd);
}

void vitr_survey_free(vitr_survey *survey)
{
	for (size_t i = 0; i < survey->machine.device_count; i++)
		free_probe(&survey->probes[i]);
	free(survey->probes);
	vitr_devices_free(survey->machine.devices, survey->machine.device_count);
}
