/* Pictures on the GPU: which sizes are decoded, when, and into what memory. */
#include <GLES2/gl2.h>
#include <math.h>

#include "canvas/picture_print.h"
#include "renderer/renderer.h"
#include "samples.h"
#include "support/allocations.h"
#include "support/random.h"

static vitr_gallery *gallery;

static vitr_picture *try_to_open(vitr_bytes file)
{
	vitr_picture_desc desc = desc_of(file);
	return vitr_picture_new(&renderer->gpu, &gallery, &desc, &last_error);
}

static vitr_picture *open_picture(vitr_bytes file)
{
	vitr_picture *image = try_to_open(file);
	assert_ok(image);
	free(file.data);
	return image;
}

static vitr_bytes ramp_jpeg(int width, int height)
{
	vitr_image ramp = ramp_image((vitr_size){ width, height });
	vitr_bytes file = encode_jpeg(&ramp, JPEG_COLOR);
	free(ramp.pixels);
	return file;
}

static vitr_picture_view show_and_wait(vitr_picture *image, int width, int height, double seconds)
{
	vitr_picture_prepare(image, width, height, seconds);
	assert_ok(vitr_picture_wait(image, &last_error));
	return vitr_picture_show(image, width, height, seconds);
}

static pixel texel(vitr_picture_view view, int x, int y)
{
	GLuint framebuffer;
	GLint before;
	pixel color;
	vitr_gpu_enter(&renderer->gpu);
	glGetIntegerv(GL_FRAMEBUFFER_BINDING, &before);
	glGenFramebuffers(1, &framebuffer);
	glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
	glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
			       view.sheet->name, 0);
	glReadPixels(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &color);
	glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)before);
	glDeleteFramebuffers(1, &framebuffer);
	ck_assert_int_eq(glGetError(), GL_NO_ERROR);
	return color;
}

static void finish_jobs(void)
{
	while (vitr_workers_wait(&renderer->workers))
		continue;
}

static size_t gpu_bytes(void)
{
	return vitr_renderer_get_info(renderer).gpu_bytes;
}

/* Shows the squares again whenever the GPU is touched, as a canvas does, until all is at rest. */
static void come_to_rest(vitr_picture *image, const int *sides, size_t count)
{
	for (int round = 0; round < 200; round++) {
		for (size_t i = 0; i < count; i++)
			vitr_picture_show(image, sides[i], sides[i], 0);
		if (!image->sweeper.running && renderer->workers.unfinished == 0)
			return;
		for (uint64_t clock = renderer->gpu.clock;
		     renderer->gpu.clock == clock &&
		     (image->sweeper.running || renderer->workers.unfinished);)
			assert_ok(vitr_loop_dispatch(&renderer->loop, -1, &last_error));
	}
	ck_abort_msg("the picture never comes to rest");
}

START_TEST(pixels_arrive_through_the_loop)
{
	size_t before = gpu_bytes();
	vitr_bytes file = ramp_jpeg(400, 300);
	vitr_image expected = decode_picture(desc_of(file), (vitr_size){ 100, 75 });
	vitr_picture *image = open_picture(file);
	ck_assert_ptr_null(vitr_picture_show(image, 100, 75, 0).sheet);
	ck_assert_int_eq(vitr_picture_get_state(image, NULL), VITR_PICTURE_PENDING);
	for (uint64_t clock = renderer->gpu.clock; renderer->gpu.clock == clock;)
		assert_ok(vitr_loop_dispatch(&renderer->loop, -1, &last_error));

	vitr_picture_view view = vitr_picture_show(image, 100, 75, 0);
	ck_assert_int_eq(vitr_picture_get_state(image, NULL), VITR_PICTURE_READY);
	ck_assert(view.revision != 0 && isinf(view.next_seconds) && !renderer->loop.timers);
	ck_assert_float_eq_tol(view.right * (float)view.sheet->size.width, 100, 1e-3F);
	assert_pixel(as_picture(expected), 3, 60, texel(view, 3, 60), 0);
	assert_pixel(as_picture(expected), 99, 74, texel(view, 100, 75), 0);
	vitr_picture_destroy(image);
	ck_assert_uint_eq(gpu_bytes(), before);
	free(expected.pixels);
}
END_TEST

START_TEST(no_print_is_larger_than_the_file_or_the_gpu_allows)
{
	int limit = renderer->gpu.max_target_size;
	vitr_picture *image = open_picture(ramp_jpeg(limit + 100, 16));
	vitr_picture_view view = show_and_wait(image, INT32_MAX, 500, 0);
	ck_assert(view.width == limit && view.height == 16 && view.right == 1);
	ck_assert_int_eq(texel(view, limit - 1, 0).a, 255);
	ck_assert_int_eq(show_and_wait(image, -5, 0, 0).width, 1);
	vitr_picture_destroy(image);
}
END_TEST

START_TEST(a_zoom_takes_few_decodes_and_ends_sharp)
{
	vitr_picture *image = open_picture(ramp_jpeg(1000, 1000));
	show_and_wait(image, 100, 100, 0);
	for (int side = 100; side <= 900; side += 4) {
		vitr_picture_view view = vitr_picture_show(image, side, side, 0);
		ck_assert(view.sheet && view.width * 3 >= side * 2);
		finish_jobs();
	}
	come_to_rest(image, (int[]){ 900 }, 1);
	ck_assert_int_eq(vitr_picture_show(image, 900, 900, 0).width, 900);
	ck_assert_uint_le(image->revisions, 8);
	int kept = 0;
	for (size_t i = 0; i < VITR_MAX_PRINTS; i++)
		kept += image->prints[i].picture != NULL;
	ck_assert_int_eq(kept, 1);
	vitr_picture_destroy(image);
}
END_TEST

START_TEST(several_sizes_at_once_come_to_rest)
{
	static const int sides[] = { 200, 40, 190, 41, 42, 43, 100, 101, 102, 103, 104, 10 };
	vitr_picture *image = open_picture(ramp_jpeg(256, 256));
	come_to_rest(image, sides, 3);
	for (size_t i = 0; i < 3; i++)
		ck_assert_int_eq(vitr_picture_show(image, sides[i], sides[i], 0).width, sides[i]);
	ck_assert_uint_eq(image->revisions, 3);
	come_to_rest(image, sides, VITR_COUNT(sides));
	ck_assert_uint_le(image->revisions, VITR_MAX_PRINTS);
	vitr_picture_destroy(image);
}
END_TEST

START_TEST(waiting_gives_the_exact_size_without_the_loop)
{
	vitr_picture *image = open_picture(ramp_jpeg(256, 256));
	for (int side = 100; side < 130; side++)
		ck_assert_int_eq(show_and_wait(image, side, side, 0).width, side);
	vitr_picture_destroy(image);
}
END_TEST

START_TEST(an_animation_is_decoded_one_frame_ahead)
{
	const sample_frame frames[] = { { 0, 0, 8, 8, 1, 50, 0 },
					{ 0, 0, 8, 8, 2, 50, 0 },
					{ 0, 0, 8, 8, 3, 50, 0 } };
	vitr_picture *image = open_picture(encode_gif((vitr_size){ 8, 8 }, frames, 3, 0));
	vitr_picture_view view = show_and_wait(image, 4, 4, 0);
	finish_jobs();
	size_t bytes = gpu_bytes();
	uint64_t clock = renderer->gpu.clock;
	for (int step = 1; step < 10; step++) {
		uint64_t revision = view.revision;
		view = vitr_picture_show(image, 4, 4, view.next_seconds);
		finish_jobs();
		ck_assert_int_eq(pixel_distance(texel(view, 1, 1), sample_colors[1 + step % 3]), 0);
		ck_assert(view.revision != revision);
	}
	ck_assert(gpu_bytes() == bytes && renderer->gpu.clock == clock);
	view = show_and_wait(image, 4, 4, 60.12);
	ck_assert_int_eq(pixel_distance(texel(view, 1, 1), sample_colors[3]), 0);
	vitr_picture_destroy(image);
}
END_TEST

START_TEST(a_slideshow_of_mixed_sizes_settles_on_a_few_textures)
{
	enum { ROUND = 17 };
	static const vitr_size slides[] = { { 1280, 720 }, { 480, 720 }, { 960, 720 },
					    { 1280, 300 }, { 720, 720 }, { 200, 720 },
					    { 320, 240 },  { 64, 64 } };
	vitr_bytes file = ramp_jpeg(1280, 720);
	vitr_picture *shown = NULL;
	size_t before = gpu_bytes(), last = 0, late_changes = 0;
	for (int slide = 0; slide < 4 * ROUND; slide++) {
		uint64_t seed = (uint64_t)(slide % ROUND);
		vitr_size size = slides[random_bits(&seed) % VITR_COUNT(slides)];
		vitr_picture *next = try_to_open(file);
		assert_ok(next);
		vitr_picture_view view = show_and_wait(next, size.width, size.height, 0);
		ck_assert_int_le(pixel_distance(texel(view, size.width, size.height),
						(pixel){ 220, 40, 90, 255 }),
				 5);
		ck_assert_uint_le(gpu_bytes() - before, 4 * image_bytes(slides[0]));
		late_changes += slide >= 2 * ROUND && gpu_bytes() != last;
		last = gpu_bytes();
		vitr_picture_destroy(shown);
		late_changes += slide >= 2 * ROUND && gpu_bytes() != last;
		shown = next;
	}
	ck_assert_uint_eq(late_changes, 0);
	vitr_picture_destroy(shown);
	ck_assert_uint_eq(gpu_bytes(), before);
	free(file.data);
}
END_TEST

START_TEST(it_may_be_destroyed_while_it_decodes)
{
	size_t before = gpu_bytes();
	for (int round = 0; round < 4 * SVG_SAMPLE; round++) {
		vitr_picture *image =
			open_picture(round % 2 ? sample_file(round / 4) : ramp_jpeg(600, 600));
		vitr_picture_prepare(vitr_picture_hold(image), 500, 500, 0.1);
		vitr_picture_destroy(image);
		assert_ok(vitr_loop_dispatch(&renderer->loop, round % 3, &last_error));
		vitr_picture_destroy(image);
	}
	finish_jobs();
	ck_assert(gpu_bytes() == before && !gallery);

	/* The renderer then ends with a decode under way. */
	vitr_picture *image = open_picture(ramp_jpeg(600, 600));
	vitr_picture_prepare(image, 500, 500, 0);
	vitr_picture_destroy(image);
}
END_TEST

START_TEST(damage_past_the_header_is_reported_once)
{
	vitr_bytes file = ramp_jpeg(400, 300);
	file.size /= 2;
	vitr_picture *image = vitr_picture_create(
		renderer, &(vitr_picture_desc){ .path = save_file("cut.jpg", file) }, &last_error);
	assert_ok(image);
	vitr_picture_prepare(image, 100, 100, 0);
	assert_refused(vitr_picture_wait(image, &last_error),
		       "cut.jpg: damaged JPEG: the file is cut short");
	ck_assert_ptr_null(vitr_picture_show(image, 50, 50, 0).sheet);
	ck_assert(renderer->workers.unfinished == 0 && !image->retry.running);
	vitr_picture_destroy(image);
	free(file.data);
}
END_TEST

START_TEST(it_is_tried_again_after_each_failed_allocation)
{
	vitr_bytes file = sample_file(1);
	bool reached = true;
	for (long failures = 0; reached; failures++) {
		allocations_left = failures;
		vitr_picture *image = try_to_open(file);
		if (image)
			vitr_picture_prepare(image, 20, 20, 0);
		bool ok = image && vitr_picture_wait(image, &last_error);
		reached = atomic_exchange(&allocations_left, -1) < 0;
		ck_assert(reached ? !ok && last_error.code == VITR_ERROR_MEMORY
				  : ok && failures > 8);
		if (image && !ok) {
			ck_assert(image->retry.running);
			image->retry.fire(image);
			ck_assert_ptr_nonnull(show_and_wait(image, 20, 20, 0).sheet);
		}
		vitr_picture_destroy(image);
	}
	free(file.data);
}
END_TEST

START_TEST(spare_textures_give_way_to_the_budget)
{
	open_renderer((vitr_renderer_desc){ .gpu_budget_bytes = 8 << 20 });
	vitr_picture *small = open_picture(ramp_jpeg(500, 500)),
		     *large = open_picture(ramp_jpeg(2000, 2000));
	show_and_wait(small, 500, 500, 0);
	vitr_picture_destroy(small);
	int side = (int)sqrt((double)((8 << 20) - gpu_bytes()) / 4) + 20;
	ck_assert_int_eq(show_and_wait(large, side, side, 0).width, side);
	vitr_picture_prepare(large, 2000, 2000, 0);
	assert_refused(vitr_picture_wait(large, &last_error), "budget");
	ck_assert_int_eq(vitr_picture_show(large, 2000, 2000, 0).width, side);
	vitr_picture_destroy(large);
}
END_TEST

START_TEST(it_is_decoded_again_for_a_new_context)
{
	vitr_picture *image = open_picture(ramp_jpeg(64, 64));
	vitr_picture_view before = show_and_wait(image, 32, 32, 0);
	pixel color = texel(before, 5, 5);
	vitr_gpu_restart(&renderer->gpu);
	ck_assert_ptr_null(vitr_picture_show(image, 32, 32, 0).sheet);
	vitr_picture_view after = show_and_wait(image, 32, 32, 0);
	ck_assert(after.revision != before.revision &&
		  pixel_distance(texel(after, 5, 5), color) == 0);
	vitr_picture_destroy(image);
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = picture_suite("showing pictures");
	add_picture_test(pixels_arrive_through_the_loop);
	add_picture_test(no_print_is_larger_than_the_file_or_the_gpu_allows);
	add_picture_test(a_zoom_takes_few_decodes_and_ends_sharp);
	add_picture_test(several_sizes_at_once_come_to_rest);
	add_picture_test(waiting_gives_the_exact_size_without_the_loop);
	add_picture_test(an_animation_is_decoded_one_frame_ahead);
	add_picture_test(a_slideshow_of_mixed_sizes_settles_on_a_few_textures);
	add_picture_test(it_may_be_destroyed_while_it_decodes);
	add_picture_test(damage_past_the_header_is_reported_once);
	add_picture_test(it_is_tried_again_after_each_failed_allocation);
	add_picture_test(spare_textures_give_way_to_the_budget);
	add_picture_test(it_is_decoded_again_for_a_new_context);
	return suite;
}
