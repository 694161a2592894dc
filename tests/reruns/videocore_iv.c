/*
 * Preloaded in front of a driver that is held to GLES 2.0. It reports VideoCore IV's limits, and
 * ends the program at any call that would pass them.
 */
#include <GLES3/gl3.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include "support/stand_in.h"

enum { LONGEST_SIDE = 2048, ATTRIBUTES = 8, VARYINGS = 8, SAMPLERS = 16 };

static void need(bool ok, const char *lack)
{
	if (ok)
		return;
	fprintf(stderr, "VideoCore IV has no %s\n", lack);
	abort();
}

static void need_size(GLsizei width, GLsizei height)
{
	need(width <= LONGEST_SIDE && height <= LONGEST_SIDE, "picture over 2048 pixels across");
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

STAND_IN void glGetIntegerv(GLenum name, GLint *data)
{
	REAL(glGetIntegerv)(name, data);
	if (name == GL_MAX_TEXTURE_SIZE || name == GL_MAX_RENDERBUFFER_SIZE ||
	    name == GL_MAX_CUBE_MAP_TEXTURE_SIZE)
		*data = LONGEST_SIDE;
	else if (name == GL_MAX_VERTEX_ATTRIBS)
		*data = ATTRIBUTES;
	else if (name == GL_MAX_VARYING_VECTORS)
		*data = VARYINGS;
	else if (name == GL_MAX_TEXTURE_IMAGE_UNITS)
		*data = SAMPLERS;
}

STAND_IN void glTexImage2D(GLenum target, GLint level, GLint internalformat, GLsizei width,
			   GLsizei height, GLint border, GLenum format, GLenum type,
			   const void *pixels)
{
	need_size(width, height);
	need((GLenum)internalformat == format, "sized or sRGB texture formats");
	REAL(glTexImage2D)
	(target, level, internalformat, width, height, border, format, type, pixels);
}

STAND_IN void glRenderbufferStorage(GLenum target, GLenum internalformat, GLsizei width,
				    GLsizei height)
{
	need_size(width, height);
	REAL(glRenderbufferStorage)(target, internalformat, width, height);
}

STAND_IN void glActiveTexture(GLenum unit)
{
	need(unit < GL_TEXTURE0 + SAMPLERS, "seventeenth texture unit");
	REAL(glActiveTexture)(unit);
}

STAND_IN void glEnableVertexAttribArray(GLuint index)
{
	need(index < ATTRIBUTES, "ninth attribute");
	REAL(glEnableVertexAttribArray)(index);
}

/* Its driver takes them, and cuts them to 16 bits. */
STAND_IN void glDrawElements(GLenum mode, GLsizei count, GLenum type, const void *indices)
{
	GLint buffer;
	REAL(glGetIntegerv)(GL_ELEMENT_ARRAY_BUFFER_BINDING, &buffer);
	need(type != GL_UNSIGNED_INT || buffer == 0, "32-bit indices");
	REAL(glDrawElements)(mode, count, type, indices);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
