#include <vitrine/support.h>

#include <string.h>

static void report_exhaustion(size_t count, size_t size, vitr_error *error)
{
	vitr_error_set(error, VITR_ERROR_MEMORY, "out of memory: %.0f more bytes were needed",
		       (double)count * (double)size);
}

void *vitr_alloc(size_t count, size_t size, vitr_error *error)
{
	void *memory = calloc(VITR_MAX(count, 1), VITR_MAX(size, 1));
	if (!memory)
		report_exhaustion(count, size, error);
	return memory;
}

void *vitr_copy(const void *data, size_t count, size_t size, vitr_error *error)
{
	void *copy = vitr_alloc(count, size, error);
	if (copy && count > 0)
		memcpy(copy, data, count * size);
	return copy;
}

char *vitr_copy_string(const char *text, vitr_error *error)
{
	return vitr_copy(text, strlen(text) + 1, 1, error);
}

bool vitr_reserve(void *array, size_t *capacity, size_t count, size_t size, vitr_error *error)
{
	if (count <= *capacity)
		return true;
	size_t wanted = VITR_MAX(count, *capacity + *capacity / 2);
	void *elements;
	memcpy(&elements, array, sizeof(elements));
	elements = reallocarray(elements, wanted, size);
	if (!elements) {
		report_exhaustion(wanted, size, error);
		return false;
	}
	memcpy(array, &elements, sizeof(elements));
	*capacity = wanted;
	return true;
}
