/* Gathers triangles into batches for a job's sink. */
#ifndef VITR_CANVAS_PATH_MESH_H
#define VITR_CANVAS_PATH_MESH_H

#include "canvas/path/plane.h"

/* A ramp's byte counts fifteenths of the way from empty to full, and so goes 17 times as far. */
enum { VITR_RAMP_FULL = 15, VITR_RAMP_RANGE = 17 };

typedef struct vitr_path_mesh {
	vitr_path_vertex vertices[VITR_PATH_BATCH_VERTICES];
	uint16_t indices[VITR_PATH_BATCH_INDICES + 2]; /* six are written as eight */
	size_t vertex_count, index_count;
	size_t batch; /* counts the batches, so that an index can be known to be stale */
	float opacity;
	const vitr_path_job *job;
	vitr_error *error;
	bool failed; /* from then on, batches are thrown away */
} vitr_path_mesh;

/* Up to four vertices across a strip, from its rising side. One may fill several places. */
typedef struct vitr_rung {
	uint16_t at[4];
} vitr_rung;

static inline bool vitr_rung_is_pair(vitr_rung rung)
{
	return rung.at[0] == rung.at[1] && rung.at[2] == rung.at[3];
}

void vitr_path_mesh_flush(vitr_path_mesh *mesh);

static inline bool vitr_path_mesh_can_hold(size_t vertices, size_t triangles)
{
	return vertices <= VITR_PATH_BATCH_VERTICES && 3 * triangles <= VITR_PATH_BATCH_INDICES;
}

static inline void vitr_path_mesh_reserve(vitr_path_mesh *mesh, size_t vertices, size_t triangles)
{
	if (mesh->vertex_count + vertices > VITR_PATH_BATCH_VERTICES ||
	    mesh->index_count + 3 * triangles > VITR_PATH_BATCH_INDICES)
		vitr_path_mesh_flush(mesh);
}

static inline uint8_t vitr_ramp_byte(float ramps)
{
	return (uint8_t)vitr_held(ramps * VITR_RAMP_FULL + 0.5F, 0, UINT8_MAX);
}

static inline uint8_t vitr_path_mesh_weight(const vitr_path_mesh *mesh, float coverage)
{
	return (uint8_t)(vitr_held(coverage, 0, 1) * mesh->opacity * UINT8_MAX + 0.5F);
}

static inline vitr_path_vertex vitr_make_vertex(vitr_path_point at, uint8_t rise, uint8_t fall,
						uint8_t weight)
{
	return (vitr_path_vertex){ at.x, at.y, rise, fall, weight, 0 };
}

static inline uint16_t vitr_path_mesh_vertex(vitr_path_mesh *mesh, vitr_path_point at, uint8_t rise,
					     uint8_t fall, uint8_t weight)
{
	mesh->vertices[mesh->vertex_count] = vitr_make_vertex(at, rise, fall, weight);
	return (uint16_t)mesh->vertex_count++;
}

static inline vitr_rung vitr_path_mesh_last_pair(const vitr_path_mesh *mesh)
{
	uint16_t second = (uint16_t)(mesh->vertex_count - 1), first = (uint16_t)(second - 1);
	return (vitr_rung){ { first, first, second, second } };
}

static inline size_t vitr_path_mesh_room_for_pairs(const vitr_path_mesh *mesh)
{
	return VITR_MIN((VITR_PATH_BATCH_VERTICES - mesh->vertex_count) / 2,
			(VITR_PATH_BATCH_INDICES - mesh->index_count) / 6);
}

/* Takes in pairs of vertices already written after the last pair, each joined to the one before. */
void vitr_path_mesh_extend_strip(vitr_path_mesh *mesh, size_t pairs);

static inline void vitr_path_mesh_triangle(vitr_path_mesh *mesh, uint16_t a, uint16_t b, uint16_t c)
{
	uint16_t *indices = &mesh->indices[mesh->index_count];
	indices[0] = a;
	indices[1] = b;
	indices[2] = c;
	mesh->index_count += 3;
}

/* Between the lines a0 a1 and b0 b1. */
static inline void vitr_path_mesh_quad(vitr_path_mesh *mesh, uint16_t a0, uint16_t a1, uint16_t b0,
				       uint16_t b1)
{
	vitr_path_mesh_triangle(mesh, a0, a1, b0);
	vitr_path_mesh_triangle(mesh, a1, b0, b1);
}

/* Fills the strip between two rungs, with six triangles at most. */
static inline void vitr_path_mesh_stitch(vitr_path_mesh *mesh, vitr_rung a, vitr_rung b)
{
	if (vitr_rung_is_pair(a) && vitr_rung_is_pair(b)) {
		vitr_path_mesh_quad(mesh, a.at[0], a.at[3], b.at[0], b.at[3]);
		return;
	}
#pragma GCC unroll 3
	for (int i = 0; i < 3; i++) {
		if (a.at[i] != a.at[i + 1])
			vitr_path_mesh_triangle(mesh, a.at[i], a.at[i + 1], b.at[i]);
		if (b.at[i] != b.at[i + 1])
			vitr_path_mesh_triangle(mesh, a.at[i + 1], b.at[i], b.at[i + 1]);
	}
}

#endif
