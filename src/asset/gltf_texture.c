#include "asset/gltf_texture.h"

#include <stdio.h>
#include <string.h>
#include <vitrine/support.h>

#include "asset/gltf_buffer.h"
#include "asset/image.h"
#include "asset/uri.h"

enum {
	NEAREST = 9728,
	LINEAR = 9729,
	NEAREST_MIPMAP_NEAREST = 9984,
	LINEAR_MIPMAP_NEAREST = 9985,
	NEAREST_MIPMAP_LINEAR = 9986,
	CLAMP_TO_EDGE = 33071,
	MIRRORED_REPEAT = 33648,
};

typedef struct image {
	const char *place;
	vitr_bytes bytes;
	vitr_size size;
} image;

/* Compressed images of one size seldom agree here unless they are equal. */
typedef struct fingerprint {
	size_t size;
	uint8_t middle[32], end[32];
} fingerprint;

static fingerprint fingerprint_of(vitr_bytes bytes)
{
	fingerprint print = { .size = bytes.size };
	size_t length = VITR_MIN(sizeof(print.end), bytes.size / 2);
	memcpy(print.middle, bytes.data + bytes.size / 2, length);
	memcpy(print.end, bytes.data + bytes.size - length, length);
	return print;
}

static bool find_bytes(vitr_gltf *gltf, const vitr_json *object, vitr_bytes *bytes)
{
	vitr_json uri = vitr_json_get(object, "uri"),
		  reference = vitr_json_get(object, "bufferView");
	if (!reference.value)
		return uri.value ? vitr_gltf_read_uri(gltf, uri, VITR_MAX_IMAGE_FILE_BYTES, bytes)
				 : vitr_json_fail(*object, "needs a uri or a bufferView");
	const vitr_gltf_view *view = vitr_gltf_follow_view(gltf, reference);
	if (!view)
		return false;
	*bytes = view->bytes;
	return bytes->size <= VITR_MAX_IMAGE_FILE_BYTES ||
	       vitr_json_fail(*object, "is larger than the limit of %d MiB",
			      VITR_MAX_IMAGE_FILE_BYTES >> 20);
}

static const char *describe(vitr_gltf *gltf, const vitr_json *object)
{
	const char *name = json_string_value(vitr_json_get(object, "uri").value);
	if (!name || vitr_uri_is_data(name))
		name = json_string_value(vitr_json_get(object, "name").value);
	char place[160];
	if (name && name[0])
		snprintf(place, sizeof(place), "images[%zu] (%.120s)", object->index, name);
	else
		snprintf(place, sizeof(place), "images[%zu]", object->index);
	return vitr_storage_copy_string(gltf->kept, place);
}

static void report(vitr_gltf *gltf, const image *source, vitr_error *error)
{
	vitr_error_prefix(error, "%s", source->place);
	vitr_faults_add(gltf->faults, error);
}

/* The result is an index into the table of distinct images. */
static void read_image(vitr_gltf *gltf, const vitr_json *object, void *result)
{
	size_t *index = result;
	image source;
	if (!find_bytes(gltf, object, &source.bytes))
		return;
	fingerprint print = fingerprint_of(source.bytes);
	*index = vitr_lookup_find(&gltf->images.lookup, &print, sizeof(print));
	const image *images = gltf->images.elements;
	const uint8_t *alike = *index == VITR_NONE ? NULL : images[*index].bytes.data;
	if (alike == source.bytes.data ||
	    !vitr_gltf_spend(gltf, *object, VITR_COST_WORK_BYTES, source.bytes.size) ||
	    (alike && memcmp(alike, source.bytes.data, source.bytes.size) == 0))
		return;

	vitr_error error;
	source.place = describe(gltf, object);
	if (!source.place)
		return;
	if (vitr_image_measure(source.bytes.data, source.bytes.size, &source.size, &error))
		*index = vitr_gltf_add(gltf, &gltf->images, &source, sizeof(source), &print,
				       sizeof(print));
	else
		report(gltf, &source, &error);
}

/* Exporters write 0 and other strays here. Those get the defaults. */
static vitr_wrap read_wrap(vitr_json json)
{
	size_t code = vitr_json_size(json, 0);
	if (code == CLAMP_TO_EDGE)
		return VITR_WRAP_CLAMP;
	return code == MIRRORED_REPEAT ? VITR_WRAP_MIRROR : VITR_WRAP_REPEAT;
}

static vitr_filter filter_of(size_t code)
{
	return code == NEAREST || code == NEAREST_MIPMAP_NEAREST || code == NEAREST_MIPMAP_LINEAR
		       ? VITR_FILTER_NEAREST
		       : VITR_FILTER_LINEAR;
}

static void read_sampler(vitr_gltf *gltf, const vitr_json *object, void *result)
{
	(void)gltf;
	vitr_sampler *sampler = result;
	sampler->wrap_u = read_wrap(vitr_json_get(object, "wrapS"));
	sampler->wrap_v = read_wrap(vitr_json_get(object, "wrapT"));
	sampler->magnify = filter_of(vitr_json_size(vitr_json_get(object, "magFilter"), 0));
	size_t minify = vitr_json_size(vitr_json_get(object, "minFilter"), 0);
	sampler->minify = filter_of(minify);
	if (minify == NEAREST || minify == LINEAR)
		sampler->mipmaps = VITR_MIPMAPS_NONE;
	else if (minify == NEAREST_MIPMAP_NEAREST || minify == LINEAR_MIPMAP_NEAREST)
		sampler->mipmaps = VITR_MIPMAPS_NEAREST;
}

/* The result is an index into the asset's textures, or VITR_NONE. */
static void read_texture(vitr_gltf *gltf, const vitr_json *object, void *result)
{
	size_t *index = result;
	const vitr_sampler *sampler =
		vitr_gltf_follow(gltf, vitr_json_get(object, "sampler"), VITR_GLTF_samplers,
				 read_sampler, sizeof(*sampler));
	vitr_json extensions, webp = vitr_gltf_extension(object, "EXT_texture_webp", &extensions);
	vitr_json reference = vitr_json_get(&webp, "source");
	const size_t *image_index = vitr_gltf_follow(
		gltf, reference.value ? reference : vitr_json_get(object, "source"),
		VITR_GLTF_images, read_image, sizeof(*image_index));
	*index = VITR_NONE;
	if (!image_index)
		return;
	struct {
		uint32_t image;
		vitr_sampler sampler;
	} key = { (uint32_t)*image_index, sampler ? *sampler : (vitr_sampler){ 0 } };
	*index = vitr_lookup_find(&gltf->textures.lookup, &key, sizeof(key));
	if (*index != VITR_NONE)
		return;

	const image *source = (const image *)gltf->images.elements + key.image;
	uint64_t pixels = (uint64_t)source->size.width * (uint64_t)source->size.height;
	if (!vitr_gltf_spend(gltf, *object, VITR_COST_PIXELS, pixels) ||
	    !vitr_gltf_spend(gltf, *object, VITR_COST_WORK_BYTES, source->bytes.size))
		return;
	vitr_asset_texture texture = { source->place, source->bytes.data, source->bytes.size,
				       key.sampler };
	*index = vitr_gltf_add(gltf, &gltf->textures, &texture, sizeof(texture), &key, sizeof(key));
}

size_t vitr_gltf_follow_texture(vitr_gltf *gltf, vitr_json reference)
{
	const size_t *index =
		vitr_gltf_follow(gltf, reference, VITR_GLTF_textures, read_texture, sizeof(*index));
	return index ? *index : VITR_NONE;
}

void vitr_gltf_check_images(vitr_gltf *gltf)
{
	const image *images = gltf->images.elements;
	for (size_t i = 0; i < gltf->images.count && !gltf->faults->stopped; i++) {
		vitr_image decoded;
		vitr_error error;
		if (vitr_image_decode(images[i].bytes.data, images[i].bytes.size,
				      (vitr_size){ 1, 1 }, false, &decoded, &error))
			free(decoded.pixels);
		else
			report(gltf, &images[i], &error);
	}
}
