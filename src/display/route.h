/* The way from a framebuffer to a screen: a plane, a CRTC and a connector. */
#ifndef VITR_DISPLAY_ROUTE_H
#define VITR_DISPLAY_ROUTE_H

#include "display/properties.h"
#include "display/survey.h"

typedef struct vitr_route {
	int fd; /* the card's; borrowed */
	bool atomic;
	vitr_kms_object connector, crtc, plane; /* legacy KMS has no plane */
	vitr_kms_object *others; /* further connectors and planes that the CRTC had */
	size_t other_count, other_capacity;
	drmModeCrtc console;	    /* the CRTC as it was */
	uint32_t console_mode_blob; /* a copy of its mode; 0 if none */

	/* What the next modeset sets. */
	drmModeModeInfo mode;
	uint32_t mode_blob, gamma_blob;
	vitr_rgb_range rgb_range;
} vitr_route;

/*
 * Keeps clear of the card's screens, and changes nothing on any. The route starts as all zero;
 * free it even after a failure.
 */
bool vitr_route_find(vitr_route *route, const vitr_card *card, const vitr_probe *probe,
		     const drmModeConnector *connector, vitr_error *error);
void vitr_route_free(vitr_route *route);

bool vitr_route_set_mode(vitr_route *route, const drmModeModeInfo *mode, vitr_error *error);

/* Scales every colour by `gain`, from 0 to 1. False if the CRTC cannot: the gain is then 1. */
bool vitr_route_set_gain(vitr_route *route, double gain);

#endif
