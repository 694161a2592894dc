/*
 * Where layouts live. Each is one block, found by its key while it is held and for a while after.
 * Blocks come in powers of two, and a new layout takes the longest-idle block of its size, so
 * memory is allocated only when more layouts are held than ever before.
 */
#ifndef VITR_TEXT_CACHE_H
#define VITR_TEXT_CACHE_H

#include <sys/queue.h>

#include "text/layout.h"

enum { VITR_BLOCK_SIZES = 10 }; /* the last is for all that are too large to recycle */

typedef struct vitr_cache_key {
	const void *bytes;
	size_t size;
	uint64_t hash;
} vitr_cache_key;

typedef struct vitr_cache_block vitr_cache_block;
typedef LIST_HEAD(vitr_bucket, vitr_cache_block) vitr_bucket;

typedef struct vitr_shelf {
	TAILQ_HEAD(vitr_idle, vitr_cache_block) idle; /* the oldest first */
	size_t idle_count, held_count;
} vitr_shelf;

typedef struct vitr_cache {
	vitr_shelf shelves[VITR_BLOCK_SIZES];
	vitr_bucket *buckets;
	size_t bucket_count, block_count;
} vitr_cache;

void vitr_cache_init(vitr_cache *cache);
void vitr_cache_release(vitr_cache *cache); /* none of its layouts may be held */

vitr_cache_key vitr_cache_key_from(const void *bytes, size_t size);

const vitr_glyph_layout *vitr_cache_find(vitr_cache *cache, const vitr_cache_key *key);
/* Stores a copy. This is the only call that drops idle layouts. */
const vitr_glyph_layout *vitr_cache_add(vitr_cache *cache, const vitr_cache_key *key,
					const vitr_glyph_layout *layout, vitr_error *error);

const void *vitr_cache_key_of(const vitr_glyph_layout *layout); /* not aligned */

void vitr_cache_hold(const vitr_glyph_layout *layout);
void vitr_cache_let_go(const vitr_glyph_layout *layout);

#endif
