/*
 * An entry of the disk cache whose seal is right. The first byte says which kind follows:
 *   L   light
 *   C   a module's conversion
 *   P   packs. Their layout is this build's own, so the input only says how to spoil real ones.
 */
#include <math.h>

#include "asset/asset.h"
#include "base/module.h"
#include "fuzz.h"
#include "hill.h"
#include "packed.h"
#include "scene/lighting_cache.h"
#include "vertex/pack_file.h"

const char fuzz_name[] = "entries";

static const vitr_disk_cache cache = { .folder = "unused" };
static vitr_bytes entry, written;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
__typeof__(vitr_disk_open) __wrap_vitr_disk_open;
__typeof__(vitr_disk_begin) __wrap_vitr_disk_begin;
__typeof__(vitr_disk_put) __wrap_vitr_disk_put;
__typeof__(vitr_module_find) __wrap_vitr_module_find;
__typeof__(vitr_module_start) __wrap_vitr_module_start;
__typeof__(vitr_lighting_studio_sky) __wrap_vitr_lighting_studio_sky;

bool __wrap_vitr_disk_open(vitr_disk_reader *reader, const vitr_disk_cache *from, vitr_cached kind,
			   vitr_digest key)
{
	(void)from, (void)kind, (void)key;
	*reader =
		(vitr_disk_reader){ fmemopen(entry.data, entry.size, "r"), entry.size, entry.size };
	return reader->file != NULL;
}

void __wrap_vitr_disk_put(vitr_disk_writer *writer, const void *data, size_t size)
{
	(void)writer;
	if (size == 0)
		return;
	REQUIRE(written.data = realloc(written.data, written.size + size));
	memcpy(written.data + written.size, data, size);
	written.size += size;
}

bool __wrap_vitr_module_find(const char *name, char path[PATH_MAX], vitr_error *error)
{
	(void)name, (void)error;
	return snprintf(path, PATH_MAX, "/") > 0;
}

/* What an entry that is refused would lead to. */
bool __wrap_vitr_disk_begin(vitr_disk_writer *writer, const vitr_disk_cache *to, vitr_cached kind,
			    vitr_digest key, vitr_error *error)
{
	(void)writer, (void)to, (void)kind, (void)key;
	return vitr_fail(error, VITR_ERROR_SYSTEM, "nothing is kept");
}

bool __wrap_vitr_module_start(vitr_module *module, const vitr_module_desc *desc, vitr_error *error)
{
	(void)module, (void)desc;
	return vitr_fail(error, VITR_ERROR_SYSTEM, "nothing is converted");
}

bool __wrap_vitr_lighting_studio_sky(vitr_light_map *sky, vitr_error *error)
{
	(void)sky;
	return vitr_fail(error, VITR_ERROR_SYSTEM, "nothing is painted");
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static bool read_light(void)
{
	vitr_light_map sky = { 0 };
	if (!vitr_lighting_get(&cache, NULL, NULL, &sky, NULL))
		return false;
	REQUIRE(sky.size.width > 0 && sky.size.height > 0 && isfinite(sky.scale));
	size_t size = 4 * (size_t)sky.size.width * (size_t)sky.size.height;
	REQUIRE(size < entry.size && memmem(entry.data, entry.size, sky.pixels, size));
	free(sky.owned);
	return true;
}

static bool read_conversion(void)
{
	vitr_asset asset;
	vitr_error error = { .code = VITR_OK };
	bool ok = vitr_asset_load(&asset, fuzz_write("part.obj", "v", 1),
				  &(vitr_request){ .cache = &cache }, NULL, NULL, &error);
	REQUIRE(ok || error.message[0]);
	vitr_asset_release(&asset);
	return ok;
}

static void ignore_progress(void *user, double triangles)
{
	(void)user, (void)triangles;
}

static void write_packs(void)
{
	vitr_geometry *hill = make_hill();
	vitr_subject subject = { .geometry = hill };
	vitr_hierarchy hierarchy;
	vitr_hierarchy_init(&hierarchy, &subject);
	vitr_build_watch watch = { .advance = ignore_progress };
	REQUIRE(vitr_hierarchy_build(&hierarchy, &subject, &watch, NULL));
	REQUIRE(vitr_hierarchy_has_levels(&hierarchy) &&
		vitr_geometry_adopt(hill, &hierarchy, NULL));
	vitr_pack pack;
	vitr_piece piece = { .geometry = hill, .transform = VITR_IDENTITY };
	REQUIRE(vitr_pack_create(&pack, &piece, 1, VITR_MEETS_ITSELF, NULL));
	vitr_hierarchy_put(&hierarchy, NULL);
	vitr_pack_put(&pack, &hierarchy, NULL);
	vitr_pack_release(&pack);
	vitr_geometry_destroy(hill);
	vitr_hierarchy_release(&hierarchy);
}

/* Each three bytes give a place, and the bits to flip there. */
static void spoil(vitr_bytes packs, vitr_bytes changes)
{
	for (size_t i = 0; i + 3 <= changes.size; i += 3)
		packs.data[(changes.data[i] | (size_t)changes.data[i + 1] << 8) % packs.size] ^=
			changes.data[i + 2];
}

static bool read_packs(vitr_bytes changes)
{
	if (!written.data)
		write_packs();
	entry = written;
	spoil(entry, changes);
	vitr_disk_reader reader;
	REQUIRE(__wrap_vitr_disk_open(&reader, &cache, VITR_CACHED_PACKS, (vitr_digest){ 0 }));
	vitr_hierarchy hierarchy;
	vitr_pack pack = { 0 };
	bool ok = vitr_hierarchy_take(&hierarchy, &reader) &&
		  vitr_pack_take(&pack, &(vitr_pack_setting){ &hierarchy, 1, 1, 1 }, &reader);
	if (ok)
		require_sound_pack(&pack);
	vitr_pack_release(&pack);
	vitr_hierarchy_release(&hierarchy);
	vitr_disk_close(&reader);
	spoil(entry, changes); /* which mends it */
	return ok;
}

bool fuzz_one(vitr_bytes input)
{
	if (input.size == 0)
		return false;
	entry = (vitr_bytes){ input.data + 1, input.size - 1 };
	return *input.data == 'L'   ? read_light()
	       : *input.data == 'C' ? read_conversion()
				    : read_packs(entry);
}
