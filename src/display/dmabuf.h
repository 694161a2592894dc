/* dma-bufs as EGL images, for the context that is current. */
#ifndef VITR_DISPLAY_DMABUF_H
#define VITR_DISPLAY_DMABUF_H

#include <vitrine/texture.h>

/* NULL on failure. A texture that took the image keeps the buffer after it is released. */
void *vitr_dmabuf_import(const vitr_dmabuf *buffer, vitr_error *error);
void vitr_dmabuf_release(void *image);

#endif
