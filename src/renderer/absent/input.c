/* Stands in for src/input. */
#include <vitrine/input.h>

#include "renderer/absent/absent.h"

vitr_input *vitr_input_open(vitr_renderer *renderer, const vitr_input_desc *desc, vitr_error *error)
{
	vitr_absent(error, "read input devices", "input");
	return NULL;
}

void vitr_input_close(vitr_input *input)
{
}
