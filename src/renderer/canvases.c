/* The canvas's calls that involve a renderer or a scene, neither of which it knows. */
#include "canvas/canvas.h"
#include "renderer/renderer.h"

vitr_canvas *vitr_canvas_create(vitr_renderer *renderer, const vitr_canvas_desc *desc,
				vitr_error *error)
{
	return vitr_canvas_new(&renderer->gpu, desc, error);
}

void vitr_canvas_scene(vitr_canvas *canvas, vitr_rect rect, vitr_scene *scene,
		       const vitr_image_style *style)
{
	vitr_canvas_content(canvas, __func__, rect, scene ? &scene->content : NULL, style);
}

bool vitr_renderer_draw_canvas(vitr_renderer *renderer, vitr_canvas *canvas, vitr_error *error)
{
	return vitr_renderer_draw_content(renderer, &canvas->content, error);
}

bool vitr_output_show_canvas(vitr_output *output, vitr_canvas *canvas, vitr_error *error)
{
	return vitr_output_show_content(output, canvas ? &canvas->content : NULL, error);
}
