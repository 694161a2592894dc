/* The draw list's work when nodes come or go. */
#include <vitrine/support.h>

#include "scene/draw_list.h"

#define ORDER_BY(key) \
	if ((a->key) != (b->key)) \
	return (a->key) < (b->key) ? -1 : 1

/* The costliest change of state first. Masks follow the opaque, whose depth then spares them. */
static int compare_items(const void *left, const void *right)
{
	const vitr_item *a = left, *b = right;
	ORDER_BY(material->desc.alpha);
	ORDER_BY(material->features);
	ORDER_BY(material->serial);
	ORDER_BY(batch->serial);
	ORDER_BY(first);
	ORDER_BY(mirrored);
	ORDER_BY(order);
	return 0;
}

static bool repeats(const vitr_item *a, const vitr_item *b)
{
	return a->span == b->span && a->material == b->material &&
	       !vitr_node_part_skin(a->node, a->part) && !vitr_material_is_custom(a->material);
}

static bool add_items(vitr_draw_list *list, const vitr_node *node, vitr_error *error)
{
	if (!vitr_reserve(&list->items, &list->item_capacity, list->item_count + node->part_count,
			  sizeof(vitr_item), error))
		return false;
	for (size_t i = 0; i < node->part_count; i++, list->item_count++) {
		const vitr_node_part *part = &node->parts[i];
		list->items[list->item_count] = (vitr_item){
			.node = node,
			.part = part,
			.order = (uint32_t)list->item_count,
			.in_view = node->shown,
			.dynamic = !part->span->batch->packed,
			.levelled = vitr_span_has_levels(part->span),
			.span = part->span,
			.batch = part->span->batch,
			.material = part->material,
		};
		vitr_item_follow(&list->items[list->item_count]);
		list->levelled_count += part->span->piece_spans > 0;
		list->opaque_count += part->material->desc.alpha != VITR_ALPHA_BLEND;
	}
	return true;
}

bool vitr_draw_list_gather(vitr_draw_list *list, const vitr_node *top, bool instancing,
			   vitr_error *error)
{
	list->item_count = list->opaque_count = list->levelled_count = 0;
	list->cut.made = false;
	for (const vitr_node *node = top; node; node = vitr_node_walk(node, top))
		if (!add_items(list, node, error))
			return false;
	if (list->item_count > 0)
		qsort(list->items, list->item_count, sizeof(vitr_item), compare_items);
	/* Settled here, not by what is in view, so that no shader is linked in mid-animation. */
	for (size_t i = 1; instancing && i < list->opaque_count; i++)
		if (repeats(&list->items[i - 1], &list->items[i]))
			list->items[i - 1].instanced = list->items[i].instanced = true;
	return vitr_reserve(&list->draws, &list->draw_capacity, list->item_count, sizeof(vitr_draw),
			    error);
}

static bool same_shader(const vitr_item *a, const vitr_item *b)
{
	return a->material == b->material && a->batch == b->batch && a->instanced == b->instanced;
}

static bool fit_instances(vitr_draw_list *list, vitr_gpu *gpu, size_t count, vitr_error *error)
{
	if (count * sizeof(vitr_instance) > list->instances.buffer.size) {
		size_t room = count + count / 2;
		vitr_stream_release(gpu, &list->instances);
		free(list->stamps);
		list->stamps = vitr_alloc(room, sizeof(*list->stamps), error);
		if (!list->stamps ||
		    !vitr_stream_create(gpu, &list->instances, room * sizeof(vitr_instance), error))
			return false;
	}
	return vitr_buffer_restore(gpu, &list->instances.buffer, list->instances.bytes, error);
}

bool vitr_draw_list_equip(vitr_draw_list *list, vitr_gpu *gpu, vitr_features look,
			  vitr_error *error)
{
	size_t instances = 0;
	for (size_t i = 0; i < list->item_count; i++) {
		vitr_item *item = &list->items[i];
		vitr_features extra = look | (item->instanced ? VITR_FEATURE_INSTANCED : 0U);
		item->shader =
			i > 0 && same_shader(item - 1, item)
				? item[-1].shader
				: vitr_material_shader(item->material, item->batch, extra, error);
		if (!item->shader || !vitr_material_upload(item->material, error) ||
		    !vitr_mesh_restore(item->batch->mesh, error))
			return false;
		instances += item->instanced;
	}
	if (!fit_instances(list, gpu, instances, error))
		return false;
	list->stale = false;
	list->rehearsed = 0;
	return true;
}

void vitr_draw_list_release(vitr_draw_list *list, vitr_gpu *gpu)
{
	vitr_stream_release(gpu, &list->instances);
	vitr_cut_release(&list->cut, gpu);
	free(list->stamps);
	free(list->items);
	free(list->draws);
}
