/* Geometry made ready for packing: checked, completed, welded and ordered. */
#ifndef VITR_VERTEX_GEOMETRY_H
#define VITR_VERTEX_GEOMETRY_H

#include <vitrine/error.h>
#include <vitrine/geometry.h>

#include "base/digest.h"

typedef struct vitr_geometry vitr_geometry;

/* What the materials that draw a geometry read from it. The rest is not worked out or kept. */
typedef struct vitr_geometry_needs {
	bool tangents;	    /* without it, absent tangents are just perpendicular to the normals */
	int tangent_uv_set; /* the set that absent tangents are made from */
	bool unlit;	    /* no normal is made or kept, so none splits a vertex */
	bool palettes;	    /* up to 65,536 joints: each range numbers those that it uses anew */
	bool sources;	    /* for a morph: nothing is welded, and chunks keep their sources */
	bool unordered;	    /* a hierarchy will order the triangles */
} vitr_geometry_needs;

/*
 * Errors name the element, as in "indices[2]: 7 is out of range for 3 vertices". In the result,
 * front faces are counter-clockwise.
 */
vitr_geometry *vitr_geometry_create(const vitr_mesh_desc *desc, vitr_geometry_needs needs,
				    vitr_error *error);
void vitr_geometry_destroy(vitr_geometry *geometry); /* accepts NULL */

/*
 * Moves into the first geometry those others that have the same columns, and leaves them empty.
 * All are triangles with no skin or sources, and their first two UV sets are not read.
 */
bool vitr_geometries_join(vitr_geometry *const *list, size_t count, vitr_error *error);

/* Mixes in all that a geometry would be made from. False if an array's type or stride is wrong. */
bool vitr_mesh_desc_digest(vitr_digest *digest, const vitr_mesh_desc *desc);

/* After welding. */
size_t vitr_geometry_vertex_count(const vitr_geometry *geometry);

/* Checks `indices` against `vertex_count` and widens them. The caller frees the result. */
uint32_t *vitr_indices_read(const vitr_array *indices, size_t vertex_count, vitr_error *error);

#endif
