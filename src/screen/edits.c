#include "screen/edits.h"

#include <limits.h>
#include <stdalign.h>
#include <stdio.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>
#include <vitrine/support.h>

/* Saving can take several steps. A file that never rests is read now and then all the same. */
#define QUIET_NS (100 * VITR_NS_PER_MS)
#define LONGEST_WAIT_NS VITR_NS_PER_S

/* Folders are watched and not files, which editors replace. */
static const uint32_t CHANGES =
	IN_CLOSE_WRITE | IN_MOVE | IN_CREATE | IN_DELETE | IN_DELETE_SELF | IN_MOVE_SELF;

typedef struct lookout {
	int folder;
	char *name; /* empty: any that is not hidden */
	char *path; /* on whose behalf */
} lookout;

struct vitr_edits {
	vitr_loop *loop;
	vitr_watch watch;
	vitr_timer timer;
	int64_t first_ns;
	json_t *touched;
	lookout *lookouts;
	size_t count, capacity;
};

static bool concerns(const lookout *l, const struct inotify_event *event)
{
	if (event->mask & IN_Q_OVERFLOW)
		return true;
	if (event->wd != l->folder || event->mask & IN_IGNORED)
		return false;
	return event->len == 0 ||
	       (*l->name ? strcmp(event->name, l->name) == 0 : event->name[0] != '.');
}

static void touch(vitr_edits *edits, const char *path)
{
	edits->touched = edits->touched ?: json_object();
	json_object_set_nocheck(edits->touched, path, json_true());
	int64_t now_ns = vitr_now_ns();
	if (!edits->timer.running)
		edits->first_ns = now_ns;
	vitr_timer_start(edits->loop, &edits->timer,
			 VITR_MIN(now_ns + QUIET_NS, edits->first_ns + LONGEST_WAIT_NS));
}

static void on_events(void *user)
{
	vitr_edits *edits = user;
	alignas(struct inotify_event) char buffer[4096];
	ssize_t size = read(edits->watch.fd, buffer, sizeof(buffer));
	for (ssize_t at = 0; at < size;) {
		const struct inotify_event *event = (const void *)(buffer + at);
		for (size_t i = 0; i < edits->count; i++)
			if (concerns(&edits->lookouts[i], event))
				touch(edits, edits->lookouts[i].path);
		at += (ssize_t)(sizeof(*event) + event->len);
	}
}

vitr_edits *vitr_edits_create(vitr_loop *loop, vitr_callback *saved, void *user, vitr_error *error)
{
	vitr_edits *edits = vitr_alloc(1, sizeof(*edits), error);
	if (!edits)
		return NULL;
	*edits = (vitr_edits){
		.loop = loop,
		.watch = { inotify_init1(IN_CLOEXEC | IN_NONBLOCK), false, on_events, edits },
		.timer = { .fire = saved, .user = user },
	};
	if (edits->watch.fd < 0)
		vitr_error_set(error, VITR_ERROR_SYSTEM, "cannot watch for edits: %m");
	else if (vitr_loop_add(loop, &edits->watch, error))
		return edits;
	vitr_edits_destroy(edits);
	return NULL;
}

/* The kernel's watches stay, so that no save is missed before the paths are added again. */
void vitr_edits_clear(vitr_edits *edits)
{
	for (size_t i = 0; i < edits->count; i++) {
		free(edits->lookouts[i].name);
		free(edits->lookouts[i].path);
	}
	edits->count = 0;
}

void vitr_edits_destroy(vitr_edits *edits)
{
	if (!edits)
		return;
	vitr_edits_clear(edits);
	vitr_timer_stop(edits->loop, &edits->timer);
	if (edits->watch.fd >= 0) {
		vitr_loop_remove(edits->loop, &edits->watch);
		close(edits->watch.fd);
	}
	json_decref(edits->touched);
	free(edits->lookouts);
	free(edits);
}

static bool look_out(vitr_edits *edits, const char *folder, const char *name, const char *path,
		     vitr_error *error)
{
	int watch = inotify_add_watch(edits->watch.fd, folder, CHANGES);
	if (watch < 0)
		return vitr_fail(error, VITR_ERROR_SYSTEM, "%s: cannot watch for edits: %m",
				 folder);
	if (!vitr_reserve(&edits->lookouts, &edits->capacity, edits->count + 1, sizeof(lookout),
			  error))
		return false;
	lookout l = { watch, vitr_copy_string(name, error), vitr_copy_string(path, error) };
	if (l.name && l.path) {
		edits->lookouts[edits->count++] = l;
		return true;
	}
	free(l.name);
	free(l.path);
	return false;
}

/* Watches the last step of `route`, each link on the way, and the first step that is missing. */
static bool follow(vitr_edits *edits, const char *route, const char *path, vitr_error *error)
{
	char folder[PATH_MAX], step[PATH_MAX];
	snprintf(folder, sizeof(folder), "%s", route[0] == '/' ? "/" : ".");
	for (size_t start = strspn(route, "/"); route[start];) {
		size_t end = start + strcspn(route + start, "/");
		size_t next = end + strspn(route + end, "/");
		if (snprintf(step, sizeof(step), "%.*s", (int)end, route) >= (int)sizeof(step))
			break;
		struct stat status;
		bool missing = lstat(step, &status) != 0;
		if ((missing || S_ISLNK(status.st_mode) || !route[next]) &&
		    !look_out(edits, folder, step + start, path, error))
			return false;
		if (missing)
			break;
		memcpy(folder, step, end + 1);
		start = next;
	}
	return true;
}

bool vitr_edits_add(vitr_edits *edits, const char *path, vitr_error *error)
{
	char real[PATH_MAX];
	struct stat status;
	if (!follow(edits, path, path, error))
		return false;
	if (!realpath(path, real) || stat(real, &status) != 0)
		return true;
	return S_ISDIR(status.st_mode) ? look_out(edits, real, "", path, error)
				       : follow(edits, real, path, error);
}

static bool is_before(struct timespec a, struct timespec b)
{
	return a.tv_sec != b.tv_sec ? a.tv_sec < b.tv_sec : a.tv_nsec < b.tv_nsec;
}

void vitr_edits_look_back(vitr_edits *edits, struct timespec since)
{
	/* A board that boots with its clock behind has files from the future. */
	struct timespec now;
	clock_gettime(CLOCK_REALTIME, &now);
	struct stat status;
	for (const lookout *l = edits->lookouts; l < edits->lookouts + edits->count; l++)
		if (stat(l->path, &status) == 0 && !is_before(status.st_ctim, since) &&
		    !is_before(now, status.st_ctim))
			touch(edits, l->path);
}

json_t *vitr_edits_take(vitr_edits *edits)
{
	json_t *touched = edits->touched;
	if (edits->timer.running || json_object_size(touched) == 0)
		return NULL;
	edits->touched = NULL;
	return touched;
}
