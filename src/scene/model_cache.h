/* A model's packed geometry in the cache, which spares a load all its work on vertices. */
#ifndef VITR_SCENE_MODEL_CACHE_H
#define VITR_SCENE_MODEL_CACHE_H

#include "scene/model_plan.h"

/* It starts zeroed. */
typedef struct vitr_model_cache {
	bool keyed, found;
	vitr_digest key;
	vitr_pack packs[VITR_MODEL_MORPHED]; /* if found, for the meshes to take */
} vitr_model_cache;

/* Stands in for vitr_model_plan_make_shapes() if it succeeds, though no shape gets a geometry. */
bool vitr_model_cache_find(vitr_model_cache *cache, vitr_model_plan *plan, vitr_model *model,
			   const vitr_model_job *job);

/* Once the meshes are packed. A cache that cannot take them only makes the next load slower. */
void vitr_model_cache_keep(const vitr_model_cache *cache, const vitr_model_plan *plan,
			   const vitr_model *model, const vitr_model_job *job);

void vitr_model_cache_release(vitr_model_cache *cache);

#endif
