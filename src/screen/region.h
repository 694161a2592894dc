/* A screen's time zone and locale. A name of NULL means the machine's zone, or the C locale. */
#ifndef SCREEN_REGION_H
#define SCREEN_REGION_H

#include <locale.h>
#include <vitrine/error.h>

/* The C library would take an unknown zone for UTC, and say nothing. */
bool vitr_zone_check(const char *name, vitr_error *error);

/* Sets TZ for the process. */
void vitr_zone_set(const char *name);

/* Takes "de_DE", "de-DE" or "de_DE.UTF-8". `*locale` is 0 for NULL, and on failure. */
bool vitr_locale_open(const char *name, locale_t *locale, vitr_error *error);
void vitr_locale_close(locale_t locale);

#endif
