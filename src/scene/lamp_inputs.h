/* What lamps and shadows add to the tables in features.h and shader.h. */
#ifndef VITR_SCENE_LAMP_INPUTS_H
#define VITR_SCENE_LAMP_INPUTS_H

/* clang-format off */
/* LAMPS makes the surface call lamps_light(), and SHADOW makes its vertices call shadow_vertex(). */
#define VITR_LAMP_FEATURES(X, F) \
	X(LAMPS,            F(LIT),                        0) \
	X(SHADOW,           F(LAMPS),                      0)

#define VITR_LAMP_UNIFORMS(X)

/* The features that read one more texture each. */
#define VITR_LAMP_SAMPLERS(F) (F(SHADOW))
/* clang-format on */

#endif
