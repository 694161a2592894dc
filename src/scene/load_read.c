/* A load's work on the file. None of it calls GL or the application. */
#include <vitrine/support.h>

#include "scene/load.h"

/* False if there is no memory for it. */
static bool keep_note(vitr_load *load, vitr_load_note note, const char *text)
{
	if (!vitr_reserve(&load->notes, &load->note_capacity, load->note_count + 1, sizeof(note),
			  NULL))
		return false;
	note.text = text ? vitr_copy_string(text, NULL) : NULL;
	if (note.text || !text)
		load->notes[load->note_count++] = note;
	return note.text || !text;
}

static void keep_warning(void *user, const char *message)
{
	keep_note(user, (vitr_load_note){ .warning = true }, message);
}

static void keep_name(void *user, vitr_outline_kind kind, const char *name, size_t depth)
{
	vitr_load *load = user;
	load->lost_a_name |=
		!keep_note(load, (vitr_load_note){ .kind = kind, .depth = depth }, name);
}

void vitr_load_tell_notes(vitr_load *load)
{
	const vitr_workshop *workshop = load->scene->workshop;
	for (size_t i = 0; i < load->note_count && !atomic_load(&load->ended); i++) {
		const vitr_load_note *note = &load->notes[i];
		if (!note->warning)
			load->desc.outline(load->desc.user, note->kind, note->text, note->depth);
		else if (workshop->warn)
			workshop->warn(workshop->warn_user, note->text);
	}
}

/* A warning may be lost, but an outline with a gap would pass for whole. */
static bool has_every_name(const vitr_load *load, vitr_error *error)
{
	return !load->lost_a_name || vitr_fail(error, VITR_ERROR_MEMORY, "out of memory");
}

/* Copies what the materials need, so that the asset can go once it is packed. */
static bool take_looks(vitr_load *load, vitr_error *error)
{
	const vitr_asset *asset = &load->asset;
	load->materials = vitr_copy(asset->materials, asset->material_count,
				    sizeof(*asset->materials), error);
	load->textures = vitr_alloc(asset->texture_count, sizeof(vitr_texture *), error);
	if (!load->materials || !load->textures)
		return false;
	load->material_count = asset->material_count;
	load->texture_count = asset->texture_count;
	for (size_t i = 0; i < asset->texture_count; i++) {
		const vitr_asset_texture *source = &asset->textures[i];
		vitr_texture_desc desc = { .encoded = source->encoded,
					   .encoded_size = source->encoded_size,
					   .sampler = source->sampler };
		load->textures[i] = vitr_texture_new(load->gpu, &desc, source->place, error);
		if (!load->textures[i])
			return false;
	}
	return true;
}

bool vitr_load_read(vitr_load_job *job)
{
	vitr_load *load = job->load;
	vitr_error *error = &job->error;
	vitr_request request = { load->scene_name,
				 load->desc.up,
				 &load->ended,
				 load->desc.outline ? keep_name : NULL,
				 load,
				 &load->cache };
	return vitr_asset_load(&load->asset, load->path, &request, keep_warning, load, error) &&
	       ((has_every_name(load, error) && take_looks(load, error)) ||
		vitr_fail_in(error, "%s", load->path));
}

static void note_building(void *user, double fraction)
{
	vitr_load *load = user;
	atomic_store(&load->levels_permille, 1 + (int)(999 * fraction));
}

bool vitr_load_pack(vitr_load_job *job)
{
	vitr_load *load = job->load;
	load->preparing = (vitr_model_job){
		load->gles3, &load->ended, load->path, &load->cache, .building = note_building, load
	};
	load->model = vitr_model_prepare(&load->asset, &load->preparing, &job->error);
	vitr_asset_release(&load->asset);
	return load->model != NULL;
}
