#include "scene/rig.h"

#include <vitrine/support.h>

#include "scene/model.h"
#include "vertex/stored.h"

static void measure_bones(vitr_rig *rig)
{
	const vitr_chunk *chunk = rig->span->batch->decoding;
	const vitr_range *range = rig->span->range;
	for (size_t i = range->first_vertex; i < range->first_vertex + range->vertex_count; i++) {
		double point[3];
		vitr_stored_position(point, chunk, i);
		vitr_packed_skin pulls = vitr_stored_skin(chunk, i);
		for (int k = 0; k < 4; k++)
			if (pulls.weights[k])
				vitr_bounds_add_point(&rig->bones[pulls.joints[k]].box, point);
	}
}

bool vitr_rig_init(vitr_rig *rig, const vitr_asset_skin *skin, const vitr_node *nodes,
		   const vitr_matrix *unbake, vitr_error *error)
{
	const vitr_batch *batch = rig->span->batch;
	const vitr_range *range = rig->span->range;
	rig->skin = vitr_skin_create(range->joint_count, error);
	rig->bones = vitr_alloc(range->joint_count, sizeof(vitr_bone), error);
	if (!rig->skin || !rig->bones)
		return false;
	vitr_matrix anchor = vitr_matrix_translation(batch->decoding->anchor);
	vitr_matrix to_mesh = vitr_matrix_multiply(unbake, &anchor);
	for (size_t i = 0; i < range->joint_count; i++) {
		size_t joint = batch->mesh->pack.palettes[range->first_joint + i];
		rig->bones[i] = (vitr_bone){
			&nodes[skin->nodes[joint]],
			vitr_matrix_multiply(&skin->inverse_binds[joint], &to_mesh),
			VITR_NO_BOUNDS,
		};
	}
	measure_bones(rig);
	return true;
}

void vitr_rig_release(vitr_rig *rig)
{
	free(rig->skin);
	free(rig->bones);
}

static bool has_changed(const vitr_rig *rig, uint64_t update)
{
	for (size_t i = 0; i < rig->skin->joint_count; i++)
		if (rig->bones[i].node->updated == update)
			return true;
	return rig->node->updated == update;
}

/*
 * The rows work in the model's axes, from where the first joint puts the anchor, so that floats
 * hold only short distances. If that joint mirrors, so does this frame, which turns the winding.
 */
static vitr_matrix frame_of(const vitr_bone *first, const vitr_matrix *to_model)
{
	vitr_matrix joint = vitr_matrix_multiply(&first->node->world, &first->bind);
	joint = vitr_matrix_multiply(to_model, &joint);
	vitr_matrix frame = vitr_matrix_translation(&joint.m[12]);
	frame.m[0] = vitr_matrix_determinant(&joint) < 0 ? -1 : 1;
	return frame;
}

static void pose(vitr_rig *rig, const vitr_matrix *root, const vitr_matrix *to_model)
{
	vitr_skin *skin = rig->skin;
	const vitr_batch *batch = rig->span->batch;
	vitr_matrix frame = frame_of(rig->bones, to_model), to_frame = VITR_IDENTITY;
	vitr_matrix_invert(&to_frame, &frame);
	to_frame = vitr_matrix_multiply(&to_frame, to_model);

	/* A posed vertex is a mean of the places that its joints take it to. */
	vitr_bounds bounds = VITR_NO_BOUNDS;
	for (size_t i = 0; i < skin->joint_count; i++) {
		const vitr_bone *bone = &rig->bones[i];
		vitr_matrix joint = vitr_matrix_multiply(&bone->node->world, &bone->bind);
		joint = vitr_matrix_multiply(&to_frame, &joint);
		vitr_skin_set_joint(skin, i, &joint);
		vitr_bounds box = bone->box;
		for (int axis = 0; batch->live && axis < 3; axis++) {
			box.min[axis] += batch->live->shifts.min[axis];
			box.max[axis] += batch->live->shifts.max[axis];
		}
		box = vitr_bounds_transform(&box, &joint);
		vitr_bounds_add(&bounds, &box);
	}

	/* Whoever draws a part adds its anchor before its matrix. */
	const double *anchor = batch->decoding->anchor;
	for (int axis = 0; axis < 3; axis++) {
		skin->bounds.min[axis] = bounds.min[axis] + anchor[axis];
		skin->bounds.max[axis] = bounds.max[axis] + anchor[axis];
	}
	vitr_matrix back =
		vitr_matrix_translation((double[]){ -anchor[0], -anchor[1], -anchor[2] });
	frame = vitr_matrix_multiply(&frame, &back);
	if (rig->instance)
		frame = vitr_matrix_multiply(&rig->node->local, &frame);
	skin->placement = vitr_matrix_multiply(root, &frame);
	skin->posed = true;
}

void vitr_rigs_update(vitr_model *model)
{
	if (model->rig_count == 0)
		return;
	/* A root that flattens the model is in the joints already. */
	vitr_matrix to_model = VITR_IDENTITY;
	vitr_matrix root = vitr_matrix_invert(&to_model, &model->nodes->world) ? model->nodes->world
									       : VITR_IDENTITY;
	for (vitr_rig *rig = model->rigs; rig < model->rigs + model->rig_count; rig++) {
		if (!has_changed(rig, model->scene->updates))
			continue;
		pose(rig, &root, &to_model);
		rig->node->updated = model->scene->updates;
	}
}

static void follow_joints(double point[3], const vitr_skin *skin, vitr_packed_skin pulls)
{
	double x = point[0], y = point[1], z = point[2];
	point[0] = point[1] = point[2] = 0;
	for (int k = 0; k < 4; k++) {
		const float *row = &skin->rows[VITR_FLOATS_A_JOINT * (size_t)pulls.joints[k]];
		for (int axis = 0; pulls.weights[k] && axis < 3; axis++, row += 4)
			point[axis] += (row[0] * x + row[1] * y + row[2] * z + row[3]) *
				       (pulls.weights[k] * (1.0 / UINT8_MAX));
	}
}

void vitr_part_vertex(double out[3], const vitr_node *node, const vitr_node_part *part,
		      size_t vertex)
{
	const vitr_chunk *chunk = part->span->batch->decoding;
	const vitr_skin *skin = vitr_node_part_skin(node, part);
	vitr_stored_position(out, chunk, vertex);
	if (skin)
		follow_joints(out, skin, vitr_stored_skin(chunk, vertex));
	for (int axis = 0; axis < 3; axis++)
		out[axis] += chunk->anchor[axis];
}
