/* What lamps and shadows add to the tables in features.h and shader.h. */
#ifndef VITR_SCENE_LAMP_INPUTS_H
#define VITR_SCENE_LAMP_INPUTS_H

/* clang-format off */
/*
 * LAMPS makes the surface call lamps_light(), and SHADOW makes its vertices call shadow_vertex().
 * CASCADES is for two, and MORE_CASCADES for three or four.
 * NEAR_LAMPS is for all lights but the sun: up to 16, unless one of the next two says more.
 */
#define VITR_LAMP_FEATURES(X, F) \
	X(LAMPS,            F(LIT),                        0) \
	X(SUN,              F(LAMPS),                      0) \
	X(SHADOW,           F(SUN),                        0) \
	X(SOFT_SHADOW,      F(SHADOW),                     0) \
	X(CASCADES,         F(SHADOW),                     0) \
	X(MORE_CASCADES,    F(CASCADES),                   0) \
	X(NEAR_LAMPS,       F(LAMPS),                      0) \
	X(LAMPS_1024,       F(NEAR_LAMPS),                 0) \
	X(LAMPS_128,        F(NEAR_LAMPS),                 F(LAMPS_1024))

#define VITR_LAMP_UNIFORMS(X) \
	X(u_sun) X(u_lamps) X(u_lamp_lists) X(u_to_lamp_cell) X(u_lamp_cells) \
	X(u_shadow_map) X(u_to_shadow) X(u_shadow_axes) X(u_shadow_sizes) X(u_cascades)

/* The features that read one more texture each. */
#define VITR_LAMP_SAMPLERS(F) (F(SHADOW) | F(NEAR_LAMPS))
/* clang-format on */

#endif
