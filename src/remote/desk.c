#include "remote/desk.h"

#include <sys/eventfd.h>
#include <unistd.h>
#include <vitrine/support.h>

/* It lives on the stack of the thread that waits for it. */
typedef struct vitr_call {
	struct vitr_call *next;
	vitr_callback *work;
	void *user;
	bool taken, done;
} call;

/* Only those that are there already, so that callers cannot keep the loop from its frames. */
static void serve(void *user)
{
	vitr_desk *desk = user;
	eventfd_t count;
	eventfd_read(desk->bell.fd, &count);
	pthread_mutex_lock(&desk->lock);
	call *calls = desk->calls;
	desk->calls = NULL;
	for (call *c = calls; c; c = c->next)
		c->taken = true;
	pthread_mutex_unlock(&desk->lock);

	for (const call *c = calls; c; c = c->next)
		c->work(c->user);

	pthread_mutex_lock(&desk->lock);
	for (call *c = calls; c; c = c->next)
		c->done = true;
	pthread_mutex_unlock(&desk->lock);
	pthread_cond_broadcast(&desk->changed);
}

bool vitr_desk_init(vitr_desk *desk, vitr_loop *loop, vitr_error *error)
{
	*desk = (vitr_desk){
		.bell = { eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), .ready = serve, .user = desk },
		.lock = PTHREAD_MUTEX_INITIALIZER,
	};
	pthread_condattr_t steady;
	pthread_condattr_init(&steady);
	pthread_condattr_setclock(&steady, CLOCK_MONOTONIC);
	pthread_cond_init(&desk->changed, &steady);
	pthread_condattr_destroy(&steady);
	if (desk->bell.fd < 0)
		return vitr_fail(error, VITR_ERROR_SYSTEM, "cannot make an eventfd: %m");
	desk->loop = vitr_loop_add(loop, &desk->bell, error) ? loop : NULL;
	return desk->loop;
}

void vitr_desk_close(vitr_desk *desk)
{
	pthread_mutex_lock(&desk->lock);
	desk->closed = true;
	pthread_mutex_unlock(&desk->lock);
	pthread_cond_broadcast(&desk->changed);
}

void vitr_desk_release(vitr_desk *desk)
{
	if (desk->loop)
		vitr_loop_remove(desk->loop, &desk->bell);
	if (desk->bell.fd >= 0)
		close(desk->bell.fd);
	pthread_cond_destroy(&desk->changed);
}

bool vitr_desk_wait(vitr_desk *desk, int64_t due_ns)
{
	if (desk->closed || vitr_now_ns() >= due_ns)
		return false;
	struct timespec due = { .tv_sec = (time_t)(due_ns / VITR_NS_PER_S),
				.tv_nsec = (long)(due_ns % VITR_NS_PER_S) };
	pthread_cond_timedwait(&desk->changed, &desk->lock, &due);
	return true;
}

static call **link_to(vitr_desk *desk, const call *wanted)
{
	call **link = &desk->calls;
	while (*link != wanted)
		link = &(*link)->next;
	return link;
}

bool vitr_desk_call(vitr_desk *desk, vitr_callback *work, void *user, int64_t due_ns)
{
	call c = { .work = work, .user = user };
	pthread_mutex_lock(&desk->lock);
	*link_to(desk, NULL) = &c;
	pthread_mutex_unlock(&desk->lock);
	eventfd_write(desk->bell.fd, 1);

	pthread_mutex_lock(&desk->lock);
	while (!c.taken && vitr_desk_wait(desk, due_ns))
		continue;
	if (!c.taken)
		*link_to(desk, &c) = c.next;
	while (c.taken && !c.done)
		pthread_cond_wait(&desk->changed, &desk->lock);
	pthread_mutex_unlock(&desk->lock);
	return c.done;
}
