#include <stdio.h>

#include "asset/gltf_pose.h"
#include "asset/gltf_tree.h"

enum { MAX_SETS = 8 }; /* of four joints each */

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
	vitr_gltf_skin *skin = result;
	vitr_json joints = vitr_json_array(vitr_json_need(object, "joints"));
	skin->joint_count = vitr_json_length(joints);
	if (joints.value && skin->joint_count == 0)
		vitr_json_fault(joints, "is empty");
	vitr_json reference = vitr_json_get(object, "inverseBindMatrices");
	const vitr_gltf_accessor *matrices =
		vitr_gltf_follow_accessor(gltf, reference, VITR_MAT4, VITR_NONE);
	if (matrices && matrices->array.count < skin->joint_count) {
		vitr_json_fault(reference, "accessors[%zu] has %zu matrices for %zu joints",
				matrices->index, matrices->array.count, skin->joint_count);
		matrices = NULL;
	}
	skin->joints = vitr_gltf_alloc(gltf, joints, &gltf->scratch, skin->joint_count,
				       sizeof(*skin->joints));
	for (size_t i = 0; i < skin->joint_count && !gltf->faults->stopped; i++) {
		size_t node = vitr_gltf_index(gltf, vitr_json_item(joints, i), VITR_GLTF_nodes);
		vitr_matrix inverse_bind = inverse_bind_of(matrices, i);
		if (node != VITR_NONE)
			skin->joints[i] =
				vitr_matrix_multiply(&gltf->tree[node].world, &inverse_bind);
	}
}

const vitr_gltf_skin *vitr_gltf_follow_skin(vitr_gltf *gltf, vitr_json reference)
{
	return vitr_gltf_follow(gltf, reference, VITR_GLTF_skins, read_skin,
				sizeof(vitr_gltf_skin));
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

/* Weights are scaled to sum to 1. A vertex with none follows the first joint. */
static bool blend_joints(const vitr_json *attributes, const vitr_gltf_skin *skin,
			 const influences *all, size_t vertex, vitr_matrix *blend)
{
	*blend = (vitr_matrix){ 0 };
	for (const struct influence_set *set = all->sets; set < all->sets + all->count; set++) {
		float weights[4];
		vitr_gltf_floats(&set->weights, vertex, weights);
		for (size_t i = 0; i < 4; i++) {
			if (weights[i] <= 0)
				continue;
			uint32_t joint = vitr_gltf_unsigned(&set->joints, vertex, i);
			if (joint >= skin->joint_count)
				return vitr_json_fail(
					vitr_json_get(attributes, set->joints_name),
					"element %zu has %u, out of range for %zu joints", vertex,
					joint, skin->joint_count);
			for (int k = 0; k < 16; k++)
				blend->m[k] += weights[i] * skin->joints[joint].m[k];
		}
	}
	double sum = blend->m[15];
	if (sum == 0)
		*blend = skin->joints[0];
	for (int k = 0; k < 16 && sum != 0; k++)
		blend->m[k] *= 1 / sum;
	return true;
}

static void turn(float direction[3], const vitr_matrix *matrix)
{
	double turned[3] = { direction[0], direction[1], direction[2] };
	vitr_matrix_direction(turned, matrix, turned);
	vitr_normalize(turned);
	for (int i = 0; i < 3; i++)
		direction[i] = (float)turned[i];
}

static bool move_vertex(vitr_gltf_skinned *vertices, size_t vertex, const vitr_matrix *blend,
			bool mirrors)
{
	float *position = vertices->positions + 3 * vertex;
	double moved[3] = { position[0], position[1], position[2] };
	vitr_matrix_point(moved, blend, moved);
	for (int i = 0; i < 3; i++)
		position[i] = (float)moved[i];
	if (vertices->normals) {
		vitr_matrix for_normals = vitr_matrix_for_normals(blend);
		turn(vertices->normals + 3 * vertex, &for_normals);
	}
	if (vertices->tangents) {
		turn(vertices->tangents + 4 * vertex, blend);
		vertices->tangents[4 * vertex + 3] *= mirrors ? -1.0F : 1.0F;
	}
	return isfinite(position[0]) && isfinite(position[1]) && isfinite(position[2]);
}

void vitr_gltf_apply_skin(vitr_gltf *gltf, const vitr_json *attributes, const vitr_gltf_skin *skin,
			  const vitr_gltf_selection *selection, vitr_gltf_skinned *vertices)
{
	influences all = { 0 };
	if (!read_influences(gltf, attributes, selection->available, &all) || !skin ||
	    !vertices->positions ||
	    !vitr_gltf_spend(gltf, *attributes, VITR_COST_WORK_BYTES,
			     (uint64_t)selection->count * all.count * 4 * sizeof(float)))
		return;
	size_t mirrored = 0;
	for (size_t i = 0; i < selection->count; i++) {
		size_t source = vitr_gltf_selected(selection, i);
		vitr_matrix blend;
		if (!blend_joints(attributes, skin, &all, source, &blend))
			return;
		bool mirrors = vitr_matrix_determinant(&blend) < 0;
		mirrored += mirrors;
		if (!move_vertex(vertices, i, &blend, mirrors)) {
			vitr_json_fault(*attributes, "the skin moves vertex %zu to infinity",
					source);
			return;
		}
	}
	vertices->front_face = mirrored > selection->count / 2 ? VITR_WINDING_CW : VITR_WINDING_CCW;
}
