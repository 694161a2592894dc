#include "screen/spec/tables.h"

#include <stdio.h>
#include <string.h>

vitr_table_chain vitr_table_chain_of(const vitr_table *table, const vitr_table *variant)
{
	vitr_table_chain chain = { 0 };
	for (; variant && chain.count < VITR_MAX_CHAIN; variant = variant->base)
		chain.tables[chain.count++] = variant;
	for (; table && chain.count < VITR_MAX_CHAIN; table = table->base)
		chain.tables[chain.count++] = table;
	return chain;
}

const vitr_key *vitr_table_chain_find(const vitr_table_chain *chain, const char *name)
{
	for (size_t i = 0; i < chain->count; i++)
		for (const vitr_key *key = chain->tables[i]->keys; key && key->name; key++)
			if (strcmp(key->name, name) == 0)
				return key;
	return NULL;
}

const vitr_key *vitr_table_chain_key(const vitr_table_chain *chain, size_t index)
{
	for (size_t i = 0; i < chain->count; i++)
		for (const vitr_key *key = chain->tables[i]->keys; key && key->name; key++)
			if (index-- == 0)
				return key;
	return NULL;
}

const vitr_table *vitr_key_table(const vitr_key *key, const vitr_grammar *grammar)
{
	switch (key->kind) {
	case VITR_KEY_TABLE:
		return key->table;
	case VITR_KEY_ACTION:
		return grammar->action;
	case VITR_KEY_WIDGET:
		return grammar->widget;
	default:
		return NULL;
	}
}

bool vitr_next_word(const char **words, char word[VITR_WORD_SIZE])
{
	if (!*words || !**words)
		return false;
	size_t length = strcspn(*words, " ");
	snprintf(word, VITR_WORD_SIZE, "%.*s", (int)length, *words);
	*words += length + strspn(*words + length, " ");
	return true;
}
