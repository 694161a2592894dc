#include "canvas/brush.h"

void vitr_brush_release(vitr_brush *brush)
{
	free(brush->edges);
	free(brush->vertices);
	free(brush->indices);
}

bool vitr_brush_load(vitr_brush *brush, const vitr_frame *frame, const vitr_command *command,
		     const vitr_transform *projection, const vitr_transform *to_user)
{
	brush->projection = *projection;
	brush->projects = !vitr_same_bytes(projection, &VITR_UNMOVED, sizeof(*projection));
	brush->shading.ramp = NULL;
	if (command->ramp != VITR_NO_DATA)
		brush->shading = vitr_shading_make((const vitr_ramp *)(frame->data + command->ramp),
						   to_user);

	brush->edge_count = 0;
	for (const vitr_clip *clip = vitr_frame_clip(frame, command->clip); clip;
	     clip = vitr_frame_clip(frame, clip->parent)) {
		if (!vitr_reserve(&brush->edges, &brush->edge_capacity,
				  brush->edge_count + clip->edge_count, sizeof(vitr_edge),
				  brush->error))
			return false;
		for (uint32_t i = 0; i < clip->edge_count; i++)
			if (vitr_edge_cuts(&clip->edges[i], command->bounds))
				brush->edges[brush->edge_count++] = clip->edges[i];
	}
	brush->direct = !brush->projects && !brush->shading.ramp && brush->edge_count == 0;
	return true;
}

bool vitr_brush_open(vitr_brush *brush, size_t vertices, size_t indices, vitr_room *room)
{
	if (brush->direct)
		return vitr_batches_add(brush->batches, vertices, indices, room, brush->error);
	if (!vitr_reserve(&brush->vertices, &brush->vertex_capacity, vertices,
			  sizeof(*brush->vertices), brush->error) ||
	    !vitr_reserve(&brush->indices, &brush->index_capacity, indices, sizeof(uint16_t),
			  brush->error))
		return false;
	brush->vertex_count = vertices;
	brush->index_count = indices;
	*room = (vitr_room){ brush->vertices, brush->indices, 0 };
	return true;
}

/* Positive where a point is more than `depth` pixels inside the edge. */
static float depth_beyond(const vitr_edge *edge, float depth, const float position[3])
{
	return vitr_line_side((float[]){ edge->a, edge->b, edge->c - depth }, position);
}

static void fade_at_edges(const vitr_brush *brush, vitr_polygon *polygon)
{
	for (vitr_polygon_corner *corner = polygon->corners;
	     corner < polygon->corners + polygon->count; corner++) {
		float coverage = 1;
		for (const vitr_edge *edge = brush->edges; edge < brush->edges + brush->edge_count;
		     edge++)
			if (edge->fade > 0)
				coverage = fminf(coverage,
						 depth_beyond(edge, -edge->fade, corner->position) /
							 corner->position[2]);
		for (int i = 0; i < 4; i++)
			corner->color[i] *= fmaxf(coverage, 0);
	}
}

static bool add_polygon(vitr_brush *brush, const vitr_polygon *polygon)
{
	vitr_room room;
	if (polygon->count < 3)
		return true;
	if (!vitr_batches_add(brush->batches, polygon->count, 3 * (size_t)(polygon->count - 2),
			      &room, brush->error))
		return false;
	for (unsigned i = 0; i < polygon->count; i++)
		room.vertices[i] = vitr_polygon_corner_pack(&polygon->corners[i]);
	for (unsigned i = 2; i < polygon->count; i++) {
		*room.indices++ = (uint16_t)room.base;
		*room.indices++ = (uint16_t)(room.base + i - 1);
		*room.indices++ = (uint16_t)(room.base + i);
	}
	return true;
}

/* Drops what is outside, then peels off the strip along each smoothed edge and fades it. */
static bool clip_polygon(vitr_brush *brush, vitr_polygon *polygon)
{
	for (size_t i = 0; i < brush->edge_count && polygon->count > 0; i++) {
		const vitr_edge *edge = &brush->edges[i];
		vitr_polygon_cut(polygon, (float[]){ edge->a, edge->b, edge->c + edge->fade },
				 NULL);
	}
	for (size_t i = 0; i < brush->edge_count && polygon->count > 0; i++) {
		const vitr_edge *edge = &brush->edges[i];
		vitr_polygon strip;
		if (edge->fade == 0)
			continue;
		vitr_polygon_cut(polygon, (float[]){ edge->a, edge->b, edge->c - edge->fade },
				 &strip);
		fade_at_edges(brush, &strip);
		if (!add_polygon(brush, &strip))
			return false;
	}
	return add_polygon(brush, polygon);
}

static bool place_shaded(void *user, vitr_polygon *polygon)
{
	vitr_brush *brush = user;
	for (unsigned i = 0; brush->projects && i < polygon->count; i++)
		vitr_transform_point(polygon->corners[i].position, &brush->projection,
				     polygon->corners[i].position);
	return clip_polygon(brush, polygon);
}

static bool cut_triangle(vitr_brush *brush, const uint16_t indices[3])
{
	vitr_polygon polygon;
	polygon.count = 3;
	for (int i = 0; i < 3; i++)
		polygon.corners[i] = vitr_polygon_corner_unpack(&brush->vertices[indices[i]]);
	return brush->shading.ramp
		       ? vitr_shading_apply(&brush->shading, &polygon, place_shaded, brush)
		       : clip_polygon(brush, &polygon);
}

/* Marks a vertex in the byte that the shader does not read. */
static void mark_if_cut(const vitr_brush *brush, vitr_canvas_vertex *vertex)
{
	vertex->shape[3] = 0;
	for (size_t i = 0; i < brush->edge_count && !vertex->shape[3]; i++)
		vertex->shape[3] = depth_beyond(&brush->edges[i], brush->edges[i].fade,
						vertex->plane_position) < 0;
}

static bool is_cut(const vitr_brush *brush, const uint16_t indices[3])
{
	const vitr_canvas_vertex *vertices = brush->vertices;
	return brush->shading.ramp || vertices[indices[0]].shape[3] ||
	       vertices[indices[1]].shape[3] || vertices[indices[2]].shape[3];
}

/* Copies the triangles from `first` up to `end`, with the range of vertices that they use. */
static bool add_whole(vitr_brush *brush, size_t first, size_t end)
{
	unsigned low = UINT16_MAX, high = 0;
	for (size_t i = first; i < end; i++) {
		low = VITR_MIN(low, brush->indices[i]);
		high = VITR_MAX(high, brush->indices[i]);
	}
	/* Triangles that are far apart in the vertices are cheaper one by one. */
	bool scattered = high - low >= end - first, ok = true;
	for (size_t i = first; scattered && ok && i < end; i += 3)
		ok = cut_triangle(brush, &brush->indices[i]);
	if (scattered)
		return ok;

	vitr_room room;
	if (!vitr_batches_add(brush->batches, high - low + 1, end - first, &room, brush->error))
		return false;
	memcpy(room.vertices, brush->vertices + low, (high - low + 1) * sizeof(*room.vertices));
	for (size_t i = first; i < end; i++)
		room.indices[i - first] = (uint16_t)(room.base + brush->indices[i] - low);
	return true;
}

bool vitr_brush_close(vitr_brush *brush)
{
	if (brush->direct)
		return true;
	for (size_t i = 0; !brush->shading.ramp && i < brush->vertex_count; i++) {
		vitr_canvas_vertex *vertex = &brush->vertices[i];
		if (brush->projects)
			vitr_transform_point(vertex->plane_position, &brush->projection,
					     vertex->plane_position);
		mark_if_cut(brush, vertex);
	}
	for (size_t first = 0, end = 0; first < brush->index_count; first = end) {
		while (end < brush->index_count && !is_cut(brush, &brush->indices[end]))
			end += 3;
		if (end > first ? !add_whole(brush, first, end)
				: !cut_triangle(brush, &brush->indices[first]))
			return false;
		end = VITR_MAX(end, first + 3);
	}
	return true;
}
