#include "input/glass.h"

#include <strings.h>
#include <vitrine/support.h>

#include "display/backlight.h"

const vitr_glass *vitr_glasses_find(const vitr_glasses *glasses, const char *name)
{
	const vitr_glass *found = !*name && glasses->count > 0 ? glasses->all : NULL;
	for (size_t i = glasses->count; i-- > 0;) {
		const vitr_glass *glass = &glasses->all[i];
		if (*name ? strcasecmp(glass->name, name) == 0
			  : vitr_is_built_in_panel(glass->name))
			found = glass;
	}
	return found && found->present ? found : NULL;
}

const vitr_glass *vitr_glasses_beside(const vitr_glasses *glasses, const vitr_glass *from, int step)
{
	for (ptrdiff_t i = from ? from - glasses->all + step : 0;
	     i >= 0 && (size_t)i < glasses->count; i += step)
		if (glasses->all[i].present)
			return &glasses->all[i];
	return NULL;
}

const vitr_glass *vitr_glasses_again(const vitr_glasses *glasses, const vitr_glass *old)
{
	for (const vitr_glass *glass = glasses->all; glass < glasses->all + glasses->count; glass++)
		if (old->present && glass->present && glass->output == old->output &&
		    glass->screen == old->screen && strcmp(glass->name, old->name) == 0 &&
		    vitr_same_bytes(&glass->mapping, &old->mapping, sizeof(old->mapping)))
			return glass;
	return NULL;
}

bool vitr_glasses_have_output(const vitr_glasses *glasses, const vitr_output *output)
{
	for (size_t i = 0; i < glasses->count; i++)
		if (glasses->all[i].output == output)
			return true;
	return false;
}
