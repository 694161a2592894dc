/*
 * The text that a driver compiles: a shader's own, after declarations made from the attribute
 * table. No GL here, so that the build can give the same text to a validator.
 */
#ifndef VITR_GPU_PREAMBLE_H
#define VITR_GPU_PREAMBLE_H

#include <stdio.h>

#include "vertex/layout.h"

enum { VITR_SHADER_CHUNKS = 12, VITR_ALL_LOCATIONS = VITR_MAX_LOCATIONS + 3 };

typedef enum vitr_stage { VITR_STAGE_VERTEX, VITR_STAGE_FRAGMENT, VITR_STAGES } vitr_stage;

/* The rows of an instance's matrix. Only GLES 3 instances, and it has locations to spare. */
typedef struct vitr_instance {
	float rows[3][4];
} vitr_instance;

extern const vitr_format vitr_instance_format;

typedef struct vitr_program_desc {
	const char *name; /* for errors */
	vitr_layout layout;
	bool instanced;
	const char *const *macros; /* macros[i] is defined if bit i of the mask is set */
	uint64_t macro_mask;
	const char *chunks[VITR_STAGES][VITR_SHADER_CHUNKS]; /* shared code; NULLs are skipped */
	const char *sources[VITR_STAGES];
} vitr_program_desc;

/* The field that the program reads at `location`, or NULL. */
const vitr_field *vitr_program_field(const vitr_program_desc *desc, unsigned location);

void vitr_shader_print(FILE *out, const vitr_program_desc *desc, vitr_stage stage);

#endif
