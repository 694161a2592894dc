/* A display's own buffers are slow or impossible to read, so the picture is drawn to a layer. */
#include "renderer/capture.h"

#include <vitrine/support.h>

#include "display/fence.h"
#include "gpu/draw.h"
#include "renderer/home.h"
#include "renderer/paint.h"

#define SLICE_NS (2 * VITR_NS_PER_MS) /* of reading, and of waiting for the GPU */
#define SHORTEST_GAP_NS (40 * VITR_NS_PER_MS)
#define LONGEST_GAP_NS VITR_NS_PER_S

enum { BAND_PIXELS = 32768 };

typedef struct vitr_capture {
	vitr_capture_fn *done; /* NULL while nothing is asked for */
	void *user;
	vitr_capture_when when;
	int64_t called_ns; /* the output's, at the request */

	vitr_layer layer;
	vitr_mark mark; /* of the layer; with no content, it is black */
	bool delivered; /* the pixels are the layer's, and the caller has had them */
	uint8_t *rgba;
	size_t capacity;

	bool busy;
	vitr_fence fence;
	int next_row, end_row; /* that are still to be read */
	int64_t due_ns, gap_ns;
	uint64_t frames_missed; /* when the one before began */
} vitr_capture;

bool vitr_output_capture(vitr_output *output, vitr_capture_when when, vitr_capture_fn *done,
			 void *user, vitr_error *error)
{
	if (!done)
		return vitr_fail(error, VITR_ERROR_INPUT, "capture: `done` is required");
	if (!output->capture)
		output->capture = vitr_alloc(1, sizeof(vitr_capture), error);
	vitr_capture *c = output->capture;
	if (!c)
		return false;
	c->done = done;
	c->user = user;
	c->when = when;
	c->called_ns = output->called_ns;
	vitr_renderer_wake(output->renderer);
	return true;
}

void vitr_output_end_capture(vitr_output *output)
{
	vitr_capture *c = output->capture;
	if (!c)
		return;
	output->capture = NULL;
	vitr_fence_release(&c->fence);
	vitr_layer_release(&output->renderer->gpu, &c->layer);
	free(c->rgba);
	free(c);
}

static vitr_mark mark_of(const vitr_output *output)
{
	vitr_content *content = output->own.content;
	if (!output->own.powered)
		return (vitr_mark){ 0 };
	return (vitr_mark){ content, .revision = content->ops->revision(content) };
}

static bool layer_fits(const vitr_output *output)
{
	const vitr_layer *layer = &output->capture->layer;
	vitr_size size = vitr_target_picture_size(&output->target);
	return vitr_sheet_is_live(&output->renderer->gpu, &layer->sheet) &&
	       vitr_sizes_agree(layer->size, size);
}

static bool is_current(const vitr_output *output)
{
	const vitr_capture *c = output->capture;
	vitr_mark now = mark_of(output);
	return c->delivered && layer_fits(output) && now.content == c->mark.content &&
	       now.revision == c->mark.revision;
}

/* A touch just before the request has asked for a frame, and its effect belongs in the picture. */
static bool awaits_frame_call(const vitr_output *output)
{
	return output->requested && output->on_frame &&
	       output->requested_seconds <= output->seconds &&
	       output->called_ns == output->capture->called_ns;
}

int64_t vitr_capture_due_ns(vitr_output *output)
{
	const vitr_capture *c = output->capture;
	vitr_content *content = output->own.content;
	if (!c || !c->done)
		return INT64_MAX;
	if (c->busy)
		return c->due_ns;
	if (output->own.powered && (!content || awaits_frame_call(output)))
		return INT64_MAX;
	if (is_current(output))
		return c->when == VITR_CAPTURE_NOW ? 0 : INT64_MAX;
	/* The display's frame comes first, and its 3D views are then there to be used again. */
	if (vitr_output_is_moving(output) && vitr_paint_is_needed(output, content))
		return INT64_MAX;
	return c->due_ns;
}

static void find_changed_rows(vitr_capture *c, vitr_content *content, uint64_t since)
{
	c->next_row = 0;
	c->end_row = c->layer.size.height;
	if (!since || !content->ops->damage)
		return;
	vitr_damage damage = { .count = 0 };
	content->ops->damage(content, &c->layer.target, since, &damage);
	int top = c->end_row, bottom = 0;
	for (unsigned i = 0; i < damage.count; i++) {
		top = VITR_MIN(top, damage.areas[i].y);
		bottom = VITR_MAX(bottom, damage.areas[i].y + damage.areas[i].height);
	}
	c->next_row = top;
	c->end_row = bottom;
}

static bool draw(vitr_output *output, vitr_error *error)
{
	vitr_capture *c = output->capture;
	vitr_gpu *gpu = &output->renderer->gpu;
	vitr_mark mark = mark_of(output);
	vitr_content *content = mark.content ? output->own.content : NULL;
	vitr_size size = vitr_target_picture_size(&output->target);
	bool kept = content && c->delivered && layer_fits(output) && c->mark.content == content;
	c->delivered = false;
	c->mark = mark;
	if (!vitr_reserve(&c->rgba, &c->capacity, (size_t)size.width * (size_t)size.height, 4,
			  error) ||
	    !(content && content->ops->three_d
		      ? vitr_layer_ensure_draft(gpu, &c->layer, size, error)
		      : vitr_layer_ensure(gpu, &c->layer, size, false, error)))
		return false;
	if (!kept)
		c->layer.revision = 0;
	find_changed_rows(c, content, c->layer.revision);
	if (content)
		return vitr_layer_draw(&c->layer, content, error);
	vitr_gpu_begin_pass(gpu, &c->layer.target, (const float[]){ 0, 0, 0, 1 });
	return vitr_layer_end_pass(gpu, &c->layer, error);
}

/* Nothing tells how much time the GPU has to spare, so this goes by what the display misses. */
static void choose_gap(vitr_output *output)
{
	vitr_capture *c = output->capture;
	uint64_t missed = vitr_output_frames_missed(output);
	int64_t gap_ns = missed > c->frames_missed ? 2 * c->gap_ns : c->gap_ns / 8 * 7;
	c->frames_missed = missed;
	c->gap_ns = VITR_MIN(VITR_MAX(gap_ns, SHORTEST_GAP_NS), LONGEST_GAP_NS);
}

static bool begin(vitr_output *output, vitr_error *error)
{
	vitr_renderer *renderer = output->renderer;
	vitr_gpu *gpu = &renderer->gpu;
	if (!vitr_home_recover(renderer, error))
		return false;
	vitr_gpu_enter(gpu);
	choose_gap(output);
	vitr_frame_stats stats = gpu->stats;
	gpu->pace = &(vitr_pace){ 1, vitr_now_ns(), .recent_ns = INT64_MAX };
	bool ok = draw(output, error);
	gpu->pace = NULL;
	gpu->stats = stats;
	if (ok)
		output->capture->fence = vitr_fence_set(&renderer->context);
	return ok;
}

static bool read_slice(vitr_output *output, vitr_error *error)
{
	vitr_capture *c = output->capture;
	vitr_size size = c->layer.size;
	int64_t end_ns = vitr_now_ns() + SLICE_NS;
	while (c->next_row < c->end_row) {
		int rows = VITR_MIN(BAND_PIXELS / size.width + 1, c->end_row - c->next_row);
		if (!vitr_gpu_read_rows(&output->renderer->gpu, c->layer.framebuffer, size,
					c->next_row, rows, c->rgba, error))
			return false;
		c->next_row += rows;
		if (vitr_now_ns() >= end_ns)
			break;
	}
	return true;
}

/* The callback may end the capture. */
static void finish(vitr_output *output, const vitr_error *fault)
{
	vitr_capture *c = output->capture;
	vitr_capture_fn *done = c->done;
	vitr_fence_release(&c->fence);
	c->done = NULL;
	c->busy = false;
	c->delivered = !fault;
	c->due_ns = fault || vitr_output_is_seen(output) ? vitr_now_ns() + c->gap_ns : 0;
	vitr_captured picture = { c->rgba, c->layer.size.width, c->layer.size.height };
	done(c->user, fault ? NULL : &picture, fault);
}

void vitr_capture_advance(vitr_output *output)
{
	vitr_capture *c = output->capture;
	if (!c || vitr_capture_due_ns(output) > vitr_now_ns())
		return;
	vitr_error error;
	if (!c->busy) {
		if (is_current(output))
			finish(output, NULL);
		else if (begin(output, &error))
			c->busy = true;
		else
			finish(output, &error);
	} else if (!layer_fits(output)) {
		/* The context or the mode has changed, so it starts again. */
		vitr_fence_release(&c->fence);
		c->busy = false;
	} else if (!vitr_fence_is_passed(&c->fence)) {
		c->due_ns = vitr_now_ns() + SLICE_NS;
	} else if (!read_slice(output, &error)) {
		finish(output, &error);
	} else if (c->next_row >= c->end_row) {
		finish(output, NULL);
	}
}
