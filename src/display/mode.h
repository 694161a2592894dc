/* Choosing among a display's modes. Touches no device. */
#ifndef VITR_DISPLAY_MODE_H
#define VITR_DISPLAY_MODE_H

#include <vitrine/displays.h>
#include <vitrine/renderer.h>
#include <xf86drmMode.h>

vitr_mode_info vitr_mode_describe(const drmModeModeInfo *mode);

/* `max_size` is the longest side that the GPU can draw, or 0 for any. */
bool vitr_mode_choose(const vitr_connector_info *connector, const vitr_output_desc *wanted,
		      int max_size, size_t *index, vitr_error *error);

#endif
