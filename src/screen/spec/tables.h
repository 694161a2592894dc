/* A table with its variant and their bases, seen as one. */
#ifndef SCREEN_SPEC_TABLES_H
#define SCREEN_SPEC_TABLES_H

#include <stdbool.h>

#include "screen/spec/key.h"

enum { VITR_MAX_CHAIN = 12 };

/* The first that has a key wins. */
typedef struct vitr_table_chain {
	const vitr_table *tables[VITR_MAX_CHAIN];
	size_t count;
} vitr_table_chain;

/* `variant` may be NULL. */
vitr_table_chain vitr_table_chain_of(const vitr_table *table, const vitr_table *variant);
const vitr_key *vitr_table_chain_find(const vitr_table_chain *chain, const char *name);

/* NULL past the last. Keys that another hides are among them. */
const vitr_key *vitr_table_chain_key(const vitr_table_chain *chain, size_t index);

/* NULL for a kind that is no map of keys. */
const vitr_table *vitr_key_table(const vitr_key *key, const vitr_grammar *grammar);

enum { VITR_WORD_SIZE = 64 };

/* Takes the next of the words that have spaces between them; false after the last. */
bool vitr_next_word(const char **words, char word[VITR_WORD_SIZE]);

#endif
