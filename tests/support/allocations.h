/*
 * Counts the library's allocations, and fails the one that a test picks. Include it in one file of
 * a program, and link that with $(WRAP_ALLOCATIONS).
 */
#ifndef TESTS_SUPPORT_ALLOCATIONS_H
#define TESTS_SUPPORT_ALLOCATIONS_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

static atomic_long allocations;
/* This many succeed, and the next fails. It is negative once that has happened, or for none. */
static atomic_long allocations_left = -1;

void *__real_calloc(size_t count, size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__real_reallocarray(void *memory, size_t count, size_t size);
void *__wrap_reallocarray(void *memory, size_t count, size_t size);

static bool allocation_fails(void)
{
	allocations++;
	return allocations_left-- == 0;
}

void *__wrap_calloc(size_t count, size_t size)
{
	return allocation_fails() ? NULL : __real_calloc(count, size);
}

void *__wrap_reallocarray(void *memory, size_t count, size_t size)
{
	return allocation_fails() ? NULL : __real_reallocarray(memory, count, size);
}

#endif
