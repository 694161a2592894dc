#include "scene/model.h"

#include <string.h>
#include <vitrine/support.h>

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

static bool make_nodes(vitr_model *model, const vitr_asset *asset, vitr_error *error)
{
	vitr_node *root = model->nodes;
	model->node_count = asset->node_count + 1;
	root->model = model;
	root->world = VITR_IDENTITY;
	root->placement = &root->world;
	vitr_node_init(root, NULL, &VITR_IDENTITY);
	for (size_t i = 0; i < asset->node_count; i++) {
		const vitr_asset_node *source = &asset->nodes[i];
		vitr_node *node = &root[i + 1];
		vitr_node *parent = source->parent == VITR_NONE ? root : &root[source->parent + 1];
		vitr_node_init(node, parent, &source->transform);
		node->model = model;
		node->name = source->name;
		node->at_rest = true;
		node->world = vitr_matrix_multiply(&parent->world, &node->local);
		node->placement = &root->world;
	}
	model->names = vitr_alloc(move_names(model, NULL), 1, error);
	if (model->names)
		move_names(model, model->names);
	return model->names != NULL;
}

static bool keep_lights(vitr_model *model, const vitr_asset *asset, vitr_error *error)
{
	size_t capacity = 0;
	for (size_t i = 0; i < asset->node_count; i++) {
		if (!asset->nodes[i].light)
			continue;
		if (!vitr_reserve(&model->lights, &capacity, model->light_count + 1,
				  sizeof(*model->lights), error))
			return false;
		model->lights[model->light_count++] =
			(struct vitr_model_light){ &model->nodes[i + 1], *asset->nodes[i].light };
	}
	return true;
}

vitr_model *vitr_model_prepare(vitr_asset *asset, vitr_model_job *job, vitr_error *error)
{
	vitr_model *model = vitr_alloc(1, sizeof(*model), error);
	if (!model)
		return NULL;
	*model = (vitr_model){
		.motion = asset->motion ? asset->motion : vitr_alloc(1, sizeof(vitr_motion), error),
		.nodes = vitr_alloc(asset->node_count + 1, sizeof(vitr_node), error),
		.materials = vitr_alloc(asset->material_count, sizeof(vitr_material *), error),
		.textures = vitr_alloc(asset->texture_count, sizeof(vitr_texture *), error),
		.cameras = vitr_copy(asset->cameras, asset->camera_count, sizeof(*asset->cameras),
				     error),
	};
	asset->motion = NULL;
	if (model->motion && model->nodes && model->materials && model->textures &&
	    model->cameras) {
		model->material_count = asset->material_count;
		model->texture_count = asset->texture_count;
		model->camera_count = asset->camera_count;
		if (make_nodes(model, asset, error) && keep_lights(model, asset, error) &&
		    vitr_animator_init(&model->animator, model->motion, error) &&
		    vitr_model_bake(model, asset, job, error))
			return model;
	}
	vitr_model_destroy(model);
	return NULL;
}

bool vitr_model_upload(vitr_model *model, vitr_workshop *workshop, bool *done, vitr_error *error)
{
	if (model->uploaded_meshes < model->mesh_count) {
		vitr_mesh *mesh = model->meshes[model->uploaded_meshes];
		if (!vitr_mesh_upload_next(mesh, workshop, error))
			return false;
		model->uploaded_meshes += mesh->uploaded_batches == mesh->batch_count;
	}
	*done = model->uploaded_meshes == model->mesh_count;
	if (*done)
		vitr_model_dress(model);
	return true;
}

bool vitr_model_attach(vitr_model *model, vitr_scene *scene, vitr_error *error)
{
	for (bool done = false; !done;)
		if (!vitr_model_upload(model, scene->workshop, &done, error))
			return false;
	for (size_t i = 0; i < model->mesh_count; i++) {
		const vitr_mesh *mesh = model->meshes[i];
		for (size_t k = 0; k < mesh->batch_count; k++)
			if (!vitr_material_accept(model->materials[mesh->pack.chunks[k].group],
						  &mesh->batches[k], error))
				return false;
	}
	model->scene = scene;
	model->next = scene->models;
	scene->models = model;
	for (size_t i = 0; i < model->node_count; i++) {
		model->nodes[i].scene = scene;
		vitr_scene_restructure(&model->nodes[i]);
	}
	vitr_node_link(model->nodes, scene->root);
	vitr_node_touch(model->nodes);
	for (size_t i = 0; i < model->light_count; i++)
		if (!vitr_node_set_light(model->lights[i].node, &model->lights[i].light, error))
			return false;
	return true;
}

static void detach(vitr_model *model)
{
	vitr_model **link = &model->scene->models;
	while (*link != model)
		link = &(*link)->next;
	*link = model->next;
	vitr_node_remove(model->nodes);
}

void vitr_model_destroy(vitr_model *model)
{
	if (!model)
		return;
	if (model->scene)
		detach(model);
	for (size_t i = 0; i < model->mesh_count; i++)
		vitr_mesh_destroy(model->meshes[i]);
	for (size_t i = 0; i < model->hierarchy_count; i++)
		vitr_hierarchy_release(&model->hierarchies[i]);
	for (size_t i = 0; i < model->rig_count; i++)
		vitr_rig_release(&model->rigs[i]);
	for (size_t i = 0; i < model->morphs_count; i++)
		free(model->morphs[i].weights);
	for (size_t i = 0; i < model->material_count; i++)
		vitr_material_destroy(model->materials[i]);
	for (size_t i = 0; i < model->texture_count; i++)
		vitr_texture_destroy(model->textures[i]);
	vitr_animator_release(&model->animator);
	vitr_motion_destroy(model->motion);
	free(model->lights);
	free(model->meshes);
	free(model->hierarchies);
	free(model->rigs);
	free(model->morphs);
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

static size_t count_draws(vitr_model *model)
{
	vitr_gpu *gpu = model->scene->workshop->gpu;
	vitr_draw_list list = { 0 };
	vitr_nodes_update(model->scene);
	bool gathered = vitr_draw_list_gather(&list, model->nodes, gpu->gles3, NULL);
	if (gathered)
		vitr_draw_list_merge(&list);
	/* Blended parts are put in order for each view, so each may take its own draws. */
	size_t draws = list.opaque_draw_count;
	for (size_t i = list.opaque_count; i < list.item_count; i++)
		draws += vitr_item_draws_twice(&list.items[i]) ? 2 : 1;
	vitr_draw_list_release(&list, gpu);
	return gathered ? draws : SIZE_MAX;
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
	for (size_t i = 0; i < model->mesh_count; i++) {
		vitr_mesh_info mesh = vitr_mesh_get_info(model->meshes[i]);
		double scale = i == VITR_MODEL_BAKED ? 1 : model->unbaked_scale;
		info.level_bytes += vitr_mesh_level_bytes(model->meshes[i]);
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
