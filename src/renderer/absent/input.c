/* Stands in for src/input. */
#include <vitrine/virtual_input.h>

#include "renderer/absent/absent.h"

vitr_input *vitr_input_open(vitr_renderer *renderer, const vitr_input_desc *desc, vitr_error *error)
{
	vitr_absent(error, "read input devices", "input");
	return NULL;
}

void vitr_input_close(vitr_input *input)
{
}

vitr_virtual_input *vitr_virtual_input_open(vitr_output *output,
					    const vitr_virtual_input_desc *desc, vitr_error *error)
{
	vitr_absent(error, "find gestures", "input");
	return NULL;
}

void vitr_virtual_input_close(vitr_virtual_input *input)
{
}

bool vitr_virtual_input_send(vitr_virtual_input *input, const vitr_event *event, vitr_error *error)
{
	return vitr_absent(error, "find gestures", "input");
}
