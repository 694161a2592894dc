/* Generated parts, tessellated as a CAD program would: smooth faces that meet at hard edges. */
#ifndef TESTS_CLUSTERS_MACHINED_H
#define TESTS_CLUSTERS_MACHINED_H

#include <vitrine/vitrine.h>

typedef struct solid_vertex {
	float position[3], normal[3], uv[2];
} solid_vertex;

/* It starts zeroed. Running out of memory ends the program. */
typedef struct solid {
	solid_vertex *vertices;
	uint32_t *indices;
	size_t vertex_count, index_count, vertex_capacity, index_capacity;
} solid;

/*
 * A point of an outline, which is turned about +Y. The outline goes up on the outside. It bows out
 * on its way to the next point as an arc of `bend_degrees`.
 */
typedef struct station {
	double radius, height, bend_degrees;
} station;

typedef struct turning {
	const station *outline;
	size_t count;
	int segments;	  /* in a full turn, and in 360 degrees of bend */
	int lobes;	  /* ribs or teeth around it */
	double lobe_size; /* as a share of the radius */
	double twist;	  /* of the lobes, in radians for each unit of height */
} turning;

solid solid_turn(turning shape);
/* Of radius 1, with `segments` squared triangles, or a few fewer. */
solid solid_ball(int segments);
void solid_release(solid *s);
vitr_mesh_desc solid_desc(const solid *s);

/*
 * A skid of three large vessels, 96 gears and 96 flanges that all differ, and 2,304 copies of a
 * bolt and a nut, on a floor. Only the tessellation changes with `triangles`, which is
 * approximate.
 */
vitr_model *add_assembly(vitr_renderer *renderer, vitr_scene *scene, double triangles,
			 vitr_error *error);

#endif
