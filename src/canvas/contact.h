/* What a command does to one area of the picture, which is often much less than it does in all. */
#ifndef VITR_CANVAS_CONTACT_H
#define VITR_CANVAS_CONTACT_H

#include "canvas/frame.h"

typedef enum vitr_contact {
	VITR_CONTACT_NONE,
	VITR_CONTACT_FLAT,   /* its colour lies evenly on whole pixels: a quad will do */
	VITR_CONTACT_CUT,    /* it needs its own triangles, and cuts them to the area */
	VITR_CONTACT_SHAPED, /* it needs them whole */
} vitr_contact;

/* For a command whose bounds overlap `*area`. A flat contact narrows that to what is covered. */
vitr_contact vitr_command_contact(const vitr_frame *frame, const vitr_command *command,
				  vitr_area *area);

#endif
