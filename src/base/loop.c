#include "base/loop.h"

#include <errno.h>
#include <sys/epoll.h>
#include <sys/timerfd.h>
#include <unistd.h>
#include <vitrine/support.h>

/* So that a source which is always ready cannot keep the caller from its own work. */
enum { MAX_EVENTS_A_DISPATCH = 16 };

static void set_alarm(vitr_loop *loop)
{
	int64_t due_ns = loop->timers ? loop->timers->due_ns : 0;
	if (due_ns == loop->alarm_ns)
		return;
	struct itimerspec setting = { .it_value = { .tv_sec = (time_t)(due_ns / VITR_NS_PER_S),
						    .tv_nsec = (long)(due_ns % VITR_NS_PER_S) } };
	timerfd_settime(loop->alarm.fd, TFD_TIMER_ABSTIME, &setting, NULL);
	loop->alarm_ns = due_ns;
}

static void unlink_timer(vitr_loop *loop, vitr_timer *timer)
{
	vitr_timer **link = &loop->timers;
	while (timer->running && *link != timer)
		link = &(*link)->next;
	if (timer->running)
		*link = timer->next;
	timer->running = false;
}

void vitr_timer_start(vitr_loop *loop, vitr_timer *timer, int64_t due_ns)
{
	unlink_timer(loop, timer);
	/* Zero would turn the alarm off. */
	timer->due_ns = VITR_MAX(due_ns, 1);
	vitr_timer **link = &loop->timers;
	while (*link && (*link)->due_ns <= timer->due_ns)
		link = &(*link)->next;
	timer->next = *link;
	timer->running = true;
	*link = timer;
	set_alarm(loop);
}

void vitr_timer_stop(vitr_loop *loop, vitr_timer *timer)
{
	unlink_timer(loop, timer);
	set_alarm(loop);
}

/* One at a time: the alarm stays ready while another is due, and other sources get their turn. */
static void fire_timer(void *user)
{
	vitr_loop *loop = user;
	vitr_timer *timer = loop->timers;
	if (!timer)
		return;
	vitr_timer_stop(loop, timer);
	timer->fire(timer->user);
}

bool vitr_loop_init(vitr_loop *loop, vitr_error *error)
{
	*loop = (vitr_loop){
		.fd = epoll_create1(EPOLL_CLOEXEC),
		.alarm = { .fd = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK),
			   .ready = fire_timer,
			   .user = loop },
	};
	if (loop->fd < 0 || loop->alarm.fd < 0)
		return vitr_fail(error, VITR_ERROR_SYSTEM, "cannot make an event loop: %m");
	return vitr_loop_add(loop, &loop->alarm, error);
}

void vitr_loop_release(vitr_loop *loop)
{
	if (loop->alarm.fd >= 0)
		close(loop->alarm.fd);
	if (loop->fd >= 0)
		close(loop->fd);
}

bool vitr_loop_add(vitr_loop *loop, vitr_watch *watch, vitr_error *error)
{
	struct epoll_event event = { watch->urgent ? EPOLLPRI : EPOLLIN, { .ptr = watch } };
	return epoll_ctl(loop->fd, EPOLL_CTL_ADD, watch->fd, &event) == 0 ||
	       vitr_fail(error, VITR_ERROR_SYSTEM, "cannot watch a descriptor: %m");
}

void vitr_loop_remove(vitr_loop *loop, vitr_watch *watch)
{
	epoll_ctl(loop->fd, EPOLL_CTL_DEL, watch->fd, NULL);
}

bool vitr_loop_dispatch(vitr_loop *loop, int timeout_ms, vitr_error *error)
{
	/* One event a call, since its callback may free the watch of the next. */
	for (int i = 0; i < MAX_EVENTS_A_DISPATCH; i++) {
		struct epoll_event event;
		int count = epoll_wait(loop->fd, &event, 1, i == 0 ? timeout_ms : 0);
		if (count < 0 && errno != EINTR)
			return vitr_fail(error, VITR_ERROR_SYSTEM, "cannot wait for events: %m");
		if (count <= 0)
			break;
		const vitr_watch *watch = event.data.ptr;
		watch->ready(watch->user);
	}
	return true;
}

vitr_loop *vitr_loop_create(vitr_error *error)
{
	vitr_loop *loop = vitr_alloc(1, sizeof(*loop), error);
	if (!loop || vitr_loop_init(loop, error))
		return loop;
	vitr_loop_destroy(loop);
	return NULL;
}

void vitr_loop_destroy(vitr_loop *loop)
{
	if (loop)
		vitr_loop_release(loop);
	free(loop);
}

int64_t vitr_now_ns(void)
{
	struct timespec now;
	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * VITR_NS_PER_S + now.tv_nsec;
}

int64_t vitr_back_off_ns(unsigned failures, int64_t first_ns, int64_t longest_ns)
{
	int64_t wait_ns = first_ns;
	for (; failures > 1 && wait_ns > 0 && wait_ns < longest_ns; failures--)
		wait_ns += VITR_MIN(wait_ns, longest_ns - wait_ns);
	return VITR_MIN(wait_ns, longest_ns);
}
