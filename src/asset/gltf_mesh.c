#include "asset/gltf_mesh.h"

#include <stdio.h>
#include <vitrine/support.h>

#include "asset/gltf_material.h"
#include "asset/gltf_pose.h"

/* Even an empty primitive costs about this much, here and in the renderer. */
enum { PRIMITIVE_WORK_BYTES = 512 };

typedef struct pose {
	vitr_json weights;
	bool has_skin;
	const vitr_gltf_skin *skin; /* NULL also if it is faulty */
} pose;

typedef struct primitive_reader {
	vitr_gltf *gltf;
	const vitr_json *primitive;
	vitr_json attributes, weights;
	bool skinned;
	vitr_gltf_selection selection;
} primitive_reader;

typedef enum role { POSITION, NORMAL, TANGENT, TEXCOORD, COLOR } role;

static const struct {
	size_t width;
	unsigned shapes;
	bool follows_skin;
} roles[] = {
	[POSITION] = { 3, VITR_VEC3, true },
	[NORMAL] = { 3, VITR_VEC3, true },
	[TANGENT] = { 4, VITR_VEC3 | VITR_VEC4, true },
	[TEXCOORD] = { 2, VITR_VEC2, false },
	[COLOR] = { 4, VITR_VEC3 | VITR_VEC4, false },
};

/* Whether a vitr_mesh_desc takes the accessor's bytes as they are. */
static bool fits_in_place(const vitr_gltf_accessor *accessor, role use)
{
	vitr_type type = accessor->array.type;
	bool fraction = type == VITR_TYPE_UINT8 || type == VITR_TYPE_UINT16;
	return (type == VITR_TYPE_FLOAT || (use == COLOR && fraction)) &&
	       accessor->components == roles[use].width && vitr_gltf_is_aligned(accessor);
}

static void gather(const vitr_gltf_accessor *accessor, role use,
		   const vitr_gltf_selection *selection, float *values)
{
	vitr_gltf_accessor source = *accessor;
	source.normalized |= use == COLOR; /* exporters forget to say so */
	size_t width = roles[use].width;
	for (size_t i = 0; i < selection->count; i++, values += width) {
		values[width - 1] = 1; /* alpha or handedness, where the file has none */
		vitr_gltf_floats(&source, vitr_gltf_selected(selection, i), values);
	}
}

/* Sets `array` if the attribute is there and sound. Returns the numbers if they are a copy. */
static float *read_attribute(primitive_reader *reader, const char *name, role use,
			     vitr_array *array)
{
	vitr_gltf *gltf = reader->gltf;
	const vitr_gltf_selection *selection = &reader->selection;
	vitr_json reference = vitr_json_get(&reader->attributes, name);
	const vitr_gltf_accessor *accessor =
		vitr_gltf_follow_accessor(gltf, reference, roles[use].shapes, selection->available);
	size_t stride = roles[use].width * sizeof(float);
	if (!accessor || !vitr_gltf_spend(gltf, reference, VITR_COST_WORK_BYTES,
					  (uint64_t)selection->count * stride))
		return NULL;

	bool morphed = vitr_gltf_is_morphed(gltf, reader->primitive, reader->weights, name);
	bool moves = morphed || (reader->skinned && roles[use].follows_skin);
	if (!moves && !selection->picked && fits_in_place(accessor, use)) {
		*array = accessor->array;
		array->count = selection->count;
		return NULL;
	}
	float *values = vitr_storage_alloc(gltf->kept, selection->count, stride);
	if (!values)
		return NULL;
	gather(accessor, use, selection, values);
	if (morphed)
		vitr_gltf_morph(gltf, reader->primitive, reader->weights, name, selection, values,
				roles[use].width);
	*array = (vitr_array){ values, VITR_TYPE_FLOAT, selection->count, stride };
	return values;
}

static void read_uvs(primitive_reader *reader, size_t texcoord, vitr_array *array)
{
	if (texcoord == VITR_NONE)
		return;
	char name[32];
	snprintf(name, sizeof(name), "TEXCOORD_%zu", texcoord);
	if (!vitr_json_get(&reader->attributes, name).value)
		vitr_json_warn(*reader->primitive, "has no %s, which its material reads", name);
	read_attribute(reader, name, TEXCOORD, array);
}

static void read_vertices(primitive_reader *reader, const vitr_gltf_material *material,
			  const vitr_gltf_skin *skin, vitr_mesh_desc *mesh)
{
	vitr_gltf_skinned copies = { 0 };
	copies.positions = read_attribute(reader, "POSITION", POSITION, &mesh->positions);
	copies.normals = read_attribute(reader, "NORMAL", NORMAL, &mesh->normals);
	/* glTF says to ignore tangents that come without normals. */
	if (material->needs_tangents && vitr_json_get(&reader->attributes, "NORMAL").value)
		copies.tangents = read_attribute(reader, "TANGENT", TANGENT, &mesh->tangents);
	read_uvs(reader, material->texcoords[0], &mesh->uvs);
	read_uvs(reader, material->texcoords[1], &mesh->uvs2);
	read_attribute(reader, "COLOR_0", COLOR, &mesh->colors);
	if (reader->skinned)
		vitr_gltf_apply_skin(reader->gltf, &reader->attributes, skin, &reader->selection,
				     &copies);
	mesh->front_face = copies.front_face;
}

/* Adds the primitive to `run` if it draws anything, and is of the kind that `skinned` asks for. */
static void read_primitive(vitr_gltf *gltf, const vitr_json *object, const pose *posed,
			   bool skinned, vitr_gltf_run *run)
{
	primitive_reader reader = { gltf, object, .weights = posed->weights, .skinned = skinned };
	reader.attributes = vitr_json_object(vitr_json_need(object, "attributes"));
	vitr_json reference = vitr_json_get(&reader.attributes, "POSITION");
	bool has_joints = vitr_json_get(&reader.attributes, "JOINTS_0").value;
	if (!vitr_gltf_spend(gltf, *object, VITR_COST_WORK_BYTES, PRIMITIVE_WORK_BYTES) ||
	    !reference.value || skinned != (posed->has_skin && has_joints))
		return;

	size_t before = gltf->faults->count;
	const vitr_gltf_accessor *positions =
		vitr_gltf_follow_accessor(gltf, reference, VITR_VEC3, VITR_NONE);
	reader.selection.available = positions ? positions->array.count : VITR_NONE;
	vitr_asset_primitive primitive = { 0 };
	vitr_gltf_read_topology(gltf, object, &primitive.mesh, &reader.selection);
	if (reader.selection.count == 0 && gltf->faults->count == before)
		return;
	vitr_gltf_material material =
		vitr_gltf_follow_material(gltf, vitr_json_get(object, "material"));
	read_vertices(&reader, &material, posed->skin, &primitive.mesh);
	if (gltf->faults->count != before)
		return;

	primitive.material = material.index;
	primitive.place = vitr_storage_copy_string(gltf->kept, vitr_json_path_of(*object).text);
	vitr_gltf_add(gltf, &gltf->primitives, &primitive, sizeof(primitive), NULL, 0);
	run->count++;
	run->shapes += vitr_gltf_shape_count(&primitive.mesh);
}

static vitr_gltf_run read_run(vitr_gltf *gltf, const vitr_json *mesh, const pose *posed,
			      bool skinned)
{
	vitr_gltf_run run = { .first = gltf->primitives.count };
	vitr_json primitives = vitr_json_array(vitr_json_need(mesh, "primitives"));
	for (size_t i = 0; i < vitr_json_length(primitives) && !gltf->faults->stopped; i++) {
		vitr_json object = vitr_json_object(vitr_json_item(primitives, i));
		read_primitive(gltf, &object, posed, skinned, &run);
	}
	return run;
}

static vitr_gltf_mesh read_mesh(vitr_gltf *gltf, size_t index, pose posed)
{
	vitr_json object = vitr_gltf_object(gltf, VITR_GLTF_meshes, index);
	if (!posed.weights.value)
		posed.weights = vitr_json_array(vitr_json_get(&object, "weights"));
	vitr_gltf_mesh mesh = { .rigid = read_run(gltf, &object, &posed, false) };
	if (posed.has_skin)
		mesh.skinned = read_run(gltf, &object, &posed, true);
	return mesh;
}

vitr_gltf_mesh vitr_gltf_mesh_of(vitr_gltf *gltf, const vitr_json *node)
{
	vitr_gltf_mesh mesh = { 0 };
	size_t index = vitr_gltf_index(gltf, vitr_json_get(node, "mesh"), VITR_GLTF_meshes);
	if (index == VITR_NONE)
		return mesh;
	vitr_json skin = vitr_json_get(node, "skin");
	pose posed = { vitr_json_array(vitr_json_get(node, "weights")), skin.value != NULL,
		       vitr_gltf_follow_skin(gltf, skin) };

	/* The key is the mesh, the skin and the node's own weights. */
	size_t weight_count = vitr_json_length(posed.weights);
	size_t key_size = (2 + weight_count) * sizeof(double);
	double *key = vitr_alloc(key_size, 1, NULL);
	if (!key) {
		vitr_faults_out_of_memory(gltf->faults);
		return mesh;
	}
	key[0] = (double)index;
	key[1] = posed.skin ? json_real_value(skin.value) : -1;
	for (size_t i = 0; i < weight_count && !gltf->faults->stopped; i++)
		key[2 + i] = vitr_json_number(vitr_json_item(posed.weights, i), 0);
	if (weight_count == 0)
		posed.weights.value = NULL;

	size_t known = vitr_lookup_find(&gltf->posed_meshes.lookup, key, key_size);
	if (known != VITR_NONE) {
		mesh = ((const vitr_gltf_mesh *)gltf->posed_meshes.elements)[known];
	} else {
		mesh = read_mesh(gltf, index, posed);
		vitr_gltf_add(gltf, &gltf->posed_meshes, &mesh, sizeof(mesh), key, key_size);
	}
	free(key);
	return mesh;
}
