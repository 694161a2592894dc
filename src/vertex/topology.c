/* Which vertices hang together, and which lie on an open border. Both go by position alone. */
#include <vitrine/support.h>

#include "vertex/columns.h"

static uint64_t scramble(uint32_t vertex)
{
	uint64_t bits = ((uint64_t)vertex + 1) * 0x9e3779b97f4a7c15U;
	bits = (bits ^ (bits >> 32)) * 0xd6e8feb86659fd93U;
	return bits ^ (bits >> 32);
}

/*
 * Inside a surface, every edge that leaves a vertex comes back in another triangle, so the hashes
 * of the far ends cancel. A line is open where an odd number of segments end.
 */
static void balance_edges(uint64_t *balances, const vitr_geometry *geometry, const uint32_t *places)
{
	for (uint32_t i = 0; i < geometry->index_count; i++) {
		if (geometry->primitive == VITR_LINES)
			balances[places[i]] ^= 1;
		else
			balances[places[i]] += scramble(places[vitr_corner_after(i, 1)]) -
					       scramble(places[vitr_corner_after(i, 2)]);
	}
}

/* A part's root is its lowest vertex. */
static void join_parts(uint32_t *parents, const vitr_geometry *geometry, const uint32_t *places)
{
	uint32_t corners = vitr_corner_count(geometry->primitive);
	for (uint32_t i = 0; i < geometry->index_count; i++)
		parents[geometry->indices[i]] = places[i];
	for (uint32_t first = 0; first < geometry->index_count; first += corners) {
		for (uint32_t k = 1; k < corners; k++) {
			uint32_t a = vitr_set_root(parents, places[first]);
			uint32_t b = vitr_set_root(parents, places[first + k]);
			parents[VITR_MAX(a, b)] = VITR_MIN(a, b);
		}
	}
}

static void label(vitr_geometry *geometry, const uint32_t *places, uint32_t *parents,
		  const uint64_t *balances)
{
	vitr_topology *topology = geometry->topology;
	for (uint32_t vertex = 0; vertex < geometry->vertex_count; vertex++) {
		uint32_t root = vitr_set_root(parents, vertex);
		uint32_t part = root == vertex ? geometry->part_count++ : topology[root].part;
		topology[vertex].part = part & INT32_MAX;
	}
	for (uint32_t i = 0; i < geometry->index_count; i++)
		topology[geometry->indices[i]].on_border = balances[places[i]] != 0;
}

bool vitr_topology_find(vitr_geometry *geometry, vitr_error *error)
{
	if (geometry->primitive == VITR_POINTS) {
		geometry->part_count = 1;
		geometry->topology =
			vitr_alloc(geometry->vertex_count, sizeof(vitr_topology), error);
		return geometry->topology != NULL;
	}
	uint32_t *places = vitr_columns_match(geometry, 1U << VITR_COLUMN_POSITION, error);
	uint32_t *parents = vitr_alloc(geometry->vertex_count, sizeof(*parents), error);
	uint64_t *balances = vitr_alloc(geometry->vertex_count, sizeof(*balances), error);
	geometry->topology = vitr_alloc(geometry->vertex_count, sizeof(vitr_topology), error);
	bool ok = places && parents && balances && geometry->topology;
	if (ok) {
		balance_edges(balances, geometry, places);
		join_parts(parents, geometry, places);
		label(geometry, places, parents, balances);
	}
	free(places);
	free(parents);
	free(balances);
	return ok;
}
