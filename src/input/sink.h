/* Where events go. */
#ifndef VITR_INPUT_SINK_H
#define VITR_INPUT_SINK_H

#include <vitrine/input.h>
#include <vitrine/loop.h>

#define VITR_NEVER INT64_MAX /* the deadline of what waits for nothing */

typedef struct vitr_sink {
	vitr_event_fn *handle;
	void *user;
	const char *device;
	vitr_output *output;
} vitr_sink;

static inline void vitr_sink_send(const vitr_sink *sink, int64_t time_ns, vitr_event event)
{
	event.time_ns = time_ns;
	event.device = sink->device;
	event.output = sink->output;
	sink->handle(sink->user, &event);
}

#endif
