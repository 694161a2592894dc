/* A mesh that is just large enough to have levels. The cache's seeds were made from it. */
#ifndef TESTS_FUZZ_HILL_H
#define TESTS_FUZZ_HILL_H

#include <vitrine/support.h>

#include "vertex/geometry.h"

static inline vitr_geometry *make_hill(void)
{
	enum { SIDE = 13 };
	float positions[SIDE * SIDE][3], normals[SIDE * SIDE][3];
	uint32_t indices[6 * (SIDE - 1) * (SIDE - 1)], *next = indices;
	for (uint32_t i = 0; i < SIDE * SIDE; i++) {
		uint32_t row = i / SIDE, column = i % SIDE;
		float x = (float)column - 6, y = (float)row - 6;
		memcpy(positions[i], (float[]){ x, y, -(x * x + y * y) / 32 }, sizeof(*positions));
		memcpy(normals[i], (float[]){ x / 16, y / 16, 1 }, sizeof(*normals));
		const uint32_t quad[] = { i, i + 1, i + SIDE, i + 1, i + SIDE + 1, i + SIDE };
		if (row + 1 < SIDE && column + 1 < SIDE)
			next = mempcpy(next, quad, sizeof(quad));
	}
	vitr_mesh_desc desc = { .positions = { positions, .count = VITR_COUNT(positions) },
				.normals = { normals, .count = VITR_COUNT(normals) },
				.indices = { indices, .count = VITR_COUNT(indices) } };
	return vitr_geometry_create(&desc, (vitr_geometry_needs){ .unordered = true }, NULL);
}

#endif
