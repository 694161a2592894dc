#include "gpu/state.h"

#include <GLES3/gl3.h>
#include <string.h>

void vitr_state_init(vitr_gpu *gpu)
{
	/* GL's own defaults. The viewport's depends on the surface, so it starts as unknown. */
	gpu->state = (vitr_gl_state){
		.depth_write = true,
		.cull_face = GL_BACK,
		.front_face = GL_CCW,
		.depth_function = GL_LESS,
	};
	glDisable(GL_DITHER);
	glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
	for (unsigned at = VITR_MAX_LOCATIONS; gpu->gles3 && at < VITR_ALL_LOCATIONS; at++)
		glVertexAttribDivisor(at, 1);
}

static bool changes(unsigned *current, unsigned wanted)
{
	bool differs = *current != wanted;
	*current = wanted;
	return differs;
}

static void set_capability(bool *current, GLenum capability, bool on)
{
	if (*current != on)
		(on ? glEnable : glDisable)(capability);
	*current = on;
}

void vitr_state_depth_write(vitr_gpu *gpu, bool on)
{
	if (gpu->state.depth_write != on)
		glDepthMask(on);
	gpu->state.depth_write = on;
}

void vitr_state_pipeline(vitr_gpu *gpu, const vitr_pipeline *pipeline)
{
	vitr_gl_state *state = &gpu->state;
	set_capability(&state->blend, GL_BLEND, pipeline->blend);
	set_capability(&state->cull, GL_CULL_FACE, pipeline->cull != VITR_CULL_NONE);
	if (state->cull &&
	    changes(&state->cull_face, pipeline->cull == VITR_CULL_BACK ? GL_BACK : GL_FRONT))
		glCullFace(state->cull_face);
	if (changes(&state->front_face, pipeline->clockwise ? GL_CW : GL_CCW))
		glFrontFace(state->front_face);
	set_capability(&state->depth_test, GL_DEPTH_TEST, pipeline->depth != VITR_DEPTH_OFF);
	if (!state->depth_test)
		return;
	if (changes(&state->depth_function,
		    pipeline->depth == VITR_DEPTH_FAIL ? GL_NEVER : GL_LEQUAL))
		glDepthFunc(state->depth_function);
	/* v3d compiles in whether depth is written, as it is by all that does not blend. */
	vitr_state_depth_write(gpu, pipeline->depth == VITR_DEPTH_FAIL
					    ? !pipeline->blend
					    : pipeline->depth == VITR_DEPTH_WRITE);
}

void vitr_state_framebuffer(vitr_gpu *gpu, unsigned framebuffer)
{
	if (changes(&gpu->state.framebuffer, framebuffer))
		glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
}

static bool moves(vitr_area *current, const vitr_area *wanted)
{
	bool differs = memcmp(current, wanted, sizeof(*wanted)) != 0;
	*current = *wanted;
	return differs;
}

void vitr_state_viewport(vitr_gpu *gpu, vitr_area box)
{
	if (moves(&gpu->state.viewport, &box))
		glViewport(box.x, box.y, box.width, box.height);
}

void vitr_state_scissor(vitr_gpu *gpu, const vitr_area *box)
{
	set_capability(&gpu->state.scissor, GL_SCISSOR_TEST, box != NULL);
	if (box && moves(&gpu->state.scissor_box, box))
		glScissor(box->x, box->y, box->width, box->height);
}

void vitr_state_clear_color(vitr_gpu *gpu, const float color[4])
{
	float *current = gpu->state.clear_color;
	if (current[0] != color[0] || current[1] != color[1] || current[2] != color[2] ||
	    current[3] != color[3])
		glClearColor(color[0], color[1], color[2], color[3]);
	memcpy(current, color, sizeof(gpu->state.clear_color));
}

void vitr_state_program(vitr_gpu *gpu, unsigned program)
{
	if (changes(&gpu->state.program, program))
		glUseProgram(program);
}

void vitr_state_buffer(vitr_gpu *gpu, unsigned target, unsigned buffer)
{
	vitr_gl_state *state = &gpu->state;
	if (changes(target == GL_ARRAY_BUFFER ? &state->vertex_buffer : &state->index_buffer,
		    buffer))
		glBindBuffer(target, buffer);
}

void vitr_state_unit(vitr_gpu *gpu, unsigned unit)
{
	if (changes(&gpu->state.active_unit, unit))
		glActiveTexture(GL_TEXTURE0 + unit);
}

void vitr_state_texture(vitr_gpu *gpu, unsigned unit, unsigned texture)
{
	if (!changes(&gpu->state.textures[unit], texture))
		return;
	vitr_state_unit(gpu, unit);
	glBindTexture(GL_TEXTURE_2D, texture);
}

void vitr_state_edit_texture(vitr_gpu *gpu, unsigned texture)
{
	vitr_state_texture(gpu, gpu->state.active_unit, texture);
}

static GLenum gl_type(const vitr_gpu *gpu, vitr_type type)
{
	switch (type) {
	case VITR_TYPE_HALF:
		return gpu->half_float_type;
	case VITR_TYPE_INT8:
		return GL_BYTE;
	case VITR_TYPE_UINT8:
		return GL_UNSIGNED_BYTE;
	case VITR_TYPE_INT16:
		return GL_SHORT;
	case VITR_TYPE_UINT16:
		return GL_UNSIGNED_SHORT;
	default:
		return GL_FLOAT;
	}
}

/* Formats that share a page mostly share their first fields too. */
static bool same_pointer(const vitr_pointer *a, const vitr_pointer *b)
{
	const vitr_field *x = a->field, *y = b->field;
	return x && a->buffer == b->buffer && a->stride == b->stride &&
	       a->offset + x->offset == b->offset + y->offset && x->type == y->type &&
	       x->count == y->count && x->normalized == y->normalized;
}

void vitr_state_pointer(vitr_gpu *gpu, const vitr_pointer *pointer)
{
	const vitr_field *field = pointer->field;
	vitr_pointer *current = &gpu->state.pointers[field->attribute->location];
	if (same_pointer(current, pointer))
		return;
	*current = *pointer;
	vitr_state_buffer(gpu, GL_ARRAY_BUFFER, pointer->buffer);
	glVertexAttribPointer(field->attribute->location, (GLint)field->count,
			      gl_type(gpu, field->type), field->normalized,
			      (GLsizei)pointer->stride,
			      (const void *)(pointer->offset + field->offset));
}

void vitr_state_locations(vitr_gpu *gpu, unsigned enabled_mask)
{
	unsigned changed = gpu->state.enabled_locations ^ enabled_mask;
	for (unsigned location = 0; changed >> location; location++) {
		if (!(changed >> location & 1))
			continue;
		if (enabled_mask >> location & 1)
			glEnableVertexAttribArray(location);
		else
			glDisableVertexAttribArray(location);
	}
	gpu->state.enabled_locations = enabled_mask;
}

static void forget(unsigned *current, unsigned name)
{
	if (*current == name)
		*current = 0;
}

void vitr_state_delete_buffer(vitr_gpu *gpu, unsigned buffer)
{
	glDeleteBuffers(1, &buffer);
	forget(&gpu->state.vertex_buffer, buffer);
	forget(&gpu->state.index_buffer, buffer);
	for (int location = 0; location < VITR_ALL_LOCATIONS; location++)
		forget(&gpu->state.pointers[location].buffer, buffer);
}

void vitr_state_delete_texture(vitr_gpu *gpu, unsigned texture)
{
	glDeleteTextures(1, &texture);
	for (int unit = 0; unit < VITR_TEXTURE_UNITS; unit++)
		forget(&gpu->state.textures[unit], texture);
}

void vitr_state_delete_framebuffer(vitr_gpu *gpu, unsigned framebuffer)
{
	glDeleteFramebuffers(1, &framebuffer);
	forget(&gpu->state.framebuffer, framebuffer);
}

void vitr_state_delete_program(vitr_gpu *gpu, unsigned program)
{
	if (gpu->state.program == program)
		vitr_state_program(gpu, 0);
	glDeleteProgram(program);
}
