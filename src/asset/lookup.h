/* A hash table from bytes to an index. All zeros is an empty one. */
#ifndef VITR_ASSET_LOOKUP_H
#define VITR_ASSET_LOOKUP_H

#include "asset/asset.h"

typedef struct vitr_lookup {
	struct json_t *table; /* Jansson's objects take any bytes as keys, and seed their hash */
} vitr_lookup;

/* VITR_NONE if the key is absent. */
size_t vitr_lookup_find(const vitr_lookup *lookup, const void *key, size_t key_size);
/* Copies the key. False if memory ran out. */
bool vitr_lookup_add(vitr_lookup *lookup, const void *key, size_t key_size, size_t index);
void vitr_lookup_release(vitr_lookup *lookup);

#endif
