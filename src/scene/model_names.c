/* Finding the things in a model by name: nodes, cameras and material variants. */
#include <stdio.h>
#include <vitrine/support.h>

#include "scene/model.h"

static bool is_named(const char *name, const char *wanted)
{
	return name && strcmp(name, wanted) == 0;
}

bool vitr_find_named(const void *owner, vitr_name_fn *name_of, size_t count, const char *kind,
		     const char *whose, const char *name, size_t *index, vitr_error *error)
{
	size_t found = 0;
	while (found < count && !is_named(name_of(owner, found), name))
		found++;
	if (found == count && *name && !name[strspn(name, "0123456789")])
		found = strtoul(name, NULL, 10);
	if (found < count) {
		*index = found;
		return true;
	}
	char list[320] = "";
	size_t used = 0;
	for (size_t i = 0; i < count && used < sizeof(list); i++) {
		const char *known = name_of(owner, i);
		used += (size_t)snprintf(list + used, sizeof(list) - used, "%s%zu (%s)",
					 i ? ", " : "", i, known ? known : "unnamed");
	}
	return vitr_fail(error, VITR_ERROR_INPUT, "no %s \"%.120s\": the %s has %s%s", kind, name,
			 whose, used ? list : "none", used >= sizeof(list) ? "..." : "");
}

vitr_node *vitr_model_find_node(vitr_model *model, const char *name)
{
	for (size_t i = 0; i < model->node_count; i++)
		if (is_named(model->nodes[i].name, name))
			return &model->nodes[i];
	return NULL;
}

static const char *camera_name(const void *cameras, size_t index)
{
	const vitr_asset_camera *camera = (const vitr_asset_camera *)cameras + index;
	return camera->name ? camera->name : camera->node_name;
}

bool vitr_model_find_camera(vitr_model *model, const char *name, vitr_camera *camera,
			    vitr_error *error)
{
	size_t index = 0;
	while (index < model->camera_count && !is_named(model->cameras[index].name, name) &&
	       !is_named(model->cameras[index].node_name, name))
		index++;
	if (index == model->camera_count &&
	    !vitr_find_named(model->cameras, camera_name, model->camera_count, "camera", "model",
			     name, &index, error))
		return false;

	vitr_nodes_update(model->scene);
	size_t node = model->cameras[index].node;
	const vitr_matrix *placement = model->nodes[node == VITR_NONE ? 0 : node + 1].placement;
	*camera = model->cameras[index].camera;
	vitr_matrix_point(camera->eye, placement, camera->eye);
	vitr_matrix_point(camera->target, placement, camera->target);
	vitr_matrix_direction(camera->up, placement, camera->up);
	return true;
}

size_t vitr_model_count_variants(const vitr_model *model)
{
	return model->motion->variant_count;
}

const char *vitr_model_get_variant_name(const vitr_model *model, size_t variant)
{
	return variant < model->motion->variant_count ? model->motion->variant_names[variant]
						      : NULL;
}

static const char *variant_name(const void *model, size_t index)
{
	return vitr_model_get_variant_name(model, index);
}

/* The parts that the variant hides go to the back, past `part_count`. */
static void dress_node(const vitr_model *model, vitr_node *node)
{
	node->part_count = 0;
	for (vitr_node_part *part = node->parts; part < node->parts + node->stored_parts; part++) {
		size_t material = part->choices ? part->choices[model->choice]
						: part->span->batch->decoding->group;
		if (material == VITR_NONE)
			continue;
		vitr_node_part shown = *part;
		shown.material = model->materials[material];
		*part = node->parts[node->part_count];
		node->parts[node->part_count++] = shown;
	}
}

void vitr_model_dress(vitr_model *model)
{
	for (vitr_node *node = model->nodes; node < model->nodes + model->node_count; node++)
		if (node->stored_parts > 0)
			dress_node(model, node);
}

bool vitr_model_set_variant(vitr_model *model, const char *name, vitr_error *error)
{
	size_t variant = 0;
	if (name && !vitr_find_named(model, variant_name, model->motion->variant_count, "variant",
				     "model", name, &variant, error))
		return false;
	size_t choice = name ? variant + 1 : 0;
	if (choice == model->choice)
		return true;
	model->choice = choice;
	vitr_model_dress(model);
	model->scene->list.stale = true;
	vitr_scene_touch(model->scene);
	return true;
}
