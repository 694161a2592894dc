#include <vitrine/support.h>

#include "asset/gltf_pose.h"

/* Weights that the file leaves out are zero. */
static size_t count_weighted(vitr_json targets, vitr_json weights)
{
	return VITR_MIN(vitr_json_length(targets), vitr_json_length(weights));
}

bool vitr_gltf_is_morphed(vitr_gltf *gltf, const vitr_json *primitive, vitr_json weights,
			  const char *attribute)
{
	vitr_json targets = vitr_json_array(vitr_json_get(primitive, "targets"));
	size_t count = count_weighted(targets, weights);
	if (!vitr_gltf_spend(gltf, targets, VITR_COST_WORK_BYTES,
			     count * (uint64_t)sizeof(vitr_json)))
		return false;
	for (size_t i = 0; i < count && !gltf->faults->stopped; i++) {
		vitr_json target = vitr_json_object(vitr_json_item(targets, i));
		if (vitr_json_number(vitr_json_item(weights, i), 0) != 0 &&
		    vitr_json_get(&target, attribute).value)
			return true;
	}
	return false;
}

/* False if a sum overflows. */
static bool add_target(const vitr_gltf_accessor *offsets, float weight,
		       const vitr_gltf_selection *selection, float *values, size_t width)
{
	bool finite = true;
	for (size_t vertex = 0; vertex < selection->count; vertex++, values += width) {
		float offset[4];
		vitr_gltf_floats(offsets, vitr_gltf_selected(selection, vertex), offset);
		for (size_t i = 0; i < offsets->components; i++) {
			values[i] += weight * offset[i];
			finite &= isfinite(values[i]) != 0;
		}
	}
	return finite;
}

void vitr_gltf_morph(vitr_gltf *gltf, const vitr_json *primitive, vitr_json weights,
		     const char *attribute, const vitr_gltf_selection *selection, float *values,
		     size_t width)
{
	/* The targets of tangents and colours may lack the fourth number. */
	unsigned shapes = width == 2 ? VITR_VEC2 : width == 3 ? VITR_VEC3 : VITR_VEC3 | VITR_VEC4;
	vitr_json targets = vitr_json_get(primitive, "targets");
	for (size_t i = 0; i < count_weighted(targets, weights) && !gltf->faults->stopped; i++) {
		vitr_json target = vitr_json_object(vitr_json_item(targets, i));
		float weight = (float)vitr_json_number(vitr_json_item(weights, i), 0);
		if (weight == 0)
			continue;
		vitr_json reference = vitr_json_get(&target, attribute);
		const vitr_gltf_accessor *offsets =
			vitr_gltf_follow_accessor(gltf, reference, shapes, selection->available);
		if (!offsets ||
		    !vitr_gltf_spend(gltf, reference, VITR_COST_WORK_BYTES,
				     (uint64_t)selection->count * width * sizeof(float)))
			continue;
		if (!add_target(offsets, weight, selection, values, width)) {
			vitr_json_fault(reference, "at its weight, it moves a vertex to infinity");
			return;
		}
	}
}
