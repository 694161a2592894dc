/* Work off the render thread. Threads start with the first job, and sleep when there is none. */
#ifndef VITR_BASE_WORKER_H
#define VITR_BASE_WORKER_H

#include <pthread.h>
#include <stdatomic.h>

#include "base/loop.h"

enum { VITR_MAX_WORKERS = 3 };

/* It lives in its owner, which must last until `done` is called. */
typedef struct vitr_job {
	vitr_callback *run;  /* on a worker, unless cancelled first */
	vitr_callback *done; /* on the loop's thread: always, and once. It may free the job. */
	void *user;
	atomic_bool cancelled; /* for the owner to set, and for `run` to look at */
	struct vitr_job *next;
} vitr_job;

typedef struct vitr_workers {
	vitr_loop *loop;
	vitr_watch finished;
	size_t unfinished; /* jobs whose `done` is still to come */
	pthread_t threads[VITR_MAX_WORKERS];
	size_t thread_count;

	pthread_mutex_t lock; /* over the rest */
	pthread_cond_t changed;
	vitr_job *waiting, *ran;
	bool stopping;
} vitr_workers;

void vitr_workers_init(vitr_workers *workers, vitr_loop *loop);

/* Waits for the jobs that are left: cancel them first. */
void vitr_workers_release(vitr_workers *workers);

/* On failure `done` is not called. */
bool vitr_workers_submit(vitr_workers *workers, vitr_job *job, vitr_error *error);

/* Blocks until a job has run, and calls the `done` of all that have. False if there was none. */
bool vitr_workers_wait(vitr_workers *workers);

#endif
