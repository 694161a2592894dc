/* This machine's own figures. One that it cannot measure is left out, and so shows as missing. */
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <sys/statvfs.h>
#include <unistd.h>
#include <vitrine/support.h>

#include "data/clocks.h"
#include "data/feed.h"

typedef struct counters {
	double time_s, busy, total, received, sent;
} counters;

/* The numbers after `label`, on the first line that starts with it. NAN where there is none. */
static void read_numbers(const char *path, const char *label, double *numbers, size_t count)
{
	char line[512], *at = NULL;
	FILE *file = fopen(path, "re");
	while (file && !at && fgets(line, sizeof(line), file))
		if (strncmp(line, label, strlen(label)) == 0)
			at = line + strlen(label);
	for (size_t i = 0; i < count; i++) {
		const char *start = at;
		double number = at ? strtod(start, &at) : NAN;
		numbers[i] = at == start ? NAN : number;
	}
	if (file)
		fclose(file);
}

static double read_number(const char *path, const char *label)
{
	double number;
	read_numbers(path, label, &number, 1);
	return number;
}

/* Only interfaces with a device: a bridge or a tunnel would count the same bytes again. */
static double network_bytes(const char *counter)
{
	char pattern[96];
	glob_t found;
	double sum = 0;
	snprintf(pattern, sizeof(pattern), "/sys/class/net/*/device/net/*/statistics/%s", counter);
	if (glob(pattern, 0, NULL, &found) == 0)
		for (size_t i = 0; i < found.gl_pathc; i++) {
			/* A device may have several interfaces, and each would list the others. */
			const char *path = found.gl_pathv[i],
				   *name = path + strlen("/sys/class/net/");
			const char *again = strstr(name, "/device/net/") + strlen("/device/net/");
			if (strncmp(name, again, strcspn(name, "/") + 1) == 0)
				sum += read_number(path, "");
		}
	globfree(&found);
	return sum;
}

static counters count(void)
{
	enum { IDLE = 3, IOWAIT = 4, KINDS = 8 };
	double ticks[KINDS], total = 0;
	read_numbers("/proc/stat", "cpu ", ticks, KINDS);
	for (size_t i = 0; i < KINDS; i++)
		total += ticks[i];
	return (counters){ vitr_steady_s(), total - ticks[IDLE] - ticks[IOWAIT], total,
			   network_bytes("rx_bytes"), network_bytes("tx_bytes") };
}

/* Jansson refuses NAN, so such a figure is left out. */
static void set(json_t *figures, const char *name, double number, double steps)
{
	json_object_set_new(figures, name, json_real(round(number * steps) / steps));
}

/* A counter that ran backwards was reset. */
static double rate(double now, double before, double span)
{
	return now >= before ? (now - before) / span : NAN;
}

static void add_space(json_t *figures)
{
	double total = read_number("/proc/meminfo", "MemTotal:") * 1024;
	double used = total - read_number("/proc/meminfo", "MemAvailable:") * 1024;
	set(figures, "memory", 100 * used / total, 10);
	set(figures, "memory_used", used, 1);
	set(figures, "memory_total", total, 1);
	struct statvfs disk;
	if (statvfs("/", &disk) != 0)
		return;
	used = (double)(disk.f_blocks - disk.f_bfree) * (double)disk.f_frsize;
	total = used + (double)disk.f_bavail * (double)disk.f_frsize;
	set(figures, "disk", 100 * used / total, 10);
	set(figures, "disk_used", used, 1);
	set(figures, "disk_total", total, 1);
}

static json_t *measure(vitr_task *task, vitr_feed *feed, void *user, size_t *size,
		       vitr_error *error)
{
	(void)task, (void)feed;
	counters *before = user, now = count();
	json_t *figures = json_object();
	double span_s = now.time_s - before->time_s, loads[3];
	set(figures, "cpu", 100 * rate(now.busy, before->busy, now.total - before->total), 10);
	set(figures, "cores", (double)sysconf(_SC_NPROCESSORS_ONLN), 1);
	read_numbers("/proc/loadavg", "", loads, 3);
	set(figures, "load", loads[0], 100);
	set(figures, "load_5", loads[1], 100);
	set(figures, "load_15", loads[2], 100);
	add_space(figures);
	set(figures, "temperature", read_number("/sys/class/thermal/thermal_zone0/temp", "") / 1e3,
	    10);
	set(figures, "network_in", rate(now.received, before->received, span_s), 1);
	set(figures, "network_out", rate(now.sent, before->sent, span_s), 1);
	set(figures, "uptime", read_number("/proc/uptime", ""), 1);
	char host[HOST_NAME_MAX + 1] = "";
	gethostname(host, HOST_NAME_MAX);
	json_object_set_new(figures, "hostname", json_string(host));
	*before = now;
	*size = 0;
	if (!figures)
		vitr_error_set(error, VITR_ERROR_MEMORY, "out of memory");
	return figures;
}

void vitr_feed_run_system(vitr_task *task, void *user)
{
	/* Rates need two looks. */
	counters before = count();
	if (vitr_task_sleep(task, 0.1))
		vitr_feed_poll(task, user, measure, &before);
}
