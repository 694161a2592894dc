#include "asset/gltf_buffer.h"

#include "asset/gltf_compression.h"
#include "asset/sniff.h"
#include "asset/uri.h"

static bool read_data(vitr_gltf *gltf, vitr_json uri, const char *text, vitr_bytes *bytes)
{
	vitr_error error;
	if (vitr_uri_decode_data(text, bytes, &error))
		return vitr_storage_adopt(gltf->kept, bytes->data);
	vitr_json_report(uri, &error);
	return false;
}

static bool report_file(vitr_json uri, const char *text, vitr_error *error)
{
	vitr_error_prefix(error, "\"%.160s\"", text);
	vitr_json_report(uri, error);
	return false;
}

bool vitr_gltf_read_uri(vitr_gltf *gltf, vitr_json uri, size_t max_bytes, vitr_bytes *bytes)
{
	const char *text = vitr_json_string(uri);
	if (!text)
		return false;
	if (vitr_uri_is_data(text))
		return read_data(gltf, uri, text, bytes);

	char folder[PATH_MAX], path[PATH_MAX];
	vitr_error error;
	if (!vitr_uri_find_folder(gltf->faults->path, folder, &error) ||
	    !vitr_uri_resolve(text, folder, path, &error))
		return report_file(uri, text, &error);
	size_t known = vitr_lookup_find(&gltf->files.lookup, path, strlen(path));
	if (known != VITR_NONE) {
		*bytes = ((const vitr_bytes *)gltf->files.elements)[known];
		return true;
	}
	if (!vitr_file_read(path, max_bytes, bytes, &error))
		return report_file(uri, text, &error);
	return vitr_storage_adopt(gltf->kept, bytes->data) &&
	       vitr_gltf_spend(gltf, uri, VITR_COST_FILE_BYTES, bytes->size) &&
	       vitr_gltf_add(gltf, &gltf->files, bytes, sizeof(*bytes), path, strlen(path)) !=
		       VITR_NONE;
}

static void read_buffer(vitr_gltf *gltf, const vitr_json *object, void *result)
{
	vitr_bytes *bytes = result;
	size_t size = vitr_json_size(vitr_json_need(object, "byteLength"), 0);
	if (object->index == 0 && gltf->binary_chunk.data && !vitr_json_get(object, "uri").value)
		*bytes = gltf->binary_chunk;
	else if (!vitr_gltf_read_uri(gltf, vitr_json_need(object, "uri"), VITR_GLTF_MAX_FILE_BYTES,
				     bytes))
		return;

	/* A pointer file may well be longer than the small buffer that it stands for. */
	if (vitr_starts_with(bytes->data, bytes->size, "version https://git-lfs"))
		vitr_json_fault(*object, "its file is %s", vitr_sniff(bytes->data, bytes->size));
	else if (bytes->size < size)
		vitr_json_fault(*object, "its data is cut short: it has %zu of its %zu bytes",
				bytes->size, size);
	bytes->size = size;
}

static bool read_range(vitr_gltf *gltf, const vitr_json *object, vitr_bytes *bytes)
{
	size_t offset = vitr_json_size(vitr_json_get(object, "byteOffset"), 0);
	size_t size = vitr_json_size(vitr_json_need(object, "byteLength"), 0);
	const vitr_bytes *buffer =
		vitr_gltf_follow(gltf, vitr_json_need(object, "buffer"), VITR_GLTF_buffers,
				 read_buffer, sizeof(*buffer));
	if (!buffer)
		return false;
	if (offset + size > buffer->size)
		return vitr_json_fail(*object, "ends at byte %zu, but its buffer has %zu",
				      offset + size, buffer->size);
	*bytes = (vitr_bytes){ buffer->data + offset, size };
	return true;
}

/* A compressed view's own buffer is only a fallback, which often has no data. */
static void read_view(vitr_gltf *gltf, const vitr_json *object, void *result)
{
	vitr_gltf_view *view = result;
	view->index = object->index;
	view->stride = vitr_json_size(vitr_json_get(object, "byteStride"), 0);
	vitr_json extensions;
	vitr_json meshopt = vitr_gltf_extension(object, "EXT_meshopt_compression", &extensions);
	if (read_range(gltf, meshopt.value ? &meshopt : object, &view->bytes) && meshopt.value)
		vitr_gltf_unpack_meshopt(gltf, &meshopt, view->bytes, &view->bytes);
}

const vitr_gltf_view *vitr_gltf_follow_view(vitr_gltf *gltf, vitr_json reference)
{
	return vitr_gltf_follow(gltf, reference, VITR_GLTF_bufferViews, read_view,
				sizeof(vitr_gltf_view));
}
