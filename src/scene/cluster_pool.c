#include "scene/cluster_pool.h"

#include "scene/mesh.h"

/* Views that take turns more slowly, as pages do, can afford to upload each time. */
enum { SLOWEST_TURN_S = 4 };

static const size_t budgets_mib[] = {
	[VITR_QUALITY_LOW] = 16, /* a quarter of what VideoCore IV has by default */
	[VITR_QUALITY_MEDIUM] = 128,
	[VITR_QUALITY_HIGH] = 1024,
};

static size_t budget_of(const vitr_cluster_pool *pool, const vitr_gpu *gpu)
{
	if (pool->wanted_budget_bytes)
		return pool->wanted_budget_bytes;
	return VITR_MIN(budgets_mib[gpu->quality] << 20, gpu->budget_bytes / 2);
}

/* A morphing batch has buffers of its own. */
static bool comes_and_goes(const vitr_batch *batch)
{
	return !batch->live && batch->decoding->tier != VITR_TIER_TOP;
}

static size_t bytes_of(const vitr_batch *batch)
{
	return vitr_chunk_vertex_bytes(batch->decoding);
}

/* The indices that are drawn are a cut's, so pages get none. */
static vitr_chunk vertices_of(const vitr_batch *batch)
{
	vitr_chunk chunk = *batch->decoding;
	chunk.index_count = 0;
	return chunk;
}

static bool upload(vitr_gpu *gpu, vitr_batch *batch, vitr_error *error)
{
	vitr_chunk chunk = vertices_of(batch);
	if (vitr_block_upload(gpu, &batch->block, &chunk, &batch->source, error))
		return true;
	vitr_block_release(gpu, &batch->block);
	return false;
}

static void unlink_batch(vitr_cluster_pool *pool, vitr_batch *batch)
{
	vitr_tenancy *own = &batch->tenancy;
	*(own->newer ? &own->newer->tenancy.older : &pool->newest) = own->older;
	*(own->older ? &own->older->tenancy.newer : &pool->oldest) = own->newer;
	pool->bytes -= bytes_of(batch);
}

static void link_newest(vitr_cluster_pool *pool, vitr_batch *batch)
{
	batch->tenancy.newer = NULL;
	batch->tenancy.older = pool->newest;
	*(pool->newest ? &pool->newest->tenancy.newer : &pool->oldest) = batch;
	pool->newest = batch;
	pool->bytes += bytes_of(batch);
}

void vitr_cluster_pool_remove(vitr_cluster_pool *pool, vitr_gpu *gpu, vitr_batch *batch)
{
	if (!batch->block.page)
		return;
	if (comes_and_goes(batch))
		unlink_batch(pool, batch);
	else
		pool->top_bytes -= bytes_of(batch);
	vitr_block_release(gpu, &batch->block);
	batch->block = (vitr_block){ 0 };
}

void vitr_cluster_pool_begin_frame(vitr_cluster_pool *pool, const void *view)
{
	pool->turns[pool->frame++ % VITR_POOL_TURNS].bytes =
		pool->frame_bytes + pool->view_index_bytes;
	pool->turns[pool->frame % VITR_POOL_TURNS] =
		(vitr_pool_turn){ view, .began_ns = vitr_now_ns() };
	pool->frame_bytes = pool->view_index_bytes = 0;
}

static const vitr_pool_turn *turn_before(const vitr_cluster_pool *pool, unsigned frames)
{
	return &pool->turns[(pool->frame - frames) % VITR_POOL_TURNS];
}

/* How many frames ago the view was last drawn; VITR_POOL_TURNS if that is forgotten. */
static unsigned latest_turn_of(const vitr_cluster_pool *pool, const void *view)
{
	unsigned back = 1;
	while (back < VITR_POOL_TURNS && turn_before(pool, back)->view != view)
		back++;
	return back;
}

size_t vitr_cluster_pool_allowance(const vitr_cluster_pool *pool, const vitr_gpu *gpu)
{
	size_t budget = budget_of(pool, gpu), views = 1;
	const vitr_pool_turn *own = turn_before(pool, 0);
	unsigned since = latest_turn_of(pool, own->view);
	if (since == VITR_POOL_TURNS || budget <= pool->top_bytes ||
	    own->began_ns - turn_before(pool, since)->began_ns > SLOWEST_TURN_S * VITR_NS_PER_S)
		return budget;
	size_t all = budget - pool->top_bytes, left = all;
	for (unsigned back = 1; back < since; back++) {
		const vitr_pool_turn *turn = turn_before(pool, back);
		if (latest_turn_of(pool, turn->view) < back)
			continue;
		left -= VITR_MIN(turn->bytes, left);
		views++;
	}
	return pool->top_bytes + VITR_MAX(left, all / views);
}

size_t vitr_cluster_pool_cost(const vitr_cluster_pool *pool, const vitr_batch *batch)
{
	return comes_and_goes(batch) && batch->tenancy.frame != pool->frame ? bytes_of(batch) : 0;
}

static void shrink(vitr_cluster_pool *pool, vitr_gpu *gpu, size_t most_bytes)
{
	for (vitr_batch *at = pool->oldest, *next; at && pool->bytes > most_bytes; at = next) {
		next = at->tenancy.newer;
		if (at->tenancy.frame != pool->frame && !at->tenancy.wanted)
			vitr_cluster_pool_remove(pool, gpu, at);
	}
}

void vitr_cluster_pool_empty(vitr_cluster_pool *pool, vitr_gpu *gpu)
{
	shrink(pool, gpu, 0);
}

static bool bring(vitr_cluster_pool *pool, vitr_gpu *gpu, vitr_batch *batch, vitr_error *error)
{
	if (!comes_and_goes(batch))
		return true;
	if (batch->block.page) {
		unlink_batch(pool, batch);
	} else if (!upload(gpu, batch, NULL)) {
		vitr_cluster_pool_empty(pool, gpu);
		if (!upload(gpu, batch, error))
			return false;
	}
	link_newest(pool, batch);
	return true;
}

bool vitr_cluster_pool_use(vitr_cluster_pool *pool, vitr_gpu *gpu, vitr_batch *const *batches,
			   size_t count, size_t index_bytes, vitr_error *error)
{
	size_t added = 0, others = pool->top_bytes + pool->view_index_bytes + index_bytes;
	for (size_t i = 0; i < count; i++) {
		size_t cost = vitr_cluster_pool_cost(pool, batches[i]);
		added += cost;
		others += batches[i]->block.page ? 0 : cost;
		batches[i]->tenancy.wanted = true;
	}
	size_t budget = budget_of(pool, gpu);
	shrink(pool, gpu, budget - VITR_MIN(others, budget));
	bool ok = true;
	for (size_t i = 0; ok && i < count; i++)
		ok = bring(pool, gpu, batches[i], error);
	for (size_t i = 0; i < count; i++) {
		batches[i]->tenancy.wanted = false;
		if (ok)
			batches[i]->tenancy.frame = pool->frame;
	}
	pool->frame_bytes += ok ? added : 0;
	return ok;
}

bool vitr_cluster_pool_add_top(vitr_cluster_pool *pool, vitr_gpu *gpu, vitr_batch *batch,
			       vitr_error *error)
{
	if (!upload(gpu, batch, error))
		return false;
	pool->top_bytes += bytes_of(batch);
	return true;
}

bool vitr_cluster_pool_restore(vitr_gpu *gpu, vitr_batch *batch, vitr_error *error)
{
	vitr_chunk chunk = vertices_of(batch);
	return !batch->block.page || vitr_block_restore(gpu, &batch->block, &chunk, error);
}
