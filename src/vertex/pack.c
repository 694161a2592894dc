/* Filling chunks, in the order that the plan gives. */
#include "vertex/pack.h"

#include <vitrine/support.h>

#include "vertex/clusters/hierarchy.h"
#include "vertex/packer.h"

/* A piece with no more vertices than this is never split: it would draw twice once moved. */
enum { SMALL_PIECE = 4096 };

bool vitr_packer_close_chunk(vitr_packer *p, vitr_error *error)
{
	vitr_pack *pack = p->pack;
	if (p->open.index_count == 0)
		return true;
	if (!vitr_reserve(&pack->chunks, &p->chunk_capacity, pack->chunk_count + 1,
			  sizeof(vitr_chunk), error))
		return false;
	vitr_chunk *chunk = &pack->chunks[pack->chunk_count++];
	*chunk = p->open;
	chunk->indices = vitr_copy(p->open.indices, chunk->index_count, sizeof(uint16_t), error);
	if (p->open.sources)
		chunk->sources =
			vitr_copy(p->open.sources, chunk->vertex_count, sizeof(uint32_t), error);
	bool ok = chunk->indices && (chunk->sources || !p->open.sources);
	for (int s = 0; s < VITR_STREAMS; s++) {
		const vitr_format *format = chunk->layout->streams[s];
		chunk->streams[s] = NULL;
		if (format)
			chunk->streams[s] = vitr_copy(p->open.streams[s], chunk->vertex_count,
						      format->stride, error);
		ok = ok && (!format || chunk->streams[s]);
	}
	p->open.vertex_count = p->open.index_count = p->open.contents = 0;
	return ok;
}

void vitr_packer_load(vitr_packer *p, const vitr_plan_entry *entry)
{
	vitr_chunk *chunk = &p->open;
	const vitr_oven *oven = &p->oven;
	vitr_oven_load(&p->oven, entry);
	const vitr_plan *plan = oven->plan;
	const vitr_piece_batch *batch = &plan->batches[oven->entry->batch];
	chunk->layout = &vitr_layouts[batch->layout];
	chunk->primitive = batch->primitive;
	chunk->group = batch->group;
	chunk->kind = entry->batch;
	for (int axis = 0; axis < 3; axis++) {
		chunk->grid[axis] = plan->wide ? 0 : (float)(plan->origin[axis] * plan->step);
		chunk->anchor[axis] = plan->anchor[axis];
	}
	chunk->grid[3] = plan->wide ? 1 : (float)plan->step;
	for (int set = 0; set < 2; set++) {
		for (int axis = 0; axis < 2; axis++) {
			vitr_scale grid = oven->scales.uv[set][axis];
			chunk->uv_grid[set][axis] = 1 / grid.scale;
			chunk->uv_grid[set][2 + axis] = (float)grid.origin / grid.scale;
		}
	}
}

/* Whether one more triangle, with twelve joints of its own, might not fit. */
static bool palette_is_full(const vitr_packer *p, const vitr_geometry *geometry)
{
	return geometry->joint_count > VITR_MAX_JOINTS && p->joint_count > VITR_MAX_JOINTS - 12;
}

static void take_joints(vitr_packer *p, const vitr_influence *skin)
{
	for (int k = 0; k < 4; k++) {
		if (skin->weights[k] == 0 || p->oven.slots[skin->joints[k]])
			continue;
		p->palette[p->joint_count++] = skin->joints[k];
		p->oven.slots[skin->joints[k]] = (uint16_t)p->joint_count;
	}
}

static bool close_palette(vitr_packer *p, vitr_range *range, vitr_error *error)
{
	range->first_joint = (uint32_t)p->palettes_size;
	range->joint_count = p->joint_count;
	if (!vitr_reserve(&p->pack->palettes, &p->palettes_capacity,
			  p->palettes_size + p->joint_count, sizeof(uint16_t), error))
		return false;
	for (uint32_t i = 0; i < p->joint_count; i++) {
		p->pack->palettes[p->palettes_size++] = p->palette[i];
		p->oven.slots[p->palette[i]] = 0;
	}
	p->joint_count = 0;
	return true;
}

/* Appends the piece's indices from `first` on, while they fit. Returns the vertices they add. */
static uint32_t take_indices(vitr_packer *p, const vitr_geometry *geometry, uint32_t first)
{
	vitr_chunk *chunk = &p->open;
	uint32_t corners = vitr_corner_count(geometry->primitive), base = p->last_serial;
	uint32_t room = VITR_CHUNK_VERTICES - chunk->vertex_count, added = 0;
	uint32_t end =
		VITR_MIN(geometry->index_count, first + VITR_CHUNK_INDICES - chunk->index_count);
	bool reverse = p->oven.mirrored && corners == 3;
	for (; first + corners <= end; first += corners) {
		const uint32_t *vertices = &geometry->indices[first];
		uint32_t fresh = 0;
		for (uint32_t k = 0; k < corners; k++)
			fresh += p->serials[vertices[k]] <= base;
		if (added + fresh > room || palette_is_full(p, geometry))
			break;
		for (uint32_t k = 0; k < corners; k++) {
			uint32_t vertex = vertices[reverse ? 2 - k : k];
			if (p->serials[vertex] <= base) {
				p->taken[added++] = vertex;
				p->serials[vertex] = base + added;
				if (geometry->palettes)
					take_joints(p, &geometry->skins[vertex]);
			}
			chunk->indices[chunk->index_count++] =
				(uint16_t)(chunk->vertex_count + p->serials[vertex] - base - 1);
		}
	}
	p->last_serial += added;
	return added;
}

static bool must_close_before(const vitr_packer *p, const vitr_plan_entry *entry)
{
	const vitr_geometry *geometry = entry->piece->geometry;
	if (p->oven.entry && p->oven.entry->batch != entry->batch)
		return true;
	return geometry->vertex_count <= SMALL_PIECE &&
	       (p->open.vertex_count + geometry->vertex_count > VITR_CHUNK_VERTICES ||
		p->open.index_count + geometry->index_count > VITR_CHUNK_INDICES);
}

static bool add_piece(vitr_packer *p, const vitr_plan_entry *entry, vitr_error *error)
{
	vitr_pack *pack = p->pack;
	const vitr_geometry *geometry = entry->piece->geometry;
	if (must_close_before(p, entry) && !vitr_packer_close_chunk(p, error))
		return false;
	vitr_packer_load(p, entry);
	pack->joint_count = VITR_MAX(pack->joint_count, geometry->joint_count);

	for (uint32_t done = 0; done < geometry->index_count;) {
		if (!vitr_reserve(&pack->ranges, &p->range_capacity, pack->range_count + 1,
				  sizeof(vitr_range), error))
			return false;
		vitr_range range = { .piece = (size_t)(entry->piece - p->pieces),
				     .chunk = pack->chunk_count,
				     .first_index = p->open.index_count };
		uint32_t added = take_indices(p, geometry, done);
		bool has_room = palette_is_full(p, geometry); /* it stopped for that alone */
		if (added > 0) {
			range.index_count = p->open.index_count - range.first_index;
			vitr_oven_bake(&p->oven, &p->open, &range, p->taken, added);
			p->open.contents |= entry->contents;
			if (!close_palette(p, &range, error))
				return false;
			pack->ranges[pack->range_count++] = range;
			done += range.index_count;
		}
		if (done < geometry->index_count && !has_room && !vitr_packer_close_chunk(p, error))
			return false;
	}
	return true;
}

/* Adds the entries from `first` on that go in together. Returns how many, or zero on failure. */
static size_t add_next(vitr_packer *p, const vitr_plan *plan, size_t first, vitr_error *error)
{
	const vitr_plan_entry *entry = &plan->entries[first];
	if (!plan->batches[entry->batch].has_levels)
		return add_piece(p, entry, error);
	size_t count = 1;
	while (first + count < plan->entry_count && entry[count].batch == entry->batch)
		count++;
	return vitr_packer_add_clusters(p, entry, count, error) ? count : 0;
}

static bool fill_chunks(vitr_pack *pack, const vitr_plan *plan, const vitr_piece *pieces,
			vitr_error *error)
{
	size_t all_indices = plan->index_count, most_vertices = plan->most_vertices, slots = 0;
	unsigned joints = 0;
	bool sources = false;
	for (size_t i = 0; i < plan->entry_count; i++) {
		const vitr_geometry *geometry = plan->entries[i].piece->geometry;
		const vitr_hierarchy *levels = geometry->hierarchy;
		joints = VITR_MAX(joints, geometry->joint_count);
		sources |= geometry->sources != NULL;
		if (!levels)
			continue;
		all_indices += levels->index_count - geometry->index_count;
		most_vertices =
			VITR_MAX(most_vertices, geometry->vertex_count + levels->extra_count);
		slots += levels->cluster_count;
	}
	size_t vertices = VITR_MIN(all_indices, VITR_CHUNK_VERTICES) + 3;
	size_t indices = VITR_MIN(all_indices, VITR_CHUNK_INDICES);
	if (slots > 0 && !(pack->slots = vitr_alloc(slots, sizeof(vitr_slot), error)))
		return false;
	vitr_packer p = {
		.pack = pack,
		.pieces = pieces,
		.open.streams = { vitr_alloc(vertices, VITR_VERTEX_BYTES, error),
				  vitr_alloc(vertices, sizeof(vitr_more_uvs_stream), error) },
		.open.indices = vitr_alloc(indices, sizeof(uint16_t), error),
		.taken = vitr_alloc(vertices, sizeof(uint32_t), error),
		.serials = vitr_alloc(most_vertices, sizeof(uint32_t), error),
		.open.sources = sources ? vitr_alloc(vertices, sizeof(uint32_t), error) : NULL,
		.oven = { .plan = plan, .slots = vitr_alloc(joints, sizeof(uint16_t), error) },
	};
	bool ok = p.open.streams[0] && p.open.streams[1] && p.open.indices && p.taken &&
		  p.serials && p.oven.slots && (p.open.sources || !sources);
	for (size_t i = 0, added; ok && i < plan->entry_count; i += added) {
		added = add_next(&p, plan, i, error);
		ok = added > 0;
	}
	ok = ok && vitr_packer_close_chunk(&p, error);
	pack->max_position_error = sqrt(p.oven.position_error);
	pack->max_normal_error_degrees = asin(sqrt(p.oven.normal_error)) * 180 / M_PI;
	free(p.open.streams[0]);
	free(p.open.streams[1]);
	free(p.open.indices);
	free(p.open.sources);
	free(p.oven.slots);
	free(p.taken);
	free(p.serials);
	return ok;
}

bool vitr_pack_create(vitr_pack *pack, const vitr_piece *pieces, size_t count,
		      vitr_neighbours neighbours, vitr_error *error)
{
	*pack = (vitr_pack){ 0 };
	vitr_plan plan = { .neighbours = neighbours };
	bool ok = vitr_plan_grid(&plan, pieces, count, error) &&
		  vitr_plan_check_shapes(&plan, error) && vitr_plan_check_layers(&plan, error) &&
		  vitr_plan_batches(&plan, error) && fill_chunks(pack, &plan, pieces, error);
	free(plan.entries);
	free(plan.batches);
	if (!ok)
		vitr_pack_release(pack);
	return ok;
}

void vitr_pack_release(vitr_pack *pack)
{
	for (size_t i = 0; i < pack->chunk_count; i++) {
		for (int s = 0; s < VITR_STREAMS; s++)
			free(pack->chunks[i].streams[s]);
		free(pack->chunks[i].indices);
		free(pack->chunks[i].sources);
	}
	free(pack->chunks);
	free(pack->ranges);
	free(pack->slots);
	free(pack->palettes);
	*pack = (vitr_pack){ 0 };
}
