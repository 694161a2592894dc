/* Getting a large model's hierarchies: from the file beside it, from the cache, or by building. */
#include <stdio.h>
#include <unistd.h>
#include <xxhash.h>

#include "scene/model_plan.h"
#include "vertex/clusters/archive.h"
#include "vertex/columns.h"

/* Below these, choosing among levels would cost about what it saves. */
enum { LARGE_MODEL_TRIANGLES = 150000, FEWEST_TRIANGLES = 48 };

typedef struct candidate {
	vitr_hierarchy hierarchy; /* empty, but for its key and its units */
	vitr_subject subject;
	vitr_shape *shape;
} candidate;

typedef struct search {
	vitr_model *model; /* whose hierarchies are the candidates' without repeats */
	vitr_model_job *job;
	vitr_subject *subjects;
	double triangles_due, triangles_built;
} search;

static size_t triangles_of(const vitr_mesh_desc *mesh)
{
	if (mesh->primitive != VITR_TRIANGLES)
		return 0;
	return (mesh->indices.data ? mesh->indices.count : mesh->positions.count) / 3;
}

void vitr_model_plan_choose_levels(vitr_model_plan *plan)
{
	const vitr_asset *asset = plan->asset;
	uint64_t drawn = 0;
	for (size_t i = 0; i < asset->primitive_count; i++)
		drawn += (uint64_t)plan->shapes[i].uses * triangles_of(&asset->primitives[i].mesh);
	plan->is_large = drawn >= LARGE_MODEL_TRIANGLES;
	for (size_t i = 0; plan->is_large && i < asset->primitive_count; i++) {
		const vitr_mesh_desc *mesh = &asset->primitives[i].mesh;
		plan->shapes[i].wants_levels =
			plan->shapes[i].uses > 0 && !mesh->joints.data && triangles_of(mesh) > 0;
	}
}

static size_t list_candidates(const vitr_model_plan *plan, candidate *all)
{
	size_t count = 0;
	for (size_t i = 0; i < plan->asset->primitive_count; i++) {
		vitr_shape *shape = &plan->shapes[i];
		const vitr_asset_primitive *primitive = &plan->asset->primitives[i];
		if (!shape->wants_levels || shape->geometry->index_count < 3 * FEWEST_TRIANGLES)
			continue;
		if (all) {
			all[count].shape = shape;
			all[count].subject = (vitr_subject){
				shape->geometry,
				{ shape->uv_texels[0] > 0, shape->uv_texels[1] > 0 },
				primitive->offsets,
				primitive->offset_count,
			};
			vitr_hierarchy_init(&all[count].hierarchy, &all[count].subject);
		}
		count++;
	}
	return count;
}

static void drop_repeats(search *s, candidate *all, size_t count)
{
	vitr_model *model = s->model;
	qsort(all, count, sizeof(*all), vitr_digest_compare);
	for (size_t i = 0; i < count; i++) {
		if (i > 0 && vitr_digest_compare(&all[i - 1], &all[i]) == 0)
			continue;
		s->subjects[model->hierarchy_count] = all[i].subject;
		model->hierarchies[model->hierarchy_count++] = all[i].hierarchy;
	}
}

static double triangles_lacking(const search *s)
{
	double count = 0;
	for (size_t i = 0; i < s->model->hierarchy_count; i++)
		if (!s->model->hierarchies[i].indices)
			count += s->subjects[i].geometry->index_count / 3.0;
	return count;
}

static bool take_file(search *s, vitr_bytes bytes, vitr_error *error)
{
	bool ok = vitr_archive_decode(s->model->hierarchies, s->subjects, s->model->hierarchy_count,
				      bytes, error);
	free(bytes.data);
	return ok;
}

static void read_prepared(search *s)
{
	char path[PATH_MAX];
	if (!s->job->path || snprintf(path, sizeof(path), "%s.levels", s->job->path) >= PATH_MAX ||
	    access(path, F_OK) != 0)
		return;
	vitr_bytes bytes;
	vitr_error cause = { .message = "was made for another version of the model" };
	if (!vitr_file_read(path, VITR_MOST_LEVEL_BYTES, &bytes, &cause) ||
	    !take_file(s, bytes, &cause) || triangles_lacking(s) > 0)
		vitr_error_set(&s->job->warning, VITR_ERROR_INPUT,
			       "%s: %s; 'vitrine prepare' makes it anew", path, cause.message);
}

/* With the builder's version, so that a picture is the same from the cache as without it. */
static vitr_digest cache_key(const vitr_model *model)
{
	XXH128_hash_t chain[2] = { { vitr_hierarchy_builder_version(), 0 } };
	for (size_t i = 0; i < model->hierarchy_count; i++) {
		const uint64_t *own = model->hierarchies[i].key.halves;
		chain[1] = (XXH128_hash_t){ own[0], own[1] };
		chain[0] = XXH3_128bits(chain, sizeof(chain));
	}
	return (vitr_digest){ { chain->low64, chain->high64 } };
}

static void advance(void *user, double triangles)
{
	search *s = user;
	s->triangles_built += triangles;
	if (s->job->building)
		s->job->building(s->job->user, fmin(s->triangles_built / s->triangles_due, 1));
}

static bool build_lacking(search *s, vitr_error *error)
{
	vitr_build_watch watch = { s->job->cancelled, advance, s };
	s->triangles_due = triangles_lacking(s);
	for (size_t i = 0; i < s->model->hierarchy_count; i++) {
		vitr_hierarchy *hierarchy = &s->model->hierarchies[i];
		if (!hierarchy->indices &&
		    !vitr_hierarchy_build(hierarchy, &s->subjects[i], &watch, error))
			return false;
	}
	return true;
}

static bool encode(const vitr_model *model, vitr_bytes *bytes, vitr_error *error)
{
	return vitr_archive_encode(model->hierarchies, model->hierarchy_count, bytes, error);
}

static void read_cached(search *s)
{
	vitr_disk_reader entry;
	if (!vitr_disk_open(&entry, s->job->cache, VITR_CACHED_LEVELS, cache_key(s->model)))
		return;
	vitr_bytes bytes = { vitr_disk_take_array(&entry, entry.size, 1), (size_t)entry.size };
	vitr_disk_close(&entry);
	if (bytes.data)
		take_file(s, bytes, NULL);
}

static void keep_in_cache(const search *s)
{
	vitr_bytes bytes;
	vitr_error cause;
	vitr_disk_writer entry;
	bool begun = encode(s->model, &bytes, &cause) &&
		     vitr_disk_begin(&entry, s->job->cache, VITR_CACHED_LEVELS, cache_key(s->model),
				     &cause);
	if (begun)
		vitr_disk_put(&entry, bytes.data, bytes.size);
	if (!begun || !vitr_disk_commit(&entry, &cause))
		vitr_error_set(&s->job->warning, cause.code,
			       "levels of detail will be built again at each load: %s",
			       cause.message);
	free(bytes.data);
}

static bool obtain(search *s, vitr_error *error)
{
	const vitr_model_job *job = s->job;
	if (job->archive)
		return build_lacking(s, error) && encode(s->model, job->archive, error);
	read_prepared(s);
	bool cached = vitr_disk_cache_is_on(job->cache);
	if (cached && triangles_lacking(s) > 0)
		read_cached(s);
	if (triangles_lacking(s) == 0 || vitr_hierarchy_builder_version() == 0)
		return true;
	if (!build_lacking(s, error))
		return false;
	if (cached)
		keep_in_cache(s);
	return true;
}

static bool hand_out(vitr_model *model, const candidate *all, size_t count, vitr_error *error)
{
	vitr_hierarchy *hierarchy = model->hierarchies;
	for (size_t i = 0; i < count; i++) {
		if (vitr_digest_compare(hierarchy, &all[i]) != 0)
			vitr_hierarchy_trim(hierarchy++);
		if (hierarchy->indices &&
		    !vitr_geometry_adopt(all[i].shape->geometry, hierarchy, error))
			return false;
	}
	vitr_hierarchy_trim(hierarchy);
	return true;
}

bool vitr_model_plan_get_levels(vitr_model_plan *plan, vitr_model *model, vitr_model_job *job,
				vitr_error *error)
{
	if (plan->is_large && !vitr_model_plan_join_faces(plan, error))
		return false;
	size_t count = list_candidates(plan, NULL);
	if (count == 0)
		return true;
	candidate *all = vitr_alloc(count, sizeof(*all), error);
	search s = { model, job, .subjects = vitr_alloc(count, sizeof(vitr_subject), error) };
	model->hierarchies = vitr_alloc(count, sizeof(vitr_hierarchy), error);
	bool ok = all && s.subjects && model->hierarchies;
	if (ok)
		drop_repeats(&s, all, list_candidates(plan, all));
	ok = ok && obtain(&s, error) && hand_out(model, all, count, error);
	free(all);
	free(s.subjects);
	return ok && vitr_model_plan_part_layers(plan, model, error);
}
