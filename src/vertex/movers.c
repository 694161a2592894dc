/* Making a morph: from the file's vertices to the stored ones that copy them. */
#include "vertex/movers.h"

#include <vitrine/support.h>

#include "vertex/columns.h"
#include "vertex/stored.h"
#include "vertex/vector.h"

/* Each source's copies in the chunk, as a list. Entries are vertices plus one. */
typedef struct copies {
	uint16_t *first, *next;
	uint16_t *places; /* likewise, by vertex: its place among the movers */
} copies;

void *vitr_morphed_field(const vitr_chunk *chunk, vitr_morphed quantity, size_t vertex)
{
	const vitr_format *format = chunk->layout->streams[1];
	size_t offset = quantity == VITR_MORPHED_UV    ? offsetof(vitr_float_uvs_stream, uv)
			: quantity == VITR_MORPHED_UV2 ? offsetof(vitr_float_uvs_stream, uv2)
			: format->stride >= sizeof(vitr_float_uvs_stream)
				? offsetof(vitr_float_uvs_stream, root_color)
				: offsetof(vitr_paint_stream, root_color);
	return (uint8_t *)chunk->streams[1] + vertex * format->stride + offset;
}

static bool is_stored(const vitr_chunk *chunk, vitr_morphed quantity)
{
	static const unsigned contents[VITR_MORPHED_COUNT] = {
		[VITR_MORPHED_NORMAL] = VITR_HAS_NORMAL, [VITR_MORPHED_TANGENT] = VITR_HAS_TANGENT,
		[VITR_MORPHED_UV] = VITR_HAS_UV,	 [VITR_MORPHED_UV2] = VITR_HAS_UV2,
		[VITR_MORPHED_COLOR] = VITR_HAS_COLOR,
	};
	return (chunk->contents & contents[quantity]) == contents[quantity];
}

/* With no `to`, only counts, and marks the vertices as movers. */
static size_t translate(const vitr_offsets *from, const copies *all, vitr_offsets *to)
{
	size_t count = 0, width = vitr_morphed_width(from->quantity);
	for (size_t i = 0; i < from->count; i++) {
		for (unsigned at = all->first[from->vertices[i]]; at; at = all->next[at - 1]) {
			if (to) {
				to->vertices[count] = all->places[at - 1] - 1U;
				memcpy(&to->values[count * width], &from->values[i * width],
				       width * sizeof(float));
			} else {
				all->places[at - 1] = 1;
			}
			count++;
		}
	}
	return count;
}

static void list_movers(vitr_morph *morph, const vitr_chunk *chunk, uint16_t *places)
{
	morph->still = VITR_NO_BOUNDS;
	for (uint32_t vertex = 0; vertex < chunk->vertex_count; vertex++) {
		double point[3];
		vitr_stored_position(point, chunk, vertex);
		if (places[vertex] || morph->flat) {
			morph->movers[morph->mover_count++] = (uint16_t)vertex;
			places[vertex] = (uint16_t)morph->mover_count;
		} else {
			vitr_bounds_add_point(&morph->still, point);
		}
	}
}

static bool take_offsets(vitr_morph *morph, const vitr_chunk *chunk, const copies *all,
			 const vitr_offsets *given, vitr_error *error)
{
	for (size_t i = 0; i < morph->offset_count; i++) {
		vitr_offsets *own = &morph->offsets[i];
		*own = (vitr_offsets){ given[i].target, .quantity = given[i].quantity };
		if (is_stored(chunk, own->quantity))
			own->count = translate(&given[i], all, NULL);
	}
	list_movers(morph, chunk, all->places);
	for (size_t i = 0; i < morph->offset_count; i++) {
		vitr_offsets *own = &morph->offsets[i];
		if (own->count == 0)
			continue;
		own->vertices = vitr_alloc(own->count, sizeof(uint32_t), error);
		own->values = vitr_alloc(own->count,
					 vitr_morphed_width(own->quantity) * sizeof(float), error);
		if (!own->vertices || !own->values)
			return false;
		translate(&given[i], all, own);
	}
	return true;
}

static void read_direction(float out[3], int u, int v)
{
	double direction[3];
	vitr_unfold(direction, u, v);
	vitr_normalize(direction);
	vitr_to_floats(out, direction);
}

static void read_mover(vitr_morph *morph, const vitr_chunk *chunk, size_t i)
{
	size_t vertex = morph->movers[i];
	const vitr_wide_vertex *wide = (const vitr_wide_vertex *)chunk->streams[0] + vertex;
	const int16_t *e = wide->octahedral;
	memcpy(&morph->rest[VITR_MORPHED_POSITION][3 * i], wide->position, sizeof(wide->position));
	read_direction(&morph->rest[VITR_MORPHED_NORMAL][3 * i], e[0], e[1]);
	read_direction(&morph->rest[VITR_MORPHED_TANGENT][3 * i], e[2], abs(e[3]) * 2 - 32768);
	morph->handedness[i] = e[3] < 0 ? -1 : 1;
	for (vitr_morphed set = VITR_MORPHED_UV; set <= VITR_MORPHED_UV2; set++)
		if (morph->rest[set])
			memcpy(&morph->rest[set][2 * i], vitr_morphed_field(chunk, set, vertex),
			       2 * sizeof(float));
	for (size_t k = 0; morph->rest[VITR_MORPHED_COLOR] && k < 4; k++) {
		const uint8_t *roots = vitr_morphed_field(chunk, VITR_MORPHED_COLOR, vertex);
		float root = (float)roots[k] / UINT8_MAX;
		morph->rest[VITR_MORPHED_COLOR][4 * i + k] = k < 3 ? root * root : root;
	}
}

static bool read_rest(vitr_morph *morph, const vitr_chunk *chunk, vitr_error *error)
{
	bool wanted[VITR_MORPHED_COUNT] = { true, true, true };
	for (size_t i = 0; i < morph->offset_count; i++)
		wanted[morph->offsets[i].quantity] |= morph->offsets[i].count > 0;
	for (vitr_morphed quantity = 0; quantity < VITR_MORPHED_COUNT; quantity++) {
		size_t size = vitr_morphed_width(quantity) * sizeof(float);
		if (!wanted[quantity])
			continue;
		morph->rest[quantity] = vitr_alloc(morph->mover_count, size, error);
		morph->now[quantity] = vitr_alloc(morph->mover_count, size, error);
		if (!morph->rest[quantity] || !morph->now[quantity])
			return false;
	}
	morph->handedness = vitr_alloc(morph->mover_count, 1, error);
	for (size_t i = 0; morph->handedness && i < morph->mover_count; i++)
		read_mover(morph, chunk, i);
	return morph->handedness != NULL;
}

vitr_morph *vitr_morph_create(const vitr_chunk *chunk, const vitr_geometry *geometry,
			      const vitr_offsets *offsets, size_t count, vitr_error *error)
{
	vitr_morph *morph = vitr_alloc(1, sizeof(*morph), error);
	if (!morph)
		return NULL;
	morph->flat = geometry->flat;
	morph->movers = vitr_alloc(chunk->vertex_count, sizeof(uint16_t), error);
	morph->offsets = vitr_alloc(count, sizeof(vitr_offsets), error);
	morph->offset_count = morph->offsets ? count : 0;
	copies all = { vitr_alloc(geometry->source_count, sizeof(uint16_t), error),
		       vitr_alloc(chunk->vertex_count, sizeof(uint16_t), error),
		       vitr_alloc(chunk->vertex_count, sizeof(uint16_t), error) };
	bool ok = morph->movers && morph->offsets && all.first && all.next && all.places;
	for (uint32_t vertex = 0; ok && vertex < chunk->vertex_count; vertex++) {
		all.next[vertex] = all.first[chunk->sources[vertex]];
		all.first[chunk->sources[vertex]] = (uint16_t)(vertex + 1);
	}
	ok = ok && take_offsets(morph, chunk, &all, offsets, error) &&
	     read_rest(morph, chunk, error);
	free(all.first);
	free(all.next);
	free(all.places);
	if (!ok)
		vitr_morph_destroy(morph);
	return ok ? morph : NULL;
}

void vitr_morph_destroy(vitr_morph *morph)
{
	if (!morph)
		return;
	for (size_t i = 0; i < morph->offset_count; i++) {
		free(morph->offsets[i].vertices);
		free(morph->offsets[i].values);
	}
	for (int quantity = 0; quantity < VITR_MORPHED_COUNT; quantity++) {
		free(morph->rest[quantity]);
		free(morph->now[quantity]);
	}
	free(morph->offsets);
	free(morph->movers);
	free(morph->handedness);
	free(morph);
}
