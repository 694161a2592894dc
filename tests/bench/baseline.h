/* The 48-byte float vertex that packed meshes are measured against, and a mesh to measure. */
#ifndef TESTS_BENCH_BASELINE_H
#define TESTS_BENCH_BASELINE_H

#include <vitrine/vitrine.h>

/* clang-format off */
#define FLOAT_VERTEX(X, T) \
	X(T, position, float, 3, false) \
	X(T, normal,   float, 3, false) \
	X(T, tangent,  float, 4, false) \
	X(T, uv,       float, 2, false)
/* clang-format on */
VITR_DEFINE_FORMAT(float_vertex, FLOAT_VERTEX, 48);

/* The owner frees both arrays. */
typedef struct float_mesh {
	float_vertex *vertices;
	uint32_t *indices;
	size_t vertex_count, index_count;
} float_mesh;

/* One mesh both ways, each alone in a scene, with the same camera and a clear background. */
typedef enum path { PACKED, FLOATS, PATHS } path;
typedef struct comparison {
	vitr_scene *scenes[PATHS];
	size_t vertex_bytes[PATHS];
} comparison;

/* Ends the program with the error's message unless `ok`. */
void require(bool ok, const vitr_error *error);

/* A tube tied in a trefoil knot, ordered for the vertex cache as the packer would. */
float_mesh knot_mesh(unsigned rings, unsigned sides);
void float_mesh_release(float_mesh *mesh);

/* Describes the mesh's own arrays. */
vitr_mesh_desc float_mesh_desc(const float_mesh *mesh);

/* Polished copper with a normal map of dimples. */
vitr_material *hammered_copper(vitr_renderer *renderer);

comparison comparison_make(vitr_renderer *renderer, const float_mesh *mesh, vitr_material *material,
			   double turn_degrees);
void comparison_release(comparison *pair);

#endif
