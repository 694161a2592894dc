/* Finding the parts of a large model that may lie one just over the other, in its rest pose. */
#include "scene/model_plan.h"
#include "vertex/clusters/layers.h"
#include "vertex/columns.h"

/* Enough for real assemblies. It ends the search of a pile in which each part meets all others. */
enum { STEPS_A_TRIANGLE = 32 };

typedef struct stop {
	double start; /* along the sweep */
	vitr_stratum layer;
} stop;

static size_t list_layers(const vitr_model_plan *plan, vitr_model *model,
			  vitr_layer_survey *surveys, stop *stops)
{
	const vitr_asset *asset = plan->asset;
	size_t count = 0;
	for (size_t i = 0; i < asset->node_count; i++) {
		const vitr_node *node = &model->nodes[i + 1];
		size_t first = asset->nodes[i].first_primitive;
		for (size_t k = first; k < first + asset->nodes[i].primitive_count; k++) {
			const vitr_geometry *geometry = plan->shapes[k].geometry;
			vitr_matrix inverse;
			if (!plan->shapes[k].wants_levels || geometry->index_count == 0 ||
			    !vitr_matrix_invert(&inverse, &node->world))
				continue;
			const vitr_hierarchy *h = geometry->hierarchy;
			if (!surveys[k].geometry)
				vitr_layer_survey_init(
					&surveys[k], geometry,
					h ? &model->hierarchies[h - model->hierarchies] : NULL);
			vitr_cull cull = asset->materials[asset->primitives[k].material].desc.cull;
			vitr_stratum layer = vitr_layer_survey_place(&surveys[k], &node->world,
								     &node->rest_inverse,
								     cull == VITR_CULL_NONE);
			if (layer.width > 0 &&
			    isfinite(vitr_dot(layer.bounds.min, layer.bounds.max)))
				stops[count++].layer = layer;
		}
	}
	return count;
}

static int longest_axis(const stop *stops, size_t count)
{
	vitr_bounds all = VITR_NO_BOUNDS;
	for (size_t i = 0; i < count; i++)
		vitr_bounds_add(&all, &stops[i].layer.bounds);
	int longest = 0;
	for (int axis = 1; axis < 3; axis++)
		if (all.max[axis] - all.min[axis] > all.max[longest] - all.min[longest])
			longest = axis;
	return longest;
}

/* Ties go by the asset's order, so that every C library gives the same picture. */
static int compare_stops(const void *left, const void *right)
{
	const stop *a = left, *b = right;
	if (a->start != b->start)
		return a->start < b->start ? -1 : 1;
	if (a->layer.to_model != b->layer.to_model)
		return a->layer.to_model < b->layer.to_model ? -1 : 1;
	return a->layer.survey < b->layer.survey ? -1 : 1;
}

static void sweep(stop *stops, size_t count)
{
	int axis = longest_axis(stops, count);
	int64_t steps_left = 0;
	for (stop *at = stops; at < stops + count; at++) {
		at->start = at->layer.bounds.min[axis];
		steps_left +=
			(int64_t)STEPS_A_TRIANGLE * at->layer.survey->geometry->index_count / 3;
	}
	qsort(stops, count, sizeof(stop), compare_stops);
	for (const stop *a = stops; a < stops + count; a++)
		for (const stop *b = a + 1;
		     steps_left > 0 && b < stops + count && b->start <= a->layer.bounds.max[axis];
		     b++)
			steps_left -= (int64_t)vitr_layers_keep_apart(&a->layer, &b->layer);
}

bool vitr_model_plan_part_layers(const vitr_model_plan *plan, vitr_model *model, vitr_error *error)
{
	vitr_layer_survey *surveys =
		vitr_alloc(plan->asset->primitive_count, sizeof(vitr_layer_survey), error);
	stop *stops = vitr_alloc(plan->uses, sizeof(stop), error);
	bool ok = surveys && stops;
	if (ok)
		sweep(stops, list_layers(plan, model, surveys, stops));
	for (size_t i = 0; ok && i < model->hierarchy_count; i++)
		if (vitr_hierarchy_has_levels(&model->hierarchies[i]))
			ok = vitr_hierarchy_sort_groups(&model->hierarchies[i], error);
	free(surveys);
	free(stops);
	return ok;
}
