/* assimp's meshes as primitives. */
#include <math.h>
#include <meshoptimizer.h>

#include "asset/import/convert.h"

/* What makes a vertex of the primitive. */
typedef struct vertex_key {
	uint32_t source, group;
} vertex_key;

static uint32_t *list_corners(const struct aiMesh *mesh, size_t per_face, size_t *count)
{
	uint32_t *corners = allocate(mesh->mNumFaces, per_face * sizeof(uint32_t));
	*count = 0;
	for (size_t i = 0; i < mesh->mNumFaces; i++) {
		const struct aiFace *face = &mesh->mFaces[i];
		for (size_t k = 0; k < per_face && face->mNumIndices == per_face; k++) {
			if (face->mIndices[k] >= mesh->mNumVertices)
				fail("face %zu names vertex %u, but there are only %u", i,
				     face->mIndices[k], mesh->mNumVertices);
			corners[(*count)++] = face->mIndices[k];
		}
	}
	return corners;
}

/* An STL's are only its facets'. */
static bool has_own_normals(const converter *c, const struct aiMesh *mesh)
{
	if (!mesh->mNormals || strcmp(c->format, "stl") == 0)
		return false;
	bool any = false;
	for (const struct aiVector3D *n = mesh->mNormals; n < mesh->mNormals + mesh->mNumVertices;
	     n++) {
		if (!isfinite(n->x + n->y + n->z))
			return false;
		any |= n->x != 0 || n->y != 0 || n->z != 0;
	}
	return any;
}

/* assimp mostly gives each corner its own vertex. Makes them name the first of those alike. */
static void share_vertices(const struct aiMesh *mesh, bool by_normals, uint32_t *corners,
			   size_t count)
{
	if (mesh->mNumBones || mesh->mNumAnimMeshes)
		return;
	const size_t vector = sizeof(struct aiVector3D), color = sizeof(struct aiColor4D);
	struct meshopt_Stream streams[4] = { { mesh->mVertices, vector, vector } };
	size_t used = 1, vertices = mesh->mNumVertices;
	if (by_normals)
		streams[used++] = (struct meshopt_Stream){ mesh->mNormals, vector, vector };
	if (mesh->mTextureCoords[0])
		streams[used++] =
			(struct meshopt_Stream){ mesh->mTextureCoords[0], vector, vector };
	if (mesh->mColors[0])
		streams[used++] = (struct meshopt_Stream){ mesh->mColors[0], color, color };
	meshopt_generateShadowIndexBufferMulti(corners, corners, count, vertices, streams, used);
}

/* Turns `corners` into the primitive's indices, and adds the normals that it makes. */
static selection index_triangles(converter *c, const struct aiMesh *mesh, uint32_t *corners,
				 size_t count, bool own_normals, json_t *attributes)
{
	share_vertices(mesh, own_normals, corners, count);
	uint32_t *groups = allocate(count, sizeof(uint32_t));
	struct aiVector3D *normals = NULL;
	if (!own_normals)
		smooth_normals(mesh, corners, count, groups, &normals);
	vertex_key *keys = allocate(count, sizeof(*keys));
	for (size_t i = 0; i < count; i++)
		keys[i] = (vertex_key){ corners[i], groups[i] };
	free(groups);

	selection vertices = { .count = meshopt_generateVertexRemap(corners, NULL, count, keys,
								    count, sizeof(*keys)) };
	vertices.sources = allocate(vertices.count, sizeof(uint32_t));
	struct aiVector3D *made = allocate(normals ? vertices.count : 0, sizeof(*made));
	for (size_t i = 0; i < count; i++) {
		vertices.sources[corners[i]] = keys[i].source;
		if (normals)
			made[corners[i]] = normals[keys[i].group];
	}
	if (normals)
		set_index(attributes, "NORMAL", add_accessor(c, made, FLOAT, 3, vertices.count));
	free(made);
	free(normals);
	free(keys);
	return vertices;
}

/* Less `base`, if that is given. */
static size_t add_vectors(converter *c, const struct aiVector3D *values,
			  const struct aiVector3D *base, selection vertices)
{
	struct aiVector3D *picked = allocate(vertices.count, sizeof(*picked));
	for (size_t i = 0; i < vertices.count; i++) {
		struct aiVector3D a = values[vertices.sources[i]];
		struct aiVector3D b = base ? base[vertices.sources[i]] : (struct aiVector3D){ 0 };
		picked[i] = (struct aiVector3D){ a.x - b.x, a.y - b.y, a.z - b.z };
		if (!isfinite(picked[i].x + picked[i].y + picked[i].z))
			fail("vertex %u holds a number that is not finite", vertices.sources[i]);
	}
	size_t accessor = add_accessor(c, picked, FLOAT, 3, vertices.count);
	free(picked);
	return accessor;
}

static size_t add_uvs(converter *c, const struct aiVector3D *uvs, selection vertices)
{
	float(*picked)[2] = allocate(vertices.count, sizeof(*picked));
	for (size_t i = 0; i < vertices.count; i++) {
		struct aiVector3D uv = uvs[vertices.sources[i]];
		picked[i][0] = isfinite(uv.x) ? uv.x : 0;
		picked[i][1] = isfinite(uv.y) ? 1 - uv.y : 0;
	}
	size_t accessor = add_accessor(c, picked, FLOAT, 2, vertices.count);
	free(picked);
	return accessor;
}

static size_t add_colors(converter *c, const struct aiColor4D *colors, selection vertices)
{
	/* Some scanners write an OBJ's colours from 0 to 255. */
	float scale = 1;
	for (size_t i = 0; i < vertices.count; i++) {
		struct aiColor4D color = colors[vertices.sources[i]];
		scale = color.r > 2 || color.g > 2 || color.b > 2 ? 1.0F / 255 : scale;
	}
	uint16_t(*picked)[4] = allocate(vertices.count, sizeof(*picked));
	for (size_t i = 0; i < vertices.count; i++) {
		struct aiColor4D color = colors[vertices.sources[i]];
		const float channels[] = { color.r, color.g, color.b };
		for (int k = 0; k < 3; k++)
			picked[i][k] =
				(uint16_t)lrintf(linear_of(channels[k] * scale) * UINT16_MAX);
		picked[i][3] = UINT16_MAX;
	}
	size_t accessor = add_accessor(c, picked, UNSIGNED_SHORT, 4, vertices.count);
	json_object_set_new(object_at(c, "accessors", accessor), "normalized", json_true());
	free(picked);
	return accessor;
}

static json_t *targets_of(converter *c, const struct aiMesh *mesh, selection vertices,
			  bool own_normals)
{
	json_t *targets = json_array();
	for (size_t i = 0; i < mesh->mNumAnimMeshes; i++) {
		const struct aiAnimMesh *shape = mesh->mAnimMeshes[i];
		json_t *target = json_object();
		bool whole = shape->mNumVertices == mesh->mNumVertices;
		if (whole && shape->mVertices)
			set_index(target, "POSITION",
				  add_vectors(c, shape->mVertices, mesh->mVertices, vertices));
		if (whole && shape->mNormals && own_normals)
			set_index(target, "NORMAL",
				  add_vectors(c, shape->mNormals, mesh->mNormals, vertices));
		json_array_append_new(targets, target);
	}
	return targets;
}

static void add_attributes(converter *c, const struct aiMesh *mesh, selection vertices,
			   bool own_normals, json_t *attributes)
{
	set_index(attributes, "POSITION", add_vectors(c, mesh->mVertices, NULL, vertices));
	if (own_normals)
		set_index(attributes, "NORMAL", add_vectors(c, mesh->mNormals, NULL, vertices));
	if (mesh->mTextureCoords[0])
		set_index(attributes, "TEXCOORD_0", add_uvs(c, mesh->mTextureCoords[0], vertices));
	if (mesh->mColors[0])
		set_index(attributes, "COLOR_0", add_colors(c, mesh->mColors[0], vertices));
	if (mesh->mNumBones)
		add_influences(c, mesh, vertices, attributes);
}

/* A mesh with no faces is a cloud of points. */
static selection select_all(const struct aiMesh *mesh)
{
	selection all = { allocate(mesh->mNumVertices, sizeof(uint32_t)), mesh->mNumVertices };
	for (uint32_t i = 0; i < all.count; i++)
		all.sources[i] = i;
	return all;
}

/* `per_face` is 1 for points, 2 for lines and 3 for triangles. */
static json_t *primitive_of(converter *c, const struct aiMesh *mesh, size_t per_face)
{
	static const int modes[] = { [1] = 0, [2] = 1, [3] = 4 };
	selection vertices;
	if (mesh->mNumFaces)
		vertices.sources = list_corners(mesh, per_face, &vertices.count);
	else
		vertices = select_all(mesh);
	if (vertices.count == 0) {
		free(vertices.sources);
		return NULL;
	}
	json_t *attributes = json_object();
	json_t *primitive = json_pack("{so si}", "attributes", attributes, "mode", modes[per_face]);
	bool own_normals = has_own_normals(c, mesh), two_sided = false;
	if (per_face == 3) {
		selection corners = vertices;
		two_sided = !is_closed(mesh, corners.sources, corners.count);
		vertices = index_triangles(c, mesh, corners.sources, corners.count, own_normals,
					   attributes);
		set_index(primitive, "indices",
			  add_accessor(c, corners.sources, UNSIGNED_INT, 1, corners.count));
		free(corners.sources);
	}
	add_attributes(c, mesh, vertices, own_normals, attributes);
	if (mesh->mNumAnimMeshes)
		json_object_set_new(primitive, "targets",
				    targets_of(c, mesh, vertices, own_normals));
	set_index(primitive, "material", add_material(c, mesh, two_sided));
	free(vertices.sources);
	return primitive;
}

void add_primitives(converter *c)
{
	bool any = false;
	for (size_t i = 0; i < c->scene->mNumMeshes; i++) {
		const struct aiMesh *mesh = painted(c, c->scene->mMeshes[i]);
		json_t *list = json_array();
		for (size_t per_face = mesh->mNumFaces ? 3 : 1; mesh->mVertices && per_face > 0;
		     per_face--) {
			json_t *primitive = primitive_of(c, mesh, per_face);
			if (primitive)
				json_array_append_new(list, primitive);
		}
		any |= json_array_size(list) > 0;
		json_array_append_new(c->primitives, list);
	}
	if (!any)
		fail("it holds no triangles, lines or points");
}
