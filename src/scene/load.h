/*
 * A model on its way in. Workers read the file, pack the geometry and decode the textures; the
 * loop's thread takes their results to the GPU in short steps.
 */
#ifndef VITR_SCENE_LOAD_H
#define VITR_SCENE_LOAD_H

#include <vitrine/loading.h>

#include "gpu/layer.h"
#include "gpu/texture_levels.h"
#include "scene/model.h"

/* A job whose failure ends the load. */
typedef struct vitr_load_job {
	vitr_job job;
	vitr_load *load;
	bool (*work)(struct vitr_load_job *job);
	bool finished, ok;
	vitr_error error;
} vitr_load_job;

/* One use of one texture. */
typedef struct vitr_load_map {
	vitr_load_job decoding;
	vitr_levels levels;
} vitr_load_map;

/* What the reader says on its worker, kept for the renderer's thread. */
typedef struct vitr_load_note {
	bool warning;
	vitr_outline_kind kind;
	char *text;
	size_t depth;
} vitr_load_note;

/* Has the driver compile a model's shaders, one at a time, before a frame needs them all. */
typedef struct vitr_rehearsal {
	vitr_draw_list list, one;
	vitr_features features;
	vitr_layer layer;
	/* These stand in for the scene's. */
	vitr_pyramid backdrop;
	vitr_sun_shadow shadow;
	vitr_lamps lamps;
	size_t next;
	bool started, has_glass, done;
} vitr_rehearsal;

struct vitr_load {
	vitr_scene *scene; /* not to be touched once `ended` */
	vitr_load *next;   /* of the scene's */
	vitr_gpu *gpu;
	vitr_loop *loop;
	vitr_workers *workers;
	bool background, gles3;
	vitr_load_desc desc;
	char *path, *scene_name;
	vitr_disk_cache cache;
	vitr_loaded_fn *loaded;
	void *loaded_user;

	atomic_bool ended; /* cancelled or failed; it is freed after its last job */
	size_t running;	   /* jobs, and a call to the application */
	vitr_timer step, tick;
	int resets; /* of the GPU, that made it start over */
	bool starting_over;
	double fraction; /* told last */

	/* The rest is zeroed when it starts over. */
	vitr_load_job reading, packing;

	/* Each of these belongs to its job until that has finished. */
	vitr_asset asset;
	vitr_load_note *notes;
	size_t note_count, note_capacity;
	bool lost_a_name;
	vitr_texture **textures;
	vitr_asset_material *materials;
	size_t texture_count, material_count;
	vitr_model *model;
	vitr_model_job preparing;
	atomic_int levels_permille; /* how far their building is; zero if it has not begun */

	vitr_load_map *maps;
	size_t map_count, maps_started, maps_sent;
	size_t materials_made;
	bool uploaded;
	vitr_rehearsal rehearsal;

	/* For the progress. Work is counted in pixels decoded. */
	int64_t stage_start_ns;
	double packing_work, map_work, map_work_done;
};

/* Starts it. It is in the background if `workers` are the renderer's. The caller sets `loaded`. */
vitr_load *vitr_load_new(vitr_scene *scene, const vitr_load_desc *desc, vitr_workers *workers,
			 vitr_error *error);

/* load_read.c: the two jobs that come before the GPU. */
bool vitr_load_read(vitr_load_job *job);
bool vitr_load_pack(vitr_load_job *job);
void vitr_load_tell_notes(vitr_load *load);

/* load_maps.c: lists the maps that will be sampled, each at a size that keeps the budget. */
bool vitr_load_plan_maps(vitr_load *load, vitr_error *error);
vitr_material_desc vitr_load_material(const vitr_load *load, size_t index);

/* load_progress.c */
void vitr_load_weigh(vitr_load *load);
void vitr_load_tell_progress(vitr_load *load);

static inline double vitr_load_map_work(const vitr_load_map *map)
{
	vitr_size size = map->levels.texture->source_size;
	return (double)size.width * size.height;
}

/* load_rehearsal.c */
bool vitr_rehearse(vitr_rehearsal *rehearsal, vitr_model *model, vitr_scene *scene,
		   vitr_error *error);
/* From 0 to just under 1. */
double vitr_rehearsal_progress(const vitr_rehearsal *rehearsal);
void vitr_rehearsal_release(vitr_rehearsal *rehearsal, vitr_gpu *gpu);

#endif
