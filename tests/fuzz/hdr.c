/* A Radiance picture. Any other input is read as a picture for the canvas. */
#include <math.h>

#include "asset/picture_file.h"
#include "asset/radiance.h"
#include "asset/svg_size.h"
#include "fuzz.h"

/* Past this an input is only slow. */
enum { MOST_PIXELS = 1 << 14 };

enum { MEMORY_LIMIT = 16 << 20 };

const char fuzz_name[] = "hdr";

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
__typeof__(calloc) __wrap_calloc, __real_calloc;

/* No size that a small file merely claims may be allocated. */
void *__wrap_calloc(size_t count, size_t size)
{
	REQUIRE((uint64_t)count * size <= MEMORY_LIMIT);
	return __real_calloc(count, size);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static bool read_radiance(const char *path, vitr_size largest)
{
	vitr_hdr_image image;
	vitr_error error = { .code = VITR_OK };
	if (!vitr_radiance_read(path, largest, &image, &error)) {
		REQUIRE(error.code == VITR_ERROR_INPUT && error.message[0]);
		return false;
	}
	REQUIRE(image.size.width <= largest.width && image.size.height <= largest.height);
	for (int i = 0; i < 3 * image.size.width * image.size.height; i++)
		REQUIRE(isfinite(image.rgb[i]) && image.rgb[i] >= 0);
	free(image.rgb);
	return true;
}

/* Only a child program draws one. */
static bool measure_svg(vitr_bytes input)
{
	vitr_byte_cursor cursor = { .source = &(vitr_image_source){ .data = input.data,
								    .size = input.size } };
	vitr_svg_size size;
	bool is_svg,
		ok = vitr_svg_measure(&cursor, &size, &is_svg, &(vitr_error){ .code = VITR_OK });
	REQUIRE(!ok || (size.width >= 0 && size.height >= 0));
	return ok;
}

static bool read_picture(vitr_bytes input)
{
	vitr_picture_desc desc = { NULL, input.data, input.size, MEMORY_LIMIT };
	vitr_picture_file file;
	bool ok = vitr_picture_file_open(&file, &desc, &(vitr_error){ .code = VITR_OK });
	REQUIRE(!ok || (file.info.width > 0 && file.info.height > 0 && file.info.frames > 0));
	if (ok && !file.scalable)
		ok = (double)file.info.width * file.info.height * file.info.frames <= MOST_PIXELS &&
		     vitr_picture_check(&desc, NULL, &(vitr_error){ .code = VITR_OK });
	vitr_picture_file_close(&file);
	return ok;
}

bool fuzz_one(vitr_bytes input)
{
	if (input.size > 0 && input.data[0] == '<')
		return measure_svg(input);
	if (input.size > 0 && input.data[0] != '#' && input.data[0] != 'v')
		return read_picture(input);
	const char *path = fuzz_write("sky.hdr", input.data, input.size);
	return read_radiance(path, (vitr_size){ 32, 16 }) &&
	       read_radiance(path, (vitr_size){ 5, 3 });
}
