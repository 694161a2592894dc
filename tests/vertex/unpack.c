#include "vertex/unpack.h"

#include <vitrine/support.h>

#include "support/random.h"
#include "support/suite.h"
#include "vertex/vector.h"

/* As GL does, from the format's table. False unless `name` is what is read at its location. */
static bool fetch(float out[4], const vitr_chunk *chunk, size_t index, const vitr_attribute *wanted)
{
	int stream;
	const vitr_field *field = vitr_layout_field(chunk->layout, wanted->location, &stream);
	if (!field || strcmp(field->attribute->name, wanted->name) != 0)
		return false;
	const void *data = (const uint8_t *)chunk->streams[stream] +
			   index * chunk->layout->streams[stream]->stride + field->offset;
	for (unsigned i = 0; i < field->count; i++) {
		if (field->type == VITR_TYPE_FLOAT)
			out[i] = ((const float *)data)[i];
		else if (field->type == VITR_TYPE_INT16)
			out[i] = ((const int16_t *)data)[i];
		else if (field->type == VITR_TYPE_UINT16)
			out[i] = ((const uint16_t *)data)[i];
		else
			out[i] = (float)((const uint8_t *)data)[i] /
				 (field->normalized ? 255.0F : 1);
	}
	return true;
}

#define FETCH(out, name) fetch(out, chunk, index, &vitr_attribute_##name)

static void decode_rotation(test_vertex *v, const float xy[2], float spare)
{
	float r[3] = { xy[0] / 32767, xy[1] / 32767, (fabsf(spare) * 2 - 32768) / 32767 };
	float k = 2 / (1 + r[0] * r[0] + r[1] * r[1] + r[2] * r[2]);
	float x = r[0] * k, y = r[1] * k, z = r[2] * k, w = k - 1;
	v->normal[0] = 2 * x * z + 2 * w * y;
	v->normal[1] = 2 * y * z - 2 * w * x;
	v->normal[2] = 1 - 2 * x * x - 2 * y * y;
	v->tangent[0] = 1 - 2 * y * y - 2 * z * z;
	v->tangent[1] = 2 * x * y + 2 * w * z;
	v->tangent[2] = 2 * x * z - 2 * w * y;
	v->tangent[3] = spare < 0 ? -1 : 1;
}

static void unfold(float out[3], float x, float y)
{
	float z = 32767 - fabsf(x) - fabsf(y), fold = fmaxf(-z, 0);
	x += x < 0 ? fold : -fold;
	y += y < 0 ? fold : -fold;
	float length = sqrtf(x * x + y * y + z * z);
	out[0] = x / length, out[1] = y / length, out[2] = z / length;
}

static void decode_place(test_vertex *v, const vitr_chunk *chunk, size_t index)
{
	float p[4] = { 0 }, frame[4] = { 0 };
	if (FETCH(p, grid_position) && FETCH(frame, rotation)) {
		decode_rotation(v, frame, p[3]);
		for (int axis = 0; axis < 3; axis++)
			p[axis] = p[axis] * chunk->grid[3] + chunk->grid[axis];
	} else if (FETCH(p, position) && FETCH(frame, octahedral)) {
		unfold(v->normal, frame[0], frame[1]);
		unfold(v->tangent, frame[2], fabsf(frame[3]) * 2 - 32768);
		v->tangent[3] = frame[3] < 0 ? -1 : 1;
	}
	for (int axis = 0; axis < 3; axis++)
		v->position[axis] = p[axis] + chunk->anchor[axis];
}

test_vertex unpack_vertex(const vitr_chunk *chunk, size_t index)
{
	test_vertex v = { .color = { 1, 1, 1, 1 } };
	float raw[4] = { 0 };
	decode_place(&v, chunk, index);
	for (int set = 0; set < 2; set++) {
		const float *grid = chunk->uv_grid[set];
		if (set == 0 ? FETCH(raw, grid_uv) : FETCH(raw, grid_uv2))
			for (int axis = 0; axis < 2; axis++)
				v.uv[set][axis] = raw[axis] * grid[axis] + grid[2 + axis];
		else if (set == 0 ? FETCH(raw, uv) : FETCH(raw, uv2))
			memcpy(v.uv[set], raw, sizeof(v.uv[set]));
	}
	if (FETCH(v.color, root_color))
		for (int i = 0; i < 3; i++)
			v.color[i] *= v.color[i];
	if (FETCH(raw, joints) && FETCH(v.weights, weights))
		for (int i = 0; i < 4; i++)
			v.joints[i] = (uint16_t)raw[i];
	return v;
}

test_vertex unpack_corner(const vitr_pack *pack, const vitr_range *range, size_t corner)
{
	const vitr_chunk *chunk = &pack->chunks[range->chunk];
	return unpack_vertex(chunk, chunk->indices[range->first_index + corner]);
}

bool is_wide(const vitr_pack *pack)
{
	size_t wide = 0;
	for (size_t i = 0; i < pack->chunk_count; i++)
		wide += pack->chunks[i].layout >= &vitr_layouts[VITR_LAYOUT_WIDE];
	ck_assert_msg(wide == 0 || wide == pack->chunk_count, "a pack mixes position formats");
	return wide > 0;
}

double degrees_between(const float a[3], const float b[3])
{
	double u[3], v[3], across[3];
	vitr_from_floats(u, a);
	vitr_from_floats(v, b);
	vitr_cross(across, u, v);
	double sine = vitr_normalize(across), cosine = vitr_dot(u, v);
	return sine == 0 && cosine == 0 ? 180 : atan2(sine, cosine) * 180 / M_PI;
}

void random_frame(test_vertex *vertex, uint64_t *seed)
{
	double normal[3], tangent[3];
	do {
		for (int axis = 0; axis < 3; axis++) {
			normal[axis] = random_between(seed, -1, 1);
			tangent[axis] = random_between(seed, -1, 1);
		}
	} while (vitr_normalize(normal) > 1 || !vitr_orthogonalize(tangent, normal));
	vitr_to_floats(vertex->normal, normal);
	vitr_to_floats(vertex->tangent, tangent);
	vertex->tangent[3] = random_bits(seed) & 1 ? 1 : -1;
}

vitr_mesh_desc describe(const test_vertex *vertices, size_t count, unsigned contents)
{
#define ARRAY(content, member) \
	{ \
		contents &(content) ? vertices->member : NULL, 0, count, sizeof(test_vertex) \
	}
	return (vitr_mesh_desc){
		.positions = { vertices->position, VITR_TYPE_DOUBLE, count, sizeof(test_vertex) },
		.normals = ARRAY(VITR_HAS_NORMAL, normal),
		.tangents = ARRAY(VITR_HAS_TANGENT, tangent),
		.uvs = ARRAY(VITR_HAS_UV, uv[0]),
		.uvs2 = ARRAY(VITR_HAS_UV2, uv[1]),
		.colors = ARRAY(VITR_HAS_COLOR, color),
		.joints = ARRAY(VITR_HAS_SKIN, joints),
		.weights = ARRAY(VITR_HAS_SKIN, weights),
	};
#undef ARRAY
}

static vitr_geometry *create(vitr_mesh_desc desc, vitr_geometry_needs needs)
{
	vitr_error error;
	vitr_geometry *geometry = vitr_geometry_create(&desc, needs, &error);
	ck_assert_msg(geometry, "%s", error.message);
	return geometry;
}

vitr_geometry *geometry_of(vitr_mesh_desc desc)
{
	return create(desc, (vitr_geometry_needs){ 0 });
}

vitr_piece piece_at(const vitr_geometry *geometry, double x, double y, double z)
{
	return (vitr_piece){ .geometry = geometry,
			     .transform = vitr_matrix_translation((double[]){ x, y, z }),
			     .uv_texels = { 1024, 1024 } };
}

vitr_pack pack_of(const vitr_piece *pieces, size_t count, vitr_neighbours neighbours)
{
	vitr_pack pack;
	vitr_error error;
	ck_assert_msg(vitr_pack_create(&pack, pieces, count, neighbours, &error), "%s",
		      error.message);
	return pack;
}

vitr_pack pack_mesh(vitr_mesh_desc desc, vitr_geometry_needs needs, vitr_neighbours neighbours)
{
	vitr_geometry *geometry = create(desc, needs);
	vitr_piece piece = piece_at(geometry, 0, 0, 0);
	vitr_pack pack = pack_of(&piece, 1, neighbours);
	vitr_geometry_destroy(geometry);
	return pack;
}

static const uint8_t quad[6][2] = { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 0 }, { 1, 1 }, { 0, 1 } };

void make_box(test_vertex corners[36], double x, double y, double z)
{
	const double size[3] = { x, y, z };
	for (int i = 0; i < 36; i++) {
		int axis = i / 12, far = i / 6 % 2, a = (axis + 1) % 3, b = (axis + 2) % 3;
		corners[i] = (test_vertex){ 0 };
		corners[i].position[axis] = far * size[axis];
		corners[i].position[a] = quad[i % 6][!far] * size[a];
		corners[i].position[b] = quad[i % 6][far] * size[b];
	}
}

vitr_geometry *box_geometry(double x, double y, double z)
{
	test_vertex corners[36];
	make_box(corners, x, y, z);
	return geometry_of(describe(corners, 36, 0));
}

test_vertex *make_sheet(size_t side)
{
	test_vertex *corners = vitr_alloc(side * side * 6, sizeof(*corners), NULL);
	ck_assert_ptr_nonnull(corners);
	for (size_t i = 0; i < side * side * 6; i++) {
		size_t column = i / 6 % side + quad[i % 6][0], row = i / 6 / side + quad[i % 6][1];
		double x = (double)column / (double)side, y = (double)row / (double)side;
		corners[i] = (test_vertex){ .position = { x, y, 0 },
					    .normal = { 0, 0, 1 },
					    .uv = { { (float)x, (float)(1 - y) } },
					    .color = { 1, 1, 1, 1 } };
	}
	return corners;
}
