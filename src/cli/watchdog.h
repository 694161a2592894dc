/* Tells systemd that the loop is alive. A timer does it, so a stuck loop falls silent. */
#ifndef CLI_WATCHDOG_H
#define CLI_WATCHDOG_H

#include <sys/socket.h>
#include <sys/un.h>
#include <vitrine/loop.h>

typedef struct watchdog {
	vitr_loop *loop; /* NULL unless a watchdog was asked for */
	vitr_timer timer;
	int64_t period_ns;
	int socket;
	struct sockaddr_un address;
	socklen_t address_size;
} watchdog;

/* Does nothing unless the environment asks for it. Reports its own failure. */
bool vitr_cli_watchdog_start(watchdog *dog, vitr_loop *loop);
void vitr_cli_watchdog_stop(watchdog *dog);

#endif
