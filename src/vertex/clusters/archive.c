#include "vertex/clusters/archive.h"

#include <assert.h>
#include <math.h>
#include <xxhash.h>

#include "vertex/columns.h"

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "files are written as memory holds them");

enum { FORMAT = 1, MOST_BYTES_AN_INDEX = 5 };

#define MAGIC "VITRLEVL"

typedef struct header {
	char magic[8];
	uint32_t format, record_count;
	uint64_t checksum; /* of all that follows */
} header;

/* Then the groups, clusters, members and extras, and the indices as differences. */
typedef struct record {
	vitr_digest key;
	uint32_t group_count, cluster_count, extra_count, index_count;
	uint32_t index_bytes, solid;
} record;

static_assert(sizeof(header) == 24 && sizeof(record) == 40 && sizeof(vitr_cluster_group) == 28 &&
		      sizeof(vitr_cluster) == 44 && sizeof(vitr_extra_vertex) == 28,
	      "a change to these needs a new format");

static uint64_t table_bytes(const record *r)
{
	return (uint64_t)r->group_count * sizeof(vitr_cluster_group) +
	       (uint64_t)r->cluster_count * (sizeof(vitr_cluster) + sizeof(uint32_t)) +
	       (uint64_t)r->extra_count * sizeof(vitr_extra_vertex);
}

/* Seven bits to a byte, with the sign lowest. With no `out`, only counts. */
static size_t put_indices(uint8_t *out, const vitr_hierarchy *h)
{
	size_t size = 0;
	for (uint32_t i = 0; i < h->index_count; i++) {
		uint32_t step = h->indices[i] - (i ? h->indices[i - 1] : 0);
		uint32_t code = step << 1 ^ (0U - (step >> 31));
		do {
			if (out)
				out[size] = (uint8_t)((code & 0x7f) | (code > 0x7f ? 0x80 : 0));
			size++;
		} while (code >>= 7);
	}
	return size;
}

static record record_of(const vitr_hierarchy *h)
{
	return (record){ h->key,	 h->group_count, h->cluster_count,
			 h->extra_count, h->index_count, (uint32_t)put_indices(NULL, h),
			 h->solid };
}

static uint8_t *put(uint8_t *out, const void *data, size_t count, size_t size)
{
	return count ? mempcpy(out, data, count * size) : out;
}

bool vitr_archive_encode(const vitr_hierarchy *all, size_t count, vitr_bytes *bytes,
			 vitr_error *error)
{
	header head = { .format = FORMAT };
	memcpy(head.magic, MAGIC, sizeof(head.magic));
	*bytes = (vitr_bytes){ .size = sizeof(head) };
	for (const vitr_hierarchy *h = all; h < all + count; h++) {
		record r = record_of(h);
		bytes->size +=
			h->indices ? (size_t)(sizeof(r) + table_bytes(&r) + r.index_bytes) : 0;
	}
	bytes->data = vitr_alloc(bytes->size, 1, error);
	if (!bytes->data)
		return false;
	uint8_t *out = bytes->data + sizeof(head);
	for (const vitr_hierarchy *h = all; h < all + count; h++) {
		if (!h->indices)
			continue;
		record r = record_of(h);
		out = put(out, &r, 1, sizeof(r));
		out = put(out, h->groups, h->group_count, sizeof(*h->groups));
		out = put(out, h->clusters, h->cluster_count, sizeof(*h->clusters));
		out = put(out, h->members, h->cluster_count, sizeof(*h->members));
		out = put(out, h->extras, h->extra_count, sizeof(*h->extras));
		out += put_indices(out, h);
		head.record_count++;
	}
	head.checksum = XXH3_64bits(bytes->data + sizeof(head), bytes->size - sizeof(head));
	memcpy(bytes->data, &head, sizeof(head));
	return true;
}

static bool take_indices(vitr_hierarchy *h, const uint8_t *in, const uint8_t *end, uint64_t limit)
{
	uint32_t index = 0;
	for (uint32_t i = 0; i < h->index_count; i++) {
		uint32_t code = 0;
		int shift = 0;
		do {
			if (in == end || shift == 7 * MOST_BYTES_AN_INDEX)
				return false;
			code |= (*in & 0x7fU) << shift;
			shift += 7;
		} while (*in++ & 0x80);
		h->indices[i] = index += code >> 1 ^ (0U - (code & 1));
		if (index >= limit)
			return false;
	}
	return in == end;
}

static bool are_finite(const float values[3], float last)
{
	return isfinite(values[0] + values[1] + values[2] + last);
}

static bool check_vertices(const vitr_hierarchy *h, const vitr_geometry *geometry)
{
	for (uint32_t i = 0; i < geometry->index_count; i++)
		if (h->indices[i] >= geometry->vertex_count)
			return false;
	for (const vitr_extra_vertex *at = h->extras; at < h->extras + h->extra_count; at++)
		if (at->source >= geometry->vertex_count || !are_finite(at->normal, 0) ||
		    !(fabsf(at->shift[0]) + fabsf(at->shift[1]) + fabsf(at->shift[2]) < 100))
			return false;
	return true;
}

/* They tile the indices, and just those with no maker tile the geometry's own. */
static bool check_clusters(const vitr_hierarchy *h, uint32_t own_indices)
{
	uint32_t next = 0;
	for (const vitr_cluster *at = h->clusters; at < h->clusters + h->cluster_count; at++) {
		bool own = next < own_indices;
		if (at->first_index != next || at->index_count == 0 || at->index_count % 3 ||
		    at->index_count > VITR_CLUSTER_INDICES ||
		    at->index_count > (own ? own_indices : h->index_count) - next ||
		    (own ? at->maker != VITR_NO_GROUP : at->maker >= h->group_count) ||
		    !are_finite(at->sphere.centre, at->sphere.radius) ||
		    !are_finite(at->axis, at->spread))
			return false;
		next += at->index_count;
	}
	return next == h->index_count;
}

/* Each cluster is in one group, which comes before its maker. `seen` is zeroed, by cluster. */
static bool check_groups(const vitr_hierarchy *h, bool *seen)
{
	uint32_t total = 0;
	for (uint32_t i = 0; i < h->group_count; i++) {
		const vitr_cluster_group *group = &h->groups[i];
		if (!(group->error > 0 && isfinite(group->error)) || group->member_count == 0 ||
		    (i > 0 && group->error > group[-1].error) ||
		    !are_finite(group->sphere.centre, group->sphere.radius) ||
		    (uint64_t)group->first_member + group->member_count > h->cluster_count)
			return false;
		for (uint32_t k = 0; k < group->member_count; k++, total++) {
			uint32_t member = h->members[group->first_member + k];
			if (member >= h->cluster_count || seen[member])
				return false;
			uint32_t maker = h->clusters[member].maker;
			if (maker <= i || (i == 0 && maker == VITR_NO_GROUP))
				return false;
			seen[member] = true;
		}
	}
	return total == h->cluster_count;
}

static bool damaged(vitr_error *error)
{
	return vitr_fail(error, VITR_ERROR_INPUT, "is damaged");
}

static void *take(const uint8_t **in, size_t count, size_t size, vitr_error *error)
{
	*in += count * size;
	return vitr_copy(*in - count * size, count, size, error);
}

/* The file holds all that `r` promises. */
static bool take_record(vitr_hierarchy *h, const vitr_geometry *geometry, const record *r,
			const uint8_t *in, vitr_error *error)
{
	if (r->index_count < geometry->index_count || r->index_count > r->index_bytes)
		return damaged(error);
	h->solid = r->solid;
	h->group_count = r->group_count;
	h->cluster_count = r->cluster_count;
	h->extra_count = r->extra_count;
	h->index_count = r->index_count;
	h->groups = take(&in, h->group_count, sizeof(*h->groups), error);
	h->clusters = take(&in, h->cluster_count, sizeof(*h->clusters), error);
	h->members = take(&in, h->cluster_count, sizeof(*h->members), error);
	h->extras = take(&in, h->extra_count, sizeof(*h->extras), error);
	h->indices = vitr_alloc(h->index_count, sizeof(*h->indices), error);
	bool *seen = vitr_alloc(h->cluster_count, sizeof(bool), error);
	bool ok = h->groups && h->clusters && h->members && h->extras && h->indices && seen;
	if (ok && !(take_indices(h, in, in + r->index_bytes,
				 (uint64_t)geometry->vertex_count + h->extra_count) &&
		    check_vertices(h, geometry) &&
		    (!vitr_hierarchy_has_levels(h) ||
		     (check_clusters(h, geometry->index_count) && check_groups(h, seen)))))
		ok = damaged(error);
	free(seen);
	if (!ok)
		vitr_hierarchy_release(h);
	return ok;
}

bool vitr_archive_decode(vitr_hierarchy *all, const vitr_subject *subjects, size_t count,
			 vitr_bytes bytes, vitr_error *error)
{
	header head;
	if (bytes.size < sizeof(head) || memcmp(bytes.data, MAGIC, sizeof(head.magic)) != 0)
		return vitr_fail(error, VITR_ERROR_INPUT, "is not a file of levels");
	memcpy(&head, bytes.data, sizeof(head));
	if (head.format != FORMAT)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "has format %u, and this release reads format %d", head.format,
				 FORMAT);
	const uint8_t *in = bytes.data + sizeof(head), *end = bytes.data + bytes.size;
	if (XXH3_64bits(in, (size_t)(end - in)) != head.checksum)
		return damaged(error);
	for (uint32_t i = 0; i < head.record_count; i++) {
		record r;
		if ((size_t)(end - in) < sizeof(r))
			return damaged(error);
		memcpy(&r, in, sizeof(r));
		in += sizeof(r);
		uint64_t left = (uint64_t)(end - in);
		if (table_bytes(&r) > left || r.index_bytes > left - table_bytes(&r))
			return damaged(error);
		vitr_hierarchy *h = bsearch(&r.key, all, count, sizeof(*all), vitr_digest_compare);
		if (h && !h->indices && !take_record(h, subjects[h - all].geometry, &r, in, error))
			return false;
		in += (size_t)table_bytes(&r) + r.index_bytes;
	}
	return in == end || damaged(error);
}
