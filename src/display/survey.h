/* Finding the DRM devices, and what is plugged into them. */
#ifndef VITR_DISPLAY_SURVEY_H
#define VITR_DISPLAY_SURVEY_H

#include <vitrine/displays.h>
#include <xf86drmMode.h>

#include "display/choice.h"

/* The kernel's side of a vitr_device_info. Connectors and modes are in the same order in both. */
typedef struct vitr_card {
	int fd; /* -1 if it could not be opened */
	drmModeRes *resources;
	drmModeConnector **connectors;
	size_t connector_count;
} vitr_card;

typedef struct vitr_survey {
	vitr_machine machine;
	vitr_card *cards; /* one for each device */
} vitr_survey;

/* Opens every card, and `extra_path` (or NULL) if it is a device. Free the survey either way. */
bool vitr_survey_take(vitr_survey *survey, const char *extra_path, vitr_error *error);
void vitr_survey_free(vitr_survey *survey);

/* Takes one card out of the survey, to outlive it. */
vitr_card vitr_survey_keep_card(vitr_survey *survey, size_t device);
void vitr_card_close(vitr_card *card);

void vitr_devices_free(vitr_device_info *devices, size_t count);

#endif
