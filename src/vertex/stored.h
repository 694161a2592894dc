/* Reading a chunk's packed vertices back, as a shader would. */
#ifndef VITR_VERTEX_STORED_H
#define VITR_VERTEX_STORED_H

#include <stdlib.h>
#include <string.h>

#include "vertex/pack.h"

static inline bool vitr_chunk_is_wide(const vitr_chunk *chunk)
{
	return chunk->layout >= &vitr_layouts[VITR_LAYOUT_WIDE];
}

/* Without the anchor. */
static inline void vitr_stored_position(double out[3], const vitr_chunk *chunk, size_t vertex)
{
	const vitr_wide_vertex *wide = chunk->streams[0];
	const vitr_surface_vertex *surface = chunk->streams[0];
	for (int axis = 0; axis < 3; axis++)
		out[axis] = vitr_chunk_is_wide(chunk)
				    ? wide[vertex].position[axis]
				    : surface[vertex].grid_position[axis] * (double)chunk->grid[3] +
					      chunk->grid[axis];
}

/* Of a chunk that has joints. They end the last stream with room for them. */
static inline vitr_packed_skin vitr_stored_skin(const vitr_chunk *chunk, size_t vertex)
{
	const vitr_format *second = chunk->layout->streams[1];
	int stream = second && second->stride > sizeof(vitr_paint_stream);
	size_t end = (vertex + 1) * chunk->layout->streams[stream]->stride;
	vitr_packed_skin skin;
	memcpy(&skin, (const uint8_t *)chunk->streams[stream] + end - sizeof(skin), sizeof(skin));
	return skin;
}

/* An octahedral pair as a direction, of any length. */
static inline void vitr_unfold(double out[3], int u, int v)
{
	int z = 32767 - abs(u) - abs(v), fold = z < 0 ? -z : 0;
	out[0] = u + (u < 0 ? fold : -fold);
	out[1] = v + (v < 0 ? fold : -fold);
	out[2] = z;
}

#endif
