#include "canvas/layers.h"

vitr_size vitr_view_size(const vitr_command *view)
{
	vitr_size size = view->figure.image.size;
	int most = view->content->gpu->max_target_size, side = VITR_MAX(size.width, size.height);
	if (side <= most)
		return size;
	return (vitr_size){ VITR_MAX(size.width * most / side, 1),
			    VITR_MAX(size.height * most / side, 1) };
}

static vitr_kept_layer *find_view(vitr_kept_layer *kept, const vitr_command *view)
{
	vitr_size size = vitr_view_size(view);
	while (kept && !(kept->content == view->content &&
			 vitr_same_bytes(&kept->layer.size, &size, sizeof(size))))
		kept = kept->next;
	return kept;
}

static vitr_kept_layer *add(vitr_kept_layer **layers, vitr_content *content, size_t ordinal,
			    vitr_error *error)
{
	vitr_kept_layer *kept = vitr_alloc(1, sizeof(*kept), error);
	if (!kept)
		return NULL;
	*kept = (vitr_kept_layer){ *layers, .content = vitr_content_retain(content),
				   .ordinal = ordinal };
	return *layers = kept;
}

vitr_kept_layer *vitr_layers_for_view(vitr_kept_layer **layers, const vitr_command *view,
				      vitr_error *error)
{
	vitr_kept_layer *kept = find_view(*layers, view);
	return kept ? kept : add(layers, view->content, 0, error);
}

vitr_kept_layer *vitr_layers_for_group(vitr_kept_layer **layers, size_t ordinal, vitr_error *error)
{
	for (vitr_kept_layer *kept = *layers; kept; kept = kept->next)
		if (!kept->content && kept->ordinal == ordinal)
			return kept;
	return add(layers, NULL, ordinal, error);
}

void vitr_layers_sweep(vitr_kept_layer **layers, vitr_gpu *gpu, const vitr_frame *frame)
{
	size_t groups = 0;
	for (size_t i = 0; *layers && i < frame->count; i++) {
		const vitr_command *command = &frame->commands[i];
		vitr_kept_layer *kept = command->figure.kind == VITR_COMMAND_VIEW
						? find_view(*layers, command)
						: NULL;
		if (kept)
			kept->used = true;
		groups += command->figure.kind == VITR_COMMAND_GROUP;
	}
	while (*layers) {
		vitr_kept_layer *kept = *layers;
		if (kept->content ? kept->used : kept->ordinal < groups) {
			kept->used = false;
			layers = &kept->next;
			continue;
		}
		*layers = kept->next;
		vitr_layer_release(gpu, &kept->layer);
		vitr_content_release(kept->content);
		free(kept);
	}
}
