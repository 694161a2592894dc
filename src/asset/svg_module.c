/* A program of its own; see svg_module.h. */
#include "asset/svg_module.h"

#include <librsvg/rsvg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <unistd.h>

#include "asset/svg_census.h"
#include "base/confine.h"

enum { CSS_PIXELS_PER_INCH = 96 };

static const char out_of_memory[] = "it needs more memory than the limit allows";

static void confine(double memory_bytes)
{
	vitr_confine(memory_bytes, VITR_SVG_TIMEOUT_S);
	/* Filters would start a thread for each core, and their stacks count as data. */
	setenv("RAYON_NUM_THREADS", "1", true);
}

/* With no base file, librsvg follows no link but a data: URL. */
static RsvgHandle *load(GError **error)
{
	GMappedFile *file = g_mapped_file_new_from_fd(STDIN_FILENO, false, error);
	GBytes *bytes = file ? g_mapped_file_get_bytes(file) : NULL;
	if (!bytes || !vitr_svg_take_census(bytes, error))
		return NULL;
	GInputStream *text = g_memory_input_stream_new_from_bytes(bytes);
	/* The XML parser's own limits would refuse a large embedded photo. */
	return rsvg_handle_new_from_stream_sync(text, NULL, RSVG_HANDLE_FLAG_UNLIMITED, NULL,
						error);
}

/* Returns the cause of a failure, or "". */
static const char *draw(cairo_surface_t *surface, const RsvgRectangle *viewport)
{
	if (cairo_surface_status(surface) != CAIRO_STATUS_SUCCESS)
		return out_of_memory;
	GError *error = NULL;
	RsvgHandle *svg = load(&error);
	if (!svg)
		return error->message;
	rsvg_handle_set_dpi(svg, CSS_PIXELS_PER_INCH);
	cairo_t *cairo = cairo_create(surface);
	cairo_scale(cairo, cairo_image_surface_get_width(surface) / viewport->width,
		    cairo_image_surface_get_height(surface) / viewport->height);
	if (!rsvg_handle_render_document(svg, cairo, viewport, &error))
		return strcasestr(error->message, "memory") ? out_of_memory : error->message;
	cairo_surface_flush(surface);
	return "";
}

static void write_pixels(cairo_surface_t *surface)
{
	uint8_t *pixels = cairo_image_surface_get_data(surface);
	size_t size = (size_t)cairo_image_surface_get_stride(surface) *
		      (size_t)cairo_image_surface_get_height(surface);
	for (uint8_t *pixel = pixels; pixel < pixels + size; pixel += 4) {
		uint32_t argb;
		memcpy(&argb, pixel, sizeof(argb));
		argb = GUINT32_TO_BE(argb << 8 | argb >> 24);
		memcpy(pixel, &argb, sizeof(argb));
	}
	fwrite(pixels, 1, size, stdout);
}

int main(int count, char **arguments)
{
	if (count != 1 + VITR_SVG_ARGUMENTS) {
		fputs(VITR_SVG_MODULE " is run by libvitrine, and has no use alone\n", stderr);
		return 2;
	}
	double numbers[VITR_SVG_ARGUMENTS];
	for (int i = 0; i < VITR_SVG_ARGUMENTS; i++)
		numbers[i] = strtod(arguments[i + 1], NULL);
	confine(numbers[4]);

	cairo_surface_t *surface =
		cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)numbers[0], (int)numbers[1]);
	RsvgRectangle viewport = { 0, 0, numbers[2] / VITR_SVG_UNITS_PER_PIXEL,
				   numbers[3] / VITR_SVG_UNITS_PER_PIXEL };
	vitr_svg_reply reply = { 0 };
	g_strlcpy(reply.cause, draw(surface, &viewport), sizeof(reply.cause));
	g_strstrip(g_strdelimit(reply.cause, "\r\n", ' '));
	fwrite(&reply, sizeof(reply), 1, stdout);
	if (!reply.cause[0])
		write_pixels(surface);
	/* Ending frees everything at once. */
	_exit(fflush(stdout) != 0);
}
