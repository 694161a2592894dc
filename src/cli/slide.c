#include "slide.h"

#include <math.h>

#include "report.h"

bool vitr_cli_slide_open(slide *s, vitr_renderer *renderer, const options *o)
{
	const float *color = o->look.background_color;
	*s = (slide){ renderer, .background = { color[0], color[1], color[2], color[3] } };
	vitr_error error;
	s->picture = vitr_picture_create(renderer, &(vitr_picture_desc){ .path = o->file }, &error);
	if (!s->picture)
		return vitr_cli_report("%s", error.message);
	s->canvas = vitr_canvas_create(renderer, NULL, &error);
	return s->canvas || vitr_cli_report("vitrine: %s", error.message);
}

void vitr_cli_slide_close(slide *s)
{
	vitr_canvas_destroy(s->canvas);
	vitr_picture_destroy(s->picture);
}

/* On whole pixels, so that what is decoded is shown with no further filtering. */
static vitr_rect fit(const slide *s)
{
	vitr_renderer_info room = vitr_renderer_get_info(s->renderer);
	vitr_picture_info image = vitr_picture_get_info(s->picture);
	double scale = fmin((double)room.width / image.width, (double)room.height / image.height);
	int width = (int)fmax(round(image.width * scale), 1);
	int height = (int)fmax(round(image.height * scale), 1);
	int x = (room.width - width) / 2, y = (room.height - height) / 2;
	return (vitr_rect){ (float)x, (float)y, (float)width, (float)height };
}

static bool pose(slide *s, double seconds)
{
	vitr_error error;
	/* The library tries again after a failure that is not the file's. */
	if (vitr_picture_get_state(s->picture, &error) == VITR_PICTURE_FAILED &&
	    error.code == VITR_ERROR_INPUT)
		return vitr_cli_report("%s", error.message);
	vitr_canvas_begin(s->canvas, s->background);
	s->next_seconds = vitr_canvas_picture(s->canvas, fit(s), s->picture,
					      &(vitr_image_style){ .seconds = seconds });
	return vitr_canvas_end(s->canvas, &error) || vitr_cli_report("vitrine: %s", error.message);
}

static bool pose_and_wait(slide *s, double seconds)
{
	vitr_error error;
	return pose(s, seconds) &&
	       (vitr_picture_wait(s->picture, &error) || vitr_cli_report("%s", error.message));
}

bool vitr_cli_slide_draw(slide *s, double seconds)
{
	vitr_error error;
	if (!pose_and_wait(s, seconds))
		return false;
	vitr_canvas_repaint(s->canvas);
	return vitr_renderer_draw_canvas(s->renderer, s->canvas, &error) ||
	       vitr_cli_report("vitrine: %s", error.message);
}

static void on_frame(void *user, vitr_output *output, double seconds)
{
	slide *s = user;
	if (!pose(s, seconds))
		*s->failed = true;
	else if (isfinite(s->next_seconds))
		vitr_output_request_frame_at(output, s->next_seconds);
}

static void on_change(void *user, vitr_output *output, vitr_output_change change)
{
	(void)user, (void)change;
	vitr_output_request_frame(output);
}

void vitr_cli_play_canvas(vitr_output *output, vitr_canvas *canvas, vitr_frame_fn *frame,
			  void *user)
{
	vitr_output_show_canvas(output, canvas, NULL);
	vitr_output_on_frame(output, frame, user);
	vitr_output_on_change(output, on_change, NULL);
	vitr_output_request_frame(output);
}

void vitr_cli_slide_play(slide *s, vitr_output *output, bool *failed)
{
	s->failed = failed;
	/* So that a damaged file never takes the screen, and the first frame is not blank. */
	*failed = !pose_and_wait(s, 0);
	if (!*failed)
		vitr_cli_play_canvas(output, s->canvas, on_frame, s);
}

bool vitr_cli_check_image(const char *path, vitr_picture_info *info)
{
	vitr_error error;
	return vitr_picture_check(&(vitr_picture_desc){ .path = path }, info, &error) ||
	       vitr_cli_report("%s", error.message);
}

static json_t *info_as_json(const vitr_picture_info *info)
{
	/* clang-format off */
	return json_pack("{ss si si si sf si sI}",
		"format", info->format,
		"width", info->width,
		"height", info->height,
		"frames", info->frames,
		"duration_seconds", info->duration,
		"passes", info->passes,
		"decoder_bytes", (json_int_t)info->held_bytes);
	/* clang-format on */
}

bool vitr_cli_inspect_image(const options *o)
{
	vitr_picture_info info;
	if (!vitr_cli_check_image(o->file, &info))
		return false;
	if (o->json)
		return vitr_cli_print_json(info_as_json(&info));
	vitr_cli_print_row("Format", "%s", info.format);
	vitr_cli_print_row("Size", "%dx%d", info.width, info.height);
	if (info.frames > 1) {
		vitr_cli_print_row("Frames", "%d, in %g s", info.frames, info.duration);
		if (info.passes > 0)
			vitr_cli_print_row("Passes", "%d", info.passes);
		else
			vitr_cli_print_row("Passes", "endless");
	}
	vitr_cli_print_bytes("Decoder memory", (double)info.held_bytes);
	return true;
}
