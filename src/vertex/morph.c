/* A morph's work for each new set of weights. */
#include <string.h>
#include <vitrine/support.h>

#include "vertex/columns.h"
#include "vertex/movers.h"
#include "vertex/quantize.h"
#include "vertex/vector.h"

static inline void add_scaled(float *restrict sums, const vitr_offsets *offsets, float weight,
			      size_t width)
{
	const float *values = offsets->values;
	for (size_t i = 0; i < offsets->count; i++, values += width) {
		float *sum = &sums[offsets->vertices[i] * width];
#pragma GCC unroll 4
		for (size_t k = 0; k < width; k++)
			sum[k] += weight * values[k];
	}
}

static void add_targets(vitr_morph *morph, const float *weights)
{
	for (vitr_morphed quantity = 0; quantity < VITR_MORPHED_COUNT; quantity++)
		if (morph->now[quantity])
			memcpy(morph->now[quantity], morph->rest[quantity],
			       morph->mover_count * vitr_morphed_width(quantity) * sizeof(float));
	for (const vitr_offsets *at = morph->offsets; at < morph->offsets + morph->offset_count;
	     at++) {
		float weight = weights[at->target], *sums = morph->now[at->quantity];
		size_t width = vitr_morphed_width(at->quantity);
		if (weight != 0 && width == 3) /* the usual width gets a loop of its own */
			add_scaled(sums, at, weight, 3);
		else if (weight != 0)
			add_scaled(sums, at, weight, width);
	}
}

/* NaN goes to `least`. */
static inline float within(float value, float least, float most)
{
	return value > least ? VITR_MIN(value, most) : least;
}

/* Also keeps a huge weight from taking a position to infinity. */
static void measure(vitr_morph *morph, const double anchor[3], vitr_blended *result)
{
	float *now = morph->now[VITR_MORPHED_POSITION];
	const float *rest = morph->rest[VITR_MORPHED_POSITION], most = (float)VITR_MAX_MAGNITUDE;
	for (size_t axis = 0; axis < 3; axis++) {
		float low = INFINITY, high = -INFINITY, back = 0, forth = 0;
		for (size_t i = axis; i < 3 * morph->mover_count; i += 3) {
			float value = now[i] = within(now[i], -most, most);
			low = VITR_MIN(low, value);
			high = VITR_MAX(high, value);
			back = VITR_MIN(back, value - rest[i]);
			forth = VITR_MAX(forth, value - rest[i]);
		}
		result->bounds.min[axis] = fmin(low, morph->still.min[axis]) + anchor[axis];
		result->bounds.max[axis] = fmax(high, morph->still.max[axis]) + anchor[axis];
		result->shifts.min[axis] = back;
		result->shifts.max[axis] = forth;
	}
}

static void flatten(vitr_morph *morph, const vitr_chunk *chunk)
{
	for (size_t first = 0; first < chunk->index_count; first += 3) {
		const uint16_t *corners = &chunk->indices[first];
		double points[3][3], normal[3];
		for (int k = 0; k < 3; k++)
			vitr_from_floats(points[k], morph->now[VITR_MORPHED_POSITION] +
							    3 * (size_t)corners[k]);
		vitr_face_normal(normal, points[0], points[1], points[2]);
		vitr_normalize(normal);
		for (int k = 0; k < 3; k++)
			vitr_to_floats(morph->now[VITR_MORPHED_NORMAL] + 3 * (size_t)corners[k],
				       normal);
	}
}

/* One that the targets have cancelled out keeps its rest. */
static void load_directions(float (*out)[VITR_BLOCK_VERTICES], const vitr_morph *morph,
			    vitr_morphed quantity, size_t first, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		const float *v = &morph->now[quantity][3 * (first + i)];
		float squared = v[0] * v[0] + v[1] * v[1] + v[2] * v[2];
		bool sound = squared > 1e-12F && squared < INFINITY;
		float scale = sound ? 1 / sqrtf(squared) : 1;
		v = sound ? v : &morph->rest[quantity][3 * (first + i)];
		for (int axis = 0; axis < 3; axis++)
			out[axis][i] = v[axis] * scale;
	}
}

static void store_frames(const vitr_morph *morph, vitr_wide_vertex *vertices)
{
	static const vitr_scales no_uvs;
	vitr_vertex_block block = { 0 };
	for (size_t first = 0; first < morph->mover_count; first += VITR_BLOCK_VERTICES) {
		size_t count = VITR_MIN(morph->mover_count - first, VITR_BLOCK_VERTICES);
		load_directions(block.normal, morph, VITR_MORPHED_NORMAL, first, count);
		load_directions(block.tangent, morph, VITR_MORPHED_TANGENT, first, count);
		for (size_t i = 0; i < count; i++)
			block.tangent[3][i] = morph->handedness[first + i];
		vitr_wide_vertex packed[VITR_BLOCK_VERTICES];
		vitr_fastest_quantizer()->wide(packed, &block, count, &no_uvs);
		for (size_t i = 0; i < count; i++) {
			vitr_wide_vertex *out = &vertices[morph->movers[first + i]];
			memcpy(out->position, &morph->now[VITR_MORPHED_POSITION][3 * (first + i)],
			       sizeof(out->position));
			memcpy(out->octahedral, packed[i].octahedral, sizeof(out->octahedral));
		}
	}
}

static void store_paint(const vitr_morph *morph, const vitr_chunk *chunk, vitr_morphed quantity)
{
	size_t width = vitr_morphed_width(quantity);
	for (size_t i = 0; i < morph->mover_count; i++) {
		const float *values = &morph->now[quantity][width * i];
		uint8_t *field = vitr_morphed_field(chunk, quantity, morph->movers[i]);
		if (quantity != VITR_MORPHED_COLOR)
			memcpy(field, values, width * sizeof(float));
		for (int k = 0; quantity == VITR_MORPHED_COLOR && k < 4; k++) {
			float value = within(values[k], 0, 1);
			field[k] = (uint8_t)lrintf((k < 3 ? sqrtf(value) : value) * UINT8_MAX);
		}
	}
}

static void note_written(vitr_blended *result, const vitr_morph *morph, const vitr_chunk *chunk,
			 int stream)
{
	size_t stride = chunk->layout->streams[stream]->stride;
	result->written[stream].first = morph->movers[0] * stride;
	result->written[stream].end = (morph->movers[morph->mover_count - 1] + 1U) * stride;
}

vitr_blended vitr_morph_blend(vitr_morph *morph, const float *weights, const vitr_chunk *chunk)
{
	vitr_blended result = { 0 };
	add_targets(morph, weights);
	measure(morph, chunk->anchor, &result);
	if (morph->mover_count == 0)
		return result;
	if (morph->flat)
		flatten(morph, chunk);
	store_frames(morph, chunk->streams[0]);
	note_written(&result, morph, chunk, 0);
	for (vitr_morphed quantity = VITR_MORPHED_UV; quantity < VITR_MORPHED_COUNT; quantity++) {
		if (!morph->now[quantity])
			continue;
		store_paint(morph, chunk, quantity);
		note_written(&result, morph, chunk, 1);
	}
	return result;
}
