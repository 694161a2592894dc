/* Choosing among a display's modes. Touches no device. */
#ifndef VITR_DISPLAY_MODE_H
#define VITR_DISPLAY_MODE_H

#include <vitrine/displays.h>
#include <vitrine/renderer.h>
#include <xf86drmMode.h>

vitr_mode_info vitr_mode_describe(const drmModeModeInfo *mode);

/* Whether they make the same signal. */
bool vitr_modes_agree(const drmModeModeInfo *a, const drmModeModeInfo *b);

/*
 * The connector's mode at `index`; or `present`, if the connector offers it and it is as good, so
 * that taking over from a boot splash at 59.94 Hz does not blank the screen for 60.
 */
const drmModeModeInfo *vitr_mode_keep_if_alike(const drmModeConnector *connector, size_t index,
					       const drmModeModeInfo *present);

/* `max_size` is the longest side that the GPU can draw, or 0 for any. */
bool vitr_mode_choose(const vitr_connector_info *connector, const vitr_output_desc *wanted,
		      int max_size, size_t *index, vitr_error *error);

static inline double vitr_mode_pixel_rate(const vitr_mode_info *mode)
{
	return (double)mode->width * mode->height * mode->refresh_hz;
}

/* The best of those within `max_size` that send clearly fewer pixels a second than `rate`. */
bool vitr_mode_choose_slower(const vitr_connector_info *connector, double rate, int max_size,
			     size_t *index);

#endif
