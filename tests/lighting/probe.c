#include "lighting/probe.h"

#include <GLES3/gl3.h>
#include <stdio.h>
#include <vitrine/support.h>

#include "base/file.h"
#include "display/context.h"
#include "support/suite.h"

enum { MAX_POINTS = 2048 };

static vitr_context context;

static const char vertex_source[] = "attribute vec4 point;\n"
				    "varying vec3 direction;\n"
				    "void main() {\n"
				    "	direction = point.xyz;\n"
				    "	gl_Position = vec4(point.w, 0.0, 0.0, 1.0);\n"
				    "	gl_PointSize = 1.0;\n"
				    "}\n";

static const char fragment_format[] = "precision highp float;\n"
				      "%.*s\n"
				      "uniform sampler2D map;\n"
				      "uniform float scale, roughness;\n"
				      "varying vec3 direction;\n"
				      "void main() { gl_FragColor = vec4(%s, 1.0); }\n";

static void use_float_target(void)
{
	GLuint buffer;
	GLuint target;
	glGenRenderbuffers(1, &buffer);
	glBindRenderbuffer(GL_RENDERBUFFER, buffer);
	glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA32F, MAX_POINTS, 1);
	glGenFramebuffers(1, &target);
	glBindFramebuffer(GL_FRAMEBUFFER, target);
	glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, buffer);
	ck_assert_uint_eq(glCheckFramebufferStatus(GL_FRAMEBUFFER), GL_FRAMEBUFFER_COMPLETE);
	glViewport(0, 0, MAX_POINTS, 1);
}

void probe_open(void)
{
	vitr_error error;
	ck_assert_msg(vitr_context_open(&context, -1, &error), "%s", error.message);
	use_float_target();
	glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
	glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
	glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void probe_close(void)
{
	vitr_context_close(&context);
}

static void attach(GLuint program, GLenum stage, const char *source)
{
	GLuint shader = glCreateShader(stage);
	glShaderSource(shader, 1, &source, NULL);
	glCompileShader(shader);
	glAttachShader(program, shader);
	glDeleteShader(shader);
}

static GLuint use_program(const char *call)
{
	vitr_bytes chunk;
	ck_assert(vitr_file_read(source_path("shaders/lighting.glsl"), 1 << 20, &chunk, NULL));
	char *source;
	ck_assert_int_gt(asprintf(&source, fragment_format, (int)chunk.size, chunk.data, call), 0);
	GLuint program = glCreateProgram();
	attach(program, GL_VERTEX_SHADER, vertex_source);
	attach(program, GL_FRAGMENT_SHADER, source);
	free(source);
	free(chunk.data);
	glBindAttribLocation(program, 0, "point");
	glLinkProgram(program);
	glUseProgram(program);
	return program;
}

void probe(const vitr_light_map *map, const char *call, double roughness, probe_point *points,
	   int count)
{
	static float values[MAX_POINTS][4];
	ck_assert_int_le(count, MAX_POINTS);
	for (int i = 0; i < count; i++) {
		for (int axis = 0; axis < 3; axis++)
			values[i][axis] = (float)points[i].direction[axis];
		values[i][3] = (float)(2 * i + 1) / MAX_POINTS - 1;
	}

	GLuint program = use_program(call);
	glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, map->size.width, map->size.height, 0, GL_RGBA,
		     GL_UNSIGNED_BYTE, map->pixels);
	glUniform1f(glGetUniformLocation(program, "scale"), map->scale);
	glUniform1f(glGetUniformLocation(program, "roughness"), (float)roughness);
	glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, values);
	glEnableVertexAttribArray(0);
	glClear(GL_COLOR_BUFFER_BIT);
	glDrawArrays(GL_POINTS, 0, count);
	glReadPixels(0, 0, count, 1, GL_RGBA, GL_FLOAT, values);
	glDeleteProgram(program);
	ck_assert_uint_eq(glGetError(), GL_NO_ERROR);

	for (int i = 0; i < count; i++)
		for (int c = 0; c < 3; c++)
			points[i].rgb[c] = values[i][c];
}
