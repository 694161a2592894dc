/* A model from a program's parts, which are first put in the form that a file takes. */
#include <vitrine/support.h>

#include "scene/model.h"

struct entry {
	vitr_material *material;
	const vitr_mesh_desc *mesh;
	size_t part;
};

typedef char place[sizeof("parts[18446744073709551615]")];

struct assembly {
	vitr_asset asset;
	struct entry *entries; /* sorted, so that equal ones are neighbours */
	size_t *leaders;       /* for each part, the first with the same mesh and material */
	size_t *materials;     /* for each part, its material's index */
	place *places;
};

static int compare_entries(const void *left, const void *right)
{
	const struct entry *a = left, *b = right;
	if (a->material != b->material)
		return a->material->serial < b->material->serial ? -1 : 1;
	if (a->mesh != b->mesh)
		return (uintptr_t)a->mesh < (uintptr_t)b->mesh ? -1 : 1;
	return a->part < b->part ? -1 : 1;
}

static bool check_part(const vitr_workshop *workshop, const vitr_part_desc *part, vitr_error *error)
{
	vitr_matrix transform = vitr_matrix_from(part->transform);
	if (!part->mesh)
		return vitr_fail(error, VITR_ERROR_INPUT, "mesh: is missing");
	if (part->mesh->joints.data)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "joints: a part is rigid; give a mesh with joints to a node");
	if (part->material && part->material->workshop != workshop)
		return vitr_fail(error, VITR_ERROR_INPUT, "material: is another renderer's");
	return vitr_matrix_finite(&transform) ||
	       vitr_fail(error, VITR_ERROR_INPUT, "transform: is not finite");
}

static void describe_material(vitr_asset_material *described, const vitr_material *material)
{
	described->desc = material->desc;
	for (int slot = 0; slot < VITR_MAP_COUNT; slot++)
		described->textures[slot] = VITR_NONE;
}

static bool find_equals(struct assembly *assembly, size_t count, vitr_error *error)
{
	const struct entry *entries = assembly->entries;
	size_t capacity = 0;
	qsort(assembly->entries, count, sizeof(struct entry), compare_entries);
	for (size_t i = 0; i < count; i++) {
		bool new_material = i == 0 || entries[i].material != entries[i - 1].material;
		bool new_mesh = new_material || entries[i].mesh != entries[i - 1].mesh;
		assembly->asset.material_count += new_material;
		size_t material = assembly->asset.material_count - 1;
		if (!vitr_reserve(&assembly->asset.materials, &capacity, material + 1,
				  sizeof(vitr_asset_material), error))
			return false;
		if (new_material)
			describe_material(&assembly->asset.materials[material],
					  entries[i].material);
		assembly->materials[entries[i].part] = material;
		assembly->leaders[entries[i].part] =
			new_mesh ? entries[i].part : assembly->leaders[entries[i - 1].part];
	}
	return true;
}

static void describe_part(struct assembly *assembly, const vitr_part_desc *part, size_t index)
{
	vitr_asset *asset = &assembly->asset;
	size_t leader = assembly->leaders[index];
	size_t primitive =
		leader == index ? asset->primitive_count++ : asset->nodes[leader].first_primitive;
	if (leader == index) {
		snprintf(assembly->places[index], sizeof(place), "parts[%zu]", index);
		asset->primitives[primitive] =
			(vitr_asset_primitive){ assembly->places[index], *part->mesh,
						.material = assembly->materials[index] };
	}
	asset->nodes[asset->node_count++] = (vitr_asset_node){
		.name = part->name,
		.parent = VITR_NONE,
		.transform = vitr_matrix_from(part->transform),
		.first_primitive = primitive,
		.primitive_count = 1,
	};
}

static vitr_model *assemble(struct assembly *assembly, vitr_scene *scene,
			    const vitr_part_desc *parts, size_t count, vitr_error *error)
{
	for (size_t i = 0; i < count; i++) {
		if (!check_part(scene->workshop, &parts[i], error)) {
			vitr_error_prefix(error, "parts[%zu]", i);
			return NULL;
		}
		vitr_material *material = parts[i].material;
		assembly->entries[i] =
			(struct entry){ material ? material : scene->workshop->default_material,
					parts[i].mesh, i };
	}
	if (!find_equals(assembly, count, error))
		return NULL;
	for (size_t i = 0; i < count; i++)
		describe_part(assembly, &parts[i], i);

	const vitr_workshop *workshop = scene->workshop;
	vitr_model_job job = { .gles3 = workshop->gpu->gles3, .cache = &workshop->cache };
	vitr_model *model = vitr_model_prepare(&assembly->asset, &job, error);
	if (job.warning.code && workshop->warn)
		workshop->warn(workshop->warn_user, job.warning.message);
	if (!model)
		return NULL;
	for (const struct entry *at = assembly->entries; at < assembly->entries + count; at++) {
		vitr_material **slot = &model->materials[assembly->materials[at->part]];
		if (!*slot)
			*slot = vitr_material_retain(at->material);
	}
	if (vitr_model_attach(model, scene, error))
		return model;
	vitr_model_destroy(model);
	return NULL;
}

vitr_model *vitr_model_create(vitr_scene *scene, const vitr_part_desc *parts, size_t count,
			      vitr_error *error)
{
	struct assembly assembly = {
		.asset.nodes = vitr_alloc(count, sizeof(vitr_asset_node), error),
		.asset.primitives = vitr_alloc(count, sizeof(vitr_asset_primitive), error),
		.entries = vitr_alloc(count, sizeof(struct entry), error),
		.leaders = vitr_alloc(count, sizeof(size_t), error),
		.materials = vitr_alloc(count, sizeof(size_t), error),
		.places = vitr_alloc(count, sizeof(place), error),
	};
	vitr_model *model = NULL;
	if (assembly.asset.nodes && assembly.asset.primitives && assembly.entries &&
	    assembly.leaders && assembly.materials && assembly.places)
		model = assemble(&assembly, scene, parts, count, error);
	free(assembly.asset.nodes);
	free(assembly.asset.primitives);
	free(assembly.asset.materials);
	free(assembly.entries);
	free(assembly.leaders);
	free(assembly.materials);
	free(assembly.places);
	return model;
}
