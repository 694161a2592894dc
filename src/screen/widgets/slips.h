/* Warnings of slips that `vitrine check` cannot find: only the data tells. */
#ifndef SCREEN_WIDGETS_SLIPS_H
#define SCREEN_WIDGETS_SLIPS_H

#include "screen/widgets/class.h"

/* After an update of `live`. It looks only if the result is in doubt, and only a few times. */
void vitr_warn_of_slips(vitr_widget *widget, vitr_live *live);

/* For a field that each of `rows`, a list or an object, should have. `field` may be NULL. */
void vitr_warn_of_column(vitr_widget *widget, const vitr_spec *spec, json_t *rows,
			 const char *field);

/* For a key that needs one value. */
void vitr_warn_of_object(vitr_widget *widget, const vitr_live *live);

#endif
