/* Linked with GL's setters wrapped. Each first asks the driver what it holds. */
#include <GLES3/gl3.h>

#include "scene/props.h"

static bool watching;
static int calls;

static GLuint current(GLenum name)
{
	GLint value = 0;
	glGetIntegerv(name, &value);
	return (GLuint)value;
}

static GLuint of_attribute(GLuint location, GLenum name)
{
	GLint value = 0;
	glGetVertexAttribiv(location, name, &value);
	return (GLuint)value;
}

static bool same_floats(const float *a, const float *b, int count)
{
	for (int i = 0; i < count; i++)
		if (a[i] != b[i])
			return false;
	return true;
}

static bool holds_floats(GLenum name, const float values[4])
{
	float held[4];
	glGetFloatv(name, held);
	return same_floats(held, values, 4);
}

/* Mesa gives an array's elements locations in a row. */
static bool uniform_holds(GLint location, GLsizei elements, int width, const float *values)
{
	for (GLsizei i = 0; i < elements; i++, values += width) {
		float held[16];
		glGetUniformfv(current(GL_CURRENT_PROGRAM), location + i, held);
		if (!same_floats(held, values, width))
			return false;
	}
	return true;
}

static bool points_at(GLuint at, GLint size, GLenum type, GLboolean normalized, GLsizei stride,
		      const void *offset)
{
	void *held;
	glGetVertexAttribPointerv(at, GL_VERTEX_ATTRIB_ARRAY_POINTER, &held);
	return held == offset && of_attribute(at, GL_VERTEX_ATTRIB_ARRAY_SIZE) == (GLuint)size &&
	       of_attribute(at, GL_VERTEX_ATTRIB_ARRAY_TYPE) == type &&
	       of_attribute(at, GL_VERTEX_ATTRIB_ARRAY_NORMALIZED) == normalized &&
	       of_attribute(at, GL_VERTEX_ATTRIB_ARRAY_STRIDE) == (GLuint)stride &&
	       of_attribute(at, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING) ==
		       current(GL_ARRAY_BUFFER_BINDING);
}

#define WATCH(function, parameters, arguments, redundant) \
	void real_##function parameters __asm__("__real_" #function); \
	void wrapped_##function parameters __asm__("__wrap_" #function); \
	void wrapped_##function parameters \
	{ \
		calls++; \
		if (watching && (redundant)) \
			ck_abort_msg(#function "() set what was already so"); \
		real_##function arguments; \
	}

#define WATCH_ENUM(function, state) \
	WATCH(function, (GLenum value), (value), current(state) == value)
#define WATCH_VECTOR(width) \
	WATCH(glUniform##width##fv, (GLint at, GLsizei count, const float *values), \
	      (at, count, values), uniform_holds(at, count, width, values))
#define WATCH_MATRIX(side) \
	WATCH(glUniformMatrix##side##fv, \
	      (GLint at, GLsizei count, GLboolean transpose, const float *values), \
	      (at, count, transpose, values), uniform_holds(at, count, (side) * (side), values))

WATCH(glEnable, (GLenum what), (what), glIsEnabled(what))
WATCH(glDisable, (GLenum what), (what), !glIsEnabled(what))
WATCH(glDepthMask, (GLboolean on), (on), current(GL_DEPTH_WRITEMASK) == on)
WATCH_ENUM(glDepthFunc, GL_DEPTH_FUNC)
WATCH_ENUM(glCullFace, GL_CULL_FACE_MODE)
WATCH_ENUM(glFrontFace, GL_FRONT_FACE)
WATCH_ENUM(glUseProgram, GL_CURRENT_PROGRAM)
WATCH_ENUM(glActiveTexture, GL_ACTIVE_TEXTURE)
WATCH(glBindTexture, (GLenum target, GLuint name), (target, name),
      current(GL_TEXTURE_BINDING_2D) == name)
WATCH(glBindBuffer, (GLenum target, GLuint name), (target, name),
      current(target == GL_ARRAY_BUFFER ? GL_ARRAY_BUFFER_BINDING
					: GL_ELEMENT_ARRAY_BUFFER_BINDING) == name)
WATCH(glViewport, (GLint x, GLint y, GLsizei w, GLsizei h), (x, y, w, h),
      holds_floats(GL_VIEWPORT, (float[]){ (float)x, (float)y, (float)w, (float)h }))
WATCH(glClearColor, (float r, float g, float b, float a), (r, g, b, a),
      holds_floats(GL_COLOR_CLEAR_VALUE, (float[]){ r, g, b, a }))
WATCH(glEnableVertexAttribArray, (GLuint at), (at),
      of_attribute(at, GL_VERTEX_ATTRIB_ARRAY_ENABLED))
WATCH(glDisableVertexAttribArray, (GLuint at), (at),
      !of_attribute(at, GL_VERTEX_ATTRIB_ARRAY_ENABLED))
WATCH(glVertexAttribPointer,
      (GLuint at, GLint size, GLenum type, GLboolean normalized, GLsizei stride,
       const void *offset),
      (at, size, type, normalized, stride, offset),
      points_at(at, size, type, normalized, stride, offset))
WATCH_VECTOR(1)
WATCH_VECTOR(2)
WATCH_VECTOR(3)
WATCH_VECTOR(4)
WATCH_MATRIX(2)
WATCH_MATRIX(3)
WATCH_MATRIX(4)

START_TEST(nothing_is_set_to_the_value_that_it_has)
{
	/* The first viewport is the only state whose start is unknown. */
	draw_frame();
	watching = true;
	vitr_mesh *points = add_one_of_everything();
	for (int frame = 0; frame < 12; frame++) {
		int step = frame / 2;
		vitr_turntable table = { .turn_degrees = 50 * step, .zoom = 1 + step };
		assert_ok(vitr_scene_set_turntable(scene, &table, &last_error));
		assert_ok(vitr_mesh_update(points, 0, 1, &(point){ { (float)step / 9 } },
					   &last_error));
		vitr_node *node = add_node(mesh_of(cube()), NULL, VITR_IDENTITY);
		draw_frame();
		vitr_node_destroy(node);
	}
	clear_scene();
	watching = false;
	ck_assert_int_gt(calls, 500);
}
END_TEST

START_TEST(a_repeated_frame_of_one_draw_sets_nothing)
{
	add_node(mesh_of(ball()), NULL, VITR_IDENTITY);
	draw_frame();
	ck_assert_int_gt(calls, 0);
	calls = 0;
	ck_assert_uint_eq(draw_frame().draws, 1);
	ck_assert_int_eq(calls, 0);
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = picture_suite("state");
	add_picture_test(nothing_is_set_to_the_value_that_it_has);
	add_picture_test(a_repeated_frame_of_one_draw_sets_nothing);
	return suite;
}
