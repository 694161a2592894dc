#include "scene/settings.h"

#include <string.h>
#include <vitrine/support.h>

typedef struct vitr_stored_setting stored_setting;

static stored_setting *find(const vitr_settings *settings, const char *name)
{
	for (size_t i = 0; i < settings->count; i++)
		if (strcmp(settings->entries[i].setting.name, name) == 0)
			return &settings->entries[i];
	return NULL;
}

static bool make_room(stored_setting *entry, const vitr_setting *setting, vitr_error *error)
{
	if (entry->storage && entry->setting.count == setting->count)
		return true;
	size_t name_bytes = strlen(setting->name) + 1;
	float *storage = vitr_alloc(setting->count + name_bytes, sizeof(float), error);
	if (!storage)
		return false;
	entry->setting.name = memcpy(storage + setting->count, setting->name, name_bytes);
	entry->setting.values = storage;
	entry->setting.count = setting->count;
	free(entry->storage);
	entry->storage = storage;
	return true;
}

bool vitr_settings_put(vitr_settings *settings, const vitr_setting *setting, vitr_error *error)
{
	stored_setting *entry = find(settings, setting->name);
	bool known = entry != NULL;
	if (!known) {
		if (!vitr_reserve(&settings->entries, &settings->capacity, settings->count + 1,
				  sizeof(*entry), error))
			return false;
		entry = &settings->entries[settings->count];
		*entry = (stored_setting){ 0 };
	}
	if (!make_room(entry, setting, error))
		return false;
	settings->count += !known;
	if (setting->count > 0)
		memcpy(entry->storage, setting->values, setting->count * sizeof(float));
	vitr_texture *old = entry->setting.texture;
	entry->setting.texture = vitr_texture_retain(setting->texture);
	vitr_texture_destroy(old);
	return true;
}

void vitr_settings_release(vitr_settings *settings)
{
	for (size_t i = 0; i < settings->count; i++) {
		vitr_texture_destroy(settings->entries[i].setting.texture);
		free(settings->entries[i].storage);
	}
	free(settings->entries);
}

bool vitr_setting_check(const vitr_setting *setting, const vitr_program *program, vitr_error *error)
{
	const char *name = setting->name;
	const vitr_uniform *uniform = vitr_program_find(program, name);
	if (strncmp(name, "vitr_", 5) == 0)
		return vitr_fail(error, VITR_ERROR_INPUT, "uniform \"%s\": is set by Vitrine",
				 name);
	if (!uniform)
		return vitr_fail(
			error, VITR_ERROR_INPUT,
			"uniform \"%s\": the shaders have none of that name, or never read it",
			name);
	if (uniform->sampler != (setting->texture != NULL))
		return vitr_fail(error, VITR_ERROR_INPUT, "uniform \"%s\": takes %s", name,
				 uniform->sampler ? "a texture" : "numbers, not a texture");
	if (uniform->sampler)
		return true;
	/* A driver may cut an array short where the shader reads no further. */
	if (setting->count == 0 || setting->count % uniform->width != 0 ||
	    (!uniform->array && setting->count != uniform->width))
		return vitr_fail(
			error, VITR_ERROR_INPUT, "uniform \"%s\": takes %zu floats%s, not %zu",
			name, uniform->width, uniform->array ? " an element" : "", setting->count);
	return true;
}

bool vitr_settings_check(const vitr_settings *settings, const vitr_program *program,
			 vitr_error *error)
{
	for (size_t i = 0; i < settings->count; i++)
		if (!vitr_setting_check(&settings->entries[i].setting, program, error))
			return false;
	return true;
}

void vitr_settings_apply(const vitr_settings *settings, vitr_gpu *gpu, const vitr_program *program)
{
	for (size_t i = 0; i < program->uniform_count; i++) {
		vitr_uniform *uniform = &program->uniforms[i];
		const stored_setting *entry = find(settings, uniform->name);
		if (uniform->sampler)
			vitr_uniform_bind(gpu, uniform, entry ? entry->setting.texture : NULL,
					  VITR_USE_DATA);
		else if (entry)
			vitr_uniform_set(uniform, entry->setting.values, entry->setting.count);
	}
}
