#include "asset/beside.h"

#include <dirent.h>
#include <stdio.h>
#include <strings.h>

#include "asset/uri.h"

enum { MAX_BYTES = 256 << 20 };

const char *vitr_last_part(const char *path)
{
	const char *part = path;
	for (; *path; path++)
		if (*path == '/' || *path == '\\')
			part = path + 1;
	return part;
}

bool vitr_beside_init(vitr_beside *beside, const char *model_path, vitr_error *error)
{
	const char *name = vitr_last_part(model_path), *dot = strrchr(name, '.');
	snprintf(beside->stem, sizeof(beside->stem), "%.*s", dot ? (int)(dot - name) : NAME_MAX,
		 name);
	return vitr_uri_find_folder(model_path, beside->folder, error);
}

/* Looks in one subfolder, or "", for the name in any letter case. The least of several wins. */
static bool find_loosely(const vitr_beside *beside, const char *subfolder, const char *name,
			 char path[PATH_MAX])
{
	char relative[PATH_MAX], found[NAME_MAX + 1] = "";
	snprintf(relative, sizeof(relative), "./%s", subfolder);
	DIR *folder = vitr_uri_resolve(relative, beside->folder, path, NULL) ? opendir(path) : NULL;
	if (!folder)
		return false;
	for (const struct dirent *entry; (entry = readdir(folder));)
		if (strcasecmp(entry->d_name, name) == 0 &&
		    (!*found || strcmp(entry->d_name, found) < 0))
			snprintf(found, sizeof(found), "%s", entry->d_name);
	closedir(folder);
	snprintf(relative, sizeof(relative), "./%s/%s", subfolder, found);
	return *found && vitr_uri_resolve(relative, beside->folder, path, NULL);
}

/* These formats often name a file by where it lay on its author's computer. */
bool vitr_beside_read(const vitr_beside *beside, const char *name, vitr_bytes *bytes,
		      vitr_digest *digest, vitr_error *error)
{
	char path[PATH_MAX], media[NAME_MAX + 8];
	snprintf(media, sizeof(media), "%s.fbm", beside->stem);
	const char *const subfolders[] = { "", "textures", "Textures", media };
	bool found = vitr_uri_resolve(name, beside->folder, path, error);
	for (size_t i = 0; !found && i < VITR_COUNT(subfolders); i++)
		found = find_loosely(beside, subfolders[i], vitr_last_part(name), path);
	found = found && vitr_file_read(path, MAX_BYTES, bytes, error);
	*digest = (vitr_digest){ { found } };
	if (found)
		vitr_digest_mix(digest, bytes->data, bytes->size);
	else
		vitr_digest_mix(digest, error->message, strlen(error->message));
	return found;
}
