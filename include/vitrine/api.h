/* What every public header needs. */
#ifndef VITRINE_API_H
#define VITRINE_API_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define VITR_API extern "C" __attribute__((visibility("default")))
#else
#define VITR_API __attribute__((visibility("default")))
#endif

/* The version of the library in use, such as "0.1.0". */
VITR_API const char *vitr_version(void);

#endif
