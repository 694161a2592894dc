/* The only setters of GL state. Each does nothing if the state is already so. */
#ifndef VITR_GPU_STATE_H
#define VITR_GPU_STATE_H

#include "gpu/gpu.h"

void vitr_state_init(vitr_gpu *gpu);

void vitr_state_pipeline(vitr_gpu *gpu, const vitr_pipeline *pipeline);
void vitr_state_depth_write(vitr_gpu *gpu, bool on);
void vitr_state_framebuffer(vitr_gpu *gpu, unsigned framebuffer);
void vitr_state_viewport(vitr_gpu *gpu, vitr_area box);
void vitr_state_scissor(vitr_gpu *gpu, const vitr_area *box); /* NULL for none */
void vitr_state_clear_color(vitr_gpu *gpu, const float color[4]);
void vitr_state_program(vitr_gpu *gpu, unsigned program);
void vitr_state_buffer(vitr_gpu *gpu, unsigned target, unsigned buffer);
void vitr_state_unit(vitr_gpu *gpu, unsigned unit);
void vitr_state_texture(vitr_gpu *gpu, unsigned unit, unsigned texture);
/* Binds it to the active unit, which is the one that glTex...() calls change. */
void vitr_state_edit_texture(vitr_gpu *gpu, unsigned texture);
void vitr_state_pointer(vitr_gpu *gpu, const vitr_pointer *pointer);
void vitr_state_locations(vitr_gpu *gpu, unsigned enabled_mask);

/* These also drop the name from the copy, as GL will hand it out again. */
void vitr_state_delete_buffer(vitr_gpu *gpu, unsigned buffer);
void vitr_state_delete_texture(vitr_gpu *gpu, unsigned texture);
void vitr_state_delete_framebuffer(vitr_gpu *gpu, unsigned framebuffer);
void vitr_state_delete_program(vitr_gpu *gpu, unsigned program);

#endif
