#include "scene/node.h"

#include <string.h>
#include <vitrine/support.h>

#include "scene/model.h"

enum { FLOATS_A_JOINT = 12 };

static void mark_dirty(vitr_node *node)
{
	node->dirty = node->scene->nodes_dirty = true;
	vitr_scene_touch(node->scene);
}

void vitr_node_attach(vitr_node *node, vitr_scene *scene, vitr_node *parent,
		      const vitr_matrix *local)
{
	node->scene = scene;
	node->parent = parent;
	node->local = *local;
	node->rest_inverse = VITR_IDENTITY;
	for (int i = 0; i < 3; i++)
		node->offset.scale[i] = node->color[i] = 1;
	if (parent) {
		node->previous = parent->last_child;
		*(node->previous ? &node->previous->next : &parent->first_child) = node;
		parent->last_child = node;
	}
	mark_dirty(node);
	vitr_scene_restructure(node);
}

static void detach(vitr_node *node)
{
	vitr_node *parent = node->parent;
	if (!parent)
		return;
	*(node->previous ? &node->previous->next : &parent->first_child) = node->next;
	*(node->next ? &node->next->previous : &parent->last_child) = node->previous;
	node->parent = node->previous = node->next = NULL;
}

static void free_node(vitr_node *node)
{
	vitr_mesh_destroy(node->mesh);
	vitr_material_destroy(node->material);
	free(node->skin);
	free(node->parts);
	free(node);
}

void vitr_node_remove(vitr_node *top)
{
	detach(top);
	/* From the leaves up, with no recursion: a file may nest its nodes very deep. */
	for (vitr_node *node = top; node;) {
		if (node->first_child) {
			node = node->first_child;
			continue;
		}
		vitr_node *parent = node->parent;
		detach(node);
		vitr_scene_restructure(node);
		if (!node->model)
			free_node(node);
		node = parent;
	}
}

vitr_node *vitr_node_walk(const vitr_node *node, const vitr_node *top)
{
	if (node->first_child)
		return node->first_child;
	for (; node && node != top; node = node->parent)
		if (node->next)
			return node->next;
	return NULL;
}

static void set_joint(vitr_skin *skin, size_t joint, const vitr_matrix *matrix)
{
	for (size_t i = 0; i < FLOATS_A_JOINT; i++)
		skin->rows[FLOATS_A_JOINT * joint + i] = (float)matrix->m[4 * (i % 4) + i / 4];
}

static bool take_mesh(vitr_node *node, vitr_mesh *mesh, vitr_material *material, vitr_error *error)
{
	for (size_t i = 0; i < mesh->batch_count; i++)
		if (!vitr_material_accept(material, &mesh->batches[i], error))
			return false;
	node->parts = vitr_alloc(mesh->span_count, sizeof(vitr_part), error);
	if (!node->parts)
		return false;
	node->part_count = mesh->span_count;
	for (size_t i = 0; i < mesh->span_count; i++)
		node->parts[i] = (vitr_part){ .span = &mesh->spans[i], .material = material };
	mesh->references++;
	node->mesh = mesh;
	node->material = vitr_material_retain(material);
	if (mesh->joint_count == 0)
		return true;

	size_t rows_bytes = sizeof(float) * FLOATS_A_JOINT * mesh->joint_count;
	node->skin = vitr_alloc(1, sizeof(vitr_skin) + rows_bytes, error);
	if (!node->skin)
		return false;
	node->skin->joint_count = mesh->joint_count;
	for (size_t joint = 0; joint < mesh->joint_count; joint++)
		set_joint(node->skin, joint, &VITR_IDENTITY);
	return true;
}

static bool check_desc(const vitr_scene *scene, const vitr_node_desc *desc, vitr_error *error)
{
	vitr_matrix local = vitr_matrix_from(desc->transform);
	if (!vitr_matrix_finite(&local))
		return vitr_fail(error, VITR_ERROR_INPUT, "transform: is not finite");
	if (desc->parent && desc->parent->scene != scene)
		return vitr_fail(error, VITR_ERROR_INPUT, "parent: is in another scene");
	if (desc->mesh && desc->mesh->workshop != scene->workshop)
		return vitr_fail(error, VITR_ERROR_INPUT, "mesh: is another renderer's");
	if (desc->material && desc->material->workshop != scene->workshop)
		return vitr_fail(error, VITR_ERROR_INPUT, "material: is another renderer's");
	return true;
}

vitr_node *vitr_node_create(vitr_scene *scene, const vitr_node_desc *desc, vitr_error *error)
{
	if (!check_desc(scene, desc, error))
		return NULL;
	vitr_node *node = vitr_alloc(1, sizeof(*node), error);
	if (!node)
		return NULL;
	vitr_material *material =
		desc->material ? desc->material : scene->workshop->default_material;
	if (desc->mesh && !take_mesh(node, desc->mesh, material, error)) {
		free_node(node);
		return NULL;
	}
	vitr_matrix local = vitr_matrix_from(desc->transform);
	vitr_node_attach(node, scene, desc->parent ? desc->parent : scene->root, &local);
	return node;
}

void vitr_node_destroy(vitr_node *node)
{
	if (node && !node->model)
		vitr_node_remove(node);
}

void vitr_node_set_transform(vitr_node *node, const double transform[16])
{
	vitr_matrix local = vitr_matrix_from(transform);
	if (!vitr_matrix_finite(&local) || vitr_same_bytes(&local, &node->local, sizeof(local)))
		return;
	node->local = local;
	node->at_rest = false;
	mark_dirty(node);
}

void vitr_node_get_transform(const vitr_node *node, double transform[16])
{
	memcpy(transform, node->local.m, sizeof(node->local.m));
}

void vitr_node_set_visible(vitr_node *node, bool visible)
{
	if (node->hidden != visible)
		return;
	node->hidden = !visible;
	mark_dirty(node);
}

void vitr_node_set_color(vitr_node *node, const float color[3])
{
	if (!isfinite(color[0] + color[1] + color[2]) ||
	    vitr_same_bytes(color, node->color, sizeof(node->color)))
		return;
	memcpy(node->color, color, sizeof(node->color));
	mark_dirty(node);
}

/* Only a coat that comes or goes can call for another shader. */
void vitr_node_set_paint(vitr_node *node, const float color[4])
{
	float paint[4] = { 0 };
	if (color && !isfinite(color[0] + color[1] + color[2] + color[3]))
		return;
	for (int i = 0; color && color[3] > 0 && i < 4; i++)
		paint[i] = fminf(fmaxf(color[i], 0), 1);
	if (vitr_same_bytes(paint, node->own_paint, sizeof(paint)))
		return;
	node->scene->list.stale |= (paint[3] > 0) != (node->own_paint[3] > 0);
	memcpy(node->own_paint, paint, sizeof(paint));
	mark_dirty(node);
}

void vitr_node_set_greyed(vitr_node *node, bool greyed)
{
	if (node->own_greyed == greyed)
		return;
	node->own_greyed = greyed;
	node->scene->list.stale = true;
	mark_dirty(node);
}

static void set_offset(vitr_node *node, double field[3], const double values[3])
{
	static const struct vitr_offset none = { .scale = { 1, 1, 1 } };
	/* Adding zero turns -0 into 0. */
	const double given[] = { values[0] + 0.0, values[1] + 0.0, values[2] + 0.0 };
	if (!isfinite(given[0] + given[1] + given[2]) ||
	    vitr_same_bytes(given, field, sizeof(given)))
		return;
	memcpy(field, given, sizeof(given));
	node->offset_used = !vitr_same_bytes(&node->offset, &none, sizeof(none));
	mark_dirty(node);
}

void vitr_node_set_translation(vitr_node *node, const double offset[3])
{
	set_offset(node, node->offset.translation, offset);
}

void vitr_node_set_rotation(vitr_node *node, const double degrees[3])
{
	set_offset(node, node->offset.degrees, degrees);
}

void vitr_node_set_scale(vitr_node *node, const double factors[3])
{
	set_offset(node, node->offset.scale, factors);
}

void vitr_node_get_world_transform(vitr_node *node, double transform[16])
{
	vitr_nodes_update(node->scene);
	memcpy(transform, node->world.m, sizeof(node->world.m));
}

const char *vitr_node_get_name(const vitr_node *node)
{
	return node->name;
}

vitr_node *vitr_node_get_parent(const vitr_node *node)
{
	return node->parent == node->scene->root ? NULL : node->parent;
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
		for (size_t i = 0; i < FLOATS_A_JOINT; i++) {
			double *entry = &matrix.m[4 * (i % 4) + i / 4];
			*entry = node->skin->rows[FLOATS_A_JOINT * joint + i] +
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
		set_joint(skin, joint, &matrix);
	}
	skin->bounds = posed_bounds(node);
	skin->posed = true;
	mark_dirty(node);
	return true;
}

/* The turn comes between the node's scale and its rotation, so that it shears nothing. */
static vitr_matrix with_offset(const vitr_matrix *local, const struct vitr_offset *offset)
{
	vitr_matrix matrix = *local;
	double *const axes[] = { matrix.m, matrix.m + 4, matrix.m + 8 }, lengths[3];
	for (int axis = 0; axis < 3; axis++)
		lengths[axis] = vitr_normalize(axes[axis]);
	for (int axis = 2; axis >= 0; axis--) {
		double angle = fmod(offset->degrees[axis], 360) * (M_PI / 180);
		double c = cos(angle), s = sin(angle);
		double *a = axes[(axis + 1) % 3], *b = axes[(axis + 2) % 3];
		for (int i = 0; i < 3; i++) {
			double turned = c * a[i] + s * b[i];
			b[i] = c * b[i] - s * a[i];
			a[i] = turned;
		}
	}
	for (int axis = 0; axis < 3; axis++) {
		for (int i = 0; i < 3; i++)
			axes[axis][i] *= lengths[axis] * offset->scale[axis];
		matrix.m[12 + axis] += offset->translation[axis];
	}
	return matrix;
}

static void update_node(vitr_node *node)
{
	const vitr_node *parent = node->parent;
	node->world = node->offset_used ? with_offset(&node->local, &node->offset) : node->local;
	if (parent)
		node->world = vitr_matrix_multiply(&parent->world, &node->world);
	node->greyed = node->own_greyed || (parent && parent->greyed);
	memcpy(node->paint, parent && node->own_paint[3] == 0 ? parent->paint : node->own_paint,
	       sizeof(node->paint));
	node->shown = !node->hidden && (!parent || parent->shown);
	for (int i = 0; i < 3; i++)
		node->tint[i] = node->color[i] * (parent ? parent->tint[i] : 1);
	if (parent && node->at_rest && !node->offset_used) {
		node->placement = parent->placement;
	} else if (node->model) {
		node->own_placement = vitr_matrix_multiply(&node->world, &node->rest_inverse);
		node->placement = &node->own_placement;
	}
}

void vitr_nodes_update(vitr_scene *scene)
{
	if (!scene->nodes_dirty)
		return;
	scene->nodes_dirty = false;
	scene->updates++;
	for (vitr_node *node = scene->root; node; node = vitr_node_walk(node, scene->root)) {
		if (!node->dirty && !(node->parent && node->parent->updated == scene->updates))
			continue;
		update_node(node);
		node->dirty = false;
		node->updated = scene->updates;
	}
}

vitr_bounds vitr_part_bounds(const vitr_node *node, const vitr_part *part)
{
	vitr_bounds bounds = part->span->bounds;
	/* A dynamic mesh may have grown since it was posed. */
	if (node->skin && node->skin->posed)
		bounds = vitr_mesh_is_dynamic(node->mesh) ? posed_bounds(node) : node->skin->bounds;
	return vitr_bounds_transform(&bounds, vitr_part_matrix(node, part));
}

bool vitr_part_sweep(const vitr_node *node, const vitr_part *part, vitr_bounds *bounds)
{
	if (!part->sweep || vitr_bounds_empty(part->sweep))
		return false;
	*bounds = vitr_bounds_transform(part->sweep, &node->model->nodes->world);
	return true;
}
