/* A picture's file, in any of the five formats. Errors hold the cause alone. */
#ifndef VITR_ASSET_PICTURE_FILE_H
#define VITR_ASSET_PICTURE_FILE_H

#include <vitrine/picture.h>

#include "asset/codec.h"

/* It never changes once open, so several threads may decode from it. */
typedef struct vitr_picture_file {
	vitr_image_source source;
	vitr_codec *codec;
	vitr_picture_info info;
	bool scalable; /* may be decoded larger than it is */
	int orientation;
	vitr_timeline timeline;
	size_t memory_limit;
} vitr_picture_file;

typedef struct vitr_frame_request {
	int frame;
	uint8_t *pixels; /* receives upright, premultiplied sRGB */
	size_t stride;	 /* in bytes */
	vitr_size size;
	/*
	 * Starts as NULL. An animation leaves its state here, which spares later frames the work
	 * of those before them.
	 */
	vitr_player **player;
	const atomic_bool *cancelled; /* may be NULL */
} vitr_frame_request;

/* Reads the header. Close it even on failure. */
bool vitr_picture_file_open(vitr_picture_file *file, const vitr_picture_desc *desc,
			    vitr_error *error);
void vitr_picture_file_close(vitr_picture_file *file);

bool vitr_picture_file_decode(const vitr_picture_file *file, const vitr_frame_request *request,
			      vitr_error *error);

/* Leaves NULL in its place. */
void vitr_player_release(vitr_player **player);

#endif
