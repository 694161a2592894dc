/* Changes that keep an input's syntax, where libFuzzer's own would nearly always break it. */
#ifndef TESTS_FUZZ_MUTATE_H
#define TESTS_FUZZ_MUTATE_H

#include <jansson.h>
#include <vitrine/support.h>

/* libFuzzer's. */
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

/* mutate.c */
size_t roll(uint64_t *seed, size_t sides);
const char *pick_word(uint64_t *seed); /* from the dictionary */
const char *pick_number(uint64_t *seed);

/* mutate_json.c */
void mutate_json(json_t *root, uint64_t *seed);
void graft_json(json_t *root, json_t *donor, uint64_t *seed);

#endif
