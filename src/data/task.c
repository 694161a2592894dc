#include "data/task.h"

#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <unistd.h>
#include <vitrine/support.h>

#include "data/clocks.h"

/* The usual 8 MiB would use up a 32-bit address space. */
enum { STACK_BYTES = 1 << 20, NICER_BY = 5 };
enum { LASTING_S = 60, LONGEST_PAUSE_S = 30 };
#define FIRST_PAUSE_NS (VITR_NS_PER_S / 2)

struct vitr_crew {
	atomic_int holders; /* the hub and each running thread */
	int bell;
};

struct vitr_task {
	atomic_int holders;
	atomic_bool over;
	int fd;
	vitr_crew *crew;
	vitr_task_desc desc;
};

vitr_crew *vitr_crew_create(vitr_error *error)
{
	vitr_crew *crew = vitr_alloc(1, sizeof(*crew), error);
	if (!crew)
		return NULL;
	crew->holders = 1;
	crew->bell = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
	if (crew->bell >= 0)
		return crew;
	vitr_error_set(error, VITR_ERROR_SYSTEM, "cannot make an eventfd: %m");
	free(crew);
	return NULL;
}

static void leave(vitr_crew *crew)
{
	if (atomic_fetch_sub(&crew->holders, 1) > 1)
		return;
	close(crew->bell);
	free(crew);
}

void vitr_crew_dismiss(vitr_crew *crew, double patience_s)
{
	if (!crew)
		return;
	double due_s = vitr_steady_s() + patience_s;
	while (crew->holders > 1 && vitr_steady_s() < due_s)
		poll(NULL, 0, 1);
	leave(crew);
}

int vitr_crew_bell(const vitr_crew *crew)
{
	return crew->bell;
}

void vitr_crew_ring(vitr_crew *crew)
{
	eventfd_write(crew->bell, 1);
}

static void end(vitr_task *task)
{
	task->over = true;
	eventfd_write(task->fd, 1);
}

static void *run(void *user)
{
	vitr_task *task = user;
	vitr_crew *crew = task->crew;
	/* Linux keeps this for each thread. On one core, frames then come before parsing. */
	setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICER_BY);
	task->desc.run(task, task->desc.user);
	end(task);
	vitr_crew_ring(crew);
	vitr_task_drop(task);
	leave(crew);
	return NULL;
}

/* With all signals blocked: they are the main thread's, and SIGPIPE must not end the program. */
static int start_thread(vitr_task *task)
{
	pthread_attr_t attributes;
	pthread_t thread;
	sigset_t all, before;
	pthread_attr_init(&attributes);
	pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
	pthread_attr_setstacksize(&attributes, STACK_BYTES);
	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &before);
	int failure = pthread_create(&thread, &attributes, run, task);
	pthread_sigmask(SIG_SETMASK, &before, NULL);
	pthread_attr_destroy(&attributes);
	return failure;
}

vitr_task *vitr_task_start(vitr_crew *crew, const vitr_task_desc *desc, vitr_error *error)
{
	vitr_task *task = vitr_alloc(1, sizeof(*task), error);
	if (task) {
		*task = (vitr_task){ 2, false, eventfd(0, EFD_CLOEXEC), crew, *desc };
		crew->holders++;
		if (task->fd >= 0 && start_thread(task) == 0)
			return task;
		crew->holders--;
		vitr_error_set(error, VITR_ERROR_SYSTEM, "cannot start another thread");
		if (task->fd >= 0)
			close(task->fd);
		free(task);
	}
	desc->release(desc->user);
	return NULL;
}

vitr_task *vitr_task_hold(vitr_task *task)
{
	task->holders++;
	return task;
}

void vitr_task_drop(vitr_task *task)
{
	if (!task || atomic_fetch_sub(&task->holders, 1) > 1)
		return;
	task->desc.release(task->desc.user);
	close(task->fd);
	free(task);
}

void vitr_task_cancel(vitr_task *task)
{
	if (task)
		end(task);
	vitr_task_drop(task);
}

bool vitr_task_over(const vitr_task *task)
{
	return task->over;
}

int vitr_task_fd(const vitr_task *task)
{
	return task->fd;
}

vitr_wake vitr_task_wait(const vitr_task *task, int fd, double due_s)
{
	for (;;) {
		struct pollfd fds[] = { { task->fd, POLLIN, 0 }, { fd, POLLIN, 0 } };
		poll(fds, VITR_COUNT(fds), vitr_ms_until(due_s));
		if (task->over)
			return VITR_WAKE_OVER;
		if (vitr_steady_s() >= due_s)
			return VITR_WAKE_DUE;
		if (fds[1].revents)
			return VITR_WAKE_READY;
	}
}

bool vitr_task_sleep(const vitr_task *task, double seconds)
{
	return vitr_task_wait(task, -1, vitr_steady_s() + seconds) != VITR_WAKE_OVER;
}

double vitr_back_off_s(unsigned failures, double longest_s)
{
	double jitter = 0.5 + 0.5 * arc4random() / UINT32_MAX;
	int64_t longest_ns = (int64_t)(longest_s * VITR_NS_PER_S);
	return (double)vitr_back_off_ns(failures, FIRST_PAUSE_NS, longest_ns) / VITR_NS_PER_S *
	       jitter;
}

double vitr_retry_pause_s(unsigned *failures, double since_s)
{
	*failures = vitr_steady_s() - since_s > LASTING_S ? 1 : *failures + 1;
	return vitr_back_off_s(*failures, LONGEST_PAUSE_S);
}
