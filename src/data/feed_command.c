/* Commands that are polled, and lines from one that keeps running or from standard input. */
#include <errno.h>
#include <unistd.h>

#include "data/buffer.h"
#include "data/clocks.h"
#include "data/feed.h"
#include "data/payload.h"
#include "data/process.h"

static json_t *run_once(vitr_task *task, vitr_feed *feed, void *user, size_t *size,
			vitr_error *error)
{
	(void)user;
	const vitr_source_desc *desc = &feed->desc;
	double timeout_s = desc->timeout_s ?: 10, due_s = vitr_steady_s() + timeout_s;
	vitr_inflow output = { .limit = VITR_MAX_PAYLOAD };
	vitr_process process;
	json_t *value = NULL;
	if (vitr_process_start(&process, desc->argv, desc->path, true, error)) {
		if (!vitr_inflow_fill(&output, process.output, task, timeout_s, error))
			vitr_process_kill(&process);
		else if (vitr_process_finish(&process, task, due_s, error))
			value = vitr_feed_parse(task, feed, output.data, output.size, desc,
						VITR_DATA_AUTO, error);
	}
	if (!value)
		vitr_process_name(desc->argv, error);
	*size = output.size;
	free(output.data);
	return value;
}

static void post_line(vitr_feed *feed, vitr_inflow *line)
{
	size_t size = line->size;
	line->size = 0;
	if (size == 0 || (size == 1 && line->data[0] == '\r'))
		return;
	vitr_error error;
	json_t *value = vitr_payload_parse(line->data, size, &feed->desc, VITR_DATA_AUTO, &error);
	if (value)
		vitr_feed_post(feed, "", value, size, false);
	else
		vitr_feed_doubt(feed, "", &error);
}

static void read_lines(vitr_task *task, vitr_feed *feed, int fd)
{
	vitr_inflow line = { .limit = VITR_MAX_PAYLOAD };
	bool skipping = false;
	while (vitr_task_wait(task, fd, INFINITY) == VITR_WAKE_READY) {
		char piece[16384];
		ssize_t got = read(fd, piece, sizeof(piece));
		if (got == 0 || (got < 0 && errno != EAGAIN))
			break;
		for (const char *at = piece, *end = piece + VITR_MAX(got, 0); at < end;) {
			const char *newline = memchr(at, '\n', (size_t)(end - at)),
				   *stop = newline ?: end;
			vitr_error error;
			if (!skipping && !vitr_inflow_add(&line, at, (size_t)(stop - at), &error)) {
				vitr_error_prefix(&error, "a line");
				vitr_feed_doubt(feed, "", &error);
				line.size = 0;
				skipping = true;
			}
			if (newline) {
				post_line(feed, &line);
				skipping = false;
			}
			at = newline ? newline + 1 : end;
		}
	}
	post_line(feed, &line);
	free(line.data);
}

static void stream(vitr_task *task, vitr_feed *feed)
{
	unsigned failures = 0;
	double started_s;
	do {
		vitr_process process;
		vitr_error error;
		started_s = vitr_steady_s();
		if (vitr_process_start(&process, feed->desc.argv, feed->desc.path, true, &error)) {
			read_lines(task, feed, process.output);
			if (vitr_process_finish(&process, task, vitr_steady_s() + 1, &error))
				vitr_error_set(&error, VITR_ERROR_SYSTEM, "has ended");
		}
		vitr_process_name(feed->desc.argv, &error);
		vitr_feed_break(feed, &error);
	} while (vitr_task_sleep(task, vitr_retry_pause_s(&failures, started_s)));
}

void vitr_feed_run_command(vitr_task *task, void *user)
{
	vitr_feed *feed = user;
	if (feed->desc.stream)
		stream(task, feed);
	else
		vitr_feed_poll(task, feed, run_once, NULL);
}

void vitr_feed_run_stdin(vitr_task *task, void *user)
{
	read_lines(task, user, STDIN_FILENO);
	/* A line that was piped in for one picture is fresh for long enough to be drawn. */
	if (vitr_task_sleep(task, 5))
		vitr_feed_break(user,
				&(vitr_error){ VITR_ERROR_INPUT, "standard input has ended" });
}
