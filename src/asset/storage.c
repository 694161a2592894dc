#include "asset/storage.h"

#include <string.h>
#include <vitrine/support.h>

bool vitr_storage_adopt(vitr_storage *storage, void *block)
{
	if (block && vitr_reserve(&storage->blocks, &storage->capacity, storage->count + 1,
				  sizeof(*storage->blocks), NULL)) {
		storage->blocks[storage->count++] = block;
		return true;
	}
	free(block);
	vitr_faults_out_of_memory(storage->faults);
	return false;
}

void *vitr_storage_alloc(vitr_storage *storage, size_t count, size_t size)
{
	void *block = vitr_alloc(count, size, NULL);
	return vitr_storage_adopt(storage, block) ? block : NULL;
}

const char *vitr_storage_copy_string(vitr_storage *storage, const char *text)
{
	if (!text)
		return NULL;
	char *copy = vitr_copy_string(text, NULL);
	return vitr_storage_adopt(storage, copy) ? copy : NULL;
}

void vitr_storage_release(vitr_storage *storage)
{
	for (size_t i = 0; i < storage->count; i++)
		free(storage->blocks[i]);
	free(storage->blocks);
	*storage = (vitr_storage){ 0 };
}
