/* usage: board plain|layered. Draws a canvas whose figure changes; `layered` adds offscreen passes.
 */
#include <stdio.h>
#include <string.h>
#include <vitrine/vitrine.h>

static bool describe(vitr_canvas *canvas, vitr_scene *view, int step, vitr_error *error)
{
	const vitr_stop stops[] = { { 0, vitr_rgb(0x4cc2ff) }, { 1, vitr_rgb(0x3ddc97) } };
	vitr_paint glow = { .gradient = &(vitr_gradient){ 0, 0, 300, 0, 0, stops, 2 } };
	vitr_canvas_begin(canvas, vitr_rgb(0x0e131b));
	vitr_canvas_box(canvas, (vitr_rect){ 20, 20, 300, 200 },
			&(vitr_box){ glow, 12, .shadow = { 0, 4, 16, 0, vitr_rgb(0) } });
	/* Each frame brings a new glyph, whose upload must not split it. */
	const char *digits[] = { "0", "1", "2", "3" };
	vitr_canvas_label(canvas, 40, 100, digits[step], &(vitr_text_style){ .size = 96 },
			  vitr_rgb(0xffffff));
	if (view) {
		vitr_canvas_group(canvas, 0.5F);
		vitr_canvas_scene(canvas, (vitr_rect){ 400, (float)(20 + step), 200, 200 }, view,
				  NULL);
		/* One thing alone would be faded with no layer. */
		vitr_canvas_circle(canvas, 500, 120, 40, glow);
		vitr_canvas_restore(canvas);
	}
	return vitr_canvas_end(canvas, error);
}

int main(int argc, char **argv)
{
	vitr_error error;
	vitr_renderer_desc desc = { .output.headless = true, .quality = VITR_QUALITY_MEDIUM };
	vitr_renderer *renderer = vitr_renderer_create(&desc, &error);
	vitr_canvas *canvas = renderer ? vitr_canvas_create(renderer, NULL, &error) : NULL;
	vitr_scene *scene = canvas ? vitr_scene_create(renderer, &error) : NULL;
	vitr_mesh_desc wedge = { .positions = { (float[]){ 0, 0, 0, 1, 0, 0, 0, 1, 0 },
						.count = 3 } };
	bool ok = scene && vitr_model_create(scene, &(vitr_part_desc){ .mesh = &wedge }, 1, &error);
	bool layered = argc > 1 && strcmp(argv[1], "layered") == 0;
	for (int step = 0; ok && step < 4; step++)
		ok = describe(canvas, layered ? scene : NULL, step, &error) &&
		     vitr_renderer_draw_canvas(renderer, canvas, &error);
	if (!ok)
		fprintf(stderr, "%s\n", error.message);
	vitr_canvas_destroy(canvas);
	vitr_scene_destroy(scene);
	vitr_renderer_destroy(renderer);
	return !ok;
}
