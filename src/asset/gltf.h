/*
 * The state of reading one glTF file. Objects are read when the scene first refers to them, and
 * only once. What refers to a faulty object fails with no further message.
 */
#ifndef VITR_ASSET_GLTF_H
#define VITR_ASSET_GLTF_H

#include "asset/json.h"
#include "asset/request.h"
#include "asset/storage.h"
#include "base/file.h"

/* The document's top-level arrays. */
#define VITR_GLTF_LISTS(X) \
	X(accessors) \
	X(animations) \
	X(buffers) \
	X(bufferViews) \
	X(cameras) \
	X(images) X(materials) X(meshes) X(nodes) X(samplers) X(scenes) X(skins) X(textures)

#define VITR_GLTF_AS_KIND(name) VITR_GLTF_##name,
typedef enum vitr_gltf_kind { VITR_GLTF_LISTS(VITR_GLTF_AS_KIND) VITR_GLTF_KINDS } vitr_gltf_kind;

/* What is counted against a limit. */
typedef enum vitr_gltf_cost {
	VITR_COST_FILE_BYTES,
	VITR_COST_WORK_BYTES, /* made or passed over; the limit grows with the files' size */
	VITR_COST_NODES,
	VITR_COST_CORNERS,
	VITR_COST_PLACED_PRIMITIVES,
	VITR_COST_DRAWN_SHAPES,
	VITR_COST_PIXELS,
	VITR_COSTS,
} vitr_gltf_cost;

/* A growing array whose elements are found by a key. */
typedef struct vitr_gltf_table {
	void *elements;
	size_t count, capacity;
	vitr_lookup lookup;
} vitr_gltf_table;

typedef struct vitr_gltf {
	vitr_faults *faults;
	const vitr_request *request; /* or NULL, for the defaults */
	vitr_json root;
	int file;		     /* a descriptor, or -1 */
	size_t binary_offset;	     /* where in it the chunk is; 0 if there is none to read */
	vitr_bytes binary_chunk;     /* until it is read, only its size */
	vitr_bytes *unpacked;	     /* for each accessor, what Draco decoded; or NULL */
	vitr_storage *kept, scratch; /* for the asset, and for the reading alone */
	uint64_t spent[VITR_COSTS];

	struct vitr_gltf_list {
		vitr_json array;
		struct vitr_gltf_entry *entries;
	} lists[VITR_GLTF_KINDS];

	vitr_gltf_table files, images, posed_meshes;
	vitr_gltf_table nodes, primitives, materials, textures; /* these become the asset's */

	struct vitr_motion *motion;  /* made with the scene; this becomes the asset's too */
	struct vitr_gltf_node *tree; /* one for each of the file's nodes */
	bool tree_is_sound;
	uint32_t *renumbering; /* all zeros between uses */
	size_t renumbering_count;
} vitr_gltf;

/* Reads the file that `faults` names, checks its version and extensions, and sets `root`. */
bool vitr_gltf_open(vitr_gltf *gltf);
/* A GLB file's data, which is left until the JSON has been judged. */
bool vitr_gltf_read_binary_chunk(vitr_gltf *gltf);
bool vitr_gltf_find_lists(vitr_gltf *gltf);
void vitr_gltf_release(vitr_gltf *gltf);

size_t vitr_gltf_count(const vitr_gltf *gltf, vitr_gltf_kind kind);
vitr_json vitr_gltf_object(const vitr_gltf *gltf, vitr_gltf_kind kind, size_t index);
/* The index that `reference` holds; VITR_NONE if it is absent or faulty. */
size_t vitr_gltf_index(vitr_gltf *gltf, vitr_json reference, vitr_gltf_kind kind);

/* Fills in `result`, which starts as zeros. Any fault that it notes makes the object faulty. */
typedef void vitr_gltf_reader(vitr_gltf *gltf, const vitr_json *object, void *result);
/* What `read` made of the object referred to; NULL if that is absent or faulty. */
const void *vitr_gltf_follow(vitr_gltf *gltf, vitr_json reference, vitr_gltf_kind kind,
			     vitr_gltf_reader *read, size_t result_size);

/* `extensions` receives the parent of the result. */
vitr_json vitr_gltf_extension(const vitr_json *object, const char *name, vitr_json *extensions);

/* Past the limit, notes a fault at `place` and stops the reading. */
bool vitr_gltf_spend(vitr_gltf *gltf, vitr_json place, vitr_gltf_cost cost, uint64_t amount);
/* Spends the bytes, then allocates them, zeroed. */
void *vitr_gltf_alloc(vitr_gltf *gltf, vitr_json place, vitr_storage *storage, size_t count,
		      size_t size);

/* Appends a copy of `element`, under `key` unless that is NULL. Returns its index or VITR_NONE. */
size_t vitr_gltf_add(vitr_gltf *gltf, vitr_gltf_table *table, const void *element, size_t size,
		     const void *key, size_t key_size);

#endif
