/* assimp's tree as nodes. */
#include <assimp/cimport.h>

#include "asset/import/convert.h"

static void append_index(json_t *object, const char *list, size_t index)
{
	if (!json_object_get(object, list))
		json_object_set_new_nocheck(object, list, json_array());
	json_array_append_new(json_object_get(object, list), json_integer((json_int_t)index));
}

/* The others are assimp's own: the root, and the steps of an FBX pivot. */
static bool is_named_by_file(const struct aiNode *node)
{
	const char *name = node->mName.data;
	return node->mParent && *name && *name != '<' && !strstr(name, "$AssimpFbx$");
}

static void add_node(converter *c, const struct aiNode *source)
{
	struct aiMatrix4x4 by_columns = source->mTransformation;
	aiTransposeMatrix4(&by_columns);
	float numbers[16];
	memcpy(numbers, &by_columns, sizeof(numbers));
	json_t *node = json_pack("{so}", "matrix", numbers_of(numbers, 16));
	json_t *true_name = json_object_get(c->true_names, source->mName.data);
	if (true_name)
		json_object_set(node, "name", true_name);
	else if (is_named_by_file(source))
		json_object_set_new(node, "name", text_of(source->mName.data));
	size_t index = add_object(c, "nodes", node);
	if (!json_object_get(c->nodes_by_name, source->mName.data))
		set_index(c->nodes_by_name, source->mName.data, index);
}

/* Nodes that show the same parts share a mesh, and so are drawn as instances. Takes `parts`. */
static void show_parts(converter *c, size_t node, json_t *parts)
{
	char *key = json_dumps(parts, JSON_COMPACT);
	size_t mesh = get_index(c->meshes_by_parts, key);
	if (mesh == NO_INDEX) {
		json_t *primitives = json_array();
		for (size_t i = 0; i < json_array_size(parts); i++) {
			size_t part = (size_t)json_integer_value(json_array_get(parts, i));
			json_array_extend(primitives, json_array_get(c->primitives, part));
		}
		mesh = add_object(c, "meshes", json_pack("{so}", "primitives", primitives));
		set_index(c->meshes_by_parts, key, mesh);
	}
	set_index(object_at(c, "nodes", node), "mesh", mesh);
	free(key);
	json_decref(parts);
}

/* A skin and morph weights belong to a whole node, so each of several parts gets a child. */
static void show_deformed(converter *c, const struct aiNode *source, size_t node, unsigned part)
{
	const struct aiMesh *mesh = c->scene->mMeshes[part];
	size_t index = source->mNumMeshes == 1 ? node : add_object(c, "nodes", json_object());
	json_t *holder = object_at(c, "nodes", index);
	if (index != node)
		append_index(object_at(c, "nodes", node), "children", index);
	show_parts(c, index, json_pack("[I]", (json_int_t)part));
	if (mesh->mNumBones)
		set_index(holder, "skin", add_skin(c, mesh, node));
	if (mesh->mNumAnimMeshes) {
		json_t *weights = json_array(), *names = json_array();
		for (size_t i = 0; i < mesh->mNumAnimMeshes; i++) {
			json_array_append_new(weights, json_real(0));
			json_array_append_new(names, text_of(mesh->mAnimMeshes[i]->mName.data));
		}
		json_object_set_new(holder, "weights", weights);
		json_object_set_new(object_at(c, "meshes", get_index(holder, "mesh")), "extras",
				    json_pack("{so}", "targetNames", names));
		append_index(c->morphed_by_name, source->mName.data, index);
	}
}

static void show_meshes(converter *c, const struct aiNode *source, size_t node)
{
	json_t *rigid = json_array();
	for (size_t i = 0; i < source->mNumMeshes; i++) {
		unsigned part = source->mMeshes[i];
		if (json_array_size(json_array_get(c->primitives, part)) == 0)
			continue;
		const struct aiMesh *mesh = c->scene->mMeshes[part];
		if (mesh->mNumBones || mesh->mNumAnimMeshes)
			show_deformed(c, source, node, part);
		else
			json_array_append_new(rigid, json_integer(part));
	}
	if (json_array_size(rigid) > 0)
		show_parts(c, node, rigid);
}

/* Breadth first, so that a node's place in the queue is its index. */
void add_nodes(converter *c)
{
	const struct aiNode **queue = allocate(1, sizeof(const struct aiNode *));
	size_t count = 1, capacity = 1;
	queue[0] = c->scene->mRootNode;
	for (size_t i = 0; i < count; i++) {
		const struct aiNode *source = queue[i];
		add_node(c, source);
		if (!vitr_reserve(&queue, &capacity, count + source->mNumChildren,
				  sizeof(const struct aiNode *), NULL))
			fail_for_memory();
		for (size_t k = 0; k < source->mNumChildren; k++) {
			append_index(object_at(c, "nodes", i), "children", count);
			queue[count++] = source->mChildren[k];
		}
	}
	for (size_t i = 0; i < count; i++)
		show_meshes(c, queue[i], i);
	free(queue);
	add_object(c, "scenes", json_pack("{s[i]}", "nodes", 0));
}
