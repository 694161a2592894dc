/* Finding the DRM devices, and what is plugged into them. */
#ifndef VITR_DISPLAY_SURVEY_H
#define VITR_DISPLAY_SURVEY_H

#include <vitrine/displays.h>
#include <xf86drmMode.h>

#include "display/card.h"
#include "display/choice.h"

/* The kernel's side of a vitr_device_info. Connectors and modes are in the same order in both. */
typedef struct vitr_probe {
	int fd;		 /* -1 if it could not be opened */
	vitr_card *card; /* if set, the descriptor is this card's, and outlives the survey */
	bool forbidden;
	bool incomplete; /* for want of memory or descriptors, so worth another look */
	drmModeRes *resources;
	drmModeConnector **connectors;
	size_t connector_count;
} vitr_probe;

typedef struct vitr_survey {
	vitr_machine machine;
	vitr_probe *probes; /* one for each device */
} vitr_survey;

/*
 * Looks at every card, and `extra_path` (or NULL) if it is a device. Those in the list `ours` are
 * not opened again: only the master's descriptor makes the kernel look at what is plugged in. Free
 * the survey either way.
 */
bool vitr_survey_take(vitr_survey *survey, const char *extra_path, vitr_card *ours,
		      vitr_error *error);
void vitr_survey_free(vitr_survey *survey);

/* Whether a display that is missing now could come with no change to how we were started. */
bool vitr_survey_may_improve(const vitr_survey *survey, const char *wanted_path);

void vitr_devices_free(vitr_device_info *devices, size_t count);

#endif
