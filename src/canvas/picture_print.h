/* The inside of a picture: it has a print for each size at which it is shown. */
#ifndef VITR_CANVAS_PICTURE_PRINT_H
#define VITR_CANVAS_PICTURE_PRINT_H

#include "asset/picture_file.h"
#include "canvas/picture.h"
#include "canvas/picture_gallery.h"

enum { VITR_MAX_PRINTS = 8 };

typedef struct vitr_print_frame {
	vitr_sheet sheet;
	int index;
	uint64_t revision;
} vitr_print_frame;

/* The worker's own while the print is busy. */
typedef struct vitr_print_job {
	vitr_job job;
	int frame;
	vitr_size padded;
	uint8_t *pixels;
	vitr_player *player;
	bool ok;
	vitr_error error;
} vitr_print_job;

typedef struct vitr_print {
	vitr_picture *picture; /* NULL if the place is free */
	vitr_size size;
	/* An animation's next frame is decoded ahead into the one that is not shown. */
	vitr_print_frame frames[2];
	int shown, wanted_frame;
	bool busy;
	vitr_print_job work;

	bool asked, used; /* since the last sweep: for its size, and for its pixels */
	int age;	  /* in sweeps */
	uint64_t order;	  /* of making */
} vitr_print;

struct vitr_picture {
	vitr_gpu *gpu;
	vitr_gallery *gallery, *own_gallery;
	vitr_picture_file file;
	char *name;
	size_t references;
	vitr_print prints[VITR_MAX_PRINTS];
	vitr_print *last_asked;
	uint64_t prints_made, revisions;

	vitr_timer sweeper, retry;
	int sweeps_left;
	bool shown_since_sweep;

	vitr_error failure;
	unsigned failed_generation;
	unsigned failures; /* in a row */
};

static inline bool vitr_print_has_pixels(const vitr_print *print)
{
	return print->picture &&
	       vitr_sheet_is_live(print->picture->gpu, &print->frames[print->shown].sheet);
}

static inline bool vitr_print_is_current(const vitr_print *print)
{
	return vitr_print_has_pixels(print) &&
	       print->frames[print->shown].index == print->wanted_frame;
}

/* Shows `wanted_frame` if it is decoded, and decodes what will be needed next. */
void vitr_print_advance(vitr_print *print);

/* Gives up its sheets now, and its place once it is not busy. */
void vitr_print_discard(vitr_print *print);

/* What a print tells its picture. The first may free it. */
void vitr_picture_job_ended(vitr_picture *picture);
void vitr_picture_fail(vitr_picture *picture, const vitr_error *error);
void vitr_picture_keep_sweeping(vitr_picture *picture);

#endif
