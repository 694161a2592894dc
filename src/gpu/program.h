/* Linked programs, checked against the layout that they are drawn with. */
#ifndef VITR_GPU_PROGRAM_H
#define VITR_GPU_PROGRAM_H

#include "gpu/uniform.h"

enum { VITR_PROGRAM_STATES = 16 };

typedef struct vitr_program {
	unsigned name;
	unsigned generation; /* of the context that holds it */
	unsigned locations;  /* a bit for each that it reads */
	bool has_samplers;
	vitr_uniform *uniforms;
	size_t uniform_count;
	uint64_t states[VITR_PROGRAM_STATES]; /* that it has been drawn in */
	unsigned state_count;
} vitr_program;

/* An attribute that the layout lacks is an error that names it, the shader and the format. */
bool vitr_program_link(vitr_gpu *gpu, vitr_program *program, const vitr_program_desc *desc,
		       vitr_error *error);
/* Links it, unless it is linked in the present context. It starts zeroed. */
bool vitr_program_ensure(vitr_gpu *gpu, vitr_program *program, const vitr_program_desc *desc,
			 vitr_error *error);
/* A GL program that draws nothing, for prompting the driver. */
unsigned vitr_program_link_bare(const char *fragment_source);
void vitr_program_release(vitr_gpu *gpu, vitr_program *program);

void vitr_program_use(vitr_gpu *gpu, const vitr_program *program);

/*
 * Notes a draw in `state`, the caller's number for whatever the driver compiles in. Returns whether
 * it is the first, and so makes the driver compile. Past VITR_PROGRAM_STATES, none is.
 */
bool vitr_program_debut(vitr_program *program, uint64_t state);

/* NULL if the program has none of that name, or never reads it. */
vitr_uniform *vitr_program_find(const vitr_program *program, const char *name);

#endif
