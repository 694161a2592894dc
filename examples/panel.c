/* A live panel with a 3D model in it, drawn only where it changes: panel [MODEL.glb] */
#include <math.h>
#include <stdio.h>
#include <vitrine/vitrine.h>

static vitr_scene *scene;
static vitr_canvas *canvas;
static vitr_error error;
static bool ok;

static void draw_gauge(float level)
{
	const vitr_stop stops[] = { { 0, vitr_rgb(0x4cc2ff) }, { 1, vitr_rgb(0x3ddc97) } };
	vitr_gradient glow = { -110, 0, 110, 0, .stops = stops, .stop_count = 2 };
	vitr_stroke band = { .width = 18, .cap = VITR_CAP_ROUND };
	vitr_canvas_arc(canvas, 0, 0, 110, 2.36F, 4.71F, &band, vitr_solid(vitr_rgb(0x2a3547)));
	vitr_canvas_arc(canvas, 0, 0, 110, 2.36F, 4.71F * level, &band,
			(vitr_paint){ .gradient = &glow });

	char text[16];
	snprintf(text, sizeof(text), "%.0f%%", 100 * level);
	vitr_text_style style = {
		.size = 56, .weight = 600, .tabular = true, .align = VITR_TEXT_ALIGN_CENTER
	};
	vitr_canvas_label(canvas, 0, 20, text, &style, vitr_rgb(0xe8edf4));
}

static void on_frame(void *user, vitr_output *output, double seconds)
{
	(void)user;
	vitr_output_info info = vitr_output_get_info(output);
	float scale = fminf((float)info.width / 960, (float)info.height / 540);
	vitr_box card = { vitr_solid(vitr_rgb(0x1c1f26)), 20,
			  .shadow = { 0, 10, 36, 0, vitr_rgba(0, 0.6F) } };

	vitr_canvas_begin(canvas, vitr_rgb(0x2b303b));
	vitr_canvas_scale(canvas, scale, scale);
	vitr_canvas_box(canvas, (vitr_rect){ 40, 40, 500, 460 }, &card);
	vitr_canvas_scene(canvas, (vitr_rect){ 40, 40, 500, 460 }, scene,
			  &(vitr_image_style){ .radius = 20 });
	vitr_canvas_box(canvas, (vitr_rect){ 570, 40, 350, 460 }, &card);
	vitr_canvas_label(canvas, 600, 90, "Sky in view", &(vitr_text_style){ .size = 24 },
			  vitr_rgb(0x8b98ab));
	vitr_canvas_translate(canvas, 745, 290);
	draw_gauge((float)(0.6 + 0.3 * sin(seconds / 2)));

	ok = vitr_canvas_end(canvas, &error) &&
	     vitr_scene_set_turntable(scene, &(vitr_turntable){ .turn_degrees = 15 * seconds },
				      &error);
	vitr_output_request_frame(output);
}

int main(int argc, char **argv)
{
	vitr_renderer *renderer = vitr_renderer_create(NULL, &error);
	scene = renderer ? vitr_scene_create(renderer, &error) : NULL;
	canvas = scene ? vitr_canvas_create(renderer, NULL, &error) : NULL;
	ok = canvas && vitr_model_load(scene, argc > 1 ? argv[1] : "demo.glb", &error);
	if (ok) {
		vitr_output *output = vitr_renderer_get_output(renderer);
		vitr_output_on_frame(output, on_frame, NULL);
		vitr_output_request_frame(output);
		ok = vitr_output_show_canvas(output, canvas, &error);
	}
	while (ok && vitr_renderer_dispatch(renderer, -1, &error))
		continue;

	fprintf(stderr, "%s\n", error.message);
	vitr_canvas_destroy(canvas);
	vitr_scene_destroy(scene);
	vitr_renderer_destroy(renderer);
	return 1;
}
