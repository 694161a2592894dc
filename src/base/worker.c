#include "base/worker.h"

#include <signal.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>
#include <vitrine/support.h>

static void append(vitr_job **list, vitr_job *job)
{
	while (*list)
		list = &(*list)->next;
	job->next = NULL;
	*list = job;
}

static void *work(void *user)
{
	vitr_workers *workers = user;
	pthread_mutex_lock(&workers->lock);
	while (!workers->stopping) {
		vitr_job *job = workers->waiting;
		if (!job) {
			pthread_cond_wait(&workers->changed, &workers->lock);
			continue;
		}
		workers->waiting = job->next;
		pthread_mutex_unlock(&workers->lock);
		if (!atomic_load(&job->cancelled))
			job->run(job->user);
		pthread_mutex_lock(&workers->lock);
		append(&workers->ran, job);
		eventfd_write(workers->finished.fd, 1);
		pthread_cond_broadcast(&workers->changed);
	}
	pthread_mutex_unlock(&workers->lock);
	return NULL;
}

/* One at a time, since a `done` may itself wait for another job. */
static void finish_jobs(void *user)
{
	vitr_workers *workers = user;
	eventfd_t count;
	eventfd_read(workers->finished.fd, &count);
	for (;;) {
		pthread_mutex_lock(&workers->lock);
		vitr_job *job = workers->ran;
		if (job)
			workers->ran = job->next;
		pthread_mutex_unlock(&workers->lock);
		if (!job)
			return;
		workers->unfinished--;
		job->done(job->user);
	}
}

void vitr_workers_init(vitr_workers *workers, vitr_loop *loop)
{
	*workers = (vitr_workers){
		.loop = loop,
		.finished = { .fd = -1, .ready = finish_jobs, .user = workers },
		.lock = PTHREAD_MUTEX_INITIALIZER,
		.changed = PTHREAD_COND_INITIALIZER,
	};
}

static bool watch_for_finished(vitr_workers *workers, vitr_error *error)
{
	workers->finished.fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
	if (workers->finished.fd < 0)
		return vitr_fail(error, VITR_ERROR_SYSTEM, "cannot start a worker: %m");
	if (vitr_loop_add(workers->loop, &workers->finished, error))
		return true;
	close(workers->finished.fd);
	workers->finished.fd = -1;
	return false;
}

/* Signals are the application's, and must not land on a thread that it knows nothing of. */
static int start_thread(vitr_workers *workers)
{
	sigset_t all, before;
	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &before);
	int failure = pthread_create(&workers->threads[workers->thread_count], NULL, work, workers);
	pthread_sigmask(SIG_SETMASK, &before, NULL);
	workers->thread_count += failure == 0;
	return failure;
}

bool vitr_workers_submit(vitr_workers *workers, vitr_job *job, vitr_error *error)
{
	if (workers->finished.fd < 0 && !watch_for_finished(workers, error))
		return false;
	/* Two even on one core, or a large model would hold up every picture for minutes. */
	size_t most =
		(size_t)VITR_MIN(VITR_MAX(sysconf(_SC_NPROCESSORS_ONLN), 2), VITR_MAX_WORKERS);
	if (workers->thread_count <= workers->unfinished && workers->thread_count < most) {
		int failure = start_thread(workers);
		if (workers->thread_count == 0)
			return vitr_fail(error, VITR_ERROR_SYSTEM, "cannot start a worker: %s",
					 strerror(failure));
	}
	workers->unfinished++;
	pthread_mutex_lock(&workers->lock);
	append(&workers->waiting, job);
	pthread_cond_broadcast(&workers->changed);
	pthread_mutex_unlock(&workers->lock);
	return true;
}

bool vitr_workers_wait(vitr_workers *workers)
{
	if (workers->unfinished == 0)
		return false;
	pthread_mutex_lock(&workers->lock);
	while (!workers->ran)
		pthread_cond_wait(&workers->changed, &workers->lock);
	pthread_mutex_unlock(&workers->lock);
	finish_jobs(workers);
	return true;
}

void vitr_workers_release(vitr_workers *workers)
{
	while (vitr_workers_wait(workers))
		continue;
	pthread_mutex_lock(&workers->lock);
	workers->stopping = true;
	pthread_cond_broadcast(&workers->changed);
	pthread_mutex_unlock(&workers->lock);
	for (size_t i = 0; i < workers->thread_count; i++)
		pthread_join(workers->threads[i], NULL);
	if (workers->finished.fd >= 0) {
		vitr_loop_remove(workers->loop, &workers->finished);
		close(workers->finished.fd);
	}
}
