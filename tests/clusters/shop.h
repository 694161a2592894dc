/* Large models for the picture fixture. */
#ifndef TESTS_CLUSTERS_SHOP_H
#define TESTS_CLUSTERS_SHOP_H

#include <stdio.h>

#include "asset/sample_model.h"
#include "clusters/machined.h"
#include "scene/props.h"

/* Enough copies of a ball of this many segments make a model large, and are quickly built. */
enum { BALLAST_SEGMENTS = 40, BALLAST_COPIES = 100 };

/* These last as long as the test. */
const vitr_mesh_desc *keep_solid(solid s);
/* A closed drum with twisted ribs and hard rims. It holds the ball of radius 0.8 about the origin.
 */
const vitr_mesh_desc *drum(int segments);

/* Makes a model of the parts and of hidden ballast, so that they get levels however small. */
vitr_model *add_large_model(const vitr_part_desc *parts, size_t count);

/* Writes model.gltf, whose node "Part" has the mesh; `target` is a morph's offsets, or NULL. */
const char *write_large_model(const vitr_mesh_desc *mesh, const float *target);

/* Opens a renderer of that size with 4 samples a pixel, in studio light. */
void open_studio(int side);

void set_error_pixels(double pixels);
void look_from(double x, double y, double z);

#endif
