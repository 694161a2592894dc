/*
 * Threads that nobody joins. A resolver or a dead mount can hold one for minutes, so a task owns
 * all that it touches, and its owner can let go of it at any moment.
 */
#ifndef VITR_DATA_TASK_H
#define VITR_DATA_TASK_H

#include <vitrine/loop.h>

/* The tasks of one hub, and the bell by which they call its loop. It lasts while any is left. */
typedef struct vitr_crew vitr_crew;
typedef struct vitr_task vitr_task;

vitr_crew *vitr_crew_create(vitr_error *error);
/* Gives tasks up to `patience_s` to end: cancel them first. Accepts NULL. */
void vitr_crew_dismiss(vitr_crew *crew, double patience_s);
int vitr_crew_bell(const vitr_crew *crew); /* an eventfd */
void vitr_crew_ring(vitr_crew *crew);

typedef struct vitr_task_desc {
	void (*run)(vitr_task *task, void *user);
	vitr_callback
		*release; /* once nobody holds the task, on any thread; also if it cannot start */
	void *user;
} vitr_task_desc;

/* The caller holds the task. The bell rings when it has ended. */
vitr_task *vitr_task_start(vitr_crew *crew, const vitr_task_desc *desc, vitr_error *error);
vitr_task *vitr_task_hold(vitr_task *task);
void vitr_task_drop(vitr_task *task);	/* accepts NULL */
void vitr_task_cancel(vitr_task *task); /* and drops it; accepts NULL */

/* Cancelled, or ended. The descriptor is readable from then on. */
bool vitr_task_over(const vitr_task *task);
int vitr_task_fd(const vitr_task *task);

typedef enum vitr_wake { VITR_WAKE_READY, VITR_WAKE_DUE, VITR_WAKE_OVER } vitr_wake;

/* Waits for input on `fd` (-1: none) until the steady time `due_s`. */
vitr_wake vitr_task_wait(const vitr_task *task, int fd, double due_s);
bool vitr_task_sleep(const vitr_task *task, double seconds); /* false if it is over */

/* vitr_back_off_ns() from half a second, jittered so that a fleet's screens spread out. */
double vitr_back_off_s(unsigned failures, double longest_s);

/*
 * The pause before remaking a connection or a stream that came up at `since_s` and has now ended.
 * Start `failures` at zero. One that lasted a minute starts the count again.
 */
double vitr_retry_pause_s(unsigned *failures, double since_s);

#endif
