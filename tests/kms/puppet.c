/*
 * Runs a renderer by a script on standard input, one step a line; `steps` below lists them. Its
 * picture costs almost nothing, so that even an emulated CPU outruns the display: a white mark in
 * the top left corner, and a green box that moves. With LEGACY set, it finds no atomic KMS.
 */
#include <dirent.h>
#include <errno.h>
#include <malloc.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>
#include <vitrine/support.h>
#include <vitrine/vitrine.h>

#include "canvas/canvas.h"
#include "renderer/renderer.h"
#include "renderer/screens.h"

#define PATIENCE_NS (120 * VITR_NS_PER_S)

static vitr_renderer *renderer;
static vitr_output *output;
static vitr_output_desc settings = { .wait = true };
static vitr_canvas *canvas;
static vitr_scene *scene;
static vitr_error error;
static int allocations, wake_ups, calls_left;
static double first_call_seconds, last_call_seconds;

/* The linker sends the library's own calls here. */
void *__real_calloc(size_t count, size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_calloc(size_t count, size_t size)
{
	allocations++;
	return __real_calloc(count, size);
}

int __real_drmSetClientCap(int fd, uint64_t capability, uint64_t value);
int __wrap_drmSetClientCap(int fd, uint64_t capability, uint64_t value);
int __wrap_drmSetClientCap(int fd, uint64_t capability, uint64_t value)
{
	return getenv("LEGACY") ? -EOPNOTSUPP : __real_drmSetClientCap(fd, capability, value);
}

static void require(bool holds, const char *claim)
{
	if (holds)
		return;
	fprintf(stderr, "puppet: %s: %s\n", claim, error.message);
	exit(1);
}

static double now_seconds(void)
{
	return (double)vitr_now_ns() / 1e9;
}

/* Dispatches once the renderer asks. Returns true if `fd` (or -1) is readable. */
static bool wait_once(int fd, int timeout_ms)
{
	struct pollfd sources[] = { { vitr_renderer_get_fd(renderer), POLLIN, 0 },
				    { fd, POLLIN, 0 } };
	poll(sources, 2, timeout_ms);
	wake_ups += sources[0].revents != 0;
	require(!sources[0].revents || vitr_renderer_dispatch(renderer, 0, &error), "dispatch");
	return sources[1].revents != 0;
}

#define WAIT_UNTIL(condition) \
	for (int64_t end_ns = vitr_now_ns() + PATIENCE_NS; !(condition); wait_once(-1, 1000)) \
	require(vitr_now_ns() < end_ns, #condition)

static bool is_settled(void)
{
	bool busy = renderer->awake;
	for (vitr_output *each = renderer->outputs; each; each = each->next)
		busy |= each->screen && each->screen->timer.running;
	return !busy;
}

static void describe(vitr_canvas *target, uint32_t background, int box_x)
{
	vitr_canvas_begin(target, vitr_rgb(background));
	vitr_canvas_rect(target, (vitr_rect){ 0, 0, 100, 50 }, vitr_solid(vitr_rgb(0xffffff)));
	vitr_canvas_rect(target, (vitr_rect){ (float)box_x, 200, 40, 40 },
			 vitr_solid(vitr_rgb(0x00ff00)));
	require(vitr_canvas_end(target, &error), "canvas");
}

static void move_box(int x)
{
	describe(canvas, 0x204080, x);
}

static void configure(void)
{
	require(vitr_output_configure(output, &settings, &error), "configure");
}

static void rotate(int degrees)
{
	settings.rotation_degrees = degrees;
	configure();
}

static void set_top_margin(int pixels)
{
	settings.margins = (vitr_margins){ .top = pixels, .left = pixels / 2 };
	configure();
}

static void set_width(int width)
{
	settings.width = width;
	settings.height = width * 3 / 4;
	configure();
}

static void set_render_width(int width)
{
	settings.render_width = settings.render_height = width;
	configure();
}

static void mirror(int on)
{
	settings.mirror = on;
	configure();
}

static void power(int on)
{
	vitr_output_set_power(output, on);
}

static void dim(int percent)
{
	vitr_output_set_brightness(output, percent / 100.0);
}

static void show_scene(int on)
{
	require(on ? vitr_output_show_scene(output, scene, &error)
		   : vitr_output_show_content(output, &canvas->content, &error),
		"show");
}

static void open_second(int connector)
{
	char name[32];
	snprintf(name, sizeof(name), "Virtual-%d", connector);
	vitr_output *second =
		vitr_output_create(renderer, &(vitr_output_desc){ .name = name }, &error);
	vitr_canvas *own = second ? vitr_canvas_create(renderer, NULL, &error) : NULL;
	require(own && vitr_output_show_content(second, &own->content, &error), "second");
	describe(own, 0x802040, 0);
	vitr_canvas_destroy(own);
}

static void lose_context(int unused)
{
	(void)unused;
	renderer->gpu.lost = true;
	vitr_renderer_wake(renderer);
}

static void place_cursor(int x)
{
	static const uint32_t image[VITR_CURSOR_SIZE * VITR_CURSOR_SIZE];
	require(vitr_output_set_cursor(output, image), "cursor");
	vitr_output_move_cursor(output, x, 77);
}

static void await_screens(int count)
{
	vitr_screen_place places[8];
	WAIT_UNTIL(vitr_renderer_list_screens(renderer, places, 8) == (size_t)count);
}

static void await_width(int width)
{
	WAIT_UNTIL(vitr_output_get_info(output).mode_width == width);
}

static void run_shell(const char *command)
{
	FILE *child = popen(command, "re"); /* NOLINT(cert-env33-c): the script's own line */
	require(child, command);
	while (!wait_once(fileno(child), -1) || fgetc(child) != EOF)
		continue;
	require(pclose(child) == 0, command);
}

/* Of every thread; the wait itself is one. */
static void stay_idle(int seconds)
{
	struct rusage before, after;
	wait_once(-1, 500);
	wake_ups = 0;
	getrusage(RUSAGE_SELF, &before);
	wait_once(-1, seconds * 1000);
	getrusage(RUSAGE_SELF, &after);
	printf("{\"idle\": {\"wake_ups\": %d, \"sleeps\": %ld}}\n", wake_ups,
	       after.ru_nvcsw - before.ru_nvcsw);
}

static void save_pixels(int unused)
{
	(void)unused;
	vitr_output_info info = vitr_output_get_info(output);
	size_t count = (size_t)info.buffer_width * (size_t)info.buffer_height;
	uint8_t *rgba = vitr_alloc(count, 4, &error);
	FILE *file = fopen("/tmp/read.rgba", "we");
	require(rgba && file && vitr_output_read_pixels(output, rgba, &error), "read");
	fwrite(rgba, 4, count, file);
	fclose(file);
	free(rgba);
}

static void ignore(int number)
{
	(void)number;
}

static void draw_frames(int count)
{
	for (int i = 0; i < count; i++)
		require(vitr_renderer_draw(renderer, scene, &error), "draw");
	require(vitr_renderer_finish(renderer, &error), "finish");
}

/* The blocking way, while signals interrupt it. */
static void flip(int count)
{
	draw_frames(5);
	sigaction(SIGALRM, &(struct sigaction){ .sa_handler = ignore }, NULL);
	setitimer(ITIMER_REAL, &(struct itimerval){ { 0, 7000 }, { 0, 7000 } }, NULL);
	allocations = 0;
	double start = now_seconds(), first = vitr_renderer_get_time(renderer);
	draw_frames(count);
	/* First, or a signal can interrupt the write and lose the line. */
	setitimer(ITIMER_REAL, &(struct itimerval){ 0 }, NULL);
	printf("{\"flip\": {\"seconds\": %.3f, \"clock\": %.3f, \"allocations\": %d}}\n",
	       now_seconds() - start, vitr_renderer_get_time(renderer) - first, allocations);
	show_scene(0);
}

static void on_frame(void *user, vitr_output *its, double seconds)
{
	(void)user;
	if (first_call_seconds < 0)
		first_call_seconds = seconds;
	last_call_seconds = seconds;
	move_box(--calls_left);
	if (calls_left > 0)
		vitr_output_request_frame(its);
}

static void animate(int count)
{
	uint64_t shown = vitr_output_get_info(output).frames_shown;
	calls_left = count;
	first_call_seconds = -1;
	vitr_output_on_frame(output, on_frame, NULL);
	vitr_output_request_frame(output);
	WAIT_UNTIL(calls_left == 0 && is_settled());
	printf("{\"animate\": {\"clock\": %.4f, \"shown\": %d}}\n",
	       last_call_seconds - first_call_seconds,
	       (int)(vitr_output_get_info(output).frames_shown - shown));
}

static int count_descriptors(void)
{
	DIR *folder = opendir("/proc/self/fd");
	require(folder, "/proc");
	int count = 0;
	while (readdir(folder))
		count++;
	closedir(folder);
	return count;
}

static void replug(int count)
{
	for (int i = 0; i < count; i++) {
		run_shell("guest unplug");
		WAIT_UNTIL(!vitr_output_get_info(output).connected && is_settled());
		run_shell("guest plug");
		move_box(i % 2 ? 0 : 100);
		WAIT_UNTIL(vitr_output_get_info(output).connected && is_settled());
	}
	struct mallinfo2 heap = mallinfo2();
	printf("{\"replug\": {\"descriptors\": %d, \"bytes\": %zu}}\n", count_descriptors(),
	       heap.uordblks + heap.hblkhd);
}

/* Each takes a number. A line that starts with "!" is for the shell. */
static const struct {
	const char *name;
	void (*run)(int number);
} steps[] = {
	{ "box", move_box },
	{ "rotate", rotate },
	{ "margin", set_top_margin },
	{ "mode", set_width },
	{ "render", set_render_width },
	{ "mirror", mirror },
	{ "power", power },
	{ "brightness", dim },
	{ "scene", show_scene },
	{ "second", open_second },
	{ "lose", lose_context },
	{ "cursor", place_cursor },
	{ "screens", await_screens },
	{ "width", await_width },
	{ "idle", stay_idle },
	{ "read", save_pixels },
	{ "flip", flip },
	{ "animate", animate },
	{ "replug", replug },
};

static void run_line(const char *line)
{
	if (line[0] == '!') {
		run_shell(line + 1);
		return;
	}
	size_t length = strcspn(line, " \n"), i = 0;
	while (i < VITR_COUNT(steps) && strncmp(line, steps[i].name, length) != 0)
		i++;
	require(i < VITR_COUNT(steps), line);
	if (length > 0)
		steps[i].run((int)strtol(line + length, NULL, 10));
}

static void warn(void *user, const char *message)
{
	(void)user;
	fprintf(stderr, "%s\n", message);
}

int main(void)
{
	/* A buffer would be allocated between two readings of the heap. */
	setvbuf(stdout, NULL, _IONBF, 0);
	const vitr_renderer_desc desc = { settings, VITR_QUALITY_LOW, .warn = warn };
	renderer = vitr_renderer_create(&desc, &error);
	require(renderer, "create");
	output = vitr_renderer_get_output(renderer);
	canvas = vitr_canvas_create(renderer, NULL, &error);
	scene = vitr_scene_create(renderer, &error);
	vitr_look look = vitr_look_defaults();
	look.environment = VITR_ENVIRONMENT_NONE;
	memcpy(look.background_color, (float[4]){ 1, 0, 0, 1 }, sizeof(look.background_color));
	require(canvas && scene && vitr_scene_set_look(scene, &look, &error), "content");
	move_box(0);
	show_scene(0);

	for (char line[512]; fgets(line, sizeof(line), stdin);) {
		WAIT_UNTIL(is_settled());
		run_line(line);
	}
	vitr_scene_destroy(scene);
	vitr_canvas_destroy(canvas);
	vitr_renderer_destroy(renderer);
	return 0;
}
