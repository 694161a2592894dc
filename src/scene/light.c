/* The public setters of lights and shadows. */
#include <vitrine/support.h>

#include "scene/scene.h"

vitr_light vitr_light_defaults(vitr_light_kind kind)
{
	return (vitr_light){ kind, { 1, 1, 1 }, .intensity = 1, .outer_degrees = 45 };
}

static bool check_amount(double amount, const char *name, vitr_error *error)
{
	return (amount >= 0 && isfinite(amount)) ||
	       vitr_fail(error, VITR_ERROR_INPUT, "%s: must be finite, and zero or more", name);
}

static bool check_light(const vitr_light *light, vitr_error *error)
{
	if ((unsigned)light->kind > VITR_LIGHT_DIRECTIONAL)
		return vitr_fail(error, VITR_ERROR_INPUT, "kind: is out of range");
	for (int i = 0; i < 3; i++)
		if (!check_amount(light->color[i], "color", error))
			return false;
	if (light->kind == VITR_LIGHT_SPOT &&
	    !(light->inner_degrees >= 0 && light->inner_degrees <= light->outer_degrees &&
	      light->outer_degrees <= 90))
		return vitr_fail(
			error, VITR_ERROR_INPUT,
			"a cone from %g to %g degrees: both must be 0 to 90, the inner first",
			light->inner_degrees, light->outer_degrees);
	return check_amount(light->intensity, "intensity", error) &&
	       check_amount(light->range, "range", error);
}

static bool add_lamp(vitr_lamps *lamps, vitr_node *node, vitr_error *error)
{
	if (lamps->count == VITR_MAX_LIGHTS)
		return vitr_fail(error, VITR_ERROR_INPUT, "a scene holds at most %d lights",
				 VITR_MAX_LIGHTS);
	if (!vitr_reserve(&lamps->all, &lamps->capacity, lamps->count + 1, sizeof(vitr_lamp),
			  error))
		return false;
	lamps->all[lamps->count++] = (vitr_lamp){ .node = node };
	node->lamp = (uint32_t)lamps->count;
	return true;
}

bool vitr_node_set_light(vitr_node *node, const vitr_light *light, vitr_error *error)
{
	vitr_lamps *lamps = &node->scene->lamps;
	if (!light && !node->lamp)
		return true;
	if (light && node->lamp &&
	    vitr_same_bytes(light, &lamps->all[node->lamp - 1].light, sizeof(*light)))
		return true;
	if (light && !(check_light(light, error) && (node->lamp || add_lamp(lamps, node, error))))
		return false;

	vitr_lamp *lamp = &lamps->all[node->lamp - 1];
	lamps->directional_count -= lamp->light.kind == VITR_LIGHT_DIRECTIONAL;
	if (light) {
		lamps->directional_count += light->kind == VITR_LIGHT_DIRECTIONAL;
		lamp->light = *light;
	} else {
		*lamp = lamps->all[--lamps->count];
		lamp->node->lamp = node->lamp;
		node->lamp = 0;
	}
	vitr_scene_touch(node->scene);
	return true;
}

bool vitr_node_get_light(const vitr_node *node, vitr_light *light)
{
	if (node->lamp)
		*light = node->scene->lamps.all[node->lamp - 1].light;
	return node->lamp != 0;
}

static bool check_shadows(const vitr_shadows *shadows, vitr_error *error)
{
	if (shadows->cascades < 0 || shadows->cascades > VITR_MAX_CASCADES)
		return vitr_fail(error, VITR_ERROR_INPUT, "cascades: %d is not from 1 to %d",
				 shadows->cascades, VITR_MAX_CASCADES);
	if (!(shadows->ground_opacity >= 0 && shadows->ground_opacity <= 1))
		return vitr_fail(error, VITR_ERROR_INPUT, "ground_opacity: must be 0 to 1");
	if (!(shadows->ground_softness >= 0 && shadows->ground_softness <= 4))
		return vitr_fail(error, VITR_ERROR_INPUT, "ground_softness: must be 0 to 4");
	if (!isfinite(shadows->ground_height))
		return vitr_fail(error, VITR_ERROR_INPUT, "ground_height: is not finite");
	return check_amount(shadows->distance, "distance", error);
}

static bool shadows_agree(const vitr_shadows *a, const vitr_shadows *b)
{
	return a->sun == b->sun && a->cascades == b->cascades && a->distance == b->distance &&
	       a->ground == b->ground && a->ground_opacity == b->ground_opacity &&
	       a->ground_softness == b->ground_softness &&
	       a->has_ground_height == b->has_ground_height && a->ground_height == b->ground_height;
}

bool vitr_scene_set_shadows(vitr_scene *scene, const vitr_shadows *shadows, vitr_error *error)
{
	if (!check_shadows(shadows, error))
		return false;
	if (shadows_agree(shadows, &scene->shadows))
		return true;
	scene->shadows = *shadows;
	scene->ground.has_floor = false;
	vitr_scene_touch(scene);
	return true;
}
