/* A scene's lights, from the nodes that hold them to the numbers that shaders read. */
#ifndef VITR_SCENE_LAMPS_H
#define VITR_SCENE_LAMPS_H

#include <vitrine/light.h>

#include "scene/lamp_grid.h"
#include "scene/submit.h"

typedef struct vitr_lamp {
	vitr_node *node;
	vitr_light light;
} vitr_lamp;

/* In the light's space, from the eye. */
typedef struct vitr_lamp_uniforms {
	float position[4]; /* or, with w = 0, the way to a directional light */
	float cone[4];	   /* a plane that takes the way to the lamp to 0 outside and 1 inside */
	float light[4];	   /* w is 1 over the square of the reach */
} vitr_lamp_uniforms;

/* It starts zeroed. */
typedef struct vitr_lamps {
	vitr_lamp *all;
	size_t count, capacity, directional_count;

	/* Of the frame in the making. */
	vitr_beam sun;	  /* has no light if there is none */
	vitr_beam *beams; /* the others that shine */
	vitr_lamp_uniforms *uniforms;
	size_t beam_count, beam_capacity, uniform_capacity;
	vitr_lamp_grid grid;
	vitr_bounds lit; /* that the grid was built for */
	vitr_sheet lists;
	bool lists_are_stale;
	const struct vitr_sun_shadow *shadow;
	const vitr_workshop *workshop;
	bool warned; /* that the GPU holds fewer than shine */
} vitr_lamps;

/* These depend on which lights there are, not on which shine, so a switch compiles nothing. */
vitr_features vitr_lamps_features(const vitr_lamps *lamps, const vitr_gpu *gpu);

/* The nodes and the list's bounds are up to date, and the view is aimed. */
bool vitr_lamps_prepare(vitr_lamps *lamps, const vitr_pass *pass, vitr_error *error);

static inline bool vitr_beam_shines(const vitr_beam *beam)
{
	return beam->light[0] + beam->light[1] + beam->light[2] > 0;
}

void vitr_lamps_release(vitr_lamps *lamps, vitr_gpu *gpu);

#endif
