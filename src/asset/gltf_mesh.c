#include "asset/gltf_mesh.h"

#include <stdio.h>
#include <vitrine/support.h>

#include "asset/gltf_pose.h"
#include "asset/gltf_variants.h"

/* Even an empty primitive costs about this much, here and in the renderer. */
enum { PRIMITIVE_WORK_BYTES = 512 };

typedef struct primitive_reader {
	vitr_gltf *gltf;
	const vitr_json *primitive;
	vitr_json attributes;
	size_t joint_count;
	vitr_gltf_selection selection;
	vitr_gltf_table offsets;
} primitive_reader;

static const struct {
	size_t width;
	unsigned shapes;
} roles[] = {
	[VITR_MORPHED_POSITION] = { 3, VITR_VEC3 },
	[VITR_MORPHED_NORMAL] = { 3, VITR_VEC3 },
	[VITR_MORPHED_TANGENT] = { 4, VITR_VEC3 | VITR_VEC4 },
	[VITR_MORPHED_UV] = { 2, VITR_VEC2 },
	[VITR_MORPHED_UV2] = { 2, VITR_VEC2 },
	[VITR_MORPHED_COLOR] = { 4, VITR_VEC3 | VITR_VEC4 },
};

/* Whether a vitr_mesh_desc takes the accessor's bytes as they are. */
static bool fits_in_place(const vitr_gltf_accessor *accessor, vitr_morphed use)
{
	vitr_type type = accessor->array.type;
	bool fraction = type == VITR_TYPE_UINT8 || type == VITR_TYPE_UINT16;
	return (type == VITR_TYPE_FLOAT || (use == VITR_MORPHED_COLOR && fraction)) &&
	       accessor->components == roles[use].width && vitr_gltf_is_aligned(accessor);
}

static void gather(const vitr_gltf_accessor *accessor, vitr_morphed use,
		   const vitr_gltf_selection *selection, float *values)
{
	vitr_gltf_accessor source = *accessor;
	source.normalized |= use == VITR_MORPHED_COLOR; /* exporters forget to say so */
	size_t width = roles[use].width;
	for (size_t i = 0; i < selection->count; i++, values += width) {
		values[width - 1] = 1; /* alpha or handedness, where the file has none */
		vitr_gltf_floats(&source, vitr_gltf_selected(selection, i), values);
	}
}

/* Sets `array` if the attribute is there and sound, and lists its morph targets. */
static void read_attribute(primitive_reader *reader, const char *name, vitr_morphed use,
			   bool morphs, vitr_array *array)
{
	vitr_gltf *gltf = reader->gltf;
	const vitr_gltf_selection *selection = &reader->selection;
	vitr_json reference = vitr_json_get(&reader->attributes, name);
	const vitr_gltf_accessor *accessor =
		vitr_gltf_follow_accessor(gltf, reference, roles[use].shapes, selection->available);
	size_t stride = roles[use].width * sizeof(float);
	if (!accessor || !vitr_gltf_spend(gltf, reference, VITR_COST_WORK_BYTES,
					  (uint64_t)selection->count * stride))
		return;

	if (morphs)
		vitr_gltf_read_targets(gltf, reader->primitive, name, use, selection,
				       &reader->offsets);
	if (!selection->picked && fits_in_place(accessor, use)) {
		*array = accessor->array;
		array->count = selection->count;
		return;
	}
	float *values = vitr_storage_alloc(gltf->kept, selection->count, stride);
	if (!values)
		return;
	gather(accessor, use, selection, values);
	*array = (vitr_array){ values, VITR_TYPE_FLOAT, selection->count, stride };
}

/* Only the first two sets morph. */
static void read_uvs(primitive_reader *reader, const vitr_gltf_material *material,
		     vitr_mesh_desc *mesh)
{
	vitr_array *const arrays[] = { &mesh->uvs, &mesh->uvs2, &mesh->uvs3, &mesh->uvs4 };
	for (size_t set = 0; set < VITR_COUNT(material->texcoords); set++) {
		if (material->texcoords[set] == VITR_NONE)
			continue;
		char name[32];
		snprintf(name, sizeof(name), "TEXCOORD_%zu", material->texcoords[set]);
		if (!vitr_json_get(&reader->attributes, name).value)
			vitr_json_warn(*reader->primitive, "has no %s, which its material reads",
				       name);
		read_attribute(reader, name, set == 0 ? VITR_MORPHED_UV : VITR_MORPHED_UV2, set < 2,
			       arrays[set]);
	}
}

static void read_vertices(primitive_reader *reader, const vitr_gltf_material *material,
			  vitr_asset_primitive *primitive)
{
	vitr_mesh_desc *mesh = &primitive->mesh;
	reader->offsets = (vitr_gltf_table){ 0 };
	read_attribute(reader, "POSITION", VITR_MORPHED_POSITION, true, &mesh->positions);
	read_attribute(reader, "NORMAL", VITR_MORPHED_NORMAL, true, &mesh->normals);
	/* glTF says to ignore tangents that come without normals. */
	if (material->needs_tangents && vitr_json_get(&reader->attributes, "NORMAL").value)
		read_attribute(reader, "TANGENT", VITR_MORPHED_TANGENT, true, &mesh->tangents);
	read_uvs(reader, material, mesh);
	read_attribute(reader, "COLOR_0", VITR_MORPHED_COLOR, true, &mesh->colors);
	if (reader->joint_count > 0 && vitr_json_get(&reader->attributes, "JOINTS_0").value)
		vitr_gltf_read_joints(reader->gltf, &reader->attributes, reader->joint_count,
				      &reader->selection, mesh);
	if (reader->offsets.elements &&
	    vitr_storage_adopt(reader->gltf->kept, reader->offsets.elements)) {
		primitive->offsets = reader->offsets.elements;
		primitive->offset_count = reader->offsets.count;
	}
}

/* Adds the primitive to `mesh` if it draws anything. */
static void read_primitive(vitr_gltf *gltf, const vitr_json *object, size_t joint_count,
			   vitr_gltf_mesh *mesh)
{
	primitive_reader reader = { gltf, object, .joint_count = joint_count };
	reader.attributes = vitr_json_object(vitr_json_need(object, "attributes"));
	vitr_json reference = vitr_json_get(&reader.attributes, "POSITION");
	if (!vitr_gltf_spend(gltf, *object, VITR_COST_WORK_BYTES, PRIMITIVE_WORK_BYTES) ||
	    !reference.value)
		return;

	size_t before = gltf->faults->count;
	const vitr_gltf_accessor *positions =
		vitr_gltf_follow_accessor(gltf, reference, VITR_VEC3, VITR_NONE);
	reader.selection.available = positions ? positions->array.count : VITR_NONE;
	vitr_asset_primitive bare = { 0 };
	vitr_gltf_read_topology(gltf, object, &bare.mesh, &reader.selection);
	if (reader.selection.count == 0 && gltf->faults->count == before)
		return;
	bare.place = vitr_storage_copy_string(gltf->kept, vitr_json_path_of(*object).text);
	vitr_gltf_wardrobe wardrobe = vitr_gltf_read_wardrobe(gltf, object);
	vitr_gltf_material material;
	while (vitr_gltf_next_outfit(gltf, &wardrobe, &material, &bare.choices)) {
		vitr_asset_primitive primitive = bare;
		read_vertices(&reader, &material, &primitive);
		if (gltf->faults->count != before)
			return;
		primitive.material = material.index;
		vitr_gltf_add(gltf, &gltf->primitives, &primitive, sizeof(primitive), NULL, 0);
		mesh->count++;
		mesh->morphed_vertices += primitive.offset_count > 0 ? reader.selection.count : 0;
		mesh->shapes += vitr_gltf_shape_count(&primitive.mesh);
	}
	size_t targets = vitr_json_length(vitr_json_get(object, "targets"));
	mesh->target_count = VITR_MAX(mesh->target_count, targets);
}

vitr_gltf_mesh vitr_gltf_read_mesh(vitr_gltf *gltf, size_t index, size_t joint_count)
{
	const size_t key[] = { index, joint_count };
	size_t known = vitr_lookup_find(&gltf->posed_meshes.lookup, key, sizeof(key));
	if (known != VITR_NONE)
		return ((const vitr_gltf_mesh *)gltf->posed_meshes.elements)[known];

	vitr_gltf_mesh mesh = { .first = gltf->primitives.count };
	vitr_json object = vitr_gltf_object(gltf, VITR_GLTF_meshes, index);
	vitr_json primitives = vitr_json_array(vitr_json_need(&object, "primitives"));
	for (size_t i = 0; i < vitr_json_length(primitives) && !gltf->faults->stopped; i++) {
		vitr_json primitive = vitr_json_object(vitr_json_item(primitives, i));
		read_primitive(gltf, &primitive, joint_count, &mesh);
	}
	if (mesh.target_count > 0)
		mesh.target_names = vitr_gltf_read_target_names(gltf, &object, mesh.target_count);
	vitr_gltf_add(gltf, &gltf->posed_meshes, &mesh, sizeof(mesh), key, sizeof(key));
	return mesh;
}
