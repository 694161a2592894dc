/* Loading in the background. */
#include <pthread.h>
#include <unistd.h>
#include <vitrine/loop.h>

#include "scene/load.h"
#include "support/allocations.h"

#include "cards.h"

static struct {
	pthread_t thread;
	int ends, names, warnings, foreign_calls;
	double fraction;
	vitr_model *model;
	vitr_error error;
} heard;

static void note_thread(void)
{
	heard.foreign_calls += !pthread_equal(heard.thread, pthread_self());
}

static void on_progress(void *user, double fraction)
{
	ck_assert_ptr_eq(user, &heard);
	ck_assert(fraction > heard.fraction && fraction <= 1);
	heard.fraction = fraction;
	note_thread();
}

static void on_name(void *user, vitr_outline_kind kind, const char *name, size_t depth)
{
	(void)user;
	heard.names += kind == VITR_OUTLINE_NODE && depth == 0 && strcmp(name, "Cards") == 0;
	note_thread();
}

static void on_warning(void *user, const char *message)
{
	(void)user;
	heard.warnings += strstr(message, "ACME_glitter") != NULL;
	note_thread();
}

static void on_loaded(void *user, vitr_model *model, const vitr_error *error)
{
	ck_assert_ptr_eq(user, &heard);
	ck_assert(!model != !error);
	heard.ends++;
	heard.model = model;
	if (error)
		heard.error = *error;
	note_thread();
}

static vitr_load *start(const char *path)
{
	memset(&heard, 0, sizeof(heard));
	heard.thread = pthread_self();
	vitr_load_desc desc = { path, .progress = on_progress, .outline = on_name, .user = &heard };
	return vitr_load_start(scene, &desc, on_loaded, &last_error);
}

static void dispatch(void)
{
	assert_ok(vitr_renderer_dispatch(renderer, -1, &last_error));
}

static void wait_for_end(void)
{
	while (heard.ends == 0)
		dispatch();
}

static size_t count_shaders(bool drawn)
{
	size_t count = 0;
	for (const vitr_shader *shader = scene->workshop->shaders; shader; shader = shader->next)
		count += (shader->program.state_count > 0) == drawn;
	return count;
}

START_TEST(frames_go_on_and_the_model_comes_whole_at_the_end)
{
	open_renderer((vitr_renderer_desc){ .warn = on_warning });
	const char *path = write_cards((int[]){ 256, 100, 64, 32, 16 }, 5);
	face_the_cards();
	assert_ok(start(path));
	for (; heard.ends == 0; dispatch())
		ck_assert_int_eq(covered_pixels(take_picture()), 0);
	ck_assert_msg(heard.model, "%s", heard.error.message);
	ck_assert(heard.fraction == 1 && heard.names == 1 && heard.warnings == 1);
	ck_assert_int_eq(heard.foreign_calls, 0);

	/* Nothing is left for its first frame to upload or compile. */
	ck_assert_uint_eq(count_shaders(false), 0);
	size_t shaders = count_shaders(true), held = vitr_renderer_get_info(renderer).gpu_bytes;
	picture shown = take_picture();
	ck_assert_uint_eq(count_shaders(true), shaders);
	ck_assert_uint_eq(vitr_renderer_get_info(renderer).gpu_bytes, held);
	assert_pixel(shown, 3, 30, ((pixel){ 255, 0, 0, 255 }), 1);
	assert_pixel(shown, 61, 30, ((pixel){ 0, 255, 4, 255 }), 1);

	vitr_model_destroy(heard.model);
	assert_ok(vitr_model_load(scene, path, &last_error));
	ck_assert_int_eq(picture_distance(take_picture(), shown), 0);
}
END_TEST

START_TEST(a_fault_comes_through_the_loop_and_leaves_nothing)
{
	const char *path = write_cards((int[]){ 64, 64 }, 2);
	take_picture();
	size_t held = vitr_renderer_get_info(renderer).gpu_bytes;
	ck_assert_int_eq(truncate(scratch_path("card1.png"), 100), 0);
	assert_ok(start(path));
	ck_assert_int_eq(heard.ends, 0);
	wait_for_end();
	assert_contains(heard.error.message, "model.gltf: images[1] (card1.png): ");
	while (vitr_workers_wait(scene->workshop->gpu->host.workers))
		continue;
	ck_assert_uint_eq(vitr_renderer_get_info(renderer).gpu_bytes, held);

	assert_ok(start(scratch_path("absent.glb")));
	wait_for_end();
	assert_contains(heard.error.message, "absent.glb: No such file or directory");
	assert_refused(start(NULL), "path: is missing");
}
END_TEST

START_TEST(a_load_can_be_cancelled_at_any_step_and_its_scene_destroyed)
{
	const char *path = write_cards((int[]){ 512, 64, 64, 64, 64 }, 5);
	for (int steps = 0;; steps++) {
		vitr_load *load = start(path);
		for (int i = 0; i < steps && heard.ends == 0; i++)
			dispatch();
		if (heard.ends)
			break;
		if (_i)
			vitr_load_cancel(load);
		clear_scene();
		double fraction = heard.fraction;
		while (vitr_workers_wait(scene->workshop->gpu->host.workers))
			continue;
		assert_ok(vitr_renderer_dispatch(renderer, 0, &last_error));
		ck_assert(heard.ends == 0 && heard.fraction == fraction);
	}
	ck_assert_ptr_nonnull(heard.model);
	/* The renderer waits for what is still running. */
	vitr_load_cancel(start(path));
}
END_TEST

static vitr_load *doomed;

static void cancel_at_the_end(void *user, double fraction)
{
	on_progress(user, fraction);
	if (fraction == 1)
		vitr_load_cancel(doomed);
}

static void cancel_at_a_name(void *user, vitr_outline_kind kind, const char *name, size_t depth)
{
	(void)kind, (void)name, (void)depth;
	ck_assert(heard.fraction < 1);
	on_progress(user, 1);
	vitr_load_cancel(doomed);
}

START_TEST(a_load_can_be_cancelled_from_its_own_callbacks)
{
	memset(&heard, 0, sizeof(heard));
	vitr_load_desc desc = { write_cards((int[]){ 4 }, 1), .progress = cancel_at_the_end,
				.outline = _i ? cancel_at_a_name : NULL, .user = &heard };
	doomed = vitr_load_start(scene, &desc, on_loaded, &last_error);
	while (heard.fraction < 1)
		dispatch();
	assert_ok(vitr_renderer_dispatch(renderer, 0, &last_error));
	ck_assert(heard.ends == 0 && !scene->loads && !scene->models);
}
END_TEST

static void add_light(vitr_light_kind kind)
{
	vitr_light light = vitr_light_defaults(kind);
	vitr_node *node = vitr_node_create(scene, &(vitr_node_desc){ 0 }, &last_error);
	assert_ok(node && vitr_node_set_light(node, &light, &last_error));
}

/* With all the further draws that a VideoCore is given. */
START_TEST(rehearsing_under_lamps_and_shadows_leaves_no_mark)
{
	const char *path = source_path("examples/showroom/kettle.glb");
	picture pictures[2];
	for (int background = 0; background < 2; background++) {
		clear_scene();
		scene->workshop->gpu->videocore = background;
		add_light(VITR_LIGHT_DIRECTIONAL);
		add_light(VITR_LIGHT_POINT);
		vitr_shadows shadows = { .sun = true, .ground = true };
		assert_ok(vitr_scene_set_shadows(scene, &shadows, &last_error));
		assert_ok(background ? start(path) != NULL
				     : vitr_model_load(scene, path, &last_error) != NULL);
		if (background)
			wait_for_end();
		pictures[background] = take_picture();
	}
	ck_assert_int_gt(covered_pixels(pictures[0]), 500);
	ck_assert_int_eq(picture_distance(pictures[0], pictures[1]), 0);
}
END_TEST

START_TEST(a_load_outlasts_a_reset_of_the_gpu)
{
	face_the_cards();
	vitr_gpu *gpu = scene->workshop->gpu;
	vitr_load *load = start(write_cards((int[]){ 64, 64 }, 2));
	/* The loop alone does not mend a reset, so the load must meet it. */
	while (heard.ends == 0 && load->resets == 0) {
		gpu->lost = true;
		assert_ok(vitr_loop_dispatch(vitr_renderer_get_loop(renderer), -1, &last_error));
	}
	wait_for_end();
	ck_assert_msg(heard.model, "%s", heard.error.message);
	ck_assert(heard.names == 1 && gpu->generation == 2);
	assert_pixel(take_picture(), 3, 30, ((pixel){ 255, 0, 0, 255 }), 1);
}
END_TEST

START_TEST(any_allocation_may_fail)
{
	const char *path = write_cards((int[]){ 4, 4 }, 2);
	int failures = 0;
	for (long allowed = 0; allowed == 0 || allocations_left < 0; allowed++) {
		clear_scene();
		allocations_left = allowed;
		bool started = start(path);
		if (started)
			wait_for_end();
		while (vitr_workers_wait(scene->workshop->gpu->host.workers))
			continue;
		if (!heard.model)
			ck_assert_int_eq((started ? heard.error : last_error).code,
					 VITR_ERROR_MEMORY);
		failures += !heard.model;
	}
	allocations_left = -1;
	ck_assert_ptr_nonnull(heard.model);
	ck_assert_int_gt(failures, 20);
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = picture_suite("loading");
	add_picture_test(frames_go_on_and_the_model_comes_whole_at_the_end);
	add_picture_test(a_fault_comes_through_the_loop_and_leaves_nothing);
	add_picture_loop(a_load_can_be_cancelled_at_any_step_and_its_scene_destroyed, 2);
	add_picture_loop(a_load_can_be_cancelled_from_its_own_callbacks, 2);
	add_picture_test(rehearsing_under_lamps_and_shadows_leaves_no_mark);
	add_picture_test(a_load_outlasts_a_reset_of_the_gpu);
	add_picture_test(any_allocation_may_fail);
	return suite;
}
