/* The event-driven way: frames are drawn when they differ and there is room, and else never. */
#include <math.h>
#include <vitrine/support.h>

#include "renderer/capture.h"
#include "renderer/home.h"
#include "renderer/paint.h"

#define NEVER INT64_MAX
#define UNSEEN_PERIOD_NS VITR_NS_PER_S
#define CAPTURED_PERIOD_NS (VITR_NS_PER_S / 30)
#define RETRY_NS (500 * VITR_NS_PER_MS)
#define LATEST_SECONDS 4e9 /* over a century, and within 63 bits of nanoseconds */

void vitr_renderer_wake(void *user)
{
	vitr_renderer *renderer = user;
	if (renderer->awake)
		return;
	renderer->awake = true;
	vitr_timer_start(&renderer->loop, &renderer->work, 0);
}

int64_t vitr_output_predict_ns(const vitr_output *output, int64_t now_ns)
{
	return vitr_output_is_seen(output)
		       ? vitr_pacer_predict_ns(vitr_output_pacer(output), now_ns)
		       : now_ns;
}

static double seconds_at(vitr_output *output, int64_t time_ns)
{
	int64_t epoch_ns = output->renderer->epoch_ns;
	if (epoch_ns)
		output->seconds = fmax(output->seconds, (double)(time_ns - epoch_ns) / 1e9);
	return output->seconds;
}

double vitr_output_get_time(vitr_output *output)
{
	return seconds_at(output, vitr_output_predict_ns(output, vitr_now_ns()));
}

void vitr_output_on_frame(vitr_output *output, vitr_frame_fn *frame, void *user)
{
	output->on_frame = frame;
	output->frame_user = user;
	vitr_renderer_wake(output->renderer);
}

void vitr_output_request_frame_at(vitr_output *output, double seconds)
{
	seconds = fmin(fmax(seconds, 0), LATEST_SECONDS);
	output->requested_seconds =
		output->requested ? fmin(output->requested_seconds, seconds) : seconds;
	output->requested = true;
	vitr_renderer_wake(output->renderer);
}

void vitr_output_request_frame(vitr_output *output)
{
	vitr_output_request_frame_at(output, 0);
}

/* A screen keeps a frame until its turn; a headless output has nowhere to keep one. */
static int64_t room_ns(const vitr_output *output)
{
	return output->screen ? 0 : vitr_pacer_earliest_flip_ns(&output->pacer);
}

/* When the frame callback is due. A flip's end will wake us if there is no room. */
static int64_t call_due_ns(const vitr_output *output, int64_t now_ns)
{
	if (!output->requested || !output->on_frame)
		return NEVER;
	int64_t wanted_ns =
		output->renderer->epoch_ns + (int64_t)ceil(output->requested_seconds * 1e9);
	bool captured = output->capture && output->wishes->powered;
	if (!vitr_output_is_moving(output))
		return VITR_MAX(wanted_ns, output->called_ns + (captured ? CAPTURED_PERIOD_NS
									 : UNSEEN_PERIOD_NS));
	if (!vitr_paint_is_possible(output))
		return NEVER;
	/* One call for each refresh, even if none of them changes anything. */
	const vitr_pacer *pacer = vitr_output_pacer(output);
	int64_t gap_ns = pacer->started ? pacer->period_ns / 2 : pacer->period_ns;
	wanted_ns = VITR_MAX(wanted_ns, output->called_ns + gap_ns);
	if (vitr_pacer_predict_ns(pacer, now_ns) < wanted_ns)
		return vitr_pacer_begin_ns(pacer, wanted_ns);
	return room_ns(output);
}

static int64_t paint_due_ns(vitr_output *output)
{
	vitr_content *content = output->wishes->content;
	if (!content || !vitr_paint_is_possible(output) || !vitr_paint_is_needed(output, content))
		return NEVER;
	return VITR_MAX(output->retry_ns, room_ns(output));
}

static void tell_changes(vitr_output *output)
{
	bool connected = vitr_output_is_connected(output);
	vitr_size size = vitr_target_picture_size(&output->target);
	if (output->on_change && connected != output->told_connected) {
		output->told_connected = connected;
		output->on_change(output->change_user, output,
				  connected ? VITR_OUTPUT_CONNECTED : VITR_OUTPUT_DISCONNECTED);
	}
	if (output->on_change && !vitr_sizes_agree(size, output->told_size)) {
		output->told_size = size;
		output->on_change(output->change_user, output, VITR_OUTPUT_RESIZED);
	}
}

static void call_if_due(vitr_output *output)
{
	int64_t now_ns = vitr_now_ns(), seen_ns = vitr_output_predict_ns(output, now_ns);
	if (output->requested && !output->renderer->epoch_ns)
		output->renderer->epoch_ns = seen_ns;
	if (call_due_ns(output, now_ns) > now_ns)
		return;
	output->requested = false;
	output->called_ns = seen_ns;
	output->on_frame(output->frame_user, output, seconds_at(output, output->called_ns));
}

static bool paint_if_due(vitr_output *output, vitr_error *error)
{
	if (paint_due_ns(output) > vitr_now_ns())
		return true;
	int64_t seen_ns = vitr_output_predict_ns(output, vitr_now_ns());
	if (!output->renderer->epoch_ns)
		output->renderer->epoch_ns = seen_ns;
	vitr_error cause;
	vitr_painted result = vitr_paint_paced_frame(output, seen_ns, &cause);
	if (result == VITR_PAINTED) {
		output->retries = 0;
		return true;
	}
	bool quick = result == VITR_PAINT_AGAIN && ++output->retries < VITR_PAINT_TRIES;
	output->retry_ns =
		vitr_now_ns() + (quick ? vitr_output_pacer(output)->period_ns : RETRY_NS);
	if (result == VITR_PAINT_AGAIN && output->retries == VITR_PAINT_TRIES)
		vitr_renderer_warn(output->renderer, cause.message);
	return result == VITR_PAINT_AGAIN || vitr_fail(error, cause.code, "%s", cause.message);
}

static bool has_news(const vitr_output *output)
{
	vitr_size size = vitr_target_picture_size(&output->target);
	return output->on_change && (vitr_output_is_connected(output) != output->told_connected ||
				     !vitr_sizes_agree(size, output->told_size));
}

static void sleep_until_needed(vitr_renderer *renderer)
{
	int64_t due_ns = vitr_home_is_lost(renderer) ? renderer->renew_ns : NEVER;
	for (vitr_output *output = renderer->outputs; output; output = output->next) {
		int64_t call_ns = call_due_ns(output, vitr_now_ns()),
			paint_ns = paint_due_ns(output), capture_ns = vitr_capture_due_ns(output);
		due_ns = VITR_MIN(due_ns, capture_ns);
		due_ns = has_news(output) ? 0 : VITR_MIN(due_ns, VITR_MIN(call_ns, paint_ns));
	}
	renderer->awake = false;
	if (due_ns == NEVER)
		vitr_timer_stop(&renderer->loop, &renderer->work);
	else
		vitr_timer_start(&renderer->loop, &renderer->work, due_ns);
}

int vitr_renderer_get_fd(const vitr_renderer *renderer)
{
	return renderer->loop.fd;
}

bool vitr_renderer_dispatch(vitr_renderer *renderer, int timeout_ms, vitr_error *error)
{
	/* A blocking call may have used up the timer that stood for a change. */
	bool has_work = renderer->awake;
	renderer->awake = true;
	bool ok = vitr_loop_dispatch(&renderer->loop, has_work ? 0 : timeout_ms, error);
	vitr_home_recover(renderer, NULL);
	/* Every callback comes first, as outputs may show the same content. */
	for (vitr_output *output = renderer->outputs; output; output = output->next) {
		tell_changes(output);
		call_if_due(output);
	}
	for (vitr_output *output = renderer->outputs; output; output = output->next)
		ok = paint_if_due(output, ok ? error : NULL) && ok;
	for (vitr_output *output = renderer->outputs; output; output = output->next)
		vitr_capture_advance(output);
	sleep_until_needed(renderer);
	return ok;
}
