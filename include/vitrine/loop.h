/*
 * The one event loop: a program's own descriptors and timers, beside the renderer's. All of it
 * belongs to the thread that dispatches.
 */
#ifndef VITRINE_LOOP_H
#define VITRINE_LOOP_H

#include <vitrine/error.h>

#define VITR_NS_PER_MS INT64_C(1000000)
#define VITR_NS_PER_S INT64_C(1000000000)

typedef struct vitr_loop vitr_loop;
typedef struct vitr_renderer vitr_renderer;
typedef void vitr_callback(void *user);

/* Watches and timers live in their owners, and must not move while the loop has them. */
typedef struct vitr_watch {
	int fd;
	bool urgent;	      /* waits for POLLPRI, as sysfs files need, and not for input */
	vitr_callback *ready; /* also on an error or a hang-up */
	void *user;
} vitr_watch;

typedef struct vitr_timer {
	vitr_callback *fire;
	void *user;
	/* The loop's own; start them at zero. */
	struct vitr_timer *next;
	int64_t due_ns;
	bool running;
} vitr_timer;

/* The monotonic clock, which KMS and libinput also stamp their events with. Any thread. */
VITR_API int64_t vitr_now_ns(void);

/* The loop that vitr_renderer_dispatch() runs. It lasts as long as the renderer. */
VITR_API vitr_loop *vitr_renderer_get_loop(vitr_renderer *renderer);

/* For a program with no renderer. Returns NULL on failure. */
VITR_API vitr_loop *vitr_loop_create(vitr_error *error);
VITR_API void vitr_loop_destroy(vitr_loop *loop); /* accepts NULL */

/* Waits up to `timeout_ms` (-1: for ever, or until a signal), then runs what is ready. */
VITR_API bool vitr_loop_dispatch(vitr_loop *loop, int timeout_ms, vitr_error *error);

/* A callback may add and remove any watch or timer. Remove a watch before closing its file. */
VITR_API bool vitr_loop_add(vitr_loop *loop, vitr_watch *watch, vitr_error *error);
VITR_API void vitr_loop_remove(vitr_loop *loop, vitr_watch *watch);

/* Fires once, at vitr_now_ns() time `due_ns`; a past time means soon. Restarts a running timer. */
VITR_API void vitr_timer_start(vitr_loop *loop, vitr_timer *timer, int64_t due_ns);
VITR_API void vitr_timer_stop(vitr_loop *loop, vitr_timer *timer);

/* The wait after so many failures in a row: `first_ns`, doubling up to `longest_ns`. Any thread. */
VITR_API int64_t vitr_back_off_ns(unsigned failures, int64_t first_ns, int64_t longest_ns);

#endif
