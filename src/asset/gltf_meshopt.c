/* EXT_meshopt_compression. The library asserts what is checked here. */
#include <meshoptimizer.h>

#include "asset/gltf_compression.h"

enum { ATTRIBUTES, TRIANGLES, INDICES };
static const char *const mode_names[] = { "ATTRIBUTES", "TRIANGLES", "INDICES" };

enum { NONE, OCTAHEDRAL, QUATERNION, EXPONENTIAL };
static const char *const filter_names[] = { "NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL" };

typedef struct stream {
	size_t mode, filter, count, stride;
} stream;

/* What the stride must be, if it is not that. */
static const char *stride_wanted(const stream *s)
{
	if (s->mode != ATTRIBUTES)
		return s->stride == 2 || s->stride == 4 ? NULL : "2 or 4 for indices";
	if (s->filter == OCTAHEDRAL)
		return s->stride == 4 || s->stride == 8 ? NULL : "4 or 8 for this filter";
	if (s->filter == QUATERNION)
		return s->stride == 8 ? NULL : "8 for this filter";
	bool fits = s->stride > 0 && s->stride <= 256 && s->stride % 4 == 0;
	return fits ? NULL : "a multiple of 4 from 4 to 256";
}

static bool read_stream(vitr_gltf *gltf, const vitr_json *extension, stream *s)
{
	size_t before = gltf->faults->count;
	vitr_json filter = vitr_json_get(extension, "filter");
	vitr_json count = vitr_json_need(extension, "count");
	vitr_json stride = vitr_json_need(extension, "byteStride");
	s->mode = vitr_json_choice(vitr_json_need(extension, "mode"), mode_names,
				   VITR_COUNT(mode_names));
	s->filter = filter.value ? vitr_json_choice(filter, filter_names, VITR_COUNT(filter_names))
				 : NONE;
	s->count = vitr_json_size(count, 0);
	s->stride = vitr_json_size(stride, 0);
	if (gltf->faults->count != before)
		return false;
	if (s->mode != ATTRIBUTES && s->filter != NONE)
		return vitr_json_fail(filter, "must be NONE for indices");
	if (s->mode == TRIANGLES && s->count % 3 != 0)
		return vitr_json_fail(count, "must be a multiple of 3, not %zu", s->count);
	return !stride_wanted(s) ||
	       vitr_json_fail(stride, "must be %s, not %zu", stride_wanted(s), s->stride);
}

void vitr_gltf_unpack_meshopt(vitr_gltf *gltf, const vitr_json *extension, vitr_bytes packed,
			      vitr_bytes *bytes)
{
	static int (*const decoders[])(void *, size_t, size_t, const unsigned char *, size_t) = {
		meshopt_decodeVertexBuffer, meshopt_decodeIndexBuffer, meshopt_decodeIndexSequence
	};
	static void (*const filters[])(void *, size_t, size_t) = { NULL, meshopt_decodeFilterOct,
								   meshopt_decodeFilterQuat,
								   meshopt_decodeFilterExp };
	stream s;
	if (!read_stream(gltf, extension, &s))
		return;
	uint8_t *data = vitr_gltf_alloc(gltf, *extension, gltf->kept, s.count, s.stride);
	if (!data)
		return;
	if (decoders[s.mode](data, s.count, s.stride, packed.data, packed.size) != 0) {
		vitr_json_fault(*extension, "its data is damaged, or does not hold %zu elements",
				s.count);
		return;
	}
	if (s.filter != NONE)
		filters[s.filter](data, s.count, s.stride);
	*bytes = (vitr_bytes){ data, s.count * s.stride };
}
