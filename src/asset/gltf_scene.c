#include "asset/gltf_scene.h"

#include <vitrine/support.h>

#include "asset/gltf_mesh.h"
#include "asset/gltf_pose.h"
#include "asset/gltf_tree.h"
#include "asset/gltf_variants.h"
#include "vertex/layout.h"

/* EXT_mesh_gpu_instancing. */
typedef struct instances {
	size_t count; /* VITR_NONE if the node has none */
	const vitr_gltf_accessor *translations, *rotations, *scales;
} instances;

static size_t add_node(vitr_gltf *gltf, const vitr_asset_node *node)
{
	return vitr_gltf_add(gltf, &gltf->nodes, node, sizeof(*node), NULL, 0);
}

static const vitr_gltf_accessor *follow_instances(vitr_gltf *gltf, vitr_json reference,
						  unsigned shape, size_t *count)
{
	const vitr_gltf_accessor *accessor =
		vitr_gltf_follow_accessor(gltf, reference, shape, *count);
	if (accessor)
		*count = accessor->array.count;
	return accessor;
}

static instances read_instances(vitr_gltf *gltf, const vitr_json *node)
{
	vitr_json extensions;
	vitr_json extension = vitr_gltf_extension(node, "EXT_mesh_gpu_instancing", &extensions);
	vitr_json attributes = vitr_json_object(vitr_json_get(&extension, "attributes"));
	instances all = { .count = VITR_NONE };
	all.translations = follow_instances(gltf, vitr_json_get(&attributes, "TRANSLATION"),
					    VITR_VEC3, &all.count);
	all.rotations = follow_instances(gltf, vitr_json_get(&attributes, "ROTATION"), VITR_VEC4,
					 &all.count);
	all.scales =
		follow_instances(gltf, vitr_json_get(&attributes, "SCALE"), VITR_VEC3, &all.count);
	return all;
}

/* Leaves `numbers` alone if there is no accessor. */
static void read_doubles(const vitr_gltf_accessor *accessor, size_t element, double *numbers)
{
	if (!accessor)
		return;
	float floats[4];
	vitr_gltf_floats(accessor, element, floats);
	for (size_t i = 0; i < accessor->components; i++)
		numbers[i] = floats[i];
}

static void add_instances(vitr_gltf *gltf, size_t parent, const instances *all,
			  const vitr_gltf_mesh *mesh)
{
	for (size_t i = 0; i < all->count && !gltf->faults->stopped; i++) {
		double translation[3] = { 0 }, rotation[4] = { 0, 0, 0, 1 }, scale[3] = { 1, 1, 1 };
		read_doubles(all->translations, i, translation);
		read_doubles(all->rotations, i, rotation);
		read_doubles(all->scales, i, scale);
		add_node(gltf, &(vitr_asset_node){
				       .parent = parent,
				       .transform = vitr_gltf_compose(translation, rotation, scale),
				       .first_primitive = mesh->first,
				       .primitive_count = mesh->count,
				       .instance = true,
			       });
	}
}

/* Gives `node` the mesh of `object`, with its skin and weights. */
static vitr_gltf_mesh read_mesh(vitr_gltf *gltf, const vitr_json *object, vitr_asset_node *node)
{
	size_t index = vitr_gltf_index(gltf, vitr_json_get(object, "mesh"), VITR_GLTF_meshes);
	if (index == VITR_NONE)
		return (vitr_gltf_mesh){ 0 };
	node->skin = vitr_gltf_follow_skin(gltf, vitr_json_get(object, "skin"));
	vitr_gltf_mesh mesh =
		vitr_gltf_read_mesh(gltf, index, node->skin ? node->skin->joint_count : 0);
	if (gltf->faults->stopped || !vitr_gltf_spend(gltf, *object, VITR_COST_WORK_BYTES,
						      mesh.morphed_vertices * VITR_VERTEX_BYTES))
		return (vitr_gltf_mesh){ 0 };
	node->first_primitive = mesh.first;
	node->primitive_count = mesh.count;
	node->target_count = mesh.target_count;
	node->target_names = mesh.target_names;
	if (mesh.target_count > 0) {
		vitr_json owner = vitr_gltf_object(gltf, VITR_GLTF_meshes, index);
		node->weights = vitr_gltf_read_weights(gltf, object, &owner, node);
	}
	return mesh;
}

static vitr_asset_node bare_node(const vitr_gltf *gltf, size_t index)
{
	const vitr_gltf_node *node = &gltf->tree[index];
	return (vitr_asset_node){
		.parent = node->parent == VITR_NONE ? VITR_NONE : gltf->tree[node->parent].in_asset,
		.transform = node->local,
	};
}

static void read_node(vitr_gltf *gltf, size_t index)
{
	vitr_json object = vitr_gltf_object(gltf, VITR_GLTF_nodes, index);
	vitr_asset_node node = bare_node(gltf, index);
	node.name = vitr_storage_copy_string(gltf->kept,
					     vitr_json_string(vitr_json_get(&object, "name")));
	vitr_gltf_mesh mesh = read_mesh(gltf, &object, &node);
	instances all = read_instances(gltf, &object);
	bool instanced = all.count != VITR_NONE && mesh.count > 0;
	uint64_t copies = instanced ? all.count : 1;
	if (instanced)
		node.primitive_count = 0;
	gltf->tree[index].in_asset = add_node(gltf, &node);
	if (vitr_gltf_spend(gltf, object, VITR_COST_NODES, instanced ? copies : 0) &&
	    vitr_gltf_spend(gltf, object, VITR_COST_PLACED_PRIMITIVES, copies * mesh.count) &&
	    vitr_gltf_spend(gltf, object, VITR_COST_DRAWN_SHAPES, copies * mesh.shapes) &&
	    instanced)
		add_instances(gltf, gltf->tree[index].in_asset, &all, &mesh);
}

/* Some exporters leave a skeleton out of the scene. It is added, with nothing to show. */
static size_t place_joint(vitr_gltf *gltf, size_t joint)
{
	if (gltf->tree[joint].in_asset != VITR_NONE)
		return gltf->tree[joint].in_asset;
	size_t root = joint;
	while (gltf->tree[root].parent != VITR_NONE)
		root = gltf->tree[root].parent;
	for (size_t i = root; i != VITR_NONE; i = vitr_gltf_next_node(gltf, i, root)) {
		vitr_asset_node node = bare_node(gltf, i);
		gltf->tree[i].in_asset = add_node(gltf, &node);
	}
	return gltf->tree[joint].in_asset;
}

static void place_skins(vitr_gltf *gltf)
{
	size_t count = vitr_gltf_count(gltf, VITR_GLTF_skins);
	bool *placed = vitr_storage_alloc(&gltf->scratch, count, sizeof(bool));
	for (size_t i = 0; i < gltf->nodes.count && gltf->faults->count == 0; i++) {
		const vitr_asset_skin *skin = ((vitr_asset_node *)gltf->nodes.elements)[i].skin;
		if (!skin || placed[skin->index])
			continue;
		placed[skin->index] = true;
		for (size_t k = 0; k < skin->joint_count && !gltf->faults->stopped; k++)
			skin->nodes[k] = place_joint(gltf, skin->nodes[k]);
	}
}

static void read_all_below(vitr_gltf *gltf, size_t root)
{
	if (gltf->tree[root].in_asset != VITR_NONE)
		return;
	for (size_t i = root; i != VITR_NONE && !gltf->faults->stopped;
	     i = vitr_gltf_next_node(gltf, i, root))
		read_node(gltf, i);
}

static void read_listed_roots(vitr_gltf *gltf, const vitr_json *scene)
{
	vitr_json roots = vitr_json_array(vitr_json_get(scene, "nodes"));
	for (size_t i = 0; i < vitr_json_length(roots) && !gltf->faults->stopped; i++) {
		size_t root = vitr_gltf_index(gltf, vitr_json_item(roots, i), VITR_GLTF_nodes);
		if (root != VITR_NONE && gltf->tree[root].parent == VITR_NONE)
			read_all_below(gltf, root);
	}
	/* Some exporters list every node of the scene. That is harmless if its root is there too.
	 */
	for (size_t i = 0; i < vitr_json_length(roots) && !gltf->faults->stopped; i++) {
		vitr_json reference = vitr_json_item(roots, i);
		size_t root = vitr_gltf_index(gltf, reference, VITR_GLTF_nodes);
		if (root == VITR_NONE || gltf->tree[root].in_asset != VITR_NONE)
			continue;
		if (gltf->tree_is_sound)
			vitr_json_fault(reference,
					"nodes[%zu] is not a root, but a child of nodes[%zu]", root,
					gltf->tree[root].parent);
		read_all_below(gltf, root);
	}
}

void vitr_gltf_read_scene(vitr_gltf *gltf)
{
	gltf->motion = vitr_alloc(1, sizeof(vitr_motion), NULL);
	if (!gltf->motion) {
		vitr_faults_out_of_memory(gltf->faults);
		return;
	}
	gltf->motion->storage.faults = gltf->faults;
	vitr_gltf_read_variant_names(gltf);
	size_t index = vitr_gltf_index(gltf, vitr_json_get(&gltf->root, "scene"), VITR_GLTF_scenes);
	if (vitr_gltf_count(gltf, VITR_GLTF_scenes) > 0) {
		vitr_json scene =
			vitr_gltf_object(gltf, VITR_GLTF_scenes, index == VITR_NONE ? 0 : index);
		read_listed_roots(gltf, &scene);
	} else {
		for (size_t i = 0; i < vitr_gltf_count(gltf, VITR_GLTF_nodes); i++)
			if (gltf->tree[i].parent == VITR_NONE)
				read_all_below(gltf, i);
	}
	place_skins(gltf);
	vitr_gltf_read_clips(gltf);
	gltf->motion->storage.faults = NULL;
	if (gltf->faults->count == 0 && gltf->spent[VITR_COST_DRAWN_SHAPES] == 0)
		vitr_json_warn(gltf->root, "the scene has nothing to draw");
}
