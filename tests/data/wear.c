/* What the store writes in an hour, for ten charts and ten topics that change every second. */
#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "data/clocks.h"
#include "data/hub_parts.h"
#include "servers.h"
#include "support/random.h"

enum { CHARTS = 10, HOURS = 24, BATCH_S = 120 };
#define TARGET_MB_AN_HOUR 5.0

/* The kernel counts a page each time it turns dirty, so they are all cleaned first. */
static double written_bytes(double *stored_bytes)
{
	glob_t found;
	*stored_bytes = 0;
	glob("*.sqlite*", 0, NULL, &found);
	for (size_t i = 0; i < found.gl_pathc; i++) {
		struct stat status;
		int fd = open(found.gl_pathv[i], O_RDONLY);
		if (fd < 0)
			continue;
		if (fsync(fd) == 0 && fstat(fd, &status) == 0)
			*stored_bytes += (double)status.st_size;
		close(fd);
	}
	globfree(&found);
	return proc_number("/proc/self/io", "write_bytes:");
}

static bool has_values(const vitr_hub *hub, uint64_t count)
{
	vitr_source_status status;
	return vitr_hub_status(hub, 0, &status) && status.values >= count;
}

static void run_batch(vitr_hub *hub, const broker *b, vitr_series **series, int batch)
{
	static uint64_t seed;
	double start_s = floor(vitr_wall_s() / 86400 + 1) * 86400 + batch * BATCH_S;
	for (int i = 0; i < CHARTS; i++) {
		char topic[32], payload[96];
		for (int s = 0; s < BATCH_S; s++)
			vitr_series_append(series[i], start_s + s + 0.3,
					   random_between(&seed, 0, 100));
		snprintf(topic, sizeof(topic), "plant/%d", i);
		snprintf(payload, sizeof(payload),
			 "{\"temp\":%.1f,\"bar\":%.2f,\"state\":\"running\"}",
			 random_between(&seed, 0, 100), random_between(&seed, 0, 5));
		broker_send(b, topic, payload, true);
	}
	while (!has_values(hub, (uint64_t)(batch + 1) * CHARTS))
		vitr_loop_dispatch(hub->desc.loop, 100, NULL);
	hub->save_timer.fire(hub);
	while (vitr_store_get_state(hub->store) == VITR_STORE_BUSY)
		vitr_loop_dispatch(hub->desc.loop, 1, NULL);
}

int main(void)
{
	broker b = { 0 };
	vitr_series *series[CHARTS];
	/* Not /tmp, which is often in memory, where nothing is counted. */
	char folder[] = "/var/tmp/vitrine-wear-XXXXXX";
	enter_new_folder(folder);
	setenv("STATE_DIRECTORY", folder, 1);
	broker_start(&b, folder, NULL);
	vitr_loop *loop = vitr_loop_create(NULL);
	vitr_hub *hub =
		vitr_hub_create(&(vitr_hub_desc){ .loop = loop, .screen_path = "a.yaml" }, NULL);
	vitr_hub_configure(
		hub,
		&(vitr_source_desc){ .name = "plant", .endpoint.url = b.url, .topic = "plant/+" },
		1, NULL);
	for (int i = 0; i < CHARTS; i++)
		series[i] = vitr_series_open(vitr_hub_get_history(hub),
					     (char[]){ (char)('a' + i), 0 }, 3600, NULL);

	double stored, before = written_bytes(&stored), after = before, most_stored = 0;
	for (int batch = 0; batch < HOURS * 3600 / BATCH_S; batch++) {
		run_batch(hub, &b, series, batch);
		after = written_bytes(&stored);
		most_stored = fmax(most_stored, stored);
	}
	double mb_an_hour = (after - before) / 1e6 / HOURS;
	bool met = mb_an_hour > 0 && mb_an_hour <= TARGET_MB_AN_HOUR;
	printf("history of %d charts over %d simulated hours: %.2f MB written an hour (target %g), "
	       "%.2f MB on disk at most: %s\n",
	       CHARTS, HOURS, mb_an_hour, TARGET_MB_AN_HOUR, most_stored / 1e6,
	       met ? "met" : "MISSED");
	vitr_hub_destroy(hub);
	vitr_loop_destroy(loop);
	broker_kill(&b);
	remove_folder(folder);
	return !met;
}
