/* A light that is odd but has one meaning is no reason to refuse a model, so it only warns. */
#include "asset/gltf_light.h"

#include <vitrine/light.h>
#include <vitrine/support.h>

#include "asset/gltf_tree.h"

#define EXTENSION "KHR_lights_punctual"

static float not_negative(vitr_json place, double value)
{
	if (value < 0)
		vitr_json_warn(place, "%g is below zero, so zero is used", value);
	return (float)fmax(value, 0);
}

static void read_cone(const vitr_json *object, vitr_light *light)
{
	vitr_json spot = vitr_json_object(vitr_json_get(object, "spot"));
	double inner = vitr_json_number(vitr_json_get(&spot, "innerConeAngle"), 0);
	double outer = vitr_json_number(vitr_json_get(&spot, "outerConeAngle"), M_PI / 4);
	/* Exporters round a right angle up, and give a sharp edge as two equal angles. */
	if (inner < 0 || inner > outer || outer > M_PI / 2 + 1e-3)
		vitr_json_warn(spot,
			       "a cone from %g to %g is not within 0 to pi/2, the inner first",
			       inner, outer);
	light->outer_degrees = (float)fmin(fmax(outer * (180 / M_PI), 0), 90);
	light->inner_degrees = (float)fmin(fmax(inner * (180 / M_PI), 0), light->outer_degrees);
}

static void read_light(vitr_json item, vitr_light *light)
{
	static const char *const kinds[] = {
		[VITR_LIGHT_POINT] = "point",
		[VITR_LIGHT_SPOT] = "spot",
		[VITR_LIGHT_DIRECTIONAL] = "directional",
	};
	vitr_json object = vitr_json_object(item);
	size_t kind = vitr_json_choice(vitr_json_need(&object, "type"), kinds, VITR_COUNT(kinds));
	if (kind == VITR_NONE)
		return;
	light->kind = (vitr_light_kind)kind;
	vitr_json color = vitr_json_get(&object, "color"), range = vitr_json_get(&object, "range");
	vitr_json intensity = vitr_json_get(&object, "intensity");
	double rgb[] = { 1, 1, 1 };
	vitr_json_numbers(color, rgb, 3);
	for (int i = 0; i < 3; i++)
		light->color[i] = not_negative(color, rgb[i]);
	light->intensity = not_negative(intensity, vitr_json_number(intensity, 1));
	light->range = not_negative(range, vitr_json_number(range, 0));
	read_cone(&object, light);
}

/* VITR_NONE if the node has none. */
static size_t light_of(const vitr_json *node, size_t count)
{
	vitr_json extensions, extension = vitr_gltf_extension(node, EXTENSION, &extensions);
	vitr_json reference = vitr_json_need(&extension, "light");
	size_t index = vitr_json_size(reference, VITR_NONE);
	if (index == VITR_NONE || index < count)
		return index;
	vitr_json_fault(reference, "%zu is out of range for %zu lights", index, count);
	return VITR_NONE;
}

void vitr_gltf_read_lights(vitr_gltf *gltf)
{
	vitr_json extensions, extension = vitr_gltf_extension(&gltf->root, EXTENSION, &extensions);
	vitr_json list = vitr_json_array(vitr_json_get(&extension, "lights"));
	size_t count = vitr_json_length(list), placed = 0;
	vitr_light *lights = vitr_gltf_alloc(gltf, list, gltf->kept, count, sizeof(*lights));
	for (size_t i = 0; i < count && !gltf->faults->stopped; i++)
		read_light(vitr_json_item(list, i), &lights[i]);

	vitr_asset_node *nodes = gltf->nodes.elements;
	for (size_t i = 0; i < vitr_gltf_count(gltf, VITR_GLTF_nodes) && !gltf->faults->stopped;
	     i++) {
		vitr_json node = vitr_gltf_object(gltf, VITR_GLTF_nodes, i);
		size_t index = light_of(&node, count), holder = gltf->tree[i].in_asset;
		if (index != VITR_NONE && holder != VITR_NONE && ++placed <= VITR_MAX_LIGHTS)
			nodes[holder].light = &lights[index];
	}
	if (placed > VITR_MAX_LIGHTS)
		vitr_json_warn(list, "%zu nodes have a light, and only the first %d shine", placed,
			       VITR_MAX_LIGHTS);
}
