/*
 * Takes one command's triangles to the batches. Most go straight there. Those with a gradient,
 * with perspective or across a clip's edge are shaded, projected and cut on the way.
 */
#ifndef VITR_CANVAS_BRUSH_H
#define VITR_CANVAS_BRUSH_H

#include <endian.h>

#include "canvas/batches.h"
#include "canvas/clip.h"
#include "canvas/gradient.h"

typedef struct vitr_brush {
	vitr_batches *batches;
	vitr_error *error;

	/* Of the command in hand. */
	bool direct, projects;
	vitr_transform projection;
	vitr_shading shading; /* its ramp may be NULL */
	vitr_edge *edges;     /* those of its clips that cross its bounds */
	size_t edge_count, edge_capacity;

	/* Triangles that are on their way. */
	vitr_canvas_vertex *vertices;
	uint16_t *indices;
	size_t vertex_count, index_count, vertex_capacity, index_capacity;
} vitr_brush;

void vitr_brush_release(vitr_brush *brush);

/*
 * `projection` takes the vertices to come to the picture. `to_user` takes them to where the
 * command's gradient was described, and is read only if it has one.
 */
bool vitr_brush_load(vitr_brush *brush, const vitr_frame *frame, const vitr_command *command,
		     const vitr_transform *projection, const vitr_transform *to_user);

/* Fill all of the room, then close it. */
bool vitr_brush_open(vitr_brush *brush, size_t vertices, size_t indices, vitr_room *room);
bool vitr_brush_close(vitr_brush *brush);

/* `shape` has the first byte lowest. Word by word: a struct built on the stack stalls its copy. */
static inline void vitr_vertex_put(vitr_canvas_vertex *vertex, float x, float y, uint16_t u,
				   uint16_t v, vitr_rgba8 color, uint32_t shape)
{
	vertex->plane_position[0] = x;
	vertex->plane_position[1] = y;
	vertex->plane_position[2] = 1;
	vertex->uv[0] = u;
	vertex->uv[1] = v;
	shape = htole32(shape);
	memcpy(vertex->color, &color, sizeof(color));
	memcpy(vertex->shape, &shape, sizeof(shape));
}

/* Eight at a time, which compilers turn into one vector sum. */
static inline void vitr_room_indices(const vitr_room *room, const uint16_t *indices, size_t count)
{
	uint16_t *out = room->indices, base = (uint16_t)room->base, block[8];
	size_t i = 0;
	for (; i + 8 <= count; i += 8) {
		memcpy(block, indices + i, sizeof(block));
		for (int k = 0; k < 8; k++)
			block[k] = (uint16_t)(block[k] + base);
		memcpy(out + i, block, sizeof(block));
	}
	for (; i < count; i++)
		out[i] = (uint16_t)(indices[i] + base);
}

/* Fills four vertices and six indices, and moves `room` past them. `uv` is left, top, right,
 * bottom. */
static inline void vitr_room_quad(vitr_room *room, vitr_path_box box, const uint16_t uv[4],
				  vitr_rgba8 color)
{
	vitr_canvas_vertex *to = room->vertices;
	vitr_vertex_put(&to[0], box.left, box.top, uv[0], uv[1], color, 0);
	vitr_vertex_put(&to[1], box.right, box.top, uv[2], uv[1], color, 0);
	vitr_vertex_put(&to[2], box.left, box.bottom, uv[0], uv[3], color, 0);
	vitr_vertex_put(&to[3], box.right, box.bottom, uv[2], uv[3], color, 0);
	uint16_t *indices = room->indices, base = (uint16_t)room->base;
	indices[0] = base;
	indices[1] = indices[4] = (uint16_t)(base + 1);
	indices[2] = indices[3] = (uint16_t)(base + 2);
	indices[5] = (uint16_t)(base + 3);
	room->vertices += 4;
	room->indices += 6;
	room->base += 4;
}

#endif
