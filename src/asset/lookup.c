#include "asset/lookup.h"

#include <jansson.h>

size_t vitr_lookup_find(const vitr_lookup *lookup, const void *key, size_t key_size)
{
	const json_t *index = json_object_getn(lookup->table, key, key_size);
	return index ? (size_t)json_integer_value(index) : VITR_NONE;
}

bool vitr_lookup_add(vitr_lookup *lookup, const void *key, size_t key_size, size_t index)
{
	if (!lookup->table)
		lookup->table = json_object();
	return json_object_setn_new_nocheck(lookup->table, key, key_size,
					    json_integer((json_int_t)index)) == 0;
}

void vitr_lookup_release(vitr_lookup *lookup)
{
	json_decref(lookup->table);
	lookup->table = NULL;
}
