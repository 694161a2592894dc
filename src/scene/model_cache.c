/* An entry holds which shapes are shared, then the hierarchies after their count, then the packs.
 */
#include "scene/model_cache.h"

#include <unistd.h>

#include "base/file.h"
#include "vertex/pack_file.h"

/* Fewer are packed in about the time that an SD card takes to find a file. */
enum { FEWEST_VERTICES = 10000 };

/* A file of levels has its checksum within these. */
enum { LEVELS_HEADER_BYTES = 24 };

/* Skins and morphs need more of a geometry than its pack holds. */
static bool is_worth_keeping(const vitr_model_plan *plan)
{
	uint64_t vertices = 0;
	for (size_t i = 0; i < plan->asset->primitive_count; i++) {
		const vitr_asset_primitive *primitive = &plan->asset->primitives[i];
		if (primitive->mesh.joints.data || primitive->offset_count > 0)
			return false;
		vertices += primitive->mesh.positions.count;
	}
	return plan->is_large || vertices >= FEWEST_VERTICES;
}

static void mix_prepared_levels(vitr_digest *key, const char *model_path)
{
	char path[PATH_MAX + sizeof(".levels")];
	struct stat status;
	snprintf(path, sizeof(path), "%s.levels", model_path);
	int fd = vitr_file_open(path, &status, NULL);
	if (fd < 0)
		return;
	vitr_digest_mix(key, &status.st_size, sizeof(status.st_size));
	vitr_digest_mix_file(key, fd, LEVELS_HEADER_BYTES, NULL);
	close(fd);
}

/* The maps' sizes decide how finely UVs are stored. */
static void mix_looks(vitr_digest *key, const vitr_asset *asset)
{
	vitr_digest_mix(key, asset->materials, asset->material_count * sizeof(*asset->materials));
	for (size_t i = 0; i < asset->texture_count; i++) {
		vitr_size size = { 0 };
		vitr_image_measure(asset->textures[i].encoded, asset->textures[i].encoded_size,
				   &size, NULL);
		vitr_digest_mix(key, &size, sizeof(size));
	}
}

static void mix_nodes(vitr_digest *key, const vitr_model_plan *plan, const vitr_model *model)
{
	for (size_t i = 0; i < plan->asset->node_count; i++) {
		const vitr_asset_node *node = &plan->asset->nodes[i];
		const uint64_t facts[] = { node->first_primitive, node->primitive_count,
					   plan->roles[i].family, plan->roles[i].swells };
		vitr_digest_mix(key, facts, sizeof(facts));
		vitr_digest_mix(key, &model->nodes[i + 1].world, sizeof(vitr_matrix));
	}
}

static bool make_key(vitr_digest *key, const vitr_model_plan *plan, const vitr_model *model,
		     const vitr_model_job *job)
{
	const vitr_asset *asset = plan->asset;
	const uint64_t facts[] = { job->gles3, asset->node_count, asset->primitive_count,
				   asset->texture_count };
	if (!vitr_digest_of_build(key))
		return false;
	vitr_digest_mix(key, facts, sizeof(facts));
	mix_looks(key, asset);
	mix_nodes(key, plan, model);
	for (size_t i = 0; i < asset->primitive_count; i++) {
		const vitr_asset_primitive *primitive = &asset->primitives[i];
		vitr_digest_mix(key, &primitive->material, sizeof(size_t));
		vitr_digest_mix(key, primitive->choices,
				(model->motion->variant_count + 1) * sizeof(size_t));
		if (!vitr_mesh_desc_digest(key, &primitive->mesh))
			return false;
	}
	if (job->path)
		mix_prepared_levels(key, job->path);
	return true;
}

static bool take_hierarchies(vitr_model *model, size_t most, vitr_disk_reader *entry)
{
	size_t count;
	if (!vitr_disk_take(entry, &count, sizeof(count)) || count > most)
		return false;
	model->hierarchies = vitr_alloc(count, sizeof(vitr_hierarchy), NULL);
	bool ok = model->hierarchies != NULL;
	while (ok && model->hierarchy_count < count)
		ok = vitr_hierarchy_take(&model->hierarchies[model->hierarchy_count++], entry);
	return ok;
}

static void drop_hierarchies(vitr_model *model)
{
	while (model->hierarchy_count > 0)
		vitr_hierarchy_release(&model->hierarchies[--model->hierarchy_count]);
	free(model->hierarchies);
	model->hierarchies = NULL;
}

static bool take_packs(vitr_model_cache *cache, const vitr_model_plan *plan,
		       const vitr_model *model, const uint8_t *shared, vitr_disk_reader *entry)
{
	size_t pieces[VITR_MODEL_MORPHED] = { 0 };
	for (size_t i = 0; i < plan->asset->primitive_count; i++) {
		size_t uses = plan->shapes[i].uses;
		if (shared[i] ? uses == 0 : plan->shapes[i].shared)
			return false;
		pieces[shared[i] ? VITR_MODEL_SHARED : VITR_MODEL_BAKED] += shared[i] ? 1 : uses;
	}
	for (int i = 0; i < VITR_MODEL_MORPHED; i++) {
		vitr_pack_setting setting = { model->hierarchies, model->hierarchy_count, pieces[i],
					      plan->asset->material_count };
		if (!vitr_pack_take(&cache->packs[i], &setting, entry))
			return false;
	}
	return true;
}

bool vitr_model_cache_find(vitr_model_cache *cache, vitr_model_plan *plan, vitr_model *model,
			   const vitr_model_job *job)
{
	vitr_disk_reader entry;
	cache->keyed = vitr_disk_cache_is_on(job->cache) && is_worth_keeping(plan) &&
		       make_key(&cache->key, plan, model, job);
	if (!cache->keyed || !vitr_disk_open(&entry, job->cache, VITR_CACHED_PACKS, cache->key))
		return false;
	size_t count = plan->asset->primitive_count;
	uint8_t *shared = vitr_disk_take_array(&entry, count, 1);
	cache->found = shared && take_hierarchies(model, count, &entry) &&
		       take_packs(cache, plan, model, shared, &entry);
	vitr_disk_close(&entry);
	for (size_t i = 0; cache->found && i < count; i++)
		plan->shapes[i].shared = shared[i];
	free(shared);
	if (!cache->found) {
		vitr_model_cache_release(cache);
		drop_hierarchies(model);
	}
	return cache->found;
}

static uint64_t chunk_bytes(const vitr_model *model)
{
	uint64_t bytes = 0;
	for (int i = 0; i < VITR_MODEL_MORPHED; i++) {
		const vitr_pack *pack = &model->meshes[i]->pack;
		for (size_t k = 0; k < pack->chunk_count; k++)
			bytes += vitr_chunk_vertex_bytes(&pack->chunks[k]) +
				 pack->chunks[k].index_count * sizeof(uint16_t);
	}
	return bytes;
}

void vitr_model_cache_keep(const vitr_model_cache *cache, const vitr_model_plan *plan,
			   const vitr_model *model, const vitr_model_job *job)
{
	vitr_disk_writer entry;
	/* A warning is given again at each load, until its cause is put right. */
	if (!cache->keyed || cache->found || job->warning.code ||
	    !vitr_disk_begin(&entry, job->cache, VITR_CACHED_PACKS, cache->key, NULL))
		return;
	/* One that is too large would otherwise wear the disk at each load, for nothing. */
	if (chunk_bytes(model) > entry.most_bytes)
		vitr_new_file_discard(&entry.draft);
	for (size_t i = 0; i < plan->asset->primitive_count; i++)
		vitr_disk_put(&entry, &(uint8_t){ plan->shapes[i].shared }, 1);
	vitr_disk_put(&entry, &model->hierarchy_count, sizeof(size_t));
	for (size_t i = 0; i < model->hierarchy_count; i++)
		vitr_hierarchy_put(&model->hierarchies[i], &entry);
	for (int i = 0; i < VITR_MODEL_MORPHED; i++)
		vitr_pack_put(&model->meshes[i]->pack, model->hierarchies, &entry);
	vitr_disk_commit(&entry, NULL);
}

void vitr_model_cache_release(vitr_model_cache *cache)
{
	for (int i = 0; i < VITR_MODEL_MORPHED; i++)
		vitr_pack_release(&cache->packs[i]);
}
