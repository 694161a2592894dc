/* For a test's function that takes the place of a library's. Link with -export-dynamic. */
#ifndef TESTS_SUPPORT_STAND_IN_H
#define TESTS_SUPPORT_STAND_IN_H

#include <dlfcn.h>

#define STAND_IN __attribute__((visibility("default")))

/* The function that it stands in for. */
#define REAL(name) \
	({ \
		static void *real_; \
		void *found_ = __atomic_load_n(&real_, __ATOMIC_RELAXED); \
		if (!found_) \
			__atomic_store_n(&real_, found_ = dlsym(RTLD_NEXT, #name), \
					 __ATOMIC_RELAXED); \
		(__typeof__(&(name)))found_; \
	})

#endif
