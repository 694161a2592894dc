/* Geometry as a program gives it: parallel arrays, read during the call only. */
#ifndef VITRINE_GEOMETRY_H
#define VITRINE_GEOMETRY_H

#include <vitrine/array.h>

enum { VITR_MAX_JOINTS = 256 };

typedef enum vitr_primitive { VITR_TRIANGLES, VITR_LINES, VITR_POINTS } vitr_primitive;
typedef enum vitr_winding { VITR_WINDING_CCW, VITR_WINDING_CW } vitr_winding;

/* A box along the axes. It is empty if min exceeds max. */
typedef struct vitr_bounds {
	double min[3], max[3];
} vitr_bounds;

/*
 * A field left at zero takes its default. Every array but `indices` has one element a vertex.
 * Numbers are float or double; colours and weights may also be uint8_t or uint16_t, with the
 * largest value meaning 1. Joints and indices are unsigned integers.
 */
typedef struct vitr_mesh_desc {
	vitr_array positions; /* x, y, z; required */
	vitr_array normals;   /* x, y, z; default: flat shading. Points and lines are then unlit. */
	vitr_array tangents;  /* x, y, z and handedness (1 or -1); default: made from the UVs */
	vitr_array uvs;	      /* u, v; (0, 0) is an image's top left corner */
	vitr_array uvs2;      /* a second set */
	vitr_array colors;    /* linear red, green, blue and alpha */
	vitr_array joints;    /* four, each below VITR_MAX_JOINTS; only with `weights` */
	vitr_array weights;   /* four; scaled to sum to 1 */
	vitr_array indices;   /* default: the vertices in order */
	vitr_primitive primitive;
	vitr_winding front_face;
	vitr_array uvs3, uvs4; /* further sets; with either, all are kept as floats */
} vitr_mesh_desc;

#endif
