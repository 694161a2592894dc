#include "canvas/picture.h"
#include "renderer/renderer.h"

vitr_picture *vitr_picture_create(vitr_renderer *renderer, const vitr_picture_desc *desc,
				  vitr_error *error)
{
	return vitr_picture_new(&renderer->gpu, &renderer->gallery, desc, error);
}
