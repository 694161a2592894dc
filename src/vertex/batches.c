/* Which pieces can share a chunk, in what layout, and in what order. */
#include <string.h>
#include <vitrine/support.h>

#include "vertex/plan.h"

/* Each further batch costs a draw. Past this many in a group, UVs that fit none become floats. */
enum { MOST_BATCHES = 16 };

/* White stands in for a colour, and any perpendicular for a tangent. */
enum { HAS_DEFAULT = VITR_HAS_COLOR | VITR_HAS_TANGENT };

static const unsigned has_uv[2] = { VITR_HAS_UV, VITR_HAS_UV2 };

vitr_scale vitr_batch_uv_scale(const vitr_piece_batch *batch, int set, int axis)
{
	double low = batch->uv_ranges[set][0][axis], high = batch->uv_ranges[set][1][axis];
	double least = fmax(fmax(-low, high), 1) * 0x1p-21; /* keeps the origin in range */
	double step = vitr_power_of_two(fmax((high - low) / (UINT16_MAX - 2), least));
	return (vitr_scale){ (float)(1 / step), 2 * (int32_t)floor(low / step / 2) };
}

/* Half a step is at most an eighth of a texel. */
static bool uvs_fit(const vitr_piece_batch *batch)
{
	for (int set = 0; set < 2; set++)
		for (int axis = 0; axis < 2 && (batch->contents & has_uv[set]); axis++)
			if (vitr_batch_uv_scale(batch, set, axis).scale < 4 * batch->uv_texels[set])
				return false;
	return true;
}

static unsigned contents_of(const vitr_piece *piece)
{
	const vitr_geometry *geometry = piece->geometry;
	return (geometry->normals ? VITR_HAS_NORMAL : 0U) |
	       (geometry->uvs[2] || geometry->uvs[3] ? VITR_HAS_UV | VITR_HAS_MORE_UVS : 0U) |
	       (geometry->tangents ? VITR_HAS_TANGENT : 0U) |
	       (geometry->uvs[0] && piece->uv_texels[0] > 0 ? VITR_HAS_UV : 0U) |
	       (geometry->uvs[1] && piece->uv_texels[1] > 0 ? VITR_HAS_UV2 : 0U) |
	       (geometry->colors ? VITR_HAS_COLOR : 0U) | (geometry->skins ? VITR_HAS_SKIN : 0U);
}

static vitr_layout_id layout_for(unsigned contents, bool wide, bool float_uvs)
{
	bool skin = contents & VITR_HAS_SKIN, paint = contents & (VITR_HAS_COLOR | VITR_HAS_UV2);
	if (contents & VITR_HAS_MORE_UVS)
		return wide ? VITR_LAYOUT_WIDE_MORE_UVS : VITR_LAYOUT_SURFACE_MORE_UVS;
	if (wide && float_uvs)
		return skin || paint ? VITR_LAYOUT_WIDE_FLOAT_UVS : VITR_LAYOUT_WIDE_ONE_FLOAT_UV;
	if (wide && skin)
		return VITR_LAYOUT_WIDE_PAINT_SKIN;
	if (wide)
		return paint ? VITR_LAYOUT_WIDE_PAINT : VITR_LAYOUT_WIDE;
	if (skin && float_uvs)
		return VITR_LAYOUT_SKINNED_FLOAT_UVS;
	if (skin)
		return paint ? VITR_LAYOUT_SKINNED_PAINT : VITR_LAYOUT_SKINNED;
	if (!float_uvs)
		return VITR_LAYOUT_SURFACE;
	return contents & VITR_HAS_UV2 ? VITR_LAYOUT_SURFACE_FLOAT_UVS
				       : VITR_LAYOUT_SURFACE_ONE_FLOAT_UV;
}

/* With `float_uvs`, the UV ranges stay at zero, and so fit any batch of the same layout. */
static vitr_piece_batch batch_of(const vitr_plan *plan, const vitr_plan_entry *entry,
				 bool float_uvs)
{
	const vitr_piece *piece = entry->piece;
	vitr_piece_batch batch = {
		.group = piece->group,
		.primitive = piece->geometry->primitive,
		.layout = layout_for(entry->contents, plan->wide, float_uvs),
		.has_levels = piece->geometry->hierarchy != NULL,
		.contents = entry->contents & ~(unsigned)HAS_DEFAULT,
	};
	for (int set = 0; set < 2 && !float_uvs; set++) {
		if (!(entry->contents & has_uv[set]))
			continue;
		memcpy(batch.uv_ranges[set], piece->geometry->uv_ranges[set], sizeof(float[2][2]));
		batch.uv_texels[set] = piece->uv_texels[set];
	}
	return batch;
}

static bool try_to_merge(vitr_piece_batch *batch, const vitr_piece_batch *other)
{
	if (batch->layout != other->layout || batch->contents != other->contents ||
	    batch->has_levels != other->has_levels)
		return false;
	vitr_piece_batch merged = *batch;
	for (int set = 0; set < 2; set++) {
		float(*range)[2] = merged.uv_ranges[set];
		for (int axis = 0; axis < 2; axis++) {
			range[0][axis] = VITR_MIN(range[0][axis], other->uv_ranges[set][0][axis]);
			range[1][axis] = VITR_MAX(range[1][axis], other->uv_ranges[set][1][axis]);
		}
		merged.uv_texels[set] = VITR_MAX(merged.uv_texels[set], other->uv_texels[set]);
	}
	if (!uvs_fit(&merged))
		return false;
	*batch = merged;
	return true;
}

static bool join_batch(vitr_plan *plan, vitr_plan_entry *entry, const vitr_piece_batch *own,
		       size_t first)
{
	for (entry->batch = first; entry->batch < plan->batch_count; entry->batch++)
		if (try_to_merge(&plan->batches[entry->batch], own))
			return true;
	return false;
}

/* The batches from `first` on have the entry's group and primitive. */
static bool assign(vitr_plan *plan, vitr_plan_entry *entry, size_t first, vitr_error *error)
{
	vitr_piece_batch own = batch_of(plan, entry, false);
	bool fits = uvs_fit(&own) && !(entry->contents & VITR_HAS_MORE_UVS);
	bool has_uvs = entry->contents & (VITR_HAS_UV | VITR_HAS_UV2);
	if (fits && join_batch(plan, entry, &own, first))
		return true;
	if (!fits || (has_uvs && plan->batch_count - first >= MOST_BATCHES)) {
		own = batch_of(plan, entry, true);
		if (join_batch(plan, entry, &own, first))
			return true;
	}
	if (!vitr_reserve(&plan->batches, &plan->batch_capacity, plan->batch_count + 1, sizeof(own),
			  error))
		return false;
	entry->batch = plan->batch_count++;
	plan->batches[entry->batch] = own;
	return true;
}

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

static int compare_kinds(const vitr_piece *a, const vitr_piece *b)
{
	return a->group != b->group ? ORDER(a->group, b->group)
				    : ORDER(a->geometry->primitive, b->geometry->primitive);
}

static int compare_entries(const void *first, const void *second)
{
	const vitr_plan_entry *a = first, *b = second;
	if (a->batch != b->batch)
		return ORDER(a->batch, b->batch);
	int kinds = compare_kinds(a->piece, b->piece);
	if (kinds != 0)
		return kinds;
	if (a->piece->family != b->piece->family)
		return ORDER(a->piece->family, b->piece->family);
	return a->curve != b->curve ? ORDER(a->curve, b->curve) : ORDER(a->piece, b->piece);
}

bool vitr_plan_batches(vitr_plan *plan, vitr_error *error)
{
	vitr_plan_entry *entries = plan->entries;
	for (size_t i = 0; i < plan->entry_count; i++) {
		vitr_plan_to_steps(entries[i].centre, plan);
		entries[i].curve = vitr_curve_place(entries[i].centre);
		entries[i].contents = contents_of(entries[i].piece);
	}
	qsort(entries, plan->entry_count, sizeof(*entries), compare_entries);
	for (size_t i = 0, first = 0; i < plan->entry_count; i++) {
		if (i > 0 && compare_kinds(entries[i - 1].piece, entries[i].piece) != 0)
			first = plan->batch_count;
		if (!assign(plan, &entries[i], first, error))
			return false;
	}
	qsort(entries, plan->entry_count, sizeof(*entries), compare_entries);
	return true;
}
