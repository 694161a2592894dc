/* The program's web server, as a client on the same machine meets it. */
#include <png.h>
#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

#include "remote/server.h"
#include "remote/web.h"
#include "shown.h"

#define TOKEN "correct-horse-battery"
#define HOST "Host: localhost\r\n"
#define OURS HOST "Authorization: Bearer " TOKEN "\r\n"
#define JSON "Content-Type: application/json\r\n"

static const char screen[] =
	"transition: none\n"
	"data: { level: { file: level.json } }\n"
	"pages:\n"
	"  - { name: one, widgets: [{ type: button, title: Go, on_tap: two }] }\n"
	"  - name: two\n"
	"    widgets: [{ type: button, title: Safe, on_tap: { pin: !secret pin, page: safe } }]\n"
	"  - { name: safe, hidden: true }\n";

static struct {
	char all[1 << 20];
	const char *body;
	size_t size;
} answer;

static int send_request(const char *method, const char *path, const char *headers, const char *body)
{
	int fd = connect_when_up(shown_port);
	dprintf(fd, "%s %s HTTP/1.1\r\nConnection: close\r\n%s", method, path, headers);
	if (body)
		dprintf(fd, "Content-Length: %zu\r\n\r\n%s", strlen(body), body);
	else
		dprintf(fd, "\r\n");
	return fd;
}

/* The status, or 0 if the server hung up. */
static int read_answer(int fd)
{
	size_t size = 0;
	for (ssize_t got; (got = read(fd, answer.all + size, sizeof(answer.all) - 1 - size)) > 0;)
		size += (size_t)got;
	close(fd);
	answer.all[size] = '\0';
	const char *gap = strstr(answer.all, "\r\n\r\n");
	answer.body = gap ? gap + 4 : answer.all + size;
	answer.size = size - (size_t)(answer.body - answer.all);
	return gap ? (int)strtol(answer.all + strlen("HTTP/1.1 "), NULL, 10) : 0;
}

static int ask(const char *method, const char *path, const char *headers, const char *body)
{
	return read_answer(send_request(method, path, headers, body));
}

static const char *get(const char *path)
{
	int status = ask("GET", path, OURS, NULL);
	ck_assert_msg(status == 200, "%s: %.1000s", path, answer.all);
	return answer.body;
}

static long count_captures(void)
{
	static const char name[] = "\nvitrine_captures_total ";
	return strtol(strstr(get("/metrics"), name) + strlen(name), NULL, 10);
}

static int post(const char *body)
{
	return ask("POST", "/input", OURS JSON, body);
}

static const char tap[] = "{\"events\": [{\"type\": \"down\", \"x\": 0.5, \"y\": 0.5},"
			  "{\"type\": \"up\"}]}";

static void type(const char *keys)
{
	for (; *keys; keys++) {
		char body[96];
		snprintf(body, sizeof(body), "{\"events\": [{\"type\": \"key\", \"key\": \"%s\"}]}",
			 *keys == '\n' ? "Return" : (char[]){ *keys, '\0' });
		ck_assert_int_eq(post(body), 204);
	}
}

#define is_on(page) strstr(get("/status"), "\"page\":\"" page "\"")

/* Asks for the picture after the last one. */
static int next_picture(void)
{
	static const char name[] = "Vitrine-Picture: ";
	static char path[64] = "/picture";
	int status = ask("GET", path, OURS, NULL);
	const char *number = strstr(answer.all, name);
	if (number)
		snprintf(path, sizeof(path), "/picture?after=%lu",
			 strtoul(number + strlen(name), NULL, 10));
	return status;
}

static void show_screen(void)
{
	put_file("screen.yaml", "%s", screen);
	put_file("secrets.yaml", "pin: 73914\npassword: swordfish\n");
	put_file("level.json", "3");
	put_file("token", TOKEN "\n");
	show("screen.yaml", "--token-file", "token");
	get("/snapshot.png");
}

START_TEST(strangers_are_refused_on_every_path)
{
	static const char *const paths[] = { "/",	 "/picture", "/status",	 "/snapshot.png",
					     "/metrics", "/healthz", "/nothing", "/input" };
	static const struct {
		const char *headers;
		int status;
	} strangers[] = {
		{ HOST JSON, 401 },
		{ HOST JSON "Authorization: Bearer correct-horse-batterY\r\n", 401 },
		{ OURS JSON "Origin: http://example.org\r\n", 403 },
		{ OURS JSON "Sec-Fetch-Site: cross-site\r\nSec-Fetch-Dest: image\r\n", 403 },
		{ OURS JSON "Sec-Fetch-Site: cross-site\r\nSec-Fetch-Dest: iframe\r\n", 403 },
		{ "Host: example.org\r\nAuthorization: Bearer " TOKEN "\r\n" JSON, 403 },
	};
	show_screen();
	for (size_t i = 0; i < VITR_COUNT(paths); i++)
		for (size_t k = 0; k < VITR_COUNT(strangers); k++) {
			bool input = strcmp(paths[i], "/input") == 0;
			int status = ask(input ? "POST" : "GET", paths[i], strangers[k].headers,
					 input ? tap : NULL);
			ck_assert_msg(status == strangers[k].status, "%s, %zu: %d", paths[i], k,
				      status);
			assert_contains(answer.all, "frame-ancestors 'none'");
			ck_assert(!strstr(answer.all, "screen.yaml") &&
				  !strstr(answer.all, "Access-Control"));
		}
	ck_assert(is_on("one"));
	ck_assert_int_eq(ask("GET", "/status?token=" TOKEN, HOST, NULL), 401);
	ck_assert_int_eq(ask("POST", "/input", OURS "Content-Type: text/plain\r\n", tap), 415);
	ck_assert_int_eq(ask("GET", "/input", OURS, NULL), 405);
	ck_assert_int_eq(ask("GET", "/../token", OURS, NULL), 404);
	ck_assert_str_eq(get("/healthz"), "ok\n");
	stop_showing();
	ck_assert(!strstr(shown_log(), "horse"));
}
END_TEST

START_TEST(the_token_is_required_in_time_and_reaches_no_command)
{
	put_file("screen.yaml",
		 "data: { env: { command: [sh, -c, 'env >new.env; mv new.env env'] } }\n"
		 "pages: [{}]\n");
	launch((const char *[]){ "screen.yaml", "--host-name", "lobby.example.org", NULL });
	ck_assert_int_eq(await_exit(), 1);
	assert_contains(shown_log(), "needs a token");
	setenv("VITRINE_TOKEN", "hunter2", true);
	launch((const char *[]){ "screen.yaml", NULL });
	ck_assert_int_eq(await_exit(), 1);
	ck_assert(strstr(shown_log(), "16 to 256 characters") && !strstr(shown_log(), "hunter2"));

	setenv("VITRINE_TOKEN", TOKEN, true);
	show("screen.yaml");
	ck_assert_int_eq(ask("GET", "/healthz", HOST, NULL), 401);
	get("/healthz");
	vitr_bytes env;
	await(vitr_file_read("env", 1 << 20, &env, NULL));
	ck_assert(env.size > 0 && !memmem(env.data, env.size, TOKEN, strlen(TOKEN)));
	free(env.data);
	stop_showing();
}
END_TEST

START_TEST(a_tap_presses_a_button_and_a_pin_still_holds)
{
	show_screen();
	ck_assert_int_eq(post(tap), 204);
	await(is_on("two"));
	get("/snapshot.png");
	ck_assert_int_eq(post(tap), 204);
	type("1111\n");
	ck_assert(is_on("two"));
	type("73914\n");
	await(is_on("safe"));
	ck_assert(!strstr(answer.all, "73914"));

	/* These would end the program at its own keyboard. */
	type("q");
	ck_assert_int_eq(
		post("{\"events\": [{\"type\": \"key\", \"key\": \"c\", \"modifiers\": 2}]}"), 204);
	get("/healthz");
	stop_showing();
}
END_TEST

START_TEST(a_finger_is_one_browsers_until_it_falls_silent)
{
	show_screen();
	ck_assert_int_eq(
		post("{\"sender\": 7, \"events\": [{\"type\": \"down\", \"x\": 0.5, \"y\": 0.5}]}"),
		204);
	ck_assert_int_eq(post(tap), 409);
	await(post("{\"events\": [{\"type\": \"up\"}]}") == 204);
	ck_assert(is_on("one"));
	stop_showing();
}
END_TEST

START_TEST(bad_and_oversized_input_is_refused)
{
	static const char *const bad[][2] = {
		{ "", "expected" },
		{ "[]", "object" },
		{ "{\"events\": []}", "1 to 64" },
		{ "{\"events\": [{\"type\": \"quit\"}]}", "events[0]: type" },
		{ "{\"events\": [{\"type\": \"?\"}]}", "events[0]: type" },
		{ "{\"events\": [{\"type\": \"down\", \"x\": 200}]}", "from 0 to 1" },
		{ "{\"events\": [{\"type\": \"down\", \"ms\": 1e300}]}", "out of range" },
		{ "{\"events\": [{\"type\": \"down\", \"finger\": -1}]}", "finger" },
		{ "{\"events\": [{\"type\": \"key\"}]}", "key" },
	};
	show_screen();
	for (size_t i = 0; i < VITR_COUNT(bad); i++) {
		ck_assert_int_eq(post(bad[i][0]), 400);
		assert_contains(answer.body, bad[i][1]);
	}
	ck_assert_int_eq(ask("POST", "/input", OURS JSON "Content-Length: 99999999\r\n", NULL),
			 413);

	enum { TOO_MANY = 8 };
	struct pollfd held[VITR_WEB_MAX_FROM_ONE + TOO_MANY];
	for (size_t i = 0; i < VITR_COUNT(held); i++)
		held[i] = (struct pollfd){ connect_when_up(shown_port), POLLIN, 0 };
	int hung_up;
	await((hung_up = poll(held, VITR_COUNT(held), 0)) >= TOO_MANY);
	ck_assert_int_lt(hung_up, VITR_WEB_MAX_FROM_ONE);
	for (size_t i = 0; i < VITR_COUNT(held); i++)
		close(held[i].fd);
	await(ask("GET", "/healthz", OURS, NULL) == 200);
	stop_showing();
}
END_TEST

START_TEST(a_broken_edit_shows_its_faults_and_no_secret)
{
	show_screen();
	put_file("screen.yaml", "%s",
		 "fleet: { url: 'http://me:letmein@127.0.0.1', id: !secret password }\n"
		 "turn_every: !secret password\npagez: []\n");
	await(strstr(get("/status"), "screen.yaml:3:1"));
	assert_contains(answer.body, "screen.yaml:2:13");
	assert_contains(answer.body, "\"page\":\"one\"");
	ck_assert(!strstr(answer.body, "swordfish") && !strstr(answer.body, "letmein"));
	assert_contains(get("/metrics"), "vitrine_edit_refused 1\n");

	put_file("screen.yaml", "pages: [{ name: \"a\\\"b\\\\c\\nd\" }]\n");
	await(strstr(get("/status"), "\"faults\":[]"));
	assert_contains(get("/metrics"), "vitrine_page_info{page=\"a\\\"b\\\\c\\nd\"} 1\n");
	stop_showing();
}
END_TEST

/* Each try at the file starts the server anew, which may cut a request off. */
#define await_text(path, text) \
	await(ask("GET", path, OURS, NULL) == 200 && strstr(answer.body, text))

START_TEST(a_file_that_cannot_be_shown_is_waited_for)
{
	char listen[32];
	snprintf(listen, sizeof(listen), "--listen=%d", free_port());
	show("screen.yaml", "--wait-for-file", "--page=hall", listen);
	await_text("/status", "screen.yaml: No such file");
	put_file("screen.yaml", "pagez: []\n");
	await_text("/status", "screen.yaml:1:1");
	await_text("/metrics", "vitrine_edit_refused 1\n");
	await_text("/snapshot.png", "PNG");
	put_file("screen.yaml", "pages: [{ name: yard }]\n");
	await_text("/status", "--page");
	put_file("screen.yaml", "pages: [{ name: yard }, { name: hall }]\n");
	await_text("/status", "\"page\":\"hall\"");
	stop_showing();
}
END_TEST

START_TEST(no_slip_gives_a_password_away)
{
	static const char *const slips[][2] = {
		{ "data: { a: { mqtt: 'mqtt://me:swordfish@127.0.0.1' } }", "not a URL" },
		{ "fleet: { password: *swordfish }", "unknown anchor" },
		{ "data: { a: { file: !secret password } }", "***: No such file" },
	};
	show_screen();
	for (size_t i = 0; i < VITR_COUNT(slips); i++) {
		put_file("screen.yaml", "%s\npages: [{}]\n", slips[i][0]);
		await(strstr(get("/status"), slips[i][1]));
		ck_assert_msg(!strstr(answer.all, "swordfish"), "%s", answer.body);
	}
	stop_showing();
}
END_TEST

static void read_png(png_image *image, uint8_t rgb[320 * 180 * 3])
{
	ck_assert(image->width == 320 && image->height == 180);
	image->format = PNG_FORMAT_RGB;
	ck_assert(png_image_finish_read(image, NULL, rgb, 0, NULL));
}

START_TEST(snapshots_are_what_render_draws)
{
	static const char *const files[] = { "docs/examples/demo.jpg",
					     "examples/showroom/kettle.glb" };
	static uint8_t served[320 * 180 * 3], rendered[sizeof(served)];
	const char *file = _i < 2 ? source_path("%s", files[_i]) : "screen.yaml";
	put_file("screen.yaml",
		 "pages: [{ title: Hall, widgets: [{ type: image, file: '%s' }] }]\n",
		 source_path("%s", files[0]));
	char program[4096];
	snprintf(program, sizeof(program), "%s/vitrine", getenv("VITRINE_BUILD") ?: ".");
	shown_pid = start_program(
		".", (const char *[]){ program, "render", file, "--size", "320x180", "-o",
				       "out.png", "--eye=0.3,0.3,0.5", "--quality=low", NULL });
	ck_assert_int_eq(await_exit(), 0);
	png_image image = { .version = PNG_IMAGE_VERSION };
	ck_assert(png_image_begin_read_from_file(&image, "out.png"));
	read_png(&image, rendered);

	show(file, "--eye=0.3,0.3,0.5", "--quality=low");
	size_t wrong = SIZE_MAX;
	/* A model and a screen's picture load in the background. */
	for (int64_t end_ns = vitr_now_ns() + 60 * VITR_NS_PER_S; wrong && vitr_now_ns() < end_ns;
	     poll(NULL, 0, 100)) {
		const char *png = get("/snapshot.png");
		image = (png_image){ .version = PNG_IMAGE_VERSION };
		ck_assert(png_image_begin_read_from_memory(&image, png, answer.size));
		read_png(&image, served);
		wrong = 0;
		for (size_t i = 0; i < sizeof(served); i++)
			wrong += abs(served[i] - rendered[i]) > 2;
	}
	ck_assert_uint_eq(wrong, 0);
	stop_showing();
}
END_TEST

START_TEST(pictures_are_taken_only_as_fast_as_they_are_fetched)
{
	put_file("screen.yaml", "turn_every: 0.5s\npages: [{ title: A }, { title: B }]\n");
	show("screen.yaml");
	poll(NULL, 0, 600);
	ck_assert_int_eq(count_captures(), 0);

	/* This viewer never reads its answer. */
	int stalled = send_request("GET", "/picture", OURS, NULL);
	await(count_captures() == 1);
	for (int i = 0; i < 4; i++) {
		await(next_picture() == 200);
		ck_assert(answer.size > 500 && memcmp(answer.body, "\xff\xd8", 2) == 0);
		poll(NULL, 0, 250);
	}
	long taken = count_captures();
	ck_assert_int_le(taken, 5);
	poll(NULL, 0, 600);
	ck_assert_int_eq(count_captures(), taken);

	/* Nor does a viewer that waits keep the program from ending. */
	int waiting = send_request("GET", "/picture", OURS, NULL);
	stop_showing();
	close(stalled);
	close(waiting);
}
END_TEST

START_TEST(a_still_screen_sends_nothing)
{
	put_file("screen.yaml", "pages: [{ title: A }]\n");
	show("screen.yaml");
	await(next_picture() == 200);
	ck_assert_int_eq(next_picture(), 204);
	ck_assert_int_eq(count_captures(), 1);
	put_file("screen.yaml", "pages: [{ title: B }]\n");
	await(next_picture() == 200);
	stop_showing();
}
END_TEST

static void ignore(void *user, const vitr_event *event)
{
	(void)user, (void)event;
}

START_TEST(health_is_the_render_loops)
{
	vitr_error error;
	vitr_renderer *renderer = vitr_renderer_create(
		&(vitr_renderer_desc){ .output = { true, .width = 16, .height = 16 } }, &error);
	vitr_server_desc desc = { { renderer, .path = "none" }, .handle = ignore };
	vitr_address_parse("0", &desc.address);
	vitr_server *server = renderer ? vitr_server_start(&desc, &error) : NULL;
	ck_assert_msg(server, "%s", error.message);
	shown_port = ntohs(vitr_server_get_address(server)->four.sin_port);
	ck_assert_int_eq(ask("GET", "/healthz", HOST, NULL), 503);

	struct pollfd client = { send_request("GET", "/healthz", HOST, NULL), POLLIN, 0 };
	await(vitr_renderer_dispatch(renderer, 0, NULL) && poll(&client, 1, 0) > 0);
	ck_assert_int_eq(read_answer(client.fd), 200);

	desc.address = *vitr_server_get_address(server);
	ck_assert_ptr_null(vitr_server_start(&desc, &error));
	assert_contains(error.message, "Address already in use");
	vitr_server_stop(server);
	vitr_renderer_destroy(renderer);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("server", &tests);
	signal(SIGPIPE, SIG_IGN);
	tcase_add_checked_fixture(tests, enter_own_folder, NULL);
	tcase_add_test(tests, strangers_are_refused_on_every_path);
	tcase_add_test(tests, the_token_is_required_in_time_and_reaches_no_command);
	tcase_add_test(tests, a_tap_presses_a_button_and_a_pin_still_holds);
	tcase_add_test(tests, a_finger_is_one_browsers_until_it_falls_silent);
	tcase_add_test(tests, bad_and_oversized_input_is_refused);
	tcase_add_test(tests, a_broken_edit_shows_its_faults_and_no_secret);
	tcase_add_test(tests, a_file_that_cannot_be_shown_is_waited_for);
	tcase_add_test(tests, no_slip_gives_a_password_away);
	tcase_add_loop_test(tests, snapshots_are_what_render_draws, 0, 3);
	tcase_add_test(tests, pictures_are_taken_only_as_fast_as_they_are_fetched);
	tcase_add_test(tests, a_still_screen_sends_nothing);
	tcase_add_test(tests, health_is_the_render_loops);
	return suite;
}
