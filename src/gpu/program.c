#include "gpu/program.h"

#include <GLES3/gl3.h>
#include <ctype.h>
#include <string.h>
#include <vitrine/stream.h>
#include <vitrine/support.h>

#include "gpu/leftovers.h"
#include "gpu/state.h"

enum { NAME_BYTES = 256, LOG_BYTES = 400 };

static const char word_letters[] =
	"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

static bool fail_for_attribute(const vitr_program_desc *desc, const char *name, size_t length,
			       vitr_error *error)
{
	return vitr_fail(error, VITR_ERROR_INPUT,
			 "the vertex shader reads attribute \"%.*s\", which format \"%s\" lacks",
			 (int)length, name, desc->layout.streams[0]->name);
}

static bool has_decoder(const vitr_program_desc *desc, const char *call)
{
	for (unsigned location = 0; location < VITR_ALL_LOCATIONS; location++) {
		const vitr_field *field = vitr_program_field(desc, location);
		if (field && strstr(field->attribute->decoder, call))
			return true;
	}
	return false;
}

/*
 * A missing attribute reaches the compiler as a call to a decoder that is not there. Drivers word
 * that in their own ways, but all quote the function.
 */
static bool blame_attribute(const vitr_program_desc *desc, const char *log, vitr_error *error)
{
	const char *word = strstr(log, "vitr_");
	if (!word || word > log + strcspn(log, "\n"))
		return false;
	size_t length = strspn(word, word_letters), prefix = strlen("vitr_");
	char call[NAME_BYTES];
	snprintf(call, sizeof(call), "%.*s()", (int)length, word);
	if (!strstr(desc->sources[VITR_STAGE_VERTEX], call) || has_decoder(desc, call))
		return false;
	return !fail_for_attribute(desc, word + prefix, length - prefix, error);
}

static bool fail_with_log(const char *what, const char *log, vitr_error *error)
{
	size_t length = strlen(log);
	while (length > 0 && isspace((unsigned char)log[length - 1]))
		length--;
	return vitr_fail(error, VITR_ERROR_INPUT, "%s: %.*s", what, (int)length, log);
}

/* The driver's words for a wrong type may name nothing, so this lists what the format offers. */
static bool fail_with_format(const vitr_program_desc *desc, const char *log, vitr_error *error)
{
	char what[NAME_BYTES];
	size_t used = (size_t)snprintf(what, sizeof(what), "vertex shader, for format \"%s\"",
				       desc->layout.streams[0]->name);
	for (unsigned location = 0; location < VITR_MAX_LOCATIONS; location++) {
		const vitr_field *field = vitr_program_field(desc, location);
		if (field && used < sizeof(what))
			used += (size_t)snprintf(what + used, sizeof(what) - used, ", %s %s",
						 field->attribute->glsl_type,
						 field->attribute->name);
	}
	return fail_with_log(what, log, error);
}

static char *print_shader(const vitr_program_desc *desc, vitr_stage stage, vitr_error *error)
{
	vitr_bytes text;
	FILE *out = vitr_stream_open(&text);
	if (out) {
		vitr_shader_print(out, desc, stage);
		if (fclose(out) == 0)
			return (char *)text.data;
	}
	vitr_error_set(error, VITR_ERROR_MEMORY, "out of memory");
	return NULL;
}

static bool attach(GLuint program, const vitr_program_desc *desc, vitr_stage stage,
		   vitr_error *error)
{
	char *text = print_shader(desc, stage, error);
	if (!text)
		return false;
	bool vertex = stage == VITR_STAGE_VERTEX;
	GLuint shader = glCreateShader(vertex ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
	glShaderSource(shader, 1, &(const char *){ text }, NULL);
	free(text);
	glCompileShader(shader);

	GLint compiled = 0;
	char log[LOG_BYTES] = "";
	glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
	glGetShaderInfoLog(shader, sizeof(log), NULL, log);
	glAttachShader(program, shader);
	glDeleteShader(shader);
	if (compiled)
		return true;
	if (!vertex)
		return fail_with_log("fragment shader", log, error);
	return !blame_attribute(desc, log, error) && fail_with_format(desc, log, error);
}

static bool link_stages(GLuint program, const vitr_program_desc *desc, vitr_error *error)
{
	if (!attach(program, desc, VITR_STAGE_VERTEX, error) ||
	    !attach(program, desc, VITR_STAGE_FRAGMENT, error))
		return false;
	for (unsigned location = 0; location < VITR_ALL_LOCATIONS; location++) {
		const vitr_field *field = vitr_program_field(desc, location);
		char name[NAME_BYTES];
		if (!field)
			continue;
		snprintf(name, sizeof(name), "a_%s", field->attribute->name);
		glBindAttribLocation(program, location, name);
	}
	glLinkProgram(program);

	GLint linked = 0;
	char log[LOG_BYTES] = "";
	glGetProgramiv(program, GL_LINK_STATUS, &linked);
	glGetProgramInfoLog(program, sizeof(log), NULL, log);
	return linked || fail_with_log("linking", log, error);
}

static bool is_input(const vitr_field *field, const char *name, GLenum type)
{
	static const char *const vectors[] = { "vec2", "vec3", "vec4" };
	if (!field || strncmp(name, "a_", 2) != 0 || strcmp(name + 2, field->attribute->name) != 0)
		return false;
	if (type >= GL_FLOAT_VEC2 && type <= GL_FLOAT_VEC4)
		return strcmp(field->attribute->glsl_type, vectors[type - GL_FLOAT_VEC2]) == 0;
	return type == GL_FLOAT && strcmp(field->attribute->glsl_type, "float") == 0;
}

/* Catches inputs that a shader declared by hand, which nothing would feed. */
static bool match_attributes(vitr_program *program, const vitr_program_desc *desc,
			     vitr_error *error)
{
	GLint count = 0;
	glGetProgramiv(program->name, GL_ACTIVE_ATTRIBUTES, &count);
	for (GLuint i = 0; i < (GLuint)count; i++) {
		char name[NAME_BYTES] = "";
		GLint size;
		GLenum type;
		glGetActiveAttrib(program->name, i, sizeof(name), NULL, &size, &type, name);
		unsigned location = 0;
		while (location < VITR_ALL_LOCATIONS &&
		       !is_input(vitr_program_field(desc, location), name, type))
			location++;
		if (location == VITR_ALL_LOCATIONS)
			return fail_for_attribute(desc, name, strlen(name), error);
		program->locations |= 1U << location;
	}
	return true;
}

static bool list_uniforms(vitr_gpu *gpu, vitr_program *program, vitr_error *error)
{
	GLint count = 0;
	glGetProgramiv(program->name, GL_ACTIVE_UNIFORMS, &count);
	program->uniforms = vitr_alloc((size_t)count, sizeof(vitr_uniform), error);
	if (!program->uniforms)
		return false;
	vitr_program_use(gpu, program);
	unsigned next_unit = 0;
	while (program->uniform_count < (size_t)count) {
		unsigned index = (unsigned)program->uniform_count++;
		if (!vitr_uniform_init(&program->uniforms[index], program->name, index, &next_unit,
				       error))
			return false;
	}
	program->has_samplers = next_unit > 0;
	vitr_leftovers_expect(gpu, program);
	return true;
}

bool vitr_program_link(vitr_gpu *gpu, vitr_program *program, const vitr_program_desc *desc,
		       vitr_error *error)
{
	vitr_gpu_enter(gpu);
	*program = (vitr_program){ .name = glCreateProgram(), .generation = gpu->generation };
	if (link_stages(program->name, desc, error) && match_attributes(program, desc, error) &&
	    list_uniforms(gpu, program, error) && vitr_gpu_check(gpu, "linking", error))
		return true;
	vitr_program_release(gpu, program);
	return vitr_fail_in(error, "shader \"%s\"", desc->name);
}

bool vitr_program_ensure(vitr_gpu *gpu, vitr_program *program, const vitr_program_desc *desc,
			 vitr_error *error)
{
	if (program->generation == gpu->generation)
		return true;
	vitr_program_release(gpu, program);
	return vitr_program_link(gpu, program, desc, error);
}

static void attach_text(GLuint program, GLenum stage, const char *text)
{
	GLuint shader = glCreateShader(stage);
	glShaderSource(shader, 1, &text, NULL);
	glCompileShader(shader);
	glAttachShader(program, shader);
	glDeleteShader(shader);
}

unsigned vitr_program_link_bare(const char *fragment_source)
{
	GLuint program = glCreateProgram();
	attach_text(program, GL_VERTEX_SHADER, "void main() { gl_Position = vec4(1.0); }");
	attach_text(program, GL_FRAGMENT_SHADER, fragment_source);
	glLinkProgram(program);
	return program;
}

void vitr_program_release(vitr_gpu *gpu, vitr_program *program)
{
	if (program->name && program->generation == gpu->generation) {
		vitr_gpu_enter(gpu);
		vitr_state_delete_program(gpu, program->name);
	}
	for (size_t i = 0; i < program->uniform_count; i++)
		vitr_uniform_release(&program->uniforms[i]);
	free(program->uniforms);
	memset(program, 0, sizeof(*program));
}

void vitr_program_use(vitr_gpu *gpu, const vitr_program *program)
{
	vitr_state_program(gpu, program->name);
}

bool vitr_program_debut(vitr_program *program, uint64_t state)
{
	for (unsigned i = 0; i < program->state_count; i++)
		if (program->states[i] == state)
			return false;
	if (program->state_count == VITR_PROGRAM_STATES)
		return false;
	program->states[program->state_count++] = state;
	return true;
}

vitr_uniform *vitr_program_find(const vitr_program *program, const char *name)
{
	for (size_t i = 0; i < program->uniform_count; i++)
		if (strcmp(program->uniforms[i].name, name) == 0)
			return &program->uniforms[i];
	return NULL;
}
