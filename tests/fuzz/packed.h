/* What the GPU relies on in packed geometry. */
#ifndef TESTS_FUZZ_PACKED_H
#define TESTS_FUZZ_PACKED_H

#include "fuzz.h"
#include "vertex/clusters/hierarchy.h"
#include "vertex/pack.h"

static inline void require_sound_range(const vitr_pack *pack, const vitr_range *range)
{
	REQUIRE(range->chunk < pack->chunk_count);
	const vitr_chunk *chunk = &pack->chunks[range->chunk];
	REQUIRE(range->first_index + range->index_count <= chunk->index_count);
	REQUIRE(range->first_vertex + range->vertex_count <= chunk->vertex_count);
	for (uint32_t i = 0; range->hierarchy && i < range->hierarchy->cluster_count; i++) {
		vitr_slot slot = range->slots[i];
		REQUIRE(slot.chunk < pack->chunk_count);
		REQUIRE(slot.first_index + range->hierarchy->clusters[i].index_count <=
			pack->chunks[slot.chunk].index_count);
	}
}

static inline void require_sound_pack(const vitr_pack *pack)
{
	for (size_t i = 0; i < pack->chunk_count; i++) {
		const vitr_chunk *chunk = &pack->chunks[i];
		REQUIRE(chunk->vertex_count <= VITR_CHUNK_VERTICES);
		for (size_t k = 0; k < chunk->index_count; k++)
			REQUIRE(chunk->indices[k] < chunk->vertex_count);
	}
	for (size_t i = 0; i < pack->range_count; i++)
		require_sound_range(pack, &pack->ranges[i]);
}

#endif
