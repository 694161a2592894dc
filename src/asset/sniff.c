#include "asset/sniff.h"

#include <ctype.h>
#include <vitrine/support.h>

static const struct {
	size_t offset;
	const char *magic, *kind;
} signatures[] = {
	{ 0, "version https://git-lfs", "a Git LFS pointer; fetch the file with `git lfs pull`" },
	{ 0, "<!DOCTYPE html", "an HTML page; download the raw file" },
	{ 0, "<!doctype html", "an HTML page; download the raw file" },
	{ 0, "<html", "an HTML page; download the raw file" },
	{ 0, "<", "XML" },
	{ 0, "PK\3\4", "a ZIP archive" },
	{ 0, "\x1f\x8b", "compressed with gzip" },
	{ 0, "\x89PNG\r\n\x1a\n", "a PNG image" },
	{ 0, "\xff\xd8\xff", "a JPEG image" },
	{ 8, "WEBP", "a WebP image" },
	{ 4, "ftypavif", "an AVIF image" },
	{ 4, "ftyphei", "a HEIC image" },
	{ 0, "GIF8", "a GIF image" },
	{ 0, "BM", "a BMP image" },
	{ 0, "II*", "a TIFF image" },
	{ 1, "KTX ", "a KTX texture" },
	{ 0, "DDS ", "a DDS texture" },
	{ 0, "solid", "an STL model" },
	{ 0, "ply", "a PLY model" },
	{ 0, "Kaydara FBX", "an FBX model" },
	{ 0, "; FBX", "an FBX model" },
	{ 0, "BLENDER", "a Blender file" },
	{ 0, "ISO-10303", "a STEP model" },
};

/* It has no magic: 80 free bytes, a count, then 50 bytes a triangle. */
bool vitr_is_binary_stl(const uint8_t *data, uint64_t size)
{
	if (size <= 84)
		return false;
	uint32_t triangles;
	memcpy(&triangles, data + 80, sizeof(triangles));
	return size - 84 == 50 * (uint64_t)triangles;
}

const char *vitr_sniff(const uint8_t *data, size_t size)
{
	if (vitr_is_binary_stl(data, size))
		return "an STL model";
	if (size > 80 &&
	    (memcmp(data + 72, "S      1", 8) == 0 || memcmp(data + 72, "S0000001", 8) == 0))
		return "an IGES model";
	for (; size > 0 && isspace(*data); size--)
		data++;
	if (size == 0)
		return "empty";
	for (size_t i = 0; i < VITR_COUNT(signatures); i++) {
		size_t offset = signatures[i].offset;
		if (size > offset &&
		    vitr_starts_with(data + offset, size - offset, signatures[i].magic))
			return signatures[i].kind;
	}
	return NULL;
}
