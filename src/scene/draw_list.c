/* The draw list's work in each frame. None of it allocates. */
#include "scene/draw_list.h"

#include <vitrine/support.h>
#include <xxhash.h>

#include "scene/model.h"

/* Drawing this many indices out of view costs a VideoCore about as much as one more draw. */
enum { BRIDGE_INDICES = 6000 };

/* Nodes lie far apart in memory, so each is fetched this many items before it is read. */
enum { LOOK_AHEAD = 12 };

void vitr_item_follow(vitr_item *item)
{
	const vitr_node *node = item->node;
	const float *tint = node->tint, *paint = node->paint;
	const float coat[] = { tint[0],	 tint[1],  tint[2],  paint[0],
			       paint[1], paint[2], paint[3], node->greyed };
	item->coat = XXH64(coat, sizeof(coat), (uintptr_t)vitr_node_part_skin(node, item->part));
	item->shown = node->shown;
	item->first = item->span->first;
	item->count = item->span->count;
	item->matrix = vitr_node_part_matrix(node, item->part);
	item->placed_apart = !node->model || item->matrix != node->model->nodes->placement;
	item->mirrored = vitr_matrix_determinant(item->matrix) < 0;
}

static vitr_bounds piece_bounds(const vitr_span *span)
{
	vitr_bounds bounds = span->bounds;
	for (uint32_t i = 1; i < span->piece_spans; i++)
		vitr_bounds_add(&bounds, &span[i].bounds);
	return bounds;
}

static vitr_bounds bounds_of(const vitr_item *item)
{
	if (item->span->piece_spans < 2)
		return vitr_node_part_bounds(item->node, item->part);
	vitr_bounds bounds = piece_bounds(item->span);
	return vitr_bounds_transform(&bounds, vitr_node_part_matrix(item->node, item->part));
}

vitr_draw vitr_item_sample(const vitr_item *item)
{
	const vitr_span *span = item->span;
	vitr_draw draw = { item, span->first, VITR_MIN(span->count, 3),
			   .instance_count = item->instanced };
	if (item->levelled)
		draw.first = 0;
	return draw;
}

vitr_vertex_source vitr_draw_source(const vitr_draw_list *list, const vitr_draw *draw)
{
	if (!draw->item->levelled)
		return draw->item->batch->source;
	const vitr_batch *batch = draw->batch;
	if (!batch) /* a sample; the top chunk comes next after the finest */
		for (batch = draw->item->batch; batch->decoding->tier != VITR_TIER_TOP;)
			batch++;
	vitr_vertex_source source = batch->source;
	source.indices = draw->batch ? &list->cut.buffer : NULL;
	return source;
}

bool vitr_item_draws_twice(const vitr_item *item)
{
	const vitr_material_desc *desc = &item->material->desc;
	const vitr_span *span = item->span;
	if (desc->alpha != VITR_ALPHA_BLEND || desc->cull != VITR_CULL_NONE || item->dynamic ||
	    span->batch->primitive != VITR_TRIANGLES)
		return false;
	/* A card or a pane shows one side at a time. */
	vitr_bounds bounds = piece_bounds(span);
	for (int axis = 0; axis < 3; axis++)
		if (bounds.min[axis] == bounds.max[axis])
			return false;
	return span->count > 6;
}

static bool same_bounds(const vitr_bounds *a, const vitr_bounds *b)
{
	for (int axis = 0; axis < 3; axis++)
		if (a->min[axis] != b->min[axis] || a->max[axis] != b->max[axis])
			return false;
	return true;
}

bool vitr_draw_list_refresh(vitr_draw_list *list)
{
	bool outgrown = false;
	for (size_t i = 0; i < list->item_count; i++) {
		vitr_item *item = &list->items[i];
		if (i + LOOK_AHEAD < list->item_count)
			__builtin_prefetch(&item[LOOK_AHEAD].node->updated);
		bool moved = item->updated != item->node->updated;
		if (!moved && !item->dynamic)
			continue;
		vitr_bounds bounds = bounds_of(item);
		outgrown |= !moved && !same_bounds(&bounds, &item->bounds);
		item->bounds = bounds;
		item->updated = item->node->updated;
		item->stamp = ++list->last_stamp;
		vitr_item_follow(item);
	}
	return outgrown;
}

static bool is_behind(const vitr_item *a, const vitr_item *b)
{
	double a_depth = a->depths.nearest + a->depths.farthest;
	double b_depth = b->depths.nearest + b->depths.farthest;
	return a_depth != b_depth ? a_depth > b_depth : a->order < b->order;
}

/* Shell's sort, since qsort() allocates, and the last frame left these nearly in order. */
static void sort_back_to_front(vitr_item *items, size_t count)
{
	size_t gap = 1;
	while (gap < count / 3)
		gap = 3 * gap + 1;
	for (; gap > 0; gap /= 3) {
		for (size_t i = gap; i < count; i++) {
			vitr_item item = items[i];
			size_t at = i;
			for (; at >= gap && is_behind(&item, &items[at - gap]); at -= gap)
				items[at] = items[at - gap];
			items[at] = item;
		}
	}
}

vitr_depth_range vitr_draw_list_cull(vitr_draw_list *list, const vitr_view *view)
{
	vitr_depth_range all = VITR_NO_DEPTHS;
	for (size_t i = 0; i < list->item_count; i++) {
		vitr_item *item = &list->items[i];
		item->in_view = false;
		if (!item->shown || item->count == 0)
			continue;
		vitr_depth_range depths;
		item->in_view = vitr_view_sees(view, &item->bounds, &depths);
		item->depths = depths;
		/* A shader may put vertices anywhere, and wide points reach past their box. */
		if (item->material->desc.vertex_shader) {
			item->in_view = true;
			depths = (vitr_depth_range){ 0, fmax(depths.farthest, view->focus),
						     INFINITY };
		} else if (item->batch->primitive == VITR_POINTS) {
			item->in_view = depths.farthest >= 0;
		}
		if (item->in_view) {
			all.nearest = VITR_MIN(all.nearest, depths.nearest);
			all.farthest = VITR_MAX(all.farthest, depths.farthest);
			all.detail = VITR_MIN(all.detail, depths.detail);
		}
	}
	if (list->item_count > list->opaque_count)
		sort_back_to_front(list->items + list->opaque_count,
				   list->item_count - list->opaque_count);
	return all;
}

bool vitr_items_look_alike(const vitr_item *a, const vitr_item *b)
{
	return a->material == b->material &&
	       (a->node == b->node || !vitr_material_has_volume(a->material)) &&
	       a->instanced == b->instanced && a->mirrored == b->mirrored && a->coat == b->coat;
}

static bool same_state(const vitr_item *a, const vitr_item *b)
{
	return a->batch == b->batch && vitr_items_look_alike(a, b);
}

/* Whether `item` could be drawn by lengthening a draw that reaches to index `reach`. */
static bool continues(const vitr_draw *draw, uint32_t reach, const vitr_item *item)
{
	const vitr_item *first = draw->item;
	return item->first == reach && item->shown && !item->instanced &&
	       first->matrix == item->matrix && same_state(first, item) &&
	       !vitr_item_draws_twice(first) && !vitr_item_draws_twice(item);
}

static bool is_instance(const vitr_draw *draw, const vitr_item *item)
{
	return item->instanced && item->span == draw->item->span && same_state(draw->item, item);
}

/* `taken` counts the cut's draws that the list has. */
static void merge_items(vitr_draw_list *list, size_t begin, size_t end, size_t *taken)
{
	const vitr_cut *cut = &list->cut;
	vitr_draw *draw = NULL;
	uint32_t reach = 0; /* the end of the draw, and of the culled items that follow it */
	for (const vitr_item *item = list->items + begin; item < list->items + end; item++) {
		if (cut->made && item->levelled) {
			while (*taken < cut->draw_count && cut->draws[*taken].item == item)
				list->draws[list->draw_count++] = cut->draws[(*taken)++];
			draw = NULL;
		} else if (draw && continues(draw, reach, item) &&
			   reach - (draw->first + draw->count) <= BRIDGE_INDICES) {
			reach += item->count;
			if (item->in_view)
				draw->count = reach - draw->first;
		} else if (item->in_view && draw && is_instance(draw, item)) {
			draw->instance_count++;
		} else if (item->in_view) {
			draw = &list->draws[list->draw_count++];
			*draw = (vitr_draw){ item, item->first, item->count,
					     .instance_count = item->instanced,
					     .farthest = item->depths.farthest };
			reach = item->first + item->count;
		}
	}
}

void vitr_draw_list_merge(vitr_draw_list *list)
{
	list->draw_count = list->opaque_draw_count = 0;
	if (list->item_count == 0)
		return;
	size_t taken = 0;
	merge_items(list, 0, list->opaque_count, &taken);
	list->opaque_draw_count = list->draw_count;
	merge_items(list, list->opaque_count, list->item_count, &taken);
}

static vitr_matrix anchored(const vitr_item *item)
{
	vitr_matrix matrix = item->node->world;
	vitr_matrix_point(&matrix.m[12], &item->node->world, item->batch->decoding->anchor);
	return matrix;
}

static void write_instance(vitr_draw_list *list, size_t index, const vitr_item *item,
			   const double origin[3])
{
	vitr_matrix matrix = anchored(item);
	vitr_instance instance;
	for (int row = 0; row < 3; row++) {
		matrix.m[12 + row] -= origin[row];
		for (int column = 0; column < 4; column++)
			instance.rows[row][column] = (float)matrix.m[4 * column + row];
	}
	vitr_stream_write(&list->instances, index * sizeof(instance), sizeof(instance), &instance);
}

static void write_instances(vitr_draw_list *list, const vitr_draw *draw)
{
	vitr_matrix origin = anchored(draw->item);
	size_t index = draw->first_instance, end = index + draw->instance_count;
	for (const vitr_item *item = draw->item; index < end; item++) {
		if (!item->in_view || item->bundle != draw->item->bundle)
			continue;
		vitr_instance_stamps *held = &list->stamps[index];
		if (held->own != item->stamp || held->origin != draw->item->stamp)
			write_instance(list, index, item, &origin.m[12]);
		*held = (vitr_instance_stamps){ item->stamp, draw->item->stamp };
		index++;
	}
}

bool vitr_draw_list_upload(vitr_draw_list *list, vitr_gpu *gpu, vitr_error *error)
{
	uint32_t instances = 0;
	for (size_t i = 0; i < list->draw_count; i++) {
		vitr_draw *draw = &list->draws[i];
		bool new_material = i == 0 || draw[-1].item->material != draw->item->material;
		if (new_material && !vitr_material_upload(draw->item->material, error))
			return false;
		if (draw->item->dynamic)
			vitr_stream_upload(gpu, &draw->item->node->mesh->stream);
		vitr_morphing *live = (draw->batch ?: draw->item->batch)->live;
		for (int stream = 0; live && stream < VITR_STREAMS; stream++)
			vitr_stream_upload(gpu, &live->streams[stream]);
		if (draw->instance_count == 0)
			continue;
		/* Clusters in two pages take two draws of the same instances. */
		if (i > 0 && draw[-1].item == draw->item) {
			draw->first_instance = draw[-1].first_instance;
			continue;
		}
		draw->first_instance = instances;
		instances += draw->instance_count;
		write_instances(list, draw);
	}
	vitr_stream_upload(gpu, &list->instances);
	return true;
}

uint64_t vitr_draw_list_revision(const vitr_draw_list *list)
{
	uint64_t latest = 0;
	for (size_t i = 0; i < list->item_count; i++) {
		const vitr_item *item = &list->items[i];
		if (item->dynamic)
			latest = VITR_MAX(latest, item->node->mesh->revision);
		if (i > 0 && item->material == item[-1].material)
			continue;
		uint64_t of_material = vitr_material_revision(item->material);
		latest = VITR_MAX(latest, of_material);
	}
	return latest;
}
