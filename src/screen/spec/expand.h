/* Copies a YAML tree while working out what stands for something else. */
#ifndef SCREEN_SPEC_EXPAND_H
#define SCREEN_SPEC_EXPAND_H

#include "screen/spec/yaml_tree.h"

/* What ${name} may stand for. */
typedef struct vitr_parameters {
	const vitr_yaml *values; /* an expanded map */
	bool strict;		 /* an unknown ${name} is a fault, and not text */
	const struct vitr_parameters *parent;
} vitr_parameters;

typedef struct vitr_expansion {
	vitr_document *document;
	const vitr_yaml *pieces; /* not expanded */
	const vitr_parameters *substitutions;
	size_t nodes, bytes;
	int depth;
	bool stopped;
} vitr_expansion;

const vitr_yaml *vitr_expand(vitr_expansion *x, const vitr_yaml *node,
			     const vitr_parameters *given);

/* Counts against the limits. False, with one fault, once they are passed. */
bool vitr_expand_charge(vitr_expansion *x, vitr_file_spot spot, size_t nodes, size_t bytes);

/* A node like `model`, with no tag and with room for `count` entries, of which it has none. */
vitr_yaml *vitr_expand_copy(vitr_expansion *x, const vitr_yaml *model, size_t count);

/* The entries of the map `over`, then those of `under` that it lacks. Either may be empty. */
const vitr_yaml *vitr_expand_merge(vitr_expansion *x, const vitr_yaml *over,
				   const vitr_yaml *under);

/* pieces.c. `call` is an expanded map that has "use". */
const vitr_yaml *vitr_expand_piece(vitr_expansion *x, const vitr_yaml *call);
const vitr_yaml *vitr_expand_scalar(vitr_expansion *x, const vitr_yaml *node,
				    const vitr_parameters *given);

#endif
