/*
 * Packs with no skin or morph, and the hierarchies that they borrow, in an entry of the cache.
 * They are written as memory holds them, so only the same build may read them.
 */
#ifndef VITR_VERTEX_PACK_FILE_H
#define VITR_VERTEX_PACK_FILE_H

#include "base/disk_cache.h"
#include "vertex/clusters/hierarchy.h"
#include "vertex/pack.h"

/* What a pack may refer to. */
typedef struct vitr_pack_setting {
	const vitr_hierarchy *hierarchies;
	size_t hierarchy_count, piece_count, group_count;
} vitr_pack_setting;

/* Only what is left of it once it is trimmed. */
void vitr_hierarchy_put(const vitr_hierarchy *hierarchy, vitr_disk_writer *entry);
void vitr_pack_put(const vitr_pack *pack, const vitr_hierarchy *hierarchies,
		   vitr_disk_writer *entry);

/* These check every count and index. Release the result even on failure. */
bool vitr_hierarchy_take(vitr_hierarchy *hierarchy, vitr_disk_reader *entry);
bool vitr_pack_take(vitr_pack *pack, const vitr_pack_setting *setting, vitr_disk_reader *entry);

#endif
