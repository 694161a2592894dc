#include "text/cache.h"

#include <string.h>
#include <vitrine/support.h>

enum {
	SMALLEST_BLOCK = 512,
	LARGE = VITR_BLOCK_SIZES - 1,
	IDLE_BYTES = SMALLEST_BLOCK << (LARGE - 1), /* kept on each shelf that is in use */
	FIRST_BUCKETS = 512,
};

struct vitr_cache_block {
	vitr_glyph_layout layout;
	TAILQ_ENTRY(vitr_cache_block) on_shelf;
	LIST_ENTRY(vitr_cache_block) in_bucket;
	vitr_shelf *shelf;
	size_t holds;
	size_t key_size;     /* 0 while it has no layout */
	vitr_glyph glyphs[]; /* and then the key */
};

/* Holds are counted beside a layout, which itself stays as it is. */
static vitr_cache_block *block_of(const vitr_glyph_layout *layout)
{
	return (vitr_cache_block *)(uintptr_t)layout;
}

void vitr_cache_init(vitr_cache *cache)
{
	*cache = (vitr_cache){ 0 };
	for (size_t i = 0; i < VITR_BLOCK_SIZES; i++)
		TAILQ_INIT(&cache->shelves[i].idle);
}

void vitr_cache_release(vitr_cache *cache)
{
	for (size_t i = 0; i < VITR_BLOCK_SIZES; i++) {
		for (vitr_cache_block *block = TAILQ_FIRST(&cache->shelves[i].idle), *next; block;
		     block = next) {
			next = TAILQ_NEXT(block, on_shelf);
			free(block);
		}
	}
	free(cache->buckets);
}

static uint64_t mix(uint64_t hash, uint64_t word)
{
	hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
	hash = (hash ^ hash >> 32) * 0xd6e8feb86659fd93U;
	return hash ^ hash >> 32;
}

vitr_cache_key vitr_cache_key_from(const void *bytes, size_t size)
{
	uint64_t hash = size, word;
	size_t done = 0;
	for (; done + sizeof(word) <= size; done += sizeof(word)) {
		memcpy(&word, (const char *)bytes + done, sizeof(word));
		hash = mix(hash, word);
	}
	for (word = 0; done < size; done++)
		word = word << 8 | ((const uint8_t *)bytes)[done];
	return (vitr_cache_key){ bytes, size, mix(hash, word) };
}

static vitr_bucket *bucket_for(const vitr_cache *cache, uint64_t hash)
{
	return &cache->buckets[hash & (cache->bucket_count - 1)];
}

static void shelve(vitr_cache_block *block)
{
	TAILQ_INSERT_TAIL(&block->shelf->idle, block, on_shelf);
	block->shelf->idle_count++;
}

static void unshelve(vitr_cache_block *block)
{
	TAILQ_REMOVE(&block->shelf->idle, block, on_shelf);
	block->shelf->idle_count--;
}

const vitr_glyph_layout *vitr_cache_find(vitr_cache *cache, const vitr_cache_key *key)
{
	vitr_cache_block *block = cache->buckets ? LIST_FIRST(bucket_for(cache, key->hash)) : NULL;
	while (block &&
	       (block->layout.hash != key->hash || block->key_size != key->size ||
		memcmp(block->glyphs + block->layout.glyph_count, key->bytes, key->size) != 0))
		block = LIST_NEXT(block, in_bucket);
	if (!block)
		return NULL;
	if (block->holds == 0) {
		unshelve(block);
		shelve(block);
	}
	return &block->layout;
}

static bool grow_buckets(vitr_cache *cache, vitr_error *error)
{
	vitr_bucket *old = cache->buckets;
	size_t old_count = cache->bucket_count, count = VITR_MAX(old_count * 2, FIRST_BUCKETS);
	vitr_bucket *buckets = vitr_alloc(count, sizeof(*buckets), error);
	if (!buckets)
		return false;
	cache->buckets = buckets;
	cache->bucket_count = count;
	for (size_t i = 0; i < old_count; i++) {
		for (vitr_cache_block *block = LIST_FIRST(&old[i]), *next; block; block = next) {
			next = LIST_NEXT(block, in_bucket);
			LIST_INSERT_HEAD(bucket_for(cache, block->layout.hash), block, in_bucket);
		}
	}
	free(old);
	return true;
}

static void forget(vitr_cache_block *block)
{
	unshelve(block);
	if (block->key_size > 0)
		LIST_REMOVE(block, in_bucket);
}

static void trim(vitr_cache *cache, vitr_shelf *shelf, size_t kept)
{
	for (vitr_cache_block *block = TAILQ_FIRST(&shelf->idle), *next; shelf->idle_count > kept;
	     block = next) {
		next = TAILQ_NEXT(block, on_shelf);
		forget(block);
		free(block);
		cache->block_count--;
	}
}

static bool stock(vitr_cache *cache, vitr_shelf *shelf, size_t count, size_t bytes,
		  vitr_error *error)
{
	while (shelf->idle_count < count) {
		if (cache->block_count >= cache->bucket_count && !grow_buckets(cache, error))
			return false;
		vitr_cache_block *block = vitr_alloc(1, bytes, error);
		if (!block)
			return false;
		block->shelf = shelf;
		TAILQ_INSERT_HEAD(&shelf->idle, block, on_shelf);
		shelf->idle_count++;
		cache->block_count++;
	}
	return true;
}

static size_t stock_of(size_t order)
{
	return IDLE_BYTES / SMALLEST_BLOCK >> order;
}

static vitr_cache_block *take_block(vitr_cache *cache, size_t bytes, vitr_error *error)
{
	size_t order = 0;
	while (order < LARGE && (size_t)SMALLEST_BLOCK << order < bytes)
		order++;
	/* A frame's worth of layouts is let go at once, and soon needed again. */
	for (size_t i = 0; i < LARGE; i++)
		trim(cache, &cache->shelves[i], 2 * stock_of(i) + cache->shelves[i].held_count);
	/* Large blocks are of any size, so none is reused, and only the latest is kept. */
	trim(cache, &cache->shelves[LARGE], order == LARGE ? 0 : 1);

	vitr_shelf *shelf = &cache->shelves[order];
	if (order == LARGE
		    ? !stock(cache, shelf, 1, bytes, error)
		    : !stock(cache, shelf, stock_of(order), (size_t)SMALLEST_BLOCK << order, error))
		return NULL;
	vitr_cache_block *block = TAILQ_FIRST(&shelf->idle);
	forget(block);
	return block;
}

const vitr_glyph_layout *vitr_cache_add(vitr_cache *cache, const vitr_cache_key *key,
					const vitr_glyph_layout *layout, vitr_error *error)
{
	size_t glyph_bytes = layout->glyph_count * sizeof(vitr_glyph);
	vitr_cache_block *block =
		take_block(cache, sizeof(*block) + glyph_bytes + key->size, error);
	if (!block)
		return NULL;
	block->layout = *layout;
	block->layout.glyphs = memcpy(block->glyphs, layout->glyphs, glyph_bytes);
	block->layout.hash = key->hash;
	block->key_size = key->size;
	memcpy(block->glyphs + layout->glyph_count, key->bytes, key->size);
	LIST_INSERT_HEAD(bucket_for(cache, key->hash), block, in_bucket);
	shelve(block);
	return &block->layout;
}

void vitr_cache_hold(const vitr_glyph_layout *layout)
{
	vitr_cache_block *block = block_of(layout);
	if (block->holds++ == 0) {
		unshelve(block);
		block->shelf->held_count++;
	}
}

void vitr_cache_let_go(const vitr_glyph_layout *layout)
{
	vitr_cache_block *block = block_of(layout);
	if (--block->holds == 0) {
		shelve(block);
		block->shelf->held_count--;
	}
}

const void *vitr_cache_key_of(const vitr_glyph_layout *layout)
{
	return layout->glyphs + layout->glyph_count;
}
