/*
 * Mesa leaves the last draw's textures bound under a program with no sampler, and the Pi's drivers
 * compile them into it. Any change in the order of draws could then stall a frame. So such a
 * program always follows the same one: a draw of no triangle, which never reaches the GPU.
 */
#ifndef VITR_GPU_LEFTOVERS_H
#define VITR_GPU_LEFTOVERS_H

#include "gpu/program.h"

/* Once the program is linked. */
void vitr_leftovers_expect(vitr_gpu *gpu, const vitr_program *program);

/* Before each draw with it. */
void vitr_leftovers_settle(vitr_gpu *gpu, const vitr_program *program);

#endif
