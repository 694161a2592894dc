#include "scene/model_plan.h"

#include <vitrine/support.h>

enum {
	COPY_BUDGET_BYTES = 8 << 20,
	SMALL_COPY_BUDGET_BYTES = 1 << 20, /* for what could be instanced instead */
	INSTANCE_VERTICES = 128, /* below this, a copy costs less than the draw that it saves */
	MAX_PARTS = 1 << 21,
};

static void cast_roles(vitr_model_plan *plan, const vitr_motion *motion)
{
	for (size_t i = 0; i < motion->actor_count; i++) {
		const vitr_actor *actor = &motion->actors[i];
		plan->roles[actor->node] = (vitr_role){ actor->moves ? actor->node + 1 : 0,
							actor->swells, actor->weight_count > 0 };
	}
	for (size_t i = 0; i < plan->asset->node_count; i++) {
		size_t parent = plan->asset->nodes[i].parent;
		if (parent == VITR_NONE)
			continue;
		if (plan->roles[i].family == 0)
			plan->roles[i].family = plan->roles[parent].family;
		plan->roles[i].swells |= plan->roles[parent].swells;
	}
}

static void study_skin(vitr_model_plan *plan, const vitr_node *nodes, const vitr_asset_skin *skin)
{
	vitr_binding_pose *pose = &plan->skins[skin->index];
	if (pose->known)
		return;
	pose->known = true;
	pose->bake = vitr_matrix_multiply(&nodes[skin->nodes[0]].world, skin->inverse_binds);
	pose->uneven = !vitr_matrix_invert(&pose->unbake, &pose->bake);
	for (size_t i = 0; i < skin->joint_count; i++) {
		size_t node = skin->nodes[i];
		vitr_matrix joint =
			vitr_matrix_multiply(&nodes[node].world, &skin->inverse_binds[i]);
		joint = vitr_matrix_multiply(&joint, &pose->unbake);
		pose->driven |= plan->roles[node].family != 0;
		pose->uneven |= plan->roles[node].swells || !(vitr_matrix_stretch(&joint) <= 2);
	}
}

static bool count_uses(vitr_model_plan *plan, vitr_node *nodes, vitr_error *error)
{
	const vitr_asset *asset = plan->asset;
	for (size_t i = 0; i < asset->node_count; i++) {
		const vitr_asset_node *source = &asset->nodes[i];
		if (!vitr_matrix_finite(&nodes[i].world))
			return vitr_fail(error, VITR_ERROR_INPUT,
					 "the transforms above a node multiply to infinity");
		/* What is baked flat could never be moved out again. */
		bool flat = !vitr_matrix_invert(&nodes[i].rest_inverse, &nodes[i].world);
		plan->uses += source->primitive_count;
		if (plan->uses > MAX_PARTS)
			return vitr_fail(error, VITR_ERROR_INPUT,
					 "its nodes show more than the limit of %d primitives",
					 MAX_PARTS);
		if (source->skin)
			study_skin(plan, nodes, source->skin);
		for (size_t k = source->first_primitive;
		     k < source->first_primitive + source->primitive_count; k++) {
			const vitr_asset_skin *skin = vitr_skin_of(asset, i, k);
			plan->shapes[k].uses++;
			plan->shapes[k].shared |= asset->primitives[k].offset_count > 0 ||
						  (skin ? plan->skins[skin->index].uneven
							: flat || plan->roles[i].swells);
		}
	}
	return true;
}

/* A program's material has its textures; a file's has yet to get them. */
static vitr_size size_of_map(const vitr_asset *asset, const vitr_asset_material *material, int slot)
{
	vitr_size size = { 0 };
	size_t index = material->textures[slot];
	if (material->desc.maps[slot].texture)
		size = material->desc.maps[slot].texture->source_size;
	else if (index != VITR_NONE)
		vitr_image_measure(asset->textures[index].encoded,
				   asset->textures[index].encoded_size, &size, NULL);
	return size;
}

/* What a material reads from its vertices. */
typedef struct demands {
	bool known;
	vitr_geometry_needs needs;
	float uv_texels[2];
} demands;

static demands demands_of(const vitr_asset *asset, const vitr_asset_material *material)
{
	bool custom = material->desc.fragment_shader != NULL;
	float assumed = custom ? VITR_ASSUMED_TEXELS : 0;
	demands all = { true,
			{ .tangents = custom, .unlit = material->desc.unlit && !custom },
			{ assumed, assumed } };
	/* Backwards, so that tangents follow the normal map before the clearcoat's. */
	for (int slot = VITR_MAP_COUNT - 1; slot >= 0; slot--) {
		const vitr_map *map = &material->desc.maps[slot];
		if (!map->texture && material->textures[slot] == VITR_NONE)
			continue;
		if (slot == VITR_MAP_NORMAL || slot == VITR_MAP_CLEARCOAT_NORMAL) {
			all.needs.tangents = true;
			all.needs.tangent_uv_set = map->uv_set;
		}
		const float(*rows)[3] = map->transform;
		vitr_size size = size_of_map(asset, material, slot);
		float across = (float)size.width * (fabsf(rows[0][0]) + fabsf(rows[0][1]));
		float down = (float)size.height * (fabsf(rows[1][0]) + fabsf(rows[1][1]));
		/* A tiny texture's texels are large on the screen, so a part of one shows. */
		float *texels = &all.uv_texels[map->uv_set % 2];
		*texels = fmaxf(fmaxf(*texels, 256), fmaxf(across, down));
	}
	return all;
}

static void meet(vitr_shape *shape, vitr_geometry_needs *needs, const vitr_asset *asset,
		 demands *by_material, size_t material)
{
	demands *own = &by_material[material];
	if (!own->known)
		*own = demands_of(asset, &asset->materials[material]);
	if (!needs->tangents)
		needs->tangent_uv_set = own->needs.tangent_uv_set;
	needs->tangents |= own->needs.tangents;
	needs->unlit &= own->needs.unlit;
	for (int set = 0; set < 2; set++)
		shape->uv_texels[set] = fmaxf(shape->uv_texels[set], own->uv_texels[set]);
}

static bool make_geometry(vitr_shape *shape, const vitr_asset *asset,
			  const vitr_asset_primitive *primitive, size_t choice_count,
			  demands *by_material, vitr_error *error)
{
	vitr_geometry_needs needs = { .unlit = true,
				      .palettes = primitive->mesh.joints.data != NULL,
				      .sources = primitive->offset_count > 0,
				      .unordered = shape->wants_levels };
	meet(shape, &needs, asset, by_material, primitive->material);
	for (size_t i = 0; primitive->choices && i < choice_count; i++)
		if (primitive->choices[i] != VITR_NONE)
			meet(shape, &needs, asset, by_material, primitive->choices[i]);
	/* No grid is fine enough for this, so UVs that morph are kept as floats. */
	for (size_t i = 0; i < primitive->offset_count; i++) {
		vitr_morphed quantity = primitive->offsets[i].quantity;
		if (quantity == VITR_MORPHED_UV || quantity == VITR_MORPHED_UV2)
			shape->uv_texels[quantity - VITR_MORPHED_UV] = INFINITY;
	}
	shape->geometry = vitr_geometry_create(&primitive->mesh, needs, error);
	if (!shape->geometry)
		return vitr_fail_in(error, "%s", primitive->place);
	shape->vertices = vitr_geometry_vertex_count(shape->geometry);
	return true;
}

static bool make_geometries(vitr_model_plan *plan, size_t choice_count,
			    const atomic_bool *cancelled, vitr_error *error)
{
	const vitr_asset *asset = plan->asset;
	demands *by_material = vitr_alloc(asset->material_count, sizeof(demands), error);
	bool ok = by_material != NULL;
	for (size_t i = 0; ok && i < asset->primitive_count; i++) {
		if (cancelled && atomic_load(cancelled))
			ok = vitr_fail(error, VITR_ERROR_INPUT, "the load was cancelled");
		else if (plan->shapes[i].uses > 0)
			ok = make_geometry(&plan->shapes[i], asset, &asset->primitives[i],
					   choice_count, by_material, error);
	}
	free(by_material);
	return ok;
}

/* Each of the rest would take a draw of its own. */
static bool can_be_instanced(const vitr_asset *asset, const vitr_asset_primitive *primitive)
{
	const vitr_material_desc *desc = &asset->materials[primitive->material].desc;
	return !primitive->mesh.joints.data && !desc->fragment_shader &&
	       desc->alpha != VITR_ALPHA_BLEND;
}

/* The bytes that the model's copies may come to, with those of this shape. */
static uint64_t copy_budget(const vitr_model_plan *plan, size_t shape, bool gles3)
{
	if (!gles3 || !can_be_instanced(plan->asset, &plan->asset->primitives[shape]))
		return COPY_BUDGET_BYTES;
	return plan->shapes[shape].vertices < INSTANCE_VERTICES ? SMALL_COPY_BUDGET_BYTES : 0;
}

/* The smallest are copied first, since each copy saves one draw whatever its size. */
static void choose_shared(vitr_model_plan *plan, bool gles3)
{
	uint64_t copied = 0;
	for (uint64_t low = 0, high = 8; low < UINT32_MAX; low = high, high *= 2) {
		for (size_t i = 0; i < plan->asset->primitive_count; i++) {
			vitr_shape *shape = &plan->shapes[i];
			if (shape->uses < 2 || shape->shared || shape->vertices < low ||
			    shape->vertices >= high)
				continue;
			uint64_t bytes =
				(uint64_t)(shape->uses - 1) * shape->vertices * VITR_VERTEX_BYTES;
			shape->shared = copied + bytes > copy_budget(plan, i, gles3);
			copied += shape->shared ? 0 : bytes;
		}
	}
}

bool vitr_model_plan_init(vitr_model_plan *plan, vitr_model *model, const vitr_asset *asset,
			  vitr_error *error)
{
	size_t skin_count = 0;
	for (size_t i = 0; i < asset->node_count; i++)
		if (asset->nodes[i].skin)
			skin_count = VITR_MAX(skin_count, asset->nodes[i].skin->index + 1);
	*plan = (vitr_model_plan){
		.asset = asset,
		.shapes = vitr_alloc(asset->primitive_count, sizeof(vitr_shape), error),
		.roles = vitr_alloc(asset->node_count, sizeof(vitr_role), error),
		.skins = vitr_alloc(skin_count, sizeof(vitr_binding_pose), error),
	};
	if (!plan->shapes || !plan->roles || !plan->skins)
		return false;
	cast_roles(plan, model->motion);
	if (!count_uses(plan, model->nodes + 1, error))
		return false;
	vitr_model_plan_choose_levels(plan);
	return true;
}

bool vitr_model_plan_make_shapes(vitr_model_plan *plan, vitr_model *model, vitr_model_job *job,
				 vitr_error *error)
{
	if (!make_geometries(plan, model->motion->variant_count + 1, job->cancelled, error) ||
	    !vitr_model_plan_get_levels(plan, model, job, error))
		return false;
	choose_shared(plan, job->gles3);
	return true;
}

void vitr_model_plan_release(vitr_model_plan *plan)
{
	for (size_t i = 0; plan->shapes && i < plan->asset->primitive_count; i++)
		vitr_geometry_destroy(plan->shapes[i].geometry);
	free(plan->shapes);
	free(plan->roles);
	free(plan->skins);
}
