/* Why a screen is black. */
#include <errno.h>
#include <grp.h>
#include <pwd.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "checks.h"

/* The number of the first line that loads the overlay, or 0. */
static int overlay_line(const char *config, const char *overlay)
{
	int number = 1;
	for (const char *line = config; *line; number++) {
		char name[64];
		if (sscanf(line + strspn(line, " \t"), "dtoverlay=%63[^,\r\n]", name) == 1 &&
		    strncmp(name, overlay, strlen(overlay)) == 0)
			return number;
		line += strcspn(line, "\n");
		line += *line != '\0';
	}
	return 0;
}

static finding blame_config(const patient *p, const char *seen)
{
	const char *folder = vitr_cli_boot_folder(p);
	file_text config = vitr_cli_read_text(p, "%s/config.txt", folder);
	int fake = overlay_line(config.text, "vc4-fkms-v3d");
	int real = overlay_line(config.text, "vc4-kms-v3d");
	char fix[256];
	if (fake)
		snprintf(fix, sizeof(fix),
			 "on line %d of %s/config.txt, change vc4-fkms-v3d to vc4-kms-v3d; reboot",
			 fake, folder);
	else if (real)
		snprintf(fix, sizeof(fix),
			 "line %d of %s/config.txt has not taken effect: put [all] on the line "
			 "above it; reboot",
			 real, folder);
	else
		snprintf(fix, sizeof(fix),
			 "add the lines [all] and dtoverlay=vc4-kms-v3d to %s/config.txt; reboot",
			 folder);
	return vitr_cli_faulty(fix, "%s", seen);
}

/* One that only draws into the picture that the firmware left. */
static bool is_firmware_driver(const char *name)
{
	return strcmp(name, "simpledrm") == 0 || strcmp(name, "ofdrm") == 0;
}

finding vitr_cli_examine_driver(const patient *p)
{
	const vitr_device_info *found = NULL;
	bool pi = vitr_cli_is_pi(p), unopened = false;
	for (size_t i = 0; i < p->displays->device_count; i++) {
		const vitr_device_info *device = &p->displays->devices[i];
		unopened |= *device->problem != '\0';
		if (!found && device->connector_count &&
		    !(pi && is_firmware_driver(device->driver)))
			found = device;
	}
	file_text config = vitr_cli_read_text(p, "%s/config.txt", vitr_cli_boot_folder(p));
	if (found && pi && overlay_line(config.text, "vc4-fkms-v3d") &&
	    !overlay_line(config.text, "vc4-kms-v3d"))
		return blame_config(p, "the firmware drives the display, not KMS");
	if (found)
		return vitr_cli_healthy("%s is %s", found->path, found->driver);
	if (unopened)
		return (finding){ 0 };

	file_text kernel = vitr_cli_read_text(p, "/proc/cmdline");
	if (strstr(kernel.text, "nomodeset"))
		return vitr_cli_faulty("take nomodeset out of the kernel's command line; reboot",
				       "KMS is turned off");
	if (pi)
		return blame_config(p, "the KMS driver is not loaded");
	return vitr_cli_faulty("load the display's DRM driver; in a container, pass /dev/dri in",
			       "there is no KMS device");
}

static bool is_member(const struct group *group, const char *user)
{
	for (char *const *member = group->gr_mem; *member; member++)
		if (strcmp(*member, user) == 0)
			return true;
	return false;
}

static finding blame_group(const char *path, const char *shown)
{
	struct stat status;
	const struct passwd *user = getpwuid(getuid());
	const struct group *group = stat(path, &status) == 0 ? getgrgid(status.st_gid) : NULL;
	char fix[256] = "install udev, which gives the devices their groups; reboot";
	if (group && user && is_member(group, user->pw_name) && !group_member(group->gr_gid))
		snprintf(fix, sizeof(fix), "log in again, to join the group %s", group->gr_name);
	else if (group && group->gr_gid != 0)
		snprintf(fix, sizeof(fix), "sudo usermod -aG video,render,input %s; log in again",
			 user ? user->pw_name : "USER");
	return vitr_cli_faulty(fix, "%s may not be opened by this user", shown);
}

finding vitr_cli_examine_access(const patient *p)
{
	static const char *const patterns[] = { "/dev/dri/card*", "/dev/dri/renderD*",
						"/dev/input/event*" };
	finding result = { 0 };
	for (size_t i = 0; i < VITR_COUNT(patterns) && !result.fault; i++) {
		glob_t found = vitr_cli_find_paths(p, patterns[i]);
		for (size_t k = 0; k < found.gl_pathc && !result.fault; k++)
			if (access(found.gl_pathv[k], R_OK | W_OK) != 0 && errno == EACCES)
				result = blame_group(found.gl_pathv[k],
						     vitr_cli_path_at(p, &found, k));
			else
				result = vitr_cli_healthy("this user may open the devices");
		globfree(&found);
	}
	return result;
}

#define STOP_DESKTOP \
	"sudo systemctl stop display-manager; to boot without it, sudo systemctl set-" \
	"default multi-user.target"

/* Only root may see which process has the card open, so go by the names of those that run. */
static const struct holder {
	const char *name, *fix;
} holders[] = {
	{ "labwc", STOP_DESKTOP },
	{ "wayfire", STOP_DESKTOP },
	{ "Xorg", STOP_DESKTOP },
	{ "gnome-shell", STOP_DESKTOP },
	{ "kwin_wayland", STOP_DESKTOP },
	{ "weston", STOP_DESKTOP },
	{ "sway", STOP_DESKTOP },
	{ "cage", "stop the service that starts it" },
	{ "plymouthd", "sudo plymouth quit" },
	{ "vitrine", NULL },
};

static const struct holder *find_holder(const patient *p)
{
	const struct holder *best = NULL;
	glob_t found = vitr_cli_find_paths(p, "/proc/[0-9]*");
	for (size_t i = 0; i < found.gl_pathc; i++) {
		const char *process = vitr_cli_path_at(p, &found, i);
		if (strtol(process + strlen("/proc/"), NULL, 10) == getpid())
			continue;
		file_text name = vitr_cli_read_text(p, "%s/comm", process);
		name.text[strcspn(name.text, "\n")] = '\0';
		for (const struct holder *h = holders; h < holders + VITR_COUNT(holders); h++)
			if (strcmp(name.text, h->name) == 0 && (!best || h < best))
				best = h;
	}
	globfree(&found);
	return best;
}

finding vitr_cli_examine_holder(const patient *p)
{
	finding result = { 0 };
	for (size_t i = 0; i < p->displays->device_count; i++) {
		const vitr_device_info *device = &p->displays->devices[i];
		if (device->connector_count)
			result = vitr_cli_healthy("no other program holds the display");
		if (!device->held)
			continue;
		const struct holder *holder = find_holder(p);
		if (!holder)
			return vitr_cli_faulty("end it; sudo fuser -v /dev/dri/card* names it",
					       "another program holds %s", device->path);
		return holder->fix ? vitr_cli_faulty(holder->fix, "%s holds %s", holder->name,
						     device->path)
				   : vitr_cli_healthy("vitrine is running on %s", device->path);
	}
	return result;
}

finding vitr_cli_examine_screen(const patient *p)
{
	const vitr_connector_info *first = NULL;
	for (size_t i = 0; i < p->displays->device_count; i++) {
		const vitr_device_info *device = &p->displays->devices[i];
		for (size_t k = 0; k < device->connector_count; k++) {
			const vitr_connector_info *connector = &device->connectors[k];
			first = first ? first : connector;
			for (size_t m = 0; connector->chosen && m < connector->mode_count; m++) {
				const vitr_mode_info *mode = &connector->modes[m];
				if (mode->chosen)
					return vitr_cli_healthy("%s at %dx%d, %.0f Hz",
								connector->name, mode->width,
								mode->height, mode->refresh_hz);
			}
		}
	}
	if (!first)
		return (finding){ 0 };
	char fix[256];
	snprintf(fix, sizeof(fix),
		 "plug it in and switch it on; if it is never detected, add "
		 "video=%s:1920x1080@60D to the kernel's command line",
		 first->name);
	return vitr_cli_faulty(fix, "no display is connected");
}
