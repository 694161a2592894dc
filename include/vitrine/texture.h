/* Textures. */
#ifndef VITRINE_TEXTURE_H
#define VITRINE_TEXTURE_H

#include <vitrine/renderer.h>

typedef struct vitr_texture vitr_texture;

typedef enum vitr_wrap { VITR_WRAP_REPEAT, VITR_WRAP_CLAMP, VITR_WRAP_MIRROR } vitr_wrap;
typedef enum vitr_filter { VITR_FILTER_LINEAR, VITR_FILTER_NEAREST } vitr_filter;
typedef enum vitr_mipmaps {
	VITR_MIPMAPS_LINEAR,
	VITR_MIPMAPS_NEAREST,
	VITR_MIPMAPS_NONE,
} vitr_mipmaps;

typedef struct vitr_sampler {
	vitr_wrap wrap_u, wrap_v;
	vitr_filter magnify, minify;
	vitr_mipmaps mipmaps;
} vitr_sampler;

enum { VITR_MAX_PLANES = 3 };

/* A picture in another device's memory, such as a camera's frame. Any alpha is premultiplied. */
typedef struct vitr_dmabuf {
	int width, height;
	uint32_t format;   /* a DRM fourcc, RGB or YUV */
	uint64_t modifier; /* a DRM format modifier; default: linear */
	int plane_count;
	struct {
		int fd; /* duplicated, so the caller may close its own */
		uint32_t offset, stride;
	} planes[VITR_MAX_PLANES];
	bool rec709, full_range; /* of YUV; default: BT.601, from 16 to 235 */
} vitr_dmabuf;

/*
 * Give one of `path`, `encoded`, `pixels`, `dmabuf` and `scene`. Images past the quality's limit
 * are shrunk.
 */
typedef struct vitr_texture_desc {
	const char *path;    /* a PNG or JPEG file */
	const void *encoded; /* the bytes of such a file */
	size_t encoded_size;
	const uint8_t *pixels; /* RGBA, top row first, alpha not premultiplied */
	int width, height;     /* of `pixels` or `scene` */
	vitr_sampler sampler;
	const vitr_dmabuf *dmabuf; /* has no mipmaps, and is never shrunk */
	/*
	 * Is drawn into the texture again whenever it has changed and the texture is on show. The
	 * texture keeps it alive. It must not itself show the texture.
	 */
	vitr_scene *scene;
} vitr_texture_desc;

/* Keeps a copy of the source, and decodes it when a material takes it. NULL on failure. */
VITR_API vitr_texture *vitr_texture_create(vitr_renderer *renderer, const vitr_texture_desc *desc,
					   vitr_error *error);

/* New pixels for a part of a texture. A field left at zero takes its default. */
typedef struct vitr_texture_patch {
	const uint8_t *pixels; /* as in vitr_texture_desc; required */
	size_t stride;	       /* bytes from one row to the next; default: tightly packed */
	int x, y;
	int width, height; /* default: the texture's */
} vitr_texture_patch;

/* For a texture made from `pixels`. The next frame that shows it uploads the rows that changed. */
VITR_API bool vitr_texture_update(vitr_texture *texture, const vitr_texture_patch *patch,
				  vitr_error *error);

/*
 * Gives a texture that was made from a dma-buf its next one, which may have another size or format.
 * The GPU reads it when a frame next shows the texture. On failure the last one stays.
 */
VITR_API bool vitr_texture_import(vitr_texture *texture, const vitr_dmabuf *buffer,
				  vitr_error *error);

/* Its memory is freed once no material uses it. Accepts NULL. */
VITR_API void vitr_texture_destroy(vitr_texture *texture);

#endif
