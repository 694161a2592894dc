/* Decides which of a model's primitives are baked in place and which are shared, and packs them. */
#include <vitrine/support.h>

#include "scene/model.h"

enum {
	COPY_BUDGET_BYTES = 8 << 20,
	INSTANCE_VERTICES = 512, /* below this, a copy costs less than the draw that it saves */
	MAX_PARTS = 1 << 21,
};

struct shape {
	vitr_geometry *geometry;
	size_t uses;
	size_t vertices;
	bool shared;  /* stored once, and placed at run time */
	size_t piece; /* in the shared mesh */
};

/* The pieces of one mesh, and afterwards the ranges of each. */
struct packing {
	vitr_piece *pieces;
	size_t count;
	size_t *starts, *ranges; /* piece i has ranges[starts[i]] up to ranges[starts[i + 1]] */
};

struct bakery {
	vitr_model *model;
	const vitr_asset *asset;
	struct shape *shapes; /* one for each primitive */
	size_t uses;
	struct packing packings[VITR_MODEL_MESHES];
};

static bool count_uses(struct bakery *bakery, vitr_error *error)
{
	for (size_t i = 0; i < bakery->asset->node_count; i++) {
		const vitr_asset_node *source = &bakery->asset->nodes[i];
		vitr_node *node = &bakery->model->nodes[i + 1];
		if (!vitr_matrix_finite(&node->world))
			return vitr_fail(error, VITR_ERROR_INPUT,
					 "the transforms above a node multiply to infinity");
		/* What is baked flat could never be moved out again. */
		bool flat = !vitr_matrix_invert(&node->rest_inverse, &node->world);
		bakery->uses += source->primitive_count;
		if (bakery->uses > MAX_PARTS)
			return vitr_fail(error, VITR_ERROR_INPUT,
					 "its nodes show more than the limit of %d primitives",
					 MAX_PARTS);
		for (size_t k = 0; k < source->primitive_count; k++) {
			bakery->shapes[source->first_primitive + k].uses++;
			bakery->shapes[source->first_primitive + k].shared |= flat;
		}
	}
	return true;
}

static const vitr_material *material_of(const struct bakery *bakery, size_t primitive)
{
	return bakery->model->materials[bakery->asset->primitives[primitive].material];
}

static bool make_geometries(struct bakery *bakery, vitr_error *error)
{
	for (size_t i = 0; i < bakery->asset->primitive_count; i++) {
		const vitr_asset_primitive *primitive = &bakery->asset->primitives[i];
		const vitr_material *material = material_of(bakery, i);
		const vitr_map *normal_map = &material->desc.maps[VITR_MAP_NORMAL];
		vitr_geometry_needs needs = {
			.tangents = normal_map->texture || vitr_material_is_custom(material),
			.tangent_uv_set = normal_map->texture ? normal_map->uv_set : 0,
			.unlit = material->desc.unlit && !vitr_material_is_custom(material),
		};
		struct shape *shape = &bakery->shapes[i];
		if (shape->uses == 0)
			continue;
		shape->geometry = vitr_geometry_create(&primitive->mesh, needs, error);
		if (!shape->geometry)
			return vitr_fail_in(error, "%s", primitive->place);
		shape->vertices = vitr_geometry_vertex_count(shape->geometry);
	}
	return true;
}

/* The smallest are copied first, since each copy saves one draw whatever its size. */
static void choose_shared(struct bakery *bakery)
{
	bool gles3 = bakery->model->scene->workshop->gpu->gles3;
	uint64_t budget = COPY_BUDGET_BYTES;
	for (uint64_t low = 0, high = 8; low < UINT32_MAX; low = high, high *= 2) {
		for (size_t i = 0; i < bakery->asset->primitive_count; i++) {
			struct shape *shape = &bakery->shapes[i];
			if (shape->uses < 2 || shape->shared || shape->vertices < low ||
			    shape->vertices >= high)
				continue;
			uint64_t bytes =
				(uint64_t)(shape->uses - 1) * shape->vertices * VITR_VERTEX_BYTES;
			shape->shared =
				bytes > budget || (gles3 && shape->vertices >= INSTANCE_VERTICES);
			budget -= shape->shared ? 0 : bytes;
		}
	}
}

static void add_piece(struct bakery *bakery, int mesh, size_t primitive,
		      const vitr_matrix *transform)
{
	struct packing *packing = &bakery->packings[mesh];
	vitr_piece *piece = &packing->pieces[packing->count++];
	*piece = (vitr_piece){
		.geometry = bakery->shapes[primitive].geometry,
		.transform = *transform,
		.group = bakery->asset->primitives[primitive].material,
	};
	const vitr_material *material = material_of(bakery, primitive);
	if (vitr_material_is_custom(material))
		piece->uv_texels[0] = piece->uv_texels[1] = VITR_ASSUMED_TEXELS;
	for (int slot = 0; slot < VITR_MAP_COUNT; slot++) {
		const vitr_map *map = &material->desc.maps[slot];
		if (!map->texture)
			continue;
		const float(*rows)[3] = map->transform;
		vitr_size size = map->texture->source_size;
		float across = (float)size.width * (fabsf(rows[0][0]) + fabsf(rows[0][1]));
		float down = (float)size.height * (fabsf(rows[1][0]) + fabsf(rows[1][1]));
		/* A tiny texture's texels are large on the screen, so a part of one shows. */
		float *texels = &piece->uv_texels[map->uv_set];
		*texels = fmaxf(fmaxf(*texels, 256), fmaxf(across, down));
	}
}

static bool list_pieces(struct bakery *bakery, vitr_error *error)
{
	const vitr_asset *asset = bakery->asset;
	size_t counts[VITR_MODEL_MESHES] = { 0 };
	for (const struct shape *at = bakery->shapes; at < bakery->shapes + asset->primitive_count;
	     at++)
		counts[at->shared] += at->shared ? 1 : at->uses;
	for (int mesh = 0; mesh < VITR_MODEL_MESHES; mesh++) {
		bakery->packings[mesh].pieces = vitr_alloc(counts[mesh], sizeof(vitr_piece), error);
		if (!bakery->packings[mesh].pieces)
			return false;
	}
	for (size_t i = 0; i < asset->primitive_count; i++) {
		bakery->shapes[i].piece = bakery->packings[VITR_MODEL_SHARED].count;
		if (bakery->shapes[i].shared)
			add_piece(bakery, VITR_MODEL_SHARED, i, &VITR_IDENTITY);
	}
	for (size_t i = 0; i < asset->node_count; i++) {
		size_t first = asset->nodes[i].first_primitive;
		for (size_t k = first; k < first + asset->nodes[i].primitive_count; k++)
			if (!bakery->shapes[k].shared)
				add_piece(bakery, VITR_MODEL_BAKED, k,
					  &bakery->model->nodes[i + 1].world);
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
	vitr_neighbours neighbours =
		bakery->packings[VITR_MODEL_SHARED].count ? VITR_MEETS_ANYWHERE : VITR_MEETS_ITSELF;
	for (int i = 0; i < VITR_MODEL_MESHES; i++) {
		struct packing *packing = &bakery->packings[i];
		vitr_mesh *mesh = model->meshes[i] = vitr_mesh_new_packed(
			model->scene->workshop, packing->pieces, packing->count, neighbours, error);
		if (!mesh || !index_ranges(packing, &mesh->pack, error))
			return false;
		for (size_t k = 0; k < mesh->batch_count; k++)
			if (!vitr_material_accept(model->materials[mesh->pack.chunks[k].group],
						  &mesh->batches[k], error))
				return false;
	}
	return true;
}

/* With no `parts`, only counts. Baked pieces come in the order that list_pieces() made them. */
static size_t list_parts(const struct bakery *bakery, vitr_part *parts)
{
	vitr_model *model = bakery->model;
	size_t count = 0, next_baked = 0;
	for (size_t i = 0; i < bakery->asset->node_count; i++) {
		const vitr_asset_node *source = &bakery->asset->nodes[i];
		vitr_node *node = &model->nodes[i + 1];
		size_t before = count;
		for (size_t k = 0; k < source->primitive_count; k++) {
			const struct shape *shape = &bakery->shapes[source->first_primitive + k];
			const struct packing *packing = &bakery->packings[shape->shared];
			size_t piece = shape->shared ? shape->piece : next_baked++;
			for (size_t r = packing->starts[piece]; r < packing->starts[piece + 1];
			     r++) {
				if (parts)
					parts[count] = (vitr_part){
						.span = &model->meshes[shape->shared]
								 ->spans[packing->ranges[r]],
						.material = model->materials[packing->pieces[piece]
										     .group],
						.baked = !shape->shared,
					};
				count++;
			}
			for (size_t column = 0; shape->shared && column < 12; column += 4) {
				const double *axis = &node->world.m[column];
				model->shared_scale =
					fmax(model->shared_scale, sqrt(vitr_dot(axis, axis)));
			}
		}
		if (parts) {
			node->parts = parts + before;
			node->part_count = count - before;
			vitr_scene_restructure(node);
		}
	}
	return count;
}

bool vitr_model_bake(vitr_model *model, const vitr_asset *asset, vitr_error *error)
{
	struct bakery bakery = { .model = model, .asset = asset };
	bakery.shapes = vitr_alloc(asset->primitive_count, sizeof(struct shape), error);
	if (!bakery.shapes)
		return false;
	if (count_uses(&bakery, error) && make_geometries(&bakery, error)) {
		choose_shared(&bakery);
		if (list_pieces(&bakery, error) && pack_meshes(&bakery, error))
			model->parts =
				vitr_alloc(list_parts(&bakery, NULL), sizeof(vitr_part), error);
		if (model->parts)
			list_parts(&bakery, model->parts);
	}
	for (size_t i = 0; i < asset->primitive_count; i++)
		vitr_geometry_destroy(bakery.shapes[i].geometry);
	for (int i = 0; i < VITR_MODEL_MESHES; i++) {
		free(bakery.packings[i].pieces);
		free(bakery.packings[i].starts);
		free(bakery.packings[i].ranges);
	}
	free(bakery.shapes);
	return model->parts != NULL;
}
