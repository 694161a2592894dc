#include "scene/particle_surface.h"

#include "scene/rig.h"

static void visit_part(const vitr_node *node, const vitr_node_part *part, size_t first_vertex,
		       vitr_emitting_face_fn *visit, void *user)
{
	const vitr_range *range = part->span->range;
	const uint16_t *indices = part->span->batch->decoding->indices + range->first_index;
	const vitr_matrix *placement = vitr_node_part_matrix(node, part);
	bool mirrored = vitr_matrix_determinant(placement) < 0;
	vitr_emitting_face facet = { .part = part };
	for (size_t first = 0; first < range->index_count; first += 3) {
		for (size_t k = 0; k < 3; k++) {
			size_t vertex = indices[first + (mirrored ? 2 - k : k)];
			facet.vertices[k] = (uint32_t)(first_vertex + vertex - range->first_vertex);
			vitr_part_vertex(facet.points[k], node, part, vertex);
			vitr_matrix_point(facet.points[k], placement, facet.points[k]);
		}
		visit(user, &facet);
	}
}

vitr_surface_size vitr_facets_visit(const vitr_node *top, vitr_emitting_face_fn *visit, void *user)
{
	vitr_surface_size size = { .bounds = VITR_NO_BOUNDS };
	for (const vitr_node *node = top; node; node = vitr_node_walk(node, top)) {
		for (size_t i = 0; i < node->part_count; i++) {
			const vitr_node_part *part = &node->parts[i];
			if (!part->span->range || part->span->batch->primitive != VITR_TRIANGLES)
				continue;
			if (visit)
				visit_part(node, part, size.vertices, visit, user);
			vitr_bounds box = vitr_node_part_bounds(node, part);
			vitr_bounds_add(&size.bounds, &box);
			size.vertices += part->span->range->vertex_count;
			size.facets += part->span->range->index_count / 3;
		}
	}
	return size;
}
