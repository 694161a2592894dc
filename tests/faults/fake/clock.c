/* Time passes only while the library waits, and then it jumps to the next thing that is due. */
#include <poll.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "faults/fake/kernel.h"

static struct timer {
	int fd; /* an eventfd, which reads as a timerfd does; zero: a free slot */
	int64_t due_ns;
} timers[8];

static int64_t to_ns(const struct timespec *time)
{
	return time->tv_sec * VITR_NS_PER_S + time->tv_nsec;
}

static struct timer *find_timer(int fd)
{
	for (size_t i = 0; i < VITR_COUNT(timers); i++)
		if (timers[i].fd == fd)
			return &timers[i];
	return NULL;
}

static int64_t next_timer_ns(void)
{
	int64_t next_ns = NEVER;
	for (size_t i = 0; i < VITR_COUNT(timers); i++)
		if (timers[i].fd)
			next_ns = VITR_MIN(next_ns, timers[i].due_ns);
	return next_ns;
}

static void run_what_is_due(void)
{
	scanout_run();
	serve_other_threads();
	for (size_t i = 0; i < VITR_COUNT(timers); i++) {
		if (timers[i].fd && timers[i].due_ns <= machine.now_ns) {
			timers[i].due_ns = NEVER;
			eventfd_write(timers[i].fd, 1);
		}
	}
}

/* False if nothing is due, ever. */
static bool step_towards(int64_t deadline_ns)
{
	int64_t next_ns = VITR_MIN(next_timer_ns(), scanout_next_ns());
	next_ns = VITR_MIN(next_ns, deadline_ns);
	if (next_ns == NEVER)
		return false;
	machine.now_ns = VITR_MAX(machine.now_ns, next_ns);
	run_what_is_due();
	return true;
}

void fake_sleep_until(int64_t time_ns)
{
	while (machine.now_ns < time_ns)
		step_towards(time_ns);
}

bool fake_timer_is_armed(void)
{
	return next_timer_ns() != NEVER;
}

void clock_forget_timer(int fd)
{
	struct timer *timer = find_timer(fd);
	if (timer)
		timer->fd = 0;
}

static int wait_for(struct pollfd *fds, nfds_t count, int timeout_ms)
{
	int64_t deadline_ns = timeout_ms < 0 ? NEVER : machine.now_ns + timeout_ms * VITR_NS_PER_MS;
	run_what_is_due();
	for (;;) {
		int ready = ppoll(fds, count, &(struct timespec){ 0 }, NULL);
		if (ready != 0 || machine.now_ns >= deadline_ns)
			return ready;
		/* Only a worker, which runs in real time, can end the wait then. */
		if (!step_towards(deadline_ns) &&
		    ppoll(fds, count, &(struct timespec){ .tv_sec = 60 }, NULL) == 0)
			ck_abort_msg("hang: waiting for ever, with nothing due");
	}
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's are reserved */
int clock_gettime(clockid_t clock, struct timespec *time)
{
	(void)clock;
	*time = (struct timespec){ (time_t)(machine.now_ns / VITR_NS_PER_S),
				   (long)(machine.now_ns % VITR_NS_PER_S) };
	return 0;
}

int clock_nanosleep(clockid_t clock, int flags, const struct timespec *time, struct timespec *left)
{
	(void)clock, (void)left;
	fake_sleep_until(to_ns(time) + (flags & TIMER_ABSTIME ? 0 : machine.now_ns));
	return 0;
}

int timerfd_create(int clock, int flags)
{
	(void)clock, (void)flags;
	struct timer *timer = find_timer(0);
	ck_assert_ptr_nonnull(timer);
	*timer = (struct timer){ eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), NEVER };
	return timer->fd;
}

int timerfd_settime(int fd, int flags, const struct itimerspec *setting, struct itimerspec *old)
{
	(void)old;
	eventfd_read(fd, &(eventfd_t){ 0 });
	int64_t due_ns = to_ns(&setting->it_value);
	int64_t base_ns = flags & TFD_TIMER_ABSTIME ? 0 : machine.now_ns;
	find_timer(fd)->due_ns = due_ns ? base_ns + due_ns : NEVER;
	run_what_is_due();
	return 0;
}

int poll(struct pollfd *fds, nfds_t count, int timeout_ms)
{
	return wait_for(fds, count, timeout_ms);
}

int epoll_wait(int fd, struct epoll_event *events, int most, int timeout_ms)
{
	wait_for(&(struct pollfd){ fd, POLLIN, 0 }, 1, timeout_ms);
	return epoll_pwait(fd, events, most, 0, NULL);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
