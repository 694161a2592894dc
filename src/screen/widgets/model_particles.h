/* The model widget's `particles`. */
#ifndef SCREEN_WIDGETS_MODEL_PARTICLES_H
#define SCREEN_WIDGETS_MODEL_PARTICLES_H

#include <vitrine/particles.h>

#include "screen/widgets/model.h"

typedef struct vitr_bound_emitter {
	const vitr_spec *spec;
	vitr_emitter *emitter; /* NULL while there is no node; it goes with the model */
	vitr_live rate, speed, running, tints[VITR_MAX_LIFE_STOPS];
	size_t color_count;
	double usual_rate;
	bool thins; /* as steam does, by these alphas */
	float alphas[VITR_MAX_LIFE_STOPS];
	double due; /* when it last wanted its next frame */
} vitr_bound_emitter;

extern const vitr_table vitr_particles_table;

/* The preset, with what the keys that are not live change. The caller destroys its texture. */
bool vitr_particles_describe(vitr_model_widget *m, vitr_node *node, const vitr_spec *spec,
			     vitr_emitter_desc *desc, vitr_error *error);

/* After the nodes. Free each node's `emitters`, even on failure. */
bool vitr_particles_create(vitr_model_widget *m, vitr_error *error);
/* The model has just gone, or come and not yet been posed. */
void vitr_particles_find(vitr_model_widget *m, vitr_bound_node *n);
/* Takes in what their keys now say, and adds to the node's doubts. */
void vitr_particles_update(vitr_model_widget *m, vitr_bound_node *n);
/* Moves them to now, and returns when they next change. */
double vitr_particles_animate(vitr_model_widget *m);

#endif
