#include "scene/load.h"

#include <vitrine/support.h>

/* Steps stop after the first, and the loop then has the second for frames and input. */
enum { SLICE_MS = 3, PAUSE_MS = 1 };

enum { TICK_MS = 100, BYTES_A_STEP = 512 << 10, MOST_RESETS = 3 };

static void release_work(vitr_load *load)
{
	vitr_rehearsal_release(&load->rehearsal, load->gpu);
	vitr_model_destroy(load->model);
	for (size_t i = 0; i < load->map_count; i++)
		vitr_levels_release(&load->maps[i].levels);
	for (size_t i = 0; i < load->texture_count; i++)
		vitr_texture_destroy(load->textures[i]);
	for (size_t i = 0; i < load->note_count; i++)
		free(load->notes[i].text);
	vitr_asset_release(&load->asset);
	free(load->maps);
	free(load->textures);
	free(load->materials);
	free(load->notes);
}

static void release(vitr_load *load)
{
	release_work(load);
	free(load->path);
	free(load->scene_name);
	free(load);
}

void vitr_load_cancel(vitr_load *load)
{
	if (!load || atomic_exchange(&load->ended, true))
		return;
	vitr_load **link = &load->scene->loads;
	while (*link != load)
		link = &(*link)->next;
	*link = load->next;
	vitr_timer_stop(load->loop, &load->step);
	vitr_timer_stop(load->loop, &load->tick);
	if (load->running == 0)
		release(load);
}

/* Ends one count in `running`. */
static void let_go(vitr_load *load)
{
	if (--load->running == 0 && atomic_load(&load->ended))
		release(load);
}

/* Others wait on these workers too, so the application is only ever called from the timers. */
static void finish_job(void *user)
{
	vitr_load_job *job = user;
	vitr_load *load = job->load;
	job->finished = true;
	if (!atomic_load(&load->ended))
		vitr_timer_start(load->loop, &load->step, 0);
	let_go(load);
}

static void run_job(void *user)
{
	vitr_load_job *job = user;
	job->ok = !atomic_load(&job->load->ended) && job->work(job);
}

static bool submit(vitr_load *load, vitr_load_job *job, bool (*work)(vitr_load_job *),
		   vitr_error *error)
{
	*job = (vitr_load_job){ { run_job, finish_job, .user = job }, load, .work = work };
	if (!vitr_workers_submit(load->workers, &job->job, error))
		return false;
	load->running++;
	return true;
}

static bool begin(vitr_load *load, vitr_error *error)
{
	load->gles3 = load->gpu->gles3;
	load->stage_start_ns = vitr_now_ns();
	return submit(load, &load->reading, vitr_load_read, error);
}

static bool decode(vitr_load_job *job)
{
	vitr_levels *levels = &((vitr_load_map *)job)->levels;
	return vitr_levels_make(levels, &job->load->ended, &job->error) ||
	       vitr_fail_in(&job->error, "%s", levels->texture->place);
}

static bool has_failed(const vitr_load_job *job, vitr_error *error)
{
	if (job->finished && !job->ok)
		*error = job->error;
	return job->finished && !job->ok;
}

typedef enum outcome { GOES_ON, WAITS, FAILED, DONE } outcome;

/* Only a few are decoded ahead of the GPU, which bounds the memory. */
static outcome send_map(vitr_load *load, vitr_error *error)
{
	while (load->maps_started < VITR_MIN(load->map_count, load->maps_sent + VITR_MAX_WORKERS))
		if (!submit(load, &load->maps[load->maps_started++].decoding, decode, error))
			return FAILED;
	vitr_load_map *map = &load->maps[load->maps_sent];
	if (!map->decoding.finished)
		return WAITS;
	if (has_failed(&map->decoding, error))
		return FAILED;
	if (!vitr_levels_send(&map->levels, load->background ? BYTES_A_STEP : SIZE_MAX, error)) {
		vitr_error_prefix(error, "%s", map->levels.texture->place);
		return FAILED;
	}
	if (vitr_levels_are_sent(&map->levels)) {
		vitr_levels_release(&map->levels);
		load->map_work_done += vitr_load_map_work(map);
		load->maps_sent++;
	}
	return GOES_ON;
}

static bool make_material(vitr_load *load, vitr_error *error)
{
	vitr_material_desc desc = vitr_load_material(load, load->materials_made);
	vitr_material *material = vitr_material_new(load->scene->workshop, &desc, error);
	load->model->materials[load->materials_made++] = material;
	return material != NULL;
}

static bool attach(vitr_load *load, vitr_error *error)
{
	const vitr_workshop *workshop = load->scene->workshop;
	if (load->preparing.warning.code && workshop->warn)
		workshop->warn(workshop->warn_user, load->preparing.warning.message);
	for (size_t i = 0; i < load->texture_count; i++)
		load->model->textures[i] = vitr_texture_retain(load->textures[i]);
	return vitr_model_attach(load->model, load->scene, error);
}

/* One small piece of whatever comes next, once the file is read. */
static outcome advance(vitr_load *load, vitr_error *error)
{
	if (!load->packing.load) {
		if (!vitr_load_plan_maps(load, error))
			return FAILED;
		vitr_load_weigh(load);
		return submit(load, &load->packing, vitr_load_pack, error) ? GOES_ON : FAILED;
	}
	if (load->maps_sent < load->map_count)
		return send_map(load, error);
	if (!load->packing.finished)
		return WAITS;
	bool ok;
	if (has_failed(&load->packing, error))
		ok = false;
	else if (load->materials_made < load->material_count)
		ok = make_material(load, error);
	else if (!load->uploaded)
		ok = vitr_model_upload(load->model, load->scene->workshop, &load->uploaded, error);
	else if (load->background && !load->rehearsal.done)
		ok = vitr_rehearse(&load->rehearsal, load->model, load->scene, error);
	else
		return DONE;
	return ok ? GOES_ON : FAILED;
}

static void step_in(vitr_load *load, int64_t ms)
{
	vitr_timer_start(load->loop, &load->step, vitr_now_ns() + ms * VITR_NS_PER_MS);
}

/* What was sent is lost, and the decoded pixels are gone, so the file is read again. */
static outcome start_over(vitr_load *load, vitr_error *error)
{
	if (load->running > 1 || load->gpu->lost) {
		step_in(load, TICK_MS);
		return WAITS;
	}
	release_work(load);
	memset((char *)load + offsetof(vitr_load, reading), 0,
	       sizeof(*load) - offsetof(vitr_load, reading));
	load->starting_over = false;
	return begin(load, error) ? WAITS : FAILED;
}

static outcome work_a_slice(vitr_load *load, vitr_error *error)
{
	if (load->starting_over)
		return start_over(load, error);
	int64_t until_ns = vitr_now_ns() + SLICE_MS * VITR_NS_PER_MS;
	outcome result;
	do
		result = advance(load, error);
	while (result == GOES_ON && (!load->background || vitr_now_ns() < until_ns));
	if (result != FAILED || !load->background)
		return result;

	/* A failed compile has not asked GL why. Only dispatching brings a new context. */
	vitr_gpu_enter(load->gpu);
	vitr_gpu_check(load->gpu, "loading", NULL);
	load->starting_over = load->gpu->lost && load->resets++ < MOST_RESETS;
	return load->starting_over ? GOES_ON : FAILED;
}

/* Ends the step too. With `error` NULL, hands over the model. */
static void end(vitr_load *load, const vitr_error *error)
{
	vitr_model *model = error ? NULL : load->model;
	if (model)
		load->model = NULL;
	vitr_loaded_fn *loaded = load->loaded;
	void *user = load->loaded_user;
	load->running--;
	vitr_load_cancel(load);
	loaded(user, model, error);
}

/* The application may cancel the load from any callback, so the step counts as running. */
static void step(void *user)
{
	vitr_load *load = user;
	vitr_error error;
	load->running++;
	if (!load->packing.load && load->resets == 0)
		vitr_load_tell_notes(load);
	bool unread = has_failed(&load->reading, &error);
	outcome result = atomic_load(&load->ended) ? WAITS
			 : unread		   ? FAILED
						   : work_a_slice(load, &error);
	if (result == DONE && load->desc.progress)
		load->desc.progress(load->desc.user, 1);
	if (result == GOES_ON)
		step_in(load, PAUSE_MS);
	if (result == GOES_ON || result == WAITS || atomic_load(&load->ended)) {
		let_go(load);
		return;
	}
	bool ok = result == DONE && attach(load, &error);
	if (!ok && !unread)
		vitr_error_prefix(&error, "%s", load->path);
	end(load, ok ? NULL : &error);
}

static void tick(void *user)
{
	vitr_load *load = user;
	vitr_timer_start(load->loop, &load->tick, vitr_now_ns() + TICK_MS * VITR_NS_PER_MS);
	vitr_load_tell_progress(load);
}

vitr_load *vitr_load_new(vitr_scene *scene, const vitr_load_desc *desc, vitr_workers *workers,
			 vitr_error *error)
{
	vitr_request request;
	vitr_load *load = vitr_request_init(&request, desc, error)
				  ? vitr_alloc(1, sizeof(*load), error)
				  : NULL;
	if (!load)
		return NULL;
	vitr_gpu *gpu = scene->workshop->gpu;
	*load = (vitr_load){
		.scene = scene,
		.gpu = gpu,
		.loop = workers->loop,
		.workers = workers,
		.background = workers == gpu->host.workers,
		.desc = *desc,
		.cache = scene->workshop->cache,
		.path = vitr_copy_string(desc->path, error),
		.scene_name = desc->scene ? vitr_copy_string(desc->scene, error) : NULL,
		.step = { .fire = step, .user = load },
		.tick = { .fire = tick, .user = load },
	};
	if (!load->path || (desc->scene && !load->scene_name) || !begin(load, error)) {
		release(load);
		return NULL;
	}
	load->next = scene->loads;
	scene->loads = load;
	if (desc->progress)
		vitr_timer_start(load->loop, &load->tick, vitr_now_ns() + TICK_MS * VITR_NS_PER_MS);
	return load;
}
