/* The keys of a screen file, from the top down to what every widget shares. */
#ifndef SCREEN_GRAMMAR_H
#define SCREEN_GRAMMAR_H

#include "screen/spec/spec.h"

/* In the order of their words. */
typedef enum vitr_transition { VITR_SLIDE, VITR_FADE, VITR_CUT } vitr_transition;
typedef enum vitr_level { VITR_INFO, VITR_WARNING, VITR_CRITICAL } vitr_level;

enum { VITR_MAX_PIN_DIGITS = 12 };

extern const vitr_grammar vitr_screen_grammar;
extern const vitr_table vitr_action_table;

#endif
