/* For the SVG module: finds a drawing that is past a limit, before librsvg spends minutes on it. */
#ifndef VITR_ASSET_SVG_CENSUS_H
#define VITR_ASSET_SVG_CENSUS_H

#include <glib.h>

/* Any other fault is left for librsvg to name. */
gboolean vitr_svg_take_census(GBytes *text, GError **error);

#endif
