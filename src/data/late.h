/*
 * Libraries that are loaded when a screen first needs them, by a task, and never unloaded. Each
 * user lists its functions in an X-macro and gets a struct of pointers with their true types.
 */
#ifndef VITR_DATA_LATE_H
#define VITR_DATA_LATE_H

#include <vitrine/error.h>

#define VITR_LATE_POINTER(prefix, name) __typeof__(prefix##name) *name;
#define VITR_LATE_NAME(prefix, name) #prefix #name,

/* Fills `pointers` in the order of `names`, which ends with NULL. Returns the library, or NULL. */
void *vitr_late_load(const char *soname, const char *const *names, void *pointers,
		     vitr_error *error);

/* Adds what our clock says to a fault, if OpenSSL's verdict on a certificate is about its dates. */
void vitr_blame_clock(long verdict, vitr_error *error);

#endif
