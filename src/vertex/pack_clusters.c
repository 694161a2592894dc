/*
 * Packing pieces that have levels. A chunk is what comes to the GPU and leaves it, so these are
 * small, and hold clusters that are wanted together: of like error, and near each other.
 */
#include <limits.h>

#include "vertex/clusters/hierarchy.h"
#include "vertex/packer.h"

enum { MOST_VERTICES = VITR_CHUNK_VERTICES / 4 };

/* Clusters of one piece that go into one chunk, and so share their vertices. */
typedef struct run {
	const vitr_plan_entry *entry;
	uint32_t first_index, added;
} run;

/* One group of one piece. */
typedef struct parcel {
	const vitr_plan_entry *entry;
	const vitr_cluster_group *group;
	vitr_slot *slots; /* the piece's */
	int octave;	  /* of its error where it is baked; the highest for a top group */
} parcel;

static const vitr_hierarchy *hierarchy_of(const vitr_plan_entry *entry)
{
	return entry->piece->geometry->hierarchy;
}

/* Bakes its vertices. The finest clusters also get a range, as any piece's triangles do. */
static bool end_run(vitr_packer *p, run *r, vitr_error *error)
{
	vitr_pack *pack = p->pack;
	if (!r->entry || r->added == 0)
		return true;
	vitr_range range = { .piece = (size_t)(r->entry->piece - p->pieces),
			     .chunk = pack->chunk_count,
			     .first_index = r->first_index,
			     .index_count = p->open.index_count - r->first_index,
			     .hierarchy = hierarchy_of(r->entry),
			     .slots = &pack->slots[p->slot_count] };
	vitr_packer_load(p, r->entry);
	vitr_oven_bake(&p->oven, &p->open, &range, p->taken, r->added);
	p->open.contents |= r->entry->contents;
	p->last_serial += r->added;
	r->added = 0;
	if (p->open.tier != VITR_TIER_FINE)
		return true;
	if (!vitr_reserve(&pack->ranges, &p->range_capacity, pack->range_count + 1, sizeof(range),
			  error))
		return false;
	pack->ranges[pack->range_count++] = range;
	return true;
}

static bool end_chunk(vitr_packer *p, run *r, vitr_error *error)
{
	return end_run(p, r, error) && vitr_packer_close_chunk(p, error);
}

static bool add_cluster(vitr_packer *p, run *r, const vitr_cluster *cluster, vitr_slot *slot,
			vitr_error *error)
{
	vitr_chunk *chunk = &p->open;
	if ((chunk->vertex_count + r->added + cluster->index_count > MOST_VERTICES ||
	     chunk->index_count + cluster->index_count > VITR_CHUNK_INDICES) &&
	    !end_chunk(p, r, error))
		return false;
	if (r->added == 0)
		r->first_index = chunk->index_count;
	*slot = (vitr_slot){ (uint32_t)p->pack->chunk_count, chunk->index_count };
	const vitr_piece *piece = r->entry->piece;
	const uint32_t *indices = &piece->geometry->indices[cluster->first_index];
	bool reverse = vitr_matrix_determinant(&piece->transform) < 0;
	for (uint32_t i = 0, base = p->last_serial; i < cluster->index_count; i++) {
		uint32_t vertex = indices[reverse ? i + 2 - 2 * (i % 3) : i];
		if (p->serials[vertex] <= base) {
			p->taken[r->added++] = vertex;
			p->serials[vertex] = base + r->added;
		}
		chunk->indices[chunk->index_count++] =
			(uint16_t)(chunk->vertex_count + p->serials[vertex] - base - 1);
	}
	return true;
}

/* Also lists the piece's groups, at `parcels`. */
static bool add_finest(vitr_packer *p, const vitr_plan_entry *entry, parcel *parcels,
		       vitr_error *error)
{
	const vitr_hierarchy *h = hierarchy_of(entry);
	vitr_slot *slots = &p->pack->slots[p->slot_count];
	run r = { .entry = entry };
	for (uint32_t i = 0; h->clusters[i].maker == VITR_NO_GROUP; i++)
		if (!add_cluster(p, &r, &h->clusters[i], &slots[i], error))
			return false;
	if (!end_run(p, &r, error))
		return false;
	p->slot_count += h->cluster_count;
	double scale = h->scale * cbrt(fabs(vitr_matrix_determinant(&entry->piece->transform)));
	for (uint32_t i = 0; i < h->group_count; i++) {
		parcels[i] = (parcel){ entry, &h->groups[i], slots, INT_MAX };
		if (i > 0)
			frexp(h->groups[i].error * scale, &parcels[i].octave);
	}
	return true;
}

static int compare_parcels(const void *left, const void *right)
{
	const parcel *a = left, *b = right;
	if (a->octave != b->octave)
		return a->octave > b->octave ? -1 : 1;
	if (a->entry != b->entry)
		return a->entry < b->entry ? -1 : 1;
	return a->group->first_member < b->group->first_member ? -1 : 1;
}

static bool add_coarse(vitr_packer *p, const parcel *parcels, size_t count, vitr_error *error)
{
	run r = { 0 };
	for (const parcel *at = parcels; at < parcels + count; at++) {
		const vitr_hierarchy *h = hierarchy_of(at->entry);
		vitr_tier tier = at->octave == INT_MAX ? VITR_TIER_TOP : VITR_TIER_COARSE;
		if ((tier != p->open.tier && !end_chunk(p, &r, error)) ||
		    (at->entry != r.entry && !end_run(p, &r, error)))
			return false;
		p->open.tier = tier;
		r.entry = at->entry;
		for (uint32_t i = 0; i < at->group->member_count; i++) {
			uint32_t member = h->members[at->group->first_member + i];
			if (h->clusters[member].maker != VITR_NO_GROUP &&
			    !add_cluster(p, &r, &h->clusters[member], &at->slots[member], error))
				return false;
		}
	}
	return end_chunk(p, &r, error);
}

bool vitr_packer_add_clusters(vitr_packer *p, const vitr_plan_entry *entries, size_t count,
			      vitr_error *error)
{
	size_t groups = 0;
	for (size_t i = 0; i < count; i++)
		groups += hierarchy_of(&entries[i])->group_count;
	parcel *parcels = vitr_alloc(groups, sizeof(parcel), error), *next = parcels;
	bool ok = parcels && vitr_packer_close_chunk(p, error);
	p->open.tier = VITR_TIER_FINE;
	for (size_t i = 0; ok && i < count; next += hierarchy_of(&entries[i++])->group_count)
		ok = add_finest(p, &entries[i], next, error);
	if (ok)
		qsort(parcels, groups, sizeof(parcel), compare_parcels);
	ok = ok && add_coarse(p, parcels, groups, error);
	p->open.tier = VITR_TIER_PLAIN;
	free(parcels);
	return ok;
}
