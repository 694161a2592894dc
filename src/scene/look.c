#include "scene/look.h"

#include <math.h>
#include <string.h>
#include <vitrine/support.h>

#include "gpu/cover.h"
#include "scene/lighting_cache.h"
#include "scene/variant.h"

vitr_look vitr_look_defaults(void)
{
	return (vitr_look){
		.exposure = 1,
		.background_color = { 28 / 255.0F, 31 / 255.0F, 38 / 255.0F, 1 },
	};
}

static bool check_look(const vitr_look *look, vitr_error *error)
{
	if ((unsigned)look->environment > VITR_ENVIRONMENT_FILE ||
	    (unsigned)look->tonemap > VITR_TONEMAP_NONE ||
	    (unsigned)look->background > VITR_BACKGROUND_ENVIRONMENT)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "environment, tonemap or background: is out of range");
	if (look->environment == VITR_ENVIRONMENT_FILE && !look->environment_path)
		return vitr_fail(error, VITR_ERROR_INPUT, "environment_path: is missing");
	if (!(look->exposure > 0 && isfinite(look->exposure)))
		return vitr_fail(error, VITR_ERROR_INPUT, "exposure: must be above zero");
	for (int i = 0; i < 4; i++)
		if (!(look->background_color[i] >= 0 && look->background_color[i] <= 1))
			return vitr_fail(error, VITR_ERROR_INPUT,
					 "background_color[%d]: must be 0 to 1", i);
	return true;
}

static bool wants_sky(const vitr_look *look)
{
	return look->background == VITR_BACKGROUND_ENVIRONMENT &&
	       look->environment != VITR_ENVIRONMENT_NONE;
}

static bool has_environment(const vitr_stagelight *light, const vitr_look *look)
{
	if (light->environment != look->environment || !!light->sky.texture != wants_sky(look))
		return false;
	if (look->environment == VITR_ENVIRONMENT_FILE)
		return strcmp(light->path, look->environment_path) == 0;
	return light->lighting.texture || look->environment == VITR_ENVIRONMENT_NONE;
}

static bool adopt(vitr_light_texture *slot, vitr_gpu *gpu, const vitr_light_map *map,
		  vitr_error *error)
{
	if (!map->pixels)
		return true;
	slot->texture = vitr_texture_new_table(gpu, map->pixels, map->owned, map->size, error);
	slot->scale = map->scale;
	return slot->texture != NULL;
}

static bool load_environment(vitr_stagelight *light, vitr_workshop *workshop, const vitr_look *look,
			     vitr_error *error)
{
	vitr_light_map lighting = { 0 }, sky = { 0 };
	light->environment = look->environment;
	if (look->environment == VITR_ENVIRONMENT_STUDIO) {
		light->lighting = (vitr_light_texture){ vitr_texture_retain(workshop->studio),
							vitr_lighting_studio().scale };
		if (wants_sky(look) &&
		    !vitr_lighting_get(&workshop->cache, NULL, NULL, &sky, error))
			return false;
	} else if (look->environment == VITR_ENVIRONMENT_FILE) {
		light->path = vitr_copy_string(look->environment_path, error);
		if (!light->path || !vitr_lighting_get(&workshop->cache, light->path, &lighting,
						       wants_sky(look) ? &sky : NULL, error))
			return false;
	}
	bool adopted = adopt(&light->lighting, workshop->gpu, &lighting, error);
	return adopt(&light->sky, workshop->gpu, &sky, error) && adopted;
}

bool vitr_stagelight_set(vitr_stagelight *light, vitr_workshop *workshop, const vitr_look *look,
			 vitr_error *error)
{
	if (!check_look(look, error))
		return false;
	if (!has_environment(light, look)) {
		vitr_stagelight loaded = { 0 };
		bool ok = load_environment(&loaded, workshop, look, error);
		vitr_stagelight_release(ok ? light : &loaded, workshop->gpu);
		if (!ok)
			return false;
		*light = loaded;
	}
	light->features = (look->environment == VITR_ENVIRONMENT_NONE ? VITR_FEATURE_LAMP : 0U) |
			  (look->tonemap == VITR_TONEMAP_NEUTRAL ? VITR_FEATURE_NEUTRAL : 0U) |
			  (look->tonemap == VITR_TONEMAP_ACES ? VITR_FEATURE_ACES : 0U);
	light->exposure = look->exposure;
	const float *color = look->background_color;
	for (int i = 0; i < 4; i++)
		light->clear_color[i] = i < 3 ? color[i] * color[3] : color[3];
	return true;
}

static bool prepare_sky(vitr_stagelight *light, vitr_workshop *workshop, vitr_error *error)
{
	if (!vitr_cover_prepare(workshop->gpu, &light->sky_triangle, error))
		return false;
	vitr_program_desc variant = vitr_variant_sky(light->features);
	light->sky_shader = vitr_shader_get(workshop->gpu, &workshop->shaders, &variant, error);
	return light->sky_shader && vitr_texture_upload(light->sky.texture, VITR_USE_DATA, error);
}

bool vitr_stagelight_prepare(vitr_stagelight *light, vitr_workshop *workshop, vitr_error *error)
{
	vitr_texture *lighting = light->lighting.texture;
	return (!lighting || vitr_texture_upload(lighting, VITR_USE_DATA, error)) &&
	       (!light->sky.texture || prepare_sky(light, workshop, error));
}

void vitr_stagelight_release(vitr_stagelight *light, vitr_gpu *gpu)
{
	vitr_texture_destroy(light->lighting.texture);
	vitr_texture_destroy(light->sky.texture);
	vitr_buffer_release(gpu, &light->sky_triangle);
	vitr_pyramid_release(gpu, &light->backdrop);
	free(light->path);
}
