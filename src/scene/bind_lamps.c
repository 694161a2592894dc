#include "scene/bind.h"

void vitr_bind_lamps(const vitr_pass *pass, const vitr_item *item)
{
	(void)pass, (void)item;
}
