/* "Did you mean": finds the candidate that a mistyped word is closest to. */
#ifndef DATA_SUGGEST_H
#define DATA_SUGGEST_H

#include <stddef.h>

/* Start with { .word = typed }, offer each candidate, then read `best`. */
typedef struct vitr_suggestion {
	const char *word;
	const char *best; /* NULL if none is close */
	size_t distance;
	size_t work; /* past a bound, further candidates are passed over */
} vitr_suggestion;

void vitr_suggest(vitr_suggestion *suggestion, const char *candidate);

#endif
