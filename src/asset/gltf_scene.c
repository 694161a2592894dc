#include "asset/gltf_scene.h"

#include <vitrine/support.h>

#include "asset/gltf_accessor.h"
#include "asset/gltf_mesh.h"
#include "asset/gltf_tree.h"

/* EXT_mesh_gpu_instancing. */
typedef struct instances {
	size_t count; /* VITR_NONE if the node has none */
	const vitr_gltf_accessor *translations, *rotations, *scales;
} instances;

static size_t add_node(vitr_gltf *gltf, const char *name, size_t parent,
		       const vitr_matrix *transform, vitr_gltf_run run)
{
	vitr_asset_node node = { name, parent, *transform, run.first,
				 .primitive_count = run.count };
	return vitr_gltf_add(gltf, &gltf->nodes, &node, sizeof(node), NULL, 0);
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

static void add_instances(vitr_gltf *gltf, size_t parent, const instances *all, vitr_gltf_run run)
{
	for (size_t i = 0; i < all->count && !gltf->faults->stopped; i++) {
		double translation[3] = { 0 }, rotation[4] = { 0, 0, 0, 1 }, scale[3] = { 1, 1, 1 };
		read_doubles(all->translations, i, translation);
		read_doubles(all->rotations, i, rotation);
		read_doubles(all->scales, i, scale);
		vitr_matrix transform = vitr_gltf_compose(translation, rotation, scale);
		add_node(gltf, NULL, parent, &transform, run);
	}
}

/* Gives the asset's node `holder` these primitives, on itself or on one child an instance. */
static void show(vitr_gltf *gltf, const vitr_json *object, size_t holder, const instances *all,
		 vitr_gltf_run run)
{
	uint64_t copies = all->count == VITR_NONE ? 1 : all->count;
	if (holder == VITR_NONE || run.count == 0 ||
	    (all->count != VITR_NONE && !vitr_gltf_spend(gltf, *object, VITR_COST_NODES, copies)) ||
	    !vitr_gltf_spend(gltf, *object, VITR_COST_PLACED_PRIMITIVES, copies * run.count) ||
	    !vitr_gltf_spend(gltf, *object, VITR_COST_DRAWN_SHAPES, copies * run.shapes))
		return;
	if (all->count != VITR_NONE) {
		add_instances(gltf, holder, all, run);
		return;
	}
	vitr_asset_node *node = (vitr_asset_node *)gltf->nodes.elements + holder;
	node->first_primitive = run.first;
	node->primitive_count = run.count;
}

/*
 * A skinned mesh ignores its node's transform, though the node's children do not. So it goes on a
 * child that undoes the transform, and still moves and hides with its node.
 */
static size_t add_skin_holder(vitr_gltf *gltf, const vitr_gltf_node *node)
{
	vitr_matrix undo = VITR_IDENTITY;
	size_t parent = vitr_matrix_invert(&undo, &node->world) ? node->in_asset : VITR_NONE;
	return add_node(gltf, NULL, parent, &undo, (vitr_gltf_run){ 0 });
}

static void read_node(vitr_gltf *gltf, size_t index)
{
	vitr_gltf_node *node = &gltf->tree[index];
	vitr_json object = vitr_gltf_object(gltf, VITR_GLTF_nodes, index);
	const char *name = vitr_storage_copy_string(
		gltf->kept, vitr_json_string(vitr_json_get(&object, "name")));
	size_t parent = node->parent == VITR_NONE ? VITR_NONE : gltf->tree[node->parent].in_asset;
	node->in_asset = add_node(gltf, name, parent, &node->local, (vitr_gltf_run){ 0 });

	vitr_gltf_mesh mesh = vitr_gltf_mesh_of(gltf, &object);
	instances all = read_instances(gltf, &object);
	show(gltf, &object, node->in_asset, &all, mesh.rigid);
	if (mesh.skinned.count > 0)
		show(gltf, &object, add_skin_holder(gltf, node), &all, mesh.skinned);
}

static void read_all_below(vitr_gltf *gltf, size_t root)
{
	if (gltf->tree[root].in_asset != VITR_NONE)
		return;
	for (size_t i = root; i != VITR_NONE && !gltf->faults->stopped;
	     i = vitr_gltf_next_node(gltf, i, root))
		read_node(gltf, i);
}

static void read_listed_roots(vitr_gltf *gltf, const vitr_json *scene, bool tree_is_sound)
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
		if (tree_is_sound)
			vitr_json_fault(reference,
					"nodes[%zu] is not a root, but a child of nodes[%zu]", root,
					gltf->tree[root].parent);
		read_all_below(gltf, root);
	}
}

void vitr_gltf_read_scene(vitr_gltf *gltf)
{
	size_t before = gltf->faults->count;
	if (!vitr_gltf_read_tree(gltf))
		return;
	bool tree_is_sound = gltf->faults->count == before;
	size_t index = vitr_gltf_index(gltf, vitr_json_get(&gltf->root, "scene"), VITR_GLTF_scenes);
	if (vitr_gltf_count(gltf, VITR_GLTF_scenes) > 0) {
		vitr_json scene =
			vitr_gltf_object(gltf, VITR_GLTF_scenes, index == VITR_NONE ? 0 : index);
		read_listed_roots(gltf, &scene, tree_is_sound);
	} else {
		for (size_t i = 0; i < vitr_gltf_count(gltf, VITR_GLTF_nodes); i++)
			if (gltf->tree[i].parent == VITR_NONE)
				read_all_below(gltf, i);
	}
	if (gltf->faults->count == 0 && gltf->spent[VITR_COST_DRAWN_SHAPES] == 0)
		vitr_json_warn(gltf->root, "the scene has nothing to draw");
}
