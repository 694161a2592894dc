/* Why a screen is slow, or fails after a while. */
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

#include "checks.h"

enum {
	LEAST_CMA_MIB = 96, /* 64 of ours, the console, and the driver's own */
	LEAST_FREE_CMA_MIB = 8,
	THROTTLING_MILLIDEGREES = 80000,
	LOG_RECORD_BYTES = 8192, /* /dev/kmsg refuses a read that is shorter than its record */
};

static bool is_software(const char *gpu)
{
	return strstr(gpu, "llvmpipe") || strstr(gpu, "softpipe") || strstr(gpu, "swrast");
}

static bool has_driver(const patient *p, const char *name)
{
	for (size_t i = 0; i < p->displays->device_count; i++)
		if (strcmp(p->displays->devices[i].driver, name) == 0)
			return true;
	return false;
}

finding vitr_cli_examine_gpu(const patient *p)
{
	static const char *const overrides[] = { "LIBGL_ALWAYS_SOFTWARE", "GALLIUM_DRIVER",
						 "MESA_LOADER_DRIVER_OVERRIDE" };
	static const char install[] = "sudo apt install libegl-mesa0 libgl1-mesa-dri";
	if (p->gpu && !is_software(p->gpu))
		return vitr_cli_healthy("%s", p->gpu);

	char seen[512], fix[128];
	snprintf(seen, sizeof(seen), p->gpu ? "the CPU does the drawing: %.400s" : "%.500s",
		 p->gpu ? p->gpu : p->gpu_problem);
	for (size_t i = 0; i < VITR_COUNT(overrides); i++) {
		snprintf(fix, sizeof(fix), "take %s out of the environment", overrides[i]);
		if (getenv(overrides[i]))
			return vitr_cli_faulty(fix, "%s", seen);
	}
	if (!p->gpu)
		return vitr_cli_faulty(install, "%s", seen);
	if (vitr_cli_examine_access(p).fault || vitr_cli_examine_driver(p).fault)
		return vitr_cli_faulty("mend the faults above", "%s", seen);
	glob_t nodes = vitr_cli_find_paths(p, "/dev/dri/renderD*");
	bool has_gpu = nodes.gl_pathc > 0 && !has_driver(p, "virtio_gpu");
	globfree(&nodes);
	if (has_gpu)
		return vitr_cli_faulty(install, "%s", seen);
	if (vitr_cli_is_pi(p))
		return vitr_cli_faulty("load the GPU's driver with dtoverlay=vc4-kms-v3d in "
				       "config.txt; reboot",
				       "%s", seen);
	return vitr_cli_healthy("%s, as this machine has no GPU", p->gpu);
}

static long mebibytes_of(const file_text *meminfo, const char *label)
{
	const char *line = strstr(meminfo->text, label);
	return line ? strtol(line + strlen(label), NULL, 10) / 1024 : -1;
}

finding vitr_cli_examine_cma(const patient *p)
{
	file_text meminfo = vitr_cli_read_text(p, "/proc/meminfo");
	long total = mebibytes_of(&meminfo, "CmaTotal:"), left = mebibytes_of(&meminfo, "CmaFree:");
	if (!vitr_cli_is_pi(p) || total < 0)
		return (finding){ 0 };
	/* The page cache borrows CMA and gives it back, so little free is a fault only if so. */
	bool exhausted =
		left < LEAST_FREE_CMA_MIB && mebibytes_of(&meminfo, "MemAvailable:") < total / 2;
	/* A Pi 5 scans out through an IOMMU. From the Pi 4 on, the GPU has one too. */
	file_text soc = vitr_cli_read_text(p, "/proc/device-tree/model");
	bool needs_none = strstr(soc.text, "Pi 5") || strstr(soc.text, "Module 5");
	if (needs_none || (total >= LEAST_CMA_MIB && !exhausted))
		return vitr_cli_healthy("%ld MiB for the display and the GPU", total);

	char fix[256];
	file_text kernel = vitr_cli_read_text(p, "/proc/cmdline");
	int wanted = mebibytes_of(&meminfo, "MemTotal:") > 512 ? 256 : 128;
	if (total >= wanted)
		snprintf(fix, sizeof(fix), "stop other programs, or show it with --quality low");
	else if (strstr(kernel.text, "cma="))
		snprintf(fix, sizeof(fix), "in %s/cmdline.txt, make it cma=%dM; reboot",
			 vitr_cli_boot_folder(p), wanted);
	else
		snprintf(fix, sizeof(fix),
			 "in %s/config.txt, make it dtoverlay=vc4-kms-v3d,cma-%d; reboot",
			 vitr_cli_boot_folder(p), wanted);
	return vitr_cli_faulty(fix, "too little for the display and the GPU: %ld MiB, %ld free",
			       total, left);
}

typedef enum answer { UNKNOWN, NO, YES } answer;

static answer is_voltage_low(const patient *p)
{
	answer low = UNKNOWN;
	glob_t sensors = vitr_cli_find_paths(p, "/sys/class/hwmon/*");
	for (size_t i = 0; i < sensors.gl_pathc; i++) {
		const char *sensor = vitr_cli_path_at(p, &sensors, i);
		file_text name = vitr_cli_read_text(p, "%s/name", sensor);
		file_text alarm = vitr_cli_read_text(p, "%s/in0_lcrit_alarm", sensor);
		if (strcmp(name.text, "rpi_volt\n") == 0)
			low = *alarm.text == '1' ? YES : NO;
	}
	globfree(&sensors);
	return low;
}

/* The kernel clears the firmware's record every two seconds, so only its log remembers. */
static answer was_voltage_low(const patient *p)
{
	char path[PATH_MAX], record[LOG_RECORD_BYTES];
	snprintf(path, sizeof(path), "%s/dev/kmsg", p->root);
	int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	if (fd < 0)
		return UNKNOWN;
	answer low = NO;
	for (ssize_t size; low == NO && (size = read(fd, record, sizeof(record) - 1)) > 0;) {
		record[size] = '\0';
		if (strstr(record, "Undervoltage detected") ||
		    strstr(record, "Under-voltage detected"))
			low = YES;
	}
	close(fd);
	return low;
}

finding vitr_cli_examine_power(const patient *p)
{
	static const char fix[] =
		"use a 5.1 V supply rated for the board, and a short, thick cable; "
		"give the display its own supply";
	answer now = is_voltage_low(p);
	if (now == UNKNOWN)
		return (finding){ 0 };
	if (now == YES)
		return vitr_cli_faulty(fix, "under-voltage is slowing the board");
	answer earlier = was_voltage_low(p);
	if (earlier == YES)
		return vitr_cli_faulty(fix, "there has been under-voltage since the boot");
	return vitr_cli_healthy(earlier == NO ? "no under-voltage"
					      : "no under-voltage now; only root can see the past");
}

finding vitr_cli_examine_heat(const patient *p)
{
	file_text sensor = vitr_cli_read_text(p, "/sys/class/thermal/thermal_zone0/temp");
	long millidegrees = strtol(sensor.text, NULL, 10);
	if (!vitr_cli_is_pi(p) || !*sensor.text)
		return (finding){ 0 };
	if (millidegrees >= THROTTLING_MILLIDEGREES)
		return vitr_cli_faulty("fit a heat sink or a fan, and let air through the case",
				       "at %ld °C the board slows itself", millidegrees / 1000);
	return vitr_cli_healthy("%ld °C", millidegrees / 1000);
}
