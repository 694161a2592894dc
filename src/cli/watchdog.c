#include "watchdog.h"

#include <unistd.h>
#include <vitrine/support.h>

#include "report.h"

/* So that one slow frame, or one lost message, does not end the program. */
enum { FEEDS_A_TIMEOUT = 4 };

static void feed(void *user)
{
	static const char message[] = "WATCHDOG=1";
	watchdog *dog = user;
	sendto(dog->socket, message, strlen(message), MSG_DONTWAIT | MSG_NOSIGNAL,
	       (const struct sockaddr *)&dog->address, dog->address_size);
	vitr_timer_start(dog->loop, &dog->timer, vitr_now_ns() + dog->period_ns);
}

/* Zero if the watchdog is off, or is meant for a parent of ours. */
static int64_t timeout_us(void)
{
	const char *timeout = getenv("WATCHDOG_USEC"), *pid = getenv("WATCHDOG_PID");
	if (!timeout || (pid && strtol(pid, NULL, 10) != getpid()))
		return 0;
	return VITR_MIN(strtoll(timeout, NULL, 10), INT64_C(3600000000));
}

bool vitr_cli_watchdog_start(watchdog *dog, vitr_loop *loop)
{
	*dog = (watchdog){
		.timer = { .fire = feed, .user = dog },
		.period_ns = timeout_us() / FEEDS_A_TIMEOUT * 1000,
		.address.sun_family = AF_UNIX,
	};
	const char *path = getenv("NOTIFY_SOCKET");
	if (!path || dog->period_ns <= 0)
		return true;
	size_t length = strlen(path);
	if (length >= sizeof(dog->address.sun_path) || (*path != '/' && *path != '@'))
		return vitr_cli_report("vitrine: NOTIFY_SOCKET: '%s' is not a local socket", path);
	memcpy(dog->address.sun_path, path, length + 1);
	if (*path == '@')
		dog->address.sun_path[0] = '\0';
	dog->address_size = (socklen_t)(offsetof(struct sockaddr_un, sun_path) + length);
	dog->socket = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
	if (dog->socket < 0)
		return vitr_cli_report("vitrine: cannot feed the watchdog: %m");
	dog->loop = loop;
	feed(dog);
	return true;
}

void vitr_cli_watchdog_stop(watchdog *dog)
{
	if (!dog->loop)
		return;
	vitr_timer_stop(dog->loop, &dog->timer);
	close(dog->socket);
	dog->loop = NULL;
}
