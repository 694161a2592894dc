/* Each sets one kind of a draw's uniforms and textures, on the item's shader, which is in use. */
#ifndef VITR_SCENE_BIND_H
#define VITR_SCENE_BIND_H

#include "scene/submit.h"

/* When the shader or the material changes. */
void vitr_bind_material(const vitr_pass *pass, const vitr_item *item);
void vitr_bind_environment(const vitr_pass *pass, const vitr_shader *shader,
			   const vitr_light_texture *map);

/* For each draw. */
void vitr_bind_placement(const vitr_view *view, const vitr_item *item);
void vitr_bind_node(const vitr_pass *pass, const vitr_item *item); /* its pose and its finish */
void vitr_bind_finish(const vitr_pass *pass, const vitr_item *item);

/* For each draw whose shader has VITR_FEATURE_LAMPS or VITR_FEATURE_CASTER, after all the others.
 */
void vitr_bind_lamps(const vitr_pass *pass, const vitr_item *item);

#endif
