/* Where other threads have things done on the loop's thread, and wait for what it produces. */
#ifndef REMOTE_DESK_H
#define REMOTE_DESK_H

#include <pthread.h>
#include <vitrine/loop.h>

/* It must not move. Others may keep their own state under its lock, and signal by `changed`. */
typedef struct vitr_desk {
	vitr_loop *loop;
	vitr_watch bell;
	pthread_mutex_t lock;
	pthread_cond_t changed;
	struct vitr_call *calls; /* that are waiting */
	bool closed;
} vitr_desk;

/* On the loop's thread. Release it after a failure too, and once no other thread has it. */
bool vitr_desk_init(vitr_desk *desk, vitr_loop *loop, vitr_error *error);
void vitr_desk_close(vitr_desk *desk); /* ends every wait, now and later */
void vitr_desk_release(vitr_desk *desk);

/* Returns once `work` has run. False if the loop did not get to it by then: it never will. */
bool vitr_desk_call(vitr_desk *desk, vitr_callback *work, void *user, int64_t due_ns);

/* With the lock held: waits for `changed`. False if the time is up, or the desk is closed. */
bool vitr_desk_wait(vitr_desk *desk, int64_t due_ns);

#endif
