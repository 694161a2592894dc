#include "asset/gltf_material.h"

#include <float.h>
#include <string.h>
#include <vitrine/support.h>

#include "asset/gltf_texture.h"

typedef struct material_reader {
	vitr_gltf *gltf;
	vitr_gltf_material *use;
	vitr_asset_material material; /* its bytes are a key, so its padding is zeroed */
} material_reader;

/* Adding zero turns -0 into 0, so that equal materials have equal bytes. */
static float clamp(double value, double least, double most)
{
	return (float)VITR_MIN(VITR_MAX(value, least), most) + 0.0F;
}

static float to_float(double value)
{
	return clamp(value, -FLT_MAX, FLT_MAX);
}

static float read_fraction(const vitr_json *object, const char *key, double fallback)
{
	return clamp(vitr_json_number(vitr_json_get(object, key), fallback), 0, 1);
}

/* KHR_texture_transform scales, then rotates, then offsets. */
static void read_transform(const vitr_json *extension, float rows[2][3])
{
	double offset[2] = { 0, 0 }, scale[2] = { 1, 1 };
	vitr_json_numbers(vitr_json_get(extension, "offset"), offset, 2);
	vitr_json_numbers(vitr_json_get(extension, "scale"), scale, 2);
	double angle = vitr_json_number(vitr_json_get(extension, "rotation"), 0);
	const double rotation[2][2] = { { cos(angle), sin(angle) }, { -sin(angle), cos(angle) } };
	for (int row = 0; row < 2; row++) {
		rows[row][0] = to_float(rotation[row][0] * scale[0]);
		rows[row][1] = to_float(rotation[row][1] * scale[1]);
		rows[row][2] = to_float(offset[row]);
	}
}

/* Returns whether the material now has the map. */
static bool read_map(material_reader *reader, vitr_map_slot slot, vitr_json json)
{
	vitr_json info = vitr_json_object(json), extensions;
	if (!info.value)
		return false;
	vitr_json transform = vitr_gltf_extension(&info, "KHR_texture_transform", &extensions);
	size_t texcoord = vitr_json_size(vitr_json_get(&info, "texCoord"), 0);
	texcoord = vitr_json_size(vitr_json_get(&transform, "texCoord"), texcoord);

	size_t *texcoords = reader->use->texcoords;
	int set = 0;
	while (set < VITR_GLTF_UV_SETS && texcoords[set] != VITR_NONE && texcoords[set] != texcoord)
		set++;
	if (set == VITR_GLTF_UV_SETS) {
		vitr_json_warn(info, "left out, as a material may read only four UV sets");
		return false;
	}
	vitr_map map = { .uv_set = set };
	read_transform(&transform, map.transform);
	size_t texture = vitr_gltf_follow_texture(reader->gltf, vitr_json_need(&info, "index"));
	if (texture == VITR_NONE)
		return false;
	texcoords[set] = texcoord;
	reader->material.textures[slot] = texture;
	reader->material.desc.maps[slot].uv_set = set;
	memcpy(reader->material.desc.maps[slot].transform, map.transform, sizeof(map.transform));
	return true;
}

static void read_coverage(const vitr_json *object, vitr_material_desc *desc)
{
	static const char *const modes[] = { [VITR_ALPHA_OPAQUE] = "OPAQUE",
					     [VITR_ALPHA_MASK] = "MASK",
					     [VITR_ALPHA_BLEND] = "BLEND" };
	size_t mode =
		vitr_json_choice(vitr_json_get(object, "alphaMode"), modes, VITR_COUNT(modes));
	if (mode != VITR_NONE)
		desc->alpha = (vitr_alpha)mode;
	if (desc->alpha == VITR_ALPHA_MASK)
		desc->alpha_cutoff = clamp(
			vitr_json_number(vitr_json_get(object, "alphaCutoff"), 0.5), 0, FLT_MAX);
	if (vitr_json_bool(vitr_json_get(object, "doubleSided")))
		desc->cull = VITR_CULL_NONE;
}

static void read_base_color(material_reader *reader, const vitr_json *pbr, const char *factor,
			    const char *texture)
{
	double color[4] = { 1, 1, 1, 1 };
	vitr_json_numbers(vitr_json_get(pbr, factor), color, 4);
	for (int i = 0; i < 4; i++)
		reader->material.desc.base_color[i] = clamp(color[i], 0, 1);
	read_map(reader, VITR_MAP_BASE_COLOR, vitr_json_get(pbr, texture));
}

static void read_metal(material_reader *reader, const vitr_json *pbr)
{
	vitr_material_desc *desc = &reader->material.desc;
	desc->metallic = read_fraction(pbr, "metallicFactor", 1);
	desc->roughness = read_fraction(pbr, "roughnessFactor", 1);
	read_map(reader, VITR_MAP_METALLIC_ROUGHNESS,
		 vitr_json_get(pbr, "metallicRoughnessTexture"));
}

static void read_relief(material_reader *reader, const vitr_json *object)
{
	vitr_material_desc *desc = &reader->material.desc;
	vitr_json normal = vitr_json_get(object, "normalTexture");
	reader->use->needs_tangents = read_map(reader, VITR_MAP_NORMAL, normal);
	desc->normal_scale = to_float(vitr_json_number(vitr_json_get(&normal, "scale"), 1));

	vitr_json occlusion = vitr_json_get(object, "occlusionTexture");
	read_map(reader, VITR_MAP_OCCLUSION, occlusion);
	desc->occlusion_strength = read_fraction(&occlusion, "strength", 1);
}

static void read_emission(material_reader *reader, const vitr_json *object)
{
	vitr_json extensions;
	vitr_json extension =
		vitr_gltf_extension(object, "KHR_materials_emissive_strength", &extensions);
	double strength = vitr_json_number(vitr_json_get(&extension, "emissiveStrength"), 1);
	double color[3] = { 0, 0, 0 };
	vitr_json_numbers(vitr_json_get(object, "emissiveFactor"), color, 3);
	float *emissive = reader->material.desc.emissive;
	for (int i = 0; i < 3; i++)
		emissive[i] = clamp(color[i] * strength, 0, FLT_MAX);
	if (emissive[0] > 0 || emissive[1] > 0 || emissive[2] > 0)
		read_map(reader, VITR_MAP_EMISSIVE, vitr_json_get(object, "emissiveTexture"));
}

/* `color` holds the fallback. */
static void read_color(const vitr_json *object, const char *key, float color[3], double most)
{
	double values[] = { color[0], color[1], color[2] };
	vitr_json_numbers(vitr_json_get(object, key), values, 3);
	for (int i = 0; i < 3; i++)
		color[i] = clamp(values[i], 0, most);
}

static void read_ior(material_reader *reader, const vitr_json *json)
{
	double ior = vitr_json_number(vitr_json_get(json, "ior"), 1.5);
	reader->material.desc.ior = ior == 0 ? 0 : clamp(ior, 1, FLT_MAX);
}

static void read_specular(material_reader *reader, const vitr_json *json)
{
	vitr_material_desc *desc = &reader->material.desc;
	desc->specular = read_fraction(json, "specularFactor", 1);
	read_color(json, "specularColorFactor", desc->specular_color, FLT_MAX);
	read_map(reader, VITR_MAP_SPECULAR, vitr_json_get(json, "specularTexture"));
	read_map(reader, VITR_MAP_SPECULAR_COLOR, vitr_json_get(json, "specularColorTexture"));
}

static void read_clearcoat(material_reader *reader, const vitr_json *json)
{
	vitr_material_desc *desc = &reader->material.desc;
	desc->clearcoat = read_fraction(json, "clearcoatFactor", 0);
	if (desc->clearcoat == 0)
		return;
	desc->clearcoat_roughness = read_fraction(json, "clearcoatRoughnessFactor", 0);
	read_map(reader, VITR_MAP_CLEARCOAT, vitr_json_get(json, "clearcoatTexture"));
	read_map(reader, VITR_MAP_CLEARCOAT_ROUGHNESS,
		 vitr_json_get(json, "clearcoatRoughnessTexture"));
	vitr_json normal = vitr_json_get(json, "clearcoatNormalTexture");
	reader->use->needs_tangents |= read_map(reader, VITR_MAP_CLEARCOAT_NORMAL, normal);
	desc->clearcoat_normal_scale =
		to_float(vitr_json_number(vitr_json_get(&normal, "scale"), 1));
}

static void read_sheen(material_reader *reader, const vitr_json *json)
{
	vitr_material_desc *desc = &reader->material.desc;
	read_color(json, "sheenColorFactor", desc->sheen_color, 1);
	if (desc->sheen_color[0] + desc->sheen_color[1] + desc->sheen_color[2] == 0)
		return;
	desc->sheen_roughness = read_fraction(json, "sheenRoughnessFactor", 0);
	read_map(reader, VITR_MAP_SHEEN_COLOR, vitr_json_get(json, "sheenColorTexture"));
	read_map(reader, VITR_MAP_SHEEN_ROUGHNESS, vitr_json_get(json, "sheenRoughnessTexture"));
}

static void read_transmission(material_reader *reader, const vitr_json *json)
{
	reader->material.desc.transmission = read_fraction(json, "transmissionFactor", 0);
	if (reader->material.desc.transmission > 0)
		read_map(reader, VITR_MAP_TRANSMISSION, vitr_json_get(json, "transmissionTexture"));
}

static void read_volume(material_reader *reader, const vitr_json *json)
{
	vitr_material_desc *desc = &reader->material.desc;
	double thickness = vitr_json_number(vitr_json_get(json, "thicknessFactor"), 0);
	if (desc->transmission == 0 || thickness <= 0)
		return;
	desc->thickness = to_float(thickness);
	desc->attenuation_distance =
		clamp(vitr_json_number(vitr_json_get(json, "attenuationDistance"), 0), 0, FLT_MAX);
	read_color(json, "attenuationColor", desc->attenuation_color, 1);
	read_map(reader, VITR_MAP_THICKNESS, vitr_json_get(json, "thicknessTexture"));
}

static void read_extensions(material_reader *reader, const vitr_json *object)
{
	static const struct {
		const char *name;
		void (*read)(material_reader *reader, const vitr_json *json);
	} readers[] = {
		{ "KHR_materials_ior", read_ior },
		{ "KHR_materials_specular", read_specular },
		{ "KHR_materials_clearcoat", read_clearcoat },
		{ "KHR_materials_sheen", read_sheen },
		{ "KHR_materials_transmission", read_transmission },
		{ "KHR_materials_volume", read_volume },
	};
	for (size_t i = 0; i < VITR_COUNT(readers); i++) {
		vitr_json extensions;
		vitr_json json = vitr_gltf_extension(object, readers[i].name, &extensions);
		if (json.value)
			readers[i].read(reader, &json);
	}
}

/* It replaces metallic-roughness, which is then only a fallback, and excludes the extensions. */
static void read_specular_glossiness(material_reader *reader, const vitr_json *json)
{
	vitr_material_desc *desc = &reader->material.desc;
	desc->specular_glossiness = true;
	desc->metallic = 0;
	desc->roughness = 1 - read_fraction(json, "glossinessFactor", 1);
	read_color(json, "specularFactor", desc->specular_color, 1);
	read_base_color(reader, json, "diffuseFactor", "diffuseTexture");
	read_map(reader, VITR_MAP_SPECULAR_COLOR, vitr_json_get(json, "specularGlossinessTexture"));
}

/* glTF's defaults, but for the base colour, with no textures. Padding is zeroed. */
static void set_defaults(vitr_asset_material *material)
{
	memset(material, 0, sizeof(*material));
	vitr_material_desc *desc = &material->desc;
	desc->metallic = desc->roughness = desc->normal_scale = desc->occlusion_strength = 1;
	desc->alpha_cutoff = 0.5F;
	desc->point_size = desc->specular = desc->clearcoat_normal_scale = 1;
	desc->ior = 1.5F;
	for (int i = 0; i < 3; i++)
		desc->specular_color[i] = desc->attenuation_color[i] = 1;
	for (int slot = 0; slot < VITR_MAP_COUNT; slot++) {
		desc->maps[slot].transform[0][0] = desc->maps[slot].transform[1][1] = 1;
		material->textures[slot] = VITR_NONE;
	}
}

static void read_material(vitr_gltf *gltf, const vitr_json *object, void *result)
{
	material_reader reader = { .gltf = gltf, .use = result };
	vitr_asset_material *material = &reader.material;
	*reader.use =
		(vitr_gltf_material){ .texcoords = { VITR_NONE, VITR_NONE, VITR_NONE, VITR_NONE } };
	set_defaults(material);

	vitr_json pbr = vitr_json_object(vitr_json_get(object, "pbrMetallicRoughness")), extensions;
	vitr_json gloss =
		vitr_gltf_extension(object, "KHR_materials_pbrSpecularGlossiness", &extensions);
	bool lit = !vitr_gltf_extension(object, "KHR_materials_unlit", &extensions).value;
	material->desc.unlit = !lit;
	read_coverage(object, &material->desc);
	if (lit && gloss.value)
		read_specular_glossiness(&reader, &gloss);
	else
		read_base_color(&reader, &pbr, "baseColorFactor", "baseColorTexture");
	if (lit && !gloss.value)
		read_metal(&reader, &pbr);
	if (lit) {
		read_relief(&reader, object);
		read_emission(&reader, object);
	}
	/* Last, since the first maps to name a UV set get the four that there are. */
	if (lit && !gloss.value)
		read_extensions(&reader, object);

	reader.use->index = vitr_lookup_find(&gltf->materials.lookup, material, sizeof(*material));
	if (reader.use->index == VITR_NONE)
		reader.use->index = vitr_gltf_add(gltf, &gltf->materials, material,
						  sizeof(*material), material, sizeof(*material));
}

vitr_gltf_material vitr_gltf_follow_material(vitr_gltf *gltf, vitr_json reference)
{
	const vitr_gltf_material *found = vitr_gltf_follow(gltf, reference, VITR_GLTF_materials,
							   read_material, sizeof(*found));
	if (found)
		return *found;
	vitr_gltf_material fallback;
	read_material(gltf, &(vitr_json){ .faults = gltf->faults }, &fallback);
	return fallback;
}
