/*
 * Pictures for the canvas: PNG, JPEG, WebP, GIF and SVG, in the colours a browser gives them.
 * A picture is decoded off the render thread, straight to the size at which it is shown.
 */
#ifndef VITRINE_PICTURE_H
#define VITRINE_PICTURE_H

#include <vitrine/renderer.h>

typedef struct vitr_picture vitr_picture;

/* Give one of `path` and `encoded`. The format is told from the content. */
typedef struct vitr_picture_desc {
	const char *path;
	const void *encoded; /* the bytes of a file; copied */
	size_t encoded_size;
	size_t memory_limit_bytes; /* to decode it; default: a quarter of the machine's memory */
} vitr_picture_desc;

typedef struct vitr_picture_info {
	const char *format; /* "PNG", "JPEG", "WebP", "GIF" or "SVG" */
	int width, height;  /* upright, after any EXIF orientation */
	int frames;	    /* more than 1 if it is animated */
	double duration;    /* of one pass through the frames, in seconds; 0 for a still */
	int passes;	    /* after which the last frame stays; 0: it never ends */
	size_t held_bytes;  /* what the decoder needs, beyond the file and the pixels shown */
} vitr_picture_info;

typedef enum vitr_picture_state {
	VITR_PICTURE_PENDING, /* no pixels yet: the canvas draws nothing for it */
	VITR_PICTURE_READY,
	VITR_PICTURE_FAILED, /* the last pixels that were decoded, if any, stay */
} vitr_picture_state;

/* Reads only the header. NULL if that is damaged, or the picture cannot fit in memory. */
VITR_API vitr_picture *vitr_picture_create(vitr_renderer *renderer, const vitr_picture_desc *desc,
					   vitr_error *error);

/* Never waits for a decode. Its memory is freed once no canvas shows it. Accepts NULL. */
VITR_API void vitr_picture_destroy(vitr_picture *picture);

VITR_API vitr_picture_info vitr_picture_get_info(const vitr_picture *picture);

/* Writes `error` if it has failed. */
VITR_API vitr_picture_state vitr_picture_get_state(const vitr_picture *picture, vitr_error *error);

/*
 * Starts decoding what a canvas would need to show it at that many device pixels, `seconds` into
 * its animation. Drawing does the same; call this to have the next slide ready in time.
 */
VITR_API void vitr_picture_prepare(vitr_picture *picture, int width, int height, double seconds);

/* Blocks until what was last prepared or drawn is decoded. False if the picture has failed. */
VITR_API bool vitr_picture_wait(vitr_picture *picture, vitr_error *error);

/* Decodes all of a picture with no GPU, and returns whether it is sound. `info` may be NULL. */
VITR_API bool vitr_picture_check(const vitr_picture_desc *desc, vitr_picture_info *info,
				 vitr_error *error);

/* Whether the file begins as one of the five formats does, whatever its name. */
VITR_API bool vitr_picture_recognize(const char *path);

#endif
