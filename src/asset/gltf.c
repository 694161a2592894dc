#include "asset/gltf.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>
#include <vitrine/support.h>

struct vitr_gltf_entry {
	bool visited;
	const void *result;
};

enum { WORK_PER_FILE_BYTE = 32 };

static const struct {
	uint64_t most;
	unsigned shift; /* from what is counted to the unit in the message */
	const char *unit;
} limits[VITR_COSTS] = {
	[VITR_COST_FILE_BYTES] = { 2000, 20, "MiB of files" },
	[VITR_COST_WORK_BYTES] = { 256, 20, "MiB of unpacked data for files of this size" },
	[VITR_COST_NODES] = { 1000000, 0, "nodes and instances" },
	[VITR_COST_CORNERS] = { 200000000, 0, "vertices, each corner of a triangle counted" },
	[VITR_COST_PLACED_PRIMITIVES] = { 2000000, 0, "primitives, instances counted" },
	[VITR_COST_DRAWN_SHAPES] = { 1000000000, 0,
				     "triangles, lines and points, instances counted" },
	[VITR_COST_PIXELS] = { 4096, 20, "megapixels of textures" },
};

bool vitr_gltf_spend(vitr_gltf *gltf, vitr_json place, vitr_gltf_cost cost, uint64_t amount)
{
	const atomic_bool *cancelled = gltf->request ? gltf->request->cancelled : NULL;
	if (cancelled && atomic_load_explicit(cancelled, memory_order_relaxed))
		return vitr_json_fail(gltf->root, "cancelled");
	uint64_t most = limits[cost].most << limits[cost].shift;
	if (cost == VITR_COST_WORK_BYTES)
		most += WORK_PER_FILE_BYTE * gltf->spent[VITR_COST_FILE_BYTES];
	if (amount <= most - gltf->spent[cost]) {
		gltf->spent[cost] += amount;
		return true;
	}
	vitr_json_fault(place, "takes the model past the limit of %" PRIu64 " %s",
			most >> limits[cost].shift, limits[cost].unit);
	gltf->faults->stopped = true;
	return false;
}

void *vitr_gltf_alloc(vitr_gltf *gltf, vitr_json place, vitr_storage *storage, size_t count,
		      size_t size)
{
	if (!vitr_gltf_spend(gltf, place, VITR_COST_WORK_BYTES, (uint64_t)count * size))
		return NULL;
	return vitr_storage_alloc(storage, count, size);
}

size_t vitr_gltf_add(vitr_gltf *gltf, vitr_gltf_table *table, const void *element, size_t size,
		     const void *key, size_t key_size)
{
	if (!vitr_reserve(&table->elements, &table->capacity, table->count + 1, size, NULL) ||
	    (key && !vitr_lookup_add(&table->lookup, key, key_size, table->count))) {
		vitr_faults_out_of_memory(gltf->faults);
		return VITR_NONE;
	}
	memcpy((uint8_t *)table->elements + table->count * size, element, size);
	return table->count++;
}

bool vitr_gltf_find_lists(vitr_gltf *gltf)
{
#define AS_NAME(name) #name,
	static const char *const names[] = { VITR_GLTF_LISTS(AS_NAME) };
	for (size_t kind = 0; kind < VITR_GLTF_KINDS; kind++) {
		struct vitr_gltf_list *list = &gltf->lists[kind];
		list->array = vitr_json_array(vitr_json_get(&gltf->root, names[kind]));
		list->entries = vitr_storage_alloc(&gltf->scratch, vitr_json_length(list->array),
						   sizeof(*list->entries));
	}
	return !gltf->faults->stopped;
}

size_t vitr_gltf_count(const vitr_gltf *gltf, vitr_gltf_kind kind)
{
	return vitr_json_length(gltf->lists[kind].array);
}

vitr_json vitr_gltf_object(const vitr_gltf *gltf, vitr_gltf_kind kind, size_t index)
{
	return vitr_json_object(vitr_json_item(gltf->lists[kind].array, index));
}

size_t vitr_gltf_index(vitr_gltf *gltf, vitr_json reference, vitr_gltf_kind kind)
{
	vitr_json array = gltf->lists[kind].array;
	size_t index = vitr_json_size(reference, VITR_NONE), count = vitr_json_length(array);
	if (index == VITR_NONE || index < count)
		return index;
	if (!array.value && vitr_json_get(&gltf->root, array.key).value)
		gltf->faults->count++; /* the list is no array, which has been said */
	else
		vitr_json_fault(reference, "there is no %s[%zu]; the file has %zu", array.key,
				index, count);
	return VITR_NONE;
}

const void *vitr_gltf_follow(vitr_gltf *gltf, vitr_json reference, vitr_gltf_kind kind,
			     vitr_gltf_reader *read, size_t result_size)
{
	size_t index = vitr_gltf_index(gltf, reference, kind);
	if (index == VITR_NONE)
		return NULL;
	struct vitr_gltf_entry *entry = &gltf->lists[kind].entries[index];
	if (!entry->visited && !gltf->faults->stopped) {
		entry->visited = true;
		size_t before = gltf->faults->count;
		vitr_json object = vitr_gltf_object(gltf, kind, index);
		void *result = vitr_storage_alloc(&gltf->scratch, 1, result_size);
		if (object.value && result)
			read(gltf, &object, result);
		if (gltf->faults->count == before)
			entry->result = result;
	}
	if (!entry->result)
		gltf->faults->count++;
	return entry->result;
}

vitr_json vitr_gltf_extension(const vitr_json *object, const char *name, vitr_json *extensions)
{
	*extensions = vitr_json_object(vitr_json_get(object, "extensions"));
	return vitr_json_object(vitr_json_get(extensions, name));
}

void vitr_gltf_release(vitr_gltf *gltf)
{
	vitr_gltf_table *tables[] = { &gltf->files,   &gltf->images,	 &gltf->posed_meshes,
				      &gltf->nodes,   &gltf->primitives, &gltf->materials,
				      &gltf->textures };
	for (size_t i = 0; i < VITR_COUNT(tables); i++) {
		free(tables[i]->elements);
		vitr_lookup_release(&tables[i]->lookup);
	}
	vitr_storage_release(&gltf->scratch);
	json_decref(gltf->root.value);
	if (gltf->file >= 0)
		close(gltf->file);
}
