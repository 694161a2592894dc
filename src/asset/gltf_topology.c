#include "asset/gltf_topology.h"

#include <vitrine/support.h>

#include "asset/gltf_accessor.h"
#include "vertex/columns.h"

typedef enum mode {
	POINTS,
	LINES,
	LINE_LOOP,
	LINE_STRIP,
	TRIANGLES,
	TRIANGLE_STRIP,
	TRIANGLE_FAN,
} mode;

/* Accessors up to this long are cheap enough to pass on whole. */
enum { FEW_VERTICES = 256 };

static bool is_list(mode kind)
{
	return kind == POINTS || kind == LINES || kind == TRIANGLES;
}

static vitr_primitive primitive_of(size_t kind)
{
	return kind == POINTS ? VITR_POINTS : kind < TRIANGLES ? VITR_LINES : VITR_TRIANGLES;
}

static bool uses_few_of(size_t available, size_t given)
{
	return available > FEW_VERTICES && given < available;
}

static size_t count_shapes(mode kind, size_t corners, size_t count)
{
	if (count < corners)
		return 0;
	if (is_list(kind))
		return count / corners;
	return kind == LINE_LOOP ? count : count - corners + 1;
}

/* Where, among the `count` that the file gives, the list's `i`th corner is. */
static size_t source_of_corner(mode kind, size_t i, size_t count)
{
	size_t triangle = i / 3, corner = i % 3;
	switch (kind) {
	case LINE_LOOP:
	case LINE_STRIP:
		return (i + 1) / 2 == count ? 0 : (i + 1) / 2;
	case TRIANGLE_STRIP:
		return triangle + (triangle % 2 && corner ? 3 - corner : corner);
	case TRIANGLE_FAN:
		return corner == 2 ? 0 : triangle + corner + 1;
	default:
		return i;
	}
}

static bool check_indices(vitr_gltf *gltf, vitr_json place, const vitr_gltf_accessor *indices,
			  size_t vertex_count)
{
	const vitr_array array = indices->array;
	if (!vitr_gltf_spend(gltf, place, VITR_COST_WORK_BYTES, array.count * (uint64_t)4))
		return false;
	size_t end = VITR_MIN(vertex_count, vitr_gltf_largest(indices));
	for (size_t i = 0; i < array.count; i++) {
		uint32_t index = vitr_gltf_unsigned(&array, i, 0);
		if (index < end)
			continue;
		if (index == vitr_gltf_largest(indices))
			return vitr_json_fail(place,
					      "element %zu is %u, the primitive "
					      "restart value, which glTF forbids",
					      i, index);
		return vitr_json_fail(place, "element %zu is %u, out of range for %zu vertices", i,
				      index, vertex_count);
	}
	return true;
}

/*
 * Some exporters give thousands of primitives one set of accessors. Each then keeps only its own
 * vertices, or the work after this would grow as the square of the model.
 */
static void pick_used(vitr_gltf *gltf, const vitr_json *primitive, uint32_t *list, size_t length,
		      vitr_gltf_selection *selection)
{
	if (gltf->renumbering_count < selection->available) {
		size_t count = VITR_MAX(selection->available, 2 * gltf->renumbering_count);
		gltf->renumbering =
			vitr_gltf_alloc(gltf, *primitive, &gltf->scratch, count, sizeof(uint32_t));
		gltf->renumbering_count = gltf->renumbering ? count : 0;
	}
	uint32_t *picked = vitr_storage_alloc(&gltf->scratch, length, sizeof(*picked));
	if (!picked || !gltf->renumbering)
		return;
	uint32_t count = 0;
	for (size_t i = 0; i < length; i++) {
		uint32_t *number = &gltf->renumbering[list[i]];
		if (*number == 0) {
			picked[count++] = list[i];
			*number = count;
		}
		list[i] = *number - 1;
	}
	for (size_t i = 0; i < count; i++)
		gltf->renumbering[picked[i]] = 0;
	selection->picked = picked;
	selection->count = count;
}

static void make_list(vitr_gltf *gltf, const vitr_json *primitive, mode kind,
		      const vitr_gltf_accessor *indices, vitr_mesh_desc *mesh,
		      vitr_gltf_selection *selection)
{
	size_t given = indices ? indices->array.count : selection->available;
	size_t corners = vitr_corner_count(mesh->primitive),
	       shapes = count_shapes(kind, corners, given);
	if (shapes == 0 ||
	    !vitr_gltf_spend(gltf, *primitive, VITR_COST_CORNERS, (uint64_t)shapes * corners))
		return;
	if (is_list(kind) && !indices) {
		selection->count = shapes * corners;
		return;
	}
	bool uses_few = uses_few_of(selection->available, given);
	if (is_list(kind) && !uses_few && vitr_gltf_is_aligned(indices)) {
		mesh->indices = indices->array;
		mesh->indices.count = shapes * corners;
		selection->count = selection->available;
		return;
	}

	uint32_t *list =
		vitr_gltf_alloc(gltf, *primitive, gltf->kept, shapes, corners * sizeof(*list));
	if (!list)
		return;
	size_t length = shapes * corners;
	for (size_t i = 0; i < length; i++) {
		size_t source = source_of_corner(kind, i, given);
		list[i] =
			indices ? vitr_gltf_unsigned(&indices->array, source, 0) : (uint32_t)source;
	}
	mesh->indices = (vitr_array){ list, VITR_TYPE_UINT32, length, sizeof(*list) };
	if (uses_few)
		pick_used(gltf, primitive, list, length, selection);
	else
		selection->count = selection->available;
}

void vitr_gltf_read_topology(vitr_gltf *gltf, const vitr_json *primitive, vitr_mesh_desc *mesh,
			     vitr_gltf_selection *selection)
{
	size_t before = gltf->faults->count;
	vitr_json mode_json = vitr_json_get(primitive, "mode");
	size_t kind = vitr_json_size(mode_json, TRIANGLES);
	if (kind > TRIANGLE_FAN)
		vitr_json_fault(mode_json, "must be from 0 to %d, not %zu", TRIANGLE_FAN, kind);
	mesh->primitive = primitive_of(kind);

	vitr_json reference = vitr_json_get(primitive, "indices");
	const vitr_gltf_accessor *indices =
		vitr_gltf_follow_unsigned(gltf, reference, VITR_SCALAR, VITR_NONE);
	if (indices && !check_indices(gltf, reference, indices, selection->available))
		return;
	if (gltf->faults->count == before && selection->available != VITR_NONE)
		make_list(gltf, primitive, (mode)kind, indices, mesh, selection);
}

vitr_gltf_extent vitr_gltf_foresee_topology(const vitr_json *primitive, bool indexed, size_t given,
					    size_t available)
{
	size_t kind = vitr_json_size(vitr_json_get(primitive, "mode"), TRIANGLES);
	if (kind > TRIANGLE_FAN)
		return (vitr_gltf_extent){ 0 };
	size_t corners = vitr_corner_count(primitive_of(kind));
	vitr_gltf_extent extent = { .shapes = count_shapes((mode)kind, corners, given) };
	extent.corners = extent.shapes * corners;
	extent.vertices = uses_few_of(available, given) ? 0 : VITR_MIN(available, extent.corners);
	extent.work_bytes = sizeof(uint32_t) *
			    ((indexed ? given : 0) + (is_list((mode)kind) ? 0 : extent.corners));
	return extent;
}

size_t vitr_gltf_shape_count(const vitr_mesh_desc *mesh)
{
	return (mesh->indices.data ? mesh->indices.count : mesh->positions.count) /
	       vitr_corner_count(mesh->primitive);
}
