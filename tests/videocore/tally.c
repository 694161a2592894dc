/*
 * Preloaded to count the allocations that a program and libvitrine ask for, by themselves or
 * through the C library, and not those of the drivers. Prints the count at exit.
 */
#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DEPTH = 16 };

static _Atomic unsigned long total;
static __thread bool busy __attribute__((tls_model("initial-exec")));
static bool started;

/* The program itself has an empty name. */
static const char *module_of(void *address)
{
	struct dl_find_object found;
	return _dl_find_object(address, &found) == 0 ? found.dlfo_link_map->l_name : "generated";
}

static bool only_passes_on(const char *module)
{
	return strstr(module, "/libc.so") || strstr(module, "/libstdc++") ||
	       strstr(module, "/libasan") || strstr(module, "/libmeshoptimizer") ||
	       strstr(module, "/tally.so");
}

static void tally(void *caller)
{
	if (busy || !started)
		return;
	busy = true;
	const char *module = module_of(caller);
	void *stack[MAX_DEPTH];
	int depth = only_passes_on(module) ? backtrace(stack, MAX_DEPTH) : 0;
	for (int i = 0; i < depth && only_passes_on(module); i++)
		module = module_of(stack[i]);
	total += !*module || strstr(module, "/libvitrine");
	busy = false;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's are reserved */
#define COUNTED(type, name, parameters, ...) \
	type name parameters \
	{ \
		static type(*next) parameters; \
		if (!next) \
			next = dlsym(RTLD_NEXT, #name); \
		tally(__builtin_return_address(0)); \
		return next(__VA_ARGS__); \
	}

COUNTED(void *, malloc, (size_t size), size)
COUNTED(void *, calloc, (size_t count, size_t size), count, size)
COUNTED(void *, realloc, (void *old, size_t size), old, size)
COUNTED(void *, reallocarray, (void *old, size_t count, size_t size), old, count, size)
COUNTED(void *, aligned_alloc, (size_t alignment, size_t size), alignment, size)
COUNTED(int, posix_memalign, (void **out, size_t alignment, size_t size), out, alignment, size)
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

/* The first backtrace loads the unwinder, which is not safe to do from within malloc(). */
__attribute__((constructor)) static void start(void)
{
	backtrace(&(void *){ NULL }, 1);
	started = true;
}

__attribute__((destructor)) static void report(void)
{
	printf("%lu\n", total);
}
