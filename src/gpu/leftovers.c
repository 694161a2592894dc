#include "gpu/leftovers.h"

#include <GLES3/gl3.h>

#include "gpu/state.h"

void vitr_leftovers_expect(vitr_gpu *gpu, const vitr_program *program)
{
	vitr_gl_state *state = &gpu->state;
	if (!gpu->videocore || program->has_samplers || state->forerunner)
		return;
	state->forerunner = vitr_program_link_bare(
		"uniform sampler2D any; void main() { gl_FragColor = texture2D(any, vec2(0.0)); }");
	/* With no texture, Mesa would end the pass to make one of its own. */
	glGenTextures(1, &state->forerunner_texture);
	vitr_state_edit_texture(gpu, state->forerunner_texture);
	glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
}

void vitr_leftovers_settle(vitr_gpu *gpu, const vitr_program *program)
{
	vitr_gl_state *state = &gpu->state;
	if (state->forerunner && !program->has_samplers && !state->leftovers_settled) {
		vitr_state_program(gpu, state->forerunner);
		vitr_state_texture(gpu, 0, state->forerunner_texture);
		glDrawArrays(GL_TRIANGLES, 0, 1);
		vitr_state_program(gpu, program->name);
	}
	state->leftovers_settled = !program->has_samplers;
}
