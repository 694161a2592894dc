/* assimp's animations as clips. */
#include <assimp/cimport.h>
#include <math.h>

#include "asset/import/convert.h"

enum { USUAL_TICKS_PER_SECOND = 25 };

typedef struct clip {
	converter *converter;
	json_t *channels, *samplers;
	double first_tick, ticks_per_second;
} clip;

typedef struct track {
	float *times, *values;
	size_t count, width;
} track;

static track start_track(size_t keys, size_t width)
{
	return (track){ allocate(keys, sizeof(float)), allocate(keys, width * sizeof(float)), 0,
			width };
}

/* Returns room for its values. A key that is no later than the last one replaces it. */
static float *add_key(const clip *k, track *t, double tick)
{
	float time = (float)fmax((tick - k->first_tick) / k->ticks_per_second, 0);
	if (t->count == 0 || time > t->times[t->count - 1])
		t->times[t->count++] = time;
	return t->values + (t->count - 1) * t->width;
}

static void finish_track(clip *k, track *t, size_t node, const char *path)
{
	size_t components = strcmp(path, "weights") == 0 ? 1 : t->width;
	if (t->count > 0) {
		json_t *sampler = json_object();
		set_index(sampler, "input",
			  add_accessor(k->converter, t->times, FLOAT, 1, t->count));
		set_index(sampler, "output",
			  add_accessor(k->converter, t->values, FLOAT, components,
				       t->count * t->width / components));
		json_array_append_new(k->channels,
				      json_pack("{sI s{sI ss}}", "sampler",
						(json_int_t)json_array_size(k->samplers), "target",
						"node", (json_int_t)node, "path", path));
		json_array_append_new(k->samplers, sampler);
	}
	free(t->times);
	free(t->values);
}

static void add_vector_track(clip *k, const struct aiVectorKey *keys, size_t count, size_t node,
			     const char *path)
{
	track t = start_track(count, 3);
	for (size_t i = 0; i < count; i++)
		memcpy(add_key(k, &t, keys[i].mTime), &keys[i].mValue, 3 * sizeof(float));
	finish_track(k, &t, node, path);
}

/* glTF does not animate a node that has a matrix. */
static void split_matrix(json_t *node)
{
	const json_t *matrix = json_object_get(node, "matrix");
	if (!matrix)
		return;
	float by_rows[16];
	for (size_t i = 0; i < 16; i++)
		by_rows[i % 4 * 4 + i / 4] = (float)json_number_value(json_array_get(matrix, i));
	struct aiMatrix4x4 whole;
	struct aiVector3D scale, place;
	struct aiQuaternion q;
	memcpy(&whole, by_rows, sizeof(whole));
	aiDecomposeMatrix(&whole, &scale, &q, &place);
	json_object_del(node, "matrix");
	json_object_set_new(node, "translation",
			    numbers_of((float[]){ place.x, place.y, place.z }, 3));
	json_object_set_new(node, "rotation", numbers_of((float[]){ q.x, q.y, q.z, q.w }, 4));
	json_object_set_new(node, "scale", numbers_of((float[]){ scale.x, scale.y, scale.z }, 3));
}

static void add_movement(clip *k, const struct aiNodeAnim *source)
{
	size_t node = get_index(k->converter->nodes_by_name, source->mNodeName.data);
	if (node == NO_INDEX)
		return;
	split_matrix(object_at(k->converter, "nodes", node));
	add_vector_track(k, source->mPositionKeys, source->mNumPositionKeys, node, "translation");
	add_vector_track(k, source->mScalingKeys, source->mNumScalingKeys, node, "scale");
	track t = start_track(source->mNumRotationKeys, 4);
	for (size_t i = 0; i < source->mNumRotationKeys; i++) {
		struct aiQuaternion q = source->mRotationKeys[i].mValue;
		memcpy(add_key(k, &t, source->mRotationKeys[i].mTime),
		       (float[]){ q.x, q.y, q.z, q.w }, 4 * sizeof(float));
	}
	finish_track(k, &t, node, "rotation");
}

/* A key lists only the weights that it changes. */
static void add_weight_track(clip *k, const struct aiMeshMorphAnim *source, size_t node)
{
	const json_t *weights = json_object_get(object_at(k->converter, "nodes", node), "weights");
	track t = start_track(source->mNumKeys, json_array_size(weights));
	for (size_t i = 0; i < source->mNumKeys; i++) {
		const struct aiMeshMorphKey *key = &source->mKeys[i];
		float *values = add_key(k, &t, key->mTime);
		if (t.count > 1)
			memcpy(values, values - t.width, t.width * sizeof(float));
		for (size_t n = 0; n < key->mNumValuesAndWeights; n++)
			if (key->mValues[n] < t.width)
				values[key->mValues[n]] = (float)key->mWeights[n];
	}
	finish_track(k, &t, node, "weights");
}

/* Its name is the node's, and may have "*" and a number after it. */
static void add_morphing(clip *k, const struct aiMeshMorphAnim *source)
{
	struct aiString name = source->mName;
	char *star = strrchr(name.data, '*');
	if (star && !json_object_get(k->converter->morphed_by_name, name.data))
		*star = 0;
	const json_t *holders = json_object_get(k->converter->morphed_by_name, name.data);
	for (size_t i = 0; i < json_array_size(holders); i++)
		add_weight_track(k, source, (size_t)json_integer_value(json_array_get(holders, i)));
}

/* A take may lie anywhere on its author's timeline. */
static double first_tick_of(const struct aiAnimation *source)
{
	double first = INFINITY;
	for (size_t i = 0; i < source->mNumChannels; i++) {
		const struct aiNodeAnim *channel = source->mChannels[i];
		if (channel->mNumPositionKeys > 1)
			first = fmin(first, channel->mPositionKeys->mTime);
		if (channel->mNumRotationKeys > 1)
			first = fmin(first, channel->mRotationKeys->mTime);
		if (channel->mNumScalingKeys > 1)
			first = fmin(first, channel->mScalingKeys->mTime);
	}
	for (size_t i = 0; i < source->mNumMorphMeshChannels; i++)
		if (source->mMorphMeshChannels[i]->mNumKeys > 1)
			first = fmin(first, source->mMorphMeshChannels[i]->mKeys->mTime);
	return isfinite(first) ? first : 0;
}

void add_clips(converter *c)
{
	for (size_t i = 0; i < c->scene->mNumAnimations; i++) {
		const struct aiAnimation *source = c->scene->mAnimations[i];
		clip k = { c, json_array(), json_array(), first_tick_of(source),
			   source->mTicksPerSecond > 0 ? source->mTicksPerSecond
						       : USUAL_TICKS_PER_SECOND };
		for (size_t n = 0; n < source->mNumChannels; n++)
			add_movement(&k, source->mChannels[n]);
		for (size_t n = 0; n < source->mNumMorphMeshChannels; n++)
			add_morphing(&k, source->mMorphMeshChannels[n]);
		if (json_array_size(k.channels) > 0)
			add_object(c, "animations",
				   json_pack("{so so so}", "name", text_of(source->mName.data),
					     "channels", k.channels, "samplers", k.samplers));
	}
}
