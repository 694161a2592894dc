#include "display/backlight.h"

#include <dirent.h>
#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <unistd.h>
#include <vitrine/support.h>

typedef struct line {
	char text[300];
} line;

static line path_of(const char *folder, const char *device, const char *file)
{
	line path;
	snprintf(path.text, sizeof(path.text), "%.200s/%.64s/%s", folder, device, file);
	return path;
}

/* Empty if it cannot be read. */
static line read_line(line path)
{
	line result = { "" };
	int fd = open(path.text, O_RDONLY | O_CLOEXEC);
	if (fd < 0)
		return result;
	if (read(fd, result.text, sizeof(result.text) - 1) > 0)
		result.text[strcspn(result.text, "\n")] = '\0';
	close(fd);
	return result;
}

bool vitr_is_built_in_panel(const char *connector)
{
	static const char *const kinds[] = { "DSI-", "DPI-", "SPI-", "eDP-", "LVDS-" };
	for (size_t i = 0; i < VITR_COUNT(kinds); i++)
		if (strncmp(connector, kinds[i], strlen(kinds[i])) == 0)
			return true;
	return false;
}

/* Raspberry Pi kernels name each backlight's connector. One with no name may be any panel's. */
static int rank_of(const char *folder, const char *device, const char *connector)
{
	if (access(path_of(folder, device, "brightness").text, W_OK) != 0)
		return 0;
	line owner = read_line(path_of(folder, device, "display_name"));
	if (owner.text[0])
		return strcmp(owner.text, connector) == 0 ? 2 : 0;
	return vitr_is_built_in_panel(connector);
}

vitr_backlight vitr_backlight_find(const char *folder, const char *connector)
{
	vitr_backlight found = { .most = 0 };
	DIR *devices = opendir(folder);
	if (!devices)
		return found;
	int best = 0;
	for (const struct dirent *each; (each = readdir(devices));) {
		int rank = rank_of(folder, each->d_name, connector);
		long most = strtol(read_line(path_of(folder, each->d_name, "max_brightness")).text,
				   NULL, 10);
		/* One that is only on or off cannot dim. */
		if (rank <= best || most < 2)
			continue;
		best = rank;
		line path = path_of(folder, each->d_name, "brightness");
		found = (vitr_backlight){ .most = most,
					  .original = strtol(read_line(path).text, NULL, 10) };
		memcpy(found.path, path.text, sizeof(found.path));
	}
	closedir(devices);
	return found;
}

static bool write_level(const vitr_backlight *backlight, long level)
{
	int fd = backlight->most ? open(backlight->path, O_WRONLY | O_TRUNC | O_CLOEXEC) : -1;
	if (fd < 0)
		return false;
	bool written = dprintf(fd, "%ld\n", level) > 0;
	close(fd);
	return written;
}

bool vitr_backlight_set(const vitr_backlight *backlight, double brightness)
{
	/* Level 0 is off on many panels, so only a brightness of 0 gives it. */
	long level = lround(brightness * (double)backlight->most);
	return write_level(backlight, VITR_MAX(level, brightness > 0));
}

void vitr_backlight_restore(const vitr_backlight *backlight)
{
	write_level(backlight, backlight->original);
}
