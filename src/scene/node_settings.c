/* What a program sets on a node, and asks of it. */
#include <vitrine/support.h>

#include "scene/scene.h"

void vitr_node_set_transform(vitr_node *node, const double transform[16])
{
	vitr_matrix local = vitr_matrix_from(transform);
	if (!vitr_matrix_finite(&local) || vitr_same_bytes(&local, &node->local, sizeof(local)))
		return;
	node->local = local;
	node->at_rest = false;
	vitr_node_touch(node);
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
	vitr_node_touch(node);
}

void vitr_node_set_color(vitr_node *node, const float color[3])
{
	if (!isfinite(color[0] + color[1] + color[2]) ||
	    vitr_same_bytes(color, node->color, sizeof(node->color)))
		return;
	memcpy(node->color, color, sizeof(node->color));
	vitr_node_touch(node);
}

void vitr_node_set_paint(vitr_node *node, const float color[4])
{
	float paint[4] = { 0 };
	if (color && !isfinite(color[0] + color[1] + color[2] + color[3]))
		return;
	for (int i = 0; color && color[3] > 0 && i < 4; i++)
		paint[i] = fminf(fmaxf(color[i], 0), 1);
	if (vitr_same_bytes(paint, node->own_paint, sizeof(paint)))
		return;
	memcpy(node->own_paint, paint, sizeof(paint));
	vitr_node_touch(node);
}

void vitr_node_set_greyed(vitr_node *node, bool greyed)
{
	if (node->own_greyed == greyed)
		return;
	node->own_greyed = greyed;
	vitr_node_touch(node);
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
	vitr_node_touch(node);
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
