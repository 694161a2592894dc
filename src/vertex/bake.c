#include "vertex/bake.h"

#include <string.h>
#include <vitrine/support.h>

#include "vertex/stored.h"
#include "vertex/vector.h"

void vitr_oven_load(vitr_oven *oven, const vitr_plan_entry *entry)
{
	const vitr_plan *plan = oven->plan;
	const vitr_piece_batch *batch = &plan->batches[entry->batch];
	if (!oven->entry || oven->entry->batch != entry->batch) {
		oven->layout = batch->layout;
		for (int axis = 0; axis < 3 && !plan->wide; axis++)
			oven->scales.position[axis] = (vitr_scale){ (float)(1 / plan->step),
								    (int32_t)plan->origin[axis] };
		for (int set = 0; set < 2; set++)
			for (int axis = 0; axis < 2; axis++)
				oven->scales.uv[set][axis] = vitr_batch_uv_scale(batch, set, axis);
	}
	oven->entry = entry;
	oven->for_normals = vitr_matrix_for_normals(&entry->piece->transform);
	oven->mirrored = vitr_matrix_determinant(&entry->piece->transform) < 0;
}

/* Sets the last bit if any were lost, so that rounding on to the grid is as from the double. */
static float round_to_odd(double value)
{
	const uint64_t lost = (1U << 29) - 1;
	uint64_t bits;
	memcpy(&bits, &value, sizeof(bits));
	bits = (bits | ((bits & lost) + lost)) & ~lost;
	memcpy(&value, &bits, sizeof(value));
	return (float)value;
}

static void gather_positions(vitr_oven *oven, const uint32_t *vertices, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		double *point = oven->exact[i];
		vitr_piece_point(point, oven->entry->piece, vertices[i]);
		vitr_subtract(point, point, oven->plan->anchor);
		for (int axis = 0; axis < 3; axis++)
			oven->block.position[axis][i] =
				oven->plan->wide ? (float)point[axis] : round_to_odd(point[axis]);
	}
}

static inline void turn(double out[3], const vitr_matrix *matrix, const float v[3])
{
	for (int row = 0; row < 3; row++)
		out[row] = matrix->m[row] * v[0] + matrix->m[4 + row] * v[1] +
			   matrix->m[8 + row] * v[2];
}

static void gather_frames(vitr_oven *oven, const uint32_t *vertices, size_t count)
{
	const vitr_piece *piece = oven->entry->piece;
	const vitr_geometry *geometry = piece->geometry;
	for (size_t i = 0; i < count; i++) {
		double normal[3] = { 0 }, tangent[3];
		if (geometry->normals)
			turn(normal, &oven->for_normals, geometry->normals[vertices[i]]);
		if (!(vitr_normalize(normal) > 1e-150))
			normal[0] = normal[1] = 0, normal[2] = 1;
		const float *given = geometry->tangents ? geometry->tangents[vertices[i]] : NULL;
		if (given)
			turn(tangent, &piece->transform, given);
		if (!given || !vitr_orthogonalize(tangent, normal))
			vitr_perpendicular(tangent, normal);
		for (int axis = 0; axis < 3; axis++) {
			oven->block.normal[axis][i] = (float)normal[axis];
			oven->block.tangent[axis][i] = (float)tangent[axis];
		}
		oven->block.tangent[3][i] = (given && given[3] < 0) != oven->mirrored ? -1 : 1;
	}
}

/* `column` may be NULL, for the default. */
static void gather_floats(float (*out)[VITR_BLOCK_VERTICES], const void *column, size_t width,
			  float by_default, const uint32_t *vertices, size_t count)
{
	const float *values = column;
	for (size_t k = 0; k < width; k++)
		for (size_t i = 0; i < count; i++)
			out[k][i] = values ? values[vertices[i] * width + k] : by_default;
}

static bool has_float_uvs(const vitr_oven *oven)
{
	const vitr_format *second = vitr_layouts[oven->layout].streams[1];
	return second && second->fields[0].type == VITR_TYPE_FLOAT;
}

static const void *uvs_read(const vitr_oven *oven, int set)
{
	bool read = set > 1 || oven->entry->contents & (set == 0 ? VITR_HAS_UV : VITR_HAS_UV2);
	return read ? oven->entry->piece->geometry->uvs[set] : NULL;
}

static void gather(vitr_oven *oven, const uint32_t *vertices, size_t count)
{
	gather_positions(oven, vertices, count);
	gather_frames(oven, vertices, count);
	for (int set = 0; set < 2; set++)
		gather_floats(oven->block.uv[set], has_float_uvs(oven) ? NULL : uvs_read(oven, set),
			      2, 0, vertices, count);
	gather_floats(oven->block.color, oven->entry->piece->geometry->colors, 4, 1, vertices,
		      count);
}

static void store_skin(const vitr_oven *oven, uint8_t *vertex_end, uint32_t vertex)
{
	const vitr_geometry *geometry = oven->entry->piece->geometry;
	static const vitr_influence rigid = { .weights = { UINT8_MAX } };
	const vitr_influence *given = geometry->skins ? &geometry->skins[vertex] : &rigid;
	vitr_packed_skin skin;
	for (int k = 0; k < 4; k++) {
		bool renumber = geometry->palettes && given->weights[k];
		skin.joints[k] =
			(uint8_t)(renumber ? oven->slots[given->joints[k]] - 1 : given->joints[k]);
		skin.weights[k] = given->weights[k];
	}
	memcpy(vertex_end - sizeof(skin), &skin, sizeof(skin));
}

/* A second stream is the start of the longest format, or paint; any skin comes last. */
static void store_second_stream(const vitr_oven *oven, uint8_t *out, const uint32_t *vertices,
				size_t count)
{
	vitr_paint_stream paint[VITR_BLOCK_VERTICES];
	vitr_fastest_quantizer()->paint(paint, &oven->block, count, &oven->scales);
	size_t stride = vitr_layouts[oven->layout].streams[1]->stride;
	for (size_t i = 0; i < count; i++, out += stride) {
		if (has_float_uvs(oven)) {
			vitr_more_uvs_stream vertex = { 0 };
			float *const sets[] = { vertex.uv, vertex.uv2, vertex.more_uvs,
						vertex.more_uvs + 2 };
			for (int set = 0; set < 4; set++) {
				const float *uvs = uvs_read(oven, set);
				if (uvs)
					memcpy(sets[set], &uvs[2 * (size_t)vertices[i]],
					       sizeof(vertex.uv));
			}
			memcpy(vertex.root_color, paint[i].root_color, sizeof(vertex.root_color));
			memcpy(out, &vertex, stride);
		} else {
			memcpy(out, &paint[i], sizeof(paint[i]));
		}
		if (stride > sizeof(paint[i]))
			store_skin(oven, out + stride, vertices[i]);
	}
}

static void store(const vitr_oven *oven, vitr_chunk *chunk, const uint32_t *vertices, size_t count)
{
	const vitr_influence *skins = oven->entry->piece->geometry->skins;
	size_t first = chunk->vertex_count;
	if (oven->plan->wide) {
		vitr_wide_vertex *out = chunk->streams[0];
		vitr_fastest_quantizer()->wide(&out[first], &oven->block, count, &oven->scales);
	} else {
		vitr_surface_vertex *out = chunk->streams[0];
		vitr_fastest_quantizer()->surface(&out[first], &oven->block, count, &oven->scales);
		/* A skinned vertex begins as a surface vertex does. */
		for (size_t i = 0; skins && i < count; i++)
			store_skin(oven, (uint8_t *)&out[first + i + 1], vertices[i]);
	}
	const vitr_format *second = chunk->layout->streams[1];
	if (second)
		store_second_stream(oven, (uint8_t *)chunk->streams[1] + first * second->stride,
				    vertices, count);
}

/* Of any length, which spares the decoders' divisions. */
static inline void stored_normal(double out[3], const vitr_plan *plan, const vitr_chunk *chunk,
				 size_t index)
{
	if (plan->wide) {
		const int16_t *e = ((const vitr_wide_vertex *)chunk->streams[0])[index].octahedral;
		vitr_unfold(out, e[0], e[1]);
		return;
	}
	const vitr_surface_vertex *vertex = (const vitr_surface_vertex *)chunk->streams[0] + index;
	double x = vertex->rotation[0], y = vertex->rotation[1];
	double z = abs(vertex->grid_position[3]) * 2 - 32768;
	double w = 32767 / 2.0 - (x * x + y * y + z * z) * (0.5 / 32767);
	out[0] = x * z + w * y;
	out[1] = y * z - w * x;
	out[2] = (w * w + z * z - x * x - y * y) / 2;
}

static void measure_errors(vitr_oven *oven, const vitr_chunk *chunk, vitr_bounds *bounds,
			   size_t count)
{
	for (size_t i = 0; i < count; i++) {
		double point[3], stored[3], meant[3], across[3];
		vitr_stored_position(point, chunk, chunk->vertex_count + i);
		stored_normal(stored, oven->plan, chunk, chunk->vertex_count + i);
		for (int axis = 0; axis < 3; axis++) {
			bounds->min[axis] = VITR_MIN(bounds->min[axis], point[axis]);
			bounds->max[axis] = VITR_MAX(bounds->max[axis], point[axis]);
			meant[axis] = oven->block.normal[axis][i];
		}
		double moved = vitr_distance_squared(point, oven->exact[i]);
		oven->position_error = VITR_MAX(oven->position_error, moved);
		vitr_cross(across, stored, meant);
		if (vitr_dot(across, across) > oven->normal_error * vitr_dot(stored, stored))
			oven->normal_error = vitr_dot(across, across) / vitr_dot(stored, stored);
	}
}

/* Of the chunk's last `count` vertices. */
static double upright_radius(const vitr_chunk *chunk, const vitr_bounds *bounds, size_t count)
{
	double farthest = 0;
	for (size_t i = chunk->vertex_count - count; i < chunk->vertex_count; i++) {
		double point[3];
		vitr_stored_position(point, chunk, i);
		double x = point[0] - (bounds->min[0] + bounds->max[0]) / 2;
		double z = point[2] - (bounds->min[2] + bounds->max[2]) / 2;
		farthest = VITR_MAX(farthest, x * x + z * z);
	}
	return sqrt(farthest);
}

void vitr_oven_bake(vitr_oven *oven, vitr_chunk *chunk, vitr_range *range, const uint32_t *vertices,
		    size_t count)
{
	const uint32_t *sources = oven->entry->piece->geometry->sources;
	for (size_t i = 0; sources && i < count; i++)
		chunk->sources[chunk->vertex_count + i] = sources[vertices[i]];
	range->first_vertex = chunk->vertex_count;
	range->vertex_count = (uint32_t)count;
	vitr_bounds bounds = VITR_NO_BOUNDS;
	for (size_t done = 0; done < count; done += VITR_BLOCK_VERTICES) {
		size_t now = VITR_MIN(count - done, VITR_BLOCK_VERTICES);
		gather(oven, vertices + done, now);
		store(oven, chunk, vertices + done, now);
		measure_errors(oven, chunk, &bounds, now);
		chunk->vertex_count += (uint32_t)now;
	}
	range->radius = upright_radius(chunk, &bounds, count);
	for (int axis = 0; axis < 3; axis++) {
		range->bounds.min[axis] = bounds.min[axis] + oven->plan->anchor[axis];
		range->bounds.max[axis] = bounds.max[axis] + oven->plan->anchor[axis];
	}
}
