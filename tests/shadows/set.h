/* A dark set with a wall of white paper, on which light and shadow can be worked out by hand. */
#ifndef TESTS_SHADOWS_SET_H
#define TESTS_SHADOWS_SET_H

#include <vitrine/light.h>

#include "scene/props.h"

#define BLACK ((pixel){ 0, 0, 0, 255 })

/* As picture_suite(), with shaders that llvmpipe compiles in a hurry. */
Suite *set_suite(const char *name);

/* Lambert's: it shows the illuminance over pi. */
vitr_material *paper(void);

/*
 * No environment, and a wall at z = 0 that reaches `half_side` each way. The camera sees -1 to 1 of
 * it from z = 0.5, so what stands further off is unseen but for its shadow.
 */
vitr_node *build_set(double half_side);

vitr_node *add_light(vitr_light light, vitr_matrix transform);
/* Of pi lux. It shines down -Z, turned about Y: toward -X for a positive angle. */
vitr_node *add_sun(double degrees);
void set_shadows(vitr_shadows shadows);

pixel grey(double linear);

/* The distance from a point of the wall to a shadow's edge, below zero within the shadow. */
typedef double shadow_shape(double x, double y);
/* Compares all that is over `slack` pixels from the edge. Light and dark must both be there. */
void assert_shadow_within(picture image, shadow_shape *shape, double lit, double slack);
#define assert_shadow(image, shape, lit) assert_shadow_within(image, shape, lit, 0.45)

/* Returns the path. */
const char *write_file(const char *name, const char *text);

#endif
