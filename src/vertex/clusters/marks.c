/* What the builder needs to know of each vertex. */
#include <meshoptimizer.h>

#include "vertex/clusters/builder.h"

/* Exporters leave the two sides of an edge a rounding error apart. Places snap to this grid. */
#define WELD_STEPS 0x1p20

/* Keeps the squares of a wild morph target within a float. */
#define FARTHEST_POSE 1e6

static bool sum_poses(vitr_builder *b, const vitr_subject *subject, vitr_error *error)
{
	const vitr_geometry *geometry = b->geometry;
	float(*by_source)[VITR_POSES][3] =
		vitr_alloc(geometry->source_count, sizeof(*by_source), error);
	b->poses = vitr_alloc(geometry->vertex_count, sizeof(*b->poses), error);
	bool ok = by_source && b->poses;
	for (size_t n = 0; ok && n < subject->offset_count; n++) {
		const vitr_offsets *at = &subject->offsets[n];
		/* Unlike factors, so that two opposite targets do not cancel out. */
		size_t lap = at->target / VITR_POSES;
		double factor = (lap % 2 ? -1 : 1) * (1 + (double)(lap % 3) / 2) / b->out->scale;
		for (size_t i = 0; at->quantity == VITR_MORPHED_POSITION && i < 3 * at->count;
		     i++) {
			float *sum =
				&by_source[at->vertices[i / 3]][at->target % VITR_POSES][i % 3];
			*sum = (float)fmax(fmin(*sum + factor * at->values[i], FARTHEST_POSE),
					   -FARTHEST_POSE);
		}
	}
	for (uint32_t i = 0; ok && i < geometry->vertex_count; i++)
		memcpy(b->poses[i], by_source[geometry->sources[i]], sizeof(*b->poses));
	free(by_source);
	return ok;
}

static void add_stream(struct meshopt_Stream *streams, size_t *count, const void *data, size_t size)
{
	if (data)
		streams[(*count)++] = (struct meshopt_Stream){ data, size, size };
}

static bool find_equals(vitr_builder *b, vitr_error *error)
{
	const vitr_geometry *geometry = b->geometry;
	size_t vertices = geometry->vertex_count, count = 0;
	struct meshopt_Stream streams[8];
	meshopt_generateVertexRemap(b->points, NULL, vertices, b->positions, vertices,
				    sizeof(*b->positions));
	add_stream(streams, &count, b->points, sizeof(*b->points));
	add_stream(streams, &count, b->poses, sizeof(*b->poses));
	add_stream(streams, &count, geometry->colors, sizeof(*geometry->colors));
	for (int set = 0; set < 4; set++)
		add_stream(streams, &count, b->uvs[set], sizeof(*b->uvs[set]));
	/* A normal map is drawn in its tangents' frame, so they must stay with their faces. */
	if (b->uvs[0] || b->uvs[1])
		add_stream(streams, &count, geometry->tangents, sizeof(*geometry->tangents));
	if (count == 1) {
		memcpy(b->kinds, b->points, vertices * sizeof(*b->kinds));
		return true;
	}
	uint32_t *firsts = vitr_alloc(geometry->index_count, sizeof(uint32_t), error);
	if (!firsts)
		return false;
	meshopt_generateShadowIndexBufferMulti(firsts, geometry->indices, geometry->index_count,
					       vertices, streams, count);
	for (uint32_t i = 0; i < geometry->index_count; i++)
		b->kinds[geometry->indices[i]] = firsts[i];
	free(firsts);
	return true;
}

uint64_t vitr_builder_border(const vitr_builder *b, const uint32_t *indices, uint32_t count)
{
	uint64_t sum = 0;
	for (uint32_t i = 0; i < count; i++) {
		uint32_t from = vitr_builder_point(b, indices[i]);
		uint32_t to = vitr_builder_point(b, indices[vitr_corner_after(i, 1)]);
		sum += vitr_scramble(from, to) - vitr_scramble(to, from);
	}
	return sum;
}

bool vitr_builder_copy_vertex(vitr_builder *b, uint32_t *vertex, vitr_error *error)
{
	vitr_hierarchy *out = b->out;
	if (!vitr_reserve(&out->extras, &b->extra_capacity, out->extra_count + 1,
			  sizeof(vitr_extra_vertex), error))
		return false;
	const vitr_extra_vertex *given = vitr_builder_extra(b, *vertex);
	vitr_extra_vertex *copy = &out->extras[out->extra_count];
	*copy = given ? *given : (vitr_extra_vertex){ .source = *vertex };
	if (!given && b->geometry->normals)
		memcpy(copy->normal, b->geometry->normals[*vertex], sizeof(copy->normal));
	*vertex = b->geometry->vertex_count + out->extra_count++;
	return true;
}

/* Each connected part must hold a volume: one that is inside out shows only back faces. */
static bool find_solidity(vitr_builder *b, vitr_error *error)
{
	const vitr_geometry *geometry = b->geometry;
	if (vitr_builder_border(b, geometry->indices, geometry->index_count) != 0)
		return true;
	double *volumes = vitr_alloc(geometry->part_count, sizeof(double), error);
	if (!volumes)
		return false;
	for (uint32_t first = 0; first < geometry->index_count; first += 3) {
		double corners[3][3], normal[3];
		double area = vitr_builder_triangle(b, &geometry->indices[first], corners, normal);
		volumes[geometry->topology[geometry->indices[first]].part] +=
			area * vitr_dot(normal, corners[0]);
	}
	b->out->solid = true;
	for (uint32_t part = 0; part < geometry->part_count; part++)
		b->out->solid &= volumes[part] > 0;
	free(volumes);
	return true;
}

bool vitr_builder_mark(vitr_builder *b, const vitr_subject *subject, vitr_error *error)
{
	const vitr_geometry *geometry = b->geometry;
	size_t count = geometry->vertex_count;
	b->positions = vitr_alloc(count, sizeof(*b->positions), error);
	b->points = vitr_alloc(count, sizeof(*b->points), error);
	b->kinds = vitr_alloc(count, sizeof(*b->kinds), error);
	b->owners = vitr_alloc(count, sizeof(*b->owners), error);
	b->numbers = vitr_alloc(count, sizeof(*b->numbers), error);
	if (!b->positions || !b->points || !b->kinds || !b->owners || !b->numbers ||
	    (subject->offset_count > 0 && !sum_poses(b, subject, error)))
		return false;
	/* Out of memory, meshoptimizer throws through its C API. So ask first. */
	void *room =
		vitr_alloc(3 * count + geometry->index_count + (1 << 18), sizeof(uint32_t), error);
	bool found = room != NULL;
	free(room);
	if (!found)
		return false;

	for (int set = 0; set < 4; set++)
		if (set > 1 || subject->reads_uvs[set])
			b->uvs[set] = geometry->uvs[set];
	for (size_t i = 0; i < count; i++) {
		for (int axis = 0; axis < 3; axis++) {
			double place = geometry->positions[i][axis] - b->out->origin[axis];
			long steps = lrint(place / b->out->scale * WELD_STEPS);
			b->positions[i][axis] = (float)((double)steps / WELD_STEPS);
		}
	}
	return find_equals(b, error) && find_solidity(b, error);
}
