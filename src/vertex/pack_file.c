#include "vertex/pack_file.h"

#include "vertex/columns.h"

/* Then its groups, clusters and members. */
typedef struct hierarchy_record {
	vitr_digest key;
	double origin[3], scale;
	uint32_t group_count, cluster_count, index_count, extra_count;
	uint64_t solid;
} hierarchy_record;

/* Then the slots, each chunk with its indices and streams, and the ranges. */
typedef struct pack_record {
	uint64_t slot_count, chunk_count, range_count;
	double max_position_error, max_normal_error_degrees;
} pack_record;

/* In these two, numbers stand for the pointers, which are written as NULL. */
typedef struct chunk_record {
	vitr_chunk chunk;
	uint64_t layout;
} chunk_record;

typedef struct range_record {
	vitr_range range;
	uint64_t hierarchy, first_slot; /* if its chunk is of the fine tier */
} range_record;

void vitr_hierarchy_put(const vitr_hierarchy *h, vitr_disk_writer *entry)
{
	hierarchy_record r = { h->key,		 { h->origin[0], h->origin[1], h->origin[2] },
			       h->scale,	 h->group_count,
			       h->cluster_count, h->index_count,
			       h->extra_count,	 h->solid };
	vitr_disk_put(entry, &r, sizeof(r));
	vitr_disk_put(entry, h->groups, h->group_count * sizeof(*h->groups));
	vitr_disk_put(entry, h->clusters, h->cluster_count * sizeof(*h->clusters));
	vitr_disk_put(entry, h->members, h->cluster_count * sizeof(*h->members));
}

static bool check_members(const vitr_hierarchy *h)
{
	uint64_t total = 0;
	for (const vitr_cluster_group *at = h->groups; at < h->groups + h->group_count; at++) {
		total += at->member_count;
		if ((uint64_t)at->first_member + at->member_count > h->cluster_count)
			return false;
	}
	for (uint32_t i = 0; i < h->cluster_count; i++)
		if (h->members[i] >= h->cluster_count || h->clusters[i].index_count == 0 ||
		    h->clusters[i].index_count > VITR_CLUSTER_INDICES)
			return false;
	return total == h->cluster_count;
}

bool vitr_hierarchy_take(vitr_hierarchy *h, vitr_disk_reader *entry)
{
	hierarchy_record r;
	*h = (vitr_hierarchy){ 0 };
	if (!vitr_disk_take(entry, &r, sizeof(r)))
		return false;
	*h = (vitr_hierarchy){ r.key,
			       { r.origin[0], r.origin[1], r.origin[2] },
			       r.scale,
			       .group_count = r.group_count,
			       .cluster_count = r.cluster_count,
			       .solid = r.solid,
			       .index_count = r.index_count,
			       .extra_count = r.extra_count };
	h->groups = vitr_disk_take_array(entry, r.group_count, sizeof(*h->groups));
	h->clusters = vitr_disk_take_array(entry, r.cluster_count, sizeof(*h->clusters));
	h->members = vitr_disk_take_array(entry, r.cluster_count, sizeof(*h->members));
	return h->groups && h->clusters && h->members &&
	       (!vitr_hierarchy_has_levels(h) || check_members(h));
}

static void put_chunk(const vitr_chunk *chunk, vitr_disk_writer *entry)
{
	chunk_record r = { *chunk, (uint64_t)(chunk->layout - vitr_layouts) };
	r.chunk.layout = NULL;
	r.chunk.indices = NULL;
	memset(r.chunk.streams, 0, sizeof(r.chunk.streams));
	vitr_disk_put(entry, &r, sizeof(r));
	vitr_disk_put(entry, chunk->indices, chunk->index_count * sizeof(uint16_t));
	for (int s = 0; s < VITR_STREAMS && chunk->layout->streams[s]; s++)
		vitr_disk_put(entry, chunk->streams[s],
			      (size_t)chunk->vertex_count * chunk->layout->streams[s]->stride);
}

static void put_range(const vitr_pack *pack, const vitr_range *range,
		      const vitr_hierarchy *hierarchies, vitr_disk_writer *entry)
{
	range_record r = { .range = *range };
	if (range->hierarchy) {
		r.hierarchy = (uint64_t)(range->hierarchy - hierarchies);
		r.first_slot = (uint64_t)(range->slots - pack->slots);
	}
	r.range.hierarchy = NULL;
	r.range.slots = NULL;
	vitr_disk_put(entry, &r, sizeof(r));
}

void vitr_pack_put(const vitr_pack *pack, const vitr_hierarchy *hierarchies,
		   vitr_disk_writer *entry)
{
	pack_record r = { 0, pack->chunk_count, pack->range_count, pack->max_position_error,
			  pack->max_normal_error_degrees };
	/* Each piece's slots follow those of the one before. */
	for (size_t i = 0; i < pack->range_count; i++) {
		const vitr_range *range = &pack->ranges[i];
		if (range->hierarchy)
			r.slot_count = (uint64_t)(range->slots - pack->slots) +
				       range->hierarchy->cluster_count;
	}
	vitr_disk_put(entry, &r, sizeof(r));
	vitr_disk_put(entry, pack->slots, (size_t)r.slot_count * sizeof(vitr_slot));
	for (size_t i = 0; i < pack->chunk_count; i++)
		put_chunk(&pack->chunks[i], entry);
	for (size_t i = 0; i < pack->range_count; i++)
		put_range(pack, &pack->ranges[i], hierarchies, entry);
}

static bool check_chunk(const vitr_chunk *chunk, const vitr_pack_setting *setting)
{
	return chunk->group < setting->group_count && (unsigned)chunk->tier <= VITR_TIER_TOP &&
	       (unsigned)chunk->primitive <= VITR_POINTS && !(chunk->contents & VITR_HAS_SKIN) &&
	       chunk->vertex_count <= VITR_CHUNK_VERTICES && chunk->index_count > 0 &&
	       chunk->index_count <= VITR_CHUNK_INDICES;
}

static bool take_chunk(vitr_chunk *chunk, const vitr_pack_setting *setting, vitr_disk_reader *entry)
{
	chunk_record r;
	if (!vitr_disk_take(entry, &r, sizeof(r)) || r.layout >= VITR_LAYOUT_COUNT ||
	    !check_chunk(&r.chunk, setting))
		return false;
	*chunk = r.chunk;
	chunk->layout = &vitr_layouts[r.layout];
	chunk->sources = NULL;
	chunk->indices = vitr_disk_take_array(entry, chunk->index_count, sizeof(uint16_t));
	bool ok = chunk->indices != NULL;
	for (int s = 0; s < VITR_STREAMS; s++) {
		const vitr_format *format = chunk->layout->streams[s];
		chunk->streams[s] =
			format ? vitr_disk_take_array(entry, chunk->vertex_count, format->stride)
			       : NULL;
		ok = ok && (!format || chunk->streams[s]);
	}
	uint16_t highest = 0;
	for (uint32_t i = 0; ok && i < chunk->index_count; i++)
		highest = VITR_MAX(highest, chunk->indices[i]);
	return ok && highest < chunk->vertex_count;
}

static bool check_slots(const vitr_pack *pack, const vitr_range *range)
{
	for (uint32_t i = 0; i < range->hierarchy->cluster_count; i++) {
		const vitr_slot *slot = &range->slots[i];
		if (slot->chunk >= pack->chunk_count ||
		    pack->chunks[slot->chunk].tier == VITR_TIER_PLAIN ||
		    (uint64_t)slot->first_index + range->hierarchy->clusters[i].index_count >
			    pack->chunks[slot->chunk].index_count)
			return false;
	}
	return true;
}

static bool check_range(const vitr_pack *pack, const vitr_range *range,
			const vitr_pack_setting *setting)
{
	if (range->chunk >= pack->chunk_count || range->piece >= setting->piece_count ||
	    range->joint_count > 0 || (range > pack->ranges && range->chunk < range[-1].chunk))
		return false;
	const vitr_chunk *chunk = &pack->chunks[range->chunk];
	return chunk->tier <= VITR_TIER_FINE &&
	       range->index_count % vitr_corner_count(chunk->primitive) == 0 &&
	       (uint64_t)range->first_index + range->index_count <= chunk->index_count &&
	       (uint64_t)range->first_vertex + range->vertex_count <= chunk->vertex_count;
}

static bool take_range(vitr_pack *pack, uint64_t slot_count, const vitr_pack_setting *setting,
		       vitr_disk_reader *entry)
{
	range_record r;
	if (!vitr_disk_take(entry, &r, sizeof(r)))
		return false;
	vitr_range *range = &pack->ranges[pack->range_count++];
	*range = r.range;
	range->hierarchy = NULL;
	range->slots = NULL;
	if (!check_range(pack, range, setting))
		return false;
	if (pack->chunks[range->chunk].tier == VITR_TIER_PLAIN)
		return true;
	if (r.hierarchy >= setting->hierarchy_count || r.first_slot > slot_count)
		return false;
	range->hierarchy = &setting->hierarchies[r.hierarchy];
	range->slots = &pack->slots[r.first_slot];
	bool checked = range > pack->ranges && range[-1].hierarchy == range->hierarchy &&
		       range[-1].slots == range->slots;
	return checked || (vitr_hierarchy_has_levels(range->hierarchy) &&
			   range->hierarchy->cluster_count <= slot_count - r.first_slot &&
			   check_slots(pack, range));
}

bool vitr_pack_take(vitr_pack *pack, const vitr_pack_setting *setting, vitr_disk_reader *entry)
{
	pack_record r;
	*pack = (vitr_pack){ 0 };
	if (!vitr_disk_take(entry, &r, sizeof(r)) ||
	    r.chunk_count > entry->left / sizeof(chunk_record) ||
	    r.range_count > entry->left / sizeof(range_record))
		return false;
	pack->max_position_error = r.max_position_error;
	pack->max_normal_error_degrees = r.max_normal_error_degrees;
	pack->slots = vitr_disk_take_array(entry, r.slot_count, sizeof(vitr_slot));
	pack->chunks = vitr_alloc((size_t)r.chunk_count, sizeof(vitr_chunk), NULL);
	pack->ranges = vitr_alloc((size_t)r.range_count, sizeof(vitr_range), NULL);
	bool ok = pack->slots && pack->chunks && pack->ranges;
	while (ok && pack->chunk_count < r.chunk_count)
		ok = take_chunk(&pack->chunks[pack->chunk_count++], setting, entry);
	while (ok && pack->range_count < r.range_count)
		ok = take_range(pack, r.slot_count, setting, entry);
	return ok;
}
