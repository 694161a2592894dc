#include "screen/region.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>
#include <vitrine/support.h>

bool vitr_zone_check(const char *name, vitr_error *error)
{
	if (!name || strcmp(name, "UTC") == 0)
		return true;
	const char *folder = getenv("TZDIR");
	char path[PATH_MAX];
	struct stat status;
	snprintf(path, sizeof(path), "%s/%s", folder ? folder : "/usr/share/zoneinfo", name);
	return (!strchr(name, '.') && stat(path, &status) == 0 && S_ISREG(status.st_mode)) ||
	       vitr_fail(error, VITR_ERROR_INPUT,
			 "the package tzdata has no time zone '%.60s'; a name such as "
			 "Europe/Berlin is wanted",
			 name);
}

/*
 * Other threads read the environment. Replacing a variable's value is safe for them and adding one
 * is not, so the first call, which comes before any source has started, always leaves TZ set.
 */
void vitr_zone_set(const char *name)
{
	const char *current = getenv("TZ");
	if (!name)
		name = current ? current : ":/etc/localtime";
	if (!current || strcmp(current, name) != 0)
		setenv("TZ", name, 1);
	tzset();
}

bool vitr_locale_open(const char *name, locale_t *locale, vitr_error *error)
{
	*locale = (locale_t)0;
	if (!name)
		return true;
	/* Always UTF-8, whatever follows the dot: the canvas draws nothing else. */
	char full[64];
	size_t length = VITR_MIN(strcspn(name, "."), 40);
	snprintf(full, sizeof(full), "%.*s.UTF-8", (int)length, name);
	for (size_t i = 0; i < length; i++)
		if (full[i] == '-')
			full[i] = '_';
	*locale = newlocale(LC_NUMERIC_MASK | LC_TIME_MASK, full, (locale_t)0);
	if (!*locale && errno == ENOMEM)
		return vitr_fail(error, VITR_ERROR_MEMORY, "out of memory");
	return *locale || vitr_fail(error, VITR_ERROR_INPUT,
				    "the locale %s is not on this machine: 'locale -a' lists those "
				    "that are, and 'sudo dpkg-reconfigure locales' adds one",
				    full);
}

void vitr_locale_close(locale_t locale)
{
	if (locale)
		freelocale(locale);
}
