#include "canvas/picture_gallery.h"

#include <vitrine/support.h>

/* A spare grows to suit two shapes, unless that would take this many times the larger's area. */
static const double most_waste = 2.5;

enum { LARGEST_ICON = 128 * 128, LARGEST_TILE = 512 * 512, SIDE_STEP = 16 };

vitr_gallery *vitr_gallery_join(vitr_gpu *gpu, vitr_gallery **home, vitr_error *error)
{
	if (!*home) {
		*home = vitr_alloc(1, sizeof(**home), error);
		if (!*home)
			return NULL;
		**home = (vitr_gallery){ gpu, home, .heavy_decode = PTHREAD_MUTEX_INITIALIZER };
	}
	(*home)->members++;
	return *home;
}

static void release_spares(vitr_gallery *gallery)
{
	for (size_t i = 0; i < VITR_SHEET_CLASSES; i++)
		for (size_t j = 0; j < VITR_SPARES_PER_CLASS; j++)
			vitr_sheet_release(gallery->gpu, &gallery->spares[i][j]);
}

void vitr_gallery_leave(vitr_gallery *gallery)
{
	if (--gallery->members > 0)
		return;
	release_spares(gallery);
	*gallery->home = NULL;
	free(gallery);
}

static double area_of(vitr_size size)
{
	return (double)size.width * size.height;
}

static vitr_sheet *spares_like(vitr_gallery *gallery, vitr_size size)
{
	return gallery->spares[(area_of(size) > LARGEST_ICON) + (area_of(size) > LARGEST_TILE)];
}

static double live_area(const vitr_gallery *gallery, const vitr_sheet *sheet)
{
	return vitr_sheet_is_live(gallery->gpu, sheet) ? area_of(sheet->size) : 0;
}

static bool holds(const vitr_gallery *gallery, const vitr_sheet *sheet, vitr_size size)
{
	return vitr_sheet_is_live(gallery->gpu, sheet) && sheet->size.width >= size.width &&
	       sheet->size.height >= size.height;
}

static void swap(vitr_sheet *a, vitr_sheet *b)
{
	vitr_sheet was = *a;
	*a = *b;
	*b = was;
}

/* The spares of a class are kept with the largest first. */
void vitr_gallery_take_back(vitr_gallery *gallery, vitr_sheet *sheet)
{
	vitr_sheet *spares = spares_like(gallery, sheet->size);
	for (size_t i = 0; i < VITR_SPARES_PER_CLASS; i++)
		if (live_area(gallery, sheet) > live_area(gallery, &spares[i]))
			swap(sheet, &spares[i]);
	vitr_sheet_release(gallery->gpu, sheet);
}

static int rounded_side(const vitr_gallery *gallery, int side)
{
	return VITR_MIN((side + SIDE_STEP - 1) / SIDE_STEP * SIDE_STEP,
			gallery->gpu->max_target_size);
}

/* Takes the smallest spare that holds `size`, or else the largest. */
static void take_spare(vitr_gallery *gallery, vitr_sheet *sheet, vitr_size size)
{
	vitr_sheet *spares = spares_like(gallery, size);
	size_t i = VITR_SPARES_PER_CLASS - 1;
	while (i > 0 && !holds(gallery, &spares[i], size))
		i--;
	for (size_t j = VITR_SPARES_PER_CLASS; j-- > i;)
		swap(sheet, &spares[j]);
}

static bool create(vitr_gallery *gallery, vitr_sheet *sheet, vitr_size size, vitr_error *error)
{
	return vitr_sheet_create(gallery->gpu, sheet,
				 &(vitr_sheet_desc){ .size = size, .sampler = VITR_CLAMPED },
				 error);
}

bool vitr_gallery_provide(vitr_gallery *gallery, vitr_sheet *sheet, vitr_size size,
			  vitr_error *error)
{
	if (holds(gallery, sheet, size))
		return true;
	vitr_size rounded = { rounded_side(gallery, size.width),
			      rounded_side(gallery, size.height) };
	vitr_sheet_release(gallery->gpu, sheet);
	take_spare(gallery, sheet, rounded);
	if (holds(gallery, sheet, size))
		return true;

	vitr_size both = { VITR_MAX(rounded.width, sheet->size.width),
			   VITR_MAX(rounded.height, sheet->size.height) };
	bool grow = area_of(both) <= most_waste * VITR_MAX(area_of(rounded), area_of(sheet->size));
	if (create(gallery, sheet, grow && live_area(gallery, sheet) > 0 ? both : rounded, NULL))
		return true;
	release_spares(gallery);
	return create(gallery, sheet, size, error);
}
