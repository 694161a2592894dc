/*
 * Integrates a panorama against GGX lobes, with no random samples. As in the Barnes-Hut method,
 * the light is summed into a quadtree, and a patch far from the lobe's axis counts as one point.
 * That point is the patch's centre of brightness, so a sun keeps its place and its energy.
 */
#ifndef VITR_SCENE_LIGHTING_LOBE_H
#define VITR_SCENE_LIGHTING_LOBE_H

#include "asset/radiance.h"

typedef struct vitr_light_tree vitr_light_tree;

/* Release it with free(). */
vitr_light_tree *vitr_light_tree_create(const vitr_hdr_image *panorama, vitr_error *error);

/* The mean over all directions and the three colours. */
float vitr_light_tree_mean(const vitr_light_tree *tree);

/* What a surface that faces both `axis` and the eye reflects, over what it would of white. */
void vitr_light_tree_gather(vitr_light_tree *tree, const float axis[3], float roughness,
			    float rgb[3]);

#endif
