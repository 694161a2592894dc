/* The machine's graphics devices, their connectors, and the modes of what is plugged in. */
#ifndef VITRINE_DISPLAYS_H
#define VITRINE_DISPLAYS_H

#include <vitrine/error.h>

typedef struct vitr_mode_info {
	int width, height;
	double refresh_hz; /* fields a second, if interlaced */
	bool interlaced;
	bool preferred; /* by the display */
	bool chosen;	/* what this connector gets when no mode is asked for */
} vitr_mode_info;

typedef enum vitr_connection {
	VITR_CONNECTION_DISCONNECTED,
	VITR_CONNECTION_UNKNOWN, /* the connector cannot tell, as with composite video */
	VITR_CONNECTION_CONNECTED,
} vitr_connection;

typedef struct vitr_connector_info {
	char name[32]; /* such as "HDMI-A-1" */
	vitr_connection connection;
	int width_mm, height_mm; /* 0 if not known */
	bool chosen;		 /* the one that is used when none is asked for */
	vitr_mode_info *modes;
	size_t mode_count;
} vitr_connector_info;

typedef struct vitr_device_info {
	char path[256];			 /* such as "/dev/dri/card0" */
	char driver[32];		 /* such as "vc4"; empty if it could not be opened */
	char problem[256];		 /* why it could not be opened; else empty */
	vitr_connector_info *connectors; /* none on a GPU that only renders */
	size_t connector_count;
	bool held; /* another program has the right to show pictures on it */
} vitr_device_info;

typedef struct vitr_displays {
	vitr_device_info *devices;
	size_t device_count;
	char problem[512]; /* why no connector is chosen, and what to do; else empty */
} vitr_displays;

/*
 * Changes nothing on any screen, and works while another program holds one. A machine with no
 * device gives an empty list. Returns NULL on failure. Any thread.
 */
VITR_API vitr_displays *vitr_displays_list(vitr_error *error);
VITR_API void vitr_displays_destroy(vitr_displays *displays); /* accepts NULL */

/* "connected", "disconnected" or "unknown". */
VITR_API const char *vitr_connection_name(vitr_connection connection);

#endif
