/*
 * Shared libraries that cost nothing until they are first needed. List the functions once, and
 * call them through a struct of pointers that have their true types:
 *
 *	#define FUNCTIONS(X) X(QRcode_, encodeString8bit) X(QRcode_, free)
 *	static struct { FUNCTIONS(VITR_LIBRARY_POINTER) } qrcode;
 *	static vitr_library library = VITR_LIBRARY("libqrencode.so.4", "libqrencode4", FUNCTIONS,
 *						   &qrcode, NULL);
 *
 * It is all inline, so that the library and the program each have their own, and it is not API.
 */
#ifndef VITR_LATE_LIBRARY_H
#define VITR_LATE_LIBRARY_H

#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <vitrine/support.h>

typedef struct vitr_library {
	const char *soname;
	const char *package;	     /* what an error tells the user to install */
	const char *names;	     /* each ends with a zero, and the list with another */
	void *pointers;		     /* receives the functions, in the order of `names` */
	void (*start)(void *handle); /* may be NULL; runs once */
	pthread_mutex_t loading;
	atomic_bool loaded;
} vitr_library;

#define VITR_LIBRARY_POINTER(prefix, name) __typeof__(prefix##name) *name;
#define VITR_LIBRARY_NAME(prefix, name) #prefix #name "\0"
/* clang-format off */
#define VITR_LIBRARY(soname, package, FUNCTIONS, pointers, start) \
	{ soname, package, FUNCTIONS(VITR_LIBRARY_NAME), pointers, start, \
	  PTHREAD_MUTEX_INITIALIZER, false }
/* clang-format on */

/* Where <jpeglib.h> is included. libjpeg-turbo is built as one or the other. */
#define VITR_LIBJPEG_SONAME (JPEG_LIB_VERSION == 62 ? "libjpeg.so.62" : "libjpeg.so.8")

static inline bool vitr_library_bind(const vitr_library *library, void *handle)
{
	char *pointer = library->pointers;
	for (const char *name = library->names; *name; name += strlen(name) + 1) {
		void *function = dlsym(handle, name);
		if (!function)
			return false;
		pointer = mempcpy(pointer, &function, sizeof(function));
	}
	return true;
}

static inline bool vitr_library_open(vitr_library *library, vitr_error *error)
{
	void *handle = dlopen(library->soname, RTLD_NOW | RTLD_LOCAL);
	if (!handle || !vitr_library_bind(library, handle))
		return vitr_fail(error, VITR_ERROR_SYSTEM, "cannot load %s; install %s", dlerror(),
				 library->package);
	if (library->start)
		library->start(handle);
	library->loaded = true;
	return true;
}

/* Any thread may call it. A library is never unloaded, and one that failed is tried again. */
static inline bool vitr_library_load(vitr_library *library, vitr_error *error)
{
	if (library->loaded)
		return true;
	pthread_mutex_lock(&library->loading);
	bool ok = library->loaded || vitr_library_open(library, error);
	pthread_mutex_unlock(&library->loading);
	return ok;
}

#endif
