/* An image, as a slide. */
#include "exhibit.h"

static bool check_image(const options *o, vitr_report_fn *warn)
{
	(void)warn;
	return vitr_cli_check_image(o->file, NULL);
}

static bool open_image(exhibit *e, const options *o)
{
	vitr_cli_warn_of_model_options(o, "an image");
	e->renderer = vitr_cli_create_renderer(o);
	return e->renderer && vitr_cli_slide_open(&e->slide, e->renderer, o);
}

static void close_image(exhibit *e)
{
	vitr_cli_slide_close(&e->slide);
	vitr_renderer_destroy(e->renderer);
}

static void play_image(exhibit *e, vitr_output *output)
{
	vitr_cli_slide_play(&e->slide, output, &e->failed);
}

static bool draw_image(exhibit *e, double seconds)
{
	return vitr_cli_slide_draw(&e->slide, seconds);
}

const exhibit_kind vitr_cli_image_kind = {
	check_image, open_image, close_image, play_image, NULL, draw_image,
};
