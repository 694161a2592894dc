/*
 * The readers spend as they go, which bounds their work, but finds a fault only once all that the
 * limit allows has been done. This spends the least that they will, and then gives it back.
 */
#include "asset/gltf_census.h"

#include "asset/gltf_accessor.h"
#include "asset/gltf_choice.h"
#include "asset/gltf_topology.h"
#include "asset/gltf_tree.h"
#include "asset/uri.h"

typedef struct tally {
	bool taken;
	uint64_t primitives, shapes;
} tally;

typedef struct census {
	vitr_gltf *gltf;
	vitr_faults unheard; /* what is faulty counts as nothing, and the readers will name it */
	tally *meshes;
	bool *counted; /* for each accessor */
	vitr_lookup files;
} census;

static vitr_json item_of(census *c, vitr_gltf_kind kind, size_t index)
{
	vitr_json item = vitr_json_item(c->gltf->lists[kind].array, index);
	item.faults = &c->unheard;
	return item;
}

static vitr_json follow(census *c, const vitr_json *object, const char *key, vitr_gltf_kind kind)
{
	return item_of(c, kind, vitr_json_size(vitr_json_get(object, key), VITR_NONE));
}

static void spend(census *c, vitr_json place, vitr_gltf_cost cost, uint64_t amount)
{
	place.faults = c->gltf->faults;
	if (!c->gltf->faults->stopped)
		vitr_gltf_spend(c->gltf, place, cost, amount);
}

static void count_files(census *c, vitr_gltf_kind kind)
{
	char folder[PATH_MAX] = "", path[PATH_MAX];
	for (size_t i = 0; i < vitr_gltf_count(c->gltf, kind) && !c->gltf->faults->stopped; i++) {
		vitr_json object = item_of(c, kind, i), uri = vitr_json_get(&object, "uri");
		const char *text = vitr_json_string(uri);
		struct stat status;
		if (text && !vitr_uri_is_data(text) &&
		    (*folder || vitr_uri_find_folder(c->gltf->faults->path, folder, NULL)) &&
		    vitr_uri_resolve(text, folder, path, NULL) && stat(path, &status) == 0 &&
		    vitr_lookup_find(&c->files, path, strlen(path)) == VITR_NONE) {
			spend(c, uri, VITR_COST_FILE_BYTES, (uint64_t)status.st_size);
			if (!vitr_lookup_add(&c->files, path, strlen(path), 0))
				vitr_faults_out_of_memory(c->gltf->faults);
		}
	}
}

/* Returns the number of elements in the accessor that `object` names. */
static size_t count_accessor(census *c, const vitr_json *object, const char *key)
{
	vitr_json accessor = follow(c, object, key, VITR_GLTF_accessors);
	vitr_json view = follow(c, &accessor, "bufferView", VITR_GLTF_bufferViews);
	size_t count = vitr_json_size(vitr_json_get(&accessor, "count"), 0);
	uint64_t bytes =
		(uint64_t)count * vitr_gltf_read_layout(&accessor, &(vitr_gltf_accessor){ 0 });
	if (bytes == 0 ||
	    (view.value && bytes > vitr_json_size(vitr_json_get(&view, "byteLength"), 0)))
		return 0;
	if (!c->counted[accessor.index])
		spend(c, accessor, VITR_COST_WORK_BYTES, bytes);
	c->counted[accessor.index] = true;
	return count;
}

/* The attributes that are read whatever the material, as floats. */
static void count_attributes(census *c, const vitr_json *attributes, uint64_t vertices)
{
	static const char *const names[] = { "POSITION", "NORMAL", "COLOR_0" };
	for (size_t i = 0; i < VITR_COUNT(names); i++)
		if (count_accessor(c, attributes, names[i]) > 0)
			spend(c, vitr_json_get(attributes, names[i]), VITR_COST_WORK_BYTES,
			      vertices * sizeof(float[3]));
}

static void count_primitive(census *c, const vitr_json *primitive, tally *mesh)
{
	vitr_json attributes = vitr_json_get(primitive, "attributes");
	size_t available = count_accessor(c, &attributes, "POSITION");
	bool indexed = vitr_json_get(primitive, "indices").value;
	size_t given = indexed ? count_accessor(c, primitive, "indices") : available;
	vitr_gltf_extent extent = vitr_gltf_foresee_topology(primitive, indexed, given, available);
	if (available == 0 || extent.shapes == 0)
		return;
	spend(c, *primitive, VITR_COST_WORK_BYTES, extent.work_bytes);
	count_attributes(c, &attributes, extent.vertices);
	vitr_json targets = vitr_json_get(primitive, "targets");
	for (size_t i = 0; i < vitr_json_length(targets); i++) {
		vitr_json target = vitr_json_item(targets, i);
		count_attributes(c, &target, extent.vertices);
	}
	spend(c, *primitive, VITR_COST_CORNERS, extent.corners);
	mesh->primitives++;
	mesh->shapes += extent.shapes;
}

static tally count_mesh(census *c, vitr_json object)
{
	tally *mesh = &c->meshes[object.index];
	vitr_json primitives = vitr_json_get(&object, "primitives");
	for (size_t i = 0; !mesh->taken && i < vitr_json_length(primitives); i++) {
		vitr_json primitive = vitr_json_item(primitives, i);
		count_primitive(c, &primitive, mesh);
	}
	mesh->taken = true;
	return *mesh;
}

static void count_node(census *c, size_t index)
{
	vitr_json node = item_of(c, VITR_GLTF_nodes, index), extensions;
	vitr_json shown = follow(c, &node, "mesh", VITR_GLTF_meshes);
	tally mesh = shown.value ? count_mesh(c, shown) : (tally){ 0 };
	if (mesh.primitives == 0)
		return;
	vitr_json extension = vitr_gltf_extension(&node, "EXT_mesh_gpu_instancing", &extensions);
	vitr_json attributes = vitr_json_get(&extension, "attributes");
	uint64_t instances = count_accessor(c, &attributes, "TRANSLATION")
				     ?: count_accessor(c, &attributes, "ROTATION")
				     ?: count_accessor(c, &attributes, "SCALE");
	uint64_t copies = json_object_size(attributes.value) > 0 ? instances : 1;
	spend(c, node, VITR_COST_NODES, instances);
	spend(c, node, VITR_COST_PLACED_PRIMITIVES, copies * mesh.primitives);
	spend(c, node, VITR_COST_DRAWN_SHAPES, copies * mesh.shapes);
}

bool vitr_gltf_take_census(vitr_gltf *gltf)
{
	vitr_storage *scratch = &gltf->scratch;
	census c = {
		gltf,
		{ .path = "", .stopped = true },
		vitr_storage_alloc(scratch, vitr_gltf_count(gltf, VITR_GLTF_meshes), sizeof(tally)),
		vitr_storage_alloc(scratch, vitr_gltf_count(gltf, VITR_GLTF_accessors),
				   sizeof(bool)),
		{ 0 },
	};
	const bool *shown = vitr_gltf_shown_roots(gltf);
	uint64_t spent[VITR_COSTS];
	memcpy(spent, gltf->spent, sizeof(spent));

	count_files(&c, VITR_GLTF_buffers);
	count_files(&c, VITR_GLTF_images);
	size_t count = vitr_gltf_count(gltf, VITR_GLTF_nodes);
	for (size_t root = 0; root < count && !gltf->faults->stopped; root++)
		for (size_t i = root; shown[root] && i != VITR_NONE && !gltf->faults->stopped;
		     i = vitr_gltf_next_node(gltf, i, root))
			count_node(&c, i);

	memcpy(gltf->spent, spent, sizeof(spent));
	vitr_lookup_release(&c.files);
	return !gltf->faults->stopped;
}
