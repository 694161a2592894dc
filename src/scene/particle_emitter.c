#include "scene/particle_emitter.h"

#include <vitrine/support.h>

#include "scene/particle_course.h"
#include "scene/scene.h"

#define FASTEST 1e6

static vitr_gpu *gpu_of(const vitr_emitter *emitter)
{
	return emitter->node->scene->content.gpu;
}

/* The ring never shrinks, so it also holds all that were born at earlier rates. */
static bool make_room(vitr_emitter *emitter, double rate, vitr_error *error)
{
	vitr_births *births = &emitter->births;
	size_t most = VITR_MAX_PARTICLE_VERTICES / emitter->shape.index_count;
	double alive = ceil(rate * births->life);
	if (!(rate >= 0))
		return vitr_fail(error, VITR_ERROR_INPUT, "rate: %g is not zero or more", rate);
	if (alive > (double)most)
		return vitr_fail(error, VITR_ERROR_INPUT,
				 "rate: %g a second for %g s is %g particles, and the limit for "
				 "these is %zu",
				 rate, births->life, alive, most);
	if ((size_t)alive < births->capacity)
		return true;
	size_t slots = VITR_MAX((size_t)alive, VITR_MIN(births->capacity * 3 / 2, most)) + 1;
	vitr_particle_ring ring;
	if (!vitr_particle_ring_create(&ring, gpu_of(emitter), &emitter->shape, slots, error))
		return false;
	bool ok = vitr_births_grow(births, slots, error);
	vitr_particle_ring_release(ok ? &emitter->ring : &ring, gpu_of(emitter));
	if (ok)
		emitter->ring = ring;
	return ok;
}

static bool pin_to_node(vitr_emitter *emitter, vitr_error *error)
{
	const vitr_emitter_desc *desc = &emitter->desc;
	bool has_path = desc->path.count > 1;
	const double *origin = has_path ? desc->path.points[0] : desc->origin;
	vitr_matrix there = vitr_matrix_translation(origin);
	if (!vitr_matrix_invert(&emitter->to_node, &emitter->node->world))
		return vitr_fail(error, VITR_ERROR_INPUT, "the node is scaled to nothing");
	emitter->to_node = vitr_matrix_multiply(&emitter->to_node, &there);

	vitr_course even = { .count = 0 };
	if (has_path)
		vitr_course_even(&even, desc->path.points[0], desc->path.count);
	for (size_t i = 0; i < even.count; i++) {
		for (int axis = 0; axis < 3; axis++)
			emitter->path[i][axis] = (float)(even.points[i][axis] -= origin[axis]);
		vitr_bounds_add_point(&emitter->sources, even.points[i]);
	}
	return true;
}

static void free_emitter(vitr_emitter *emitter)
{
	vitr_particle_ring_release(&emitter->ring, gpu_of(emitter));
	vitr_particle_shape_release(&emitter->shape);
	free(emitter->births.times);
	free(emitter);
}

/* From where it stands, so that neighbours differ, whatever was made before them. */
static uint64_t seed_of(const vitr_emitter_desc *desc)
{
	const double *place = desc->path.count > 1 ? desc->path.points[0] : desc->origin;
	uint64_t seed = 0;
	for (int axis = 0; axis < 3; axis++) {
		uint32_t bits;
		memcpy(&bits, &(float){ (float)place[axis] }, sizeof(bits));
		seed = vitr_particle_hash(seed << 32 | bits);
	}
	return seed;
}

vitr_emitter *vitr_emitter_create(vitr_node *node, const vitr_emitter_desc *desc, vitr_error *error)
{
	vitr_scene *scene = node->scene;
	vitr_emitters *emitters = &scene->emitters;
	if (!vitr_emitter_check(desc, scene->content.gpu, error) ||
	    !vitr_reserve((void *)&emitters->all, &emitters->capacity, emitters->count + 1,
			  sizeof(vitr_emitter *), error))
		return NULL;
	vitr_emitter *emitter = vitr_alloc(1, sizeof(*emitter), error);
	if (!emitter)
		return NULL;
	*emitter = (vitr_emitter){ node,
				   *desc,
				   seed_of(desc),
				   .speed = 1,
				   .now = -INFINITY,
				   .births = { desc->life_seconds, desc->rate } };
	vitr_nodes_update(scene);
	if (desc->mesh)
		vitr_nodes_update(desc->mesh->scene);
	if (!pin_to_node(emitter, error) ||
	    !vitr_particle_shape_init(&emitter->shape, gpu_of(emitter), desc, error) ||
	    !make_room(emitter, desc->rate, error)) {
		free_emitter(emitter);
		return NULL;
	}
	vitr_births_restart(&emitter->births, 0);
	emitters->all[emitters->count++] = emitter;
	scene->list.rehearsed = 0;
	scene->viewer.stale = true;
	vitr_scene_touch(scene);
	return emitter;
}

void vitr_emitter_destroy(vitr_emitter *emitter)
{
	if (!emitter)
		return;
	vitr_scene *scene = emitter->node->scene;
	vitr_emitters *emitters = &scene->emitters;
	size_t kept = 0;
	for (size_t i = 0; i < emitters->count; i++)
		if (emitters->all[i] != emitter)
			emitters->all[kept++] = emitters->all[i];
	emitters->count = kept;
	free_emitter(emitter);
	scene->viewer.stale = true;
	vitr_scene_touch(scene);
}

void vitr_emitters_drop(const vitr_node *node)
{
	const vitr_emitters *emitters = &node->scene->emitters;
	for (size_t i = emitters->count; i-- > 0;)
		if (emitters->all[i]->node == node)
			vitr_emitter_destroy(emitters->all[i]);
}

static bool is_shown(const vitr_emitter *emitter)
{
	for (const vitr_node *node = emitter->node; node; node = node->parent)
		if (node->hidden)
			return false;
	return true;
}

static void touch_if_seen(const vitr_emitter *emitter)
{
	if (vitr_births_alive(&emitter->births) > 0 && is_shown(emitter))
		vitr_scene_touch(emitter->node->scene);
}

double vitr_emitter_animate(vitr_emitter *emitter, double now)
{
	vitr_births *births = &emitter->births;
	double pace = fabs(emitter->speed);
	double time = emitter->time_since + pace * (now - emitter->since);
	if (!isfinite(time))
		return INFINITY;
	emitter->now = now;
	if (time != births->now) {
		touch_if_seen(emitter); /* the last of them may be about to go */
		vitr_births_advance(births, time);
		touch_if_seen(emitter);
	}
	if (pace == 0 || !is_shown(emitter))
		return INFINITY;
	return vitr_births_alive(births) > 0 ? now
					     : now + (vitr_births_next_time(births) - time) / pace;
}

/* Data may be stamped a little before the frame that was last drawn. */
static void catch_up(vitr_emitter *emitter, double now)
{
	if (now > emitter->now)
		vitr_emitter_animate(emitter, now);
}

bool vitr_emitter_set_rate(vitr_emitter *emitter, double rate, double now, vitr_error *error)
{
	if (!isfinite(now))
		return vitr_fail(error, VITR_ERROR_INPUT, "now: is not finite");
	if (rate == emitter->births.rate)
		return true;
	if (!make_room(emitter, rate, error))
		return false;
	catch_up(emitter, now);
	vitr_births_set_rate(&emitter->births, rate);
	return true;
}

void vitr_emitter_set_speed(vitr_emitter *emitter, double speed, double now)
{
	if (!isfinite(speed + now))
		return;
	/* Holding still keeps the direction, as the sign of zero. */
	speed = speed == 0 ? copysign(0, emitter->speed) : fmax(-FASTEST, fmin(speed, FASTEST));
	if (speed == emitter->speed)
		return;
	catch_up(emitter, now);
	if (!signbit(speed) != !signbit(emitter->speed))
		touch_if_seen(emitter);
	emitter->time_since = emitter->births.now;
	emitter->since = fmax(emitter->now, now);
	emitter->speed = speed;
}

void vitr_emitter_set_colors(vitr_emitter *emitter, const float *colors, size_t count)
{
	vitr_emitter_desc *desc = &emitter->desc;
	size_t bytes = count * sizeof(*desc->colors);
	if (!vitr_emitter_check_colors(colors, count, NULL) ||
	    (count == desc->color_count &&
	     (count == 0 || vitr_same_bytes(colors, desc->colors, bytes))))
		return;
	if (count > 0)
		memcpy(desc->colors, colors, bytes);
	desc->color_count = count;
	touch_if_seen(emitter);
}

size_t vitr_emitter_count_particles(const vitr_emitter *emitter)
{
	return vitr_births_alive(&emitter->births);
}
