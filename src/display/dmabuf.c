#include "display/dmabuf.h"

#include <drm_fourcc.h>
#include <string.h>
#include <vitrine/support.h>

#include "display/context.h"

static EGLAttrib *put(EGLAttrib *at, EGLAttrib name, EGLAttrib value)
{
	*at++ = name;
	*at++ = value;
	return at;
}

static void describe(EGLAttrib *at, const vitr_dmabuf *buffer, bool with_modifier)
{
	/* A plane's descriptor, offset and pitch follow one another, as do its modifier's halves.
	 */
	static const EGLAttrib fds[] = { EGL_DMA_BUF_PLANE0_FD_EXT, EGL_DMA_BUF_PLANE1_FD_EXT,
					 EGL_DMA_BUF_PLANE2_FD_EXT };
	static const EGLAttrib modifiers[] = { EGL_DMA_BUF_PLANE0_MODIFIER_LO_EXT,
					       EGL_DMA_BUF_PLANE1_MODIFIER_LO_EXT,
					       EGL_DMA_BUF_PLANE2_MODIFIER_LO_EXT };
	at = put(at, EGL_WIDTH, buffer->width);
	at = put(at, EGL_HEIGHT, buffer->height);
	at = put(at, EGL_LINUX_DRM_FOURCC_EXT, (EGLint)buffer->format);
	at = put(at, EGL_YUV_COLOR_SPACE_HINT_EXT,
		 buffer->rec709 ? EGL_ITU_REC709_EXT : EGL_ITU_REC601_EXT);
	at = put(at, EGL_SAMPLE_RANGE_HINT_EXT,
		 buffer->full_range ? EGL_YUV_FULL_RANGE_EXT : EGL_YUV_NARROW_RANGE_EXT);
	for (int i = 0; i < buffer->plane_count && i < VITR_MAX_PLANES; i++) {
		at = put(at, fds[i], buffer->planes[i].fd);
		at = put(at, fds[i] + 1, (EGLint)buffer->planes[i].offset);
		at = put(at, fds[i] + 2, (EGLint)buffer->planes[i].stride);
		if (!with_modifier)
			continue;
		at = put(at, modifiers[i], (EGLint)(uint32_t)buffer->modifier);
		at = put(at, modifiers[i] + 1, (EGLint)(uint32_t)(buffer->modifier >> 32));
	}
	*at = EGL_NONE;
}

void *vitr_dmabuf_import(const vitr_dmabuf *buffer, vitr_error *error)
{
	EGLDisplay display = eglGetCurrentDisplay();
	const char *extensions = eglQueryString(display, EGL_EXTENSIONS);
	if (!extensions || !strstr(extensions, "EGL_EXT_image_dma_buf_import")) {
		vitr_error_set(error, VITR_ERROR_SYSTEM,
			       "this GPU's driver cannot import a dma-buf");
		return NULL;
	}
	/* A driver that knows of no modifiers takes a plain buffer to be linear. */
	bool knows = strstr(extensions, "EGL_EXT_image_dma_buf_import_modifiers");
	EGLAttrib attributes[2 * (5 + 5 * VITR_MAX_PLANES) + 1];
	describe(attributes, buffer,
		 buffer->modifier != DRM_FORMAT_MOD_INVALID &&
			 (knows || buffer->modifier != DRM_FORMAT_MOD_LINEAR));
	EGLImage image =
		eglCreateImage(display, EGL_NO_CONTEXT, EGL_LINUX_DMA_BUF_EXT, NULL, attributes);
	if (!image)
		vitr_error_set(
			error, VITR_ERROR_INPUT,
			"the GPU refuses this dma-buf of format %.4s (EGL error 0x%x); check its planes and strides",
			(const char *)&buffer->format, (unsigned)eglGetError());
	return image;
}

void vitr_dmabuf_release(void *image)
{
	eglDestroyImage(eglGetCurrentDisplay(), image);
}
