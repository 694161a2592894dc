#include "faults/sweeps/sweep.h"

#include <stdio.h>

#include "support/player.h"
#include "support/samples.h"

static unsigned all_condemned;

static void set_up(void)
{
	enter_player_folder();
	write_samples();
	start_servers();
	/* Starting its threads would be most of a trial's cost. */
	setenv("LP_NUM_THREADS", "0", true);
}

static void tear_down(void)
{
	ck_assert_msg(all_condemned == 0, "%u faults were handled badly", all_condemned);
}

Suite *sweep_suite(const char *name)
{
	sites_open();
	return suite_create(name);
}

TCase *add_sweep_case(Suite *suite, const char *name)
{
	TCase *tests = tcase_create(name);
	tcase_set_timeout(tests, 0); /* each trial has its own */
	tcase_add_checked_fixture(tests, set_up, tear_down);
	suite_add_tcase(suite, tests);
	return tests;
}

unsigned sweep(const char *name, void (*run)(const void *user), const void *user)
{
	const char *only = getenv("VITRINE_STORY");
	if (only && *only && !strstr(only, name))
		return 0;
	unsigned condemned, strikes = sites_sweep(run, user, &condemned);
	printf("%s: %u faults, %u handled badly\n", name, strikes, condemned);
	fflush(stdout);
	all_condemned += condemned;
	return strikes;
}

/* The C library does not say why a thread could not be had. */
bool names_a_shortage(const char *message)
{
	return strstr(message, "memory") || strstr(message, "cannot start a");
}
