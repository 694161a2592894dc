/* What the fuzz targets share. docs/testing.md says how to run them. */
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include <vitrine/support.h>

/* Each target defines these. The result says that the input was accepted, as every seed must be. */
extern const char fuzz_name[];
bool fuzz_one(vitr_bytes input);

/* Runs fuzz_one() on a copy of just the right size. */
bool fuzz_copy(const uint8_t *data, size_t size);

#define REQUIRE(condition) ((condition) ? (void)0 : fuzz_broken(__FILE__, __LINE__, #condition))
_Noreturn void fuzz_broken(const char *file, int line, const char *condition);

/* Writes to a folder that is removed at exit. The path lasts until the next call. */
const char *fuzz_write(const char *name, const void *data, size_t size);

/* The caller frees it. It ends at the input's first zero. */
char *fuzz_text(vitr_bytes input);

#endif
