#include "scene/model.h"

#include <string.h>
#include <vitrine/support.h>

vitr_model *vitr_model_new(vitr_scene *scene, const vitr_asset *asset, vitr_error *error)
{
	vitr_model *model = vitr_alloc(1, sizeof(*model), error);
	if (!model)
		return NULL;
	*model = (vitr_model){ .scene = scene, .next = scene->models };
	scene->models = model;
	model->nodes = vitr_alloc(asset->node_count + 1, sizeof(vitr_node), error);
	model->materials = vitr_alloc(asset->material_count, sizeof(vitr_material *), error);
	model->textures = vitr_alloc(asset->texture_count, sizeof(vitr_texture *), error);
	model->cameras =
		vitr_copy(asset->cameras, asset->camera_count, sizeof(*asset->cameras), error);
	if (!model->nodes || !model->materials || !model->textures || !model->cameras) {
		vitr_model_destroy(model);
		return NULL;
	}
	model->material_count = asset->material_count;
	model->texture_count = asset->texture_count;
	model->camera_count = asset->camera_count;
	return model;
}

/* With no `storage`, only counts. Returns the bytes used. */
static size_t move_name(const char **name, char *storage, size_t used)
{
	if (!*name)
		return used;
	size_t size = strlen(*name) + 1;
	if (storage)
		*name = memcpy(storage + used, *name, size);
	return used + size;
}

static size_t move_names(vitr_model *model, char *storage)
{
	size_t used = 0;
	for (size_t i = 0; i < model->node_count; i++)
		used = move_name(&model->nodes[i].name, storage, used);
	for (size_t i = 0; i < model->camera_count; i++) {
		used = move_name(&model->cameras[i].name, storage, used);
		used = move_name(&model->cameras[i].node_name, storage, used);
	}
	return used;
}

bool vitr_model_finish(vitr_model *model, const vitr_asset *asset, vitr_error *error)
{
	vitr_scene *scene = model->scene;
	vitr_node *root = model->nodes;
	model->node_count = asset->node_count + 1;
	root->model = model;
	root->world = VITR_IDENTITY;
	vitr_node_attach(root, scene, scene->root, &VITR_IDENTITY);
	for (size_t i = 0; i < asset->node_count; i++) {
		const vitr_asset_node *source = &asset->nodes[i];
		vitr_node *node = &root[i + 1];
		vitr_node *parent = source->parent == VITR_NONE ? root : &root[source->parent + 1];
		vitr_node_attach(node, scene, parent, &source->transform);
		node->model = model;
		node->name = source->name;
		node->at_rest = true;
		node->world = vitr_matrix_multiply(&parent->world, &node->local);
	}
	model->names = vitr_alloc(move_names(model, NULL), 1, error);
	if (!model->names)
		return false;
	move_names(model, model->names);
	return vitr_model_bake(model, asset, error);
}

void vitr_model_destroy(vitr_model *model)
{
	if (!model)
		return;
	vitr_model **link = &model->scene->models;
	while (*link != model)
		link = &(*link)->next;
	*link = model->next;
	if (model->node_count > 0)
		vitr_node_remove(model->nodes);
	for (int i = 0; i < VITR_MODEL_MESHES; i++)
		vitr_mesh_destroy(model->meshes[i]);
	for (size_t i = 0; i < model->material_count; i++)
		vitr_material_destroy(model->materials[i]);
	for (size_t i = 0; i < model->texture_count; i++)
		vitr_texture_destroy(model->textures[i]);
	free(model->nodes);
	free(model->parts);
	free(model->materials);
	free(model->textures);
	free(model->cameras);
	free(model->names);
	free(model);
}

vitr_node *vitr_model_get_root(vitr_model *model)
{
	return model->nodes;
}

static bool is_named(const char *name, const char *wanted)
{
	return name && strcmp(name, wanted) == 0;
}

vitr_node *vitr_model_find_node(vitr_model *model, const char *name)
{
	for (size_t i = 0; i < model->node_count; i++)
		if (is_named(model->nodes[i].name, name))
			return &model->nodes[i];
	return NULL;
}

static bool fail_for_camera(const vitr_model *model, const char *name, vitr_error *error)
{
	char list[320] = "";
	size_t used = 0;
	for (size_t i = 0; i < model->camera_count && used < sizeof(list); i++) {
		const vitr_asset_camera *camera = &model->cameras[i];
		const char *known = camera->name ? camera->name : camera->node_name;
		used += (size_t)snprintf(list + used, sizeof(list) - used, "%s%zu (%s)",
					 i ? ", " : "", i, known ? known : "unnamed");
	}
	return vitr_fail(error, VITR_ERROR_INPUT, "no camera \"%s\": the model has %s", name,
			 used ? list : "none");
}

bool vitr_model_find_camera(vitr_model *model, const char *name, vitr_camera *camera,
			    vitr_error *error)
{
	size_t index = 0;
	while (index < model->camera_count && !is_named(model->cameras[index].name, name) &&
	       !is_named(model->cameras[index].node_name, name))
		index++;
	if (index == model->camera_count && *name && !name[strspn(name, "0123456789")])
		index = strtoul(name, NULL, 10);
	if (index >= model->camera_count)
		return fail_for_camera(model, name, error);

	vitr_nodes_update(model->scene);
	const vitr_matrix *world = &model->nodes->world;
	*camera = model->cameras[index].camera;
	vitr_matrix_point(camera->eye, world, camera->eye);
	vitr_matrix_point(camera->target, world, camera->target);
	vitr_matrix_direction(camera->up, world, camera->up);
	return true;
}

static size_t count_draws(vitr_model *model)
{
	vitr_gpu *gpu = model->scene->workshop->gpu;
	vitr_draw_list list = { 0 };
	vitr_nodes_update(model->scene);
	if (vitr_draw_list_gather(&list, model->nodes, gpu->gles3, NULL))
		vitr_draw_list_merge(&list);
	/* Blended parts are put in order for each view, so each may take its own draws. */
	size_t draws = list.opaque_draw_count;
	for (size_t i = list.opaque_count; i < list.item_count; i++)
		draws += vitr_item_draws_twice(&list.items[i]) ? 2 : 1;
	vitr_draw_list_release(&list, gpu);
	return draws;
}

vitr_model_info vitr_model_get_info(vitr_model *model)
{
	vitr_model_info info = {
		.nodes = model->node_count - 1,
		.materials = model->material_count,
		.textures = model->texture_count,
		.cameras = model->camera_count,
		.draws = count_draws(model),
	};
	vitr_mesh_info *all = &info.geometry;
	all->bounds = vitr_nodes_bounds(model->nodes);
	for (int i = 0; i < VITR_MODEL_MESHES; i++) {
		vitr_mesh_info mesh = vitr_mesh_get_info(model->meshes[i]);
		double scale = i == VITR_MODEL_SHARED ? model->shared_scale : 1;
		all->vertices += mesh.vertices;
		all->vertex_bytes += mesh.vertex_bytes;
		all->index_bytes += mesh.index_bytes;
		all->max_position_error =
			fmax(all->max_position_error, scale * mesh.max_position_error);
		all->max_normal_error_degrees =
			fmax(all->max_normal_error_degrees, mesh.max_normal_error_degrees);
	}
	for (size_t i = 0; i < model->node_count; i++) {
		for (size_t k = 0; k < model->nodes[i].part_count; k++) {
			const vitr_span *span = model->nodes[i].parts[k].span;
			all->triangles +=
				span->batch->primitive == VITR_TRIANGLES ? span->count / 3 : 0;
		}
	}
	for (size_t i = 0; i < model->texture_count; i++)
		info.texture_bytes += vitr_texture_bytes(model->textures[i]);
	return info;
}
