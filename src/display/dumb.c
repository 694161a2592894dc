#include "display/dumb.h"

#include <drm_fourcc.h>
#include <errno.h>
#include <sys/mman.h>
#include <vitrine/support.h>
#include <xf86drmMode.h>

static bool allocate(vitr_dumb *dumb)
{
	uint64_t bytes, offset;
	if (drmModeCreateDumbBuffer(dumb->fd, (uint32_t)dumb->size.width,
				    (uint32_t)dumb->size.height, 32, 0, &dumb->handle, &dumb->pitch,
				    &bytes) != 0 ||
	    drmModeMapDumbBuffer(dumb->fd, dumb->handle, &offset) != 0)
		return false;
	dumb->bytes = (size_t)bytes;
	/* The offset is past 32 bits, also where off_t is not. */
	void *pixels = mmap64(NULL, dumb->bytes, PROT_READ | PROT_WRITE, MAP_SHARED, dumb->fd,
			      (off64_t)offset);
	dumb->pixels = pixels == MAP_FAILED ? NULL : pixels;
	return dumb->pixels != NULL;
}

vitr_dumb *vitr_dumb_create(int fd, vitr_size size)
{
	vitr_dumb *dumb = vitr_alloc(1, sizeof(*dumb), NULL);
	if (!dumb)
		return NULL;
	*dumb = (vitr_dumb){ fd, size, .references = 1 };
	if (allocate(dumb))
		return dumb;
	int cause = errno;
	vitr_dumb_release(dumb);
	errno = cause;
	return NULL;
}

bool vitr_dumb_add_framebuffer(vitr_dumb *dumb)
{
	return dumb->framebuffer ||
	       drmModeAddFB2(dumb->fd, (uint32_t)dumb->size.width, (uint32_t)dumb->size.height,
			     DRM_FORMAT_XRGB8888, (uint32_t[4]){ dumb->handle },
			     (uint32_t[4]){ dumb->pitch }, (uint32_t[4]){ 0 }, &dumb->framebuffer,
			     0) == 0;
}

void vitr_dumb_release(vitr_dumb *dumb)
{
	if (!dumb || --dumb->references > 0)
		return;
	if (dumb->framebuffer)
		drmModeRmFB(dumb->fd, dumb->framebuffer);
	if (dumb->pixels)
		munmap(dumb->pixels, dumb->bytes);
	if (dumb->handle)
		drmModeDestroyDumbBuffer(dumb->fd, dumb->handle);
	free(dumb);
}

void vitr_dumb_fill(vitr_dumb *dumb, const uint8_t *rgba, vitr_size size)
{
	size_t width = (size_t)dumb->size.width, height = (size_t)dumb->size.height;
	size_t step = ((size_t)size.width << 16) / width; /* in 16.16 fixed point */
	for (size_t y = 0; y < height; y++) {
		const uint8_t *row =
			rgba + y * (size_t)size.height / height * (size_t)size.width * 4;
		uint32_t *out = (void *)(dumb->pixels + y * dumb->pitch);
		for (size_t x = 0, at = step / 2; x < width; x++, at += step) {
			const uint8_t *in = row + (at >> 16) * 4;
			out[x] = (uint32_t)in[0] << 16 | (uint32_t)in[1] << 8 | in[2];
		}
	}
}
