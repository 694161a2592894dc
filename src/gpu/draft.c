#include "gpu/draft.h"

#include <math.h>
#include <vitrine/support.h>

static void stop_waiting(vitr_draft *draft)
{
	vitr_content *content = draft->content;
	if (!content)
		return;
	vitr_timer_stop(content->gpu->host.loop, &draft->sharpen);
	draft->content = NULL;
	vitr_content_release(content);
}

/* All who show the content draw it again, and none of them takes that for motion. */
static void sharpen(void *user)
{
	vitr_draft *draft = user;
	vitr_content *content = draft->content;
	content->ops->touch(content);
	content->rested = content->ops->revision(content);
	stop_waiting(draft);
}

static void wait_for_rest(vitr_draft *draft, vitr_content *content, int64_t delay_ns)
{
	draft->content = vitr_content_retain(content);
	draft->sharpen = (vitr_timer){ .fire = sharpen, .user = draft };
	vitr_timer_start(content->gpu->host.loop, &draft->sharpen, vitr_now_ns() + delay_ns);
}

/* Returns false if there is no room for it, and the view is then drawn in full. */
static bool fit_layer(vitr_gpu *gpu, vitr_layer *layer, const vitr_target *target,
		      double resolution)
{
	vitr_size size = { (int)lround(target->size.width * resolution),
			   (int)lround(target->size.height * resolution) };
	return vitr_layer_ensure_draft(gpu, layer, size, NULL) && vitr_layer_imitate(layer, target);
}

bool vitr_draft_update(vitr_draft *draft, vitr_content *content, const vitr_target *target,
		       bool *drafted, vitr_error *error)
{
	vitr_gpu *gpu = content->gpu;
	vitr_pace *pace = gpu->pace;
	*drafted = false;
	if (!pace || !content->ops->three_d)
		return true;

	uint64_t revision = content->ops->revision(content);
	bool waiting = draft->content == content;
	if (revision == draft->revision) {
		*drafted = waiting && draft->layer.revision == revision &&
			   vitr_sheet_is_live(gpu, &draft->layer.sheet);
	} else {
		bool rested = revision == content->rested;
		bool moving = !rested && (waiting || draft->changed_ns >= pace->recent_ns);
		draft->revision = revision;
		draft->changed_ns = rested ? 0 : pace->now_ns;
		pace->saw_motion |= moving;
		stop_waiting(draft);
		vitr_gpu_enter(gpu);
		*drafted = moving && pace->resolution < 1 &&
			   fit_layer(gpu, &draft->layer, target, pace->resolution);
		if (*drafted && !vitr_layer_draw(&draft->layer, content, error))
			return false;
		if (*drafted)
			wait_for_rest(draft, content, pace->rest_ns);
	}
	pace->saw_draft |= *drafted;
	return true;
}

void vitr_draft_forget(vitr_draft *draft)
{
	stop_waiting(draft);
	draft->revision = draft->layer.revision = 0;
	draft->changed_ns = 0;
}

void vitr_draft_release(vitr_gpu *gpu, vitr_draft *draft)
{
	stop_waiting(draft);
	vitr_layer_release(gpu, &draft->layer);
}
