/* The fonts that can be chosen from: the machine's, and those that the program added. */
#ifndef VITR_TEXT_CATALOG_H
#define VITR_TEXT_CATALOG_H

#include <fontconfig/fontconfig.h>
#include <vitrine/error.h>

/* Starts zeroed, but for `only_added`. */
typedef struct vitr_catalog {
	bool only_added;
	FcConfig *config;
} vitr_catalog;

void vitr_catalog_release(vitr_catalog *catalog);

/* Makes `config`, if it is not yet made. */
bool vitr_catalog_load(vitr_catalog *catalog, vitr_error *error);

bool vitr_catalog_add(vitr_catalog *catalog, const char *path, vitr_error *error);
int vitr_catalog_added_count(const vitr_catalog *catalog);

/* Whether it is of a format that can be shaped and scaled. */
bool vitr_catalog_usable(const FcPattern *font);

#endif
