/*
 * What a renderer's pictures share. Sheets pass from one picture to the next, since a board's
 * contiguous memory fragments when textures of every size come and go for months.
 */
#ifndef VITR_CANVAS_PICTURE_GALLERY_H
#define VITR_CANVAS_PICTURE_GALLERY_H

#include "gpu/sheet.h"

enum { VITR_SHEET_CLASSES = 3, VITR_SPARES_PER_CLASS = 2 };

typedef struct vitr_gallery {
	vitr_gpu *gpu;
	struct vitr_gallery **home;
	size_t members;
	vitr_sheet spares[VITR_SHEET_CLASSES][VITR_SPARES_PER_CLASS];
	pthread_mutex_t heavy_decode; /* held by one that needs much memory */
} vitr_gallery;

/* It lasts while it has members, and `*home`, which starts as NULL, points to it meanwhile. */
vitr_gallery *vitr_gallery_join(vitr_gpu *gpu, vitr_gallery **home, vitr_error *error);
void vitr_gallery_leave(vitr_gallery *gallery);

/* Makes `sheet`, which may hold one already, at least `size`. Its pixels are then undefined. */
bool vitr_gallery_provide(vitr_gallery *gallery, vitr_sheet *sheet, vitr_size size,
			  vitr_error *error);

/* Leaves `sheet` empty. */
void vitr_gallery_take_back(vitr_gallery *gallery, vitr_sheet *sheet);

#endif
