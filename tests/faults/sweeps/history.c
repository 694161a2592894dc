/* Each run adds to the stored history, with one fault, and the next must find all of it. */
#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "data/clocks.h"
#include "data/hub_parts.h"
#include "faults/sweeps/sweep.h"
#include "faults/sweeps/trial.h"
#include "support/sim_clock.h"

enum { WINDOW_S = 86400, SAVE_EVERY_S = 120, VALUES_A_RUN = 3 };

static vitr_loop *loop;
static vitr_hub *hub;
static vitr_series *series;
static char first_report[512];
static unsigned *saved; /* values, counted where a killed child leaves the count */

static void hear(void *user, const char *message)
{
	(void)user;
	if (!*first_report)
		snprintf(first_report, sizeof(first_report), "%s", message);
}

static bool is_saving(void)
{
	return hub->store && vitr_store_get_state(hub->store) == VITR_STORE_BUSY;
}

static void pass_a_save(void)
{
	sim_move_to(vitr_now_ns() + 5 * VITR_NS_PER_S * SAVE_EVERY_S);
	do
		vitr_loop_dispatch(loop, is_saving(), NULL);
	while (is_saving());
}

static void start(void)
{
	loop = vitr_loop_create(NULL) ?: vitr_loop_create(NULL);
	vitr_hub_desc desc = { loop, .screen_path = "screen.yaml", .report = hear,
			       .save_every_s = SAVE_EVERY_S };
	hub = vitr_hub_create(&desc, NULL) ?: vitr_hub_create(&desc, NULL);
	vitr_history *history = vitr_hub_get_history(hub);
	series = vitr_series_open(history, "temp", WINDOW_S, NULL)
			 ?: vitr_series_open(history, "temp", WINDOW_S, NULL);
	pass_a_save();
	pass_a_save();
}

static void stop(void)
{
	vitr_series_close(series);
	vitr_hub_destroy(hub);
	vitr_loop_destroy(loop);
}

static unsigned count_values(void)
{
	vitr_bucket all;
	vitr_series_query(series, vitr_wall_s() - WINDOW_S, vitr_wall_s() + 1, &all, 1);
	return all.count;
}

/* Setting the clock has the series written anew, which must not drop what could not be read. */
static void live(void)
{
	start();
	for (int i = 0; i < VALUES_A_RUN; i++) {
		uint64_t revision = vitr_series_revision(series);
		vitr_series_append(series, vitr_wall_s(), i);
		bool taken = vitr_series_revision(series) != revision;
		sim_step_wall(i == 0 ? 60 * VITR_NS_PER_S : 0);
		pass_a_save();
		*saved += taken;
	}
	sites_disarm();
	free_the_disk();
	pass_a_save();
	stop();
}

static void live_until_killed(void)
{
	pid_t child = fork();
	if (child == 0) {
		live();
		_exit(EXIT_SUCCESS);
	}
	waitpid(child, NULL, 0);
	sites_disarm();
	/* The child's clock was its own. */
	sim_move_to(vitr_now_ns() + WINDOW_S / 4 * VITR_NS_PER_S);
}

static bool reports_rightly(fault_kind kind)
{
	if (kind == DISK_FULL && sites_have_struck())
		return strstr(first_report, "disk is full; history is kept in memory only");
	return !*first_report || (kind == NO_MEMORY && names_a_shortage(first_report));
}

static void try_once(const trial *t)
{
	*saved = 0;
	*first_report = '\0';
	live();
	free_the_disk();
	sites_arm(t->kind, t->depth);
	if (t->kind == KILLED)
		live_until_killed();
	else
		live();
	start();
	/* A value may be refused for lack of memory; the one that was being saved may be there. */
	unsigned found = count_values(), fewest = 2 * VALUES_A_RUN - (t->kind == NO_MEMORY);
	if (found < *saved || found > *saved + (t->kind == KILLED) ||
	    (*saved < fewest && t->kind != KILLED))
		sites_condemn("history was lost or doubled", getenv("STATE_DIRECTORY"));
	else if (!reports_rightly(t->kind))
		sites_condemn("the message misleads", first_report);
	stop();
}

static void run_history_trials(const void *user)
{
	saved = mmap(NULL, sizeof(*saved), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1,
		     0);
	unsigned trials = 0;
	do {
		char folder[32];
		snprintf(folder, sizeof(folder), "state-%d-%u", (int)getpid(), trials++);
		setenv("STATE_DIRECTORY", folder, true);
		try_once(user);
	} while (sites_have_struck());
}

unsigned sweep_history(fault_kind kind, int depth)
{
	return sweep("history", run_history_trials, &(trial){ NULL, kind, depth });
}
