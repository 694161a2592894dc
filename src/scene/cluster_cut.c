/* From chosen clusters to draws, within the budget. */
#include <xxhash.h>

#include "scene/draw_list.h"

/* Short of memory, the error allowed grows by steps, until only the top clusters are left. */
#define FIRST_STEP_PIXELS 0.25
#define STEP M_SQRT2
#define LAST_STEP_PIXELS 256.0

enum { MOST_SORTED = 256 };

static size_t index_bytes(const vitr_cut *cut)
{
	return cut->index_count * sizeof(uint16_t);
}

/* Lists the batches of some picks, by their order in the mesh, with each one's indices tallied. */
static void tally_batches(vitr_cut *cut, const vitr_pick *picks, size_t count)
{
	cut->batch_count = 0;
	for (const vitr_pick *pick = picks; pick < picks + count; pick++) {
		if (pick->batch->tally == 0) {
			size_t at = cut->batch_count++;
			for (; at > 0 && cut->batches[at - 1]->serial > pick->batch->serial; at--)
				cut->batches[at] = cut->batches[at - 1];
			cut->batches[at] = pick->batch;
		}
		pick->batch->tally += pick->index_count;
	}
}

/* Lists all the batches, and counts the indices. Returns what the frame would then hold. */
static size_t weigh(vitr_cut *cut, const vitr_cluster_pool *pool)
{
	size_t bytes = pool->top_bytes + pool->frame_bytes + pool->view_index_bytes;
	cut->index_count = 0;
	tally_batches(cut, cut->picks, cut->pick_count);
	for (size_t i = 0; i < cut->batch_count; i++) {
		bytes += vitr_cluster_pool_cost(pool, cut->batches[i]);
		cut->index_count += cut->batches[i]->tally;
		cut->batches[i]->tally = 0;
	}
	return bytes;
}

/* It has room to spare, so that a moving view seldom makes another. */
static bool fit_buffer(vitr_cut *cut, vitr_workshop *workshop, vitr_error *error)
{
	vitr_gpu *gpu = workshop->gpu;
	size_t size = cut->buffer.size, needed = VITR_MAX(index_bytes(cut), 4096);
	if (cut->buffer.generation == gpu->generation && size >= needed && size <= 2 * needed)
		return true;
	cut->hash = 0;
	size = needed + needed / 2;
	vitr_buffer_release(gpu, &cut->buffer);
	if (vitr_buffer_create(gpu, &cut->buffer, VITR_BUFFER_INDICES, size, NULL, NULL))
		return true;
	vitr_cluster_pool_empty(&workshop->clusters, gpu);
	return vitr_buffer_create(gpu, &cut->buffer, VITR_BUFFER_INDICES, size, NULL, error);
}

static bool choose_what_fits(vitr_draw_list *list, vitr_workshop *workshop,
			     const vitr_cut_view *view, vitr_error *error)
{
	vitr_cut *cut = &list->cut;
	vitr_cluster_pool *pool = &workshop->clusters;
	vitr_gpu *gpu = workshop->gpu;
	size_t budget = vitr_cluster_pool_allowance(pool, gpu);
	/* The view leaves some for its shadows. */
	size_t most = view->for_shadow ? budget : budget - budget / 8;
	double pixels = view->error_pixels;
	for (;;) {
		bool last = pixels > fmax(LAST_STEP_PIXELS, view->error_pixels);
		cut->error_pixels = last ? INFINITY : pixels;
		pixels = fmax(pixels * STEP, FIRST_STEP_PIXELS);
		if (!vitr_cut_choose(list, view, error) ||
		    !vitr_reserve(&cut->batches, &cut->batch_capacity, cut->pick_count,
				  sizeof(vitr_batch *), error))
			return false;
		/* Not by the buffer's own size, or the picture would depend on those before. */
		size_t bytes = weigh(cut, pool) + 2 * index_bytes(cut);
		if (!last && bytes > most)
			continue;
		vitr_error *reason = last ? error : NULL;
		if (fit_buffer(cut, workshop, reason) &&
		    vitr_cluster_pool_use(pool, gpu, cut->batches, cut->batch_count,
					  cut->buffer.size, reason))
			return true;
		if (last)
			return false;
	}
}

/* Of all that the indices depend on. Never zero. */
static uint64_t hash_of(const vitr_cut *cut)
{
	uint64_t hash = XXH3_64bits(cut->picks, cut->pick_count * sizeof(vitr_pick));
	for (size_t i = 0; i < cut->bundle_count; i++)
		hash = XXH64(&cut->bundles[i].pick_count, sizeof(uint32_t), hash);
	for (size_t i = 0; i < cut->batch_count; i++) {
		const vitr_batch *batch = cut->batches[i];
		const uint64_t facts[] = { batch->serial, batch->block.vertices.first };
		hash = XXH64(facts, sizeof(facts), hash);
	}
	return hash | 1;
}

static void copy_indices(vitr_cut *cut, const vitr_pick *pick)
{
	vitr_batch *batch = pick->batch;
	const uint16_t *restrict from = &batch->decoding->indices[pick->first_index];
	uint16_t *restrict to = &cut->indices[batch->tally];
	uint16_t base = (uint16_t)batch->block.vertices.first;
	for (uint32_t i = 0; i < pick->index_count; i++)
		to[i] = (uint16_t)(from[i] + base);
	batch->tally += pick->index_count;
}

/* Batches that share a page share a draw. Each one's tally becomes the place of its indices. */
static void add_draws(vitr_cut *cut, const vitr_bundle *bundle, uint32_t *written)
{
	vitr_draw *draw = NULL;
	for (size_t i = 0; i < cut->batch_count; i++) {
		vitr_batch *batch = cut->batches[i];
		if (!draw || draw->batch->source.streams[0] != batch->source.streams[0]) {
			draw = &cut->draws[cut->draw_count++];
			*draw = (vitr_draw){ bundle->item,
					     *written,
					     .instance_count = bundle->instance_count,
					     .batch = batch,
					     bundle->fronts_only,
					     bundle->farthest };
		}
		draw->count += batch->tally;
		batch->tally = *written;
		*written = draw->first + draw->count;
	}
}

static bool write_bundle(vitr_cut *cut, vitr_bundle *bundle, uint32_t *written, bool with_indices,
			 vitr_error *error)
{
	const vitr_bundle *original = &cut->bundles[bundle->original];
	const vitr_pick *picks = cut->picks + bundle->first_pick;
	if (!vitr_reserve(&cut->draws, &cut->draw_capacity, cut->draw_count + original->pick_count,
			  sizeof(vitr_draw), error))
		return false;
	bundle->first_draw = (uint32_t)cut->draw_count;
	for (uint32_t i = 0; i < original->draw_count; i++) {
		vitr_draw *draw = &cut->draws[cut->draw_count++];
		*draw = cut->draws[original->first_draw + i];
		draw->item = bundle->item;
		draw->instance_count = bundle->instance_count;
		draw->fronts_only = bundle->fronts_only;
		draw->farthest = bundle->farthest;
	}
	tally_batches(cut, picks, bundle->pick_count);
	add_draws(cut, bundle, written);
	for (uint32_t i = 0; with_indices && i < bundle->pick_count; i++)
		copy_indices(cut, &picks[i]);
	for (size_t i = 0; i < cut->batch_count; i++)
		cut->batches[i]->tally = 0;
	bundle->draw_count = (uint32_t)cut->draw_count - bundle->first_draw;
	return true;
}

static bool write_draws(vitr_cut *cut, vitr_gpu *gpu, vitr_error *error)
{
	uint64_t hash = hash_of(cut);
	bool changed = hash != cut->hash && cut->index_count > 0;
	if (!vitr_reserve(&cut->indices, &cut->index_capacity, cut->index_count, sizeof(uint16_t),
			  error))
		return false;
	uint32_t written = 0;
	cut->draw_count = 0;
	for (size_t i = 0; cut->pick_count > 0 && i < cut->bundle_count; i++)
		if (!write_bundle(cut, &cut->bundles[i], &written, changed, error))
			return false;
	if (changed) {
		vitr_buffer_replace(gpu, &cut->buffer, index_bytes(cut), cut->indices);
		cut->hash = hash;
	}
	return true;
}

/*
 * Floors and walls go last, where depth spares what they would shade behind the rest. Among very
 * many draws, the changes of state would cost more than that.
 */
static void put_nearest_first(vitr_draw_list *list)
{
	vitr_draw *draws = list->draws;
	size_t count = list->opaque_draw_count <= MOST_SORTED ? list->opaque_draw_count : 0;
	for (size_t i = 1; i < count && draws[i].item->material->desc.alpha == VITR_ALPHA_OPAQUE;
	     i++) {
		vitr_draw draw = draws[i];
		size_t at = i;
		for (; at > 0 && draws[at - 1].farthest > draw.farthest; at--)
			draws[at] = draws[at - 1];
		draws[at] = draw;
	}
}

/* A texture may show another scene, whose frame must be over before this one's begins. */
static bool begin_frame(const vitr_draw_list *list, vitr_workshop *workshop, vitr_error *error)
{
	for (size_t i = 0; i < list->item_count; i++) {
		const vitr_material *material = list->items[i].material;
		if ((i == 0 || material != list->items[i - 1].material) &&
		    !vitr_material_upload(material, error))
			return false;
	}
	vitr_cluster_pool_begin_frame(&workshop->clusters, list);
	return true;
}

bool vitr_draw_list_cut(vitr_draw_list *list, vitr_workshop *workshop, const vitr_cut_view *view,
			vitr_error *error)
{
	vitr_cut *cut = &list->cut;
	if (list->levelled_count == 0) {
		vitr_cut_release(cut, workshop->gpu);
	} else {
		if ((!view->for_shadow && !begin_frame(list, workshop, error)) ||
		    !choose_what_fits(list, workshop, view, error) ||
		    !write_draws(cut, workshop->gpu, error) ||
		    !vitr_reserve(&list->draws, &list->draw_capacity,
				  list->item_count + cut->draw_count, sizeof(vitr_draw), error))
			return false;
		if (!view->for_shadow)
			workshop->clusters.view_index_bytes = 2 * index_bytes(cut);
		cut->made = true;
	}
	vitr_draw_list_merge(list);
	if (cut->made && !view->for_shadow)
		put_nearest_first(list);
	return true;
}

void vitr_cut_release(vitr_cut *cut, vitr_gpu *gpu)
{
	vitr_buffer_release(gpu, &cut->buffer);
	free(cut->picks);
	free(cut->bundles);
	free(cut->batches);
	free(cut->draws);
	free(cut->indices);
	*cut = (vitr_cut){ 0 };
}
