#include "scene/node.h"

#include <string.h>
#include <vitrine/support.h>

#include "scene/model.h"

static void list_as_changed(vitr_node *node)
{
	node->changed_link = &node->parent->first_changed;
	node->next_changed = *node->changed_link;
	if (node->next_changed)
		node->next_changed->changed_link = &node->next_changed;
	*node->changed_link = node;
}

static void unlist(vitr_node *node)
{
	if (!node->changed_link)
		return;
	*node->changed_link = node->next_changed;
	if (node->next_changed)
		node->next_changed->changed_link = node->changed_link;
	node->changed_link = NULL;
}

void vitr_node_touch(vitr_node *node)
{
	node->dirty = node->scene->nodes_dirty = true;
	for (vitr_node *at = node; at->parent && !at->changed_link; at = at->parent)
		list_as_changed(at);
	vitr_scene_touch(node->scene);
}

void vitr_node_link(vitr_node *node, vitr_node *parent)
{
	node->parent = parent;
	node->previous = parent->last_child;
	*(node->previous ? &node->previous->next : &parent->first_child) = node;
	parent->last_child = node;
}

void vitr_node_init(vitr_node *node, vitr_node *parent, const vitr_matrix *local)
{
	node->local = *local;
	node->rest_inverse = VITR_IDENTITY;
	for (int i = 0; i < 3; i++)
		node->offset.scale[i] = node->color[i] = 1;
	if (parent)
		vitr_node_link(node, parent);
}

static void detach(vitr_node *node)
{
	vitr_node *parent = node->parent;
	if (!parent)
		return;
	unlist(node);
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
		vitr_node_set_light(node, NULL, NULL);
		vitr_emitters_drop(node);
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

static bool take_mesh(vitr_node *node, vitr_mesh *mesh, vitr_material *material, vitr_error *error)
{
	for (size_t i = 0; i < mesh->batch_count; i++)
		if (!vitr_material_accept(material, &mesh->batches[i], error))
			return false;
	node->parts = vitr_alloc(mesh->span_count, sizeof(vitr_node_part), error);
	if (!node->parts)
		return false;
	node->part_count = mesh->span_count;
	for (size_t i = 0; i < mesh->span_count; i++)
		node->parts[i] = (vitr_node_part){ .span = &mesh->spans[i], .material = material };
	mesh->references++;
	node->mesh = mesh;
	node->material = vitr_material_retain(material);
	if (mesh->joint_count > 0)
		node->skin = vitr_skin_create(mesh->joint_count, error);
	return node->skin || mesh->joint_count == 0;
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
	node->scene = scene;
	vitr_node_init(node, desc->parent ? desc->parent : scene->root, &local);
	vitr_node_touch(node);
	vitr_scene_restructure(node);
	return node;
}

void vitr_node_destroy(vitr_node *node)
{
	if (node && !node->model)
		vitr_node_remove(node);
}

/* The turn comes between the node's scale and its rotation, so that it shears nothing. */
static vitr_matrix with_offset(const vitr_matrix *local, const struct vitr_offset *offset)
{
	vitr_matrix matrix = *local;
	double *const axes[] = { matrix.m, matrix.m + 4, matrix.m + 8 }, lengths[3];
	for (int axis = 0; axis < 3; axis++)
		lengths[axis] = vitr_normalize(axes[axis]);
	for (int axis = 2; axis >= 0; axis--) {
		if (offset->degrees[axis] == 0)
			continue;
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

static void update_tree(vitr_node *top)
{
	for (vitr_node *node = top; node; node = vitr_node_walk(node, top)) {
		update_node(node);
		unlist(node);
		node->dirty = false;
		node->updated = top->scene->updates;
	}
}

void vitr_nodes_update(vitr_scene *scene)
{
	if (!scene->nodes_dirty)
		return;
	scene->nodes_dirty = false;
	scene->updates++;
	for (vitr_node *node = scene->root; node; node = node->first_changed ?: node->parent) {
		unlist(node);
		if (node->dirty)
			update_tree(node);
	}
	for (vitr_model *model = scene->models; model; model = model->next) {
		for (size_t i = 0; i < model->morphs_count; i++)
			vitr_morphs_blend(&model->morphs[i]);
		vitr_rigs_update(model);
	}
}
