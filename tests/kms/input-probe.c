/*
 * Shows MODEL flat on, one unit to the picture's height, and prints each event. For the guest.
 * Usage: input-probe MODEL. It reads one order a line, and answers each with "done":
 *   place CONNECTOR DEGREES MARGIN   moves the first output, with that margin on its left
 *   add CONNECTOR                    opens a second output
 *   stall                            dispatches nothing until the next line
 */
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <vitrine/vitrine.h>

static vitr_renderer *renderer;
static vitr_scene *scene;
static vitr_error error;

static void require(bool ok)
{
	if (ok)
		return;
	printf("failed: %s\n", error.message);
	exit(1);
}

static void print_event(void *user, const vitr_event *event)
{
	static const char *const names[] = {
		"down",	 "move",  "up",	 "cancel", "wheel", "tap",  "double", "long",  "drag",
		"swipe", "pinch", "key", "key-up", "text",  "scan", "quit",   "added", "removed",
	};
	(void)user;
	printf("%s %s", names[event->type], event->device);
	if (event->output)
		printf(" %s %.0f %.0f phase=%d dy=%.0f", vitr_output_get_info(event->output).name,
		       event->x, event->y, event->phase, event->dy);
	printf(" %s\n", event->key ? event->key : event->text ? event->text : "");
}

static void print_warning(void *user, const char *message)
{
	(void)user;
	printf("warning %s\n", message);
}

static void print_change(void *user, vitr_output *output, vitr_output_change change)
{
	(void)user;
	(void)output;
	printf("output %s\n", change == VITR_OUTPUT_DISCONNECTED ? "gone" : "here");
}

/* Unbuffered, so that poll() tells the truth. */
static bool read_line(char *line, size_t size)
{
	size_t length = 0;
	while (length + 1 < size && read(STDIN_FILENO, &line[length], 1) == 1 &&
	       line[length] != '\n')
		length++;
	line[length] = '\0';
	return length > 0 && strcmp(line, "end") != 0;
}

static void obey(char *line)
{
	char *rest;
	const char *verb = strtok_r(line, " ", &rest);
	vitr_output_desc desc = { .name = strtok_r(NULL, " ", &rest) };
	desc.rotation_degrees = (int)strtol(rest, &rest, 10);
	desc.margins.left = (int)strtol(rest, &rest, 10);
	if (strcmp(verb, "place") == 0) {
		require(vitr_output_configure(vitr_renderer_get_output(renderer), &desc, &error));
		require(vitr_renderer_draw(renderer, scene, &error));
		require(vitr_renderer_finish(renderer, &error));
	} else if (strcmp(verb, "add") == 0) {
		vitr_output *second = vitr_output_create(renderer, &desc, &error);
		require(second && vitr_output_show_scene(second, scene, &error));
		vitr_output_on_change(second, print_change, NULL);
	} else {
		puts("stalled");
		read_line(line, 8);
	}
	vitr_output_info info = vitr_output_get_info(vitr_renderer_get_output(renderer));
	printf("done %d %d\n", info.width, info.height);
}

static void serve(void)
{
	struct pollfd fds[] = { { .fd = STDIN_FILENO, .events = POLLIN },
				{ .fd = vitr_renderer_get_fd(renderer), .events = POLLIN } };
	for (char line[80]; poll(fds, 2, -1) > 0;) {
		require(vitr_renderer_dispatch(renderer, 0, &error));
		if (!fds[0].revents)
			continue;
		if (!read_line(line, sizeof(line)))
			return;
		obey(line);
	}
}

int main(int argc, char **argv)
{
	static const vitr_input_rule rules[] = {
		{ "second", .output = "Virtual-2" },
		{ "mirrored", .calibration = { -1, 0, 1, 0, 1, 0 } },
		{ "QEMU*Keyboard", .layout = "de" },
		{ .layout = "us" },
	};
	static const vitr_camera flat = { .eye = { 0, 0, 2 }, .orthographic_height = 1 };
	setvbuf(stdout, NULL, _IOLBF, 0);
	renderer = vitr_renderer_create(
		&(vitr_renderer_desc){ .quality = VITR_QUALITY_LOW, .warn = print_warning },
		&error);
	require(argc == 2 && renderer);
	scene = vitr_scene_create(renderer, &error);
	require(scene && vitr_model_load(scene, argv[1], &error) &&
		vitr_scene_set_camera(scene, &flat, &error) &&
		vitr_output_show_scene(vitr_renderer_get_output(renderer), scene, &error));
	/* The gap is long because a busy host halts the whole guest, scanner and all. */
	vitr_input_desc desc = { print_event, .rules = rules, .rule_count = 4,
				 .scan_gap_ms = 1000 };
	vitr_input *input = vitr_input_open(renderer, &desc, &error);
	require(input);
	serve();
	vitr_input_close(input);
	vitr_scene_destroy(scene);
	vitr_renderer_destroy(renderer);
	return 0;
}
