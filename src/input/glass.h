/* The screens, as devices meet them. */
#ifndef VITR_INPUT_GLASS_H
#define VITR_INPUT_GLASS_H

#include <vitrine/input.h>

#include "input/mapping.h"

enum { VITR_MAX_GLASSES = 16, VITR_CONNECTOR_BYTES = 32 };

typedef struct vitr_glass {
	vitr_output *output;		 /* whose content it shows */
	vitr_output *screen;		 /* whose cursor it has: another on a mirror */
	char name[VITR_CONNECTOR_BYTES]; /* of the connector */
	bool present;			 /* if not, the rest means nothing */
	vitr_mapping mapping;
	double width_mm; /* of the mode; 0 if unknown */
} vitr_glass;

/* For a mouse, they stand side by side in this order. */
typedef struct vitr_glasses {
	vitr_glass all[VITR_MAX_GLASSES];
	size_t count;
} vitr_glasses;

/*
 * The screen of that name, or with "" a built-in panel or else the first. NULL while that one is
 * away: a touch must never land on another.
 */
const vitr_glass *vitr_glasses_find(const vitr_glasses *glasses, const char *name);

/* The next that is present, to the right (`step` 1) or the left (-1). From NULL, the first. */
const vitr_glass *vitr_glasses_beside(const vitr_glasses *glasses, const vitr_glass *from,
				      int step);

/* The screen that `old` is a copy of, if it is still there and its picture lies as it did. */
const vitr_glass *vitr_glasses_again(const vitr_glasses *glasses, const vitr_glass *old);

bool vitr_glasses_have_output(const vitr_glasses *glasses, const vitr_output *output);

#endif
