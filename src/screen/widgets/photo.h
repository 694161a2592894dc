/* A picture in a rectangle: for the image, the slideshow and the background. */
#ifndef SCREEN_WIDGETS_PHOTO_H
#define SCREEN_WIDGETS_PHOTO_H

#include "screen/widgets/class.h"

/* How often a widget looks whether a picture has been decoded. */
#define VITR_DECODE_POLL_SECONDS 0.04

typedef enum vitr_photo_fit { VITR_FIT_CONTAIN, VITR_FIT_COVER } vitr_photo_fit;

#define VITR_FIT_KEY(initial) \
	{ \
		"fit", VITR_KEY_WORD, 0, (initial), \
			"Shows all of the picture, or fills the cell with it.", \
			.words = VITR_WORDS("contain", "cover") \
	}

typedef struct vitr_mount {
	vitr_rect rect;
	vitr_photo_fit fit;
	float radius, opacity;
	double seconds; /* into an animated picture */
} vitr_mount;

/* Starts decoding it for that mount, and waits if the host wants one picture. */
vitr_picture_state vitr_photo_prepare(const vitr_host *host, vitr_picture *picture,
				      const vitr_mount *mount, vitr_error *error);

/* Returns the value of `mount->seconds` at which its next frame is due. */
double vitr_photo_draw(const vitr_host *host, vitr_picture *picture, const vitr_mount *mount);

/* Decodes the picture that `file` names, if it is not NULL, so that a damaged one is a fault. */
void vitr_photo_check(const vitr_spec *file, vitr_spec_faults *faults);

#endif
