#include <string.h>
#include <vitrine/support.h>

#include "asset/gltf_scene.h"
#include "asset/gltf_tree.h"

/* A camera that nobody may ever use is no reason to refuse a model, so odd values only warn. */
static void read_projection(const vitr_json *object, vitr_camera *camera)
{
	static const char *const types[] = { "perspective", "orthographic" };
	size_t type = vitr_json_choice(vitr_json_need(object, "type"), types, VITR_COUNT(types));
	if (type == VITR_NONE)
		return;
	bool perspective = type == 0;
	vitr_json projection = vitr_json_object(vitr_json_need(object, types[type]));
	vitr_json json = vitr_json_need(&projection, perspective ? "yfov" : "ymag");
	double value = vitr_json_number(json, 1);
	if (perspective && value > 0 && value < M_PI)
		camera->fov_degrees = value * 180 / M_PI;
	else if (!perspective && value != 0)
		camera->orthographic_height = 2 * fabs(value);
	else
		vitr_json_warn(json, "%g gives no picture, so the default lens is used", value);
}

/* A camera looks down its -Z, with +Y up. Its scale does not count. */
static void place(vitr_camera *camera, const vitr_matrix *world)
{
	double back[3], up[3], right[3];
	memcpy(up, &world->m[4], sizeof(up));
	memcpy(back, &world->m[8], sizeof(back));
	vitr_normalize(up);
	vitr_normalize(back);
	vitr_cross(right, up, back);
	bool flattened = vitr_dot(right, right) < 1e-12;
	for (int i = 0; i < 3; i++) {
		camera->eye[i] = world->m[12 + i];
		camera->target[i] = camera->eye[i] - (flattened ? i == 2 : back[i]);
		camera->up[i] = flattened ? i == 1 : up[i];
	}
}

static const char *copy_name(vitr_gltf *gltf, const vitr_json *object)
{
	return vitr_storage_copy_string(gltf->kept,
					vitr_json_string(vitr_json_get(object, "name")));
}

void vitr_gltf_read_cameras(vitr_gltf *gltf, vitr_asset *asset)
{
	asset->camera_count = vitr_gltf_count(gltf, VITR_GLTF_cameras);
	asset->cameras = vitr_gltf_alloc(gltf, gltf->lists[VITR_GLTF_cameras].array, gltf->kept,
					 asset->camera_count, sizeof(*asset->cameras));
	for (size_t i = 0; i < asset->camera_count && !gltf->faults->stopped; i++) {
		vitr_json object = vitr_gltf_object(gltf, VITR_GLTF_cameras, i);
		asset->cameras[i].name = copy_name(gltf, &object);
		asset->cameras[i].node = VITR_NONE;
		read_projection(&object, &asset->cameras[i].camera);
		place(&asset->cameras[i].camera, &VITR_IDENTITY);
	}
	/* Backwards, so that the first node that holds a camera has the last word. */
	for (size_t i = vitr_gltf_count(gltf, VITR_GLTF_nodes);
	     i-- > 0 && !gltf->faults->stopped;) {
		vitr_json node = vitr_gltf_object(gltf, VITR_GLTF_nodes, i);
		size_t index =
			vitr_gltf_index(gltf, vitr_json_get(&node, "camera"), VITR_GLTF_cameras);
		if (index == VITR_NONE)
			continue;
		asset->cameras[index].node_name = copy_name(gltf, &node);
		asset->cameras[index].node = gltf->tree[i].in_asset;
		place(&asset->cameras[index].camera, &gltf->tree[i].world);
	}
}
