#include "text/catalog.h"

#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <vitrine/support.h>

void vitr_catalog_release(vitr_catalog *catalog)
{
	if (catalog->config)
		FcConfigDestroy(catalog->config);
}

bool vitr_catalog_load(vitr_catalog *catalog, vitr_error *error)
{
	if (catalog->config)
		return true;
	FcConfig *config = FcConfigCreate();
	/* Unlike FcInitLoadConfig(), this is silent on a machine with no settings. */
	if (config && !catalog->only_added)
		FcConfigParseAndLoad(config, NULL, FcFalse);
	if (config && FcConfigBuildFonts(config)) {
		catalog->config = config;
		return true;
	}
	if (config)
		FcConfigDestroy(config);
	return vitr_fail(error, VITR_ERROR_MEMORY, "out of memory while listing the fonts");
}

bool vitr_catalog_usable(const FcPattern *font)
{
	FcChar8 *format;
	return FcPatternGetString(font, FC_FONTFORMAT, 0, &format) == FcResultMatch &&
	       (strcmp((char *)format, "TrueType") == 0 || strcmp((char *)format, "CFF") == 0);
}

int vitr_catalog_added_count(const vitr_catalog *catalog)
{
	FcFontSet *added =
		catalog->config ? FcConfigGetFonts(catalog->config, FcSetApplication) : NULL;
	return added ? added->nfont : 0;
}

static bool was_added(const vitr_catalog *catalog, const char *path)
{
	for (int i = vitr_catalog_added_count(catalog) - 1; i >= 0; i--) {
		FcPattern *font = FcConfigGetFonts(catalog->config, FcSetApplication)->fonts[i];
		FcChar8 *file;
		if (FcPatternGetString(font, FC_FILE, 0, &file) == FcResultMatch &&
		    strcmp((char *)file, path) == 0 && vitr_catalog_usable(font))
			return true;
	}
	return false;
}

/* Adding a file again changes nothing, so a program may reload its settings for ever. */
static bool add_file(vitr_catalog *catalog, const char *path)
{
	return was_added(catalog, path) ||
	       (FcConfigAppFontAddFile(catalog->config, (const FcChar8 *)path) &&
		was_added(catalog, path));
}

static int is_visible(const struct dirent *entry)
{
	return entry->d_name[0] != '.';
}

/*
 * Returns whether it holds a font. FcConfigAppFontAddDir() would write a cache, and print a
 * complaint where it cannot. Links to folders are not followed, since they can form loops.
 */
static bool add_folder(vitr_catalog *catalog, char path[PATH_MAX])
{
	struct dirent **entries;
	int count = scandir(path, &entries, is_visible, alphasort);
	if (count < 0)
		return false;
	bool found = false;
	size_t length = strlen(path), room = PATH_MAX - length;
	for (int i = 0; i < count; i++) {
		struct stat status;
		bool fits = (size_t)snprintf(path + length, room, "/%s", entries[i]->d_name) < room;
		if (fits && lstat(path, &status) == 0 && S_ISDIR(status.st_mode))
			found |= add_folder(catalog, path);
		else if (fits && stat(path, &status) == 0 && S_ISREG(status.st_mode))
			found |= add_file(catalog, path);
		free(entries[i]);
	}
	free(entries);
	return found;
}

bool vitr_catalog_add(vitr_catalog *catalog, const char *path, vitr_error *error)
{
	/* Faces are opened later, perhaps from another working folder. */
	char absolute[PATH_MAX];
	struct stat status;
	if (!realpath(path, absolute) || stat(absolute, &status) != 0 ||
	    access(absolute, R_OK) != 0)
		return vitr_fail(error, VITR_ERROR_INPUT, "%s: %m", path);
	if (!vitr_catalog_load(catalog, error))
		return false;
	bool folder = S_ISDIR(status.st_mode);
	if (folder ? add_folder(catalog, absolute)
		   : S_ISREG(status.st_mode) && add_file(catalog, absolute))
		return true;
	return vitr_fail(error, VITR_ERROR_INPUT, "%s: %s TrueType, OpenType or WOFF font", path,
			 folder ? "holds no" : "is not a");
}
