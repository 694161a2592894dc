/*
 * usage: tour SCREEN [SOURCE JSON]
 * Plays a screen file until its models are there. Then it turns to each page, hidden ones too,
 * drags across it, and shows a message and dims. Prints "act: NAME" before each of those.
 * The source then takes that value, which must raise an alert.
 */
#include <stdio.h>

#include "data/hub.h"
#include "renderer/renderer.h"
#include "screen/kiosk.h"
#include "videocore/need.h"

enum { FRAMES_AN_ACT = 8 };

#define FRAME_SECONDS 0.1

static vitr_renderer *renderer;
static vitr_kiosk *kiosk;
static double seconds;

static void complain(void *user, const char *message)
{
	(void)user;
	printf("warning: %s\n", message);
}

static void draw(void)
{
	vitr_output *output = vitr_renderer_get_output(renderer);
	need(vitr_kiosk_pose(kiosk, seconds += FRAME_SECONDS, &last_error) &&
	     vitr_output_show_canvas(output, vitr_kiosk_get_canvas(kiosk), &last_error));
	draw_paced(output);
}

static void act(const char *name, const char *detail)
{
	printf("act: %s%s\n", name, detail);
	for (int frame = 0; frame < FRAMES_AN_ACT; frame++)
		draw();
}

/* Each example has its model there. */
static void drag(void)
{
	puts("act: a drag");
	vitr_event event = { .type = VITR_EVENT_DOWN, .x = 400, .y = 500 };
	vitr_kiosk_handle(kiosk, &event);
	for (int frame = 0; frame < 2 * FRAMES_AN_ACT; frame++) {
		event = (vitr_event){
			.type = VITR_EVENT_DRAG, .x = event.x + 20, .y = 500, .dx = 20
		};
		vitr_kiosk_handle(kiosk, &event);
		draw();
	}
	event.type = VITR_EVENT_UP;
	vitr_kiosk_handle(kiosk, &event);
}

static void raise_alert(const char *source, const char *value)
{
	need(vitr_hub_set(vitr_kiosk_get_hub(kiosk), source, json_loads(value, 0, NULL),
			  &last_error));
	act("an alert", "");
	need(vitr_kiosk_get_status(kiosk).alert ||
	     vitr_fail(&last_error, VITR_ERROR_INPUT, "no alert was raised"));
}

int main(int argc, char **argv)
{
	if (argc != 2 && argc != 4)
		return 2;
	setvbuf(stdout, NULL, _IOLBF, 0);
	renderer = vitr_renderer_create(NULL, &last_error);
	need(renderer);
	/* At noon on a Monday, none of the examples sleeps. */
	vitr_kiosk_desc desc = { argv[1], VITR_KIOSK_SNAPSHOT, .now = "2025-03-03T12:00:00",
				 .fault = complain, .warn = complain };
	kiosk = vitr_kiosk_open(renderer, &desc);
	need(kiosk && vitr_kiosk_settle(kiosk, 0, &last_error));
	draw();

	drag();
	vitr_kiosk_page page;
	for (size_t i = 1; vitr_kiosk_get_page(kiosk, i, &page); i++) {
		need(vitr_kiosk_go(kiosk, page.name, &last_error));
		act("a turn to ", page.name);
	}
	need(vitr_kiosk_go(kiosk, "home", &last_error));
	act("a turn home", "");
	vitr_kiosk_show_message(kiosk, "Closing in five minutes",
				FRAME_SECONDS * FRAMES_AN_ACT / 2);
	act("a message", "");
	if (argc == 4)
		raise_alert(argv[2], argv[3]);
	vitr_kiosk_set_brightness(kiosk, 0.5);
	act("dimming", "");
	vitr_kiosk_close(kiosk);
	vitr_renderer_destroy(renderer);
	return EXIT_SUCCESS;
}
