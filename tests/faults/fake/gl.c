/* llvmpipe, made to pass for VideoCore IV or for a GPU that has been reset. */
#include <GLES3/gl32.h>

#include "faults/fake/graphics.h"

static bool is_videocore_iv(void)
{
	const context *gl = current_context();
	return gl && gl->videocore_iv;
}

void read_drawn_pixels(memory *to)
{
	size_t width = to->width, height = to->height;
	if (current_context()->lost) {
		memset(to->pixels, 0x5a, width * height * 4);
		return;
	}
	uint8_t *rgba = malloc(width * height * 4);
	ck_assert_ptr_nonnull(rgba);
	GLint framebuffer;
	glGetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &framebuffer);
	glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
	glReadPixels(0, 0, (GLsizei)width, (GLsizei)height, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
	glBindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)framebuffer);
	for (size_t y = 0; y < height; y++) {
		const uint8_t *in = rgba + (height - 1 - y) * width * 4;
		for (size_t x = 0; x < width; x++, in += 4)
			to->pixels[y * width + x] = (uint32_t)(in[0] << 16 | in[1] << 8 | in[2]);
	}
	free(rgba);
}

GLenum glGetError(void)
{
	const context *gl = current_context();
	GLenum code = REAL(glGetError)();
	return gl && gl->lost && gl->loss == LOSS_SEEN_BY_GL ? GL_CONTEXT_LOST : code;
}

const GLubyte *glGetString(GLenum name)
{
	if (is_videocore_iv() && (name == GL_VERSION || name == GL_RENDERER))
		return (const GLubyte *)(name == GL_VERSION ? "OpenGL ES 2.0 Mesa" : "VC4 V3D 2.1");
	return REAL(glGetString)(name);
}

void glGetIntegerv(GLenum name, GLint *data)
{
	REAL(glGetIntegerv)(name, data);
	if (is_videocore_iv() && (name == GL_MAX_TEXTURE_SIZE || name == GL_MAX_RENDERBUFFER_SIZE))
		*data = 2048;
}

void glShaderSource(GLuint shader, GLsizei count, const GLchar *const *string, const GLint *length)
{
	if (is_videocore_iv() && strncmp(string[0], "#version 3", strlen("#version 3")) == 0)
		ck_abort_msg("a GLES 3 shader was given to a GLES 2 context");
	REAL(glShaderSource)(shader, count, string, length);
}

void glVertexAttribDivisor(GLuint index, GLuint divisor)
{
	if (is_videocore_iv())
		ck_abort_msg("a GLES 2 context was asked for instancing");
	REAL(glVertexAttribDivisor)(index, divisor);
}

/* llvmpipe would compile a shader for this in each of the sweep's hundreds of contexts. */
void glCopyTexSubImage2D(GLenum target, GLint level, GLint xoffset, GLint yoffset, GLint x, GLint y,
			 GLsizei width, GLsizei height)
{
	uint8_t *rgba = malloc((size_t)width * (size_t)height * 4);
	ck_assert_ptr_nonnull(rgba);
	glReadPixels(x, y, width, height, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
	glTexSubImage2D(target, level, xoffset, yoffset, width, height, GL_RGBA, GL_UNSIGNED_BYTE,
			rgba);
	free(rgba);
}
