#include "support/sim_clock.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/timerfd.h>
#include <unistd.h>
#include <vitrine/loop.h>

#include "support/stand_in.h"

#define START_NS (1000 * VITR_NS_PER_S)
enum { LOOK_EVERY_MS = 5, WALL_LEAD_S = 60, MAX_LOOPS = 8, MAX_SLEEPERS = 64 };

/* Relaxed, or ThreadSanitizer would take each reading of the clock for a lock. */
static _Atomic int64_t steady_ns = START_NS;
static _Atomic int64_t wall_offset_ns;
/* One for each event loop. Only the main thread has any. */
static struct alarm {
	int fd;
	int64_t due_ns;
} alarms[MAX_LOOPS];
static _Thread_local int alarm_count;
static _Atomic int64_t sleepers[MAX_SLEEPERS]; /* when each is due; 0 for a free place */
static int (*real_gettime)(clockid_t clock, struct timespec *time);

static int64_t now_ns(void)
{
	return atomic_load_explicit(&steady_ns, memory_order_relaxed);
}

static struct timespec to_timespec(int64_t ns)
{
	return (struct timespec){ (time_t)(ns / VITR_NS_PER_S), (long)(ns % VITR_NS_PER_S) };
}

/* The wall clock starts ahead of the real one, so that no file is from the future. */
__attribute__((constructor)) static void set_up(void)
{
	real_gettime = dlsym(RTLD_NEXT,
			     sizeof(time_t) > sizeof(long) ? "__clock_gettime64" : "clock_gettime");
	struct timespec wall;
	real_gettime(CLOCK_REALTIME, &wall);
	wall_offset_ns = (wall.tv_sec + WALL_LEAD_S) * VITR_NS_PER_S - now_ns();
}

double real_seconds(void)
{
	struct timespec now;
	real_gettime(CLOCK_MONOTONIC, &now);
	return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void sim_move_to(int64_t to_ns)
{
	if (to_ns > now_ns())
		atomic_store_explicit(&steady_ns, to_ns, memory_order_relaxed);
	for (int i = 0; i < alarm_count; i++)
		if (alarms[i].due_ns <= now_ns())
			eventfd_write(alarms[i].fd, 1);
}

void sim_rewind(void)
{
	steady_ns = START_NS;
}

void sim_step_wall(int64_t by_ns)
{
	wall_offset_ns += by_ns;
}

int64_t sim_alarm_ns(void)
{
	return alarm_count > 0 ? alarms[0].due_ns : INT64_MAX;
}

static struct alarm *find_alarm(int fd)
{
	for (int i = 0; i < alarm_count; i++)
		if (alarms[i].fd == fd)
			return &alarms[i];
	return NULL;
}

static bool is_working(int tasks, const char *thread)
{
	char path[NAME_MAX + 8], line[128] = "";
	snprintf(path, sizeof(path), "%s/stat", thread);
	int fd = openat(tasks, path, O_RDONLY | O_CLOEXEC);
	if (fd < 0)
		return false;
	const char *name_end = read(fd, line, sizeof(line) - 1) > 0 ? strrchr(line, ')') : NULL;
	close(fd);
	return name_end && name_end[2] != 'S';
}

bool sim_threads_rest(void)
{
	for (int i = 0; i < MAX_SLEEPERS; i++) {
		int64_t due_ns = atomic_load_explicit(&sleepers[i], memory_order_relaxed);
		if (due_ns && due_ns <= now_ns())
			return false;
	}
	DIR *tasks = opendir("/proc/self/task");
	if (!tasks)
		abort();
	bool rest = true;
	for (const struct dirent *entry; rest && (entry = readdir(tasks));) {
		long thread = strtol(entry->d_name, NULL, 10);
		rest = !thread || thread == gettid() || !is_working(dirfd(tasks), entry->d_name);
	}
	closedir(tasks);
	return rest;
}

static _Atomic int64_t *add_sleeper(int64_t due_ns)
{
	for (int i = 0; i < MAX_SLEEPERS; i++)
		if (atomic_compare_exchange_strong_explicit(&sleepers[i], &(int64_t){ 0 }, due_ns,
							    memory_order_relaxed,
							    memory_order_relaxed))
			return &sleepers[i];
	abort();
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's are reserved */

/* The coarse wall clock stays real: it is the one that dates files. */
STAND_IN int clock_gettime(clockid_t clock, struct timespec *time)
{
	if (real_gettime && clock != CLOCK_MONOTONIC && clock != CLOCK_BOOTTIME &&
	    clock != CLOCK_REALTIME)
		return real_gettime(clock, time);
	*time = to_timespec(now_ns() + (clock == CLOCK_REALTIME ? wall_offset_ns : 0));
	return 0;
}

/* An eventfd reads as a timerfd does. */
STAND_IN int timerfd_create(int clock, int flags)
{
	(void)flags;
	int fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
	if (clock == CLOCK_MONOTONIC && fd >= 0 && alarm_count < MAX_LOOPS)
		alarms[alarm_count++] = (struct alarm){ fd, INT64_MAX };
	return fd;
}

STAND_IN int close(int fd)
{
	struct alarm *alarm = find_alarm(fd);
	if (alarm)
		*alarm = alarms[--alarm_count];
	return REAL(close)(fd);
}

STAND_IN int timerfd_settime(int fd, int flags, const struct itimerspec *setting,
			     struct itimerspec *old)
{
	(void)flags, (void)old;
	struct alarm *alarm = find_alarm(fd);
	if (!alarm)
		return 0;
	eventfd_read(fd, &(eventfd_t){ 0 });
	alarm->due_ns =
		setting->it_value.tv_sec * VITR_NS_PER_S + setting->it_value.tv_nsec ?: INT64_MAX;
	sim_move_to(0);
	return 0;
}

STAND_IN int poll(struct pollfd *fds, nfds_t count, int timeout_ms)
{
	struct timespec real = to_timespec(timeout_ms * VITR_NS_PER_MS);
	if (timeout_ms <= 0 || gettid() == getpid())
		return ppoll(fds, count, timeout_ms < 0 ? NULL : &real, NULL);
	real = to_timespec(LOOK_EVERY_MS * VITR_NS_PER_MS);
	int64_t due_ns = now_ns() + timeout_ms * VITR_NS_PER_MS;
	_Atomic int64_t *sleeper = add_sleeper(due_ns);
	int ready;
	do
		ready = ppoll(fds, count, &real, NULL);
	while (ready == 0 && now_ns() < due_ns);
	atomic_store_explicit(sleeper, 0, memory_order_relaxed);
	return ready;
}

/* Until the simulated time is up, it wakes its caller for nothing, which callers must allow. */
STAND_IN int pthread_cond_timedwait(pthread_cond_t *condition, pthread_mutex_t *mutex,
				    const struct timespec *due)
{
	int64_t due_ns = due->tv_sec * VITR_NS_PER_S + due->tv_nsec;
	int64_t left_ns = due_ns - (due_ns > wall_offset_ns ? wall_offset_ns : 0) - now_ns();
	bool whole = left_ns <= 0 || gettid() == getpid();
	int64_t wait_ns = whole ? left_ns : LOOK_EVERY_MS * VITR_NS_PER_MS;
	struct timespec real =
		to_timespec((int64_t)(real_seconds() * 1e9) + (wait_ns > 0 ? wait_ns : 0));
	int result = pthread_cond_clockwait(condition, mutex, CLOCK_MONOTONIC, &real);
	return result == ETIMEDOUT && !whole ? 0 : result;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
