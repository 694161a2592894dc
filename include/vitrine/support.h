/* For programs that report their own failures as the library does. Any thread may call these. */
#ifndef VITRINE_SUPPORT_H
#define VITRINE_SUPPORT_H

#include <stdlib.h>
#include <string.h>
#include <vitrine/error.h>

#define VITR_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define VITR_MIN(a, b) ((a) < (b) ? (a) : (b))
#define VITR_MAX(a, b) ((a) > (b) ? (a) : (b))
#define VITR_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* `error` may be NULL. */
VITR_API void vitr_error_set(vitr_error *error, vitr_code code, const char *format, ...)
	VITR_PRINTF(3);

/* Puts a place and ": " in front of the message. */
VITR_API void vitr_error_prefix(vitr_error *error, const char *format, ...) VITR_PRINTF(2);

/* For `return vitr_fail(...)`. Macros, so that static analysis sees the false. */
#define vitr_fail(...) (vitr_error_set(__VA_ARGS__), false)
#define vitr_fail_in(...) (vitr_error_prefix(__VA_ARGS__), false)

/* For asking whether a value was set again as it was; floats too, where 0 and -0 may differ. */
static inline bool vitr_same_bytes(const void *a, const void *b, size_t size)
{
	return memcmp(a, b, size) == 0;
}

/* Zeroed. NULL always means failure, even for a count of zero. Release it with free(). */
VITR_API void *vitr_alloc(size_t count, size_t size, vitr_error *error);

VITR_API void *vitr_copy(const void *data, size_t count, size_t size, vitr_error *error);
VITR_API char *vitr_copy_string(const char *text, vitr_error *error);

/*
 * Makes room for `count` elements in the array whose pointer is at `array`, growing it by halves.
 * New elements are not zeroed. On failure the array is unchanged.
 */
VITR_API bool vitr_reserve(void *array, size_t *capacity, size_t count, size_t size,
			   vitr_error *error);

typedef struct vitr_bytes {
	uint8_t *data;
	size_t size;
} vitr_bytes;

/*
 * Reads a regular file of at most `max_bytes`; the caller frees `bytes->data`. An error holds the
 * cause alone, so that the caller can name the place.
 */
VITR_API bool vitr_file_read(const char *path, size_t max_bytes, vitr_bytes *bytes,
			     vitr_error *error);

#endif
