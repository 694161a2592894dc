#include <vitrine/support.h>

#include "asset/gltf_pose.h"

/* With no arrays in `offsets`, only counts. */
static size_t list_moved(const vitr_gltf_accessor *accessor, const vitr_gltf_selection *selection,
			 const vitr_offsets *offsets)
{
	size_t count = 0, width = vitr_morphed_width(offsets->quantity);
	for (size_t vertex = 0; vertex < selection->count; vertex++) {
		float value[4] = { 0 };
		vitr_gltf_floats(accessor, vitr_gltf_selected(selection, vertex), value);
		if (value[0] == 0 && value[1] == 0 && value[2] == 0 && value[3] == 0)
			continue;
		if (offsets->vertices) {
			offsets->vertices[count] = (uint32_t)vertex;
			memcpy(&offsets->values[count * width], value, width * sizeof(float));
		}
		count++;
	}
	return count;
}

static void read_offsets(vitr_gltf *gltf, vitr_json reference, const vitr_gltf_selection *selection,
			 vitr_offsets offsets, vitr_gltf_table *list)
{
	/* The targets of colours may lack the fourth number, and some give tangents one. */
	size_t width = vitr_morphed_width(offsets.quantity), size = width * sizeof(float);
	bool either = width == 4 || offsets.quantity == VITR_MORPHED_TANGENT;
	unsigned shapes = width == 2 ? VITR_VEC2 : VITR_VEC3 | (either ? VITR_VEC4 : 0U);
	const vitr_gltf_accessor *accessor =
		vitr_gltf_follow_accessor(gltf, reference, shapes, selection->available);
	if (!accessor || !vitr_gltf_spend(gltf, reference, VITR_COST_WORK_BYTES,
					  (uint64_t)selection->count * size))
		return;
	offsets.count = list_moved(accessor, selection, &offsets);
	if (offsets.count == 0)
		return;
	offsets.vertices = vitr_storage_alloc(gltf->kept, offsets.count, sizeof(uint32_t));
	offsets.values = vitr_storage_alloc(gltf->kept, offsets.count, size);
	if (!offsets.vertices || !offsets.values)
		return;
	list_moved(accessor, selection, &offsets);
	vitr_gltf_add(gltf, list, &offsets, sizeof(offsets), NULL, 0);
}

void vitr_gltf_read_targets(vitr_gltf *gltf, const vitr_json *primitive, const char *attribute,
			    vitr_morphed quantity, const vitr_gltf_selection *selection,
			    vitr_gltf_table *list)
{
	vitr_json targets = vitr_json_array(vitr_json_get(primitive, "targets"));
	size_t count = vitr_json_length(targets);
	if (!vitr_gltf_spend(gltf, targets, VITR_COST_WORK_BYTES,
			     count * (uint64_t)sizeof(vitr_json)))
		return;
	for (size_t i = 0; i < count && !gltf->faults->stopped; i++) {
		vitr_json target = vitr_json_object(vitr_json_item(targets, i));
		read_offsets(gltf, vitr_json_get(&target, attribute), selection,
			     (vitr_offsets){ i, .quantity = quantity }, list);
	}
}

/* Names are a custom of exporters, and `extras` may hold anything, so nothing here is a fault. */
const char *const *vitr_gltf_read_target_names(vitr_gltf *gltf, const vitr_json *mesh, size_t count)
{
	vitr_storage *storage = &gltf->motion->storage;
	json_t *given = json_object_get(json_object_get(mesh->value, "extras"), "targetNames");
	const char **names = vitr_gltf_alloc(gltf, *mesh, storage, count, sizeof(*names));
	for (size_t i = 0; names && i < count; i++)
		names[i] = vitr_storage_copy_string(storage,
						    json_string_value(json_array_get(given, i)));
	return names;
}

static bool overflows(const vitr_asset_primitive *primitive, const float *weights)
{
	for (size_t k = 0; k < primitive->offset_count; k++) {
		const vitr_offsets *offsets = &primitive->offsets[k];
		float weight = weights[offsets->target];
		size_t count = offsets->count * vitr_morphed_width(offsets->quantity);
		for (size_t i = 0; fabsf(weight) > 1 && i < count; i++)
			if (!isfinite(weight * offsets->values[i]))
				return true;
	}
	return false;
}

const float *vitr_gltf_read_weights(vitr_gltf *gltf, const vitr_json *node, const vitr_json *mesh,
				    const vitr_asset_node *shown)
{
	vitr_json given = vitr_json_array(vitr_json_get(node, "weights"));
	if (vitr_json_length(given) == 0)
		given = vitr_json_array(vitr_json_get(mesh, "weights"));
	float *weights =
		vitr_gltf_alloc(gltf, *node, gltf->kept, shown->target_count, sizeof(float));
	/* Weights that the file leaves out are zero. */
	for (size_t i = 0; weights && i < VITR_MIN(shown->target_count, vitr_json_length(given));
	     i++)
		weights[i] = (float)vitr_json_number(vitr_json_item(given, i), 0);
	const vitr_asset_primitive *primitives = gltf->primitives.elements;
	for (size_t i = 0; weights && i < shown->primitive_count; i++) {
		if (overflows(&primitives[shown->first_primitive + i], weights)) {
			vitr_json_fault(given, "they move a vertex to infinity");
			break;
		}
	}
	return weights;
}
