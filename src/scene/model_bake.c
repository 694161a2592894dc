/* Packs a model's primitives as its plan says, and hands the results out to its nodes. */
#include <vitrine/support.h>

#include "scene/model_cache.h"

enum { MAX_BONES = 1 << 20 };

/* One primitive on one of the asset's nodes. */
struct use {
	size_t node, primitive, mesh, piece;
};

/* The pieces of the baked or the shared mesh, and afterwards the ranges of each. */
struct packing {
	vitr_piece *pieces;
	size_t count;
	size_t *starts; /* piece i has ranges[starts[i]] up to ranges[starts[i + 1]] */
	size_t *ranges;
};

struct bakery {
	vitr_model *model;
	const vitr_asset *asset;
	vitr_model_plan plan;
	vitr_model_cache cache;
	struct use *uses;
	struct packing packings[VITR_MODEL_MORPHED];
	size_t bones;
};

static vitr_piece piece_of(const struct bakery *bakery, size_t primitive)
{
	const vitr_shape *shape = &bakery->plan.shapes[primitive];
	return (vitr_piece){ shape->geometry, VITR_IDENTITY,
			     bakery->asset->primitives[primitive].material,
			     .uv_texels = { shape->uv_texels[0], shape->uv_texels[1] } };
}

static bool make_room(struct bakery *bakery, vitr_error *error)
{
	vitr_model *model = bakery->model;
	const vitr_asset *asset = bakery->asset;
	size_t counts[VITR_MODEL_MORPHED + 1] = { 0 }, holders = 0;
	for (size_t i = 0; i < asset->primitive_count; i++) {
		const vitr_shape *shape = &bakery->plan.shapes[i];
		if (asset->primitives[i].offset_count > 0)
			counts[VITR_MODEL_MORPHED] += shape->uses;
		else
			counts[shape->shared] += shape->shared ? 1 : shape->uses;
	}
	for (size_t i = 0; i < asset->node_count; i++)
		holders += asset->nodes[i].target_count > 0;
	for (int mesh = 0; mesh < VITR_MODEL_MORPHED; mesh++)
		bakery->packings[mesh].pieces = vitr_alloc(counts[mesh], sizeof(vitr_piece), error);
	bakery->uses = vitr_alloc(bakery->plan.uses, sizeof(struct use), error);
	model->morphs = vitr_alloc(holders, sizeof(vitr_morphs), error);
	model->meshes = vitr_alloc(VITR_MODEL_MORPHED + counts[VITR_MODEL_MORPHED],
				   sizeof(vitr_mesh *), error);
	model->mesh_count = model->meshes ? VITR_MODEL_MORPHED : 0;
	return bakery->packings[0].pieces && bakery->packings[1].pieces && bakery->uses &&
	       model->morphs && model->meshes;
}

/* Each node blends a copy of its own, which its instances share. */
static bool pack_morphed(struct bakery *bakery, const struct use *use, vitr_error *error)
{
	vitr_model *model = bakery->model;
	vitr_shape *shape = &bakery->plan.shapes[use->primitive];
	const vitr_asset_primitive *primitive = &bakery->asset->primitives[use->primitive];
	vitr_morphs *morphs = model->nodes[vitr_holder_of(bakery->asset, use->node) + 1].morphs;
	if (shape->mesh && model->meshes + shape->mesh >= morphs->meshes)
		return true;
	const vitr_mesh *twin = shape->mesh ? model->meshes[shape->mesh] : NULL;
	vitr_piece piece = piece_of(bakery, use->primitive);
	vitr_mesh *mesh = vitr_mesh_pack(&piece, 1, VITR_MEETS_ANYWHERE, error);
	shape->mesh = model->mesh_count;
	model->meshes[model->mesh_count++] = mesh;
	morphs->mesh_count++;
	return mesh && vitr_mesh_make_live(mesh, twin, shape->geometry, primitive->offsets,
					   primitive->offset_count, error);
}

static bool place_use(struct bakery *bakery, struct use *use, vitr_error *error)
{
	vitr_shape *shape = &bakery->plan.shapes[use->primitive];
	struct packing *packing = &bakery->packings[shape->shared];
	if (bakery->asset->primitives[use->primitive].offset_count > 0) {
		if (!pack_morphed(bakery, use, error))
			return false;
	} else if (shape->mesh == VITR_MODEL_BAKED) {
		const vitr_asset_skin *skin =
			vitr_skin_of(bakery->asset, use->node, use->primitive);
		vitr_piece piece = piece_of(bakery, use->primitive);
		if (!shape->shared) {
			piece.transform = skin ? bakery->plan.skins[skin->index].bake
					       : bakery->model->nodes[use->node + 1].world;
			piece.family = bakery->plan.roles[use->node].family;
		}
		shape->mesh = shape->shared ? VITR_MODEL_SHARED : VITR_MODEL_BAKED;
		shape->piece = packing->count;
		packing->pieces[packing->count++] = piece;
	}
	use->mesh = shape->mesh;
	use->piece = shape->piece;
	return true;
}

static bool list_uses(struct bakery *bakery, vitr_error *error)
{
	vitr_model *model = bakery->model;
	struct use *use = bakery->uses;
	for (size_t i = 0; i < bakery->asset->node_count; i++) {
		const vitr_asset_node *source = &bakery->asset->nodes[i];
		if (source->target_count > 0) {
			vitr_morphs *morphs = &model->morphs[model->morphs_count++];
			if (!vitr_morphs_init(morphs, &model->nodes[i + 1], source, error))
				return false;
			morphs->meshes = model->meshes + model->mesh_count;
		}
		for (size_t k = 0; k < source->primitive_count; k++, use++) {
			*use = (struct use){ i, .primitive = source->first_primitive + k };
			if (!place_use(bakery, use, error))
				return false;
		}
	}
	return true;
}

static bool index_ranges(struct packing *packing, const vitr_pack *pack, vitr_error *error)
{
	size_t *starts = packing->starts = vitr_alloc(packing->count + 2, sizeof(size_t), error);
	packing->ranges = vitr_alloc(pack->range_count, sizeof(size_t), error);
	if (!starts || !packing->ranges)
		return false;
	for (size_t i = 0; i < pack->range_count; i++)
		starts[pack->ranges[i].piece + 2]++;
	for (size_t i = 2; i < packing->count + 2; i++)
		starts[i] += starts[i - 1];
	for (size_t i = 0; i < pack->range_count; i++)
		packing->ranges[starts[pack->ranges[i].piece + 1]++] = i;
	return true;
}

static bool pack_meshes(struct bakery *bakery, vitr_error *error)
{
	vitr_model *model = bakery->model;
	bool all_baked = bakery->packings[VITR_MODEL_SHARED].count == 0 &&
			 model->mesh_count == VITR_MODEL_MORPHED;
	vitr_neighbours meets = all_baked ? VITR_MEETS_ITSELF : VITR_MEETS_ANYWHERE;
	for (int i = 0; i < VITR_MODEL_MORPHED; i++) {
		struct packing *packing = &bakery->packings[i];
		vitr_mesh *mesh = model->meshes[i] =
			bakery->cache.found
				? vitr_mesh_from_pack(&bakery->cache.packs[i], error)
				: vitr_mesh_pack(packing->pieces, packing->count, meets, error);
		if (!mesh || !index_ranges(packing, &mesh->pack, error))
			return false;
	}
	return true;
}

/* NULL past the last. */
static const vitr_span *span_of(const struct bakery *bakery, const struct use *use, size_t index)
{
	const vitr_mesh *mesh = bakery->model->meshes[use->mesh];
	if (use->mesh >= VITR_MODEL_MORPHED)
		return index < mesh->span_count ? &mesh->spans[index] : NULL;
	const struct packing *packing = &bakery->packings[use->mesh];
	index += packing->starts[use->piece];
	return index < packing->starts[use->piece + 1] ? &mesh->spans[packing->ranges[index]]
						       : NULL;
}

static bool make_part(struct bakery *bakery, const struct use *use, vitr_node_part *part,
		      vitr_error *error)
{
	vitr_model *model = bakery->model;
	const vitr_model_plan *plan = &bakery->plan;
	vitr_node *node = &model->nodes[use->node + 1];
	const vitr_asset_skin *skin = vitr_skin_of(bakery->asset, use->node, use->primitive);
	const vitr_binding_pose *pose = skin ? &plan->skins[skin->index] : NULL;
	bool morphs = part->span->batch->live &&
		      plan->roles[vitr_holder_of(bakery->asset, use->node)].morphs;
	part->baked = use->mesh == VITR_MODEL_BAKED;
	part->choices = bakery->asset->primitives[use->primitive].choices;
	if (morphs || (pose ? pose->driven : plan->roles[use->node].family != 0))
		part->sweep = &model->animator.sweep;
	if (!part->baked)
		model->unbaked_scale = fmax(model->unbaked_scale,
					    vitr_matrix_stretch(pose ? &pose->bake : &node->world));
	if (node->stored_parts++ == 0)
		node->parts = part;
	if (!skin)
		return true;

	vitr_rig *rig = &model->rigs[model->rig_count++];
	*rig = (vitr_rig){ node, bakery->asset->nodes[use->node].instance, .span = part->span };
	if (!vitr_rig_init(rig, skin, model->nodes + 1,
			   part->baked ? &pose->unbake : &VITR_IDENTITY, error))
		return false;
	part->skin = rig->skin;
	return true;
}

static bool make_parts(struct bakery *bakery, vitr_error *error)
{
	vitr_model *model = bakery->model;
	const struct use *end = bakery->uses + bakery->plan.uses;
	const vitr_span *span;
	size_t parts = 0, rigs = 0;
	for (const struct use *use = bakery->uses; use < end; use++) {
		for (size_t i = 0; (span = span_of(bakery, use, i)); i++, parts++) {
			rigs += span->range->joint_count > 0;
			bakery->bones += span->range->joint_count;
			if (bakery->bones > MAX_BONES)
				return vitr_fail(error, VITR_ERROR_INPUT,
						 "its skinned primitives together use more than "
						 "the limit of %d joints",
						 MAX_BONES);
		}
	}
	vitr_node_part *part = model->parts = vitr_alloc(parts, sizeof(vitr_node_part), error);
	model->rigs = vitr_alloc(rigs, sizeof(vitr_rig), error);
	if (!part || !model->rigs)
		return false;
	for (const struct use *use = bakery->uses; use < end; use++) {
		for (size_t i = 0; (span = span_of(bakery, use, i)); i++, part++) {
			part->span = span;
			if (!make_part(bakery, use, part, error))
				return false;
		}
	}
	return true;
}

bool vitr_model_bake(vitr_model *model, const vitr_asset *asset, vitr_model_job *job,
		     vitr_error *error)
{
	struct bakery bakery = { .model = model, .asset = asset };
	bool ok = vitr_model_plan_init(&bakery.plan, model, asset, error) &&
		  (vitr_model_cache_find(&bakery.cache, &bakery.plan, model, job) ||
		   vitr_model_plan_make_shapes(&bakery.plan, model, job, error)) &&
		  make_room(&bakery, error) && list_uses(&bakery, error) &&
		  pack_meshes(&bakery, error) && make_parts(&bakery, error);
	for (size_t i = 0; ok && i < model->morphs_count; i++)
		vitr_morphs_blend(&model->morphs[i]);
	if (ok)
		vitr_model_cache_keep(&bakery.cache, &bakery.plan, model, job);
	vitr_model_cache_release(&bakery.cache);
	vitr_model_plan_release(&bakery.plan);
	for (int i = 0; i < VITR_MODEL_MORPHED; i++) {
		free(bakery.packings[i].pieces);
		free(bakery.packings[i].starts);
		free(bakery.packings[i].ranges);
	}
	free(bakery.uses);
	return ok;
}
