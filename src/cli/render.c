/* vitrine render */
#include <stdlib.h>
#include <sys/stat.h>

#include "exhibit.h"
#include "picture.h"
#include "report.h"

static bool same_file(const char *a, const char *b)
{
	struct stat first, second;
	return b && stat(a, &first) == 0 && stat(b, &second) == 0 &&
	       first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static bool read_frame(vitr_renderer *renderer, picture *p)
{
	vitr_renderer_info info = vitr_renderer_get_info(renderer);
	p->width = info.width;
	p->height = info.height;
	p->rgba = calloc((size_t)info.width * (size_t)info.height, 4);
	if (!p->rgba)
		return vitr_cli_report_no_memory();
	vitr_error error;
	if (!vitr_renderer_read_pixels(renderer, p->rgba, &error))
		return vitr_cli_report("vitrine: %s", error.message);
	vitr_cli_unpremultiply(p);
	return true;
}

static bool spares_inputs(const options *o, const vitr_kiosk *kiosk)
{
	const char *out = o->picture_path, *named;
	bool input = same_file(out, o->file) || same_file(out, o->look.environment_path);
	for (size_t i = 0; kiosk && (named = vitr_kiosk_get_file(kiosk, i)); i++)
		input |= same_file(out, named);
	return !input || vitr_cli_report("%s: is an input; give -o another name", out);
}

static bool render(const options *o)
{
	if (!spares_inputs(o, NULL))
		return false;

	exhibit e;
	picture p = { 0 };
	bool ok = vitr_cli_exhibit_open(&e, o) && spares_inputs(o, e.kiosk) &&
		  e.kind->draw(&e, o->time_seconds) && read_frame(e.renderer, &p);
	vitr_cli_exhibit_close(&e);
	ok = ok && vitr_cli_save_png(&p, o->picture_path);
	free(p.rgba);
	return ok;
}

const subcommand vitr_cli_render = {
	.name = "render",
	.arguments = "FILE -o OUT.png ",
	.summary = "Draw FILE to a PNG picture, with no display",
	.groups = TAKES_FILE | TAKES_PICTURE | TAKES_SCREEN | TAKES_SIZE | TAKES_VIEW |
		  TAKES_IMPORT | TAKES_QUALITY,
	.run = render,
};
