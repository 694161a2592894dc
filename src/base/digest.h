/* 128-bit hashes that name content. They tell accidents apart, and are no defence against forgery.
 */
#ifndef VITR_BASE_DIGEST_H
#define VITR_BASE_DIGEST_H

#include <stdatomic.h>
#include <vitrine/support.h>

typedef struct vitr_digest {
	uint64_t halves[2];
} vitr_digest;

/* No `data` counts as no bytes. Files of levels depend on the result. */
void vitr_digest_mix(vitr_digest *digest, const void *data, size_t size);

/* Mixes in the file's first `size` bytes. False if it has fewer, or if `cancelled` is set. */
bool vitr_digest_mix_file(vitr_digest *digest, int fd, uint64_t size, const atomic_bool *cancelled);

/* Starts a digest that differs for each build of this code. False if the linker gave it no ID. */
bool vitr_digest_of_build(vitr_digest *digest);

/* For qsort() and bsearch(), on anything that starts with a digest. */
int vitr_digest_compare(const void *left, const void *right);

#endif
