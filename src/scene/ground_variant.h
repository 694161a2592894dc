/* The ground shadow's programs. No GL here: the build validates them too. */
#ifndef VITR_SCENE_GROUND_VARIANT_H
#define VITR_SCENE_GROUND_VARIANT_H

#include "gpu/cover_variant.h"

typedef enum vitr_ground_step {
	VITR_GROUND_BANDS,
	VITR_GROUND_BLUR,
	VITR_GROUND_JOIN,
	VITR_GROUND_STEPS,
} vitr_ground_step;

vitr_program_desc vitr_variant_ground_step(vitr_ground_step step);
vitr_program_desc vitr_variant_ground(void);

#endif
