/* Puts a 3MF's colours or UVs on assimp's meshes; see 3mf.h. */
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
	const json_t *uvs = json_object_get(c->corner_uvs, mesh->mName.data);
	bool mapped =
		mesh->mTextureCoords[0] && json_string_length(uvs) == count * sizeof(float[2]);
	if (!mapped && (!colors || json_string_length(colors) != count * sizeof(uint32_t)))
		return mesh;
	struct aiMesh *copy = allocate(1, sizeof(*copy));
	*copy = (struct aiMesh){ .mNumVertices = (unsigned)count,
				 .mNumFaces = mesh->mNumFaces,
				 .mVertices = allocate(count, sizeof(struct aiVector3D)),
				 .mMaterialIndex = mapped ? mesh->mMaterialIndex : 0,
				 .mFaces = allocate(mesh->mNumFaces, sizeof(struct aiFace)) };
	if (mapped)
		copy->mTextureCoords[0] = allocate(count, sizeof(struct aiVector3D));
	else
		copy->mColors[0] = allocate(count, sizeof(struct aiColor4D));
	unsigned *indices = allocate(count, sizeof(unsigned));
	for (unsigned i = 0; i < count; i++) {
		const struct aiFace *face = &mesh->mFaces[i / 3];
		if (face->mNumIndices != 3 || face->mIndices[i % 3] >= mesh->mNumVertices)
			fail("triangle %u names a vertex that is not there", i / 3);
		indices[i] = i;
		copy->mFaces[i / 3] = (struct aiFace){ 3, indices + i - i % 3 };
		copy->mVertices[i] = mesh->mVertices[face->mIndices[i % 3]];
		if (mapped)
			memcpy(&copy->mTextureCoords[0][i],
			       json_string_value(uvs) + i * sizeof(float[2]), sizeof(float[2]));
		else
			copy->mColors[0][i] =
				unpacked(json_string_value(colors) + i * sizeof(uint32_t));
	}
	return copy;
}
