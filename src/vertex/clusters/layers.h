/*
 * Layers: surfaces that lie one just over the other, as a label does on a pipe. Each is simplified
 * alone, so an error far below a pixel can let the lower one show through.
 */
#ifndef VITR_VERTEX_CLUSTERS_LAYERS_H
#define VITR_VERTEX_CLUSTERS_LAYERS_H

#include "base/matrix.h"
#include "vertex/clusters/hierarchy.h"

enum { VITR_PROBES = 32 };

/* A layer counts as one if it is this many times as wide as its gap. */
enum { VITR_LAYER_GAPS = 32 };

/* Of a geometry of triangles, in its own space. */
typedef struct vitr_layer_survey {
	const vitr_geometry *geometry;
	vitr_hierarchy *hierarchy; /* the geometry's, or NULL */
	vitr_bounds bounds;
	double area;
	uint32_t probes[VITR_PROBES]; /* the first indices of triangles, spread evenly by area */
} vitr_layer_survey;

/* One use of a geometry. The rest is in the model's space. */
typedef struct vitr_stratum {
	const vitr_layer_survey *survey;
	const vitr_matrix *to_model, *from_model;
	vitr_bounds bounds; /* with room for a gap */
	double width;	    /* the root of its area */
	bool two_sided;
} vitr_stratum;

void vitr_layer_survey_init(vitr_layer_survey *survey, const vitr_geometry *geometry,
			    vitr_hierarchy *hierarchy);
vitr_stratum vitr_layer_survey_place(const vitr_layer_survey *survey, const vitr_matrix *to_model,
				     const vitr_matrix *from_model, bool two_sided);

/*
 * Where the two lie close, raises the errors of the groups that could close the gap, which must
 * then be sorted again. Returns about how many triangles and clusters it looked at.
 */
size_t vitr_layers_keep_apart(const vitr_stratum *a, const vitr_stratum *b);

#endif
