/* Tells a request of all that the file names. What is not as glTF asks counts as absent. */
#include "asset/gltf_choice.h"
#include "asset/gltf_tree.h"
#include "asset/uri.h"

const char *vitr_gltf_name_of(const json_t *object)
{
	const char *name = json_string_value(json_object_get(object, "name"));
	return name && *name ? name : NULL;
}

static void tell(const vitr_gltf *gltf, vitr_outline_kind kind, const char *name, size_t depth)
{
	gltf->request->outline(gltf->request->user, kind, name, depth);
}

static void tell_lists(const vitr_gltf *gltf)
{
	const json_t *root = gltf->root.value;
	const json_t *variants =
		json_object_get(json_object_get(root, "extensions"), "KHR_materials_variants");
	const json_t *lists[] = {
		[VITR_OUTLINE_SCENE] = json_object_get(root, "scenes"),
		[VITR_OUTLINE_CAMERA] = json_object_get(root, "cameras"),
		[VITR_OUTLINE_CLIP] = json_object_get(root, "animations"),
		[VITR_OUTLINE_VARIANT] = json_object_get(variants, "variants"),
	};
	for (size_t kind = 0; kind < VITR_COUNT(lists); kind++)
		for (size_t i = 0; i < json_array_size(lists[kind]); i++)
			tell(gltf, (vitr_outline_kind)kind,
			     vitr_gltf_name_of(json_array_get(lists[kind], i)), 0);
}

static void tell_morphs(const vitr_gltf *gltf, const json_t *node, size_t depth)
{
	const json_t *index = json_object_get(node, "mesh");
	if (!json_is_number(index) || fabs(json_number_value(index)) > INT32_MAX)
		return;
	const json_t *mesh = json_array_get(gltf->lists[VITR_GLTF_meshes].array.value,
					    (size_t)(int32_t)json_number_value(index));
	const json_t *first = json_array_get(json_object_get(mesh, "primitives"), 0);
	const json_t *names = json_object_get(json_object_get(mesh, "extras"), "targetNames");
	for (size_t i = 0; i < json_array_size(json_object_get(first, "targets")); i++)
		tell(gltf, VITR_OUTLINE_MORPH, json_string_value(json_array_get(names, i)), depth);
}

void vitr_gltf_tell_outline(vitr_gltf *gltf)
{
	const json_t *nodes = gltf->lists[VITR_GLTF_nodes].array.value;
	size_t *depths_below =
		vitr_storage_alloc(&gltf->scratch, json_array_size(nodes), sizeof(size_t));
	const bool *shown = vitr_gltf_shown_roots(gltf);
	if (!depths_below || !shown)
		return;
	tell_lists(gltf);
	for (size_t root = 0; root < json_array_size(nodes); root++) {
		if (!shown[root])
			continue;
		for (size_t i = root; i != VITR_NONE; i = vitr_gltf_next_node(gltf, i, root)) {
			const json_t *node = json_array_get(nodes, i);
			const char *name = vitr_gltf_name_of(node);
			depths_below[i] = i == root ? 0 : depths_below[gltf->tree[i].parent];
			if (!name)
				continue;
			tell(gltf, VITR_OUTLINE_NODE, name, depths_below[i]++);
			tell_morphs(gltf, node, depths_below[i]);
		}
	}
}

void vitr_gltf_tell_files(const vitr_gltf *gltf, vitr_report_fn *file)
{
	static const vitr_gltf_kind kinds[] = { VITR_GLTF_buffers, VITR_GLTF_images };
	char folder[PATH_MAX], path[PATH_MAX];
	if (!vitr_uri_find_folder(gltf->faults->path, folder, NULL))
		return;
	for (size_t k = 0; k < VITR_COUNT(kinds); k++) {
		const json_t *list = gltf->lists[kinds[k]].array.value;
		for (size_t i = 0; i < json_array_size(list); i++) {
			const char *uri =
				json_string_value(json_object_get(json_array_get(list, i), "uri"));
			if (uri && *uri && !vitr_uri_is_data(uri) &&
			    vitr_uri_locate(uri, folder, path))
				file(gltf->request->user, path);
		}
	}
}
