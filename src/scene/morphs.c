#include "scene/morphs.h"

#include <float.h>
#include <vitrine/support.h>

#include "scene/model.h"

bool vitr_morphs_init(vitr_morphs *morphs, vitr_node *node, const vitr_asset_node *source,
		      vitr_error *error)
{
	size_t count = source->target_count;
	float *block = vitr_alloc(count, 3 * sizeof(float), error);
	if (!block)
		return false;
	*morphs = (vitr_morphs){ node,		 count,		source->target_names,
				 block,		 block + count, block + 2 * count,
				 .changed = true };
	for (size_t i = 0; i < count; i++) {
		morphs->weights[i] = morphs->posed[i] = source->weights[i];
		morphs->set[i] = NAN;
	}
	node->morphs = morphs;
	return true;
}

static float to_weight(double value)
{
	return (float)fmin(fmax(value, -FLT_MAX), FLT_MAX);
}

static void settle(vitr_morphs *morphs, size_t target)
{
	float weight = isnan(morphs->set[target]) ? morphs->posed[target] : morphs->set[target];
	if (weight == morphs->weights[target])
		return;
	morphs->weights[target] = weight;
	morphs->changed = true;
	vitr_node_touch(morphs->node);
}

void vitr_morphs_pose(vitr_morphs *morphs, const double *weights)
{
	for (size_t i = 0; i < morphs->count; i++) {
		morphs->posed[i] = to_weight(weights[i]);
		settle(morphs, i);
	}
}

void vitr_morphs_blend(vitr_morphs *morphs)
{
	for (size_t i = 0; morphs->changed && i < morphs->mesh_count; i++)
		vitr_mesh_blend(morphs->meshes[i], morphs->weights);
	morphs->changed = false;
}

size_t vitr_node_count_morphs(const vitr_node *node)
{
	return node->morphs ? node->morphs->count : 0;
}

const char *vitr_node_get_morph_name(const vitr_node *node, size_t target)
{
	return target < vitr_node_count_morphs(node) ? node->morphs->names[target] : NULL;
}

static const char *morph_name(const void *node, size_t target)
{
	return vitr_node_get_morph_name(node, target);
}

bool vitr_node_find_morph(const vitr_node *node, const char *name, size_t *target,
			  vitr_error *error)
{
	return vitr_find_named(node, morph_name, vitr_node_count_morphs(node), "morph target",
			       "node", name, target, error);
}

void vitr_node_set_morph_weight(vitr_node *node, size_t target, double weight)
{
	if (target >= vitr_node_count_morphs(node) || isinf(weight))
		return;
	node->morphs->set[target] = isnan(weight) ? NAN : to_weight(weight);
	settle(node->morphs, target);
}

double vitr_node_get_morph_weight(const vitr_node *node, size_t target)
{
	return target < vitr_node_count_morphs(node) ? node->morphs->weights[target] : 0;
}
