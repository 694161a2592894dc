/* Judges the size of a JSON text a block at a time, since parsing takes many times its memory. */
#ifndef VITR_ASSET_JSON_SURVEY_H
#define VITR_ASSET_JSON_SURVEY_H

#include <vitrine/support.h>

#include "asset/faults.h"

/* Jansson's own limit. */
#define VITR_JSON_TOO_DEEP "the JSON nests deeper than the limit of 2048 levels"

/* Starts as zeros. */
typedef struct vitr_json_survey {
	size_t nodes; /* items so far in the top-level "nodes" */

	size_t values, depth, offset, newlines, line_offset;
	bool quoted, escaped, in_nodes;
	uint64_t last_string; /* its last eight bytes, the opening quote counted */
} vitr_json_survey;

/* Past a limit, notes a fault and returns false. Faults of syntax are left to the parser. */
bool vitr_json_survey_add(vitr_json_survey *survey, vitr_bytes block, vitr_faults *faults);

#endif
