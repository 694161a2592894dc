/* Environments whose light is known, and materials to put in them. */
#ifndef TESTS_SHADING_RIG_H
#define TESTS_SHADING_RIG_H

#include "scene/props.h"

typedef void painter(const double direction[3], double rgb[3]);

/* 0.5 all round. */
painter furnace;
/* Its colour tells the direction. */
painter compass;
pixel compass_pixel(double x, double y, double z);
/* What a mirror with this normal shows of the compass, to an eye at +Z. */
pixel reflection(double x, double y, double z);

/* The fixture's look, in that light. */
vitr_look look_in(painter *light);

vitr_material_desc surface(float base, float metallic, float roughness);

/* The scene with one more node, which is then taken out. */
picture picture_with(vitr_mesh *mesh, vitr_material_desc material, vitr_matrix transform);

/* To linear light, by the sRGB standard. */
double decoded(uint8_t byte);

#endif
