#include "scene/lighting_cache.h"

#include <math.h>
#include <unistd.h>

#include "base/file.h"

enum { LONGEST_SIDE = 2048 };

/* An entry is one of these and its pixels, for each map that was asked for. */
typedef struct record {
	vitr_size size;
	float scale;
} record;

static bool make_key(vitr_digest *key, const char *path, bool with_sky)
{
	if (!vitr_digest_of_build(key))
		return false;
	vitr_digest_mix(key, (bool[]){ path != NULL, with_sky }, 2 * sizeof(bool));
	if (!path)
		return true;
	struct stat status;
	int fd = vitr_file_open(path, &status, NULL);
	if (fd < 0)
		return false;
	bool ok = vitr_digest_mix_file(key, fd, (uint64_t)status.st_size, NULL);
	close(fd);
	return ok;
}

static bool take_map(vitr_disk_reader *entry, vitr_light_map *map)
{
	record r;
	if (!vitr_disk_take(entry, &r, sizeof(r)) || VITR_MIN(r.size.width, r.size.height) < 1 ||
	    VITR_MAX(r.size.width, r.size.height) > LONGEST_SIDE || !isfinite(r.scale))
		return false;
	uint8_t *pixels =
		vitr_disk_take_array(entry, (uint64_t)r.size.height, 4 * (size_t)r.size.width);
	*map = (vitr_light_map){ pixels, r.size, r.scale, pixels };
	return pixels != NULL;
}

static bool find(const vitr_disk_cache *cache, vitr_digest key, vitr_light_map *const maps[2])
{
	vitr_disk_reader entry;
	if (!vitr_disk_open(&entry, cache, VITR_CACHED_LIGHT, key))
		return false;
	vitr_light_map first = { 0 };
	bool ok = (!maps[0] || take_map(&entry, &first)) && (!maps[1] || take_map(&entry, maps[1]));
	vitr_disk_close(&entry);
	if (ok && maps[0])
		*maps[0] = first;
	else
		free(first.owned);
	return ok;
}

static void keep(const vitr_disk_cache *cache, vitr_digest key, vitr_light_map *const maps[2])
{
	vitr_disk_writer entry;
	if (!vitr_disk_begin(&entry, cache, VITR_CACHED_LIGHT, key, NULL))
		return;
	for (int i = 0; i < 2; i++) {
		if (!maps[i])
			continue;
		record r = { maps[i]->size, maps[i]->scale };
		vitr_disk_put(&entry, &r, sizeof(r));
		vitr_disk_put(&entry, maps[i]->pixels,
			      4 * (size_t)r.size.width * (size_t)r.size.height);
	}
	vitr_disk_commit(&entry, NULL);
}

bool vitr_lighting_get(const vitr_disk_cache *cache, const char *path, vitr_light_map *lighting,
		       vitr_light_map *sky, vitr_error *error)
{
	vitr_light_map *const maps[] = { lighting, sky };
	vitr_digest key, after;
	bool keyed = vitr_disk_cache_is_on(cache) && make_key(&key, path, sky != NULL);
	if (keyed && find(cache, key, maps))
		return true;
	if (!(path ? vitr_lighting_load(path, lighting, sky, error)
		   : vitr_lighting_studio_sky(sky, error)))
		return false;
	/* The file may have been replaced meanwhile. */
	if (keyed && make_key(&after, path, sky != NULL) && vitr_digest_compare(&key, &after) == 0)
		keep(cache, key, maps);
	return true;
}
