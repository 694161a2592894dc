#include "asset/gltf_tree.h"

#include <float.h>
#include <string.h>

vitr_matrix vitr_gltf_compose(const double translation[3], double rotation[4],
			      const double scale[3])
{
	double length = sqrt(vitr_dot(rotation, rotation) + rotation[3] * rotation[3]);
	for (int i = 0; i < 4 && length > 0; i++)
		rotation[i] /= length;
	return vitr_matrix_compose(translation, rotation, scale);
}

static vitr_matrix read_matrix(vitr_json json)
{
	vitr_matrix matrix = VITR_IDENTITY;
	double *m = matrix.m;
	vitr_json_numbers(json, m, 16);
	if (fabs(m[3]) + fabs(m[7]) + fabs(m[11]) + fabs(m[15] - 1) > 1e-3)
		vitr_json_fault(json, "its last row must be 0, 0, 0, 1; glTF lists it by columns");
	m[3] = m[7] = m[11] = 0;
	m[15] = 1;
	return matrix;
}

static vitr_matrix read_parts(const vitr_json *object, double translation[3], double rotation[4],
			      double scale[3])
{
	for (int i = 0; i < 3; i++)
		translation[i] = rotation[i] = 0, scale[i] = 1;
	rotation[3] = 1;
	vitr_json_numbers(vitr_json_get(object, "translation"), translation, 3);
	vitr_json_numbers(vitr_json_get(object, "rotation"), rotation, 4);
	vitr_json_numbers(vitr_json_get(object, "scale"), scale, 3);
	return vitr_gltf_compose(translation, rotation, scale);
}

static vitr_matrix read_transform(const vitr_json *object)
{
	vitr_json matrix = vitr_json_get(object, "matrix");
	double translation[3], rotation[4], scale[3];
	return matrix.value ? read_matrix(matrix)
			    : read_parts(object, translation, rotation, scale);
}

/* The rows below are all the quaternion, each times one of its parts; the largest is safest. */
static void rotation_of(const double m[16], double q[4])
{
	const double rows[4][4] = {
		{ 1 + m[0] - m[5] - m[10], m[1] + m[4], m[2] + m[8], m[6] - m[9] },
		{ m[1] + m[4], 1 - m[0] + m[5] - m[10], m[6] + m[9], m[8] - m[2] },
		{ m[2] + m[8], m[6] + m[9], 1 - m[0] - m[5] + m[10], m[1] - m[4] },
		{ m[6] - m[9], m[8] - m[2], m[1] - m[4], 1 + m[0] + m[5] + m[10] },
	};
	int best = 3;
	for (int i = 0; i < 3; i++)
		best = rows[i][i] > rows[best][best] ? i : best;
	memcpy(q, rows[best], sizeof(rows[best]));
}

void vitr_gltf_split_transform(const vitr_gltf *gltf, size_t node, double translation[3],
			       double rotation[4], double scale[3])
{
	vitr_json object = vitr_gltf_object(gltf, VITR_GLTF_nodes, node);
	if (!vitr_json_get(&object, "matrix").value) {
		read_parts(&object, translation, rotation, scale);
		return;
	}
	vitr_matrix axes = gltf->tree[node].local;
	double sign = vitr_matrix_determinant(&axes) < 0 ? -1 : 1;
	for (size_t i = 0; i < 3; i++) {
		translation[i] = axes.m[12 + i];
		axes.m[i] *= sign;
	}
	for (size_t i = 0; i < 3; i++)
		scale[i] = vitr_normalize(&axes.m[4 * i]) * (i == 0 ? sign : 1);
	rotation_of(axes.m, rotation);
	vitr_gltf_compose(translation, rotation, scale);
}

static void link_children(vitr_gltf *gltf, const vitr_json *object)
{
	vitr_json children = vitr_json_array(vitr_json_get(object, "children"));
	size_t *link = &gltf->tree[object->index].first_child;
	for (size_t i = 0; i < vitr_json_length(children) && !gltf->faults->stopped; i++) {
		vitr_json reference = vitr_json_item(children, i);
		size_t index = vitr_gltf_index(gltf, reference, VITR_GLTF_nodes);
		if (index == VITR_NONE)
			continue;
		vitr_gltf_node *child = &gltf->tree[index];
		if (child->parent == VITR_NONE) {
			child->parent = object->index;
			*link = index;
			link = &child->next_sibling;
		} else if (child->parent != object->index) {
			vitr_json_fault(reference,
					"nodes[%zu] is already a child of nodes[%zu]; "
					"a node may have only one parent",
					index, child->parent);
		}
	}
}

size_t vitr_gltf_next_node(const vitr_gltf *gltf, size_t node, size_t root)
{
	const vitr_gltf_node *tree = gltf->tree;
	if (tree[node].first_child != VITR_NONE)
		return tree[node].first_child;
	while (node != root && tree[node].next_sibling == VITR_NONE)
		node = tree[node].parent;
	return node == root ? VITR_NONE : tree[node].next_sibling;
}

static bool fits_floats(const vitr_matrix *matrix)
{
	for (int i = 0; i < 16; i++)
		if (!(fabs(matrix->m[i]) <= FLT_MAX))
			return false;
	return true;
}

static void place_all_below(vitr_gltf *gltf, size_t root)
{
	for (size_t i = root; i != VITR_NONE; i = vitr_gltf_next_node(gltf, i, root)) {
		vitr_gltf_node *node = &gltf->tree[i];
		node->state = VITR_NODE_PLACED;
		node->world = i == root ? node->local
					: vitr_matrix_multiply(&gltf->tree[node->parent].world,
							       &node->local);
		if (!fits_floats(&node->world)) {
			vitr_json_fault(vitr_gltf_object(gltf, VITR_GLTF_nodes, i),
					"its transform, with its ancestors', is too large");
			node->world = VITR_IDENTITY;
		}
	}
}

/* A node that no root reaches is in a cycle or hangs from one. Returns the root that cutting makes.
 */
static size_t cut_cycle_above(vitr_gltf *gltf, size_t index)
{
	vitr_gltf_node *tree = gltf->tree;
	for (; tree[index].state == VITR_NODE_UNSEEN; index = tree[index].parent)
		tree[index].state = VITR_NODE_CLIMBED;
	vitr_json_fault(vitr_gltf_object(gltf, VITR_GLTF_nodes, index),
			"is its own ancestor, as a child of nodes[%zu]", tree[index].parent);

	size_t *link = &tree[tree[index].parent].first_child;
	while (*link != index)
		link = &tree[*link].next_sibling;
	*link = tree[index].next_sibling;
	tree[index].parent = tree[index].next_sibling = VITR_NONE;
	return index;
}

bool vitr_gltf_read_tree(vitr_gltf *gltf)
{
	size_t count = vitr_gltf_count(gltf, VITR_GLTF_nodes), before = gltf->faults->count;
	if (!vitr_gltf_spend(gltf, gltf->lists[VITR_GLTF_nodes].array, VITR_COST_NODES, count))
		return false;
	vitr_gltf_node *tree = gltf->tree =
		vitr_storage_alloc(&gltf->scratch, count, sizeof(*tree));
	if (!tree)
		return false;
	for (size_t i = 0; i < count; i++)
		tree[i].parent = tree[i].first_child = tree[i].next_sibling = tree[i].in_asset =
			VITR_NONE;
	for (size_t i = 0; i < count && !gltf->faults->stopped; i++) {
		vitr_json object = vitr_gltf_object(gltf, VITR_GLTF_nodes, i);
		tree[i].local = read_transform(&object);
		link_children(gltf, &object);
	}
	for (size_t i = 0; i < count && !gltf->faults->stopped; i++)
		if (tree[i].parent == VITR_NONE)
			place_all_below(gltf, i);
	for (size_t i = 0; i < count && !gltf->faults->stopped; i++)
		if (tree[i].state != VITR_NODE_PLACED)
			place_all_below(gltf, cut_cycle_above(gltf, i));
	gltf->tree_is_sound = gltf->faults->count == before;
	return !gltf->faults->stopped;
}
