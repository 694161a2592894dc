/* The way from a framebuffer to a screen: a plane, a CRTC and a connector. */
#ifndef VITR_DISPLAY_ROUTE_H
#define VITR_DISPLAY_ROUTE_H

#include "display/properties.h"
#include "display/survey.h"

typedef struct vitr_route {
	int fd; /* the card's; borrowed */
	vitr_kms_object connector, crtc, plane;
	vitr_kms_object *others; /* further connectors and planes that the CRTC had */
	size_t other_count, other_capacity;
	drmModeModeInfo mode;
	uint32_t mode_blob;
	uint32_t console_mode_blob; /* a copy of the mode that the CRTC had; 0 if none */
} vitr_route;

/* Changes nothing on the screen. The route starts as all zero; free it even after a failure. */
bool vitr_route_find(vitr_route *route, const vitr_card *card, const vitr_choice *choice,
		     vitr_error *error);
void vitr_route_free(vitr_route *route);

#endif
