/* What a vertex shader reads, on a real driver, from every layout and from a program's formats. */
#include "scene/mesh.h"
#include "scene/props.h"
#include "support/random.h"

/* Shows one number from -64 to 64 in the 24 bits of a colour. u_pick chooses it. */
#define PROBE_VERTEX(body) \
	"uniform vec4 u_pick[7];\n" \
	"varying float v_number;\n" \
	"void main() {\n" \
	"	gl_Position = vitr_to_clip * vitr_position();\n" body "}\n"

static const char probe_fragment[] =
	"varying float v_number;\n"
	"void main() {\n"
	"	float n = floor(v_number * 131072.0 + 0.5) + 8388608.0;\n"
	"	vec3 digits = floor(n / vec3(65536.0, 256.0, 1.0));\n"
	"	gl_FragColor = vec4((digits - 256.0 * vec3(0.0, digits.xy)) / 255.0, 1.0);\n"
	"}\n";

static picture probe(vitr_material *material, int number, float scale)
{
	float pick[28] = { 0 };
	pick[number] = scale;
	assert_ok(vitr_material_set_uniform(material, "u_pick", pick, 28, &last_error));
	return take_picture();
}

static double number_at(picture image, int x, int y)
{
	pixel digits = pixel_at(image, x, y);
	ck_assert_uint_eq(digits.a, 255);
	return (digits.r << 16 | digits.g << 8 | digits.b) / 131072.0 - 64;
}

enum { CELLS = 64, CORNERS = 3 * CELLS };
enum { NORMAL = 0, TANGENT = 4, UV = 8, UV2 = 10, COLOR = 12, WEIGHTS = 16, NUMBERS = 20 };

/* One triangle in each of 8 by 8 cells, with the same numbers at its three corners. */
static struct corner {
	float position[3], numbers[NUMBERS];
	uint8_t joints[4];
} corners[CORNERS];

static void fill_numbers(struct corner *corner, uint64_t *seed, double uv_range)
{
	double normal[3], other[3], tangent[3], sum = 0;
	for (int k = 0; k < 3; k++) {
		normal[k] = random_between(seed, -1, 1);
		other[k] = random_between(seed, -1, 1);
	}
	vitr_normalize(normal);
	vitr_cross(tangent, normal, other);
	vitr_normalize(tangent);
	float *numbers = corner->numbers;
	for (int k = 0; k < 4; k++) {
		numbers[NORMAL + k] = k < 3 ? (float)normal[k] : 0;
		numbers[TANGENT + k] = k < 3 ? (float)tangent[k] : other[0] < 0 ? -1 : 1;
		numbers[UV + k] = (float)random_between(seed, -uv_range, uv_range);
		numbers[COLOR + k] = (float)random_between(seed, 0, 1);
		sum += numbers[WEIGHTS + k] = (float)random_between(seed, 0.1, 1);
		corner->joints[k] =
			(uint8_t)(k == 0 ? 255 : 60 * k + (int)(random_bits(seed) % 60));
	}
	for (int k = 0; k < 4; k++)
		numbers[WEIGHTS + k] /= (float)sum;
}

static const struct need {
	bool off_grid, paint, skin, far_uvs, more_uvs;
} needs[VITR_LAYOUT_COUNT] = {
	[VITR_LAYOUT_SURFACE] = { .paint = true },
	[VITR_LAYOUT_SURFACE_ONE_FLOAT_UV] = { .far_uvs = true },
	[VITR_LAYOUT_SURFACE_FLOAT_UVS] = { .paint = true, .far_uvs = true },
	[VITR_LAYOUT_SURFACE_MORE_UVS] = { .paint = true, .more_uvs = true },
	[VITR_LAYOUT_SKINNED] = { .skin = true },
	[VITR_LAYOUT_SKINNED_PAINT] = { .paint = true, .skin = true },
	[VITR_LAYOUT_SKINNED_FLOAT_UVS] = { .paint = true, .skin = true, .far_uvs = true },
	[VITR_LAYOUT_WIDE] = { .off_grid = true },
	[VITR_LAYOUT_WIDE_PAINT] = { .off_grid = true, .paint = true },
	[VITR_LAYOUT_WIDE_PAINT_SKIN] = { .off_grid = true, .paint = true, .skin = true },
	[VITR_LAYOUT_WIDE_ONE_FLOAT_UV] = { .off_grid = true, .far_uvs = true },
	[VITR_LAYOUT_WIDE_FLOAT_UVS] = { true, true, true, .far_uvs = true },
	[VITR_LAYOUT_WIDE_MORE_UVS] = { .off_grid = true, .skin = true, .more_uvs = true },
};

static vitr_array column(const void *first, vitr_type type, bool wanted)
{
	return (vitr_array){ wanted ? first : NULL, type, CORNERS, sizeof(struct corner) };
}

static vitr_mesh *mesh_that_needs(const struct need *need)
{
	uint64_t seed = 11;
	for (int i = 0; i < CORNERS; i++) {
		int x = i / 3 % 8 + (i % 3 == 2), y = i / 24 + (i % 3 == 1);
		if (i % 3 == 0)
			fill_numbers(&corners[i], &seed, need->far_uvs ? 50 : 1);
		else
			corners[i] = corners[i - 1];
		corners[i].position[0] = ((float)x / 4 - 1) * (need->off_grid ? 0.9987F : 1);
		corners[i].position[1] = 1 - (float)y / 4;
	}
	const float *numbers = corners->numbers;
	return mesh_of((vitr_mesh_desc){
		.positions = column(corners->position, VITR_TYPE_FLOAT, true),
		.normals = column(numbers + NORMAL, VITR_TYPE_FLOAT, true),
		.tangents = column(numbers + TANGENT, VITR_TYPE_FLOAT, true),
		.uvs = column(numbers + UV, VITR_TYPE_FLOAT, true),
		.uvs2 = column(numbers + UV2, VITR_TYPE_FLOAT, need->paint),
		.uvs3 = column(numbers + UV2, VITR_TYPE_FLOAT, need->more_uvs),
		.colors = column(numbers + COLOR, VITR_TYPE_FLOAT, need->paint),
		.joints = column(corners->joints, VITR_TYPE_UINT8, need->skin),
		.weights = column(numbers + WEIGHTS, VITR_TYPE_FLOAT, need->skin),
	});
}

/* Joints may be stored in any order, so each weight is found by its joint's range. */
static const char layout_vertex[] = PROBE_VERTEX(
	"	v_number = dot(u_pick[0].xyz, vitr_normal()) + dot(u_pick[1], vitr_tangent()) +\n"
	"		dot(u_pick[2], vec4(vitr_uv(), vitr_uv2())) + dot(u_pick[3], vitr_color());\n"
	"#ifdef VITR_SKIN\n"
	"	vec4 slots = mod(floor((vitr_joints() + 0.5) / 60.0), 4.0);\n"
	"	for (int k = 0; k < 4; k++)\n"
	"		v_number += dot(vec4(equal(slots, vec4(k))),\n"
	"				u_pick[4][k] * vitr_weights() + u_pick[5][k] * vitr_joints());\n"
	"#endif\n");

static double expected_number(const struct need *need, const struct corner *corner, int number)
{
	if (number >= NUMBERS)
		return corner->joints[number - NUMBERS] / 8.0;
	if (!need->paint && number >= UV2 && number < WEIGHTS)
		return number >= COLOR;
	return corner->numbers[number];
}

START_TEST(the_decoders_give_back_what_went_in)
{
	const struct need *need = &needs[_i];
	vitr_mesh *mesh = mesh_that_needs(need);
	ck_assert_ptr_eq(mesh->batches->decoding->layout, &vitr_layouts[_i]);
	vitr_material *material = material_of(shaded_by(layout_vertex, probe_fragment));
	add_node(mesh, material, VITR_IDENTITY);
	look_straight();
	for (int number = 0; number < (need->skin ? NUMBERS + 4 : WEIGHTS); number++) {
		/* The bounds in docs/vertices.md. */
		double tolerance = number < UV	      ? 0.01 * M_PI / 180
				   : number < COLOR   ? 1.0 / 8 / 2048
				   : number < NUMBERS ? 1.0 / 255
						      : 1e-5;
		picture image = probe(material, number, number < NUMBERS ? 1 : 0.125F);
		for (size_t cell = 0; cell < CELLS; cell++) {
			double got =
				number_at(image, (int)(cell % 8 * 8 + 2), (int)(cell / 8 * 8 + 2));
			double expected = expected_number(need, &corners[3 * cell], number);
			ck_assert_msg(fabs(got - expected) <= tolerance,
				      "number %d of cell %zu is %f, not %f", number, cell, got,
				      expected);
		}
	}
}
END_TEST

/* clang-format off */
VITR_DEFINE_ATTRIBUTE(bytes, 1, vec4);
VITR_DEFINE_ATTRIBUTE(shares, 2, vec4);
VITR_DEFINE_ATTRIBUTE(shorts, 3, vec4);
VITR_DEFINE_ATTRIBUTE(levels, 4, vec4);
VITR_DEFINE_ATTRIBUTE(halves, 5, vec4);
VITR_DEFINE_ATTRIBUTE(lone, 6, vec4);
VITR_DEFINE_ENCODED_ATTRIBUTE(root, 7, float, "float vitr_area() { return a_root * a_root; }\n");

#define EVERY_TYPE(X, T) \
	X(T, position, int16_t,   2, false) \
	X(T, bytes,    int8_t,    4, false) \
	X(T, shares,   uint8_t,   3, true) \
	X(T, lone,     float,     1, false) \
	X(T, shorts,   int16_t,   2, true) \
	X(T, levels,   uint16_t,  2, false) \
	X(T, halves,   vitr_half, 3, false) \
	X(T, root,     float,     1, false)
VITR_DEFINE_FORMAT(every_type, EVERY_TYPE, 36);

#define FLAT(X, T) X(T, position, float, 2, false)
VITR_DEFINE_FORMAT(flat, FLAT, 8);

#define HALF_FLAT(X, T) X(T, position, vitr_half, 2, false)
VITR_DEFINE_FORMAT(half_flat, HALF_FLAT, 4);
/* clang-format on */

START_TEST(each_component_type_reads_as_gl_defines_it)
{
	every_type vertex = { { -1, -1 },
			      { -60, 5, 0, 63 },
			      { 255, 51, 0 },
			      { -2.5F },
			      { 32767, -16384 },
			      { 40, 7 },
			      { 0x3c00, 0xc100, 0x3555 },
			      { 3 } };
	static const double expected[] = { -60,	     5, 0,    63, 1, 0.2, 0, 1, 1,
					   -0.5,     0, 1,    40, 7, 0,	  1, 1, -2.5,
					   0.333252, 1, -2.5, 0,  0, 1,	  9 };
	every_type vertices[] = { vertex, vertex, vertex };
	vertices[1].position[0] = vertices[2].position[1] = 3;
	vitr_material *material = material_of(shaded_by(
		PROBE_VERTEX("v_number = dot(u_pick[0], vitr_bytes()) +\n"
			     "dot(u_pick[1], vitr_shares()) + dot(u_pick[2], vitr_shorts()) +\n"
			     "dot(u_pick[3], vitr_levels()) + dot(u_pick[4], vitr_halves()) +\n"
			     "dot(u_pick[5], vitr_lone()) + u_pick[6].x * vitr_area();\n"),
		probe_fragment));
	add_node(dynamic_mesh_of(
			 (vitr_dynamic_mesh_desc){ &every_type_format, 3, .vertices = vertices }),
		 material, VITR_IDENTITY);
	look_straight();
	for (int i = 0; i < (int)VITR_COUNT(expected); i++)
		ck_assert_double_eq_tol(number_at(probe(material, i, 1), 60, 3), expected[i], 4e-5);
}
END_TEST

START_TEST(a_position_alone_draws_with_the_built_in_shaders)
{
	static const flat floats[] = {
		{ { 0, 0 } }, { { 0.5F, 0 } }, { { 0.5F, 1 } }, { { 0, 1 } }
	};
	static const half_flat halves[] = {
		{ { 0, 0 } }, { { 0x3800, 0 } }, { { 0x3800, 0x3c00 } }, { { 0, 0x3c00 } }
	};
	vitr_dynamic_mesh_desc desc = { _i ? &half_flat_format : &flat_format, 4,
					_i ? (const void *)halves : floats,
					.indices = square().indices };
	add_node(dynamic_mesh_of(desc), NULL, VITR_IDENTITY);
	look_straight();
	assert_only_box(take_picture(), 32, 0, 48, 32, WHITE);
	vitr_bounds bounds = vitr_scene_get_bounds(scene);
	ck_assert(bounds.max[0] == 0.5 && bounds.max[1] == 1 && bounds.max[2] == 0);
}
END_TEST

START_TEST(the_canvas_format_interpolates_with_perspective)
{
	/* The right side has w = 3. */
	static const vitr_canvas_vertex vertices[] = {
		{ { -1, -1, 1 }, { 0, 0 }, { 0, 51, 0, 255 }, { 0, 0, 102 } },
		{ { 3, -3, 3 }, { 65535, 0 }, { 0, 51, 0, 255 }, { 0, 0, 102 } },
		{ { 3, 3, 3 }, { 65535, 0 }, { 0, 51, 0, 255 }, { 0, 0, 102 } },
		{ { -1, 1, 1 }, { 0, 0 }, { 0, 51, 0, 255 }, { 0, 0, 102 } },
	};
	vitr_mesh *mesh = dynamic_mesh_of((vitr_dynamic_mesh_desc){
		&vitr_canvas_vertex_format, 4, vertices, .indices = square().indices });
	assert_refused(vitr_node_create(scene, &(vitr_node_desc){ .mesh = mesh }, &last_error),
		       "\"position\", which format \"vitr_canvas_vertex\" lacks");
	vitr_material *material = material_of(shaded_by(
		"varying vec4 v_color;\n"
		"void main() {\n"
		"	v_color = vitr_color() + vitr_shape() + vec4(vitr_uv(), 0.0, 0.0);\n"
		"	gl_Position = vec4(vitr_plane_position().xy, 0.0, vitr_plane_position().z);\n"
		"}\n",
		"varying vec4 v_color; void main() { gl_FragColor = v_color; }"));
	add_node(mesh, material, VITR_IDENTITY);
	picture image = take_picture();
	for (int x = 0; x < SIDE; x++) {
		double t = (x + 0.5) / SIDE, u = t / 3 / (1 - t + t / 3);
		assert_pixel(image, x, 40, ((pixel){ (uint8_t)lround(255 * u), 51, 102, 255 }), 1);
	}
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = picture_suite("formats");
	add_picture_loop(the_decoders_give_back_what_went_in, VITR_LAYOUT_COUNT);
	add_picture_test(each_component_type_reads_as_gl_defines_it);
	add_picture_loop(a_position_alone_draws_with_the_built_in_shaders, 2);
	add_picture_test(the_canvas_format_interpolates_with_perspective);
	return suite;
}
