/* Filling in a vitr_error. */
#ifndef VITR_BASE_ERROR_H
#define VITR_BASE_ERROR_H

#include <vitrine/error.h>

#define VITR_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* `error` may be NULL. */
void vitr_error_set(vitr_error *error, vitr_code code, const char *format, ...) VITR_PRINTF(3);

/* Puts a place and ": " in front of the message. */
void vitr_error_prefix(vitr_error *error, const char *format, ...) VITR_PRINTF(2);

/* For `return vitr_fail(...)`. Macros, so that static analysis sees the false. */
#define vitr_fail(...) (vitr_error_set(__VA_ARGS__), false)
#define vitr_fail_in(...) (vitr_error_prefix(__VA_ARGS__), false)

#endif
