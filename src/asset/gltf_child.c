#include "asset/gltf_child.h"

#include <inttypes.h>
#include <unistd.h>

#include "asset/beside.h"
#include "asset/record.h"

/* Enough for a Pi Zero to parse text. */
enum { BASE_SECONDS = 30, SECONDS_PER_MIB = 5, MOST_SECONDS = 900 };

enum { MOST_MEMORY_MIB = 4096 };

/* The other half is for the copy that the library takes, and for what is on show. */
static uint64_t memory_limit(void)
{
	uint64_t installed = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
	return VITR_MIN(installed / 2, (uint64_t)MOST_MEMORY_MIB << 20);
}

bool vitr_gltf_child_start(vitr_gltf_child *child, vitr_json place, int input)
{
	char path[PATH_MAX], memory[24], seconds[24];
	vitr_error error;
	if (!vitr_module_find(child->module_name, path, &error)) {
		vitr_error_prefix(&error, "reading %s needs Vitrine built with %s", child->subject,
				  child->library);
		vitr_json_report(place, &error);
		return false;
	}
	off_t input_mib = lseek(input, 0, SEEK_END) / (1 << 20);
	lseek(input, 0, SEEK_SET);
	child->timeout_s = (int)VITR_MIN(BASE_SECONDS + SECONDS_PER_MIB * input_mib, MOST_SECONDS);
	child->memory_bytes = memory_limit();
	snprintf(memory, sizeof(memory), "%" PRIu64, child->memory_bytes);
	snprintf(seconds, sizeof(seconds), "%d", child->timeout_s);
	const char *arguments[] = { child->module_name,	 memory, seconds, child->arguments[0],
				    child->arguments[1], NULL };
	const vitr_request *request = child->gltf->request;
	vitr_module_desc desc = { child->module_name, arguments, input, child->timeout_s,
				  request ? request->cancelled : NULL };
	vitr_transcript_desc job = { path, child->arguments[0], child->arguments[1], input,
				     desc.cancelled };
	if (vitr_transcript_begin(&child->transcript, request ? request->cache : NULL, &job) ||
	    vitr_module_start(&child->module, &desc, &error))
		return true;
	vitr_transcript_end(&child->transcript, false);
	vitr_json_report(place, &error);
	return false;
}

static bool read_bytes(vitr_gltf_child *child, vitr_json place, void *data, size_t size)
{
	vitr_transcript *transcript = &child->transcript;
	if (transcript->replaying)
		return vitr_disk_take(&transcript->reader, data, size) ||
		       vitr_json_fail(place, "cannot read the converted %s from the cache in %s",
				      child->subject, child->gltf->request->cache->folder);
	vitr_module_status status = vitr_module_read(&child->module, data, size);
	if (status == VITR_MODULE_OK && transcript->recording)
		vitr_disk_put(&transcript->writer, data, size);
	if (status == VITR_MODULE_ENDED)
		return vitr_json_fail(place, "damaged %s: %s crashed on it", child->subject,
				      child->library);
	return status == VITR_MODULE_OK ||
	       vitr_json_fail(place, "reading the %s takes longer than the limit of %d s",
			      child->subject, child->timeout_s);
}

bool vitr_gltf_child_receive(vitr_gltf_child *child, vitr_json place, vitr_gltf_cost cost,
			     vitr_bytes *bytes)
{
	for (vitr_record record; read_bytes(child, place, &record, sizeof(record));) {
		if (record.kind == VITR_RECORD_NO_MEMORY)
			return vitr_json_fail(place,
					      "the %s is damaged, or needs more than the limit of "
					      "%" PRIu64 " MiB to read",
					      child->subject, child->memory_bytes >> 20);
		if (record.kind == VITR_RECORD_DATA) {
			if (!vitr_gltf_spend(child->gltf, place, cost, record.size))
				return false;
			bytes->size = (size_t)VITR_MIN(record.size, SIZE_MAX);
			bytes->data = vitr_storage_alloc(child->gltf->kept, bytes->size, 1);
			return bytes->data && read_bytes(child, place, bytes->data, bytes->size);
		}
		char text[sizeof(vitr_beside_note)] = "";
		if (!read_bytes(child, place, text,
				(size_t)VITR_MIN(record.size, sizeof(text) - 1)))
			return false;
		if (record.kind == VITR_RECORD_WARNING)
			vitr_json_warn(place, "%s", text);
		else if (record.kind != VITR_RECORD_BESIDE)
			return vitr_json_fail(place, "%s", text);
	}
	return false;
}

void vitr_gltf_child_end(vitr_gltf_child *child, bool whole)
{
	if (!child->transcript.replaying)
		vitr_module_end(&child->module);
	vitr_transcript_end(&child->transcript, whole);
}
