#include <stdio.h>

#include "asset/gltf_pose.h"

enum { MAX_SETS = 8 }; /* of four joints each */
enum { MAX_JOINTS = UINT16_MAX + 1 };

typedef struct influences {
	size_t count;
	struct influence_set {
		char joints_name[16];
		vitr_array joints;
		vitr_gltf_accessor weights;
	} sets[MAX_SETS];
} influences;

static vitr_matrix inverse_bind_of(const vitr_gltf_accessor *matrices, size_t joint)
{
	vitr_matrix matrix = VITR_IDENTITY;
	if (!matrices)
		return matrix;
	float numbers[16];
	vitr_gltf_floats(matrices, joint, numbers);
	for (int i = 0; i < 16; i++)
		if (i % 4 != 3)
			matrix.m[i] = numbers[i];
	return matrix;
}

static void read_skin(vitr_gltf *gltf, const vitr_json *object, void *result)
{
	vitr_storage *storage = &gltf->motion->storage;
	vitr_asset_skin *skin = vitr_storage_alloc(storage, 1, sizeof(*skin));
	if (!skin)
		return;
	*(vitr_asset_skin **)result = skin;
	skin->index = object->index;
	vitr_json joints = vitr_json_array(vitr_json_need(object, "joints"));
	skin->joint_count = vitr_json_length(joints);
	if (joints.value && skin->joint_count == 0)
		vitr_json_fault(joints, "is empty");
	if (skin->joint_count > MAX_JOINTS)
		vitr_json_fault(joints, "%zu are past the limit of %d", skin->joint_count,
				MAX_JOINTS);
	vitr_json reference = vitr_json_get(object, "inverseBindMatrices");
	const vitr_gltf_accessor *matrices =
		vitr_gltf_follow_accessor(gltf, reference, VITR_MAT4, VITR_NONE);
	if (matrices && matrices->array.count < skin->joint_count) {
		vitr_json_fault(reference, "accessors[%zu] has %zu matrices for %zu joints",
				matrices->index, matrices->array.count, skin->joint_count);
		matrices = NULL;
	}
	skin->nodes = vitr_gltf_alloc(gltf, joints, storage, skin->joint_count, sizeof(size_t));
	skin->inverse_binds =
		vitr_gltf_alloc(gltf, joints, storage, skin->joint_count, sizeof(vitr_matrix));
	for (size_t i = 0; i < skin->joint_count && !gltf->faults->stopped; i++) {
		skin->nodes[i] = vitr_gltf_index(gltf, vitr_json_item(joints, i), VITR_GLTF_nodes);
		skin->inverse_binds[i] = inverse_bind_of(matrices, i);
	}
}

const vitr_asset_skin *vitr_gltf_follow_skin(vitr_gltf *gltf, vitr_json reference)
{
	const vitr_asset_skin *const *found =
		vitr_gltf_follow(gltf, reference, VITR_GLTF_skins, read_skin, sizeof(void *));
	return found ? *found : NULL;
}

static bool read_influences(vitr_gltf *gltf, const vitr_json *attributes, size_t vertex_count,
			    influences *all)
{
	size_t before = gltf->faults->count;
	for (unsigned n = 0;; n++) {
		struct influence_set set;
		char weights_name[24];
		snprintf(set.joints_name, sizeof(set.joints_name), "JOINTS_%u", n % 100);
		snprintf(weights_name, sizeof(weights_name), "WEIGHTS_%u", n);
		vitr_json reference = vitr_json_get(attributes, set.joints_name);
		if (!reference.value)
			return gltf->faults->count == before;
		if (n == MAX_SETS)
			return vitr_json_fail(reference, "is past the limit of %d joints a vertex",
					      4 * MAX_SETS);
		const vitr_gltf_accessor *joints =
			vitr_gltf_follow_unsigned(gltf, reference, VITR_VEC4, vertex_count);
		const vitr_gltf_accessor *weights = vitr_gltf_follow_accessor(
			gltf, vitr_json_need(attributes, weights_name), VITR_VEC4, vertex_count);
		if (!joints || !weights)
			continue;
		set.joints = joints->array;
		set.weights = *weights;
		set.weights.normalized = true;
		all->sets[all->count++] = set;
	}
}

/* `weights` start as zeros, so a vertex with none follows the first joint. */
static bool keep_heaviest(const vitr_json *attributes, size_t joint_count, const influences *all,
			  size_t vertex, uint16_t joints[4], float weights[4])
{
	for (const struct influence_set *set = all->sets; set < all->sets + all->count; set++) {
		float given[4];
		vitr_gltf_floats(&set->weights, vertex, given);
		for (size_t i = 0; i < 4; i++) {
			uint32_t joint = vitr_gltf_unsigned(&set->joints, vertex, i);
			if (given[i] > 0 && joint >= joint_count)
				return vitr_json_fail(
					vitr_json_get(attributes, set->joints_name),
					"element %zu has %u, out of range for %zu joints", vertex,
					joint, joint_count);
			size_t lightest = 0;
			for (size_t k = 1; k < 4; k++)
				lightest = weights[k] < weights[lightest] ? k : lightest;
			if (given[i] > weights[lightest]) {
				joints[lightest] = (uint16_t)joint;
				weights[lightest] = given[i];
			}
		}
	}
	return true;
}

void vitr_gltf_read_joints(vitr_gltf *gltf, const vitr_json *attributes, size_t joint_count,
			   const vitr_gltf_selection *selection, vitr_mesh_desc *mesh)
{
	influences all = { 0 };
	size_t count = selection->count;
	if (!read_influences(gltf, attributes, selection->available, &all) ||
	    !vitr_gltf_spend(gltf, *attributes, VITR_COST_WORK_BYTES,
			     (uint64_t)count * all.count * sizeof(float[4])))
		return;
	uint16_t(*joints)[4] = vitr_storage_alloc(gltf->kept, count, sizeof(*joints));
	float(*weights)[4] = vitr_storage_alloc(gltf->kept, count, sizeof(*weights));
	for (size_t i = 0; joints && weights && i < count; i++)
		if (!keep_heaviest(attributes, joint_count, &all, vitr_gltf_selected(selection, i),
				   joints[i], weights[i]))
			return;
	mesh->joints = (vitr_array){ joints, VITR_TYPE_UINT16, count, sizeof(*joints) };
	mesh->weights = (vitr_array){ weights, VITR_TYPE_FLOAT, count, sizeof(*weights) };
}
