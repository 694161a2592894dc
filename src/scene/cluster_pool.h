/*
 * Which chunks of clusters are on the GPU. Each comes when a cut first needs it, and those that
 * have gone unused the longest leave to keep the budget. Top chunks stay as long as their mesh.
 */
#ifndef VITR_SCENE_CLUSTER_POOL_H
#define VITR_SCENE_CLUSTER_POOL_H

#include "gpu/gpu.h"

struct vitr_batch;

enum { VITR_POOL_TURNS = 16 };

/* A frame of one view. */
typedef struct vitr_pool_turn {
	const void *view; /* only ever compared */
	int64_t began_ns;
	size_t bytes; /* that it held, once it is over */
} vitr_pool_turn;

/* It starts zeroed. */
typedef struct vitr_cluster_pool {
	size_t wanted_budget_bytes; /* zero for the default */
	size_t top_bytes, bytes;    /* of the top chunks, and of the others that are there */
	struct vitr_batch *newest, *oldest;
	uint64_t frame;			       /* what has been used in this one must stay */
	size_t frame_bytes;		       /* of that */
	size_t view_index_bytes;	       /* which the frame's shadows must allow for */
	vitr_pool_turn turns[VITR_POOL_TURNS]; /* the latest, by frame */
} vitr_cluster_pool;

/* A batch's place in the pool. */
typedef struct vitr_tenancy {
	struct vitr_batch *newer, *older;
	uint64_t frame; /* in which it was last used */
	bool wanted;	/* by the call in hand */
} vitr_tenancy;

/* Lets go of what the last frame used. */
void vitr_cluster_pool_begin_frame(vitr_cluster_pool *pool, const void *view);

/*
 * How much of the budget this frame may hold, with the top chunks. Views that are drawn in turn
 * leave room for each other, or each would upload its chunks again at every frame.
 */
size_t vitr_cluster_pool_allowance(const vitr_cluster_pool *pool, const vitr_gpu *gpu);

/* What using `batch` would add to `frame_bytes`. */
size_t vitr_cluster_pool_cost(const vitr_cluster_pool *pool, const struct vitr_batch *batch);

/*
 * Puts batches on the GPU for this frame, and keeps `index_bytes` of the budget free for their
 * indices. On failure, the frame holds no more than it did.
 */
bool vitr_cluster_pool_use(vitr_cluster_pool *pool, vitr_gpu *gpu,
			   struct vitr_batch *const *batches, size_t count, size_t index_bytes,
			   vitr_error *error);

/* Takes off the GPU all that this frame has not used. */
void vitr_cluster_pool_empty(vitr_cluster_pool *pool, vitr_gpu *gpu);

bool vitr_cluster_pool_add_top(vitr_cluster_pool *pool, vitr_gpu *gpu, struct vitr_batch *batch,
			       vitr_error *error);
/* Uploads it again if it is there and a lost context took it. */
bool vitr_cluster_pool_restore(vitr_gpu *gpu, struct vitr_batch *batch, vitr_error *error);
/* Accepts one that is not there. */
void vitr_cluster_pool_remove(vitr_cluster_pool *pool, vitr_gpu *gpu, struct vitr_batch *batch);

#endif
