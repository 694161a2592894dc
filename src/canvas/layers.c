#include "canvas/layers.h"

/* Pages that take turns would otherwise free and claim whole screens of a VideoCore's memory. */
enum { SPARES = 2 }; /* of views, and of groups */

static vitr_size view_size(const vitr_command *view)
{
	vitr_size size = view->figure.image.size;
	int most = view->content->gpu->max_target_size, side = VITR_MAX(size.width, size.height);
	if (side <= most)
		return size;
	return (vitr_size){ VITR_MAX(size.width * most / side, 1),
			    VITR_MAX(size.height * most / side, 1) };
}

static vitr_kept_layer *find_view(vitr_kept_layer *kept, const vitr_content *content,
				  vitr_size size)
{
	while (kept && !(kept->content == content &&
			 vitr_same_bytes(&kept->view_size, &size, sizeof(size))))
		kept = kept->next;
	return kept;
}

static vitr_kept_layer *for_view(vitr_layers *layers, const vitr_command *view, vitr_error *error)
{
	vitr_kept_layer *kept = find_view(layers->views, view->content, view_size(view));
	if (kept)
		return kept;
	kept = find_view(layers->views, NULL, view_size(view));
	if (kept) {
		kept->content = vitr_content_retain(view->content);
		return kept;
	}
	kept = vitr_alloc(1, sizeof(*kept), error);
	if (!kept)
		return NULL;
	*kept = (vitr_kept_layer){ layers->views, .content = vitr_content_retain(view->content),
				   .view_size = view_size(view) };
	return layers->views = kept;
}

const vitr_sheet *vitr_layers_show_view(vitr_layers *layers, const vitr_command *view,
					vitr_error *error)
{
	vitr_kept_layer *kept = for_view(layers, view, error);
	vitr_target target = vitr_target_whole(view_size(view));
	bool drafted;
	if (!kept || !vitr_draft_update(&kept->draft, view->content, &target, &drafted, error))
		return NULL;
	if (drafted)
		return &kept->draft.layer.sheet;
	return vitr_layer_show(&kept->layer, view->content, target.size, error) ? &kept->layer.sheet
										: NULL;
}

vitr_kept_layer *vitr_layers_for_group(vitr_layers *layers, size_t ordinal, vitr_error *error)
{
	if (!vitr_reserve(&layers->groups, &layers->group_capacity, ordinal + 1,
			  sizeof(vitr_kept_layer *), error))
		return NULL;
	while (layers->group_count <= ordinal)
		layers->groups[layers->group_count++] = NULL;
	if (!layers->groups[ordinal])
		layers->groups[ordinal] = vitr_alloc(1, sizeof(vitr_kept_layer), error);
	return layers->groups[ordinal];
}

static void discard(vitr_kept_layer *kept, vitr_gpu *gpu)
{
	if (!kept)
		return;
	vitr_layer_release(gpu, &kept->layer);
	vitr_draft_release(gpu, &kept->draft);
	vitr_content_release(kept->content);
	free(kept);
}

static void set_aside(vitr_kept_layer *kept)
{
	vitr_draft_forget(&kept->draft);
	vitr_content_release(kept->content);
	kept->content = NULL;
	kept->layer.revision = 0;
}

static void sweep(vitr_layers *layers, vitr_gpu *gpu, const vitr_frame *frame, size_t spares)
{
	size_t groups = 0;
	for (size_t i = 0; (layers->views || layers->group_count) && i < frame->count; i++) {
		const vitr_command *command = &frame->commands[i];
		vitr_kept_layer *kept =
			command->figure.kind == VITR_COMMAND_VIEW
				? find_view(layers->views, command->content, view_size(command))
				: NULL;
		if (kept)
			kept->used = true;
		groups += command->figure.kind == VITR_COMMAND_GROUP;
	}
	while (layers->group_count > VITR_MAX(groups, spares))
		discard(layers->groups[--layers->group_count], gpu);
	for (vitr_kept_layer **link = &layers->views; *link;) {
		vitr_kept_layer *kept = *link;
		if (kept->used) {
			kept->used = false;
			link = &kept->next;
		} else if (spares > 0) {
			spares--;
			set_aside(kept);
			link = &kept->next;
		} else {
			*link = kept->next;
			discard(kept, gpu);
		}
	}
}

void vitr_layers_sweep(vitr_layers *layers, vitr_gpu *gpu, const vitr_frame *frame)
{
	sweep(layers, gpu, frame, gpu->held_bytes <= gpu->budget_bytes / 2 ? SPARES : 0);
}

void vitr_layers_release(vitr_layers *layers, vitr_gpu *gpu)
{
	sweep(layers, gpu, &(vitr_frame){ 0 }, 0);
	free(layers->groups);
}
