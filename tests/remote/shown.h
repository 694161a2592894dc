/* A `vitrine show` of the test's own, which never takes the machine's display. */
#ifndef TESTS_REMOTE_SHOWN_H
#define TESTS_REMOTE_SHOWN_H

#include <poll.h>
#include <vitrine/loop.h>
#include <vitrine/support.h>

#include "data/servers.h"
#include "support/suite.h"

extern pid_t shown_pid;
extern int shown_port;

/* A checked fixture: each test runs in a folder of its own. */
void enter_own_folder(void);
void put_file(const char *path, const char *format, ...) VITR_PRINTF(2);

/* `arguments` end with NULL. It listens on a free port of the loopback interface. */
void launch(const char *const *arguments);
#define show(...) (launch((const char *[]){ __VA_ARGS__, NULL }), await_port())
void await_port(void);
const char *shown_log(void);
int await_exit(void);
void stop_showing(void); /* the test fails unless it ends well */

#define await(condition) \
	for (int64_t began_ns_ = vitr_now_ns(); !(condition); poll(NULL, 0, 20)) \
	ck_assert_msg(vitr_now_ns() - began_ns_ < 60 * VITR_NS_PER_S, "never: %s\n%.2000s", \
		      #condition, shown_log())

#endif
