#include "gpu/trial.h"

#include <GLES3/gl3.h>
#include <string.h>

#include <GLES2/gl2ext.h>

#include "gpu/state.h"

static void hear(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
		 const GLchar *text, const void *user)
{
	(void)source, (void)type, (void)id, (void)severity, (void)length;
	bool *const *heard = user;
	**heard |= strstr(text, "uint indices") != NULL;
}

static bool draw_is_heard(vitr_gpu *gpu, GLenum mode)
{
	static const uint32_t indices[3] = { 0 };
	PFNGLDEBUGMESSAGECALLBACKKHRPROC set_listener =
		(PFNGLDEBUGMESSAGECALLBACKKHRPROC)gpu->host.find_function(
			"glDebugMessageCallbackKHR");
	bool heard = false, *answer = &heard;
	if (!set_listener)
		return false;
	vitr_state_buffer(gpu, GL_ELEMENT_ARRAY_BUFFER, 0);
	set_listener(hear, &answer);
	glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS_KHR);
	glEnable(GL_DEBUG_OUTPUT_KHR);
	glDrawElements(mode, 3, GL_UNSIGNED_INT, indices);
	glDisable(GL_DEBUG_OUTPUT_KHR);
	set_listener(NULL, NULL);
	return heard;
}

/* Silence means a skipped draw only if the driver speaks for a shader that must fit. */
static bool least_shader_is_heard(vitr_gpu *gpu)
{
	GLuint before = gpu->state.program;
	GLuint program = vitr_program_link_bare("void main() { gl_FragColor = vec4(0.0); }");
	vitr_state_program(gpu, program);
	bool heard = draw_is_heard(gpu, GL_TRIANGLES);
	vitr_state_program(gpu, before);
	vitr_state_delete_program(gpu, program);
	return heard;
}

bool vitr_gpu_skipped(vitr_gpu *gpu, const vitr_draw_call *call)
{
	if (gpu->driver != VITR_DRIVER_VC4)
		return false;
	/* Neither this nor the indices' size is compiled in, so the same machine code is tried. */
	vitr_pipeline unseen = call->pipeline;
	unseen.depth = VITR_DEPTH_FAIL;
	vitr_state_pipeline(gpu, &unseen);
	GLenum mode = call->primitive == VITR_POINTS  ? GL_POINTS
		      : call->primitive == VITR_LINES ? GL_LINES
						      : GL_TRIANGLES;
	return !draw_is_heard(gpu, mode) && least_shader_is_heard(gpu);
}
