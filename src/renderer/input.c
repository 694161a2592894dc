/* Joins the devices to a renderer's loop and screens. */
#include <stdio.h>
#include <vitrine/support.h>

#include "input/arrow.h"
#include "input/reader.h"
#include "input/seat.h"
#include "renderer/renderer.h"
#include "renderer/screens.h"

_Static_assert((int)VITR_ARROW_SIDE == (int)VITR_CURSOR_SIZE, "the arrow fills the cursor plane");

struct vitr_input {
	vitr_renderer *renderer;
	vitr_event_fn *handle;
	void *user;
	vitr_reader *reader;
	vitr_seat seat;
	vitr_timer timer;
	bool screens_stale;
	bool busy, closed; /* a callback may close it, which then waits for the end of the work */

	bool hide_cursor, cursor_stale, cursor_refused;
	vitr_output *cursor_screen; /* NULL while it is hidden */
	vitr_arrow arrow;
};

static void warn(void *user, const char *message)
{
	const vitr_input *input = user;
	vitr_renderer_warn(input->renderer, message);
}

static void deliver(void *user, const vitr_event *event)
{
	const vitr_input *input = user;
	if (!input->closed)
		input->handle(input->user, event);
}

static void configure(void *user, void *source, const double *calibration)
{
	const vitr_input *input = user;
	vitr_reader_configure(input->reader, source, calibration);
}

static void set_leds(void *user, void *source, unsigned leds)
{
	const vitr_input *input = user;
	vitr_reader_set_leds(input->reader, source, leds);
}

static void switch_console(void *user, int number)
{
	vitr_input *input = user;
	vitr_error error;
	if (!vitr_renderer_switch_console(input->renderer, number, &error) &&
	    !vitr_reader_switch_console(input->reader, number))
		warn(input, error.message);
}

static vitr_glasses list_glasses(vitr_renderer *renderer)
{
	vitr_screen_place places[VITR_MAX_GLASSES - 1];
	size_t count = vitr_renderer_list_screens(renderer, places, VITR_COUNT(places));
	vitr_glasses glasses = { 0 };
	/* The first output keeps its place while unplugged, so that its touches go nowhere else. */
	vitr_output *first = vitr_renderer_get_output(renderer);
	if (count == 0 || places[0].output != first)
		glasses.all[glasses.count++].output = first;
	for (const vitr_screen_place *place = places; place < places + count; place++) {
		vitr_glass *glass = &glasses.all[glasses.count++];
		*glass = (vitr_glass){
			.output = place->output,
			.screen = place->screen,
			.present = vitr_renderer_holds_display(renderer),
			.mapping = { place->mode_size, place->viewport, place->quarter_turns,
				     place->picture_size },
			.width_mm = place->width_mm,
		};
		snprintf(glass->name, sizeof(glass->name), "%s", place->name);
	}
	return glasses;
}

static void hide_cursors(const vitr_glasses *glasses)
{
	for (size_t i = 0; i < glasses->count; i++)
		if (glasses->all[i].screen)
			vitr_output_set_cursor(glasses->all[i].screen, NULL);
}

static void place_cursor(vitr_input *input)
{
	const vitr_mouse_place *cursor = &input->seat.cursor;
	const vitr_glass *glass = &cursor->glass;
	vitr_output *screen = cursor->visible && !input->hide_cursor ? glass->screen : NULL;
	bool renew = input->cursor_stale || screen != input->cursor_screen;
	input->cursor_stale = false;
	input->cursor_screen = screen;
	if (renew)
		hide_cursors(&input->seat.glasses);
	if (!screen)
		return;
	if (renew)
		vitr_arrow_draw(&input->arrow, &glass->mapping);
	vitr_spot middle = { (int)cursor->at.x + 0.5, (int)cursor->at.y + 0.5 };
	vitr_spot tip = vitr_mapping_to_mode(&glass->mapping, middle);
	vitr_output_move_cursor(screen, (int)tip.x - input->arrow.tip_x,
				(int)tip.y - input->arrow.tip_y);
	if (renew && !vitr_output_set_cursor(screen, input->arrow.pixels) &&
	    !input->cursor_refused) {
		input->cursor_refused = true;
		vitr_error trouble;
		vitr_error_set(&trouble, VITR_ERROR_SYSTEM,
			       "%s: has no hardware cursor, so the mouse cannot be seen",
			       glass->name);
		warn(input, trouble.message);
	}
}

/* False if more is waiting: a device that never rests must not keep frames from being drawn. */
static bool feed_until(vitr_input *input, int64_t now_ns)
{
	for (vitr_raw raw; !input->closed && vitr_reader_take(input->reader, &raw);) {
		vitr_seat_feed(&input->seat, &raw);
		if (raw.type > VITR_RAW_REMOVED && raw.time_ns > now_ns)
			return false;
	}
	return true;
}

static void destroy(vitr_input *input)
{
	vitr_timer_stop(&input->renderer->loop, &input->timer);
	vitr_reader_close(input->reader);
	vitr_seat_release(&input->seat);
	free(input);
}

/* Timers run after the queue, or a slow frame would split a barcode and make a tap a long press. */
static void work(void *user)
{
	vitr_input *input = user;
	vitr_loop *loop = &input->renderer->loop;
	input->busy = true;
	int64_t now_ns = vitr_now_ns();
	input->cursor_stale |= input->screens_stale;
	input->screens_stale = false;
	vitr_glasses glasses = list_glasses(input->renderer);
	vitr_seat_set_glasses(&input->seat, &glasses, now_ns);
	vitr_reader_pause(input->reader, !vitr_renderer_holds_display(input->renderer));
	bool drained = feed_until(input, now_ns);
	vitr_error trouble;
	if (vitr_reader_take_trouble(input->reader, &trouble))
		warn(input, trouble.message);
	if (!input->closed)
		vitr_seat_advance(&input->seat, now_ns);
	if (!input->closed && !input->screens_stale)
		place_cursor(input);
	input->busy = false;
	if (input->closed) {
		destroy(input);
		return;
	}
	bool done = drained && !input->screens_stale;
	int64_t due_ns = done ? vitr_seat_deadline(&input->seat) : now_ns;
	if (due_ns == VITR_NEVER)
		vitr_timer_stop(loop, &input->timer);
	else
		vitr_timer_start(loop, &input->timer, due_ns);
}

/* This may come from any call on an output, which is no place for the application's callback. */
static void screens_changed(void *user)
{
	vitr_input *input = user;
	input->screens_stale = true;
	vitr_timer_start(&input->renderer->loop, &input->timer, 0);
}

static bool check_request(vitr_renderer *renderer, const vitr_input_desc *desc, vitr_error *error)
{
	if (!desc || !desc->handle)
		return vitr_fail(error, VITR_ERROR_INPUT, "input: `handle` is required");
	if (renderer->screens_changed)
		return vitr_fail(error, VITR_ERROR_INPUT, "input: is already open");
	/* It would take the keyboard from the desktop that it runs under. */
	if (renderer->outputs->wishes->desc.headless)
		return vitr_fail(error, VITR_ERROR_NO_DISPLAY,
				 "input: a headless renderer has none");
	return true;
}

vitr_input *vitr_input_open(vitr_renderer *renderer, const vitr_input_desc *desc, vitr_error *error)
{
	vitr_input *input =
		check_request(renderer, desc, error) ? vitr_alloc(1, sizeof(*input), error) : NULL;
	if (!input)
		return NULL;
	input->renderer = renderer;
	input->handle = desc->handle;
	input->user = desc->user;
	input->hide_cursor = desc->hide_cursor;
	input->timer = (vitr_timer){ .fire = work, .user = input };
	vitr_seat_host host = { configure, set_leds, switch_console, warn, deliver, input };
	if (vitr_seat_init(&input->seat, desc, &host, error))
		input->reader = vitr_reader_open(&renderer->loop, work, input, error);
	if (!input->reader) {
		destroy(input);
		return NULL;
	}
	vitr_reader_pause(input->reader, !vitr_renderer_holds_display(renderer));
	vitr_renderer_on_screens(renderer, screens_changed, input);
	return input;
}

void vitr_input_close(vitr_input *input)
{
	if (!input)
		return;
	vitr_glasses glasses = list_glasses(input->renderer);
	hide_cursors(&glasses);
	vitr_renderer_on_screens(input->renderer, NULL, NULL);
	vitr_reader_pause(input->reader, true);
	input->closed = true;
	if (!input->busy)
		destroy(input);
}
