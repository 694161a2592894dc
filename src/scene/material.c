#include "scene/material.h"

#include <math.h>
#include <string.h>
#include <vitrine/support.h>

#include "gpu/feed.h"
#include "scene/variant.h"

vitr_material_desc vitr_material_defaults(void)
{
	vitr_material_desc desc = {
		.base_color = { 1, 1, 1, 1 },
		.roughness = 0.5F,
		.normal_scale = 1,
		.occlusion_strength = 1,
		.alpha_cutoff = 0.5F,
		.point_size = 1,
		.ior = 1.5F,
		.specular = 1,
		.specular_color = { 1, 1, 1 },
		.clearcoat_normal_scale = 1,
		.attenuation_color = { 1, 1, 1 },
	};
	for (int slot = 0; slot < VITR_MAP_COUNT; slot++)
		desc.maps[slot] = (vitr_map){ .transform = { { 1, 0, 0 }, { 0, 1, 0 } } };
	return desc;
}

static bool check_finite(const char *name, const float *values, size_t count, vitr_error *error)
{
	for (size_t i = 0; i < count; i++)
		if (!isfinite(values[i]))
			return vitr_fail(error, VITR_ERROR_INPUT, "%s: is not finite", name);
	return true;
}

static bool check_map(const vitr_workshop *workshop, const vitr_map *map, vitr_error *error)
{
	if (map->texture->gpu != workshop->gpu)
		return vitr_fail(error, VITR_ERROR_INPUT, "the texture is another renderer's");
	if (map->uv_set < 0 || map->uv_set > 3)
		return vitr_fail(error, VITR_ERROR_INPUT, "uv_set is %d, not 0 to 3", map->uv_set);
	return check_finite("transform", map->transform[0], 3, error) &&
	       check_finite("transform", map->transform[1], 3, error);
}

static bool check_desc(const vitr_workshop *workshop, const vitr_material_desc *desc,
		       vitr_error *error)
{
	if ((unsigned)desc->alpha > VITR_ALPHA_BLEND || (unsigned)desc->cull > VITR_CULL_FRONT)
		return vitr_fail(error, VITR_ERROR_INPUT, "alpha or cull: is out of range");
	if (desc->vertex_shader && !desc->fragment_shader)
		return vitr_fail(error, VITR_ERROR_INPUT, "vertex_shader: needs a fragment_shader");
	for (int slot = 0; slot < VITR_MAP_COUNT; slot++)
		if (desc->maps[slot].texture && !check_map(workshop, &desc->maps[slot], error))
			return vitr_fail_in(error, "%s map", vitr_map_kinds[slot].name);
#define FINITE(field) \
	check_finite(#field, (const float *)&desc->field, sizeof(desc->field) / 4, error)
	return FINITE(base_color) && FINITE(metallic) && FINITE(roughness) && FINITE(emissive) &&
	       FINITE(normal_scale) && FINITE(occlusion_strength) && FINITE(alpha_cutoff) &&
	       FINITE(point_size) && FINITE(ior) && FINITE(specular) && FINITE(specular_color) &&
	       FINITE(clearcoat) && FINITE(clearcoat_roughness) && FINITE(clearcoat_normal_scale) &&
	       FINITE(sheen_color) && FINITE(sheen_roughness) && FINITE(transmission) &&
	       FINITE(thickness) && FINITE(attenuation_color) && FINITE(attenuation_distance);
}

static float clamp(float value, float most)
{
	return fminf(fmaxf(value, 0), most);
}

static void clamp_factors(vitr_material_desc *desc)
{
	float *fractions[] = {
		&desc->metallic,    &desc->roughness,		&desc->specular,
		&desc->clearcoat,   &desc->clearcoat_roughness, &desc->sheen_roughness,
		&desc->transmission
	};
	for (size_t i = 0; i < VITR_COUNT(fractions); i++)
		*fractions[i] = clamp(*fractions[i], 1);
	for (int i = 0; i < 3; i++) {
		desc->specular_color[i] =
			clamp(desc->specular_color[i], desc->specular_glossiness ? 1 : INFINITY);
		desc->sheen_color[i] = clamp(desc->sheen_color[i], 1);
		desc->attenuation_color[i] = clamp(desc->attenuation_color[i], 1);
	}
	desc->ior = desc->ior == 0 ? 0 : fmaxf(desc->ior, 1);
}

static void set_uv_rows(float rows[3][4], const vitr_map *map)
{
	for (int row = 0; row < 2; row++) {
		memcpy(&rows[row][2 * (size_t)(map->uv_set % 2)], map->transform[row],
		       2 * sizeof(float));
		rows[2][row] = map->transform[row][2];
	}
	rows[2][2] = map->uv_set > 1;
}

/* Keeps only the maps that the shading reads, so that the rest are never decoded. */
static bool take_maps(vitr_material *material, const vitr_material_desc *desc, vitr_error *error)
{
	for (vitr_map_slot slot = 0; slot < VITR_MAP_COUNT; slot++) {
		const vitr_map *map = &desc->maps[slot];
		if (!vitr_map_is_read(material->workshop->gpu, desc, slot))
			continue;
		if (!vitr_texture_upload(map->texture, vitr_map_use(slot), error))
			return false;
		material->desc.maps[slot].texture = vitr_texture_retain(map->texture);
		set_uv_rows(material->map_uvs[slot], map);
		/* Maps that all move alike are placed by the first slot's rows. */
		if (!material->desc.maps[0].texture)
			set_uv_rows(material->map_uvs[0], map);
	}
	return true;
}

static bool take_strings(vitr_material *material, vitr_error *error)
{
	vitr_material_desc *desc = &material->desc;
	const char **strings[] = { &desc->name, &desc->vertex_shader, &desc->fragment_shader };
	for (size_t i = 0; i < VITR_COUNT(strings); i++) {
		if (!*strings[i])
			continue;
		*strings[i] = material->text[i] = vitr_copy_string(*strings[i], error);
		if (!material->text[i])
			return false;
	}
	return true;
}

vitr_material *vitr_material_new(vitr_workshop *workshop, const vitr_material_desc *desc,
				 vitr_error *error)
{
	vitr_material_desc defaults = vitr_material_defaults();
	desc = desc ? desc : &defaults;
	if (!check_desc(workshop, desc, error))
		return NULL;
	vitr_material *material = vitr_alloc(1, sizeof(*material), error);
	if (!material)
		return NULL;
	*material = (vitr_material){
		.workshop = workshop,
		.references = 1,
		.serial = workshop->next_serial++,
		.desc = *desc,
	};
	clamp_factors(&material->desc);
	vitr_material_desc mapped = material->desc;
	for (int slot = 0; slot < VITR_MAP_COUNT; slot++)
		material->desc.maps[slot].texture = NULL;
	if (!take_maps(material, &mapped, error) || !take_strings(material, error)) {
		vitr_material_destroy(material);
		return NULL;
	}
	material->features = vitr_material_features(&material->desc);
	return material;
}

vitr_material *vitr_material_retain(vitr_material *material)
{
	material->references++;
	return material;
}

void vitr_material_destroy(vitr_material *material)
{
	if (!material || --material->references > 0)
		return;
	for (int slot = 0; slot < VITR_MAP_COUNT; slot++)
		vitr_texture_destroy(material->desc.maps[slot].texture);
	while (material->own_shaders)
		vitr_shader_pop(material->workshop->gpu, &material->own_shaders);
	vitr_settings_release(&material->settings);
	for (size_t i = 0; i < VITR_COUNT(material->text); i++)
		free(material->text[i]);
	free(material);
}

/* The maps, then the settings; NULL for those that are no texture. */
static vitr_texture *texture_at(const vitr_material *material, size_t index)
{
	return index < VITR_MAP_COUNT
		       ? material->desc.maps[index].texture
		       : material->settings.entries[index - VITR_MAP_COUNT].setting.texture;
}

uint64_t vitr_material_revision(const vitr_material *material)
{
	uint64_t latest = material->revision;
	for (size_t i = 0; i < VITR_MAP_COUNT + material->settings.count; i++)
		if (texture_at(material, i))
			latest = VITR_MAX(latest, vitr_texture_revision(texture_at(material, i)));
	return latest;
}

bool vitr_material_upload(const vitr_material *material, vitr_error *error)
{
	for (size_t i = 0; i < VITR_MAP_COUNT + material->settings.count; i++) {
		vitr_texture *texture = texture_at(material, i);
		vitr_texture_use use =
			i < VITR_MAP_COUNT ? vitr_map_use((vitr_map_slot)i) : VITR_USE_DATA;
		if (texture && !vitr_texture_upload(texture, use, error))
			return false;
	}
	return true;
}

static vitr_features primitive_features(const vitr_batch *batch)
{
	return batch->primitive == VITR_POINTS ? VITR_FEATURE_POINTS : 0U;
}

static vitr_shader *own_shader(vitr_material *material, const vitr_batch *batch, vitr_error *error)
{
	const vitr_material_desc *desc = &material->desc;
	const vitr_layout *layout = &batch->source.layout;
	/* A packed mesh has every decoder of its layout, though some read only a constant. */
	unsigned contents =
		vitr_layout_contents(layout) & (batch->contents | ~(unsigned)VITR_HAS_SKIN);
	vitr_program_desc variant = vitr_variant_user(
		layout, vitr_features_of_vertices(contents) | primitive_features(batch),
		batch->packed, desc->name ? desc->name : "unnamed", desc->vertex_shader,
		desc->fragment_shader);

	vitr_gpu *gpu = material->workshop->gpu;
	vitr_shader *newest = material->own_shaders;
	vitr_shader *shader = vitr_shader_get(gpu, &material->own_shaders, &variant, error);
	if (material->own_shaders == newest ||
	    vitr_settings_check(&material->settings, &shader->program, error))
		return shader;
	vitr_shader_pop(gpu, &material->own_shaders);
	vitr_error_prefix(error, "shader \"%s\"", variant.name);
	return NULL;
}

/* Only alpha changes a shadow's shape. What is blended casts one where it passes the cutoff. */
static vitr_features caster_features(vitr_features wanted)
{
	if (wanted & (VITR_FEATURE_BLEND | VITR_FEATURE_MASK))
		return (wanted | VITR_FEATURE_MASK) &
		       ~(VITR_FEATURE_BLEND | VITR_FEATURE_DECODE_SRGB);
	return wanted & ~(VITR_FEATURE_UV | VITR_FEATURE_COLOR);
}

vitr_shader *vitr_material_shader(vitr_material *material, const vitr_batch *batch,
				  vitr_features extra, vitr_error *error)
{
	if (vitr_material_is_custom(material))
		return own_shader(material, batch, error);

	vitr_features lacking = VITR_VERTEX_FEATURES & ~vitr_features_of_vertices(batch->contents);
	if (batch->primitive != VITR_TRIANGLES)
		lacking |= VITR_FEATURE_TWO_SIDED;
	/* A packed mesh may have only its second UV set; the first then reads as zero. */
	if (batch->packed)
		lacking &= ~(vitr_features)VITR_FEATURE_UV;
	vitr_features wanted = material->features | extra | primitive_features(batch);
	if (extra & VITR_FEATURE_CASTER)
		wanted = caster_features(wanted);
	vitr_program_desc variant =
		vitr_variant_surface(&batch->source.layout,
				     vitr_features_fit(wanted & ~lacking, material->workshop->gpu));
	vitr_workshop *workshop = material->workshop;
	return vitr_shader_get(workshop->gpu, &workshop->shaders, &variant, error);
}

bool vitr_material_accept(vitr_material *material, const vitr_batch *batch, vitr_error *error)
{
	if (vitr_material_is_custom(material))
		return own_shader(material, batch, error) != NULL;
	const vitr_field *field = vitr_layout_field(&batch->source.layout, 0, NULL);
	if (field && strstr(field->attribute->decoder, "vitr_position("))
		return true;
	return vitr_fail(
		error, VITR_ERROR_INPUT,
		"the built-in shaders read attribute \"position\", which format \"%s\" lacks",
		batch->source.layout.streams[0]->name);
}

static bool set(vitr_material *material, const vitr_setting *setting, vitr_error *error)
{
	if (!vitr_material_is_custom(material))
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "uniform \"%s\": the material has no shader of its own",
				 setting->name);
	for (const vitr_shader *shader = material->own_shaders; shader; shader = shader->next)
		if (!vitr_setting_check(setting, &shader->program, error))
			return false;
	material->revision = vitr_gpu_touch(material->workshop->gpu);
	return vitr_settings_put(&material->settings, setting, error);
}

bool vitr_material_set_uniform(vitr_material *material, const char *name, const float *values,
			       size_t count, vitr_error *error)
{
	return check_finite(name, values, count, error) &&
	       set(material, &(vitr_setting){ .name = name, .values = values, .count = count },
		   error);
}

bool vitr_material_set_texture(vitr_material *material, const char *name, vitr_texture *texture,
			       vitr_error *error)
{
	if (!texture || texture->gpu != material->workshop->gpu)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "uniform \"%s\": needs a texture of the material's renderer",
				 name);
	return vitr_texture_upload(texture, VITR_USE_DATA, error) &&
	       set(material, &(vitr_setting){ .name = name, .texture = texture }, error);
}
