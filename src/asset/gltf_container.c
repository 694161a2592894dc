/* From a .gltf or .glb file to a JSON document that this version of the library may read. */
#include <endian.h>
#include <stdio.h>
#include <vitrine/support.h>

#include "asset/gltf_buffer.h"
#include "asset/gltf_choice.h"
#include "asset/import.h"
#include "asset/json_survey.h"
#include "asset/sniff.h"

enum { GLB_HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8 };

/* A text of up to this size is cheap to parse whatever it holds. */
enum { BLOCK_BYTES = 256 << 10 };

/* A part of the file. */
typedef struct range {
	size_t offset, size;
} range;

#define IS_VERSION_1 "this is glTF 1.0, and only 2.0 is read; convert it, or export it again"

static const char *const known_extensions[] = {
	"EXT_mesh_gpu_instancing",
	"EXT_meshopt_compression",
	"EXT_texture_webp",
	"KHR_draco_mesh_compression",
	"KHR_lights_punctual",
	"KHR_materials_clearcoat",
	"KHR_materials_emissive_strength",
	"KHR_materials_ior",
	"KHR_materials_pbrSpecularGlossiness",
	"KHR_materials_sheen",
	"KHR_materials_specular",
	"KHR_materials_transmission",
	"KHR_materials_unlit",
	"KHR_materials_variants",
	"KHR_materials_volume",
	"KHR_mesh_quantization",
	"KHR_texture_transform",
	"KHR_xmp", /* metadata, which changes no picture */
	"KHR_xmp_json_ld",
};

static uint32_t read_u32(const uint8_t *bytes)
{
	uint32_t value;
	memcpy(&value, bytes, sizeof(value));
	return le32toh(value);
}

static bool read_at(vitr_gltf *gltf, size_t offset, vitr_bytes bytes)
{
	vitr_error error;
	if (vitr_file_read_at(gltf->file, offset, bytes, &error))
		return true;
	vitr_faults_add(gltf->faults, &error);
	return false;
}

/* Takes the next chunk off `rest`. Leaves `chunk` alone if that is not of this type. */
static bool take_chunk(vitr_gltf *gltf, range *rest, const char type[4], range *chunk)
{
	uint8_t header[CHUNK_HEADER_BYTES];
	if (rest->size < sizeof(header))
		return true;
	if (!read_at(gltf, rest->offset, (vitr_bytes){ header, sizeof(header) }))
		return false;
	if (memcmp(header + 4, type, 4) != 0)
		return true;
	size_t size = read_u32(header), left = rest->size - sizeof(header);
	if (size > left)
		return vitr_json_fail(gltf->root, "the %s chunk claims %zu bytes, but %zu are left",
				      type, size, left);
	*chunk = (range){ rest->offset + sizeof(header), size };
	*rest = (range){ chunk->offset + size, left - size };
	return true;
}

/* Narrows `text` from the whole file to its JSON. */
static bool split_glb(vitr_gltf *gltf, const uint8_t header[GLB_HEADER_BYTES], range *text)
{
	if (text->size < GLB_HEADER_BYTES)
		return vitr_json_fail(gltf->root, "the file is cut short within its header");
	uint32_t version = read_u32(header + 4), size = read_u32(header + 8);
	if (version == 1)
		return vitr_json_fail(gltf->root, IS_VERSION_1);
	if (version != 2)
		return vitr_json_fail(gltf->root, "this is GLB version %u, and only 2 is read",
				      version);
	if (size > text->size)
		return vitr_json_fail(gltf->root,
				      "the file is cut short: it has %zu of its %u bytes",
				      text->size, size);
	range rest = { GLB_HEADER_BYTES, text->size - GLB_HEADER_BYTES }, binary = { 0 };
	if (!take_chunk(gltf, &rest, "JSON", text))
		return false;
	if (text->offset == 0)
		return vitr_json_fail(gltf->root, "the first chunk of a GLB file must be JSON");
	bool ok = take_chunk(gltf, &rest, "BIN", &binary);
	gltf->binary_offset = binary.offset;
	gltf->binary_chunk.size = binary.size;
	return ok;
}

/* Takes any byte order marks off `text`. */
static bool check_start(vitr_gltf *gltf, vitr_bytes *text)
{
	if (vitr_starts_with(text->data, text->size, "\xff\xfe") ||
	    vitr_starts_with(text->data, text->size, "\xfe\xff") ||
	    (text->size > 2 &&
	     (memcmp(text->data, "{\0", 2) == 0 || memcmp(text->data, "\0{", 2) == 0)))
		return vitr_json_fail(gltf->root, "the text is UTF-16; save the file as UTF-8");
	while (vitr_starts_with(text->data, text->size, "\xef\xbb\xbf"))
		*text = (vitr_bytes){ text->data + 3, text->size - 3 };

	size_t first = 0;
	while (first < text->size && text->data[first] && strchr(" \t\r\n", text->data[first]))
		first++;
	return (first < text->size && text->data[first] == '{') ||
	       vitr_json_fail(gltf->root, "not a glTF file: it is %s",
			      vitr_sniff(text->data, text->size)
				      ?: "neither a JSON object nor GLB");
}

static bool parse(vitr_gltf *gltf, vitr_bytes text)
{
	if (!check_start(gltf, &text))
		return false;
	/* Some exporters pad the chunk with zeros, not spaces. */
	while (text.data[text.size - 1] == 0)
		text.size--;
	gltf->root.value = vitr_json_parse(text.data, text.size, gltf->faults);
	return gltf->root.value != NULL;
}

static bool survey_block(vitr_gltf *gltf, vitr_json_survey *survey, vitr_bytes block)
{
	bool ok = vitr_json_survey_add(survey, block, gltf->faults) &&
		  vitr_gltf_spend(gltf, vitr_json_get(&gltf->root, "nodes"), VITR_COST_NODES,
				  survey->nodes);
	gltf->spent[VITR_COST_NODES] = 0; /* the tree spends them for good */
	return ok;
}

static bool survey_text(vitr_gltf *gltf, range text)
{
	vitr_json_survey survey = { 0 };
	uint8_t *buffer = vitr_storage_alloc(&gltf->scratch, BLOCK_BYTES, 1);
	bool ok = buffer != NULL;
	for (size_t done = 0; ok && done < text.size; done += BLOCK_BYTES) {
		vitr_bytes block = { buffer, VITR_MIN(text.size - done, BLOCK_BYTES) };
		ok = read_at(gltf, text.offset + done, block) &&
		     (done > 0 || check_start(gltf, &block)) && survey_block(gltf, &survey, block);
	}
	return ok;
}

static bool is_major_version(const char *version, char major)
{
	return version && version[0] == major && (version[1] == '.' || version[1] == 0);
}

static bool check_version(vitr_gltf *gltf)
{
	vitr_json asset = vitr_json_get(&gltf->root, "asset");
	const char *stated = json_string_value(vitr_json_get(&asset, "version").value);
	/* Version 1 need not state itself, but it keeps its objects by name. */
	vitr_json meshes = vitr_json_get(&gltf->root, "meshes");
	if (is_major_version(stated, '1') || (!stated && json_is_object(meshes.value)))
		return vitr_json_fail(gltf->root, IS_VERSION_1);
	if (!asset.value)
		return vitr_json_fail(gltf->root, "not a glTF file: it is JSON with no \"asset\"");

	asset = vitr_json_object(asset);
	vitr_json version = vitr_json_need(&asset, "version");
	if (!vitr_json_string(version))
		return false;
	if (!is_major_version(stated, '2'))
		return vitr_json_fail(version, "is \"%.20s\", and only glTF 2 is read", stated);
	vitr_json least = vitr_json_get(&asset, "minVersion");
	const char *needed = vitr_json_string(least);
	if (needed && strcmp(needed, "2.0") != 0)
		return vitr_json_fail(least, "the file needs glTF %.20s, and only 2.0 is read",
				      needed);
	return true;
}

/* The name that an item holds, if it is not that of a known extension. */
static const char *unknown_extension(vitr_json item)
{
	const char *name = vitr_json_string(item);
	for (size_t i = 0; name && i < VITR_COUNT(known_extensions); i++)
		if (strcmp(name, known_extensions[i]) == 0)
			return NULL;
	return name;
}

static bool check_required_extensions(vitr_gltf *gltf)
{
	vitr_json required = vitr_json_array(vitr_json_get(&gltf->root, "extensionsRequired"));
	bool ok = true;
	for (size_t i = 0; i < vitr_json_length(required) && !gltf->faults->stopped; i++) {
		const char *name = unknown_extension(vitr_json_item(required, i));
		if (name)
			ok = vitr_json_fail(required,
					    "%.80s is not supported; export the model without it",
					    name);
	}
	return ok;
}

static void warn_of_ignored_extensions(vitr_gltf *gltf)
{
	vitr_json used = vitr_json_array(vitr_json_get(&gltf->root, "extensionsUsed"));
	char names[400] = "";
	for (size_t i = 0; i < vitr_json_length(used) && !gltf->faults->stopped; i++) {
		const char *name = unknown_extension(vitr_json_item(used, i));
		size_t length = strlen(names);
		if (name)
			snprintf(names + length, sizeof(names) - length, "%s%s", length ? ", " : "",
				 name);
	}
	if (names[0])
		vitr_json_warn(used, "not supported, and ignored: %s", names);
}

static bool read_text(vitr_gltf *gltf, range place)
{
	if (place.size > BLOCK_BYTES && !survey_text(gltf, place))
		return false;
	vitr_bytes text = { vitr_alloc(place.size, 1, NULL), place.size };
	if (!text.data)
		vitr_faults_out_of_memory(gltf->faults);
	bool ok = text.data && read_at(gltf, place.offset, text) && parse(gltf, text);
	free(text.data);
	return ok;
}

static bool read_document(vitr_gltf *gltf)
{
	struct stat status;
	vitr_error error;
	gltf->file = vitr_file_open(gltf->faults->path, &status, &error);
	if (gltf->file < 0 || !vitr_file_check_size(&status, VITR_GLTF_MAX_FILE_BYTES, &error)) {
		vitr_faults_add(gltf->faults, &error);
		return false;
	}
	range text = { 0, (size_t)status.st_size };
	uint8_t header[GLB_HEADER_BYTES] = { 0 };
	return vitr_gltf_spend(gltf, gltf->root, VITR_COST_FILE_BYTES, text.size) &&
	       read_at(gltf, 0, (vitr_bytes){ header, VITR_MIN(text.size, sizeof(header)) }) &&
	       (memcmp(header, "glTF", 4) != 0 || split_glb(gltf, header, &text)) &&
	       read_text(gltf, text);
}

static bool convert_document(vitr_gltf *gltf, const vitr_model_format *format, vitr_up_axis *up)
{
	vitr_bytes text;
	return vitr_import_convert(gltf, format, &text, up) &&
	       survey_block(gltf, &(vitr_json_survey){ 0 }, text) && parse(gltf, text);
}

bool vitr_gltf_read_binary_chunk(vitr_gltf *gltf)
{
	if (gltf->binary_offset == 0)
		return true;
	vitr_bytes *chunk = &gltf->binary_chunk;
	chunk->data = vitr_storage_alloc(gltf->kept, chunk->size, 1);
	return chunk->data && read_at(gltf, gltf->binary_offset, *chunk);
}

bool vitr_gltf_open(vitr_gltf *gltf)
{
	gltf->root = (vitr_json){ .faults = gltf->faults, .index = VITR_NONE };
	gltf->file = -1;
	const vitr_model_format *format = vitr_import_format_of(gltf->faults->path);
	vitr_up_axis up = VITR_UP_Y;
	bool ok = format ? convert_document(gltf, format, &up) : read_document(gltf);
	if (!ok || !check_version(gltf) || !check_required_extensions(gltf))
		return false;
	warn_of_ignored_extensions(gltf);
	return vitr_gltf_apply_choices(gltf, up);
}
