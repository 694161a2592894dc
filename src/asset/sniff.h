/* Telling what a file is from its first bytes, so that a refusal can say so. */
#ifndef VITR_ASSET_SNIFF_H
#define VITR_ASSET_SNIFF_H

#include <string.h>
#include <vitrine/api.h>

static inline bool vitr_starts_with(const uint8_t *data, size_t size, const char *text)
{
	return size >= strlen(text) && memcmp(data, text, strlen(text)) == 0;
}

/* What follows "it is", such as "a WebP image"; NULL if the kind is unknown. */
const char *vitr_sniff(const uint8_t *data, size_t size);

/* `size` is the whole file's; only its first 84 bytes are read. */
bool vitr_is_binary_stl(const uint8_t *data, uint64_t size);

#endif
