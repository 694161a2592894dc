/* glTF's animations. A channel that is only senseless is left out, with a warning. */
#include <vitrine/support.h>

#include "asset/gltf_pose.h"
#include "asset/gltf_tree.h"

enum { TRANSLATION, ROTATION, SCALE, WEIGHTS };

static const char *const path_names[] = { "translation", "rotation", "scale", "weights" };
static const struct {
	size_t first, width;
	vitr_gltf_shape shape;
} paths[] = {
	[TRANSLATION] = { VITR_POSE_TRANSLATION, 3, VITR_VEC3 },
	[ROTATION] = { VITR_POSE_ROTATION, 4, VITR_VEC4 },
	[SCALE] = { VITR_POSE_SCALE, 3, VITR_VEC3 },
	[WEIGHTS] = { VITR_POSE_WEIGHTS, 0, VITR_SCALAR },
};

typedef struct clip_reader {
	vitr_gltf *gltf;
	vitr_motion *motion;
	size_t actor_capacity, pose_capacity;
	size_t *actors; /* by the file's node: its actor, plus one */
	struct numbers {
		const float *values;
		bool falls; /* somewhere */
	} * numbers;	    /* by accessor, since samplers share them */
} clip_reader;

static struct numbers numbers_of(clip_reader *reader, vitr_json place,
				 const vitr_gltf_accessor *accessor)
{
	struct numbers *known = &reader->numbers[accessor->index];
	if (known->values)
		return *known;
	size_t count = accessor->array.count, width = accessor->components;
	float *values = vitr_gltf_alloc(reader->gltf, place, &reader->motion->storage, count,
					width * sizeof(float));
	for (size_t i = 0; values && i < count; i++) {
		vitr_gltf_floats(accessor, i, &values[i * width]);
		known->falls |= i > 0 && values[i * width] < values[(i - 1) * width];
	}
	known->values = values;
	return *known;
}

static const vitr_asset_node *in_asset(const vitr_gltf *gltf, size_t node)
{
	return (const vitr_asset_node *)gltf->nodes.elements + gltf->tree[node].in_asset;
}

static vitr_actor *actor_for(clip_reader *reader, size_t node)
{
	vitr_gltf *gltf = reader->gltf;
	vitr_motion *motion = reader->motion;
	if (reader->actors[node])
		return &motion->actors[reader->actors[node] - 1];
	const vitr_asset_node *shown = in_asset(gltf, node);
	size_t end = motion->pose_size + VITR_POSE_WEIGHTS + shown->target_count;
	if (!vitr_reserve(&motion->actors, &reader->actor_capacity, motion->actor_count + 1,
			  sizeof(vitr_actor), NULL) ||
	    !vitr_reserve(&motion->rest, &reader->pose_capacity, end, sizeof(double), NULL)) {
		vitr_faults_out_of_memory(gltf->faults);
		return NULL;
	}
	double *rest = motion->rest + motion->pose_size;
	vitr_gltf_split_transform(gltf, node, rest + VITR_POSE_TRANSLATION,
				  rest + VITR_POSE_ROTATION, rest + VITR_POSE_SCALE);
	for (size_t i = 0; i < shown->target_count; i++)
		rest[VITR_POSE_WEIGHTS + i] = shown->weights[i];
	vitr_actor *actor = &motion->actors[motion->actor_count++];
	*actor = (vitr_actor){ gltf->tree[node].in_asset, motion->pose_size,
			       .weight_count = shown->target_count };
	reader->actors[node] = motion->actor_count;
	motion->pose_size = end;
	return actor;
}

static bool read_keys(clip_reader *reader, const vitr_json *sampler, vitr_gltf_shape shape,
		      vitr_track *track)
{
	static const char *const modes[] = {
		[VITR_LINEAR] = "LINEAR", [VITR_STEP] = "STEP", [VITR_CUBIC] = "CUBICSPLINE"
	};
	vitr_gltf *gltf = reader->gltf;
	size_t mode =
		vitr_json_choice(vitr_json_get(sampler, "interpolation"), modes, VITR_COUNT(modes));
	track->interpolation = mode == VITR_NONE ? VITR_LINEAR : (vitr_interpolation)mode;
	vitr_json input = vitr_json_need(sampler, "input");
	vitr_json output = vitr_json_need(sampler, "output");
	const vitr_gltf_accessor *times =
		vitr_gltf_follow_accessor(gltf, input, VITR_SCALAR, VITR_NONE);
	const vitr_gltf_accessor *values =
		vitr_gltf_follow_accessor(gltf, output, shape, VITR_NONE);
	if (!times || !values || times->array.count == 0)
		return false;

	track->key_count = times->array.count;
	uint64_t needed = (uint64_t)track->key_count * (mode == VITR_CUBIC ? 3 : 1) *
			  (track->width / values->components);
	if (values->array.count != needed) {
		vitr_json_warn(output, "left out, as it has %zu elements where %llu are needed",
			       values->array.count, (unsigned long long)needed);
		return false;
	}
	struct numbers seconds = numbers_of(reader, input, times);
	if (seconds.falls)
		vitr_json_warn(input, "left out, as its times go backwards");
	track->times = seconds.values;
	track->values = numbers_of(reader, output, values).values;
	return track->times && track->values && !seconds.falls;
}

static bool swells(const vitr_track *track, const double rest[3])
{
	size_t step = track->interpolation == VITR_CUBIC ? 3 : 1;
	for (size_t key = 0; key < track->key_count; key++)
		for (size_t axis = 0; axis < 3; axis++)
			if (fabsf(track->values[3 * (key * step + step / 2) + axis]) >
			    2 * fabs(rest[axis]))
				return true;
	return false;
}

static size_t read_path(const vitr_json *target)
{
	vitr_json json = vitr_json_need(target, "path");
	const char *name = vitr_json_string(json);
	for (size_t path = 0; name && path < VITR_COUNT(path_names); path++)
		if (strcmp(name, path_names[path]) == 0)
			return path;
	if (name)
		vitr_json_warn(json, "left out, as \"%.40s\" cannot be animated", name);
	return VITR_NONE;
}

/* Returns whether it drives something in the scene. */
static bool read_channel(clip_reader *reader, const vitr_json *channel, vitr_json samplers,
			 vitr_track *track)
{
	vitr_gltf *gltf = reader->gltf;
	vitr_json target = vitr_json_object(vitr_json_need(channel, "target"));
	vitr_json reference = vitr_json_need(channel, "sampler");
	size_t path = read_path(&target), index = vitr_json_size(reference, VITR_NONE);
	size_t node = vitr_gltf_index(gltf, vitr_json_get(&target, "node"), VITR_GLTF_nodes);
	if (index != VITR_NONE && index >= vitr_json_length(samplers))
		return vitr_json_fail(reference, "there is no samplers[%zu]; the animation has %zu",
				      index, vitr_json_length(samplers));
	if (path == VITR_NONE || index == VITR_NONE || node == VITR_NONE ||
	    gltf->tree[node].in_asset == VITR_NONE)
		return false;

	*track = (vitr_track){
		.width = path == WEIGHTS ? in_asset(gltf, node)->target_count : paths[path].width,
		.rotation = path == ROTATION,
	};
	vitr_json sampler = vitr_json_object(vitr_json_item(samplers, index));
	if (track->width == 0 || !read_keys(reader, &sampler, paths[path].shape, track))
		return false;
	vitr_actor *actor = actor_for(reader, node);
	if (!actor)
		return false;
	track->first = actor->first + paths[path].first;
	actor->moves |= path != WEIGHTS;
	if (path == SCALE && vitr_gltf_spend(gltf, sampler, VITR_COST_WORK_BYTES, track->key_count))
		actor->swells |= swells(track, reader->motion->rest + track->first);
	return true;
}

static void read_clip(clip_reader *reader, const vitr_json *object, vitr_motion_clip *clip)
{
	vitr_storage *storage = &reader->motion->storage;
	vitr_json channels = vitr_json_array(vitr_json_get(object, "channels"));
	vitr_json samplers = vitr_json_array(vitr_json_get(object, "samplers"));
	size_t count = vitr_json_length(channels);
	clip->name =
		vitr_storage_copy_string(storage, vitr_json_string(vitr_json_get(object, "name")));
	clip->tracks = vitr_gltf_alloc(reader->gltf, channels, storage, count, sizeof(vitr_track));
	for (size_t i = 0; i < count && !reader->gltf->faults->stopped; i++) {
		vitr_json channel = vitr_json_object(vitr_json_item(channels, i));
		vitr_track *track = &clip->tracks[clip->track_count];
		if (!read_channel(reader, &channel, samplers, track))
			continue;
		clip->track_count++;
		clip->seconds = fmax(clip->seconds, track->times[track->key_count - 1]);
	}
}

void vitr_gltf_read_clips(vitr_gltf *gltf)
{
	vitr_motion *motion = gltf->motion;
	size_t count = vitr_gltf_count(gltf, VITR_GLTF_animations);
	if (count == 0 || gltf->faults->stopped)
		return;
	clip_reader reader = {
		gltf,
		motion,
		.actors = vitr_storage_alloc(&gltf->scratch, vitr_gltf_count(gltf, VITR_GLTF_nodes),
					     sizeof(size_t)),
		.numbers = vitr_storage_alloc(&gltf->scratch,
					      vitr_gltf_count(gltf, VITR_GLTF_accessors),
					      sizeof(struct numbers)),
	};
	motion->clips = vitr_storage_alloc(&motion->storage, count, sizeof(vitr_motion_clip));
	for (size_t i = 0; i < count && !gltf->faults->stopped; i++) {
		vitr_json object = vitr_gltf_object(gltf, VITR_GLTF_animations, i);
		read_clip(&reader, &object, &motion->clips[motion->clip_count++]);
	}
}
