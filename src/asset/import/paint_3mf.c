/* Puts the colours that were taken out of a 3MF on assimp's meshes; see 3mf.h. */
#include "asset/import/convert.h"

static struct aiColor4D unpacked(const char *bytes)
{
	uint32_t rgba;
	memcpy(&rgba, bytes, sizeof(rgba));
	return (struct aiColor4D){ (float)(rgba >> 24) / 255, (float)(rgba >> 16 & 255) / 255,
				   (float)(rgba >> 8 & 255) / 255, (float)(rgba & 255) / 255 };
}

/* Each corner gets a vertex of its own. */
const struct aiMesh *painted(const converter *c, const struct aiMesh *mesh)
{
	const json_t *colors = json_object_get(c->corner_colors, mesh->mName.data);
	size_t count = 3 * (size_t)mesh->mNumFaces;
	if (!colors || json_string_length(colors) != count * sizeof(uint32_t) ||
	    mesh->mTextureCoords[0])
		return mesh;
	struct aiMesh *copy = allocate(1, sizeof(*copy));
	*copy = (struct aiMesh){ .mNumVertices = (unsigned)count,
				 .mNumFaces = mesh->mNumFaces,
				 .mVertices = allocate(count, sizeof(struct aiVector3D)),
				 .mColors = { allocate(count, sizeof(struct aiColor4D)) },
				 .mFaces = allocate(mesh->mNumFaces, sizeof(struct aiFace)) };
	unsigned *indices = allocate(count, sizeof(unsigned));
	for (unsigned i = 0; i < count; i++) {
		const struct aiFace *face = &mesh->mFaces[i / 3];
		if (face->mNumIndices != 3 || face->mIndices[i % 3] >= mesh->mNumVertices)
			fail("triangle %u names a vertex that is not there", i / 3);
		indices[i] = i;
		copy->mFaces[i / 3] = (struct aiFace){ 3, indices + i - i % 3 };
		copy->mVertices[i] = mesh->mVertices[face->mIndices[i % 3]];
		copy->mColors[0][i] = unpacked(json_string_value(colors) + i * sizeof(uint32_t));
	}
	return copy;
}
