/*
 * Applies a load's choices by editing the document, so that the rest of the reader, and with it
 * skins, clips, cameras and lights, need not know of them.
 */
#include "asset/gltf_choice.h"

#include <math.h>

static bool fail_for_scene(vitr_gltf *gltf, const json_t *scenes, const char *wanted)
{
	char list[320] = "";
	size_t used = 0;
	for (size_t i = 0; i < json_array_size(scenes) && used < sizeof(list); i++)
		used += (size_t)snprintf(list + used, sizeof(list) - used, "%s%zu (%s)",
					 i ? ", " : "", i,
					 vitr_gltf_name_of(json_array_get(scenes, i)) ?: "unnamed");
	return vitr_json_fail(gltf->root, "no scene \"%.80s\": the file has %s", wanted,
			      used ? list : "none");
}

static bool choose_scene(vitr_gltf *gltf, const char *wanted)
{
	const json_t *scenes = json_object_get(gltf->root.value, "scenes");
	size_t index = 0, count = json_array_size(scenes);
	while (index < count &&
	       strcmp(vitr_gltf_name_of(json_array_get(scenes, index)) ?: "", wanted) != 0)
		index++;
	if (index == count && *wanted && !wanted[strspn(wanted, "0123456789")])
		index = strtoul(wanted, NULL, 10);
	if (index >= count)
		return fail_for_scene(gltf, scenes, wanted);
	if (json_object_set_new(gltf->root.value, "scene", json_real((double)index)) != 0)
		vitr_faults_out_of_memory(gltf->faults);
	return !gltf->faults->stopped;
}

/* Sets the flag of each node that `list` names. What is faulty here is reported later. */
static void mark(const json_t *list, bool *flags, size_t count, bool value)
{
	for (size_t i = 0; i < json_array_size(list); i++) {
		double index = json_number_value(json_array_get(list, i));
		if (index >= 0 && index < (double)count)
			flags[(size_t)index] = value;
	}
}

/* The list of the roots of the scene that is shown, or NULL. */
static json_t *roots_of_scene(const json_t *root)
{
	double index = json_number_value(json_object_get(root, "scene"));
	const json_t *scene = json_array_get(json_object_get(root, "scenes"),
					     (size_t)fmin(fmax(index, 0), INT32_MAX));
	return json_object_get(scene, "nodes");
}

const bool *vitr_gltf_shown_roots(vitr_gltf *gltf)
{
	const json_t *nodes = json_object_get(gltf->root.value, "nodes");
	size_t count = json_array_size(nodes);
	bool *shown = vitr_storage_alloc(&gltf->scratch, count, sizeof(bool));
	if (!shown)
		return NULL;
	if (json_array_size(json_object_get(gltf->root.value, "scenes")) == 0)
		memset(shown, true, count);
	mark(roots_of_scene(gltf->root.value), shown, count, true);
	for (size_t i = 0; i < count; i++)
		mark(json_object_get(json_array_get(nodes, i), "children"), shown, count, false);
	return shown;
}

/* Hangs the scene's roots from a new node, which takes `up` to +Y. */
static void turn_upright(vitr_gltf *gltf, vitr_up_axis up)
{
	static const double rotations[][4] = {
		[VITR_UP_X] = { 0, 0, 1, 1 },	     [VITR_UP_Z] = { -1, 0, 0, 1 },
		[VITR_UP_MINUS_X] = { 0, 0, -1, 1 }, [VITR_UP_MINUS_Y] = { 1, 0, 0, 0 },
		[VITR_UP_MINUS_Z] = { 1, 0, 0, 1 },
	};
	json_t *nodes = json_object_get(gltf->root.value, "nodes");
	json_t *roots = roots_of_scene(gltf->root.value);
	size_t count = json_array_size(nodes);
	const bool *shown = vitr_gltf_shown_roots(gltf);
	if (!shown || count == 0)
		return;

	const double *q = rotations[up], unit = up == VITR_UP_MINUS_Y ? 1 : M_SQRT1_2;
	json_t *turn = json_pack("{s:[ffff], s:[]}", "rotation", q[0] * unit, q[1] * unit,
				 q[2] * unit, q[3] * unit, "children");
	int failed = json_array_append_new(nodes, turn);
	for (size_t i = 0; i < count && !failed; i++)
		if (shown[i])
			failed = json_array_append_new(json_object_get(turn, "children"),
						       json_real((double)i));
	if (failed ||
	    (json_is_array(roots) && json_array_append_new(roots, json_real((double)count)) != 0))
		vitr_faults_out_of_memory(gltf->faults);
}

bool vitr_gltf_apply_choices(vitr_gltf *gltf, vitr_up_axis own_up)
{
	const vitr_request *request = gltf->request ? gltf->request : &(vitr_request){ 0 };
	if (request->scene && !choose_scene(gltf, request->scene))
		return false;
	vitr_up_axis up = request->up == VITR_UP_AUTO ? own_up : request->up;
	if (up != VITR_UP_Y)
		turn_upright(gltf, up);
	return !gltf->faults->stopped;
}
