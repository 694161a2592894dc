/* What the canvas needs of a picture. Render thread only. */
#ifndef VITR_CANVAS_PICTURE_H
#define VITR_CANVAS_PICTURE_H

#include <vitrine/picture.h>

struct vitr_gallery;
struct vitr_gpu;
struct vitr_sheet;

/* The best pixels there are now: upright, sRGB-encoded, premultiplied RGBA, top row at v = 0. */
typedef struct vitr_picture_view {
	struct vitr_sheet *sheet; /* NULL while there are none */
	/*
	 * Sheets are reused, so the picture may fill only the top left `width` by `height` texels,
	 * up to the coordinates `right` and `bottom`. Filtering at its edges is safe.
	 */
	int width, height;
	float right, bottom;
	uint64_t revision;   /* of this picture; differs whenever the pixels do; 0 with no sheet */
	double next_seconds; /* when the next frame is due, on the clock given; else INFINITY */
} vitr_picture_view;

/*
 * Says that the whole picture covers `width` by `height` device pixels, `seconds` into its
 * animation, and starts a decode if that would look better. When one ends, it touches the GPU, so
 * that the frame is described again. One picture may be shown at several sizes in a frame,
 * but at only one time for each size.
 *
 * Calls no GL. Sheets change only when a decode ends, so the view holds until the loop is next
 * dispatched or a picture is waited for: ask again for each frame.
 */
vitr_picture_view vitr_picture_show(vitr_picture *picture, int width, int height, double seconds);

/*
 * Pictures that are given the same `gallery`, a pointer that starts as NULL and outlasts them,
 * pass their sheets on to one another. With no such pointer, a picture keeps to itself.
 */
vitr_picture *vitr_picture_new(struct vitr_gpu *gpu, struct vitr_gallery **gallery,
			       const vitr_picture_desc *desc, vitr_error *error);

const struct vitr_gpu *vitr_picture_gpu(const vitr_picture *picture);

/* Adds a reference, which vitr_picture_destroy() drops. Returns `picture`. */
vitr_picture *vitr_picture_hold(vitr_picture *picture);

#endif
