/* Normals for meshes that have none: smooth across gentle edges, and sharp at the rest. */
#include <math.h>
#include <meshoptimizer.h>

#include "asset/import/convert.h"
#include "base/matrix.h"
#include "vertex/columns.h"

/* Of 40 degrees: a cylinder of ten sides is round, and a 45 degree chamfer is sharp. */
static const double least_smooth_cosine = 0.766;

typedef struct smoother {
	const struct aiMesh *mesh;
	const uint32_t *corners;
	size_t count;
	uint32_t *points;	  /* for each vertex; those at one place have the same */
	uint32_t *groups;	  /* a forest over the corners */
	struct aiVector3D *faces; /* unit normals, or zero */
} smoother;

static uint32_t point_of(const smoother *s, uint32_t corner)
{
	return s->points[s->corners[corner]];
}

static uint32_t point_before(const smoother *s, uint32_t corner)
{
	return point_of(s, vitr_corner_after(corner, 2));
}

/* Writes the normal, as long as twice the triangle's area, and returns the corner's angle. */
static double measure_corner(const smoother *s, uint32_t corner, double normal[3])
{
	const struct aiVector3D *vertices = s->mesh->mVertices, *at = &vertices[s->corners[corner]];
	double edges[2][3];
	for (int i = 0; i < 2; i++) {
		corner = vitr_corner_after(corner, 1);
		const struct aiVector3D *to = &vertices[s->corners[corner]];
		edges[i][0] = (double)to->x - at->x;
		edges[i][1] = (double)to->y - at->y;
		edges[i][2] = (double)to->z - at->z;
	}
	vitr_cross(normal, edges[0], edges[1]);
	return atan2(sqrt(vitr_dot(normal, normal)), vitr_dot(edges[0], edges[1]));
}

static struct aiVector3D unit_of(const double v[3])
{
	double length = sqrt(vitr_dot(v, v));
	if (!(length > 0) || isinf(length))
		return (struct aiVector3D){ 0 };
	return (struct aiVector3D){ (float)(v[0] / length), (float)(v[1] / length),
				    (float)(v[2] / length) };
}

static void weld_points(smoother *s)
{
	size_t count = s->mesh->mNumVertices;
	struct aiVector3D *vertices = s->mesh->mVertices;
	/* Adding zero turns -0 into 0, which the comparison of bytes needs. */
	for (struct aiVector3D *v = vertices; v < vertices + count; v++)
		*v = (struct aiVector3D){ v->x + 0.0F, v->y + 0.0F, v->z + 0.0F };
	s->points = allocate(count, sizeof(uint32_t));
	meshopt_generateVertexRemap(s->points, NULL, count, vertices, count, sizeof(*vertices));
}

/* Around each point, joins the corners whose triangles share a gentle edge. */
static void join_corners(smoother *s)
{
	/* Lists of the corners at each point; the numbers are one more than the corner. */
	uint32_t *firsts = allocate(s->mesh->mNumVertices, sizeof(uint32_t));
	uint32_t *nexts = allocate(s->count, sizeof(uint32_t));
	uint32_t *coming_from = allocate(s->mesh->mNumVertices, sizeof(uint32_t));
	for (uint32_t corner = 0; corner < s->count; corner++) {
		s->groups[corner] = corner;
		nexts[corner] = firsts[point_of(s, corner)];
		firsts[point_of(s, corner)] = corner + 1;
	}
	for (uint32_t point = 0; point < s->mesh->mNumVertices; point++) {
		for (uint32_t at = firsts[point]; at; at = nexts[at - 1])
			coming_from[point_before(s, at - 1)] = at - 1;
		for (uint32_t at = firsts[point]; at; at = nexts[at - 1]) {
			uint32_t far = point_of(s, vitr_corner_after(at - 1, 1)),
				 other = coming_from[far];
			const struct aiVector3D *a = &s->faces[(at - 1) / 3];
			const struct aiVector3D *b = &s->faces[other / 3];
			if (point_of(s, other) == point && point_before(s, other) == far &&
			    a->x * b->x + a->y * b->y + a->z * b->z > least_smooth_cosine)
				s->groups[vitr_set_root(s->groups, at - 1)] =
					vitr_set_root(s->groups, other);
		}
	}
	free(firsts);
	free(nexts);
	free(coming_from);
}

void smooth_normals(const struct aiMesh *mesh, const uint32_t *corners, size_t count,
		    uint32_t *groups, struct aiVector3D **normals)
{
	smoother s = { mesh, corners, count, .groups = allocate(count, sizeof(uint32_t)),
		       .faces = allocate(count / 3, sizeof(struct aiVector3D)) };
	double normal[3];
	weld_points(&s);
	for (uint32_t corner = 0; corner < count; corner += 3) {
		measure_corner(&s, corner, normal);
		s.faces[corner / 3] = unit_of(normal);
	}
	join_corners(&s);
	free(s.points);
	free(s.faces);

	uint32_t group_count = 0;
	for (uint32_t corner = 0; corner < count; corner++)
		if (s.groups[corner] == corner)
			groups[corner] = group_count++;
	/* Weighted by area, so that a large flat face stays flat beside a fillet. */
	double(*sums)[3] = allocate(group_count, sizeof(*sums));
	for (uint32_t corner = 0; corner < count; corner++) {
		groups[corner] = groups[vitr_set_root(s.groups, corner)];
		double angle = measure_corner(&s, corner, normal);
		for (int axis = 0; axis < 3; axis++)
			sums[groups[corner]][axis] += angle * normal[axis];
	}
	*normals = allocate(group_count, sizeof(**normals));
	for (size_t i = 0; i < group_count; i++)
		(*normals)[i] = unit_of(sums[i]);
	free(sums);
	free(s.groups);
}

static uint64_t mix(uint64_t bits)
{
	bits = (bits ^ bits >> 31) * UINT64_C(0x9e3779b97f4a7c15);
	return bits ^ bits >> 29;
}

static uint64_t hash_of(const struct aiVector3D *v)
{
	uint32_t bits[3];
	memcpy(bits, (float[]){ v->x + 0.0F, v->y + 0.0F, v->z + 0.0F }, sizeof(bits));
	return mix(mix(mix(bits[0]) + bits[1]) + bits[2]);
}

/* In a closed surface each edge is run once in each direction, so their hashes cancel. */
bool is_closed(const struct aiMesh *mesh, const uint32_t *corners, size_t count)
{
	uint64_t balance = 0;
	double volume = 0;
	for (size_t first = 0; first < count; first += 3) {
		uint64_t hashes[3];
		double places[3][3], cross[3];
		for (size_t i = 0; i < 3; i++) {
			const struct aiVector3D *v = &mesh->mVertices[corners[first + i]];
			hashes[i] = hash_of(v);
			memcpy(places[i], (double[]){ v->x, v->y, v->z }, sizeof(places[i]));
		}
		for (size_t i = 0; i < 3; i++) {
			uint64_t from = hashes[i], to = hashes[(i + 1) % 3];
			balance += mix(mix(from) + to) - mix(mix(to) + from);
		}
		vitr_cross(cross, places[1], places[2]);
		volume += vitr_dot(places[0], cross);
	}
	return balance == 0 && volume > 0;
}
