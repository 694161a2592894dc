#include <math.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>
#include <vitrine/support.h>

#include "asset/codec.h"
#include "asset/svg_module.h"
#include "asset/svg_size.h"
#include "base/module.h"

/* A drawing may be in any unit. One that is larger is said to be this long. */
enum { LONGEST_SIDE = 16384, LONGEST_VIEWPORT = 1000000000 };

/* The module, its libraries, and a tree some times the size of the text. */
enum { MODULE_BYTES = 4 << 20, BYTES_PER_BYTE_OF_TEXT = 4 };

static bool read_header(vitr_decoding *decoding, vitr_svg_size *viewport)
{
	bool is_svg;
	if (!vitr_svg_measure(&decoding->cursor, viewport, &is_svg, decoding->error))
		return false;
	double longest = fmax(viewport->width, viewport->height);
	if (longest > LONGEST_VIEWPORT)
		return vitr_fail(decoding->error, VITR_ERROR_INPUT,
				 "the SVG is past the limit of %d pixels a side", LONGEST_VIEWPORT);
	double scale = fmin(LONGEST_SIDE / longest, 1);
	uint64_t text_bytes = decoding->cursor.source->size;
	return vitr_decoding_admit(decoding, (uint32_t)fmax(round(viewport->width * scale), 1),
				   (uint32_t)fmax(round(viewport->height * scale), 1),
				   MODULE_BYTES + BYTES_PER_BYTE_OF_TEXT * text_bytes);
}

/* The module gets the text and no path, so that it has nothing to resolve a link against. */
static bool copy_text(vitr_byte_cursor *cursor, int fd)
{
	const uint8_t *data;
	cursor->offset = 0;
	for (size_t size; (size = vitr_byte_cursor_take(cursor, SIZE_MAX, &data)) > 0;)
		if (write(fd, data, size) != (ssize_t)size)
			return false;
	return lseek(fd, 0, SEEK_SET) == 0;
}

static bool start(vitr_decoding *decoding, vitr_svg_size viewport, vitr_module *module)
{
	const double numbers[VITR_SVG_ARGUMENTS] = {
		decoding->target.width,
		decoding->target.height,
		ceil(viewport.width * VITR_SVG_UNITS_PER_PIXEL),
		ceil(viewport.height * VITR_SVG_UNITS_PER_PIXEL),
		(double)decoding->memory_limit,
	};
	char words[VITR_SVG_ARGUMENTS][24];
	const char *arguments[VITR_SVG_ARGUMENTS + 2] = { VITR_SVG_MODULE };
	for (size_t i = 0; i < VITR_SVG_ARGUMENTS; i++) {
		snprintf(words[i], sizeof(words[i]), "%.0f", numbers[i]);
		arguments[i + 1] = words[i];
	}
	vitr_module_desc desc = { VITR_SVG_MODULE, arguments, memfd_create("svg", MFD_CLOEXEC),
				  VITR_SVG_TIMEOUT_S, decoding->cancelled };
	bool ok = desc.input >= 0 && copy_text(&decoding->cursor, desc.input)
			  ? vitr_module_start(module, &desc, decoding->error)
			  : vitr_fail(decoding->error, VITR_ERROR_SYSTEM,
				      "cannot pass the SVG to its module: %m");
	if (desc.input >= 0)
		close(desc.input);
	return ok;
}

static bool receive(vitr_decoding *decoding, vitr_module *module, void *data, size_t size)
{
	vitr_module_status status = vitr_module_read(module, data, size);
	if (status == VITR_MODULE_OK)
		return true;
	if (status == VITR_MODULE_ENDED)
		return vitr_fail(decoding->error, VITR_ERROR_INPUT,
				 "librsvg stopped; the SVG may need more than the limit of %zu MiB",
				 decoding->memory_limit >> 20);
	/* It may not be the file's fault: a first run can spend the time on scanning fonts. */
	return vitr_decoding_goes_on(decoding) &&
	       vitr_fail(decoding->error, VITR_ERROR_SYSTEM,
			 "the SVG takes longer to draw than the limit of %d s", VITR_SVG_TIMEOUT_S);
}

static bool receive_pixels(vitr_decoding *decoding, vitr_module *module)
{
	vitr_svg_reply reply;
	if (!receive(decoding, module, &reply, sizeof(reply)))
		return false;
	if (reply.cause[0])
		return vitr_fail(decoding->error, VITR_ERROR_INPUT, "cannot draw the SVG: %.*s",
				 (int)sizeof(reply.cause), reply.cause);
	vitr_size size = decoding->target;
	bool ok = vitr_decoding_begin(decoding, size, 1, VITR_ROW_PREMULTIPLIED);
	for (int y = 0; ok && y < size.height; y++) {
		uint8_t *row = vitr_decoding_next_row(decoding);
		ok = receive(decoding, module, row, 4 * (size_t)size.width) &&
		     vitr_decoding_add_row(decoding, row);
	}
	return ok;
}

bool vitr_svg_decode(vitr_decoding *decoding)
{
	vitr_svg_size viewport;
	if (!read_header(decoding, &viewport))
		return false;
	if (decoding->header_only) {
		char path[PATH_MAX];
		return vitr_module_find(VITR_SVG_MODULE, path, decoding->error);
	}
	vitr_module module;
	if (!start(decoding, viewport, &module))
		return false;
	bool ok = receive_pixels(decoding, &module);
	vitr_module_end(&module);
	return ok;
}
