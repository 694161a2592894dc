/*
 * CAD programs often write each face of a part as a primitive. Simplifying holds every border, so
 * the faces of one mesh and one material are made one geometry first.
 */
#include "scene/model_plan.h"

typedef struct face {
	size_t material, primitive;
} face;

static int compare_faces(const void *left, const void *right)
{
	const face *a = left, *b = right;
	if (a->material != b->material)
		return a->material < b->material ? -1 : 1;
	return a->primitive < b->primitive ? -1 : 1;
}

/* Textured ones stay apart, since each may need a UV grid of its own. */
static bool may_join(const vitr_model_plan *plan, size_t index)
{
	const vitr_asset_primitive *primitive = &plan->asset->primitives[index];
	const vitr_shape *shape = &plan->shapes[index];
	return shape->wants_levels && shape->vertices > 0 && !primitive->choices &&
	       primitive->offset_count == 0 && shape->uv_texels[0] == 0 && shape->uv_texels[1] == 0;
}

static bool join_faces_of(vitr_model_plan *plan, const vitr_asset_node *node, face *faces,
			  vitr_geometry **list, vitr_error *error)
{
	size_t count = 0;
	for (size_t i = node->first_primitive; i < node->first_primitive + node->primitive_count;
	     i++)
		if (may_join(plan, i))
			faces[count++] = (face){ plan->asset->primitives[i].material, i };
	qsort(faces, count, sizeof(face), compare_faces);
	for (size_t first = 0, end = 0; first < count; first = end) {
		for (; end < count && faces[end].material == faces[first].material; end++)
			list[end] = plan->shapes[faces[end].primitive].geometry;
		if (!vitr_geometries_join(&list[first], end - first, error))
			return false;
	}
	for (size_t i = 0; i < count; i++)
		plan->shapes[faces[i].primitive].vertices = vitr_geometry_vertex_count(list[i]);
	return true;
}

bool vitr_model_plan_join_faces(vitr_model_plan *plan, vitr_error *error)
{
	const vitr_asset *asset = plan->asset;
	face *faces = vitr_alloc(asset->primitive_count, sizeof(face), error);
	vitr_geometry **list = vitr_alloc(asset->primitive_count, sizeof(vitr_geometry *), error);
	bool ok = faces && list;
	/* A mesh's second node finds nothing left to join. */
	for (size_t i = 0; ok && i < asset->node_count; i++)
		ok = join_faces_of(plan, &asset->nodes[i], faces, list, error);
	free(faces);
	free(list);
	return ok;
}
