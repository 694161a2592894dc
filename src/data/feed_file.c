/* Its folder is watched, not the file: editors and careful programs rename a new one into place. */
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <linux/magic.h>
#include <stdio.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "data/buffer.h"
#include "data/clocks.h"
#include "data/feed.h"
#include "data/payload.h"

#define SETTLE_S 0.05	  /* for a save that takes several steps */
#define OPEN_WRITER_S 1.0 /* for a writer to close the file */
#define RETRY_S 2.0

typedef struct watcher {
	vitr_task *task;
	vitr_feed *feed;
	int fd;
	struct {
		int folder;
		char name[NAME_MAX + 1];
	} places[2];		  /* as it was named, and where its links lead */
	bool blind;		  /* changes may come with no event */
	bool writing;		  /* written to, and not yet closed */
	size_t size;		  /* of the last good version */
	struct timespec modified; /* as the file says */
	double since_s;		  /* the same, on the steady clock; NAN before the first look */
} watcher;

static bool is_made_when_read(const struct statfs *system)
{
	return system->f_type == SYSFS_MAGIC || system->f_type == PROC_SUPER_MAGIC;
}

static bool sends_no_events(const char *path)
{
	static const uint32_t kinds[] = { NFS_SUPER_MAGIC, CIFS_SUPER_MAGIC, SMB2_SUPER_MAGIC,
					  FUSE_SUPER_MAGIC, V9FS_MAGIC };
	struct statfs system;
	if (statfs(path, &system) != 0 || is_made_when_read(&system))
		return true;
	for (size_t i = 0; i < VITR_COUNT(kinds); i++)
		if ((uint32_t)system.f_type == kinds[i])
			return true;
	return false;
}

static void watch(watcher *w)
{
	char paths[2][PATH_MAX];
	snprintf(paths[0], PATH_MAX, "%s", w->feed->desc.path);
	if (!realpath(paths[0], paths[1]))
		memcpy(paths[1], paths[0], PATH_MAX);
	w->blind = sends_no_events(paths[1]);
	for (size_t i = 0; i < 2; i++) {
		const char *slash = strrchr(paths[i], '/');
		snprintf(w->places[i].name, NAME_MAX + 1, "%.*s", NAME_MAX,
			 slash ? slash + 1 : paths[i]);
		w->places[i].folder =
			inotify_add_watch(w->fd, dirname(paths[i]),
					  IN_MODIFY | IN_CLOSE_WRITE | IN_CREATE | IN_DELETE |
						  IN_MOVE | IN_MOVE_SELF | IN_ATTRIB);
		w->blind = w->blind || w->places[i].folder < 0;
	}
}

static bool concerns(const watcher *w, const struct inotify_event *event)
{
	for (size_t i = 0; i < 2 && event->len; i++)
		if (event->wd == w->places[i].folder && strcmp(event->name, w->places[i].name) == 0)
			return true;
	return event->len == 0; /* the folder itself, or lost events */
}

/* The kinds of event that have come for the file. */
static uint32_t drain(watcher *w)
{
	_Alignas(struct inotify_event) char events[4096];
	uint32_t kinds = 0;
	for (ssize_t got; (got = read(w->fd, events, sizeof(events))) > 0;) {
		for (const char *at = events; at < events + got;) {
			const struct inotify_event *event = (const void *)at;
			at += sizeof(*event) + event->len;
			if (!concerns(w, event))
				continue;
			kinds |= event->mask;
			if (!(event->mask & IN_ATTRIB))
				w->writing = event->mask & IN_MODIFY;
		}
	}
	return kinds;
}

/*
 * Reading a file again makes it no younger. Its date counts only at the first look, since a file
 * server's clock may differ from ours, and not at all if a timestamp field tells its age.
 */
static void note_age(watcher *w, int fd, struct timespec modified)
{
	struct statfs system;
	double age_s = vitr_wall_s() - (double)modified.tv_sec - (double)modified.tv_nsec * 1e-9;
	bool undated = w->feed->desc.timestamp ||
		       (fstatfs(fd, &system) == 0 && is_made_when_read(&system));
	if (isnan(w->since_s) && !undated)
		w->since_s =
			age_s < -VITR_CLOCK_SKEW_S ? -INFINITY : vitr_steady_s() - fmax(age_s, 0);
	else if (undated || modified.tv_sec != w->modified.tv_sec ||
		 modified.tv_nsec != w->modified.tv_nsec)
		w->since_s = vitr_steady_s();
	w->modified = modified;
}

static bool read_whole(watcher *w, vitr_inflow *buffer, vitr_error *error)
{
	struct stat status;
	int fd = open(w->feed->desc.path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
	if (fd < 0)
		return vitr_fail(error, VITR_ERROR_INPUT, "%m");
	bool ok = ((fstat(fd, &status) == 0 && S_ISREG(status.st_mode)) ||
		   vitr_fail(error, VITR_ERROR_INPUT, "is not a regular file")) &&
		  vitr_inflow_fill(buffer, fd, w->task, 30, error);
	if (ok)
		note_age(w, fd, status.st_mtim);
	close(fd);
	return ok;
}

/* Half a CSV file looks like a whole one. Only a log, which grows by lines, is read while open. */
static bool keep_whole_lines(const watcher *w, vitr_inflow *buffer, vitr_error *error)
{
	while (buffer->size > 0 && buffer->data[buffer->size - 1] != '\n')
		buffer->size--;
	return buffer->size >= w->size ||
	       vitr_fail(error, VITR_ERROR_INPUT, "is still being written");
}

typedef enum outcome { LOADED, FAILED, TORN } outcome;

static outcome load(watcher *w, bool insist, bool *changed)
{
	const vitr_source_desc *desc = &w->feed->desc;
	vitr_data_format format = desc->format ?: vitr_payload_hint(desc->path);
	vitr_inflow buffer = { .limit = VITR_MAX_PAYLOAD };
	vitr_error error;
	watch(w);
	bool ok = read_whole(w, &buffer, &error);
	uint32_t meanwhile = drain(w);
	*changed = meanwhile != 0;
	if ((meanwhile & IN_MODIFY) && !insist) {
		free(buffer.data);
		return TORN;
	}
	if (ok && w->writing && format == VITR_DATA_CSV)
		ok = keep_whole_lines(w, &buffer, &error);
	json_t *value = ok ? vitr_feed_parse(w->task, w->feed, buffer.data, buffer.size, desc,
					     format, &error)
			   : NULL;
	free(buffer.data);
	if (!value) {
		vitr_error_prefix(&error, "%s", desc->path);
		vitr_feed_break(w->feed, &error);
		/* A file that was read needs no second look until it changes. */
		return ok ? LOADED : FAILED;
	}
	w->size = buffer.size;
	vitr_feed_post_since(w->feed, value, buffer.size, w->since_s);
	return LOADED;
}

static void settle(watcher *w)
{
	double due_s = vitr_steady_s() + OPEN_WRITER_S;
	vitr_task_sleep(w->task, SETTLE_S);
	drain(w);
	while (w->writing && vitr_task_wait(w->task, w->fd, due_s) == VITR_WAKE_READY)
		drain(w);
}

void vitr_feed_run_file(vitr_task *task, void *user)
{
	watcher w = { .task = task,
		      .feed = user,
		      .fd = inotify_init1(IN_CLOEXEC | IN_NONBLOCK),
		      .since_s = NAN };
	for (unsigned torn = 0; !vitr_task_over(task);) {
		bool changed;
		outcome result = load(&w, torn >= 3, &changed);
		torn = result == TORN ? torn + 1 : 0;
		double pause_s = w.feed->desc.every_s
					 ?: w.blind || result == FAILED ? RETRY_S
									: INFINITY;
		double due_s = vitr_steady_s() + pause_s;
		while (!changed && vitr_task_wait(task, w.fd, due_s) == VITR_WAKE_READY)
			changed = drain(&w) != 0;
		if (changed)
			settle(&w);
	}
	if (w.fd >= 0)
		close(w.fd);
}
