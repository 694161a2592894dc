/* A kiosk that runs for months, on a GPU whose textures are at most 2048 across. */
#include <GLES2/gl2.h>
#include <malloc.h>
#include <poll.h>
#include <stdio.h>
#include <sys/resource.h>

#include "rig.h"
#include "support/stand_in.h"

enum { LIMIT = 2048 };
static int textures_made;
static bool limit_told;
static vitr_error error;

/* These two stand in front of the driver's. */
STAND_IN void glGetIntegerv(GLenum pname, GLint *data)
{
	REAL(glGetIntegerv)(pname, data);
	if (pname == GL_MAX_TEXTURE_SIZE || pname == GL_MAX_RENDERBUFFER_SIZE) {
		*data = LIMIT;
		limit_told = true;
	}
}

STAND_IN void glTexImage2D(GLenum target, GLint level, GLint internalformat, GLsizei width,
			   GLsizei height, GLint border, GLenum format, GLenum type,
			   const void *pixels)
{
	ck_assert_int_le(VITR_MAX(width, height), LIMIT);
	textures_made++;
	REAL(glTexImage2D)
	(target, level, internalformat, width, height, border, format, type, pixels);
}

static void draw(void)
{
	ck_assert_msg(vitr_renderer_draw_canvas(gpu, vitr_kiosk_get_canvas(kiosk), &error), "%s",
		      error.message);
}

static void assert_grey_all_over(const uint8_t *rgba, size_t width, size_t height, float share)
{
	const size_t xs[] = { 3, width / 2, width - 4 }, ys[] = { 3, height / 2, height - 4 };
	for (size_t i = 0; i < 9; i++) {
		size_t x = xs[i % 3], y = ys[i / 3];
		float red = rgba[4 * (y * width + x)];
		ck_assert_float_eq_tol(red, 255 * share, 2);
	}
}

/* Of its 0.45 s, the first half takes one page out and the second brings one in. */
static void assert_fade(int width, int height, const char *backdrop)
{
	vitr_kiosk_close(kiosk);
	kiosk = NULL;
	vitr_renderer_destroy(gpu);
	vitr_output_desc output = { .headless = true, .width = width, .height = height };
	gpu = vitr_renderer_create(&(vitr_renderer_desc){ .output = output }, &error);
	uint8_t *rgba = malloc(4 * (size_t)width * (size_t)height);
	ck_assert(gpu && rgba && limit_told);
	char yaml[512];
	snprintf(yaml, sizeof(yaml),
		 "theme: { background: black, card: white, radius: 0, margin: 0, %s }\n"
		 "transition: fade\ndots: false\n"
		 "pages: [{ repeat: [a, b], widgets: [{ type: text, text: ' ', card: true }] }]\n",
		 backdrop);
	open_screen(yaml);
	press_key("Right");
	for (int step = 0; step < 2; step++) {
		now += step ? 0.225 : 0.1125;
		ck_assert(vitr_kiosk_pose(kiosk, now, &error));
		draw();
		ck_assert(vitr_renderer_read_pixels(gpu, rgba, &error));
		assert_grey_all_over(rgba, (size_t)width, (size_t)height, 0.5F);
	}
	free(rgba);
	ck_assert_str_eq(warnings, "");
}

/* The size at which such a GPU draws a mode of 2560x1600. Over a picture, a fade needs a layer. */
START_TEST(a_fade_covers_the_largest_screen)
{
	put_file("night.svg", "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 8 8'>"
			      "<rect width='8' height='8'/></svg>");
	assert_fade(LIMIT, 1280, "");
	assert_fade(LIMIT, 1280, "image: night.svg");
	assert_fade(1280, LIMIT, "image: night.svg");
	ck_assert_int_gt(textures_made, 0);
}
END_TEST

/* Copies come and go, an alert is raised and ends, and each page fades in. */
static void live_a_round(int round)
{
	for (int step = 0; step < 4; step++) {
		char json[128];
		snprintf(json, sizeof(json), "{\"hot\": %d, \"pumps\": [\"p%d\"%s], \"bar\": %d}",
			 step == 3, 4 * round + step, step % 2 ? ", \"q\"" : "", round * 37 % 100);
		feed("plant", json);
		press_key("Right");
		for (int frame = 0; frame < 2; frame++) {
			pass(0.3);
			draw();
			/* As a display would. llvmpipe's heap grows with the frames in its queue.
			 */
			ck_assert(vitr_renderer_finish(gpu, &error));
		}
	}
}

START_TEST(memory_and_textures_are_reused_once_it_is_warm)
{
	open_screen(
		"data: { plant: { file: none.json } }\ntransition: fade\n"
		"alerts: [{ if: '{{ plant.hot }}', title: Hot }]\npages:\n"
		"  - widgets: [{ type: gauge, repeat: '{{ plant.pumps }}', value: '{{ plant.bar }}' }]\n"
		"  - widgets: [{ type: stat, value: '{{ plant.bar }}' }]\n");
	int round = 0;
	while (round < 10)
		live_a_round(round++);
	int textures = textures_made;
	size_t gpu_bytes = vitr_renderer_get_info(gpu).gpu_bytes, heap = mallinfo2().uordblks;
	while (round < 30)
		live_a_round(round++);
	ck_assert_int_eq(textures_made, textures);
	ck_assert_uint_le(vitr_renderer_get_info(gpu).gpu_bytes, gpu_bytes);
	ck_assert_uint_le(mallinfo2().uordblks, heap + 65536);
}
END_TEST

static long times_woken(void)
{
	struct rusage usage;
	getrusage(RUSAGE_SELF, &usage);
	return usage.ru_nvcsw;
}

/* All threads count. The one wake that is allowed is this thread's own, from its wait. */
static bool all_sleep_for(int ms)
{
	struct pollfd loop = { vitr_renderer_get_fd(gpu), POLLIN, 0 };
	long before = times_woken();
	return poll(&loop, 1, ms) == 0 && times_woken() - before <= 1;
}

START_TEST(no_thread_wakes_while_the_data_and_a_model_stand_still)
{
	char yaml[1024];
	snprintf(yaml, sizeof(yaml),
		 "data: { tank: { file: tank.json } }\nreset_after: 1min\n"
		 "alerts: [{ if: '{{ tank.level > 90 }}', title: Full }]\npages:\n"
		 "  - widgets:\n"
		 "    - { type: gauge, value: '{{ tank.level }}' }\n"
		 "    - { type: model, file: '%s', shadow: false, environment: none }\n"
		 "  - widgets: [{ type: ticker, text: Out of sight }, { type: clock }]\n",
		 source_path("examples/showroom/kettle.glb"));
	put_file("tank.json", "{\"level\": 40}");
	open_screen_as(VITR_KIOSK_LIVE, yaml);
	vitr_kiosk_play(kiosk);
	await(vitr_renderer_get_stats(gpu).triangles > 1000);
	await(all_sleep_for(2100));
	assert_value("{{ tank.level }}", "40");
	ck_assert_str_eq(warnings, "");
}
END_TEST

Suite *test_suite(void)
{
	const TTest *const tests[] = {
		a_fade_covers_the_largest_screen,
		memory_and_textures_are_reused_once_it_is_warm,
		no_thread_wakes_while_the_data_and_a_model_stand_still,
	};
	return rig_suite("endurance", tests, VITR_COUNT(tests));
}
