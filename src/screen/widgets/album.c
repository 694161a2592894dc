#include "screen/widgets/album.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <strings.h>

#include "screen/widgets/class.h"

bool vitr_names_picture(const char *path)
{
	static const char *const endings[] = { ".jpg", ".jpeg", ".png", ".webp", ".gif", ".svg" };
	const char *ending = strrchr(path, '.');
	for (size_t i = 0; ending && i < VITR_COUNT(endings); i++)
		if (strcasecmp(ending, endings[i]) == 0)
			return true;
	return false;
}

static bool is_picture(const struct dirent *entry)
{
	return vitr_names_picture(entry->d_name) && entry->d_name[0] != '.' &&
	       entry->d_type != DT_DIR;
}

/* The hash is stirred, since names that differ in one digit would otherwise keep their order. */
static uint32_t lot(const char *name, uint32_t round)
{
	uint32_t hash = vitr_hash_text(name, round * 0x9e3779b9U);
	return (hash ^ hash >> 15) * 0x85ebca6bU;
}

static bool precedes(const vitr_album *album, uint32_t round, const char *a, const char *b)
{
	if (album->shuffle && lot(a, round) != lot(b, round))
		return lot(a, round) < lot(b, round);
	return strverscmp(a, b) < 0;
}

bool vitr_album_turn(vitr_album *album, vitr_error *error)
{
	char next[sizeof(album->name)] = "", first[sizeof(album->name)] = "";
	DIR *folder = opendir(album->folder);
	int cause = errno;
	album->count = 0;
	for (const struct dirent *entry; folder && (entry = readdir(folder));) {
		const char *name = entry->d_name;
		if (!is_picture(entry))
			continue;
		album->count++;
		if (!*first || precedes(album, album->round + 1, name, first))
			snprintf(first, sizeof(first), "%s", name);
		if (*album->name && precedes(album, album->round, album->name, name) &&
		    (!*next || precedes(album, album->round, name, next)))
			snprintf(next, sizeof(next), "%s", name);
	}
	album->round += !*next;
	memcpy(album->name, *next ? next : first, sizeof(album->name));
	if (!folder)
		return vitr_fail(error, VITR_ERROR_INPUT, "%s: %s", album->folder, strerror(cause));
	closedir(folder);
	return *album->name ||
	       vitr_fail(error, VITR_ERROR_INPUT, "%s: there are no pictures in it", album->folder);
}
