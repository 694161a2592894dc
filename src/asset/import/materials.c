/* assimp's materials, most of them Phong, as metallic-roughness. Their colours are sRGB. */
#include <assimp/material.h>
#include <math.h>

#include "asset/import/convert.h"
#include "asset/sniff.h"

enum { CLAMP_TO_EDGE = 33071, MIRRORED_REPEAT = 33648, REPEAT = 10497 };

/* For a model with no material: a satin blue-grey, half metal so that flat faces differ. */
static const float plain_color[3] = { 0.60F, 0.67F, 0.76F };
static const float plain_roughness = 0.4F, plain_metallic = 0.55F;

static float number_of(const struct aiMaterial *material, const char *key, unsigned type,
		       unsigned index, float fallback)
{
	float number;
	bool found = aiGetMaterialFloatArray(material, key, type, index, &number,
					     &(unsigned){ 1 }) == aiReturn_SUCCESS;
	return found && isfinite(number) ? number : fallback;
}

static bool read_color(const struct aiMaterial *material, const char *key, unsigned type,
		       unsigned index, float rgba[4])
{
	struct aiColor4D color;
	if (aiGetMaterialColor(material, key, type, index, &color) != aiReturn_SUCCESS)
		return false;
	memcpy(rgba, &color, sizeof(color));
	return true;
}

/* FBX names an embedded image by the path that it once had. */
static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *path)
{
	size_t index = path[0] == '*' ? strtoul(path + 1, NULL, 10) : 0;
	while (path[0] != '*' && index < scene->mNumTextures &&
	       strcmp(vitr_last_part(scene->mTextures[index]->mFilename.data),
		      vitr_last_part(path)) != 0)
		index++;
	return index < scene->mNumTextures ? scene->mTextures[index] : NULL;
}

static bool is_readable_image(vitr_bytes bytes, vitr_error *error)
{
	const char *kind = vitr_sniff(bytes.data, bytes.size);
	return (kind && (strstr(kind, "PNG") || strstr(kind, "JPEG") || strstr(kind, "WebP"))) ||
	       vitr_fail(error, VITR_ERROR_INPUT, "not a PNG, JPEG or WebP image");
}

static size_t add_image(converter *c, const char *path)
{
	if (json_object_get(c->images_by_path, path))
		return get_index(c->images_by_path, path);
	const json_t *packed = json_object_get(c->packed_images, path);
	const struct aiTexture *embedded = packed ? NULL : find_embedded(c->scene, path);
	vitr_bytes bytes = { 0 };
	/* With a height, it would be raw pixels, which none of these formats holds. */
	if (embedded && embedded->mHeight == 0)
		bytes = (vitr_bytes){ (uint8_t *)embedded->pcData, embedded->mWidth };
	vitr_error error;
	if (packed) {
		bytes.size = json_string_length(packed);
		bytes.data = memcpy(allocate(bytes.size, 1), json_string_value(packed), bytes.size);
	}
	size_t index = NO_INDEX;
	if ((packed || embedded || read_beside(c, path, &bytes, &error)) &&
	    is_readable_image(bytes, &error))
		index = add_object(c, "images",
				   json_pack("{so sI}", "name", text_of(vitr_last_part(path)),
					     "bufferView",
					     (json_int_t)add_view(c, bytes.data, bytes.size)));
	else
		tell_warning("\"%.160s\": %s; the texture is left out", path, error.message);
	if (!embedded)
		free(bytes.data);
	set_index(c->images_by_path, path, index);
	return index;
}

static int wrap_of(enum aiTextureMapMode mode)
{
	if (mode == aiTextureMapMode_Mirror)
		return MIRRORED_REPEAT;
	return mode == aiTextureMapMode_Wrap ? REPEAT : CLAMP_TO_EDGE;
}

/* These formats count v from the bottom. */
static void add_tiling(const converter *c, const struct aiMaterial *material,
		       enum aiTextureType type, json_t *map)
{
	float t[5] = { 0 }; /* offset, scale, rotation */
	unsigned count = 5;
	struct aiString name = { 0 };
	aiGetMaterialString(material, AI_MATKEY_NAME, &name);
	const json_t *of_mtl = json_object_get(c->tilings, name.data);
	for (size_t i = 0; i < json_array_size(of_mtl); i++)
		t[i] = (float)json_real_value(json_array_get(of_mtl, i));
	if (!of_mtl && (aiGetMaterialFloatArray(material, AI_MATKEY_UVTRANSFORM(type, 0), t,
						&count) != aiReturn_SUCCESS ||
			count < 4))
		return;
	json_object_set_new(map, "extensions",
			    json_pack("{s{so so}}", "KHR_texture_transform", "offset",
				      numbers_of((float[]){ t[0], 1 - t[3] - t[1] }, 2), "scale",
				      numbers_of(t + 2, 2)));
}

static struct aiString path_of(const struct aiMaterial *material, enum aiTextureType type)
{
	struct aiString path = { 0 };
	aiGetMaterialString(material, AI_MATKEY_TEXTURE(type, 0), &path);
	return path;
}

/* NULL if the material has no such texture, or it cannot be had. */
static json_t *map_of(converter *c, const struct aiMaterial *material, enum aiTextureType type)
{
	struct aiString path = path_of(material, type);
	size_t image = path.length ? add_image(c, path.data) : NO_INDEX;
	if (image == NO_INDEX)
		return NULL;
	enum aiTextureMapMode modes[3] = { aiTextureMapMode_Wrap, aiTextureMapMode_Wrap };
	aiGetMaterialTexture(material, type, 0, &path, NULL, NULL, NULL, NULL, modes, NULL);
	json_t *texture = json_object(), *map = json_object();
	set_index(texture, "source", image);
	set_index(texture, "sampler",
		  add_object(c, "samplers",
			     json_pack("{si si}", "wrapS", wrap_of(modes[0]), "wrapT",
				       wrap_of(modes[1]))));
	set_index(map, "index", add_object(c, "textures", texture));
	add_tiling(c, material, type, map);
	return map;
}

/* An MTL's map_Bump is a height map by its specification, but Blender puts normal maps there. */
static json_t *normal_map_of(converter *c, const struct aiMaterial *material)
{
	struct aiString bump = path_of(material, aiTextureType_HEIGHT);
	const char *name = vitr_last_part(bump.data);
	bool holds_normals = c->from_blender || strcasestr(name, "norm") || strcasestr(name, "nrm");
	return map_of(c, material, aiTextureType_NORMALS)
		?: map_of(c, material, aiTextureType_NORMAL_CAMERA)
		?: holds_normals ? map_of(c, material, aiTextureType_HEIGHT) : NULL;
}

/* A Blinn-Phong exponent n is near a GGX alpha of sqrt(2 / (n + 2)), and alpha is its square. */
static float roughness_of(const struct aiMaterial *material)
{
	float specular[4] = { 1, 1, 1, 1 };
	read_color(material, AI_MATKEY_COLOR_SPECULAR, specular);
	float exponent = fmaxf(number_of(material, AI_MATKEY_SHININESS, 0), 0);
	bool matt = exponent == 0 || specular[0] + specular[1] + specular[2] == 0;
	return number_of(material, AI_MATKEY_ROUGHNESS_FACTOR,
			 matt ? 0.8F : powf(2 / (exponent + 2), 0.25F));
}

/* What assimp makes up for a mesh with none is grey or white. */
static bool is_made_up(const struct aiMaterial *material, const float color[4])
{
	struct aiString name = { 0 };
	aiGetMaterialString(material, AI_MATKEY_NAME, &name);
	return (name.length == 0 || strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) == 0) &&
	       color[0] == color[1] && color[1] == color[2];
}

static json_t *linear_color(const float srgb[3])
{
	return numbers_of((float[]){ linear_of(srgb[0]), linear_of(srgb[1]), linear_of(srgb[2]) },
			  3);
}

static void add_glow(converter *c, const struct aiMaterial *source, bool mapped, json_t *material)
{
	json_t *map = mapped ? map_of(c, source, aiTextureType_EMISSIVE) : NULL;
	float glow[4] = { 0 };
	read_color(source, AI_MATKEY_COLOR_EMISSIVE, glow);
	json_object_set_new(material, "emissiveFactor",
			    linear_color(map ? (float[]){ 1, 1, 1 } : glow));
	if (map)
		json_object_set_new(material, "emissiveTexture", map);
}

size_t add_material(converter *c, const struct aiMesh *mesh, bool two_sided)
{
	if (mesh->mMaterialIndex >= c->scene->mNumMaterials)
		fail("a mesh names a material that is not there");
	const struct aiMaterial *source = c->scene->mMaterials[mesh->mMaterialIndex];
	bool mapped = mesh->mTextureCoords[0] != NULL;
	json_t *map = !mapped ? NULL
			      : map_of(c, source, aiTextureType_BASE_COLOR)
			     ?: map_of(c, source, aiTextureType_DIFFUSE);
	float color[4] = { 1, 1, 1, 1 };
	if (!read_color(source, AI_MATKEY_BASE_COLOR, color))
		read_color(source, AI_MATKEY_COLOR_DIFFUSE, color);
	bool plain = is_made_up(source, color);
	/* A map takes the colour's place, as it does in the programs that write these files. */
	bool white = map || (plain && mesh->mColors[0]);
	json_t *base = linear_color(white ? (float[]){ 1, 1, 1 } : plain ? plain_color : color);
	if (white && !map && strcmp(c->format, "3mf") == 0)
		color[3] = mesh->mColors[0]->a;
	/* Exporters that confuse opacity with transparency write 0 for what is solid. */
	float opacity = number_of(source, AI_MATKEY_OPACITY, 1) * color[3];
	opacity = opacity > 0 && opacity < 1 ? opacity : 1;
	json_array_append_new(base, json_real(opacity));

	bool cut_out = map && path_of(source, aiTextureType_OPACITY).length > 0;
	json_t *material =
		json_pack("{s{so so* sf sf} so* ss sb}", "pbrMetallicRoughness", "baseColorFactor",
			  base, "baseColorTexture", map, "metallicFactor",
			  (double)number_of(source, AI_MATKEY_METALLIC_FACTOR,
					    plain && !white ? plain_metallic : 0),
			  "roughnessFactor",
			  (double)(plain && !white ? plain_roughness : roughness_of(source)),
			  "normalTexture", mapped ? normal_map_of(c, source) : NULL, "alphaMode",
			  opacity < 1 ? "BLEND"
			  : cut_out   ? "MASK"
				      : "OPAQUE",
			  "doubleSided", two_sided);
	add_glow(c, source, mapped, material);
	return add_object(c, "materials", material);
}
