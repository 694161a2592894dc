/* Keeps a part on the screen if the driver cannot hold its shader, which shows only at a draw. */
#ifndef VITR_SCENE_FALLBACK_H
#define VITR_SCENE_FALLBACK_H

#include "gpu/draw.h"
#include "scene/material.h"

/*
 * Call after drawing `call`. True if the driver skipped it and `shader` is now a simpler program:
 * bind its uniforms and draw again.
 */
bool vitr_fall_back(const vitr_material *material, vitr_shader *shader, const vitr_draw_call *call);

#endif
