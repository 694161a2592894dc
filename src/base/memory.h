/* Allocation that reports failure. Release all of it with free(). */
#ifndef VITR_BASE_MEMORY_H
#define VITR_BASE_MEMORY_H

#include <stdlib.h>
#include <string.h>
#include <vitrine/error.h>

#define VITR_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define VITR_MIN(a, b) ((a) < (b) ? (a) : (b))
#define VITR_MAX(a, b) ((a) > (b) ? (a) : (b))

/* For asking whether a value was set again as it was; floats too, where 0 and -0 may differ. */
static inline bool vitr_same_bytes(const void *a, const void *b, size_t size)
{
	return memcmp(a, b, size) == 0;
}

/* Zeroed. NULL always means failure, even for a count of zero. */
void *vitr_alloc(size_t count, size_t size, vitr_error *error);

void *vitr_copy(const void *data, size_t count, size_t size, vitr_error *error);
char *vitr_copy_string(const char *text, vitr_error *error);

/*
 * Makes room for `count` elements in the array whose pointer is at `array`, growing it by halves.
 * New elements are not zeroed. On failure the array is unchanged.
 */
bool vitr_reserve(void *array, size_t *capacity, size_t count, size_t size, vitr_error *error);

#endif
