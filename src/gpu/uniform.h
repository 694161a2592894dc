/* A program's uniforms. Each remembers its value, and is only sent a new one. */
#ifndef VITR_GPU_UNIFORM_H
#define VITR_GPU_UNIFORM_H

#include "base/matrix.h"
#include "gpu/texture.h"

typedef struct vitr_uniform {
	char *name; /* an array's has no "[0]" */
	int location;
	unsigned type;
	bool array, sampler;
	unsigned unit;	    /* a sampler's own */
	size_t width, size; /* floats in one element, and in all; zero for a sampler */
	float *values;
} vitr_uniform;

/* Describes active uniform `index` of the program in use. Release it even on failure. */
bool vitr_uniform_init(vitr_uniform *uniform, unsigned program, unsigned index, unsigned *next_unit,
		       vitr_error *error);
void vitr_uniform_release(vitr_uniform *uniform);

/* These need the uniform's program in use, and do nothing if `uniform` is NULL. */

/* Sets as many of the first elements as `count` floats fill. */
void vitr_uniform_set(vitr_uniform *uniform, const float *values, size_t count);
void vitr_uniform_set_float(vitr_uniform *uniform, float value);
void vitr_uniform_set_vector(vitr_uniform *uniform, const double v[3]);
/* A mat3 takes the upper left of the matrix. */
void vitr_uniform_set_matrix(vitr_uniform *uniform, const vitr_matrix *matrix);
void vitr_uniform_set_product(vitr_uniform *uniform, const vitr_matrix *a, const vitr_matrix *b);
/* `texture` is uploaded for `use`. NULL reads as opaque black. */
void vitr_uniform_bind(vitr_gpu *gpu, const vitr_uniform *uniform, const vitr_texture *texture,
		       vitr_texture_use use);
void vitr_uniform_bind_sheet(vitr_gpu *gpu, const vitr_uniform *uniform, const vitr_sheet *sheet);

#endif
