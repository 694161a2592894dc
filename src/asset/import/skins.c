/* Bones. After a mesh's own comes one more joint, its node, for vertices that no bone moves. */
#include <assimp/cimport.h>

#include "asset/import/convert.h"

enum { INFLUENCES = 4 };

typedef struct influences {
	uint16_t joints[INFLUENCES];
	float weights[INFLUENCES];
} influences;

/* Takes the place of the weakest. */
static void add_influence(influences *all, uint16_t joint, float weight)
{
	int weakest = 0;
	for (int i = 1; i < INFLUENCES; i++)
		weakest = all->weights[i] < all->weights[weakest] ? i : weakest;
	if (weight > all->weights[weakest]) {
		all->joints[weakest] = joint;
		all->weights[weakest] = weight;
	}
}

void add_influences(converter *c, const struct aiMesh *mesh, selection vertices, json_t *attributes)
{
	if (mesh->mNumBones >= UINT16_MAX)
		fail("a mesh has more than the limit of %d bones", UINT16_MAX - 1);
	influences *all = allocate(mesh->mNumVertices, sizeof(*all));
	for (unsigned joint = 0; joint < mesh->mNumBones; joint++) {
		const struct aiBone *bone = mesh->mBones[joint];
		for (size_t i = 0; bone->mWeights && i < bone->mNumWeights; i++)
			if (bone->mWeights[i].mVertexId < mesh->mNumVertices)
				add_influence(&all[bone->mWeights[i].mVertexId], (uint16_t)joint,
					      bone->mWeights[i].mWeight);
	}
	uint16_t(*joints)[INFLUENCES] = allocate(vertices.count, sizeof(*joints));
	float(*weights)[INFLUENCES] = allocate(vertices.count, sizeof(*weights));
	for (size_t i = 0; i < vertices.count; i++) {
		influences *own = &all[vertices.sources[i]];
		if (own->weights[0] == 0)
			add_influence(own, (uint16_t)mesh->mNumBones, 1);
		memcpy(joints[i], own->joints, sizeof(own->joints));
		memcpy(weights[i], own->weights, sizeof(own->weights));
	}
	set_index(attributes, "JOINTS_0",
		  add_accessor(c, joints, UNSIGNED_SHORT, INFLUENCES, vertices.count));
	set_index(attributes, "WEIGHTS_0",
		  add_accessor(c, weights, FLOAT, INFLUENCES, vertices.count));
	free(all);
	free(joints);
	free(weights);
}

size_t add_skin(converter *c, const struct aiMesh *mesh, size_t holder)
{
	size_t count = mesh->mNumBones + 1;
	struct aiMatrix4x4 *binds = allocate(count, sizeof(*binds));
	json_t *joints = json_array();
	for (size_t i = 0; i < count; i++) {
		const struct aiBone *bone = i < mesh->mNumBones ? mesh->mBones[i] : NULL;
		size_t node = bone ? get_index(c->nodes_by_name, bone->mName.data) : NO_INDEX;
		aiIdentityMatrix4(&binds[i]);
		if (node != NO_INDEX)
			binds[i] = bone->mOffsetMatrix;
		aiTransposeMatrix4(&binds[i]);
		json_array_append_new(joints,
				      json_integer((json_int_t)(node == NO_INDEX ? holder : node)));
	}
	json_t *skin = json_pack("{so}", "joints", joints);
	set_index(skin, "inverseBindMatrices", add_accessor(c, binds, FLOAT, 16, count));
	free(binds);
	return add_object(c, "skins", skin);
}
