/* A material's own shaders: what they are given, and how they are refused. */
#include "scene/props.h"

VITR_DEFINE_ATTRIBUTE(heat, 1, float);
#define SENSOR(X, T) X(T, position, float, 3, false) X(T, heat, float, 1, false)
VITR_DEFINE_FORMAT(sensor, SENSOR, 16);

static const char white[] = "void main() { gl_FragColor = vec4(1.0); }";

static bool try_on_sensors(const char *vertex, const char *fragment)
{
	vitr_node_desc desc = {
		.mesh = dynamic_mesh_of((vitr_dynamic_mesh_desc){ &sensor_format, .capacity = 3 }),
		.material = material_of(shaded_by(vertex, fragment)),
	};
	return vitr_node_create(scene, &desc, &last_error) != NULL;
}

START_TEST(a_shader_that_disagrees_with_its_format_is_refused_by_name)
{
	static const struct {
		const char *vertex, *attribute;
	} cases[] = {
		{ "void main() { gl_Position = vec4(vitr_normal(), 1.0); }", "normal" },
		{ "void main() { gl_Position = vec4(vitr_haet()); }", "haet" },
		{ "void main() { gl_Position = vec4(vitr_uv( ), 0.0, 1.0); }", "uv" },
		{ "attribute vec4 speed; void main() { gl_Position = speed; }", "speed" },
		{ "attribute vec4 a_color; void main() { gl_Position = a_color; }", "a_color" },
		{ "attribute vec4 a_heat; void main() { gl_Position = a_heat; }", "heat" },
		{ "void main() { vec3 heat = vitr_heat(); gl_Position = heat.xyzz; }", "heat" },
	};
	assert_refused(try_on_sensors(cases[_i].vertex, white), cases[_i].attribute);
	ck_assert_int_eq(last_error.code, VITR_ERROR_INPUT);
	assert_contains(last_error.message, "shader \"mine\"");
	assert_contains(last_error.message, "format \"sensor\"");
	ck_assert_uint_eq(draw_frame().draws, 0);
}
END_TEST

START_TEST(compiler_errors_give_the_stage_and_the_users_line)
{
	assert_refused(
		try_on_sensors(NULL, "#version 100\n\nvoid main() {\n\tgl_FragColor = oops;\n}"),
		"shader \"mine\": fragment shader: 0:4(");
	assert_contains(last_error.message, "oops");
	assert_refused(try_on_sensors(NULL, "varying vec4 v_lost;\n"
					    "void main() { gl_FragColor = v_lost; }"),
		       "v_lost");
	assert_ok(try_on_sensors(NULL, "#extension GL_OES_standard_derivatives : enable\n"
				       "#ifndef GL_OES_standard_derivatives\n"
				       "#define dFdx(v) v\n" /* as on VideoCore IV */
				       "#endif\n"
				       "varying vec3 v_world;\n"
				       "void main() { gl_FragColor = dFdx(v_world).xyzz; }"));
}
END_TEST

START_TEST(a_fragment_shader_alone_gets_the_world_the_uvs_and_the_colour)
{
	vitr_material_desc desc = shaded_by(
		NULL, "varying vec3 v_world, v_normal; varying vec2 v_uv; varying vec4 v_color;\n"
		      "void main() {\n"
		      "	gl_FragColor = vec4(v_world.z, v_uv.y, v_normal.z, 1.0) * v_color;\n"
		      "	gl_FragColor *= vitr_base_color;\n"
		      "}\n");
	desc.base_color[2] = 0.8F;
	vitr_matrix transform = product(placed(0, 0, 0.5, 1), turned(1, 60));
	vitr_node *node = add_node(mesh_of(square()), material_of(desc), transform);
	vitr_node_set_color(node, (float[]){ 1, 0.5F, 1 });
	look_straight();
	pixel expected = { (uint8_t)lround(255 * (0.5 - sqrt(3) * place_of(36))),
			   (uint8_t)lround(255 * 0.5 * 50.5 / SIDE), 102, 255 };
	assert_pixel(take_picture(), 36, 50, expected, 1);
}
END_TEST

START_TEST(the_matrices_agree_with_each_other)
{
	vitr_material *material = material_of(shaded_by(
		"void main() {\n"
		"	gl_Position = vitr_projection * vitr_view * vitr_to_world * vitr_position();\n"
		"}\n",
		"void main() { gl_FragColor = vec4(vitr_eye.x, vitr_viewport, 255.0) / 255.0; }"));
	vitr_mesh_desc desc = square();
	vitr_matrix there = placed(101, 1, 0, 1);
	if (_i)
		add_model(&(vitr_part_desc){ NULL, &desc, material, there.m }, 1);
	else
		add_node(mesh_of(desc), material, there);
	set_camera(
		(vitr_camera){ .eye = { 100, 0, 4 }, .target = { 100, 0, 0 }, .fov_degrees = 90 });
	assert_only_box(take_picture(), 32, 16, 48, 32, (pixel){ 100, SIDE, SIDE, 255 });
}
END_TEST

START_TEST(a_vertex_shader_may_bring_a_mesh_into_view)
{
	vitr_material *material = material_of(shaded_by(
		"void main() {\n"
		"	gl_Position = vitr_to_clip * (vitr_position() - vec4(50.0, 0.0, -30.0, 0.0));\n"
		"}\n",
		white));
	add_node(mesh_of(square()), material, placed(50, 0, -30, 1));
	set_camera((vitr_camera){ .eye = { 0, 0, 4 }, .fov_degrees = 90 });
	assert_only_box(take_picture(), 24, 24, 40, 40, WHITE);
}
END_TEST

static const char mixer[] =
	"uniform float u_level; uniform vec3 u_steps[2]; uniform mat2 u_swap;\n"
	"uniform sampler2D u_first, u_second;\n"
	"void main() {\n"
	"	vec3 sum = u_steps[0] + u_steps[1] * u_level + vec3(u_swap[0], 0.0);\n"
	"	vec3 maps = texture2D(u_first, vec2(0.5)).rgb - texture2D(u_second, vec2(0.5)).rgb;\n"
	"	gl_FragColor = vec4(sum / 255.0 + maps, 1.0);\n"
	"}\n";

static bool set(vitr_material *material, const char *name, const float *values, size_t count)
{
	return vitr_material_set_uniform(material, name, values, count, &last_error);
}

START_TEST(uniforms_and_textures_are_set_by_name)
{
	vitr_material *material = material_of(shaded_by(NULL, mixer));
	vitr_mesh *mesh = mesh_of(square());
	assert_ok(set(material, "u_steps", (float[]){ 1, 2, 3, 10, 20, 30 }, 6));
	add_node(mesh, material, placed(-1, 0, 0, 1));
	add_node(mesh, material_of(shaded_by(NULL, mixer)), placed(1, 0, 0, 1));
	look_straight();
	assert_pixel(take_picture(), 5, 5, ((pixel){ 1, 2, 3, 255 }), 0);

	assert_ok(set(material, "u_level", (float[]){ 2 }, 1));
	assert_ok(set(material, "u_swap", (float[]){ 4, 5, 99, 99 }, 4));
	assert_pixel(take_picture(), 5, 5, ((pixel){ 25, 47, 63, 255 }), 0);

	assert_ok(vitr_material_set_texture(material, "u_first",
					    texture_of(&(pixel){ 100, 100, 100, 255 }, 1, 1),
					    &last_error));
	assert_ok(vitr_material_set_texture(
		material, "u_second", texture_of(&(pixel){ 5, 7, 3, 255 }, 1, 1), &last_error));
	picture image = take_picture();
	assert_pixel(image, 5, 5, ((pixel){ 120, 140, 160, 255 }), 0);
	assert_pixel(image, 60, 5, ((pixel){ 0, 0, 0, 255 }), 0);
}
END_TEST

START_TEST(a_setting_that_fits_no_uniform_is_named)
{
	static const float values[16] = { 0 };
	vitr_material *material = material_of(shaded_by(NULL, mixer));
	vitr_mesh *mesh = mesh_of(square());
	vitr_texture *texture = texture_of(&WHITE, 1, 1);
	add_node(mesh, material, VITR_IDENTITY);
	assert_refused(set(material, "u_levle", values, 1), "\"u_levle\": the shaders have none");
	assert_refused(set(material, "u_level", values, 2), "takes 1 floats, not 2");
	assert_refused(set(material, "u_steps", values, 4), "takes 3 floats an element, not 4");
	assert_refused(set(material, "u_first", values, 1), "takes a texture");
	assert_refused(set(material, "u_level", (float[]){ NAN }, 1), "u_level: is not finite");
	assert_refused(set(material, "vitr_to_clip", values, 16), "is set by Vitrine");
	assert_refused(vitr_material_set_texture(material, "u_level", texture, &last_error),
		       "takes numbers");
	assert_refused(set(paint(1, 1, 1), "u_level", values, 1), "no shader of its own");

	vitr_node_desc later = { .mesh = mesh, .material = material_of(shaded_by(NULL, mixer)) };
	assert_ok(set(later.material, "u_levle", values, 1));
	assert_refused(vitr_node_create(scene, &later, &last_error),
		       "shader \"mine\": uniform \"u_levle\"");
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = picture_suite("shaders");
	add_picture_loop(a_shader_that_disagrees_with_its_format_is_refused_by_name, 7);
	add_picture_test(compiler_errors_give_the_stage_and_the_users_line);
	add_picture_test(a_fragment_shader_alone_gets_the_world_the_uvs_and_the_colour);
	add_picture_loop(the_matrices_agree_with_each_other, 2);
	add_picture_test(a_vertex_shader_may_bring_a_mesh_into_view);
	add_picture_test(uniforms_and_textures_are_set_by_name);
	add_picture_test(a_setting_that_fits_no_uniform_is_named);
	return suite;
}
