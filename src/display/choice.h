/* Choosing the card and connector, or saying why there is none. Touches no device. */
#ifndef VITR_DISPLAY_CHOICE_H
#define VITR_DISPLAY_CHOICE_H

#include <vitrine/displays.h>
#include <vitrine/renderer.h>

typedef struct vitr_machine {
	vitr_device_info *devices;
	size_t device_count;
	bool has_fbdev; /* there is a /dev/fb0 */
} vitr_machine;

/* Indices, each into the array that the one before leads to. */
typedef struct vitr_choice {
	size_t device, connector;
} vitr_choice;

/* Passes over the connectors that are marked as chosen already. */
bool vitr_choose_output(const vitr_machine *machine, const vitr_output_desc *wanted,
			vitr_choice *choice, vitr_error *error);

#endif
