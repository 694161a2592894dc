/* For the vertex tests: meshes to pack, and the shaders' decoders, in floats on the CPU. */
#ifndef TESTS_VERTEX_UNPACK_H
#define TESTS_VERTEX_UNPACK_H

#include "vertex/pack.h"

typedef struct test_vertex {
	double position[3]; /* with the anchor */
	float normal[3], tangent[4], uv[2][2], color[4], weights[4];
	uint16_t joints[4];
} test_vertex;

test_vertex unpack_vertex(const vitr_chunk *chunk, size_t index);
test_vertex unpack_corner(const vitr_pack *pack, const vitr_range *range, size_t corner);

bool is_wide(const vitr_pack *pack);
double degrees_between(const float a[3], const float b[3]);

/* A unit normal, a unit tangent at right angles to it, and a handedness. */
void random_frame(test_vertex *vertex, uint64_t *seed);

/* Positions, and the arrays that `contents` names. */
vitr_mesh_desc describe(const test_vertex *vertices, size_t count, unsigned contents);

/* These fail the test if they fail. Pieces read both UV sets, at 1024 texels. */
vitr_geometry *geometry_of(vitr_mesh_desc desc);
vitr_piece piece_at(const vitr_geometry *geometry, double x, double y, double z);
vitr_pack pack_of(const vitr_piece *pieces, size_t count, vitr_neighbours neighbours);
vitr_pack pack_mesh(vitr_mesh_desc desc, vitr_geometry_needs needs, vitr_neighbours neighbours);

/* 36 corners, of a box between the origin and `size`. */
void make_box(test_vertex corners[36], double x, double y, double z);
vitr_geometry *box_geometry(double x, double y, double z);

/* side * side * 6 corners of a unit square that faces +z, with u along x and v down y. */
test_vertex *make_sheet(size_t side);

#endif
