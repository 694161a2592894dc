#include <fcntl.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>
#include <vitrine/loop.h>

#include "data/servers.h"
#include "screen/widgets/album.h"
#include "widgets/stand.h"

#define RED vitr_rgb(0xff0000)
#define GREEN vitr_rgb(0x00ff00)
#define BLUE vitr_rgb(0x0000ff)

static bool shows(vitr_color color)
{
	return is_color(look(), WIDTH / 2.0 + 40, HEIGHT / 2.0 + 40, color);
}

static void run_loop(void)
{
	assert_ok(vitr_loop_dispatch(vitr_renderer_get_loop(renderer), 10, &last_error));
}

#define await(condition) \
	for (int64_t end_ = vitr_now_ns() + 60 * VITR_NS_PER_S; !(condition); run_loop()) \
	ck_assert_msg(vitr_now_ns() < end_, "never: %s; %s", #condition, warnings)

START_TEST(an_image_fits_and_data_cannot_leave_its_folder)
{
	host.still = true;
	mkdir(scratch_path("shots"), 0700);
	write_png(scratch_path("shots/a.png"), 20, 40, 0xff0000);
	write_png(scratch_path("private.png"), 20, 40, 0x00ff00);
	stand("{ type: image, file: shots/a.png }");
	vitr_rect box = box_of(look(), RED, false);
	ck_assert(box.x == 110 && box.width == 100 && box.height == HEIGHT && isinf(due));

	stand("{ type: image, file: 'shots/{{ d }}.png', fit: cover }");
	feed("\"a\"");
	ck_assert_float_eq(box_of(look(), RED, false).width, WIDTH);
	feed_stale("\"a\"");
	ck_assert(!shows(RED) && count_color(look(), theme.warning) > 0);
	feed("\"../private\"");
	ck_assert(!shows(GREEN) && widget->missing);
	assert_contains(warnings, "'shots/../private.png' is outside the folder");
	stand("{ type: image, file: '{{ d }}' }");
	feed_reading(vitr_reading_take(json_string(scratch_path("private.png")), false));
	ck_assert(!shows(GREEN) && widget->missing);

	assert_contains(load_widget("{ type: image, file: screen.yaml }"), "not a PNG");
	assert_contains(
		load_widget("{ type: image, url: 'http://{{ d }}/a', headers: { Key: k } }"),
		"data must not choose who gets the headers");
}
END_TEST

static int listener;
static char request[1024];

/* Answers one request with a picture of that colour, or with a failure if it is 0. */
static void answer(uint32_t rgb)
{
	int client;
	await((client = accept(listener, NULL, NULL)) >= 0);
	ssize_t length = read(client, request, sizeof(request) - 1);
	request[VITR_MAX(length, 0)] = '\0';
	vitr_bytes body;
	write_png(scratch_path("frame.png"), 32, 20, rgb);
	assert_ok(vitr_file_read(scratch_path("frame.png"), 4096, &body, &last_error));
	dprintf(client, "HTTP/1.1 %s\r\nContent-Length: %zu\r\nConnection: close\r\n\r\n",
		rgb ? "200 OK" : "503 Busy", body.size);
	ck_assert_int_eq(send(client, body.data, body.size, MSG_NOSIGNAL), (ssize_t)body.size);
	free(body.data);
	close(client);
}

START_TEST(a_camera_refreshes_and_looks_stale_when_it_fails)
{
	int port;
	listener = listen_on_free_port(&port);
	fcntl(listener, F_SETFL, O_NONBLOCK);
	feed("\"a&b\"");
	stand("{ type: image, url: 'http://127.0.0.1:%d/cam', every: 50ms, query: { id: '{{ d }}' }, headers: { X-Key: k } }",
	      port);
	describe();
	ck_assert(vitr_widget_is_waiting(widget));
	answer(0xff0000);
	assert_contains(request, "GET /cam?id=a%26b ");
	assert_contains(request, "X-Key: k");
	await(shows(RED));

	/* The old frame stays until the new one is ready. */
	answer(0x00ff00);
	await(!shows(RED));
	await(shows(GREEN));
	answer(0);
	await(!shows(GREEN));
	ck_assert(widget->stale && pixel_at(look(), 160, 100).g > 60);
	assert_contains(warnings, "503");
	answer(0x00ff00);
	await(shows(GREEN));
	ck_assert(!widget->stale);

	/* The same picture again asks for no frame. */
	int asked = frames_asked;
	answer(0x00ff00);
	answer(0x00ff00);
	ck_assert_int_eq(frames_asked, asked);
	vitr_widget_hide(widget);
	ck_assert(!vitr_widget_is_waiting(widget));
	close(listener);
}
END_TEST

static void await_turn(double seconds, vitr_color color)
{
	set_time(seconds);
	/* A decode that is pending is looked at again soon; a fade asks for every frame. */
	await((describe(), due <= seconds || due > seconds + 0.1));
	set_time(seconds + 1);
	await(shows(color));
}

START_TEST(a_slideshow_follows_its_folder)
{
	mkdir(scratch_path("slides"), 0700);
	stand("{ type: slideshow, folder: slides }");
	ck_assert(!shows(RED) && widget->missing && due == 2);
	write_png(scratch_path("slides/2.png"), 64, 20, 0xff0000);
	write_png(scratch_path("slides/10.PNG"), 300, 500, 0x00ff00);
	write_scratch("slides/3.png", "not a picture");
	write_scratch("slides/notes.txt", "");
	await_turn(2, RED);
	ck_assert(!widget->missing && due == 9);

	set_time(12);
	await((describe(), due == 12));
	set_time(12.5);
	assert_pixel(look(), 160, 100, PIXEL(128, 128, 0, 255), 3);
	assert_contains(warnings, "3.png");
	await_turn(13, GREEN);

	write_png(scratch_path("slides/11.png"), 100, 100, 0x0000ff);
	unlink(scratch_path("slides/2.png"));
	await_turn(30, BLUE);

	/* A shuffled round shows each once, and not by name. */
	mkdir(scratch_path("many"), 0700);
	for (int i = 0; i < 20; i++)
		close(creat(scratch_path("many/%d.jpg", i), 0600));
	vitr_album album = { scratch_path("many"), .shuffle = true };
	uint32_t seen = 0, in_place = 0;
	for (long i = 0; i < 20; i++) {
		assert_ok(vitr_album_turn(&album, &last_error));
		seen |= 1U << strtol(album.name, NULL, 10);
		in_place += strtol(album.name, NULL, 10) == i;
	}
	ck_assert(seen == (1U << 20) - 1 && in_place < 6);
}
END_TEST

START_TEST(a_slideshow_of_mixed_sizes_reuses_its_textures)
{
	static const int sizes[][2] = {
		{ 640, 400 }, { 160, 170 }, { 300, 500 }, { 1000, 420 }, { 30, 20 }
	};
	static const uint32_t colors[] = { 0xff0000, 0x00ff00, 0x0000ff, 0xffff00, 0x00ffff };
	enum { SLIDES = VITR_COUNT(sizes), WARM_UP = 2 * SLIDES };
	mkdir(scratch_path("mixed"), 0700);
	for (int i = 0; i < SLIDES; i++)
		write_png(scratch_path("mixed/%d.png", i), sizes[i][0], sizes[i][1], colors[i]);
	stand("{ type: slideshow, folder: mixed, fit: %s }", _i ? "cover" : "contain");
	int warm = 0;
	for (int turn = 0; turn < WARM_UP + 2 * SLIDES; turn++) {
		await_turn(20 * turn, vitr_rgb(colors[turn % SLIDES]));
		warm = turn < WARM_UP ? textures_made : warm;
	}
	ck_assert_int_gt(warm, 1);
	ck_assert_int_eq(textures_made, warm);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = stand_suite("pictures", &tests);
	tcase_add_test(tests, an_image_fits_and_data_cannot_leave_its_folder);
	tcase_add_test(tests, a_camera_refreshes_and_looks_stale_when_it_fails);
	tcase_add_test(tests, a_slideshow_follows_its_folder);
	tcase_add_loop_test(tests, a_slideshow_of_mixed_sizes_reuses_its_textures, 0, 2);
	return suite;
}
