/* The rows that pose a skinned part, and the joints of a mesh that a program made. */
#include <vitrine/support.h>

#include "scene/node.h"

void vitr_skin_set_joint(vitr_skin *skin, size_t joint, const vitr_matrix *matrix)
{
	for (size_t i = 0; i < VITR_FLOATS_A_JOINT; i++)
		skin->rows[VITR_FLOATS_A_JOINT * joint + i] = (float)matrix->m[4 * (i % 4) + i / 4];
}

vitr_skin *vitr_skin_create(unsigned joint_count, vitr_error *error)
{
	size_t rows_bytes = sizeof(float) * VITR_FLOATS_A_JOINT * joint_count;
	vitr_skin *skin = vitr_alloc(1, sizeof(vitr_skin) + rows_bytes, error);
	if (!skin)
		return NULL;
	skin->joint_count = joint_count;
	for (size_t joint = 0; joint < joint_count; joint++)
		vitr_skin_set_joint(skin, joint, &VITR_IDENTITY);
	return skin;
}

/* A posed vertex is a mean of the places that its joints take it to. */
static vitr_bounds posed_bounds(const vitr_node *node)
{
	const double *anchor = node->mesh->batches->decoding->anchor;
	vitr_matrix back =
		vitr_matrix_translation((double[]){ -anchor[0], -anchor[1], -anchor[2] });
	vitr_bounds rest = vitr_mesh_get_info(node->mesh).bounds, all = VITR_NO_BOUNDS;
	rest = vitr_bounds_transform(&rest, &back);
	for (size_t joint = 0; joint < node->skin->joint_count; joint++) {
		vitr_matrix matrix = vitr_matrix_translation(anchor);
		for (size_t i = 0; i < VITR_FLOATS_A_JOINT; i++) {
			double *entry = &matrix.m[4 * (i % 4) + i / 4];
			*entry = node->skin->rows[VITR_FLOATS_A_JOINT * joint + i] +
				 (i % 4 == 3 ? *entry : 0);
		}
		vitr_bounds moved = vitr_bounds_transform(&rest, &matrix);
		vitr_bounds_add(&all, &moved);
	}
	return all;
}

bool vitr_node_set_joints(vitr_node *node, const double *matrices, size_t count, vitr_error *error)
{
	vitr_skin *skin = node->skin;
	if (!skin)
		return vitr_fail(error, VITR_ERROR_INPUT, "the node's mesh has no joints");
	if (!vitr_mesh_is_dynamic(node->mesh) && count < skin->joint_count)
		return vitr_fail(error, VITR_ERROR_INPUT, "matrices: %zu for a mesh with %u joints",
				 count, skin->joint_count);
	count = VITR_MIN(count, skin->joint_count);
	for (size_t i = 0; i < 16 * count; i++)
		if (!isfinite(matrices[i]))
			return vitr_fail(error, VITR_ERROR_INPUT, "matrices[%zu]: is not finite",
					 i / 16);

	/* The shader sees positions less the anchor. */
	const double *anchor = node->mesh->batches->decoding->anchor;
	vitr_matrix there = vitr_matrix_translation(anchor);
	for (size_t joint = 0; joint < count; joint++) {
		vitr_matrix matrix = vitr_matrix_from(&matrices[16 * joint]);
		matrix = vitr_matrix_multiply(&matrix, &there);
		for (int axis = 0; axis < 3; axis++)
			matrix.m[12 + axis] -= anchor[axis];
		vitr_skin_set_joint(skin, joint, &matrix);
	}
	skin->bounds = posed_bounds(node);
	skin->posed = true;
	vitr_node_touch(node);
	return true;
}

vitr_bounds vitr_node_part_bounds(const vitr_node *node, const vitr_node_part *part)
{
	vitr_bounds bounds = part->span->bounds;
	if (part->skin)
		bounds = part->skin->bounds;
	/* A dynamic mesh may have grown since it was posed. */
	if (node->skin && node->skin->posed)
		bounds = vitr_mesh_is_dynamic(node->mesh) ? posed_bounds(node) : node->skin->bounds;
	return vitr_bounds_transform(&bounds, vitr_node_part_matrix(node, part));
}
