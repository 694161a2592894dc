/* KHR_draco_mesh_compression. One run of the module decodes all of a file's primitives. */
#include <sys/mman.h>
#include <unistd.h>

#include "asset/draco_module.h"
#include "asset/gltf_accessor.h"
#include "asset/gltf_child.h"
#include "asset/gltf_compression.h"

#define EXTENSION "KHR_draco_mesh_compression"

enum { MAX_ATTRIBUTES = 64, TRIANGLES = 4, TRIANGLE_STRIP = 5, UNSIGNED_INT = 5125 };

typedef struct unpacker {
	vitr_gltf_child child;
	bool required;
	FILE *jobs;   /* NULL until there is one */
	bool *queued; /* for each accessor of positions, since primitives may share one */
} unpacker;

/* A compressed primitive. */
typedef struct packed {
	vitr_json extension;
	size_t positions, indices; /* accessors; `indices` may be VITR_NONE */
	size_t accessors[MAX_ATTRIBUTES];
	vitr_draco_attribute attributes[MAX_ATTRIBUTES];
	uint32_t attribute_count;
} packed;

typedef void visitor(unpacker *u, const packed *primitive);

static void list_attributes(vitr_gltf *gltf, const vitr_json *attributes, packed *primitive)
{
	vitr_json ids = vitr_json_object(vitr_json_need(&primitive->extension, "attributes"));
	for (void *at = json_object_iter(ids.value); at;
	     at = json_object_iter_next(ids.value, at)) {
		const char *name = json_object_iter_key(at);
		size_t index =
			vitr_gltf_index(gltf, vitr_json_get(attributes, name), VITR_GLTF_accessors);
		if (index == VITR_NONE)
			continue;
		if (primitive->attribute_count == MAX_ATTRIBUTES) {
			vitr_json_fault(ids, "has more than the limit of %d", MAX_ATTRIBUTES);
			return;
		}
		vitr_json object = vitr_gltf_object(gltf, VITR_GLTF_accessors, index);
		vitr_gltf_accessor accessor = { 0 };
		vitr_gltf_read_layout(&object, &accessor);
		primitive->accessors[primitive->attribute_count] = index;
		primitive->attributes[primitive->attribute_count++] = (vitr_draco_attribute){
			(uint32_t)vitr_json_size(vitr_json_get(&ids, name), 0), accessor.array.type,
			(uint32_t)accessor.components
		};
	}
}

static void set_number(vitr_gltf *gltf, json_t *object, const char *key, double number)
{
	if (object && json_object_set_new(object, key, json_real(number)) != 0)
		vitr_faults_out_of_memory(gltf->faults);
}

static void visit_primitive(unpacker *u, const vitr_json *object, visitor *visit)
{
	vitr_gltf *gltf = u->child.gltf;
	size_t before = gltf->faults->count;
	vitr_json extensions, extension = vitr_gltf_extension(object, EXTENSION, &extensions);
	if (!extension.value)
		return;
	vitr_json attributes = vitr_json_object(vitr_json_get(object, "attributes"));
	packed primitive = {
		extension,
		vitr_gltf_index(gltf, vitr_json_get(&attributes, "POSITION"), VITR_GLTF_accessors),
		vitr_gltf_index(gltf, vitr_json_get(object, "indices"), VITR_GLTF_accessors),
		.attribute_count = 0,
	};
	vitr_json positions = vitr_gltf_object(gltf, VITR_GLTF_accessors, primitive.positions);
	bool has_plain_copy = !u->required && vitr_json_get(&positions, "bufferView").value;
	if (!positions.value || has_plain_copy)
		return;
	list_attributes(gltf, &attributes, &primitive);
	/* The module gives a list of triangles, with 32-bit indices. */
	if (json_number_value(vitr_json_get(object, "mode").value) == TRIANGLE_STRIP)
		set_number(gltf, object->value, "mode", TRIANGLES);
	set_number(gltf, vitr_gltf_object(gltf, VITR_GLTF_accessors, primitive.indices).value,
		   "componentType", UNSIGNED_INT);
	if (gltf->faults->count == before)
		visit(u, &primitive);
}

static void visit_all(unpacker *u, visitor *visit)
{
	vitr_gltf *gltf = u->child.gltf;
	for (size_t i = 0; i < vitr_gltf_count(gltf, VITR_GLTF_meshes); i++) {
		vitr_json mesh = vitr_gltf_object(gltf, VITR_GLTF_meshes, i);
		vitr_json primitives = vitr_json_array(vitr_json_get(&mesh, "primitives"));
		for (size_t k = 0; k < vitr_json_length(primitives) && !gltf->faults->stopped;
		     k++) {
			vitr_json object = vitr_json_object(vitr_json_item(primitives, k));
			visit_primitive(u, &object, visit);
		}
	}
}

static FILE *open_jobs(void)
{
	int fd = memfd_create("draco", MFD_CLOEXEC);
	FILE *file = fd < 0 ? NULL : fdopen(fd, "w+");
	if (fd >= 0 && !file)
		close(fd);
	return file;
}

static void queue(unpacker *u, const packed *primitive)
{
	vitr_gltf *gltf = u->child.gltf;
	const vitr_gltf_view *view =
		vitr_gltf_follow_view(gltf, vitr_json_need(&primitive->extension, "bufferView"));
	if (!view || u->queued[primitive->positions] ||
	    !vitr_gltf_spend(gltf, primitive->extension, VITR_COST_WORK_BYTES, view->bytes.size))
		return;
	u->queued[primitive->positions] = true;
	u->jobs = u->jobs ? u->jobs : open_jobs();
	vitr_draco_job job = { primitive->indices != VITR_NONE, primitive->attribute_count,
			       (uint32_t)view->bytes.size };
	if (u->jobs) {
		fwrite(&job, sizeof(job), 1, u->jobs);
		fwrite(primitive->attributes, sizeof(vitr_draco_attribute), job.attribute_count,
		       u->jobs);
		fwrite(view->bytes.data, 1, job.size, u->jobs);
	}
	if (!u->jobs || fflush(u->jobs) != 0 || ferror(u->jobs))
		vitr_faults_out_of_memory(gltf->faults);
}

static void collect(unpacker *u, const packed *primitive)
{
	vitr_gltf *gltf = u->child.gltf;
	if (!u->queued[primitive->positions])
		return;
	u->queued[primitive->positions] = false;
	bool ok = primitive->indices == VITR_NONE ||
		  vitr_gltf_child_receive(&u->child, primitive->extension, VITR_COST_WORK_BYTES,
					  &gltf->unpacked[primitive->indices]);
	for (size_t i = 0; ok && i < primitive->attribute_count; i++)
		ok = vitr_gltf_child_receive(&u->child, primitive->extension, VITR_COST_WORK_BYTES,
					     &gltf->unpacked[primitive->accessors[i]]);
	gltf->faults->stopped |= !ok;
}

static bool is_listed(const vitr_gltf *gltf, const char *list)
{
	const json_t *names = json_object_get(gltf->root.value, list);
	for (size_t i = 0; i < json_array_size(names); i++)
		if (strcmp(json_string_value(json_array_get(names, i)) ?: "", EXTENSION) == 0)
			return true;
	return false;
}

bool vitr_gltf_unpack_draco(vitr_gltf *gltf)
{
	unpacker u = { { gltf, VITR_DRACO_MODULE, "libdraco", .subject = "Draco data" },
		       .required = is_listed(gltf, "extensionsRequired") };
	if (!u.required && !is_listed(gltf, "extensionsUsed"))
		return true;
	size_t count = vitr_gltf_count(gltf, VITR_GLTF_accessors);
	u.queued = vitr_storage_alloc(&gltf->scratch, count, sizeof(*u.queued));
	gltf->unpacked = vitr_storage_alloc(&gltf->scratch, count, sizeof(*gltf->unpacked));
	visit_all(&u, queue);
	if (u.jobs && !gltf->faults->stopped) {
		gltf->faults->stopped =
			!vitr_gltf_child_start(&u.child, gltf->root, fileno(u.jobs));
		if (!gltf->faults->stopped) {
			visit_all(&u, collect);
			vitr_gltf_child_end(&u.child, !gltf->faults->stopped);
		}
	}
	if (u.jobs)
		fclose(u.jobs);
	return !gltf->faults->stopped;
}
