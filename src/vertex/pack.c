/* Filling chunks, in the order that the plan gives. */
#include "vertex/pack.h"

#include <vitrine/support.h>

#include "vertex/bake.h"

/* A piece with no more vertices than this is never split: it would draw twice once moved. */
enum { SMALL_PIECE = 4096 };

typedef struct packer {
	vitr_pack *pack;
	size_t chunk_capacity, range_capacity, palettes_capacity, palettes_size;
	const vitr_piece *pieces;
	vitr_chunk open; /* its arrays are as large as any can be, and are copied when it closes */
	uint32_t *taken; /* the piece's vertices that the range in hand adds, in order */
	/* Vertices are numbered from 1 as they are stored, so old numbers need no clearing. */
	uint32_t *serials, last_serial;
	uint16_t palette[VITR_MAX_JOINTS]; /* of the range in hand */
	uint32_t joint_count;
	vitr_oven oven;
} packer;

static bool close_chunk(packer *p, vitr_error *error)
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

static void describe_chunk(vitr_chunk *chunk, const vitr_oven *oven)
{
	const vitr_plan *plan = oven->plan;
	const vitr_piece_batch *batch = &plan->batches[oven->entry->batch];
	chunk->layout = &vitr_layouts[batch->layout];
	chunk->primitive = batch->primitive;
	chunk->group = batch->group;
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
static bool palette_is_full(const packer *p, const vitr_geometry *geometry)
{
	return geometry->joint_count > VITR_MAX_JOINTS && p->joint_count > VITR_MAX_JOINTS - 12;
}

static void take_joints(packer *p, const vitr_influence *skin)
{
	for (int k = 0; k < 4; k++) {
		if (skin->weights[k] == 0 || p->oven.slots[skin->joints[k]])
			continue;
		p->palette[p->joint_count++] = skin->joints[k];
		p->oven.slots[skin->joints[k]] = (uint16_t)p->joint_count;
	}
}

static bool close_palette(packer *p, vitr_range *range, vitr_error *error)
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
static uint32_t take_indices(packer *p, const vitr_geometry *geometry, uint32_t first)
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

static bool must_close_before(const packer *p, const vitr_entry *entry)
{
	const vitr_geometry *geometry = entry->piece->geometry;
	if (p->oven.entry && p->oven.entry->batch != entry->batch)
		return true;
	return geometry->vertex_count <= SMALL_PIECE &&
	       (p->open.vertex_count + geometry->vertex_count > VITR_CHUNK_VERTICES ||
		p->open.index_count + geometry->index_count > VITR_CHUNK_INDICES);
}

static bool add_piece(packer *p, const vitr_entry *entry, vitr_error *error)
{
	vitr_pack *pack = p->pack;
	const vitr_geometry *geometry = entry->piece->geometry;
	if (must_close_before(p, entry) && !close_chunk(p, error))
		return false;
	vitr_oven_load(&p->oven, entry);
	describe_chunk(&p->open, &p->oven);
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
		if (done < geometry->index_count && !has_room && !close_chunk(p, error))
			return false;
	}
	return true;
}

static bool fill_chunks(vitr_pack *pack, const vitr_plan *plan, const vitr_piece *pieces,
			vitr_error *error)
{
	size_t vertices = VITR_MIN(plan->index_count, VITR_CHUNK_VERTICES) + 3;
	size_t indices = VITR_MIN(plan->index_count, VITR_CHUNK_INDICES);
	unsigned joints = 0;
	bool sources = false;
	for (size_t i = 0; i < plan->entry_count; i++) {
		joints = VITR_MAX(joints, plan->entries[i].piece->geometry->joint_count);
		sources |= plan->entries[i].piece->geometry->sources != NULL;
	}
	packer p = {
		.pack = pack,
		.pieces = pieces,
		.open.streams = { vitr_alloc(vertices, VITR_VERTEX_BYTES, error),
				  vitr_alloc(vertices, sizeof(vitr_more_uvs_stream), error) },
		.open.indices = vitr_alloc(indices, sizeof(uint16_t), error),
		.taken = vitr_alloc(vertices, sizeof(uint32_t), error),
		.serials = vitr_alloc(plan->most_vertices, sizeof(uint32_t), error),
		.open.sources = sources ? vitr_alloc(vertices, sizeof(uint32_t), error) : NULL,
		.oven = { .plan = plan, .slots = vitr_alloc(joints, sizeof(uint16_t), error) },
	};
	bool ok = p.open.streams[0] && p.open.streams[1] && p.open.indices && p.taken &&
		  p.serials && p.oven.slots && (p.open.sources || !sources);
	for (size_t i = 0; ok && i < plan->entry_count; i++)
		ok = add_piece(&p, &plan->entries[i], error);
	ok = ok && close_chunk(&p, error);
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
	free(pack->palettes);
	*pack = (vitr_pack){ 0 };
}
