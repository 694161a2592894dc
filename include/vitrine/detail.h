/*
 * Levels of detail. A large model gets them as it loads, and is then drawn with only the triangles
 * that its pixels can show. None of this needs to be called.
 */
#ifndef VITRINE_DETAIL_H
#define VITRINE_DETAIL_H

#include <vitrine/loading.h>
#include <vitrine/renderer.h>

/* How far the picture may stray from full detail. Zero draws all of each part that is in view. */
typedef struct vitr_detail {
	double moving_pixels; /* from the second frame in a row in which the camera has moved */
	double still_pixels;
} vitr_detail;

VITR_API vitr_detail vitr_detail_defaults(void);
VITR_API bool vitr_scene_set_detail(vitr_scene *scene, const vitr_detail *detail,
				    vitr_error *error);

/*
 * A field left at zero takes its default. Besides levels, the cache keeps packed vertices,
 * converted models and the light of .hdr files.
 */
typedef struct vitr_detail_storage {
	const char *cache_folder; /* made if need be; default: no cache */
	uint64_t cache_bytes;	  /* the least recently used go first; default: 512 MiB */
	size_t gpu_budget_bytes;  /* for all large models together; default: by the quality */
} vitr_detail_storage;

/* The folder is copied, and serves the loads and looks that start afterwards. */
VITR_API bool vitr_renderer_set_detail_storage(vitr_renderer *renderer,
					       const vitr_detail_storage *storage,
					       vitr_error *error);

/*
 * Builds a model's levels with no GPU, and writes them to its path plus ".levels", where a load on
 * any machine looks for them. It sets `bytes` to that file's size; a model that needs no levels
 * gets no file, and zero. It calls the desc's `progress`. Any thread.
 */
VITR_API bool vitr_model_write_levels(const vitr_load_desc *desc, size_t *bytes, vitr_error *error);

#endif
