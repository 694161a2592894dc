/* The watchdog's messages, on a socket that the test owns. */
#include "cli/watchdog.h"

#include <stdlib.h>
#include <unistd.h>

#include "cli/program.h"

static vitr_loop *loop;
static watchdog dog;
static int manager;

static void listen_as_manager(void)
{
	struct sockaddr_un address = { .sun_family = AF_UNIX };
	socklen_t size = sizeof(address);
	manager = socket(AF_UNIX, SOCK_DGRAM | SOCK_NONBLOCK, 0);
	/* With no name given, the kernel picks an abstract one. */
	ck_assert_int_eq(bind(manager, (struct sockaddr *)&address, sizeof(sa_family_t)), 0);
	ck_assert_int_eq(getsockname(manager, (struct sockaddr *)&address, &size), 0);
	address.sun_path[0] = '@';
	setenv("NOTIFY_SOCKET", address.sun_path, 1);
	setenv("WATCHDOG_USEC", "20000", 1);
	unsetenv("WATCHDOG_PID");
	loop = vitr_loop_create(NULL);
}

static void close_all(void)
{
	vitr_cli_watchdog_stop(&dog);
	vitr_loop_destroy(loop);
	close(manager);
}

static int feeds(void)
{
	int count = 0;
	for (char text[32] = ""; recv(manager, text, sizeof(text) - 1, 0) > 0; count++)
		ck_assert_str_eq(text, "WATCHDOG=1");
	return count;
}

START_TEST(it_is_fed_only_while_the_loop_runs)
{
	ck_assert(vitr_cli_watchdog_start(&dog, loop));
	ck_assert_int_eq(feeds(), 1);
	usleep(40000);
	ck_assert_int_eq(feeds(), 0);
	for (int i = 0; i < 3; i++)
		ck_assert(vitr_loop_dispatch(loop, -1, NULL));
	ck_assert_int_ge(feeds(), 3);
}
END_TEST

START_TEST(one_that_is_off_or_anothers_is_left_alone)
{
	if (_i == 0)
		unsetenv("WATCHDOG_USEC");
	else
		setenv("WATCHDOG_PID", "1", 1);
	ck_assert(vitr_cli_watchdog_start(&dog, loop));
	ck_assert(vitr_loop_dispatch(loop, 20, NULL));
	ck_assert_int_eq(feeds(), 0);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("watchdog", &tests);
	tcase_add_checked_fixture(tests, listen_as_manager, close_all);
	tcase_add_test(tests, it_is_fed_only_while_the_loop_runs);
	tcase_add_loop_test(tests, one_that_is_off_or_anothers_is_left_alone, 0, 2);
	return suite;
}
