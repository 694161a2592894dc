/* A .gltf or .glb file, as far as packed vertices and sampled clips. */
#include "asset/json_survey.h"
#include "asset/motion.h"
#include "fuzz.h"
#include "packed.h"
#include "scene/model.h"

/* Past this an input is only slow. */
enum { MOST_PACKED_VERTICES = 5000 };

const char fuzz_name[] = "gltf";

static void hear(void *path, const char *message)
{
	REQUIRE(strncmp(message, path, strlen(path)) == 0);
}

static void hear_name(void *user, vitr_outline_kind kind, const char *name, size_t depth)
{
	(void)user, (void)kind, (void)depth;
	REQUIRE(!name || strlen(name) < SIZE_MAX);
}

static bool is_small(const vitr_asset *asset)
{
	uint64_t count = asset->node_count;
	for (size_t k = 0; k < asset->node_count; k++) {
		const vitr_asset_node *n = &asset->nodes[k];
		for (size_t i = 0; i < n->primitive_count; i++) {
			const vitr_mesh_desc *mesh =
				&asset->primitives[n->first_primitive + i].mesh;
			count += mesh->positions.count + mesh->indices.count;
		}
	}
	return count <= MOST_PACKED_VERTICES;
}

static void play(const vitr_motion *motion)
{
	double *pose = vitr_copy(motion->rest, motion->pose_size, sizeof(double), NULL);
	REQUIRE(pose);
	for (size_t i = 0; i < motion->clip_count; i++) {
		for (int step = -1; step < 6; step++)
			vitr_motion_clip_sample(&motion->clips[i],
						motion->clips[i].seconds * step / 4, pose);
		vitr_pose_blend(motion, pose, motion->rest, 0.5);
	}
	free(pose);
}

static bool pack(vitr_asset *asset, bool gles3)
{
	vitr_error error = { .code = VITR_OK };
	vitr_model *model = vitr_model_prepare(asset, &(vitr_model_job){ .gles3 = gles3 }, &error);
	REQUIRE(model || error.message[0]);
	if (!model)
		return false;
	for (size_t i = 0; i < model->mesh_count; i++)
		require_sound_pack(&model->meshes[i]->pack);
	play(model->motion);
	vitr_model_destroy(model);
	return true;
}

/* Only a long file is surveyed. Where its blocks end must not matter. */
static void survey(vitr_bytes input)
{
	vitr_json_survey whole = { 0 }, halves = { 0 };
	vitr_faults faults = { .path = "" };
	size_t half = input.size / 2;
	bool ok = vitr_json_survey_add(&whole, input, &faults);
	REQUIRE(ok ==
		(vitr_json_survey_add(&halves, (vitr_bytes){ input.data, half }, &faults) &&
		 vitr_json_survey_add(&halves, (vitr_bytes){ input.data + half, input.size - half },
				      &faults)));
	REQUIRE(whole.nodes == halves.nodes && whole.values == halves.values);
	vitr_faults_release(&faults);
}

bool fuzz_one(vitr_bytes input)
{
	survey(input);
	fuzz_write("beside.bin", (const float[9]){ 0, 0, 0, 1, 0, 0, 0, 1, 0 }, 9 * sizeof(float));
	char *path = strdup(fuzz_write("model.gltf", input.data, input.size));
	REQUIRE(path);
	vitr_asset asset;
	vitr_error error;
	vitr_request request = { .outline = hear_name };
	bool ok = vitr_asset_load(&asset, path, &request, hear, path, &error);
	if (!ok)
		hear(path, error.message);
	ok = ok && is_small(&asset) && pack(&asset, input.size % 2);
	vitr_asset_release(&asset);
	free(path);
	return ok;
}
