#include "gpu/uniform.h"

#include <GLES3/gl3.h>
#include <string.h>

#include <GLES2/gl2ext.h>
#include <vitrine/support.h>

#include "gpu/state.h"

static size_t floats_in(GLenum type)
{
	switch (type) {
	case GL_FLOAT:
	case GL_BOOL:
		return 1;
	case GL_FLOAT_VEC2:
		return 2;
	case GL_FLOAT_VEC3:
		return 3;
	case GL_FLOAT_VEC4:
	case GL_FLOAT_MAT2:
		return 4;
	case GL_FLOAT_MAT3:
		return 9;
	case GL_FLOAT_MAT4:
		return 16;
	default:
		return 0;
	}
}

bool vitr_uniform_init(vitr_uniform *uniform, unsigned program, unsigned index, unsigned *next_unit,
		       vitr_error *error)
{
	char name[256] = "";
	GLsizei length = 0;
	GLint elements = 0;
	glGetActiveUniform(program, index, sizeof(name), &length, &elements, &uniform->type, name);
	uniform->location = glGetUniformLocation(program, name);
	uniform->array = length > 3 && strcmp(name + length - 3, "[0]") == 0;
	if (uniform->array)
		name[length - 3] = '\0';
	uniform->sampler =
		(uniform->type == GL_SAMPLER_2D || uniform->type == GL_SAMPLER_EXTERNAL_OES) &&
		elements == 1;
	uniform->width = floats_in(uniform->type);
	uniform->size = uniform->width * (size_t)elements;
	if (!uniform->sampler && !uniform->width)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "uniform \"%s\" cannot be set: use floats, bools, vectors and "
				 "matrices of floats, or a sampler2D",
				 name);
	if (uniform->sampler) {
		if (*next_unit == VITR_TEXTURE_UNITS)
			return vitr_fail(error, VITR_ERROR_INPUT, "has more than %d samplers",
					 VITR_TEXTURE_UNITS);
		uniform->unit = (*next_unit)++;
		if (uniform->unit > 0)
			glUniform1i(uniform->location, (GLint)uniform->unit);
	}
	/* Zeros, which is how GL starts them. */
	uniform->values = vitr_alloc(uniform->size, sizeof(float), error);
	uniform->name = vitr_copy_string(name, error);
	return uniform->values && uniform->name;
}

void vitr_uniform_release(vitr_uniform *uniform)
{
	free(uniform->name);
	free(uniform->values);
}

void vitr_uniform_set(vitr_uniform *uniform, const float *values, size_t count)
{
	if (!uniform)
		return;
	size_t bytes = VITR_MIN(count, uniform->size) * sizeof(float);
	if (memcmp(uniform->values, values, bytes) == 0)
		return;
	memcpy(uniform->values, values, bytes);

	GLint location = uniform->location;
	GLsizei elements = (GLsizei)(bytes / sizeof(float) / uniform->width);
	switch (uniform->type) {
	case GL_FLOAT_VEC2:
		glUniform2fv(location, elements, values);
		break;
	case GL_FLOAT_VEC3:
		glUniform3fv(location, elements, values);
		break;
	case GL_FLOAT_VEC4:
		glUniform4fv(location, elements, values);
		break;
	case GL_FLOAT_MAT2:
		glUniformMatrix2fv(location, elements, GL_FALSE, values);
		break;
	case GL_FLOAT_MAT3:
		glUniformMatrix3fv(location, elements, GL_FALSE, values);
		break;
	case GL_FLOAT_MAT4:
		glUniformMatrix4fv(location, elements, GL_FALSE, values);
		break;
	default:
		glUniform1fv(location, elements, values);
	}
}

void vitr_uniform_set_float(vitr_uniform *uniform, float value)
{
	vitr_uniform_set(uniform, &value, 1);
}

void vitr_uniform_set_vector(vitr_uniform *uniform, const double v[3])
{
	vitr_uniform_set(uniform, (float[]){ (float)v[0], (float)v[1], (float)v[2] }, 3);
}

void vitr_uniform_set_matrix(vitr_uniform *uniform, const vitr_matrix *matrix)
{
	if (!uniform)
		return;
	size_t side = uniform->width == 9 ? 3 : 4;
	float values[16];
	for (size_t column = 0; column < side; column++)
		for (size_t row = 0; row < side; row++)
			values[side * column + row] = (float)matrix->m[4 * column + row];
	vitr_uniform_set(uniform, values, side * side);
}

void vitr_uniform_set_product(vitr_uniform *uniform, const vitr_matrix *a, const vitr_matrix *b)
{
	if (!uniform)
		return;
	vitr_matrix product = vitr_matrix_multiply(a, b);
	vitr_uniform_set_matrix(uniform, &product);
}

void vitr_uniform_bind(vitr_gpu *gpu, const vitr_uniform *uniform, const vitr_texture *texture,
		       vitr_texture_use use)
{
	vitr_uniform_bind_sheet(gpu, uniform, texture ? &texture->sheets[use] : NULL);
}

void vitr_uniform_bind_sheet(vitr_gpu *gpu, const vitr_uniform *uniform, const vitr_sheet *sheet)
{
	if (uniform)
		vitr_state_texture(gpu, uniform->unit,
				   sheet && vitr_sheet_is_live(gpu, sheet) ? sheet->name : 0);
}
