/* Blocks of memory that are freed together. Running out is a fault of the file being read. */
#ifndef VITR_ASSET_STORAGE_H
#define VITR_ASSET_STORAGE_H

#include "asset/faults.h"

typedef struct vitr_asset_storage {
	vitr_faults *faults;
	void **blocks;
	size_t count, capacity;
} vitr_storage;

/* Takes over a block from the heap, and frees it on failure. */
bool vitr_storage_adopt(vitr_storage *storage, void *block);
/* Zeroed. */
void *vitr_storage_alloc(vitr_storage *storage, size_t count, size_t size);
/* NULL gives NULL. */
const char *vitr_storage_copy_string(vitr_storage *storage, const char *text);
void vitr_storage_release(vitr_storage *storage);

#endif
